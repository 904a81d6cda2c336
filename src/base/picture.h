/* A picture as an editor saved it. io/picture_file.h reads one from a PNG, for `ds3d texture` and for texture packs. */
#ifndef BASE_PICTURE_H
#define BASE_PICTURE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

/* One pixel: red, green, blue and alpha, each from 0 to 255. Alpha is not premultiplied. */
typedef struct rgba {
    uint8_t channel[3], alpha;
} rgba;

typedef struct picture {
    rgba *pixels; /* row by row, from the top left */
    unsigned width, height;
    bool lacks_alpha;  /* its file has neither an alpha channel nor a transparent colour */
    char comment[160]; /* the PNG's "Comment" text */

    /* An indexed picture also has each pixel's entry, which is below `entry_count`. In any other this is null. */
    uint8_t *indices;
    unsigned entry_count;
    rgba entries[256];
} picture;

static inline size_t pixel_count(const picture *self) { return (size_t)self->width * self->height; }

/* The texel under a pixel, where the picture lies at the top left of a texture of this width. */
static inline size_t texel_under(const picture *self, size_t pixel, unsigned texture_width)
{
    return pixel / self->width * texture_width + pixel % self->width;
}

static inline void picture_free(picture *self)
{
    free(self->pixels);
    free(self->indices);
}

#endif
