/* Finds Windows bitmaps amid other bytes. Homebrew libraries embed those, and turn them into textures when they load:
 * with the rows the other way up, each padded to the texture's width, and often with more bits to a texel. */
#ifndef HACKING_BMP_H
#define HACKING_BMP_H

#include "texture/format/texture.h"

typedef struct bmp {
    size_t at, size;
    unsigned width, height, bits;
    const uint8_t *top_row;
    ptrdiff_t stride; /* to the row below */
} bmp;

/* Moves on to the next one of 4 or 8 bits that is stored plain. `self` starts as all zero. */
bool bmp_next(bmp *self, blob bytes);

/* Whether this is the smallest texture that can hold the bitmap, and has its palette entries from the top left on. */
bool bmp_makes(const bmp *self, const texture *made);

#endif
