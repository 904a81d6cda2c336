/* ds3d texture export-palette: writes one palette to a palette file. */
#include "base/report.h"
#include "io/output.h"
#include "texture.h"
#include "texture/files/overwrite.h"

/* A palette file has no room for a checksum, so any that differs from the new one may be someone's work. */
static bool is_expendable(const char *path, blob file)
{
    return output_is_stdout(path) || can_overwrite(path, file, file.size, NULL) ||
           report("%s: not written, since another file is there; --overwrite replaces it", path);
}

static bool export_palette(const texture_source *source, const stored_palette *palette, const char *path,
                           bool overwrite)
{
    const blob colors = location_read(&palette->where, CONTENTS);
    blob file = {NULL, 0};
    failure why;
    const bool good =
        output_spares_source(source, path) &&
        (palette_file_write(palette_kind_of_name(path, KIND_RAW), colors, source->spec.model, &file, &why) ||
         report("%s: %s", path, why.cause)) &&
        (overwrite || is_expendable(path, file)) && output_save(path, file.data, file.size);
    FILE *out = output_is_stdout(path) ? stderr : stdout;

    if (good && wants_json()) {
        json_start(out);
        json_put("output", json_path(path));
        json_put("colors", json_integer((json_int_t)(colors.size / 2)));
        json_finish();
    } else if (good) {
        fprintf(out, "%s: %zu colours\n", path, colors.size / 2);
    }
    free(colors.data);
    free(file.data);
    return good;
}

int command_texture_export_palette(int argc, const char **argv)
{
    static const char *path;
    static int overwrite;
    struct poptOption options[] = {
        OPTION_TEXT("output", 'o', &path, "OUT",
                    "ending in .gpl (GIMP), .pal (JASC), .act or .aco (Photoshop) or .nclr; any other is raw"),
        OPTION_FLAG("overwrite", &overwrite, "replace OUT if it is there"),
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
    texture_source source = {0};
    const stored_palette *palette = require_output(path) ? open_palette_operands(&source, operands, false) : NULL;
    const bool good = palette && export_palette(&source, palette, path, overwrite);

    source_close(&source);
    return good ? STATUS_OK : STATUS_BAD_INPUT;
}
