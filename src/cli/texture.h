/* What the subcommands of `ds3d texture` share. Everything here reports its own errors. */
#ifndef CLI_TEXTURE_H
#define CLI_TEXTURE_H

#include "io/options.h"
#include "io/picture_file.h"
#include "io/whole_file.h"
#include "texture/encode.h"
#include "texture/files/catalog.h"

int command_texture_list(int argc, const char **argv);
int command_texture_export(int argc, const char **argv);
int command_texture_encode(int argc, const char **argv);
int command_texture_replace(int argc, const char **argv);

#define OPTION_TABLE(table, heading)                                                                                   \
    {                                                                                                                  \
        NULL, '\0', POPT_ARG_INCLUDE_TABLE, table, 0, heading, NULL                                                    \
    }

/* ---- texture_options.c ---- */

/* --color-model; and that with --effort, --dither and --preview. */
extern struct poptOption model_options[], encoder_options[];

bool read_encode_options(encode_options *options);
bool color_model_is_given(void);
const char *preview_path(void);

/* Writes the preview, if one was asked for. */
bool write_preview(const rgba *looks, texture_shape shape);

bool read_format(const char *text, texture_format *format);
void print_error(texture_error error);

/* ptexconv's endings for the files of each piece. */
extern const char *const piece_endings[PIECE_COUNT];

/* ---- texture_source.c ---- */

/* --materials, and the options that describe raw data. */
extern struct poptOption source_options[];

/* The file that the textures come from, and for raw data the files of the other pieces. */
typedef struct texture_source {
    catalog catalog;
    char *paths[PIECE_COUNT]; /* null where there is no such file */
    part *files[PIECE_COUNT];
} texture_source;

/* It is to be closed even if opening failed. */
bool source_open(texture_source *self, const char *path);
void source_close(texture_source *self);

/* Makes the catalog again, of a container whose layout has changed. */
bool source_rescan(texture_source *self);

/* Refuses an output path that names one of its files. */
bool source_spared(const texture_source *self, const char *output);

const stored_texture *source_find(const texture_source *self, const char *name);

/* The palette of that name, if it has all the colours that the texture needs. */
const stored_palette *source_find_palette(const texture_source *self, const stored_texture *of, const char *name);

/* The file that goes with a file of texels by ptexconv's or grit's naming, for the caller to free; or null. */
char *sibling_path(const char *texels_path, piece which);

/* ---- texture_png.c ---- */

/* Indexed if the format is, with each texel's value as its index. */
bool texture_write_png(const char *path, const texture *from, color_model model);

#endif
