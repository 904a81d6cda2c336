/* Edge marking in an enlarged picture, for the scalar back end. The console's test, between pixels that touch, finds
 * the *seeds*, and each of those spreads within its object, along the axis on which it was found. ../bands.h calls
 * ds3di_find_seeds_scalar some rows ahead, and finish.h asks ds3di_is_outlined. */
#ifndef DS3DI_RENDER_SCALAR_OUTLINES_H
#define DS3DI_RENDER_SCALAR_OUTLINES_H

#include "ring.h"

enum { DS3DI_SEED_ACROSS = 64, DS3DI_SEED_DOWN = 128 }; /* beside an opaque ID */

/* Whether the pixel at (x, y) stands out from the next one in a direction. Where two surfaces meet in a valley or a
 * ridge, the nearer of two pixels depends on where the crease falls between them, and the outline would come in dashes.
 * So the depth must either rise all the way across, or leap by more than either surface's slope. */
static bool ds3di_is_seed_towards(const ds3d_renderer *renderer, const ds3di_scalar_band *band, int32_t x, int32_t y,
                                  int32_t dx, int32_t dy, const ds3di_pixel *off_screen)
{
    const ds3di_pixel *own = ds3di_neighbour(renderer, band, x, y, off_screen);
    const ds3di_pixel *next = ds3di_neighbour(renderer, band, x + dx, y + dy, off_screen);

    if (!ds3di_stands_out(own, next))
        return false;

    const int32_t before = own->depth - ds3di_neighbour(renderer, band, x - dx, y - dy, off_screen)->depth;
    const int32_t after = ds3di_neighbour(renderer, band, x + 2 * dx, y + 2 * dy, off_screen)->depth - next->depth;
    return ds3di_min(before, after) >= -DS3DI_DEPTH_NOISE ||
           next->depth - own->depth > ds3di_max(before, after) + DS3DI_DEPTH_NOISE;
}

static void ds3di_find_seeds_scalar(const ds3d_renderer *renderer, ds3di_band *whole_band, int32_t y)
{
    const ds3di_scalar_band *band = &whole_band->scalar;
    const ds3di_pixel off_screen = ds3di_plain_rear_pixel(&renderer->frame.registers);
    const ds3di_pixel *upper = band->upper + ds3di_scalar_row(renderer, y);
    uint8_t *seeds = band->seeds + ds3di_scalar_row(renderer, y);

    for (int32_t x = 0; x < renderer->width; x++) {
        seeds[x] = upper[x].opaque_id;
        for (int k = 0; k < 4 && upper[x].side != DS3DI_SIDE_NONE; k++)
            if (ds3di_is_seed_towards(renderer, band, x, y, (k == 0) - (k == 1), (k == 2) - (k == 3), &off_screen))
                seeds[x] |= k < 2 ? DS3DI_SEED_ACROSS : DS3DI_SEED_DOWN;
    }
}

/* `reach` is by axis: how far from a seed the outline goes. */
DS3DI_INLINE bool ds3di_is_outlined(const ds3d_renderer *renderer, const ds3di_scalar_band *band, int32_t x, int32_t y,
                                    const int32_t *reach)
{
    const uint8_t id = band->upper[ds3di_scalar_row(renderer, y) + (size_t)x].opaque_id;
    bool outlined = false;

    for (int32_t column = ds3di_max(x - reach[0], 0); column <= ds3di_min(x + reach[0], renderer->width - 1); column++)
        outlined |= (band->seeds[ds3di_scalar_row(renderer, y) + (size_t)column] & ~DS3DI_SEED_DOWN) ==
                    (id | DS3DI_SEED_ACROSS);
    for (int32_t row = ds3di_max(y - reach[1], 0); row <= ds3di_min(y + reach[1], renderer->height - 1); row++)
        outlined |=
            (band->seeds[ds3di_scalar_row(renderer, row) + (size_t)x] & ~DS3DI_SEED_ACROSS) == (id | DS3DI_SEED_DOWN);
    return outlined;
}

#endif
