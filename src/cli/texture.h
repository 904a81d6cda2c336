/* What the subcommands of `ds3d texture` share. Everything here reports its own errors. */
#ifndef CLI_TEXTURE_H
#define CLI_TEXTURE_H

#include "io/options.h"
#include "io/picture_file.h"
#include "io/whole_file.h"
#include "texture/files/palette_file.h"
#include "texture/files/trace_edit.h"
#include "texture/replace.h"

int command_texture_list(int argc, const char **argv);
int command_texture_export(int argc, const char **argv);
int command_texture_encode(int argc, const char **argv);
int command_texture_replace(int argc, const char **argv);
int command_texture_export_palette(int argc, const char **argv);
int command_texture_replace_palette(int argc, const char **argv);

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

bool read_format(const char *text, texture_format *format);
void print_error(FILE *out, texture_error error);

/* A palette file of any kind. Its colours are the caller's to free, even after a failure. */
bool read_palette_file(const char *path, color_model model, palette_file *out);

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
    palette_kind palette_kind; /* of the palette's file. Unless it is raw or NCLR, its part has the colours alone. */

    /* A trace is not held. Its catalog is empty, but for the texture that source_gather puts there. */
    FILE *trace;
    trace_edit edit;
} texture_source;

/* It is to be closed even if opening failed. */
bool source_open(texture_source *self, const char *path);
void source_close(texture_source *self);

/* Calls catalog_separate and makes the catalog again. Its textures keep their numbers, and `*palette` follows. */
bool source_separate(texture_source *self, const stored_texture *of, const stored_palette **palette);

/* Refuses an output path that names one of its files. */
bool source_spared(const texture_source *self, const char *output);

/* Before source_find: makes sure that the catalog has the texture of this name, ready to be edited if need be. */
bool source_gather(texture_source *self, const char *name, bool to_edit);

const stored_texture *source_find(const texture_source *self, const char *name);

/* The palette of that name, if it has all the colours that the texture needs. */
const stored_palette *source_find_palette(const texture_source *self, const stored_texture *of, const char *name);

/* The file that goes with a file of texels by ptexconv's or grit's naming, for the caller to free; or null. */
char *sibling_path(const char *texels_path, piece which);

/* ---- texture_trace.c ---- */

/* Whether a file starts as a trace does, plain or compressed. The bytes stay unread. */
bool starts_as_trace(FILE *file);

/* Calls `visit` for each different texture of the source's trace, with a catalog of that one, until it fails. */
typedef bool drawn_visit(void *user, const catalog *one, const drawn_texture *drawn);
bool visit_drawn_textures(texture_source *self, drawn_visit *visit, void *user);

/* A trace's texture is named by its hash, perhaps followed by ".png". */
bool read_hash(const char *name, uint64_t *hash);

/* Writes the source's trace with the edits in its catalog. */
bool save_trace(texture_source *self, const char *path);

/* ---- texture_output.c ---- */

/* Where an edited source goes. */
typedef struct source_outputs {
    const char *texts[PIECE_COUNT]; /* the options' values */
    char *paths[PIECE_COUNT];       /* null where there is no such file */
} source_outputs;

#define OUTPUT_OPTIONS(outputs)                                                                                        \
    OPTION_TEXT("output", 'o', &(outputs).texts[TEXELS], "OUT", "the new file; FILE itself is never changed"),         \
        OPTION_TEXT("palette-output", '\0', &(outputs).texts[PALETTE], "OUT", "the new --palette-file"),               \
        OPTION_TEXT("index-output", '\0', &(outputs).texts[INDICES], "OUT", "the new --index-file")

/* Refuses outputs, the preview among them, that name one file, or one of the source's, or the other input. */
bool outputs_choose(source_outputs *self, const texture_source *source, const char *other_input);

/* Writes them all, or none. `preview` is a PNG, if one was asked for. */
bool outputs_save(const source_outputs *self, texture_source *source, blob preview);

/* Standard output, unless one of the files goes there. */
FILE *outputs_summary_stream(const source_outputs *self);

void outputs_free(source_outputs *self);

/* ---- texture_png.c ---- */

/* What the comment of an exported PNG starts with, if the name of its palette follows. */
#define PALETTE_COMMENT "ds3d palette "

/* An RGBA PNG, for the caller to free. */
blob png_of_looks(const rgba *looks, texture_shape shape);

typedef enum export_outcome { EXPORT_FAILED, EXPORT_WRITTEN, EXPORT_WOULD_OVERWRITE } export_outcome;

/* Indexed if the format is, with each texel's value as its index. `palette_name` may be null. Unless `overwrite` is
 * set, a file that is there stays if it is anything but an export that nobody has edited. */
export_outcome texture_export_png(const char *path, const texture *from, color_model model, const char *palette_name,
                                  bool overwrite);

#endif
