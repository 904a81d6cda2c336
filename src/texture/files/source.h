/* Opens the file that the subcommands of `ds3d texture` work on: a path and the options about it go in, and a
 * catalog comes out. It may be a container, a ROM, a trace or raw data. Everything in this folder reports its own
 * errors. */
#ifndef TEXTURE_FILES_SOURCE_H
#define TEXTURE_FILES_SOURCE_H

#include <stdio.h>

#include "rom_file.h"
#include "texture/containers/palette_file.h"
#include "texture/containers/raw.h"
#include "texture/traces/drawn_search.h"
#include "texture/traces/trace_edit.h"

#define FILE_LIMIT ((size_t)CATALOG_LIMIT_MIB << 20)

/* What the user says about the file. */
typedef struct source_spec {
    const char **materials_paths; /* models that pair textures with palettes, with a null after them; may be null */
    const char **with_paths;      /* likewise, traces whose textures are to be looked for in the file */
    bool lists_unknown;           /* the catalog is to list each place that holds no container */
    color_model model;            /* for palette files that hold 8-bit colours */

    bool is_raw;                    /* the file is raw data, which the fields below describe */
    raw_layout raw;                 /* only `desc`, `offsets` and `colors` are set */
    bool has_offset[PIECE_COUNT];   /* the offset was given, even if it is 0 */
    const char *files[PIECE_COUNT]; /* the file of the indices or the palette, if one was given */
    bool is_packed;                 /* the texels' file is LZ data, and the others may be */
} source_spec;

/* The file that the textures come from, and for raw data the files of the other pieces. */
typedef struct texture_source {
    source_spec spec;
    catalog catalog;
    char *paths[PIECE_COUNT]; /* null where there is no such file */
    buffer *files[PIECE_COUNT];
    palette_kind palette_kind; /* of the palette's file. Unless it is raw or NCLR, its buffer has only colours. */

    bool is_rom; /* then the buffer of TEXELS borrows the mapped ROM */
    rom_file rom;
    drawn_search drawn;
    const stored_texture *present; /* the one of the last source_turn_to */

    /* A trace is not held. Its catalog is empty, but for the texture that source_gather puts there. */
    FILE *trace;
    trace_edit edit;
} texture_source;

/* The path "-" is standard input. The source is to be closed even if opening failed. */
bool source_open(texture_source *self, const char *path, const source_spec *spec);
void source_close(texture_source *self);

/* The last step of opening a container or a ROM: fills its catalog, with the models of --materials and the textures of
 * --with, and reports each damaged container that it passes over. */
bool source_scan(texture_source *self);

/* Calls catalog_separate. */
bool source_separate(texture_source *self, const stored_texture *tex, const stored_palette *palette);

/* For going through many textures: frees what was unpacked for the one before, unless this one needs it too. */
void source_turn_to(texture_source *self, const stored_texture *tex);

/* Refuses an output path that names one of the source's files. */
bool output_spares_source(const texture_source *self, const char *output);

/* The file that goes with a file of texels by ptexconv's or grit's naming, for the caller to free; or null. */
char *sibling_path(const char *texels_path, piece which);

/* The path with one ending in place of another, for the caller to free, if there is such a file; or null. */
char *file_beside(const char *path, const char *ending, const char *other_ending);

/* A palette file of any kind. Its colours are the caller's to free, even after a failure. */
bool read_palette_file(const char *path, color_model model, palette_file *out);

/* ptexconv's endings for the files of each piece. */
extern const char *const piece_endings[PIECE_COUNT];

/* A file's next four bytes, little-endian, which stay unread. */
uint32_t peek_magic(FILE *file);

#endif
