/* Reads the options and operands that several subcommands of `ds3d texture` have; see texture.h. */
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>

#include "base/report.h"
#include "io/progress.h"
#include "texture.h"
#include "texture/files/trace_source.h"

static const char *model_text, *effort_text, *preview_text;
static int dither;

struct poptOption model_options[] = {
    OPTION_TEXT("color-model", '\0', &model_text, "MODEL",
                "hardware: colours as the console shows them (default); nominal: as other texture tools do"),
    OPTION_TABLE(json_options, NULL),
    POPT_TABLEEND,
};

struct poptOption search_options[] = {
    OPTION_TEXT("effort", '\0', &effort_text, "N", "how long to search, 1 to 5 (default: 3)"),
    OPTION_FLAG("dither", &dither, "spread each texel's error over its neighbours"),
    OPTION_TABLE(model_options, NULL),
    POPT_TABLEEND,
};

struct poptOption encoder_options[] = {
    OPTION_TEXT("preview", '\0', &preview_text, "FILE.png", "also write the result as it will look"),
    OPTION_TABLE(search_options, NULL),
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

bool read_format(const char *text, texture_format *format)
{
    for (*format = FORMAT_A3I5; text && *format < FORMAT_COUNT; ++*format)
        if (strcasecmp(text, name_of_format(*format)) == 0)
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

/* ---- The source ---- */

static const char **materials_paths, **with_paths;
static const char *format_name, *size_text, *colors_text;
static const char *offset_texts[PIECE_COUNT], *file_texts[PIECE_COUNT];
static int zero_transparent, is_packed, lists_skipped;

static const char *const offset_options[PIECE_COUNT] = {"--offset", "--index-offset", "--palette-offset"};

static struct poptOption raw_options[] = {
    OPTION_TEXT("format", '\0', &format_name, "F", "a3i5, pal4, pal16, pal256, 4x4, a5i3 or direct"),
    OPTION_TEXT("size", '\0', &size_text, "WxH", "each a power of two from 8 to 1024"),
    OPTION_TEXT("offset", '\0', &offset_texts[TEXELS], "N",
                "where the texels start, such as 4096 or 0x1000 (default: 0)"),
    OPTION_TEXT("palette-offset", '\0', &offset_texts[PALETTE], "N", "where the palette starts"),
    OPTION_TEXT("index-offset", '\0', &offset_texts[INDICES], "N", "where a 4x4 texture's indices start"),
    OPTION_TEXT("palette-file", '\0', &file_texts[PALETTE], "FILE", "the palette's file, if it is another"),
    OPTION_TEXT("index-file", '\0', &file_texts[INDICES], "FILE", "the indices' file, if it is another"),
    OPTION_TEXT("palette-colors", '\0', &colors_text, "N", "how many colours the palette has room for"),
    OPTION_FLAG("transparent", &zero_transparent, "palette entry 0 is transparent"),
    OPTION_FLAG("lz", &is_packed, "the file is LZ-packed, and offsets count in what it unpacks to"),
    POPT_TABLEEND,
};

struct poptOption skipped_options[] = {
    OPTION_FLAG("skipped", &lists_skipped, "also show each place that is damaged or holds no container"),
    POPT_TABLEEND,
};

struct poptOption container_options[] = {
    {"materials", '\0', POPT_ARG_ARGV, (void *)&materials_paths, 0,
     "a model that says which palette each texture uses; give it once for each", "FILE"},
    {"with", '\0', POPT_ARG_ARGV, (void *)&with_paths, 0,
     "a trace or save state, whose textures are looked for as raw data; give it once for each", "TRACE"},
    POPT_TABLEEND,
};

struct poptOption source_options[] = {
    OPTION_TABLE(container_options, NULL),
    OPTION_TABLE(raw_options, "Raw data:"),
    POPT_TABLEEND,
};

static bool read_size(texture_desc *desc)
{
    char *end = NULL;

    if (!size_text)
        return report("--size: give the raw texture's size, such as 64x32");

    const unsigned long width = strtoul(size_text, &end, 10);
    const unsigned long height = tolower((uint8_t)*end) == 'x' ? strtoul(end + 1, &end, 10) : 0;
    if (*end || !is_side(width) || !is_side(height))
        return report("--size: '%s' is not WIDTHxHEIGHT with powers of two from %d to %d", size_text, MIN_SIDE,
                      MAX_SIDE);
    desc->width = (unsigned)width;
    desc->height = (unsigned)height;
    return true;
}

/* Hex editors show offsets in hexadecimal. */
static bool read_offset(piece which, size_t *offset)
{
    const char *text = offset_texts[which] ? offset_texts[which] : "0";
    char *end;

    errno = 0;
    *offset = strtoul(text, &end, text[0] == '0' && tolower((uint8_t)text[1]) == 'x' ? 16 : 10);
    if (!isdigit((uint8_t)text[0]) || *end || errno)
        return report("%s: '%s' is not an offset, such as 4096 or 0x1000", offset_options[which], text);
    return true;
}

static bool describes_raw_data(void)
{
    bool any = format_name || size_text || colors_text || zero_transparent || is_packed;

    for (piece p = 0; p < PIECE_COUNT; p++)
        any = any || offset_texts[p] || file_texts[p];
    return any;
}

static bool read_raw_options(source_spec *spec)
{
    uint64_t colors = 0;

    if (!read_format(format_name, &spec->raw.desc.format) || !read_size(&spec->raw.desc) ||
        !options_number("--palette-colors", colors_text, 1, MAX_4X4_COLORS, &colors))
        return false;
    spec->raw.desc.zero_transparent = zero_transparent && has_transparency_flag(spec->raw.desc.format);
    spec->raw.colors = (size_t)colors;
    spec->is_packed = is_packed;
    for (piece p = 0; p < PIECE_COUNT; p++) {
        spec->files[p] = file_texts[p];
        spec->has_offset[p] = offset_texts[p] != NULL;
        if (!read_offset(p, &spec->raw.offsets[p]))
            return false;
    }
    return true;
}

bool open_source_operand(texture_source *source, const char *path, color_model model)
{
    source_spec spec = {materials_paths, with_paths, .lists_unknown = lists_skipped || wants_json(), .model = model,
                        .is_raw = describes_raw_data()};

    *source = (texture_source){0};
    if (spec.is_raw && with_paths)
        return report("--with finds raw textures by itself, and does not go with --format or --size");
    return (!spec.is_raw || read_raw_options(&spec)) && source_open(source, path, &spec);
}

bool require_output(const char *path) { return path || report("give a name for the new file with -o OUT"); }

const stored_palette *open_palette_operands(texture_source *source, const char **operands, bool to_edit)
{
    encode_options options = {0};
    const stored_palette *palette = NULL;

    if (!read_encode_options(&options) || !open_source_operand(source, operands[0], options.model) ||
        !source_gather(source, operands[1], to_edit) || !find_named_palette(source, operands[1], &palette))
        return NULL;
    if (palette && palette->where.size > 0)
        return palette;
    report("%s: palette %s has no colours", operands[0], operands[1]);
    return NULL;
}
