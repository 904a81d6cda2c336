/* PNG files, through libpng. */
#ifndef IO_PNG_FILE_H
#define IO_PNG_FILE_H

#include <png.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/blob.h"
#include "output.h"

/* Four bytes a pixel, row after row. */
typedef struct rgba_image {
    uint8_t *bytes;
    unsigned width, height;
} rgba_image;

/* A transparent image, whose `bytes` the caller frees. */
rgba_image rgba_image_new(unsigned width, unsigned height);

/* The bytes of a PNG, which the caller frees. `png` gives its size and format, and `colormap` may be null. */
blob png_encode(png_image png, const void *pixels, const void *colormap);

/* Writes an image to a file that is open, and reports a failure. */
bool png_file_put(output_file *file, rgba_image image);

/* Writes the whole file or, after reporting why, nothing. */
bool png_file_write(const char *path, rgba_image image);

#endif
