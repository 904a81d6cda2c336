/* Encodes images with libpng: textures for size, and frames for speed. */
#include "png_file.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/report.h"

/* So large, a frame takes few writes. Once glibc has freed such a block, it also stops handing zlib's memory back to
 * the kernel after every file. */
enum { CHUNK_BYTES = 1 << 20 };

rgba_image rgba_image_new(unsigned width, unsigned height)
{
    return (rgba_image){allocate((size_t)width * height * 4), width, height};
}

blob png_encode(png_image png, const void *pixels, const void *colormap)
{
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    uint8_t *bytes = reallocate(NULL, size);

    png.version = PNG_IMAGE_VERSION;
    require_allocated(png_image_write_to_memory(&png, bytes, &size, 0, pixels, 0, colormap) ? bytes : NULL);
    return (blob){bytes, size};
}

static void give_up(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

/* A frame has few colours and no gradients finer than six bits, so libpng's filters would gain nothing. The simplified
 * interface does not reach zlib's fastest level. A failure is of a write or an allocation, so errno has its cause. */
static bool write_frame(png_structp png, png_infop info, FILE *stream, rgba_image image)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_init_io(png, stream);
    png_set_IHDR(png, info, image.width, image.height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
    png_set_compression_level(png, 1);
    png_set_compression_buffer_size(png, CHUNK_BYTES);
    png_write_info(png, info);
    for (size_t y = 0; y < image.height; y++)
        png_write_row(png, image.bytes + 4 * y * image.width);
    png_write_end(png, info);
    return true;
}

bool png_file_put(output_file *file, rgba_image image)
{
    png_structp png = require_allocated(png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL));
    png_infop info = require_allocated(png_create_info_struct(png));
    const bool written =
        (write_frame(png, info, file->stream, image) && fflush(file->stream) == 0) || report_errno(file->path);

    png_destroy_write_struct(&png, &info);
    return written;
}

bool png_file_write(const char *path, rgba_image image)
{
    output_file file;

    return output_open(&file, path) && output_close(&file, png_file_put(&file, image));
}
