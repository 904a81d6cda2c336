/* Puts one picture into a source, as `ds3d texture replace` does once and `import` does for each. It reports its own
 * errors, and save.h writes the result. */
#ifndef TEXTURE_FILES_EDIT_SOURCE_H
#define TEXTURE_FILES_EDIT_SOURCE_H

#include "source.h"
#include "texture/replace/replace.h"

/* What the user asks of every picture. */
typedef struct edit_wishes {
    replace_job job; /* without a target, a palette or a picture */
    bool knows_model;
    bool separate;   /* give each texture its own copy of what it shares */
    bool all_copies; /* of a raw texture that was found in several places */
} edit_wishes;

/* Settles the palette and the colour model of a job that has its target and its picture. */
bool source_identify(const texture_source *self, const edit_wishes *wishes, const char *picture_path, replace_job *job);

/* Then does it. The result's `decoded` is the caller's to free, even after a failure. */
bool source_replace(texture_source *self, const edit_wishes *wishes, const char *picture_path, const replace_job *job,
                    replace_result *result);

/* Reports why a job cannot be done, and returns false. */
bool refuse_job(const texture_source *self, const char *picture_path, const replace_job *job, const char *cause);

#endif
