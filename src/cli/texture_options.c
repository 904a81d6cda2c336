/* Options and messages that several texture subcommands have. */
#include <math.h>
#include <stdio.h>
#include <strings.h>

#include "base/report.h"
#include "io/progress.h"
#include "texture.h"

const char *const piece_endings[PIECE_COUNT] = {"_tex.bin", "_idx.bin", "_pal.bin"};

static const char *model_text, *effort_text, *preview_text;
static int dither;

struct poptOption model_options[] = {
    OPTION_TEXT("color-model", '\0', &model_text, "MODEL",
                "hardware: colours as the console shows them (default); nominal: as other texture tools do"),
    POPT_TABLEEND,
};

struct poptOption encoder_options[] = {
    OPTION_TEXT("effort", '\0', &effort_text, "N", "how long to search, 1 to 5 (default: 3)"),
    OPTION_FLAG("dither", &dither, "spread each texel's error over its neighbours"),
    OPTION_TEXT("preview", '\0', &preview_text, "FILE.png", "also write the result as it will look"),
    OPTION_TABLE(model_options, NULL),
    POPT_TABLEEND,
};

static void show_round(unsigned round, unsigned rounds)
{
    if (progress_due())
        progress_show("%3u%%  searching for a palette", 100 * round / rounds);
}

bool read_encode_options(encode_options *options)
{
    uint64_t effort = DEFAULT_EFFORT;
    const bool nominal = model_text && strcmp(model_text, "nominal") == 0;

    if (model_text && !nominal && strcmp(model_text, "hardware") != 0)
        return report("--color-model: '%s' is neither hardware nor nominal", model_text);
    if (!options_number("--effort", effort_text, MIN_EFFORT, MAX_EFFORT, &effort))
        return false;
    *options = (encode_options){nominal ? MODEL_NOMINAL : MODEL_HARDWARE, (unsigned)effort, dither != 0, show_round};
    return true;
}

bool color_model_is_given(void) { return model_text != NULL; }
const char *preview_path(void) { return preview_text; }

bool read_palette_file(const char *path, color_model model, palette_file *out)
{
    blob file;
    failure why;

    *out = (palette_file){.kind = KIND_RAW};
    const bool good = read_whole_file(path, MOST_PALETTE_FILE_BYTES, &file) &&
                      (palette_file_read(file, path, model, out, &why) || report("%s: %s", path, why.cause));
    free(file.data);
    return good;
}

bool read_format(const char *text, texture_format *format)
{
    for (*format = FORMAT_A3I5; text && *format < FORMAT_COUNT; ++*format)
        if (strcasecmp(text, formats[*format].name) == 0)
            return true;
    return report("--format: %s%s%s one of a3i5, pal4, pal16, pal256, 4x4, a5i3 and direct", text ? "'" : "give",
                  text ? text : "", text ? "' is not" : "");
}

void print_error(FILE *out, texture_error error)
{
    if (error.worst == 0)
        fprintf(out, "error: none in colour");
    else
        fprintf(out, "error: PSNR %.2f dB, at most %u of 255 in a channel", 10 * log10(255 * 255 / error.mean_square),
                error.worst);
    if (error.worst_alpha > 0)
        fprintf(out, ", at most %u in alpha\n", error.worst_alpha);
    else
        fprintf(out, ", none in alpha\n");
}
