/* Writes textures as PNG files in which editors can keep their palettes, and knows its own files again. */
#include <png.h>
#include <sys/stat.h>
#include <zlib.h>

#include "io/output.h"
#include "texture.h"

_Static_assert(sizeof(rgba) == 4, "rows of rgba are rows of a PNG");

/* A chunk has a length, a tag, its data and a CRC. A file starts with a signature and IHDR, and ends with IEND. */
enum { CHUNK_FRAME = 12, HEAD_SIZE = 33, SEAL_SIZE = CHUNK_FRAME + 4, LARGEST_EXPORT = 8 << 20 };

static blob encode_png(png_image png, const void *pixels, const rgba *entries)
{
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *bytes = resize(NULL, size);

    require_memory(png_image_write_to_memory(&png, bytes, &size, 0, pixels, 0, entries) ? bytes : NULL);
    return (blob){bytes, size};
}

static png_image describe_png(texture_shape shape, png_uint_32 format)
{
    return (png_image){.version = PNG_IMAGE_VERSION, .width = shape.width, .height = shape.height, .format = format};
}

blob png_of_looks(const rgba *looks, texture_shape shape)
{
    return encode_png(describe_png(shape, PNG_FORMAT_RGBA), looks, NULL);
}

/* In the formats with alpha the palette comes once for each step of alpha, as it does in a texel's bits. */
static blob indexed_png(const texture *from, const rgba *looks, color_model model)
{
    const texture_shape shape = from->shape;
    uint8_t *values = NEW(uint8_t, texel_count(shape));
    png_image png = describe_png(shape, PNG_FORMAT_RGBA_COLORMAP);
    rgba entries[256];

    png.colormap_entries = formats[shape.format].alpha_bits ? 256 : (unsigned)MAX(palette_colors(from), 1);
    for (unsigned value = 0; value < png.colormap_entries; value++)
        entries[value] = value_look(from, model, value);
    for (size_t texel = 0; texel < texel_count(shape); texel++) {
        values[texel] = (uint8_t)texel_value(from, texel);
        entries[values[texel]] = looks[texel]; /* the engine has the last word */
    }

    const blob file = encode_png(png, values, entries);
    free(values);
    return file;
}

static void insert_chunk(blob *file, size_t at, const char *tag, const void *data, size_t size)
{
    file->data = resize(file->data, file->size + CHUNK_FRAME + size);

    uint8_t *chunk = file->data + at;
    memmove(chunk + CHUNK_FRAME + size, chunk, file->size - at);
    png_save_uint_32(chunk, (png_uint_32)size);
    memcpy(chunk + 4, tag, 4);
    memcpy(chunk + 8, data, size);
    png_save_uint_32(chunk + 8 + size, (png_uint_32)crc32_z(0, chunk + 4, 4 + size));
    file->size += CHUNK_FRAME + size;
}

/* The seal is a private chunk before IEND, with the CRC of all before it. No edit leaves that true. */
static void seal(blob *file)
{
    uint8_t crc[4];

    png_save_uint_32(crc, (png_uint_32)crc32_z(0, file->data, file->size - CHUNK_FRAME));
    insert_chunk(file, file->size - CHUNK_FRAME, "dsEX", crc, sizeof crc);
}

static bool is_sealed(blob file)
{
    const size_t at = file.size - CHUNK_FRAME - SEAL_SIZE;

    return file.size > CHUNK_FRAME + SEAL_SIZE && memcmp(file.data + at + 4, "dsEX", 4) == 0 &&
           png_get_uint_32(file.data + at + 8) == crc32_z(0, file.data, at);
}

/* Nothing is lost with a file that has its seal, or is empty, or is the new one without a seal. */
static bool is_expendable(const char *path, blob unsealed)
{
    struct stat status;
    blob old = {NULL, 0};

    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return true;

    const bool is = status.st_size <= LARGEST_EXPORT && read_whole_file(path, LARGEST_EXPORT, &old) &&
                    (is_sealed(old) || (old.size == unsealed.size && memcmp(old.data, unsealed.data, old.size) == 0));
    free(old.data);
    return is;
}

export_outcome texture_export_png(const char *path, const texture *from, color_model model, const char *palette_name,
                                  bool overwrite)
{
    rgba *looks = texture_decode(from, model);
    blob file = is_indexed(from->shape.format) ? indexed_png(from, looks, model) : png_of_looks(looks, from->shape);
    export_outcome outcome = EXPORT_WOULD_OVERWRITE;

    if (overwrite || is_expendable(path, file)) {
        char text[NAME_SIZE + 32];
        if (palette_name)
            insert_chunk(&file, HEAD_SIZE, "tEXt", text,
                         (size_t)snprintf(text, sizeof text, "Comment%c" PALETTE_COMMENT "%s", '\0', palette_name));
        seal(&file);
        outcome = output_save(path, file.data, file.size) ? EXPORT_WRITTEN : EXPORT_FAILED;
    }
    free(file.data);
    free(looks);
    return outcome;
}
