/* Encodes RGBA images with libpng's simplified interface. */
#include "png_file.h"

#include <png.h>

#include "base/memory.h"
#include "base/report.h"

rgba_image rgba_image_new(unsigned width, unsigned height)
{
    return (rgba_image){allocate((size_t)width * height * 4), width, height};
}

bool png_file_put(output_file *file, rgba_image image)
{
    png_image png = {.version = PNG_IMAGE_VERSION, .width = image.width, .height = image.height};

    png.format = PNG_FORMAT_RGBA;
    if (png_image_write_to_stdio(&png, file->stream, 0, image.bytes, 0, NULL) && fflush(file->stream) == 0)
        return true;
    return ferror(file->stream) ? report_errno(file->path) : report("%s: %s", file->path, png.message);
}

bool png_file_write(const char *path, rgba_image image)
{
    output_file file;

    return output_open(&file, path) && output_close(&file, png_file_put(&file, image));
}
