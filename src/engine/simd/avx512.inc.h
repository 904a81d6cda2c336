/* The operations of operations.inc.h that AVX-512 does in its own way. Its comparisons give a bit for each lane, and
 * kernels want masks as vectors, so those that they use are wrapped here. V(op) finds them as native.h describes. */
#include "names.h"

#if defined(DS3DI_COMPILING_AVX512)
#define DS3DI_AVX512_cmpeq_epi32 ~, ds3di_avx512_cmpeq_epi32
DS3DI_INLINE VEC ds3di_avx512_cmpeq_epi32(VEC a, VEC b) { return V(movm_epi32)(V(cmpeq_epi32_mask)(a, b)); }
#define DS3DI_AVX512_cmpgt_epi32 ~, ds3di_avx512_cmpgt_epi32
DS3DI_INLINE VEC ds3di_avx512_cmpgt_epi32(VEC a, VEC b) { return V(movm_epi32)(V(cmpgt_epi32_mask)(a, b)); }
#define DS3DI_AVX512_cmpgt_epi16 ~, ds3di_avx512_cmpgt_epi16
DS3DI_INLINE VEC ds3di_avx512_cmpgt_epi16(VEC a, VEC b) { return V(movm_epi16)(V(cmpgt_epi16_mask)(a, b)); }
#define DS3DI_AVX512_blend_epi16 ~, ds3di_avx512_blend_epi16
DS3DI_INLINE VEC ds3di_avx512_blend_epi16(VEC a, VEC b, uint32_t from_b)
{
    return V(mask_blend_epi16)(from_b * 0x01010101, a, b);
}

/* 0xCA is the truth table of a ? b : c. */
DS3DI_INLINE VEC ds3di_simd(vec_select)(VEC mask, VEC set, VEC clear)
{
    return V(ternarylogic_epi32)(mask, set, clear, 0xCA);
}
DS3DI_INLINE VEC ds3di_simd(vec_mix_bits)(VEC bits, VEC set, VEC clear) { return VSELECT(bits, set, clear); }
DS3DI_INLINE bool ds3di_simd(vec_any)(VEC mask) { return V(movepi32_mask)(mask) != 0; }
DS3DI_INLINE bool ds3di_simd(vec_all)(VEC mask) { return V(movepi32_mask)(mask) == 0xFFFF; }

DS3DI_INLINE uint32_t ds3di_simd(vec_nonzero)(VEC a, VEC b, VEC c, VEC d)
{
    const VEC bytes = V(packs_epi16)(V(packs_epi32)(a, b), V(packs_epi32)(c, d));
    const uint32_t quads = V(test_epi32_mask)(bytes, bytes), pairs = quads | quads >> 8;
    return (pairs | pairs >> 4) & 15;
}

DS3DI_INLINE VEC ds3di_simd(vec_floor_of)(VECF value) { return V(cvttps_epi32)(V(floor_ps)(value)); }

DS3DI_INLINE VEC ds3di_simd(vec_join)(QUAD a, QUAD b, QUAD c, QUAD d)
{
    return V(inserti32x4)(V(inserti32x4)(V(inserti32x4)(V(castsi128_si512)(a), b, 1), c, 2), d, 3);
}

DS3DI_INLINE VEC ds3di_simd(vec_iota)(void)
{
    return _mm512_set_epi32(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
}

DS3DI_INLINE VEC ds3di_simd(vec_gather)(const void *base, const uint32_t *indices, size_t scale)
{
    return ds3di_simd(vec_join)(
        ds3di_simd(quad_gather)(base, indices, scale), ds3di_simd(quad_gather)(base, indices + 4, scale),
        ds3di_simd(quad_gather)(base, indices + 8, scale), ds3di_simd(quad_gather)(base, indices + 12, scale));
}

DS3DI_INLINE VEC ds3di_simd(vec_table)(const uint8_t *bytes) { return V(broadcast_i32x4)(QLOAD(bytes)); }
DS3DI_INLINE VEC ds3di_simd(vec_last)(VEC value) { return V(permutexvar_epi32)(VSPLAT(15), value); }

DS3DI_INLINE VEC ds3di_simd(vec_prefix)(VEC value)
{
    value = V(add_epi32)(value, V(alignr_epi32)(value, VZERO, 15));
    value = V(add_epi32)(value, V(alignr_epi32)(value, VZERO, 14));
    value = V(add_epi32)(value, V(alignr_epi32)(value, VZERO, 12));
    return V(add_epi32)(value, V(alignr_epi32)(value, VZERO, 8));
}

DS3DI_INLINE VEC ds3di_simd(vec_load_record)(const char *base, const uint32_t *offsets)
{
    return ds3di_simd(vec_join)(QLOAD(base + offsets[0]), QLOAD(base + offsets[4]), QLOAD(base + offsets[8]),
                                QLOAD(base + offsets[12]));
}

DS3DI_INLINE VEC ds3di_simd(vec_narrow)(VEC first, VEC second)
{
    return V(permutexvar_epi64)(_mm512_set_epi64(7, 5, 3, 1, 6, 4, 2, 0), V(packus_epi32)(first, second));
}
#endif
