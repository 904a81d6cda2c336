/* The subcommands of `ds3d texture`, and the options that they share, which texture_options.c reads. The work is
 * done in src/texture. Everything here reports its own errors. */
#ifndef CLI_TEXTURE_H
#define CLI_TEXTURE_H

#include "io/options.h"
#include "texture/encode/encode.h"
#include "texture/files/source.h"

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

/* --color-model; and that with --effort, --dither and --preview. */
extern struct poptOption model_options[], encoder_options[];

bool read_encode_options(encode_options *options);
bool color_model_is_given(void);
const char *preview_path(void); /* null without --preview */

bool read_format(const char *text, texture_format *format);
void print_error(FILE *out, texture_error error);

/* --materials, and the options that describe raw data. */
extern struct poptOption source_options[];

/* The rows that fill in a source_outputs. */
#define OUTPUT_OPTIONS(outputs)                                                                                        \
    OPTION_TEXT("output", 'o', &(outputs).given[TEXELS], "OUT", "the new file; FILE itself is never changed"),         \
        OPTION_TEXT("palette-output", '\0', &(outputs).given[PALETTE], "OUT", "the new --palette-file"),               \
        OPTION_TEXT("index-output", '\0', &(outputs).given[INDICES], "OUT", "the new --index-file")

/* Opens FILE as source_options describe it. The source is to be closed even if that fails. */
bool open_source_operand(texture_source *source, const char *path, color_model model);

/* Opens FILE and finds the palette NAME in it, from the first two operands. Returns null if either fails. */
const stored_palette *open_palette_operands(texture_source *source, const char **operands, bool to_edit);

/* Refuses a missing -o. */
bool require_output(const char *path);

#endif
