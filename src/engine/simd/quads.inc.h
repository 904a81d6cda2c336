/* The operations of QOP: what the geometry engine needs on four lanes. These are the forms that suit x86, whose
 * multiplications take every other element. NEON's take half of a vector, so neon.h replaces them. What a *factor* and
 * a *wide* vector hold is the operations' own affair. */
#include "names.h"

/* One element in every lane. From set1_epi32, gcc does not make AVX's load that does it. */
DS3DI_INLINE QUAD ds3di_simd(quad_splat)(const int32_t *element)
{
#if defined(DS3DI_X86_BACKEND) && LANES > 4 && defined(DS3DI_GCC)
    return Q(castps_si128)(Q(broadcast_ss)((const float *)(const void *)element));
#else
    return Q(set1_epi32)(*element);
#endif
}

/* The same for element `index` of four, which can share one load. */
DS3DI_INLINE QUAD ds3di_simd(quad_spread)(const int32_t *elements, int index)
{
#if defined(DS3DI_X86_BACKEND) && LANES > 4
    return ds3di_simd(quad_splat)(elements + index);
#else
    const QUAD all = QLOAD(elements);
    return index == 0   ? Q(shuffle_epi32)(all, 0x00)
           : index == 1 ? Q(shuffle_epi32)(all, 0x55)
           : index == 2 ? Q(shuffle_epi32)(all, 0xAA)
                        : Q(shuffle_epi32)(all, 0xFF);
#endif
}

/* quads[k] gets lane k of all four. */
DS3DI_INLINE void ds3di_simd(quad_transpose)(QUAD *quads)
{
    const QUAD low01 = Q(unpacklo_epi32)(quads[0], quads[1]), high01 = Q(unpackhi_epi32)(quads[0], quads[1]);
    const QUAD low23 = Q(unpacklo_epi32)(quads[2], quads[3]), high23 = Q(unpackhi_epi32)(quads[2], quads[3]);
    quads[0] = Q(unpacklo_epi64)(low01, low23);
    quads[1] = Q(unpackhi_epi64)(low01, low23);
    quads[2] = Q(unpacklo_epi64)(high01, high23);
    quads[3] = Q(unpackhi_epi64)(high01, high23);
}

/* ---- Tests ---- */

DS3DI_INLINE bool ds3di_simd(quad_all_equal)(QUAD a, QUAD b)
{
    return Q(movemask_ps)(Q(castsi128_ps)(Q(cmpeq_epi32)(a, b))) == 15;
}

/* A bit for each lane of four masks, from the lowest of `a` on. */
DS3DI_INLINE uint32_t ds3di_simd(quad_mask_bits)(QUAD a, QUAD b, QUAD c, QUAD d)
{
    return (uint32_t)Q(movemask_epi8)(Q(packs_epi16)(Q(packs_epi32)(a, b), Q(packs_epi32)(c, d)));
}

/* ---- 32 bits times 32: a row of four elements makes two wide vectors of 64-bit products ---- */

/* Each lane of `by` has the same value. add_epi64 adds wide vectors of the same half. */
DS3DI_INLINE QUAD ds3di_simd(quad_first_wide)(QUAD row, QUAD by) { return Q(mul_epi32)(row, by); }
DS3DI_INLINE QUAD ds3di_simd(quad_second_wide)(QUAD row, QUAD by) { return Q(mul_epi32)(Q(srli_epi64)(row, 32), by); }

/* (int32_t)(sum >> 12) for each element. The shifts put bits 12 to 43 in the low half of an even element's sum and in
 * the high half of an odd one's, and the blend interleaves them. */
DS3DI_INLINE QUAD ds3di_simd(quad_wide_to_row)(QUAD first, QUAD second)
{
    return Q(blend_epi16)(Q(srli_epi64)(first, 12), Q(slli_epi64)(second, 20), 0xCC);
}

/* ---- 16 bits times 16: every lane holds a number from -32768 to 32767 ---- */

/* a * b in each lane. `a` is a factor from short_factor, or a number that is not negative. */
DS3DI_INLINE QUAD ds3di_simd(quad_short_factor)(QUAD a) { return Q(and_si128)(a, Q(set1_epi32)(0xFFFF)); }
DS3DI_INLINE QUAD ds3di_simd(quad_short_product)(QUAD a, QUAD b) { return Q(madd_epi16)(a, b); }

/* Two rows as one factor of short_rows. */
DS3DI_INLINE QUAD ds3di_simd(quad_two_rows)(QUAD a, QUAD b) { return Q(blend_epi16)(a, Q(slli_epi32)(b, 16), 0xAA); }

/* sum + x a + y b + z c, where `first` is two_rows(a, b), `third` is two_rows(c, 0), and x, y and z are the lowest
 * three of `halfwords`. */
DS3DI_INLINE QUAD ds3di_simd(quad_short_rows)(QUAD sum, QUAD first, QUAD third, uint64_t halfwords)
{
    const QUAD by = Q(set_epi64x)(0, ds3di_s64(halfwords));
    return Q(add_epi32)(Q(add_epi32)(sum, Q(madd_epi16)(third, Q(shuffle_epi32)(by, 0x55))),
                        Q(madd_epi16)(first, Q(shuffle_epi32)(by, 0x00)));
}
