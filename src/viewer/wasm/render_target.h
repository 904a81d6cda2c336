/* A renderer at one scale, and the pictures and planes that the page takes from it. */
#ifndef VIEWER_RENDER_TARGET_H
#define VIEWER_RENDER_TARGET_H

#include "packet.h"

typedef struct render_target {
    void *memory;
    ds3d_renderer *renderer;
    unsigned scale, width, height;
    bool draws_overload;
    uint32_t *values; /* one for each pixel */
} render_target;

/* `self` is all zero, or was configured before. Returns false, and leaves it as it was, if memory is short. */
bool render_target_configure(render_target *self, unsigned scale, bool draws_overload);

/* Renders the console's rows from `first` to `end`, each from the texture memory that it saw. */
void render_target_draw(const render_target *self, const ds3d_frame *frame, const frame_packet *source, unsigned first,
                        unsigned end);

/* These fill `values`: with RGBA8888, with a DS3D_PLANE_, or with the number of polygons that cover each pixel.
 * The last is for scale 1. */
void render_target_take_colors(const render_target *self);
void render_target_take_plane(const render_target *self, unsigned plane);
void render_target_count_overdraw(const render_target *self, const ds3d_frame *frame);

#endif
