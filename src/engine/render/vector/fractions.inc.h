/* The arithmetic of an enlarged picture's set-up. Each function has a plain form of the same name at the top of
 * ../scalar/segments.h. Floats only estimate a quotient here, so neither a flag nor a rounding mode changes a result.
 */
#ifndef DS3DI_VECTOR_FRACTIONS_INC_H
#define DS3DI_VECTOR_FRACTIONS_INC_H

#include "../common/enlarged.h"
#include "arithmetic.inc.h"

DS3DI_INLINE VEC ds3di_simd(clamp)(VEC value, VEC least, VEC greatest)
{
    return V(min_epi32)(V(max_epi32)(value, least), greatest);
}

DS3DI_INLINE VEC ds3di_simd(distance)(VEC a, VEC b) { return V(abs_epi32)(V(sub_epi32)(a, b)); }
DS3DI_INLINE VEC ds3di_simd(doubled)(VEC value) { return V(add_epi32)(value, value); }
DS3DI_INLINE VEC ds3di_simd(negated_where)(VEC mask, VEC value) { return V(sub_epi32)(VXOR(value, mask), mask); }

/* dividend * 2^bits / divisor, rounded down, which must not pass 2^20. The four roundings then add up to less than a
 * half, so the estimate is right or one too large. */
DS3DI_INLINE VEC ds3di_simd(shifted_quotient)(VEC dividend, VEC divisor, uint8_t bits)
{
    const VECF quotient = VDIVIDE(V(cvtepi32_ps)(dividend), V(cvtepi32_ps)(divisor));
    const VEC estimate =
        V(cvttps_epi32)(V(add_ps)(V(mul_ps)(quotient, V(set1_ps)((float)(1 << bits))), V(set1_ps)(0.5F)));
    return ds3di_simd(correct_quotient)(estimate, V(slli_epi32)(dividend, bits), divisor);
}

DS3DI_INLINE VEC ds3di_simd(fraction)(VEC part, VEC whole)
{
    return V(slli_epi32)(ds3di_simd(shifted_quotient)(part, V(max_epi32)(whole, VSPLAT(1)), 20), 10);
}

DS3DI_INLINE VEC ds3di_simd(outer_fraction)(VEC part, VEC whole)
{
    const VEC four = V(slli_epi32)(whole, 2);
    const VEC moved = ds3di_simd(clamp)(V(add_epi32)(ds3di_simd(doubled)(part), whole), VZERO, four);
    return ds3di_simd(doubled)(V(sub_epi32)(ds3di_simd(fraction)(moved, four), VSPLAT(DS3DI_WHOLE / 4)));
}

DS3DI_INLINE VEC ds3di_simd(times)(VEC value, VEC fraction) { return VHIGH_PRODUCT(value, fraction); }

DS3DI_INLINE VEC ds3di_simd(between)(VEC from, VEC to, VEC fraction)
{
    return V(add_epi32)(from, ds3di_simd(times)(V(sub_epi32)(to, from), fraction));
}

/* Twice the way from one pair of colour channels to another, and the pair that lies a fraction of that way on. */
DS3DI_INLINE VEC ds3di_simd(color_change)(VEC from, VEC to) { return V(slli_epi16)(V(sub_epi16)(to, from), 1); }
DS3DI_INLINE VEC ds3di_simd(color_after)(VEC from, VEC change, VEC fraction)
{
    return V(add_epi16)(from, V(mulhrs_epi16)(change, VHIGH_TWICE(fraction)));
}

DS3DI_INLINE VEC ds3di_simd(first_pixel)(VEC position)
{
    return V(srai_epi32)(V(add_epi32)(position, VSPLAT(DS3DI_FINE / 2 - 1)), 8);
}

DS3DI_INLINE VEC ds3di_simd(pixel_center)(VEC pixel)
{
    return V(add_epi32)(V(slli_epi32)(pixel, 8), VSPLAT(DS3DI_FINE / 2));
}

#endif
