/* A picture as an editor saved it. */
#ifndef TEXTURE_PICTURE_H
#define TEXTURE_PICTURE_H

#include "color.h"

typedef struct picture {
    rgba *pixels;
    unsigned width, height;
    bool lacks_alpha; /* its file has neither an alpha channel nor a transparent colour */
    char comment[160];

    /* An indexed picture also has each pixel's entry, which is below `entry_count`. */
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
