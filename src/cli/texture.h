/* The subcommands of `ds3d texture`, and the options that they share, which texture_options.c reads. The work is
 * done in src/texture. Everything here reports its own errors. */
#ifndef CLI_TEXTURE_H
#define CLI_TEXTURE_H

#include "io/options.h"
#include "texture/encode/encode.h"
#include "texture/files/edit_source.h"
#include "texture/files/lookup.h"
#include "texture/files/save.h"
#include "texture_json.h"

int command_texture_list(int argc, const char **argv);
int command_texture_export(int argc, const char **argv);
int command_texture_encode(int argc, const char **argv);
int command_texture_replace(int argc, const char **argv);
int command_texture_import(int argc, const char **argv);
int command_texture_export_palette(int argc, const char **argv);
int command_texture_replace_palette(int argc, const char **argv);

#define OPTION_TABLE(table, heading)                                                                                   \
    {                                                                                                                  \
        NULL, '\0', POPT_ARG_INCLUDE_TABLE, table, 0, heading, NULL                                                    \
    }

/* --color-model and --json; those with --effort and --dither; and those with --preview. */
extern struct poptOption model_options[], search_options[], encoder_options[];

bool read_encode_options(encode_options *options);
bool color_model_is_given(void);
const char *preview_path(void); /* null without --preview */

bool read_format(const char *text, texture_format *format);
void print_error(FILE *out, texture_error error);

/* --materials and --with; and those with the options that describe raw data. */
extern struct poptOption container_options[], source_options[];

/* --skipped. */
extern struct poptOption skipped_options[];

/* The rows that fill in a source_outputs. */
#define OUTPUT_OPTION(outputs)                                                                                         \
    OPTION_TEXT("output", 'o', &(outputs).given[TEXELS], "OUT",                                                        \
                "the new file, or of a ROM a patch if it ends in .bps; FILE is never changed")
#define OUTPUT_OPTIONS(outputs)                                                                                        \
    OUTPUT_OPTION(outputs),                                                                                            \
        OPTION_TEXT("palette-output", '\0', &(outputs).given[PALETTE], "OUT", "the new --palette-file"),               \
        OPTION_TEXT("index-output", '\0', &(outputs).given[INDICES], "OUT", "the new --index-file")

/* Opens FILE as source_options describe it. The source is to be closed even if that fails. */
bool open_source_operand(texture_source *source, const char *path, color_model model);

/* Opens FILE and finds the palette NAME in it, from the first two operands. Returns null if either fails. */
const stored_palette *open_palette_operands(texture_source *source, const char **operands, bool to_edit);

/* Refuses a missing -o. */
bool require_output(const char *path);

/* ---- texture_edit.c ---- */

/* --keep-palette, --afresh, --shared, --separate, --opaque and --all-copies. Reading them reads the encoder's too. */
extern struct poptOption edit_options[];
bool read_edit_options(edit_wishes *wishes);

/* The account of a saved source: its start, which returns its stream and opens the JSON list of edits; each edit; and,
 * after json_close, its end. */
FILE *start_account(const source_outputs *outputs);
void describe_edit(FILE *out, const texture_source *source, const char *picture_path, const replace_job *job,
                   const replace_result *result);
void finish_account(const source_outputs *outputs, const texture_source *source);

/* ---- texture_coverage.c ---- */

/* Such as "ARM9, at 0x1A2B00 of the ROM". */
place describe_range(const texture_source *source, extent range);

/* Reports what was skipped, and what came of --with; or puts both into the open JSON object. */
void report_coverage(const texture_source *source);

#endif
