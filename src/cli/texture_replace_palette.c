/* ds3d texture replace-palette: writes a copy of a file with a palette file's colours in place of one palette. */
#include "base/report.h"
#include "texture.h"

typedef struct palette_request {
    texture_source source;
    source_outputs outputs;
    const stored_palette *palette;
    int shared, separate;
} palette_request;

/* A palette outside containers belongs to one texture. For any other, `stand_in` is the result. */
static const stored_texture *user_of(const catalog *in, const stored_palette *palette, stored_texture *stand_in)
{
    const texture_range raw = textures_in(in, NULL);

    ARRAY_EACH (const stored_texture, tex, raw)
        if (usual_palette(in, tex) == palette)
            return tex;
    *stand_in = palette_stand_in(in, palette);
    return stand_in;
}

static void describe(const palette_request *request, const char *name, const replace_result *result)
{
    FILE *out = start_account(&request->outputs);
    const char *others = result->others.names;

    json_put(NULL, json_pack("{so sI ss?}", "palette", json_path(name), "palette_bytes",
                             (json_int_t)result->changed_bytes[PALETTE], "also_changed", others[0] ? others : NULL));
    json_close();
    if (!wants_json())
        fprintf(out, "%s: changed %zu bytes of the palette%s%s\n", name, result->changed_bytes[PALETTE],
                others[0] ? ", which may show in " : "", others);
    finish_account(&request->outputs, &request->source);
}

static bool replace_palette(palette_request *request, const char *name, const char *path, blob colors)
{
    texture_source *source = &request->source;
    stored_texture stand_in;
    replace_result result;
    failure why;

    if (source->files[PALETTE] && !request->outputs.paths[PALETTE])
        return report("the palette is in a file of its own: give --palette-output, or name the output NAME_tex.bin");
    if (request->separate &&
        !source_separate(source, user_of(&source->catalog, request->palette, &stand_in), request->palette))
        return false;

    const replace_job job = {.target = user_of(&source->catalog, request->palette, &stand_in),
                             .palette = request->palette,
                             .change_shared = request->shared};
    if (!catalog_replace_palette(&source->catalog, &job, colors, &result, &why) ||
        !trace_edit_fits(&source->edit, &why))
        return report("%s: cannot replace %s with %s: %s", source->paths[TEXELS], name, path, why.cause);
    if (!outputs_save(&request->outputs, source, (blob){NULL, 0}))
        return false;
    describe(request, name, &result);
    return true;
}

int command_texture_replace_palette(int argc, const char **argv)
{
    static palette_request request;
    struct poptOption options[] = {
        OUTPUT_OPTIONS(request.outputs),
        OPTION_FLAG("shared", &request.shared, "let palettes that are stored in the same bytes change too"),
        OPTION_FLAG("separate", &request.separate, "give it its own copy of those bytes; the container grows"),
        OPTION_TABLE(model_options, NULL),
        OPTION_TABLE(source_options, NULL),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {"ds3d texture replace-palette",
                                   "FILE NAME PALETTE -o OUT",
                                   "Puts a palette file in place of the palette of that name, or of that texture.",
                                   3,
                                   3,
                                   options};
    const char **operands = options_parse(&syntax, argc, argv);
    palette_file file = {.kind = KIND_RAW};
    const bool good = require_output(request.outputs.given[TEXELS]) &&
                      (request.palette = open_palette_operands(&request.source, operands, true)) != NULL &&
                      outputs_choose(&request.outputs, &request.source, operands[2]) &&
                      read_palette_file(operands[2], request.source.spec.model, &file) &&
                      replace_palette(&request, operands[1], operands[2], file.colors);

    free(file.colors.data);
    outputs_free(&request.outputs);
    source_close(&request.source);
    return good ? STATUS_OK : STATUS_BAD_INPUT;
}
