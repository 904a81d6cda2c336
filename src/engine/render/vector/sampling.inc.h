/* From texture coordinates to texels, for shade.inc.h and segment_shading.inc.h, in two steps (textures.md).
 * texel_indices wraps a pair (s, t) and gives the texel's index, which shading stores in place of a colour. The fetch
 * functions later replace a whole array of indices by texels: in a loop of their own, the loads overlap. */
#ifndef DS3DI_VECTOR_SAMPLING_INC_H
#define DS3DI_VECTOR_SAMPLING_INC_H

#include "colors.inc.h"
#include "texels.inc.h"

/* A material's `wrap` and `words`, each in every lane. */
typedef struct {
    VEC least, greatest, mask, mirror, pitch, first_texel;
    bool clamps, mirrors; /* on either axis */
} ds3di_simd(sampler);

DS3DI_INLINE ds3di_simd(sampler) ds3di_simd(load_sampler)(const ds3di_material *material)
{
    const ds3di_simd(sampler)
        sampler = {VFIELD(material->wrap, DS3DI_WRAP_LEAST),       VFIELD(material->wrap, DS3DI_WRAP_GREATEST),
                   VFIELD(material->wrap, DS3DI_WRAP_MASK),        VFIELD(material->wrap, DS3DI_WRAP_MIRROR),
                   VFIELD(material->words, DS3DI_IMAGE_PITCH),     VFIELD(material->words, DS3DI_IMAGE_FIRST_TEXEL),
                   material->wrap[DS3DI_WRAP_LEAST] != 0x80008000, material->wrap[DS3DI_WRAP_MIRROR] != 0};
    return sampler;
}

/* first_texel + row * width + column, for a pair (s, t) in sixteenths of a texel. It clamps, repeats or mirrors both
 * axes at once, as ds3di_wrap_coordinate does one, so the result lies within the image for any coordinates. */
DS3DI_INLINE VEC ds3di_simd(texel_indices)(const ds3di_simd(sampler) * sampler, VEC st)
{
    VEC at = V(srai_epi16)(st, 4);

    if (sampler->clamps)
        at = V(min_epi16)(V(max_epi16)(at, sampler->least), sampler->greatest);
    at = VAND(at, sampler->mask);
    if (DS3DI_UNLIKELY(sampler->mirrors))
        at = V(min_epi16)(VXOR(at, sampler->mirror), at);
    return V(add_epi32)(V(madd_epi16)(at, sampler->pitch), sampler->first_texel);
}

/* Replaces indices by texels, for any material. One with no texture gets a texel without effect:
 * white under modulation, and a transparent one under a decal. */
static void ds3di_simd(fetch_any_texels)(const ds3d_renderer *renderer, const ds3di_material *material,
                                         uint32_t *texels, size_t count)
{
    const uint32_t mode = ds3di_attr_mode(material->attr);
    const VEC none = VSPLAT(mode == DS3DI_MODE_MODULATE || mode == DS3DI_MODE_TOON ? DS3DI_RGB | DS3DI_ALPHA : 0);

    if (material->texture && !material->cached)
        ds3di_simd(decode_texels)(renderer->vram.bytes, material->texture, material->palette, texels, count);
    else
        for (size_t k = 0; k < count; k += LANES)
            VSTORE(texels + k, material->cached ? VGATHER(renderer->decoded, texels + k, 4) : none);
}

/* Turns the first two regions of a chunk, which hold indices into the cache, into final colours. */
DS3DI_NOINLINE void ds3di_simd(fetch_texels)(const uint32_t *decoded, uint32_t *shaded, size_t tinted_end,
                                             size_t untinted_end)
{
    VSTORE(shaded + tinted_end, VZERO); /* so that each last vector has only indices that exist */
    VSTORE(shaded + untinted_end, VZERO);
    for (uint32_t *at = shaded + DS3DI_UNTINTED; at < shaded + untinted_end; at += LANES)
        VSTORE(at, VGATHER(decoded, at, 4));
    for (uint32_t *at = shaded + DS3DI_TINTED; at < shaded + tinted_end; at += LANES) {
        const ds3di_simd(tint) tint = {VALIGNED(at + DS3DI_TINT_RB), VALIGNED(at + DS3DI_TINT_GA)};
        VSTORE(at, ds3di_simd(modulate)(VGATHER(decoded, at, 4), tint));
    }
}

#endif
