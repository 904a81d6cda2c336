/* The picture of a wrong frame that `ds3d check --diff` writes. */
#ifndef REPLAY_DIFFERENCE_H
#define REPLAY_DIFFERENCE_H

#include "io/png_file.h"

/* Expected, actual and difference, side by side. The last is the frame dimmed, with its wrong pixels in magenta.
 * Both inputs are 256 x 192 pixels in DS3D_FORMAT_6665. The caller frees the image's `bytes`. */
rgba_image draw_difference(const uint32_t *expected, const uint32_t *actual);

#endif
