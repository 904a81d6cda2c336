/* ds3d_add_levels: from a pack's picture to its smaller levels, which a filtering renderer reads where the picture is
 * minified. Hosts call it, and it needs no renderer. */
#ifndef DS3DI_RENDER_TEXTURE_LEVELS_H
#define DS3DI_RENDER_TEXTURE_LEVELS_H

#include "../../base/arithmetic.h"

/* The pixels along one axis that a pixel of the next level covers, from 2 * its own place on, and how much of each. */
typedef struct {
    uint32_t count, weights[3];
} ds3di_footprint;

/* An odd size 2 n + 1 becomes n, so each pixel covers 2 + 1 / n, and starts place / n into its first. */
DS3DI_INLINE ds3di_footprint ds3di_find_footprint(uint32_t size, uint32_t place)
{
    const ds3di_footprint even = {size == 1 ? 1U : 2U, {1, 1, 0}}, odd = {3, {size / 2 - place, size / 2, place + 1}};
    return size % 2 && size > 1 ? odd : even;
}

/* The mean of a box of pixels. Colours count by their alpha, so that what cannot be seen leaves no halo. */
static void ds3di_average_box(const uint8_t *corner, size_t pitch, ds3di_footprint across, ds3di_footprint down,
                              uint8_t *out)
{
    uint64_t area = 0, alpha = 0, plain[3] = {0, 0, 0}, weighted[3] = {0, 0, 0};

    for (size_t y = 0; y < down.count; y++)
        for (size_t x = 0; x < across.count; x++) {
            const uint8_t *pixel = corner + y * pitch + 4 * x;
            const uint64_t weight = (uint64_t)down.weights[y] * across.weights[x];
            area += weight;
            alpha += weight * pixel[3];
            for (int k = 0; k < 3; k++) {
                plain[k] += weight * pixel[k];
                weighted[k] += weight * pixel[3] * pixel[k];
            }
        }
    DS3DI_GIVEN(area > 0);
    for (int k = 0; k < 3; k++)
        out[k] = (uint8_t)(alpha ? (weighted[k] + alpha / 2) / alpha : (plain[k] + area / 2) / area);
    out[3] = (uint8_t)((alpha + area / 2) / area);
}

DS3DI_INLINE uint32_t ds3di_next_level_size(uint32_t size) { return size > 1 ? size / 2 : 1; }

/* Writes the next level straight after this one. */
static void ds3di_add_level(uint8_t *level, uint32_t width, uint32_t height)
{
    const size_t pitch = (size_t)4 * width;
    uint8_t *out = level + pitch * height;

    for (uint32_t y = 0; y < ds3di_next_level_size(height); y++)
        for (uint32_t x = 0; x < ds3di_next_level_size(width); x++, out += 4)
            ds3di_average_box(level + 2 * (y * pitch + (size_t)4 * x), pitch, ds3di_find_footprint(width, x),
                              ds3di_find_footprint(height, y), out);
}

size_t ds3d_add_levels(uint8_t *rgba, uint32_t width, uint32_t height)
{
    size_t bytes = 0;

    if (width - 1 >= DS3D_MAX_PICTURE_SIZE || height - 1 >= DS3D_MAX_PICTURE_SIZE)
        return 0;
    for (; width > 1 || height > 1; width = ds3di_next_level_size(width), height = ds3di_next_level_size(height)) {
        if (rgba)
            ds3di_add_level(rgba + bytes, width, height);
        bytes += (size_t)4 * width * height;
    }
    return bytes + 4;
}

#endif
