/* Combines a vertex colour with a texel by the polygon's mode: modulation, decal, toon or highlight (8.1). A lane is
 * a pixel. In: a tint, and a texel in DS3D_FORMAT_6665. Out: a colour in that format.
 * Shading and the texel fetch call these. The plain form is ds3di_shade in ../scalar/pixels.h. */
#ifndef DS3DI_VECTOR_COLORS_INC_H
#define DS3DI_VECTOR_COLORS_INC_H

#include "../common/polygon.h"
#include "../common/renderer.h"
#include "arithmetic.inc.h"
#include "texels.inc.h"

/* A *tint* is a vertex colour V and a polygon alpha with 1 added to each channel, since modulation multiplies by
 * V + 1. It is held as the pairs (red, blue) and (green, alpha). */
typedef struct {
    VEC rb, ga;
} ds3di_simd(tint);

/* The colour that a tint stands for. */
DS3DI_INLINE VEC ds3di_simd(tint_color)(ds3di_simd(tint) tint)
{
    return V(sub_epi8)(VOR(tint.rb, V(slli_epi16)(tint.ga, 8)), VSPLAT(0x01010101));
}

/* ((T + 1)(V + 1) - 1) / 64, and the same over 32 for alpha. */
DS3DI_INLINE VEC ds3di_simd(modulate)(VEC texel, ds3di_simd(tint) tint) { return VMODULATE(texel, tint.rb, tint.ga); }

/* (T tau + V (31 - tau)) / 32, where tau is the texel's alpha, with the vertex's alpha. Both `vertex` and the result
 * are colours. */
DS3DI_INLINE VEC ds3di_simd(decal)(VEC texel, VEC vertex)
{
    const VEC low_bytes = VSPLAT(0x00FF00FF);
    const VEC tau = V(srli_epi32)(texel, 24);

    /* A tau of 31 gives exactly T and one of 0 exactly V, so a weight of 31 becomes 32. */
    const VEC of_texel = VTWICE(V(sub_epi32)(tau, V(cmpeq_epi32)(tau, VSPLAT(31))));
    const VEC of_vertex = VTWICE(V(sub_epi32)(VXOR(tau, VSPLAT(31)), V(cmpeq_epi32)(tau, VZERO)));
    const VEC rb = V(add_epi16)(V(mullo_epi16)(VAND(texel, low_bytes), of_texel),
                                V(mullo_epi16)(VAND(vertex, low_bytes), of_vertex));
    const VEC g = V(add_epi16)(V(mullo_epi16)(V(srli_epi16)(texel, 8), of_texel),
                               V(mullo_epi16)(V(srli_epi16)(vertex, 8), of_vertex));
    return VOR(VOR(V(srli_epi16)(rb, 5), VAND(V(slli_epi16)(g, 3), VSPLAT(0x3F00))), VAND(vertex, VSPLAT(DS3DI_ALPHA)));
}

/* The toon table's entry for a tint: number red / 2. The index is masked because idle lanes can hold anything. */
DS3DI_INLINE VEC ds3di_simd(toon_entry)(const uint32_t *table, ds3di_simd(tint) tint)
{
    return ds3di_simd(look_up)(table, VAND(V(srli_epi32)(V(add_epi32)(tint.rb, VSPLAT(-1)), 1), VSPLAT(31)));
}

/* A tint with that entry as its colour, and the alpha of `tint`. */
DS3DI_INLINE ds3di_simd(tint) ds3di_simd(toon_tint)(VEC entry, ds3di_simd(tint) tint)
{
    const VEC raised = V(add_epi8)(entry, VSPLAT(0x010101));
    const ds3di_simd(tint)
        toned = {VAND(raised, VSPLAT(0x00FF00FF)), V(blend_epi16)(V(srli_epi16)(raised, 8), tint.ga, 0xAA)};
    return toned;
}

/* Toon or highlight shading with no texture. */
DS3DI_INLINE VEC ds3di_simd(untextured_toon)(const ds3di_vector_tables *tables, ds3di_simd(tint) tint)
{
    const VEC color = ds3di_simd(look_up)(tables->toon_colors, VAND(V(add_epi32)(tint.rb, VSPLAT(-1)), VSPLAT(63)));
    return VOR(color, VAND(ds3di_simd(tint_color)(tint), VSPLAT(DS3DI_ALPHA)));
}

/* Modulates the texel by a grey of the tint's red, and adds the toon table's entry, saturating at 63. */
DS3DI_INLINE VEC ds3di_simd(highlight)(VEC entry, VEC texel, ds3di_simd(tint) tint)
{
    const ds3di_simd(tint) grey = {VTWICE(tint.rb), V(blend_epi16)(tint.rb, tint.ga, 0xAA)};
    return V(min_epu8)(V(add_epi8)(ds3di_simd(modulate)(texel, grey), entry), VSPLAT(0x3F3F3F3F));
}

/* The colour in any mode, with branches. `attr` is the POLYGON_ATTR. */
DS3DI_INLINE VEC ds3di_simd(any_color)(const ds3d_renderer *renderer, uint32_t attr, VEC texel, ds3di_simd(tint) tint)
{
    VEC color;

    if (ds3di_attr_mode(attr) == DS3DI_MODE_TOON) {
        const VEC entry = ds3di_simd(toon_entry)(renderer->tables.toon, tint);
        color = ds3di_highlight(&renderer->frame.registers)
                    ? ds3di_simd(highlight)(entry, texel, tint)
                    : ds3di_simd(modulate)(texel, ds3di_simd(toon_tint)(entry, tint));
    } else if (ds3di_attr_mode(attr) == DS3DI_MODE_MODULATE) {
        color = ds3di_simd(modulate)(texel, tint);
    } else {
        color = ds3di_simd(decal)(texel, ds3di_simd(tint_color)(tint));
    }
    return ds3di_wireframe(attr) ? VOR(color, VSPLAT(DS3DI_ALPHA)) : color;
}

#endif
