/* ds3d texture export-palette and replace-palette. */
#include <sys/stat.h>

#include "base/memory.h"
#include "base/report.h"
#include "io/output.h"
#include "texture.h"

typedef struct palette_request {
    texture_source source;
    source_outputs outputs;
    color_model model;
    const stored_palette *palette;
    int shared, separate, overwrite;
} palette_request;

/* Returns how many palettes have the name. */
static size_t find_by_own_name(palette_request *request, const char *name)
{
    const catalog *in = &request->source.catalog;
    size_t count = 0;

    for (size_t p = 0; p < in->palette_count && name[0]; p++)
        if (strcmp(in->palettes[p].name, name) == 0 && count++ == 0)
            request->palette = &in->palettes[p];
    return count;
}

/* NAME is a palette's, or a texture's for its usual palette, or TEXTURE+PALETTE. */
static bool find_named_palette(palette_request *request, const char *name)
{
    const texture_source *source = &request->source;
    const size_t count = find_by_own_name(request, name), length = strcspn(name, "+");

    if (count > 1)
        return report("%s: several palettes are called '%s'; say which, as TEXTURE+%s", source->paths[TEXELS], name,
                      name);
    if (count == 1)
        return true;

    char *texture_name = format_text("%.*s", (int)length, name);
    const stored_texture *of = catalog_find(&source->catalog, texture_name, &(failure){""});
    free(texture_name);
    if (of && name[length])
        return (request->palette = source_find_palette(source, of, name + length + 1)) != NULL;
    request->palette = of ? usual_palette(&source->catalog, of) : NULL;
    return request->palette || report("%s: '%s' is no palette, nor a texture that has one; 'ds3d texture list' gives "
                                      "the names",
                                      source->paths[TEXELS], name);
}

static bool open_palette(palette_request *request, const char **operands, bool to_edit)
{
    encode_options options;

    if (!request->outputs.texts[TEXELS])
        return report("give a name for the new file with -o OUT");
    if (!read_encode_options(&options) || !source_open(&request->source, operands[0]) ||
        !source_gather(&request->source, operands[1], to_edit) || !find_named_palette(request, operands[1]))
        return false;
    request->model = options.model;
    return (request->palette && request->palette->place.size > 0) ||
           report("%s: palette %s has no colours", operands[0], operands[1]);
}

static int finish(palette_request *request, bool good)
{
    outputs_free(&request->outputs);
    source_close(&request->source);
    return good ? STATUS_OK : STATUS_BAD_INPUT;
}

/* ---- Exporting ---- */

/* A palette file has no room for a seal, so any that differs may be someone's work. */
static bool is_expendable(const char *path, blob file)
{
    struct stat status;
    blob old = {NULL, 0};

    if (output_is_stdout(path) || stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return true;

    const bool is = (size_t)status.st_size == file.size && read_whole_file(path, file.size, &old) &&
                    memcmp(old.data, file.data, old.size) == 0;
    free(old.data);
    return is || report("%s: not written, since another file is there; --overwrite replaces it", path);
}

static bool export_palette(const palette_request *request)
{
    const char *path = request->outputs.texts[TEXELS];
    const blob colors = site_read(&request->palette->place, CONTENTS);
    blob file = {NULL, 0};
    failure why;
    const bool good = source_spared(&request->source, path) &&
                      (palette_file_write(palette_kind_of_name(path, KIND_RAW), colors, request->model, &file, &why) ||
                       report("%s: %s", path, why.cause)) &&
                      (request->overwrite || is_expendable(path, file)) && output_save(path, file.data, file.size);

    if (good)
        fprintf(output_is_stdout(path) ? stderr : stdout, "%s: %zu colours\n", path, colors.size / 2);
    free(colors.data);
    free(file.data);
    return good;
}

int command_texture_export_palette(int argc, const char **argv)
{
    static palette_request request;
    struct poptOption options[] = {
        OPTION_TEXT("output", 'o', &request.outputs.texts[TEXELS], "OUT",
                    "ending in .gpl (GIMP), .pal (JASC), .act or .aco (Photoshop) or .nclr; any other is raw"),
        OPTION_FLAG("overwrite", &request.overwrite, "replace OUT if it is there"),
        OPTION_TABLE(model_options, NULL),
        OPTION_TABLE(source_options, NULL),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {"ds3d texture export-palette",
                                   "FILE NAME -o OUT",
                                   "Writes the palette of that name, or of that texture, to a file.",
                                   2,
                                   2,
                                   options};
    const char **operands = options_parse(&syntax, argc, argv);

    return finish(&request, open_palette(&request, operands, false) && export_palette(&request));
}

/* ---- Replacing ---- */

/* The rules of sharing speak of a texture. For a container's palette, this one without texels stands in. */
static stored_texture stand_in(const catalog *in, const stored_palette *palette)
{
    stored_texture made = {.param = palette->place, .end_palette = in->palette_count};

    for (const stored_texture *real = in->textures; real < in->textures + in->texture_count; real++) {
        if (real->param.size > 0 && real->param.extents[0].part == palette->place.extents[0].part) {
            made.block_at = real->block_at;
            made.can_grow = real->can_grow;
        }
    }
    return made;
}

static bool replace_palette(palette_request *request, const char *name, const char *path, blob colors)
{
    texture_source *source = &request->source;
    stored_texture none = stand_in(&source->catalog, request->palette);
    replace_result result;
    failure why;

    if (source->files[PALETTE] && !request->outputs.paths[PALETTE])
        return report("the palette is in a file of its own: give --palette-output, or name the output NAME_tex.bin");
    if (request->separate && !source_separate(source, &none, &request->palette))
        return false;
    none = stand_in(&source->catalog, request->palette);

    const replace_job job = {.target = source->trace || source->catalog.is_raw ? source->catalog.textures : &none,
                             .palette = request->palette,
                             .change_shared = request->shared};
    if (!catalog_replace_palette(&source->catalog, &job, colors, &result, &why) ||
        !trace_edit_fits(&source->edit, &why))
        return report("%s: cannot replace %s with %s: %s", source->paths[TEXELS], name, path, why.cause);
    if (!outputs_save(&request->outputs, source, (blob){NULL, 0}))
        return false;
    fprintf(outputs_summary_stream(&request->outputs), "%s: changed %zu bytes of the palette%s%s\n", name,
            result.changed_bytes[PALETTE], result.others.names[0] ? ", which may show in " : "", result.others.names);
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
    const bool good = open_palette(&request, operands, true) &&
                      outputs_choose(&request.outputs, &request.source, operands[2]) &&
                      read_palette_file(operands[2], request.model, &file) &&
                      replace_palette(&request, operands[1], operands[2], file.colors);

    free(file.colors.data);
    return finish(&request, good);
}
