/* A renderer, texture memory and a frame filled in by hand, as a host with its own geometry engine has them. */
#ifndef EMBEDDING_RIG_H
#define EMBEDDING_RIG_H

#include "support/test.h"

#include "ds3d.h"
#include "support/hardware.h"

enum { PIXELS = DS3D_WIDTH * DS3D_HEIGHT, RIG_POLYGONS = 16 };

/* As RGB555, and as the opaque pixel that it gives. */
enum { RED = 0x001F, GREEN = 0x03E0, BLUE = 0x7C00, WHITE = 0x7FFF };
enum { RED_PIXEL = 0x1F00003F, GREEN_PIXEL = 0x1F003F00, BLUE_PIXEL = 0x1F3F0000, BLACK_PIXEL = 0x1F000000 };

typedef struct rig {
    ds3d_renderer *renderer;
    ds3d_frame frame;
    ds3d_polygon polygons[RIG_POLYGONS];
    ds3d_vertex vertices[4 * RIG_POLYGONS];
    ds3d_vram vram;
    uint8_t *texture[4], *palette[8]; /* each at an odd address and the end of its allocation, for ASan to guard */
    void *memory;
} rig;

/* Runs `test` on each usable back end. It gets an empty frame with textures on, over a clear colour of 0. */
void rig_run(void (*test)(rig *self), uint32_t flags);

/* Adds an opaque rectangle that leaves out its right column and bottom row, with a texel for each pixel. */
ds3d_polygon *rig_add_rectangle(rig *self, int left, int top, int right, int bottom, uint16_t color);

/* Covers the screen with a texture of 8 x 8 texels that repeats. */
ds3d_polygon *rig_add_textured(rig *self, uint32_t format, uint32_t address, uint16_t palette);

void fill_halfwords(uint8_t *bytes, size_t count, unsigned value);

/* Begins the frame and, as a host would, renders it only if it has changed. Returns what ds3d_begin_frame did. */
unsigned rig_draw(rig *self);

static inline uint32_t rig_pixel(const rig *self, unsigned x, unsigned y) { return ds3d_get_row(self->renderer, y)[x]; }

/* Fails unless every pixel of these rows has this value. */
void assert_rows(const rig *self, unsigned first, unsigned end, uint32_t pixel);

/* Defines a cmocka test whose body gets `self`, once for each back end. */
#define RIG_TEST(name, flags)                                                                                          \
    static void name##_on(rig *self);                                                                                  \
    static void name(void **state)                                                                                     \
    {                                                                                                                  \
        (void)state;                                                                                                   \
        rig_run(name##_on, flags);                                                                                     \
    }                                                                                                                  \
    static void name##_on(rig *self)

#endif
