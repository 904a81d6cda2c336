/* The scalar back end's way from a pixel's coordinates to its texel in an enlarged picture, with or without filtering
 * and a texture pack. strip.h calls ds3di_sample_images. ../enlarged/images.h describes the images. */
#ifndef DS3DI_RENDER_SCALAR_IMAGES_H
#define DS3DI_RENDER_SCALAR_IMAGES_H

#include "../enlarged/images.h"
#include "pixels.h"
#include "segments.h"

/* The two pixels of an image's axis that a coordinate lies between, and the second one's weight in 256ths. */
typedef struct {
    int32_t pixels[2], weight;
} ds3di_taps;

/* Without filtering, the first is the pixel that it lies in. */
DS3DI_INLINE ds3di_taps ds3di_find_taps(const ds3di_image_axis *axis, int32_t coordinate)
{
    const int32_t limited = ds3di_clamp(ds3di_s32((uint32_t)coordinate - axis->early), axis->lowest, axis->highest),
                  repeat = ds3di_shr(limited, axis->period_bits);
    const int32_t place =
        ds3di_clamp(ds3di_times(ds3di_shr(limited, 1), axis->factor) - axis->late, axis->least, axis->greatest);
    ds3di_taps taps = {{0, 0}, (int32_t)((uint32_t)place % 256)};

    for (int k = 0; k < 2; k++) {
        const int32_t pixel = ds3di_shr(place, 8) + k - repeat * axis->size;
        const int32_t further = (pixel >= axis->size) - (pixel < 0); /* it is in the next repeat, or the last */
        const int32_t within = ds3di_clamp(pixel - further * axis->size, 0, axis->size - 1);
        taps.pixels[k] = axis->mirrors && (repeat + further) % 2 ? axis->size - 1 - within : within;
    }
    return taps;
}

/* Only the formats that the console sorts as translucent keep a picture's graded alpha. */
DS3DI_INLINE uint32_t ds3di_image_pixel(const ds3di_polygon_state *state, const ds3di_image *image, int32_t u,
                                        int32_t v)
{
    if (!image->rgba)
        return ds3di_texel(state->vram, state->texture, state->palette, (uint32_t)u, (uint32_t)v);

    const uint8_t *rgba = image->rgba + 4 * ((size_t)v * (size_t)image->axes[0].size + (size_t)u);
    const uint32_t alpha = ds3di_graded_alpha(state->texture) ? rgba[3] / 8U : rgba[3] >= 128 ? 31U : 0U;
    return rgba[0] / 4U | rgba[1] / 4U << 8 | rgba[2] / 4U << 16 | alpha << 24;
}

/* A texel with eight fraction bits in each channel. */
typedef struct {
    int32_t channels[4];
} ds3di_fine_texel;

/* One that is wholly transparent has no colour to give, or a cut-out would have a halo. */
DS3DI_INLINE ds3di_fine_texel ds3di_blend_texels(ds3di_fine_texel a, ds3di_fine_texel b, int32_t weight)
{
    ds3di_fine_texel mixed;

    for (int c = 0; c < 4; c++) {
        const int32_t from = c < 3 && !a.channels[3] ? b.channels[c] : a.channels[c];
        const int32_t to = c < 3 && !b.channels[3] ? from : b.channels[c];
        mixed.channels[c] = from + ds3di_short_times(to - from, 128 * weight);
    }
    return mixed;
}

/* It blends downwards first, by 128ths. */
static ds3di_fine_texel ds3di_filter_image(const ds3di_polygon_state *state, const ds3di_image *image, int32_t s,
                                           int32_t t)
{
    const ds3di_taps across = ds3di_find_taps(&image->axes[0], s), down = ds3di_find_taps(&image->axes[1], t);
    ds3di_fine_texel texels[4];

    for (int k = 0; k < 4; k++) {
        const uint32_t texel = ds3di_image_pixel(state, image, across.pixels[k % 2], down.pixels[k / 2]);
        for (int c = 0; c < 4; c++)
            texels[k].channels[c] = 256 * (int32_t)ds3di_channel(texel, c);
    }
    return ds3di_blend_texels(ds3di_blend_texels(texels[0], texels[2], down.weight & ~1),
                              ds3di_blend_texels(texels[1], texels[3], down.weight & ~1), across.weight);
}

/* A cut-out ends where half of its alpha is left. */
static uint32_t ds3di_filter_images(const ds3di_polygon_state *state, const ds3di_images *images, int32_t s, int32_t t)
{
    ds3di_fine_texel fine = ds3di_filter_image(state, &images->levels[0], s, t);
    uint32_t texel = 0;

    if (images->share)
        fine = ds3di_blend_texels(fine, ds3di_filter_image(state, &images->levels[1], s, t), images->share);
    for (int c = 0; c < 4; c++)
        texel |= (uint32_t)(fine.channels[c] + 128) >> 8 << 8 * c;
    return ds3di_graded_alpha(state->texture) ? texel : ds3di_with_alpha(texel, ds3di_alpha(texel) < 16 ? 0 : 31);
}

/* s and t are in 2^20ths of a texel. */
DS3DI_INLINE uint32_t ds3di_sample_images(const ds3di_polygon_state *state, int32_t s, int32_t t)
{
    const ds3di_image *image = &state->images->levels[0];
    const uint32_t texel = state->filters
                               ? ds3di_filter_images(state, state->images, s, t)
                               : ds3di_image_pixel(state, image, ds3di_find_taps(&image->axes[0], s).pixels[0],
                                                   ds3di_find_taps(&image->axes[1], t).pixels[0]);

    return image->rgba && state->replacement->faded ? ds3di_fade_texel(state->replacement, texel) : texel;
}

#endif
