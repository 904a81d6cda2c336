/* From texture coordinates to texels, for shade.inc.h and segments.inc.h, in two steps (textures.md). texel_numbers
 * wraps a pair (s, t) and gives the texel's index, which shading stores in place of a colour. The fetch functions
 * later replace a whole array of indices by texels: in a loop of their own, the loads overlap. */
#ifndef DS3DI_VECTOR_SAMPLING_INC_H
#define DS3DI_VECTOR_SAMPLING_INC_H

#include "colors.inc.h"
#include "texels.inc.h"

/* A material's `wrap` and `words`, each in every lane. */
typedef struct {
    VEC least, greatest, mask, mirror, pitch, first_texel;
} ds3di_simd(sampler);

DS3DI_INLINE ds3di_simd(sampler) ds3di_simd(load_sampler)(const ds3di_material *material)
{
    const ds3di_simd(sampler)
        sampler = {VFIELD(material->wrap, DS3DI_WRAP_LEAST),   VFIELD(material->wrap, DS3DI_WRAP_GREATEST),
                   VFIELD(material->wrap, DS3DI_WRAP_MASK),    VFIELD(material->wrap, DS3DI_WRAP_MIRROR),
                   VFIELD(material->words, DS3DI_IMAGE_PITCH), VFIELD(material->words, DS3DI_IMAGE_FIRST_TEXEL)};
    return sampler;
}

/* first_texel + row * width + column, for a pair (s, t) in sixteenths of a texel. It clamps, repeats or mirrors both
 * axes at once, as ds3di_wrap_coordinate does one, so the result lies within the image for any coordinates. */
DS3DI_INLINE VEC ds3di_simd(texel_numbers)(const ds3di_simd(sampler) * sampler, VEC st)
{
    const VEC limited = V(min_epi16)(V(max_epi16)(V(srai_epi16)(st, 4), sampler->least), sampler->greatest);
    const VEC wrapped = VAND(limited, sampler->mask), mirrored = V(min_epi16)(VXOR(wrapped, sampler->mirror), wrapped);
    return V(add_epi32)(V(madd_epi16)(mirrored, sampler->pitch), sampler->first_texel);
}

/* Replaces indices by texels in cached form, for any material. One with no texture gets a texel without effect:
 * white under modulation, and a transparent one under a decal. */
static void ds3di_simd(fetch_any_texels)(const ds3d_renderer *renderer, const ds3di_material *material,
                                         uint32_t *texels, size_t count)
{
    const uint32_t mode = ds3di_attr_mode(material->attr);
    const VEC none = VSPLAT(mode == DS3DI_MODE_MODULATE || mode == DS3DI_MODE_TOON ? UINT32_MAX : 0);

    if (material->texture && !material->cached)
        ds3di_simd(decode_texels)(renderer->vram.bytes, material->texture, material->palette, texels, count);
    else
        for (size_t k = 0; k < count; k += LANES)
            VSTORE(texels + k, material->cached ? VGATHER(renderer->decoded, texels + k, 4) : none);
}

/* Turns the first two regions of a chunk, which hold indices into the cache, into final colours. */
DS3DI_NOINLINE void ds3di_simd(fetch_texels)(const uint32_t *decoded, ds3di_shaded *shaded, size_t tinted_end,
                                             size_t untinted_end)
{
    for (size_t shaded_at = DS3DI_TINTED; shaded_at < tinted_end; shaded_at += LANES) {
        const ds3di_simd(tint) tint = {VALIGNED(shaded->rb + shaded_at), VALIGNED(shaded->ga + shaded_at)};
        VSTORE(shaded->color + shaded_at, ds3di_simd(modulate)(VGATHER(decoded, shaded->color + shaded_at, 4), tint));
    }
    for (size_t shaded_at = DS3DI_UNTINTED; shaded_at < untinted_end; shaded_at += LANES)
        VSTORE(shaded->color + shaded_at, ds3di_simd(cached_to_pixel)(VGATHER(decoded, shaded->color + shaded_at, 4)));
}

#endif
