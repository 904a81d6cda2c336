/* Writes PNGs through libpng, and adds a checksum by which a later export knows an unedited one. See png_export.h. */
#include "png_export.h"

#include <png.h>
#include <zlib.h>

#include "io/output.h"
#include "overwrite.h"
#include "io/png_file.h"
#include "texture/catalog/catalog.h"

_Static_assert(sizeof(rgba) == 4, "rows of rgba are rows of a PNG");

/* A chunk has a length, a tag, its data and a CRC. A file starts with a signature and IHDR, and ends with IEND. */
enum { CHUNK_FRAME = 12, HEAD_SIZE = 33, CHECKSUM_SIZE = CHUNK_FRAME + 4, LARGEST_EXPORT = 8 << 20 };

static png_image describe_png(texture_desc desc, png_uint_32 format)
{
    return (png_image){.width = desc.width, .height = desc.height, .format = format};
}

blob png_of_pixels(const rgba *decoded, texture_desc desc)
{
    return png_encode(describe_png(desc, PNG_FORMAT_RGBA), decoded, NULL);
}

/* In the formats with alpha the palette comes once for each step of alpha, as it does in a texel's bits. */
static blob indexed_png(const texture *from, const rgba *decoded, color_model model)
{
    const texture_desc desc = from->desc;
    uint8_t *values = ALLOCATE(uint8_t, texel_count(desc));
    png_image png = describe_png(desc, PNG_FORMAT_RGBA_COLORMAP);
    rgba entries[256];

    png.colormap_entries = formats[desc.format].alpha_bits ? 256 : (unsigned)MAX(palette_colors(from), 1);
    for (unsigned value = 0; value < png.colormap_entries; value++)
        entries[value] = value_to_rgba(from, model, value);
    for (size_t texel = 0; texel < texel_count(desc); texel++) {
        values[texel] = (uint8_t)texel_value(from, texel);
        entries[values[texel]] = decoded[texel]; /* the engine's own decoding, for the values in use */
    }

    const blob file = png_encode(png, values, entries);
    free(values);
    return file;
}

static void insert_chunk(blob *file, size_t at, const char *tag, const void *data, size_t size)
{
    file->data = reallocate(file->data, file->size + CHUNK_FRAME + size);

    uint8_t *chunk = file->data + at;
    memmove(chunk + CHUNK_FRAME + size, chunk, file->size - at);
    png_save_uint_32(chunk, (png_uint_32)size);
    memcpy(chunk + 4, tag, 4);
    memcpy(chunk + 8, data, size);
    png_save_uint_32(chunk + 8 + size, (png_uint_32)crc32_z(0, chunk + 4, 4 + size));
    file->size += CHUNK_FRAME + size;
}

/* The checksum is a private chunk, dsEX, before IEND, with the CRC-32 of all the bytes before it. */
static void add_checksum(blob *file)
{
    uint8_t crc[4];

    png_save_uint_32(crc, (png_uint_32)crc32_z(0, file->data, file->size - CHUNK_FRAME));
    insert_chunk(file, file->size - CHUNK_FRAME, "dsEX", crc, sizeof crc);
}

static bool has_checksum(blob file)
{
    const size_t at = file.size - CHUNK_FRAME - CHECKSUM_SIZE;

    return file.size > CHUNK_FRAME + CHECKSUM_SIZE && memcmp(file.data + at + 4, "dsEX", 4) == 0 &&
           png_get_uint_32(file.data + at + 8) == crc32_z(0, file.data, at);
}

bool is_untouched_export(const char *path)
{
    return can_overwrite(path, (blob){NULL, 0}, LARGEST_EXPORT, has_checksum);
}

export_outcome texture_export_png(const char *path, const texture *from, color_model model, const char *palette_name,
                                  bool overwrite)
{
    rgba *decoded = texture_decode(from, model);
    blob file = is_indexed(from->desc.format) ? indexed_png(from, decoded, model) : png_of_pixels(decoded, from->desc);
    export_outcome outcome = EXPORT_WOULD_OVERWRITE;

    if (overwrite || can_overwrite(path, file, LARGEST_EXPORT, has_checksum)) {
        char text[NAME_SIZE + 32];
        if (palette_name)
            insert_chunk(&file, HEAD_SIZE, "tEXt", text,
                         (size_t)snprintf(text, sizeof text, "Comment%c" PALETTE_COMMENT "%s", '\0', palette_name));
        add_checksum(&file);
        outcome = output_save(path, file.data, file.size) ? EXPORT_WRITTEN : EXPORT_FAILED;
    }
    free(file.data);
    free(decoded);
    return outcome;
}
