/* ds3d texture encode: reads a PNG, and writes a file for each piece of a new texture. */
#include <stdio.h>

#include "base/report.h"
#include "ds3d.h"
#include "io/output.h"
#include "io/picture_file.h"
#include "io/progress.h"
#include "texture.h"
#include "texture/encode/new_texture.h"
#include "texture/files/png_export.h"

typedef struct encode_request {
    const char *picture_path, *name, *format_name, *limit_text, *palette_path;
    int pad;
} encode_request;

static bool fit_size(const encode_request *request, picture *source)
{
    const unsigned width = padded_side(source->width), height = padded_side(source->height);

    if (width == source->width && height == source->height)
        return true;
    if (!request->pad)
        return report(
            "%s: its size is %ux%u, but a texture's sides are powers of two from %d to %d; --pad makes it %ux%u",
            request->picture_path, source->width, source->height, MIN_SIDE, MAX_SIDE, width, height);
    pad_picture(source);
    return true;
}

static bool load_palette(const char *path, color_model model, texture *into)
{
    const size_t least = least_colors(into->desc), most = palette_colors(into);
    palette_file file;
    const bool good = read_palette_file(path, model, &file);

    free(into->pieces[PALETTE].data);
    into->pieces[PALETTE] = (blob){file.colors.data, MIN(file.colors.size, 2 * most)};
    return good && (file.colors.size >= 2 * least ||
                    report("%s: this texture needs a palette of at least %zu colours", path, least));
}

static bool prepare(const encode_request *request, texture_desc desc, color_model model, texture *out)
{
    const size_t most = MIN(formats[desc.format].colors, MAX_4X4_COLORS);
    uint64_t limit = request->palette_path ? most : default_palette_limit(desc);

    if (desc.format == FORMAT_DIRECT && request->palette_path)
        return report("--fixed-palette: direct colour has no palette");
    if (!options_number("--palette-limit", request->limit_text, least_colors(desc), MAX_4X4_COLORS, &limit))
        return false;
    *out = texture_new(desc, (size_t)MIN(limit, most));
    return !request->palette_path || load_palette(request->palette_path, model, out);
}

static bool spares_inputs(const encode_request *request, const char *path)
{
    return output_spares(path, request->picture_path) &&
           (!request->palette_path || output_spares(path, request->palette_path));
}

static FILE *summary_stream(void) { return output_is_stdout(preview_path()) ? stderr : stdout; }

static bool save(const encode_request *request, const texture *self, color_model model)
{
    char *paths[PIECE_COUNT];
    rgba *decoded = preview_path() ? texture_decode(self, model) : NULL;
    const blob preview = decoded ? png_of_pixels(decoded, self->desc) : (blob){NULL, 0};
    output_item items[PIECE_COUNT + 1] = {[PIECE_COUNT] = {preview_path(), preview.data, preview.size}};
    bool good = !preview_path() || spares_inputs(request, preview_path());

    for (piece p = 0; p < PIECE_COUNT; p++) {
        paths[p] = format_text("%s%s", request->name, piece_endings[p]);
        items[p] = (output_item){self->pieces[p].size ? paths[p] : NULL, self->pieces[p].data, self->pieces[p].size};
        good = good && spares_inputs(request, paths[p]);
    }
    good = good && output_save_all(items, PIECE_COUNT + 1);
    if (good)
        json_start(summary_stream());
    json_open("outputs", "[]");
    for (piece p = 0; p < PIECE_COUNT; p++) {
        if (good && items[p].path && wants_json())
            json_put(NULL, json_pack("{so sI}", "path", json_path(paths[p]), "size", (json_int_t)items[p].size));
        else if (good && items[p].path)
            fprintf(summary_stream(), "%s: %zu bytes\n", paths[p], items[p].size);
        free(paths[p]);
    }
    json_close();
    free(preview.data);
    free(decoded);
    return good;
}

static void describe(const texture *self, const encode_job *job)
{
    const texture_desc desc = self->desc;
    const size_t slots = desc.format == FORMAT_4X4 ? 1 : 4;
    const texture_error error = measure_error(self, job->pixels, job->options.model);

    if (wants_json()) {
        json_put("texture", json_pack("{ss si si sI sb}", "format", name_of_format(desc.format), "width",
                                      (int)desc.width, "height", (int)desc.height, "colors",
                                      (json_int_t)palette_colors(self), "zero_transparent", desc.zero_transparent));
        json_put("error", json_of_error(error));
        json_finish();
    } else {
        fprintf(summary_stream(), "%s, %ux%u, %zu palette colours%s, %zu bytes in all\n", name_of_format(desc.format),
                desc.width, desc.height, palette_colors(self), desc.zero_transparent ? " (entry 0 transparent)" : "",
                self->pieces[TEXELS].size + self->pieces[INDICES].size + self->pieces[PALETTE].size);
        print_error(summary_stream(), error);
    }
    if (self->pieces[TEXELS].size > slots * DS3D_TEXTURE_SLOT_SIZE)
        report("note: the console's texture memory cannot hold this texture in one piece");
}

static bool run(const encode_request *request, picture *source, texture *result)
{
    texture_desc desc = {0};
    encode_job job = {0};

    if (!read_format(request->format_name, &desc.format) || !read_encode_options(&job.options) ||
        !(request->name || report("give a name for the files with -o NAME")) ||
        !picture_read(request->picture_path, MAX_SIDE, source) || !fit_size(request, source))
        return false;
    desc.width = source->width;
    desc.height = source->height;
    job.pixels = source->pixels;
    desc.zero_transparent = has_transparency_flag(desc.format) && has_transparency(&job, texel_count(desc));
    if (!prepare(request, desc, job.options.model, result))
        return false;
    encode_new_texture(result, source, job.options, request->palette_path != NULL);
    progress_clear();
    if (!save(request, result, job.options.model))
        return false;
    describe(result, &job);
    return true;
}

int command_texture_encode(int argc, const char **argv)
{
    static encode_request request;
    struct poptOption options[] = {
        OPTION_TEXT("format", '\0', &request.format_name, "F", "a3i5, pal4, pal16, pal256, 4x4, a5i3 or direct"),
        OPTION_TEXT("output", 'o', &request.name, "NAME",
                    "write NAME_tex.bin, NAME_pal.bin and, for 4x4, NAME_idx.bin"),
        OPTION_TEXT("palette-limit", '\0', &request.limit_text, "COLOURS",
                    "the most colours that the palette may have"),
        OPTION_TEXT("fixed-palette", '\0', &request.palette_path, "FILE",
                    "use this palette: raw, GIMP, JASC, Photoshop or NCLR"),
        OPTION_FLAG("pad", &request.pad, "extend the picture to sides that are powers of two"),
        OPTION_TABLE(encoder_options, NULL),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {"ds3d texture encode",
                                   "PICTURE --format F -o NAME",
                                   "Turns a PNG into raw texels and a palette.",
                                   1,
                                   1,
                                   options};
    picture source = {0};
    texture result = {0};

    request.picture_path = options_parse(&syntax, argc, argv)[0];
    const bool good = run(&request, &source, &result);
    picture_free(&source);
    texture_free(&result);
    return good ? STATUS_OK : STATUS_BAD_INPUT;
}
