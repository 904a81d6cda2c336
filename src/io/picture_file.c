/* Decodes a PNG file into RGBA pixels with libpng, and keeps the indices of one that has a palette. */
#include "picture_file.h"

#include <png.h>

#include "base/failure.h"
#include "base/memory.h"
#include "base/report.h"
#include "whole_file.h"

enum { MOST_PNG_BYTES = 256 << 20, COLOR_TYPE_AT = 25 };

typedef struct png_input {
    blob file;
    size_t at;
    unsigned longest_side;
    failure why;
} png_input;

static void read_more(png_structp png, png_bytep out, size_t size)
{
    png_input *input = png_get_io_ptr(png);

    if (!blob_holds(input->file, input->at, size))
        png_error(png, "the file ends early");
    memcpy(out, input->file.data + input->at, size);
    input->at += size;
}

static void give_up(png_structp png, const char *message)
{
    fail_with(png_get_error_ptr(png), "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *message)
{
    (void)png;
    (void)message;
}

static void read_rows(png_structp png, png_infop info, uint8_t *out, size_t row_size, unsigned height)
{
    const int passes = png_set_interlace_handling(png);

    png_read_update_info(png, info);
    for (size_t row = 0; row < (size_t)passes * height; row++)
        png_read_row(png, out + row % height * row_size, NULL);
}

/* Alphas past the end of the palette belong to no entry, and are left out. */
static void read_entries(png_structp png, png_infop info, picture *out)
{
    png_colorp colors = NULL;
    png_unknown_chunkp alphas = NULL;
    int count = 0;

    png_get_PLTE(png, info, &colors, &count);
    out->entry_count = (unsigned)count;
    out->lacks_alpha = png_get_unknown_chunks(png, info, &alphas) == 0;
    for (size_t entry = 0; entry < out->entry_count; entry++)
        out->entries[entry] = (rgba){{colors[entry].red, colors[entry].green, colors[entry].blue},
                                     !out->lacks_alpha && entry < alphas->size ? alphas->data[entry] : 255};
}

static bool read_indexed(png_structp png, png_infop info, picture *out, failure *why)
{
    read_entries(png, info, out);
    png_set_packing(png);
    out->indices = ALLOCATE(uint8_t, pixel_count(out));
    read_rows(png, info, out->indices, out->width, out->height);
    for (size_t pixel = 0; pixel < pixel_count(out); pixel++) {
        if (out->indices[pixel] >= out->entry_count)
            return fail_with(why, "damaged PNG: pixel %zu,%zu has index %u, and the palette has %u entries",
                             pixel % out->width, pixel / out->width, out->indices[pixel], out->entry_count);
        out->pixels[pixel] = out->entries[out->indices[pixel]];
    }
    return true;
}

static void read_comment(png_structp png, png_infop info, picture *out)
{
    png_textp texts = NULL;

    for (int k = png_get_text(png, info, &texts, NULL); k-- > 0;)
        if (strcmp(texts[k].key, "Comment") == 0)
            snprintf(out->comment, sizeof out->comment, "%s", texts[k].text);
}

static bool read_pixels(png_structp png, png_infop info, picture *out, failure *why)
{
    const png_input *input = png_get_io_ptr(png);
    const bool is_indexed =
        input->file.size > COLOR_TYPE_AT && input->file.data[COLOR_TYPE_AT] == PNG_COLOR_TYPE_PALETTE;

    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* all but the pixels, PLTE and tRNS */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "tEXt", 1);
    if (is_indexed) /* libpng would drop one that is longer than the palette */
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, (png_const_bytep) "tRNS", 1);
    png_set_crc_action(png, PNG_CRC_DEFAULT, PNG_CRC_ERROR_QUIT); /* or a damaged tRNS would just vanish */
    png_read_info(png, info);
    read_comment(png, info, out);
    out->width = png_get_image_width(png, info);
    out->height = png_get_image_height(png, info);
    if (out->width > input->longest_side || out->height > input->longest_side)
        return fail_with(why, "its size is %ux%u, and no texture has a side over %u", out->width, out->height,
                         input->longest_side);
    out->pixels = ALLOCATE(rgba, pixel_count(out));
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE)
        return read_indexed(png, info, out, why);
    out->lacks_alpha =
        !(png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA) && !png_get_valid(png, info, PNG_INFO_tRNS);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    read_rows(png, info, (uint8_t *)out->pixels, sizeof(rgba) * out->width, out->height);
    return true;
}

static bool try_reading(png_structp png, png_infop info, picture *out, failure *why)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_pixels(png, info, out, why);
}

static bool decode_png(png_input *input, picture *out)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &input->why, give_up, ignore_warning);
    png_infop info = png_create_info_struct(png);

    png_set_read_fn(png, input, read_more);
    const bool good = info ? try_reading(png, info, out, &input->why) : fail_with(&input->why, "out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    return good;
}

static bool check_signature(blob file, failure *why)
{
    static const char *const others[][2] = {{"\xFF\xD8\xFF", "JPEG"}, {"GIF8", "GIF"}, {"BM", "BMP"}, {"RIFF", "WebP"}};

    if (blob_starts_with(file, "\x89PNG"))
        return true;
    for (size_t k = 0; k < sizeof others / sizeof *others; k++)
        if (blob_starts_with(file, others[k][0]))
            return fail_with(why, "it is a %s file, not a PNG; save it as PNG", others[k][1]);
    return fail_with(why, file.size ? "not a PNG file" : "the file is empty");
}

bool picture_read(const char *path, unsigned longest_side, picture *out)
{
    png_input input = {.longest_side = longest_side};

    *out = (picture){0};
    if (!read_whole_file(path, MOST_PNG_BYTES, &input.file))
        return false;

    const bool good = check_signature(input.file, &input.why) && decode_png(&input, out);
    free(input.file.data);
    return good || report("%s: %s", path, input.why.cause);
}
