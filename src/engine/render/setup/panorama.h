/* Decides whether the rear-plane bitmap repeats in a picture's extra columns. It does if it is a *panorama*: one whose
 * column 0 follows column 255 as any column follows its neighbour. Another would show its opposite side there. plan.h
 * calls ds3di_is_panorama, once texture memory is up to date. All 256 rows count, so scrolling changes nothing. */
#ifndef DS3DI_RENDER_SETUP_PANORAMA_H
#define DS3DI_RENDER_SETUP_PANORAMA_H

#include "../../base/fields.h"
#include "../common/renderer.h"

/* How much two halfwords of a bitmap differ, in levels of a colour channel. 256 of depth count as one, and the alpha or
 * fog bit as a whole channel. */
DS3DI_INLINE int32_t ds3di_rear_contrast(uint32_t a, uint32_t b, bool depths)
{
    int32_t contrast = 31 * (int32_t)((a ^ b) >> 15);

    if (depths)
        return contrast + ds3di_abs((int32_t)(a & 0x7FFF) - (int32_t)(b & 0x7FFF)) / 256;
    for (int c = 0; c < 3; c++)
        contrast += ds3di_abs((int32_t)ds3di_rgb555_channel(a, c) - (int32_t)ds3di_rgb555_channel(b, c));
    return contrast;
}

/* The sum of that between a column and the one before it. */
static int32_t ds3di_column_contrast(const uint8_t *vram, bool depths, uint32_t column)
{
    const uint8_t *bitmap = vram + (depths ? DS3DI_REAR_DEPTHS : DS3DI_REAR_COLORS);
    int32_t sum = 0;

    for (uint32_t row = 0; row < 256; row++)
        sum += ds3di_rear_contrast(ds3di_slot_halfword(bitmap, 512 * row + 2 * column),
                                   ds3di_slot_halfword(bitmap, 512 * row + 2 * ((column - 1) % 256)), depths);
    return sum;
}

/* A *seam* has more than twice the usual contrast, and a level for each row besides. What is usual is found beside it,
 * and for a pattern of tiles, where other tiles meet. */
static bool ds3di_has_seam(const uint8_t *vram, bool depths)
{
    int32_t beside = 0, between_tiles = INT32_MAX;

    for (uint32_t k = 1; k <= 3; k++) {
        beside += ds3di_column_contrast(vram, depths, k) + ds3di_column_contrast(vram, depths, 256 - k);
        between_tiles = ds3di_min(between_tiles, ds3di_column_contrast(vram, depths, 64 * k));
    }
    return ds3di_column_contrast(vram, depths, 0) > 2 * ds3di_max(beside / 6, between_tiles) + 256;
}

static bool ds3di_is_panorama(const ds3di_vram_copy *vram)
{
    return !ds3di_has_seam(vram->bytes, false) && !ds3di_has_seam(vram->bytes, true);
}

#endif
