/* A folder of pictures, named as `export` names them, goes into a source: those that were edited, and no others.
 * `ds3d texture import` calls it. It reports its own errors, and save.h writes the result. */
#ifndef TEXTURE_FILES_IMPORT_H
#define TEXTURE_FILES_IMPORT_H

#include "edit_source.h"

/* A picture that has changed the source. Its job has no picture any more, and its result no `decoded`. */
typedef struct imported_picture {
    char *path;
    replace_job job;
    replace_result result;
} imported_picture;

typedef struct import_outcome {
    ARRAY(imported_picture) edited;
    size_t unedited;
} import_outcome;

/* Fails if any picture cannot go in, after reporting every fault that shows before the first edit, or if it would be
 * lost by writing to `output_path`. The outcome is to be freed even then. */
bool source_import(texture_source *source, const char *folder, const edit_wishes *wishes, const char *output_path,
                   import_outcome *out);
void import_outcome_free(import_outcome *self);

#endif
