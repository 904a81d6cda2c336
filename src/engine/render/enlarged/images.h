/* Describes the *image* from which a segment takes its texels: its texture, or a level of the picture that replaces
 * that. Both kinds of back end call ds3di_choose_images, and sample them as ../scalar/images.h does. */
#ifndef DS3DI_RENDER_ENLARGED_IMAGES_H
#define DS3DI_RENDER_ENLARGED_IMAGES_H

#include "../common/renderer.h"

DS3DI_INLINE bool ds3di_filters(const ds3d_renderer *renderer) { return renderer->config.flags & DS3D_FILTER_TEXTURES; }

DS3DI_INLINE bool ds3di_uses_levels(const ds3d_renderer *renderer)
{
    return ds3di_filters(renderer) && renderer->config.flags & DS3D_PACK_LEVELS;
}

/* One axis of an image. A *place* on it counts 256ths of the image's pixels, and has not wrapped yet. */
typedef struct {
    uint32_t early;          /* taken from a pixel's coordinate first: half a texel, to filter the texture itself */
    int32_t lowest, highest; /* the limits of what is left */
    int32_t factor;          /* half of that times this fraction, less `late`, is its place */
    int32_t late;            /* half a pixel, to filter a picture */
    int32_t least, greatest; /* the limits of that: where the first and the last pixel start that the shape may show */
    int32_t size;
    int32_t period_bits; /* a coordinate shifted right by this counts repeats */
    bool mirrors;
    bool wraps; /* it mirrors, or the shape shows texels beyond the first repeat */
} ds3di_image_axis;

typedef struct {
    const uint8_t *rgba; /* null for the texture itself */
    ds3di_image_axis axes[2];
} ds3di_image;

/* A level's pixel that lies partly outside the shape's texels is left out, unless no other is left. */
static ds3di_image_axis ds3di_make_image_axis(const ds3di_shape *shape, uint32_t param, int axis, int32_t size)
{
    const int bits = (int)ds3di_tex_size_log2(param, axis);
    const int32_t first = ds3di_half(shape->least, axis), last = ds3di_half(shape->greatest, axis);
    const int32_t least = -ds3di_shr(-first * size, bits), greatest = ds3di_shr((last + 1) * size, bits) - 1;
    const int32_t middle = ds3di_shr((first + last + 1) * size, bits + 1);
    const ds3di_image_axis made = {0,
                                   first * DS3DI_TEXEL,
                                   last * DS3DI_TEXEL + (DS3DI_TEXEL - 1),
                                   size << (19 - bits),
                                   0,
                                   256 * (least <= greatest ? least : middle),
                                   256 * (least <= greatest ? greatest : middle),
                                   size,
                                   20 + bits,
                                   ds3di_tex_repeats(param, axis) && ds3di_tex_mirrors(param, axis),
                                   ds3di_tex_mirrors(param, axis) || first < 0 || last >> bits != 0};
    return made;
}

/* `picture` may have no pixels, for the texture itself. Its levels end with one of a single pixel. */
static ds3di_image ds3di_make_image(const ds3di_shape *shape, uint32_t param, const ds3d_picture *picture,
                                    int32_t level, bool filters)
{
    int32_t width = (int32_t)(picture->rgba ? picture->width : ds3di_tex_size(param, 0));
    int32_t height = (int32_t)(picture->rgba ? picture->height : ds3di_tex_size(param, 1));
    ds3di_image image;

    for (image.rgba = picture->rgba; level > 0 && width * height > 1; level--) {
        image.rgba += 4 * (size_t)width * (size_t)height;
        width = ds3di_max(width / 2, 1);
        height = ds3di_max(height / 2, 1);
    }
    for (int axis = 0; axis < 2; axis++) {
        image.axes[axis] = ds3di_make_image_axis(shape, param, axis, axis ? height : width);
        image.axes[axis].early = filters && !image.rgba ? DS3DI_TEXEL / 2 : 0;
        image.axes[axis].late = filters && image.rgba ? 128 : 0;
    }
    return image;
}

