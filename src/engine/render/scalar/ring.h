/* How the scalar back end finds the stored pixels in its ring, and those beyond the screen. */
#ifndef DS3DI_RENDER_SCALAR_RING_H
#define DS3DI_RENDER_SCALAR_RING_H

#include "../common/renderer.h"

/* The index of row y's first pixel in the ring. */
DS3DI_INLINE size_t ds3di_scalar_row(const ds3d_renderer *renderer, int32_t y)
{
    return (size_t)(y % DS3DI_RING_ROWS) * (size_t)renderer->width;
}

/* The rear plane without its bitmaps, which is also what lies off the screen. */
static ds3di_pixel ds3di_plain_rear_pixel(const ds3d_registers *registers)
{
    ds3di_pixel pixel;
    memset(&pixel, 0, sizeof pixel);
    pixel.color = ds3di_register_color(registers->clear_color);
    pixel.depth = (int32_t)ds3di_rear_depth(registers->clear_depth);
    pixel.opaque_id = (uint8_t)ds3di_clear_id(registers);
    pixel.translucent_id = DS3D_NO_ID;
    pixel.fog = ds3di_clear_fog(registers);
    pixel.exists = true;
    return pixel;
}

static const ds3di_pixel *ds3di_neighbour(const ds3d_renderer *renderer, const ds3di_scalar_band *band, int32_t x,
                                          int32_t y, const ds3di_pixel *off_screen)
{
    if (x < 0 || x >= renderer->width || y < 0 || y >= renderer->height)
        return off_screen;
    return &band->upper[ds3di_scalar_row(renderer, y) + (size_t)x];
}

/* The test of edge marking (rendering.md, 10.1). */
DS3DI_INLINE bool ds3di_stands_out(const ds3di_pixel *pixel, const ds3di_pixel *neighbour)
{
    return neighbour->opaque_id != pixel->opaque_id && neighbour->depth > pixel->depth;
}

#endif
