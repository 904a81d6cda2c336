/* A renderer at one scale, and the pictures and planes that the page takes from it. */
#ifndef VIEWER_CANVAS_H
#define VIEWER_CANVAS_H

#include "timeline.h"

typedef struct canvas {
    void *memory;
    ds3d_renderer *renderer;
    unsigned scale, width, height;
    bool draws_overload;
    uint32_t *values; /* one for each pixel */
} canvas;

/* `self` is all zero or a canvas already. Returns false, and leaves it as it was, if memory is short. */
bool canvas_configure(canvas *self, unsigned scale, bool draws_overload);

/* Renders the console's rows from `first` to `end`, each from the texture memory that it saw. */
void canvas_render(const canvas *self, const ds3d_frame *frame, const timeline *source, unsigned first, unsigned end);

/* These fill `values`: with RGBA8888, with a DS3D_PLANE_, or with the number of polygons that cover each pixel.
 * The last is for scale 1. */
void canvas_take_colors(const canvas *self);
void canvas_take_plane(const canvas *self, unsigned plane);
void canvas_count_overdraw(const canvas *self, const ds3d_frame *frame);

#endif
