/* Writes textures as PNG files in which editors can keep their palettes. */
#include <png.h>

#include "io/output.h"
#include "io/png_file.h"
#include "io/report.h"
#include "texture.h"

_Static_assert(sizeof(rgba) == 4, "rows of rgba are rows of a PNG");

/* In the formats with alpha the palette comes once for each step of alpha, as it does in a texel's bits. */
static bool write_indexed(const char *path, const texture *from, const rgba *looks, color_model model)
{
    const texture_shape shape = from->shape;
    uint8_t *values = NEW(uint8_t, texel_count(shape));
    png_image png = {.version = PNG_IMAGE_VERSION, .width = shape.width, .height = shape.height};
    rgba entries[256];
    output_file file;

    png.format = PNG_FORMAT_RGBA_COLORMAP;
    png.colormap_entries = formats[shape.format].alpha_bits ? 256 : (unsigned)MAX(palette_colors(from), 1);
    for (unsigned value = 0; value < png.colormap_entries; value++)
        entries[value] = value_look(from, model, value);
    for (size_t texel = 0; texel < texel_count(shape); texel++) {
        values[texel] = (uint8_t)texel_value(from, texel);
        entries[values[texel]] = looks[texel]; /* the engine has the last word */
    }

    const bool good = output_open(&file, path) &&
                      output_close(&file, png_image_write_to_stdio(&png, file.stream, 0, values, 0, entries) ||
                                              report("%s: %s", path, png.message));
    free(values);
    return good;
}

bool texture_write_png(const char *path, const texture *from, color_model model)
{
    rgba *looks = texture_decode(from, model);
    const bool good = is_indexed(from->shape.format)
                          ? write_indexed(path, from, looks, model)
                          : png_file_write(path, (rgba_image){(uint8_t *)looks, from->shape.width, from->shape.height});

    free(looks);
    return good;
}
