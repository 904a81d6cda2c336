#include "picture_file.h"

#include <png.h>

#include "report.h"
#include "whole_file.h"

enum { MOST_PNG_BYTES = 256 << 20 };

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

static bool read_pixels(png_structp png, png_infop info, picture *out, failure *why)
{
    const unsigned longest_side = ((const png_input *)png_get_io_ptr(png))->longest_side;

    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* all but the pixels, PLTE and tRNS */
    png_set_crc_action(png, PNG_CRC_DEFAULT, PNG_CRC_ERROR_QUIT);       /* or a damaged tRNS would just vanish */
    png_read_info(png, info);
    out->width = png_get_image_width(png, info);
    out->height = png_get_image_height(png, info);
    if (out->width > longest_side || out->height > longest_side)
        return fail_with(why, "its size is %ux%u, and no texture has a side over %u", out->width, out->height,
                         longest_side);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);

    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    out->pixels = NEW(rgba, (size_t)out->width * out->height);
    for (size_t row = 0; row < (size_t)passes * out->height; row++)
        png_read_row(png, (png_bytep)(out->pixels + row % out->height * out->width), NULL);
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
