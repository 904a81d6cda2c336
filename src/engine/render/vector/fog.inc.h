/* Fog (10.2), the second finishing pass. In: a row's depth and colour words. Out: its pixels in DS3D_FORMAT_6665. A
 * lane is a pixel. finish.inc.h calls output_fogged, or output_sixteen if fog is off. The plain form is
 * ds3di_fogged_color in ../scalar/finish.h. */
#ifndef DS3DI_VECTOR_FOG_INC_H
#define DS3DI_VECTOR_FOG_INC_H

#include "../common/registers.h"
#include "../common/renderer.h"
#include "arithmetic.inc.h"

/* The fog registers, in every lane. */
typedef struct {
    VEC start; /* the depth at which the table starts, over 4 */
    VEC color;
    VEC table_low, table_high; /* entries 0-15 and 16-31, for V(shuffle_epi8) */
    VEC channels;              /* the bytes that fog changes */
    QUAD shift;
} ds3di_simd(fog);

DS3DI_INLINE ds3di_simd(fog) ds3di_simd(make_fog)(const ds3d_renderer *renderer)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const ds3di_simd(fog) fog = {VSPLAT(ds3di_fog_start(registers) / 4),
                                 VSPLAT(ds3di_register_color(registers->fog_color)),
                                 VTABLE(renderer->tables.fog),
                                 VTABLE(renderer->tables.fog + 16),
                                 VSPLAT(ds3di_fog_alpha_only(registers) ? 0xFF000000 : UINT32_MAX),
                                 Q(cvtsi32_si128)((int)ds3di_fog_shift(registers))};
    return fog;
}

/* v = max(depth - offset, 0) / 4 << shift: a position in the fog table, with 17 fraction bits. It is limited to 1 to
 * 32, beyond which the density no longer changes. */
DS3DI_INLINE VEC ds3di_simd(fog_distance)(const ds3di_simd(fog) * fog, VEC depth_word)
{
    const VEC beyond =
        V(sub_epi32)(V(max_epi32)(V(srli_epi32)(depth_word, DS3DI_DEPTH_SHIFT + 2), fog->start), fog->start);
    return V(max_epi32)(V(min_epu32)(V(sll_epi32)(beyond, fog->shift), VSPLAT(32 << 17)), VSPLAT(1 << 17));
}

/* The density at v, between entries k - 1 and k for k = v >> 17, in 256ths and in both halves. 127 counts as 128. */
DS3DI_INLINE VEC ds3di_simd(fog_weights)(const ds3di_simd(fog) * fog, VEC v)
{
    /* Looks up the pair (entry k - 1, entry k) in both tables. A shuffle gives 0 for an index whose top bit is set,
     * and the constants set that bit in the odd bytes and in the table that lacks the entry. Entry 32 reads as 0,
     * and has no weight. */
    const VEC k = VTWICE(V(srli_epi32)(v, 17));
    const VEC entries = VOR(V(shuffle_epi8)(fog->table_low, V(add_epi32)(k, VSPLAT(0x8070806F))),
                            V(shuffle_epi8)(fog->table_high, V(add_epi8)(k, VSPLAT(0x80F080EF))));
    const VEC before = ds3di_simd(low_half)(entries), rise = V(sub_epi32)(V(srli_epi32)(entries, 16), before);
    const VEC density = V(add_epi32)(before, V(srai_epi32)(V(mullo_epi32)(rise, VAND(v, VSPLAT(0x1FFFF))), 17));
    return VTWICE(V(slli_epi32)(V(sub_epi32)(density, V(cmpeq_epi32)(density, VSPLAT(127))), 1));
}

/* A colour word's pixel, moved towards the fog colour by `weights` if it has the fog bit. */
DS3DI_INLINE VEC ds3di_simd(fogged)(const ds3di_simd(fog) * fog, VEC weights, VEC color_word)
{
    const VEC pixel = ds3di_simd(pixel_of)(color_word),
              change = ds3di_simd(lerp_offset)(pixel, fog->color, weights, weights);
    return V(add_epi8)(pixel, VAND(VAND(change, fog->channels), VHAS(color_word, DS3DI_COLOR_FOG)));
}

/* Sixteen pixels without fog. */
DS3DI_INLINE void ds3di_simd(output_sixteen)(const uint32_t *colors, uint32_t *out)
{
    DS3DI_UNROLL
    for (size_t k = 0; k < 16; k += LANES)
        VSTORE(out + k, ds3di_simd(pixel_of)(VALIGNED(colors + k)));
}

/* Sixteen pixels with fog. */
DS3DI_INLINE void ds3di_simd(fog_sixteen)(const ds3di_simd(fog) * fog, const uint32_t *depths, const uint32_t *colors,
                                          uint32_t *out)
{
    VEC weights[16 / LANES], spread = VZERO;

    DS3DI_UNROLL
    for (size_t k = 0; k < 16 / LANES; k++) {
        weights[k] = ds3di_simd(fog_distance)(fog, VALIGNED(depths + k * LANES));
        spread = VOR(spread, VXOR(weights[k], weights[0]));
    }
    /* Wide stretches have one density: floors, and all that lies before or beyond the table. */
    const bool even = VALL(V(cmpeq_epi32)(spread, VZERO));
    weights[0] = ds3di_simd(fog_weights)(fog, weights[0]);
    if (even && VALL(V(cmpeq_epi32)(weights[0], VZERO))) {
        ds3di_simd(output_sixteen)(colors, out);
        return;
    }
    DS3DI_UNROLL
    for (size_t k = 0; k < 16 / LANES; k++) {
        const VEC weight = even || k == 0 ? weights[0] : ds3di_simd(fog_weights)(fog, weights[k]);
        VSTORE(out + k * LANES, ds3di_simd(fogged)(fog, weight, VALIGNED(colors + k * LANES)));
    }
}

/* Fogs a row of the upper layer into `out`. */
static void ds3di_simd(output_fogged)(const ds3d_renderer *renderer, const uint32_t *depths, const uint32_t *colors,
                                      uint32_t *out)
{
    const ds3di_simd(fog) fog = ds3di_simd(make_fog)(renderer);
    const VEC rear_depth = VSPLAT(depths[-1]), rear_color = VSPLAT(colors[-1]);
    const VEC rear =
        ds3di_simd(fogged)(&fog, ds3di_simd(fog_weights)(&fog, ds3di_simd(fog_distance)(&fog, rear_depth)), rear_color);

    /* Two cases are common enough for a short cut: sixteen pixels of the bare rear plane, whose words the row's
     * margin also holds, and sixteen with no fog bit. */
    for (size_t x = 0, width = (size_t)renderer->width; x < width; x += 16) {
        VEC differences = VZERO, any_color = VZERO;
        DS3DI_UNROLL
        for (size_t k = 0; k < 16; k += LANES) {
            differences = VOR(differences, VOR(VXOR(VALIGNED(depths + x + k), rear_depth),
                                               VXOR(VALIGNED(colors + x + k), rear_color)));
            any_color = VOR(any_color, VALIGNED(colors + x + k));
        }
        if (VALL(V(cmpeq_epi32)(differences, VZERO))) {
            DS3DI_UNROLL
            for (size_t k = 0; k < 16; k += LANES)
                VSTORE(out + x + k, rear);
        } else if (!VANY(VHAS(any_color, DS3DI_COLOR_FOG))) {
            ds3di_simd(output_sixteen)(colors + x, out + x);
        } else {
            ds3di_simd(fog_sixteen)(&fog, depths + x, colors + x, out + x);
        }
    }
}

#endif
