/* Small operations on pairs, quotients, colours and stored words, which several stages of the vector renderer share. */
#ifndef DS3DI_VECTOR_ARITHMETIC_INC_H
#define DS3DI_VECTOR_ARITHMETIC_INC_H

#include "../../simd/layer.h"
#include "../common/color.h"
#include "../common/planes.h"

/* pair & 0xFFFF, and the same as a signed number. */
DS3DI_INLINE VEC ds3di_simd(low_half)(VEC pair) { return V(blend_epi16)(pair, VZERO, 0xAA); }
DS3DI_INLINE VEC ds3di_simd(signed_low_half)(VEC pair) { return V(srai_epi32)(V(slli_epi32)(pair, 16), 16); }

/* floor(dividend / divisor), from an estimate that is right or one too large. The dividend may have wrapped, since
 * only the remainder's sign is used (14.2). */
DS3DI_INLINE VEC ds3di_simd(correct_quotient)(VEC estimate, VEC dividend, VEC divisor)
{
    const VEC remainder = V(sub_epi32)(dividend, V(mullo_epi32)(estimate, divisor));
    return V(add_epi32)(estimate, V(srai_epi32)(remainder, 31));
}

/* floor(dividend / divisor). A float's rounding cannot carry it across a whole number while the dividend lies within
 * 2^23 of zero, and the quotient within 2^22. */
DS3DI_INLINE VEC ds3di_simd(divide)(VEC dividend, VECF divisor)
{
    return VFLOOR(VDIVIDE(V(cvtepi32_ps)(dividend), divisor));
}

/* ---- Colours ---- */

/* As the functions of these names in ../common/color.h. The first gives RGB555 a byte for each channel. */
DS3DI_INLINE VEC ds3di_simd(spread)(VEC rgb555)
{
    return VOR(VOR(VAND(rgb555, VSPLAT(0x1F)), VAND(V(slli_epi32)(rgb555, 3), VSPLAT(0x1F00))),
               VAND(V(slli_epi32)(rgb555, 6), VSPLAT(0x1F0000)));
}

/* 2 c + min(c, 1) in each channel. */
DS3DI_INLINE VEC ds3di_simd(widen)(VEC rgb555)
{
    const VEC channels = ds3di_simd(spread)(rgb555);
    return VOR(V(add_epi8)(channels, channels), V(min_epu8)(channels, VSPLAT(0x010101)));
}

DS3DI_INLINE VEC ds3di_simd(direct_color)(VEC halfword)
{
    return VOR(ds3di_simd(widen)(halfword), VAND(VHAS(halfword, 0x8000), VSPLAT(DS3DI_ALPHA)));
}

/* A colour word without its ID and fog bit. */
DS3DI_INLINE VEC ds3di_simd(pixel_of)(VEC color_word) { return VAND(color_word, VSPLAT(DS3DI_RGB | DS3DI_ALPHA)); }

/* floor((to - from) * weight / 256) in each channel, as signed bytes: added to `from` by bytes, it gives the mix of
 * the two colours. The weights, 0 to 256, are pairs (red, blue) and (green, alpha). The sum stays within each
 * channel, so `from` may be a colour word with its spare bits in use. */
DS3DI_INLINE VEC ds3di_simd(lerp_offset)(VEC from, VEC to, VEC rb_weights, VEC ga_weights)
{
    return VSCALE_SIGNED(V(sub_epi8)(to, from), rb_weights, ga_weights);
}

/* The mask of a depth word's edge bit, and its depth. */
DS3DI_INLINE VEC ds3di_simd(is_edge)(VEC depth_word) { return VHAS(depth_word, DS3DI_DEPTH_EDGE); }
DS3DI_INLINE VEC ds3di_simd(depth_of)(VEC depth_word) { return V(srli_epi32)(depth_word, DS3DI_DEPTH_SHIFT); }

/* Stores only the lanes of `mask`. The others are read and written back. */
DS3DI_INLINE void ds3di_simd(store_where)(uint32_t *to, VEC mask, VEC value)
{
    VSTORE(to, VSELECT(mask, value, VLOAD(to)));
}

/* table[index] in each lane. */
DS3DI_INLINE VEC ds3di_simd(look_up)(const uint32_t *table, VEC index)
{
    uint32_t indices[LANES];
    VSTORE(indices, index);
    return VGATHER(table, indices, 4);
}

#endif
