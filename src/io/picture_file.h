/* Reads pictures as editors save them. */
#ifndef IO_PICTURE_FILE_H
#define IO_PICTURE_FILE_H

#include "base/picture.h"

/* Any PNG that is not too large. Its numbers are taken as they are, whatever profile or gamma it names. The
 * picture is to be freed even if reading failed. */
bool picture_read(const char *path, unsigned longest_side, picture *out);

#endif
