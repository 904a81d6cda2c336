/* Reads pictures as editors save them. */
#ifndef IO_PICTURE_FILE_H
#define IO_PICTURE_FILE_H

#include "texture/color.h"

typedef struct picture {
    rgba *pixels; /* for the caller to free */
    unsigned width, height;
} picture;

/* Any PNG that is not too large. Its numbers are taken as they are, whatever profile or gamma it names. */
bool picture_read(const char *path, unsigned longest_side, picture *out);

#endif
