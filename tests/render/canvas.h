/* A frame filled in by hand, and the picture that every back end draws of it. */
#ifndef RENDER_CANVAS_H
#define RENDER_CANVAS_H

#include <stdbool.h>

#include "support/test.h"

#include "ds3d.h"
#include "support/hardware.h"

enum { RED = 0x001F, GREEN = 0x03E0, BLUE = 0x7C00, WHITE = 0x7FFF, SOLID = 31 << 16, SUB = 1 << DS3D_SUBPIXEL_BITS };

#define PIXEL(red, green, blue, alpha) ((uint32_t)((red) | (green) << 8 | (blue) << 16 | (alpha) << 24))

typedef struct canvas {
    ds3d_config config;
    ds3d_texture_pack pack;
    bool fastest_only; /* to save time on large pictures */
    ds3d_frame frame;
    ds3d_polygon polygons[DS3D_MAX_WIDE_POLYGONS];
    ds3d_vertex vertices[DS3D_MAX_WIDE_VERTICES];
    uint8_t texture[4 * DS3D_TEXTURE_SLOT_SIZE], palette[8 * DS3D_PALETTE_SLOT_SIZE];

    /* What canvas_draw leaves. */
    unsigned width, height;
    uint32_t *pixels, *depths;
} canvas;

/* The one canvas, emptied: opaque black at the greatest depth, with these DISP3DCNT bits. */
canvas *canvas_start(uint16_t disp3dcnt, unsigned scale);

/* White, at whole pixels, with w = 4096. */
ds3d_vertex vertex_at(int x, int y, uint32_t depth);

ds3d_polygon *canvas_add(canvas *self, const ds3d_vertex *vertices, unsigned count, uint32_t attributes);

/* It leaves out its right column and bottom row, and has a texel for each pixel. */
ds3d_polygon *canvas_add_box(canvas *self, const int box[4], uint32_t depth, uint16_t color, uint32_t attributes);

/* Draws on every back end, the vector ones in three bands, and fails unless they agree. */
void canvas_draw(canvas *self);

static inline uint32_t canvas_pixel(const canvas *self, unsigned x, unsigned y)
{
    return self->pixels[(size_t)y * self->width + x];
}

/* How many pixels of the rows [first, end) are not opaque black. */
unsigned canvas_count(const canvas *self, unsigned first, unsigned end);

void put_halfword(uint8_t *memory, size_t address, unsigned value);

void assert_rule(const char *rule, uint32_t got, uint32_t want);

#endif