/* In 256ths, with straight lines between the powers of two. 0 counts as 1. */
static int32_t ds3di_log2(uint64_t value)
{
    int32_t whole = 0;

    for (int32_t half = 32; half > 0; half /= 2)
        whole += value >> (whole + half) ? half : 0;
    return 256 * whole + (int32_t)(value << (63 - whole) >> 55 & 255);
}

/* Which of a picture's levels has about one pixel for each of a segment's, in 256ths. It goes by the longer side of a
 * pixel's footprint: the step along the row, or the footprint's area over that. `steps` are those of s and t. */
static int32_t ds3di_find_level(const ds3di_shape *shape, uint32_t param, const ds3d_picture *picture,
                                const uint32_t *steps, uint32_t w)
{
    int32_t along = INT16_MIN, area = shape->density + 3 * (ds3di_log2(w) - 256 * DS3DI_W_BITS);

    for (int axis = 0; axis < 2; axis++) {
        const int32_t finer =
            ds3di_log2(axis ? picture->height : picture->width) - 256 * (int32_t)ds3di_tex_size_log2(param, axis);
        along = ds3di_max(along, ds3di_log2((uint64_t)ds3di_abs64(ds3di_s32(steps[axis]))) - 256 * 20 + finer);
        area += finer;
    }

    /* A segment of one pixel has no step. And a floor seen edge-on is better off shimmering than blank. */
    along = ds3di_max(along, area / 2 - 256 * (steps[0] | steps[1] ? 2 : 0));
    return ds3di_max(ds3di_max(along, area - along), 0);
}

/* A segment's images, and the share of the second in 256ths. If that is 0, there is only the first. */
typedef struct {
    ds3di_image levels[2];
    int32_t share;
    int32_t level; /* the first one's */
    bool made;     /* clear it for a shape's first segment; the others then reuse what they can */
} ds3di_images;

static void ds3di_choose_images(const ds3d_renderer *renderer, uint32_t number, const uint32_t *steps, uint32_t w,
                                ds3di_images *images)
{
    const uint32_t material = renderer->plan.setups[number].material,
                   param = renderer->plan.materials[material].texture;
    const ds3di_shape *shape = &renderer->enlarged->shapes[number];
    const ds3d_picture *picture = &renderer->enlarged->packs.replacements[material].picture;
    const int32_t level =
        picture->rgba && ds3di_uses_levels(renderer) ? ds3di_find_level(shape, param, picture, steps, w) : 0;

    images->share = level % 256;
    if (images->made && images->level == level / 256)
        return;
    images->made = true;
    images->level = level / 256;
    images->levels[0] = images->levels[1] =
        ds3di_make_image(shape, param, picture, images->level, ds3di_filters(renderer));
    if (picture->rgba && ds3di_uses_levels(renderer))
        images->levels[1] = ds3di_make_image(shape, param, picture, images->level + 1, true);
}

/* ---- Texel pairs ---- */

/* To filter, the vector back ends keep each cached image a second time, with each texel paired with the one below it
 * and each row followed by its first pair again. Then the four texels round any point are one record. A pair is two
 * words, for (red, blue) and (green, alpha), and each half has the two texels' channels, doubled. */
enum { DS3DI_PAIR_WORDS = DS3DI_CACHE_TEXELS / 4 * 9 };

/* Where an image's pairs start, in pairs. The narrowest image has nine of them for eight texels. */
DS3DI_INLINE uint32_t ds3di_first_pair(uint32_t first_texel) { return first_texel / 8 * 9; }

/* The scalar back end reads texture memory itself. */
static void ds3di_pair_texels_scalar(const ds3d_renderer *renderer, uint32_t param, uint32_t first_texel)
{
    (void)renderer, (void)param, (void)first_texel;
}

#endif
