/* Writes an edited source to new files, all or none, for `ds3d texture replace`, `import` and `replace-palette`. */
#ifndef TEXTURE_FILES_SAVE_H
#define TEXTURE_FILES_SAVE_H

#include "source.h"

typedef struct saved_rom {
    bool is_patch;
    size_t size; /* of the file that was written */
    size_t changed_parts, moved_files;
} saved_rom;

/* Where an edited source goes, by piece. A container, a ROM or a trace has only a file for TEXELS. */
typedef struct source_outputs {
    const char *given[PIECE_COUNT]; /* the options' values */
    char *paths[PIECE_COUNT];       /* null where there is no such file */
    const char *preview_path;       /* may be null */
    saved_rom rom;                  /* after outputs_save, of a ROM */
} source_outputs;

/* Refuses outputs, the preview among them, that name one file, or one of the source's, or the other input. */
bool outputs_choose(source_outputs *self, const texture_source *source, const char *other_input);

/* Writes them all, or none: a ROM as a patch if its name ends in .bps. `preview` is a PNG, if one was asked for. */
bool outputs_save(source_outputs *self, texture_source *source, blob preview);

/* Standard output, unless one of the files goes there. */
FILE *outputs_summary_stream(const source_outputs *self);

void outputs_free(source_outputs *self);

#endif
