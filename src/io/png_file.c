#include "png_file.h"

#include <png.h>

#include "output.h"
#include "report.h"

rgba_image rgba_image_new(unsigned width, unsigned height)
{
    return (rgba_image){allocate((size_t)width * height * 4), width, height};
}

bool png_file_write(const char *path, rgba_image image)
{
    png_image png = {.version = PNG_IMAGE_VERSION, .width = image.width, .height = image.height};
    output_file file;

    png.format = PNG_FORMAT_RGBA;
    if (!output_open(&file, path))
        return false;
    const bool written = png_image_write_to_stdio(&png, file.stream, 0, image.bytes, 0, NULL) ||
                         (ferror(file.stream) ? report_errno(file.path) : report("%s: %s", file.path, png.message));
    return output_close(&file, written);
}
