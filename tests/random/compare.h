/* Comparisons of two engines or two renderers. Each returns what differs, or null. */
#ifndef RANDOM_COMPARE_H
#define RANDOM_COMPARE_H

#include "ds3d.h"
#include "support/choices.h"

/* Rows `first` to `end` - 1 of a picture. */
typedef struct row_range {
    unsigned first, end;
} row_range;

const char *compare_frames(const ds3d_frame *one, const ds3d_frame *other);

/* All that the CPU can read, and the latched frame. */
const char *compare_engines(const ds3d_geometry *one, const ds3d_geometry *other);

/* A finished row, and its planes if both renderers keep them. */
const char *compare_row(const ds3d_renderer *one, const ds3d_renderer *other, unsigned y);

/* Renders in calls of any length on any band: downwards, as hosts do, or upwards, which no band can take for a
 * continuation. */
void render_in_pieces(ds3d_renderer *renderer, unsigned bands, row_range rows, choices *splits);

#endif
