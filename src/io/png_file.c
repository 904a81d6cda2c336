/* Encodes RGBA images with libpng's simplified interface. */
#include "png_file.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/report.h"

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

/* A frame has few colours and no gradients finer than six bits, so libpng's filters would only make it larger. */
bool png_file_put(output_file *file, rgba_image image)
{
    const png_image png = {
        .width = image.width, .height = image.height, .format = PNG_FORMAT_RGBA, .flags = PNG_IMAGE_FLAG_FAST};
    const blob encoded = png_encode(png, image.bytes, NULL);
    const bool written =
        output_write(file, encoded.data, encoded.size) && (fflush(file->stream) == 0 || report_errno(file->path));

    free(encoded.data);
    return written;
}

bool png_file_write(const char *path, rgba_image image)
{
    output_file file;

    return output_open(&file, path) && output_close(&file, png_file_put(&file, image));
}
