/* The public functions by which a host reads finished rows, or says where they should go. */
#ifndef DS3DI_RENDER_READOUT_H
#define DS3DI_RENDER_READOUT_H

#include "../base/backends.h"
#include "common/formats.h"
#include "common/renderer.h"
#include "vector/kernels.h"

unsigned ds3d_picture_width(const ds3d_renderer *renderer) { return (unsigned)renderer->width; }
unsigned ds3d_picture_height(const ds3d_renderer *renderer) { return (unsigned)renderer->height; }

int ds3d_set_output(ds3d_renderer *renderer, uint32_t *pixels, size_t pitch)
{
    if (pixels && pitch < (size_t)renderer->width)
        return 0;
    renderer->picture = pixels ? pixels : renderer->own_picture;
    renderer->pitch = pixels ? pitch : (size_t)renderer->width;
    memset(renderer->row_rendered, 0, (size_t)renderer->height);
    return 1;
}

const uint32_t *ds3d_get_row(const ds3d_renderer *renderer, unsigned y)
{
    return y < (unsigned)renderer->height ? renderer->picture + (size_t)y * renderer->pitch : NULL;
}

/* The layer scrolls round 512 columns, of which the frame fills the first 256 (rendering.md, 11). */
void ds3d_copy_row(const ds3d_renderer *renderer, unsigned y, uint32_t scroll, unsigned format, void *out)
{
    const uint32_t *row = ds3d_get_row(renderer, y);
    const size_t bytes = ds3di_format_bytes(format), width = (size_t)renderer->width;
    const int32_t shift = ds3di_signed(scroll, 9) * (int32_t)renderer->config.scale;
    const size_t skipped = (size_t)ds3di_max(shift, 0), blank = (size_t)ds3di_max(-shift, 0);

    if (!row || bytes == 0)
        return;
    if (shift != 0)
        memset(out, 0, width * bytes);
    DS3DI_DISPATCH_WIDE(renderer->config.backend, ds3di_convert_pixels, row + skipped, width - skipped - blank, format,
                        (uint8_t *)out + blank * bytes);
}

int ds3d_copy_plane(const ds3d_renderer *renderer, unsigned y, unsigned plane, uint32_t *out)
{
    const size_t width = (size_t)renderer->width, first = y * width;

    if (!renderer->kept_depths || y >= (unsigned)renderer->height || plane > DS3D_PLANE_TRANSLUCENT_ID)
        return 0;
    for (size_t x = 0; x < width; x++)
        out[x] = plane == DS3D_PLANE_DEPTH
                     ? renderer->kept_depths[first + x]
                     : ds3di_bits(renderer->kept_ids[first + x], plane == DS3D_PLANE_OPAQUE_ID ? 0 : 8, 8);
    return 1;
}

#endif
