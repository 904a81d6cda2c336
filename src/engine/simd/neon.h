/* The native forms for NEON, on AArch64 and 32-bit ARM. native.h says how they are found. */
#ifndef DS3DI_SIMD_NEON_H
#define DS3DI_SIMD_NEON_H

#include "native.h"

#if defined(DS3DI_HAS_NATIVE_FORMS) && defined(SIMDE_ARM_NEON_A32V7_NATIVE)

#define DS3DI_NATIVE_select ~, ds3di_native_select
#define DS3DI_NATIVE_mix_bits ~, ds3di_native_select
DS3DI_INLINE ds3di_quad ds3di_native_select(ds3di_quad mask, ds3di_quad set, ds3di_quad clear)
{
    return (ds3di_quad)vbslq_u32((uint32x4_t)mask, (uint32x4_t)set, (uint32x4_t)clear);
}

#define DS3DI_NATIVE_blend_epi16 ~, ds3di_native_blend_epi16
DS3DI_INLINE ds3di_quad ds3di_native_blend_epi16(ds3di_quad a, ds3di_quad b, unsigned from_b)
{
    const ds3di_u16x8 bits = {1, 2, 4, 8, 16, 32, 64, 128}, mask = (ds3di_u16x8)((bits & (uint16_t)from_b) != 0);
    return (ds3di_quad)(((ds3di_u16x8)a & ~mask) | ((ds3di_u16x8)b & mask));
}

#define DS3DI_NATIVE_has ~, ds3di_native_has
DS3DI_INLINE ds3di_quad ds3di_native_has(ds3di_quad word, uint32_t bit)
{
#if defined(DS3DI_GCC) && defined(DS3DI_ARM64) /* which would take the intrinsic apart */
    ds3di_quad mask;
    __asm__("cmtst %0.4s, %1.4s, %2.4s" : "=w"(mask) : "w"(word), "w"(vdupq_n_u32(bit)));
    return mask;
#else
    return (ds3di_quad)vtstq_u32((uint32x4_t)word, vdupq_n_u32(bit));
#endif
}

/* A mask with 16 bits for each lane, which stands in for the movemask that NEON lacks. */
DS3DI_INLINE uint64_t ds3di_neon_mask_bits(ds3di_quad mask)
{
    return vget_lane_u64(vreinterpret_u64_u16(vmovn_u32((uint32x4_t)mask)), 0);
}

#define DS3DI_NATIVE_any ~, ds3di_native_any
DS3DI_INLINE bool ds3di_native_any(ds3di_quad mask) { return ds3di_neon_mask_bits(mask) != 0; }
#define DS3DI_NATIVE_all ~, ds3di_native_all
DS3DI_INLINE bool ds3di_native_all(ds3di_quad mask) { return ds3di_neon_mask_bits(mask) == UINT64_MAX; }

/* The low halves of the lanes of a, and then of b. */
#define DS3DI_NATIVE_narrow ~, ds3di_native_narrow
DS3DI_INLINE ds3di_quad ds3di_native_narrow(ds3di_quad a, ds3di_quad b)
{
    return DS3DI_SHUFFLE(ds3di_u16x8, a, b, 0, 2, 4, 6, 8, 10, 12, 14);
}

#define DS3DI_NATIVE_nonzero ~, ds3di_native_nonzero
DS3DI_INLINE uint32_t ds3di_native_nonzero(ds3di_quad a, ds3di_quad b, ds3di_quad c, ds3di_quad d)
{
    const uint32x4_t bytes =
        (uint32x4_t)DS3DI_SHUFFLE(ds3di_u8x16, ds3di_native_narrow(a, b), ds3di_native_narrow(c, d), 0, 2, 4, 6, 8, 10,
                                  12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
    const uint64_t bits = ds3di_neon_mask_bits((ds3di_quad)vtstq_u32(bytes, bytes)) & UINT64_C(0x0008000400020001);
    return (uint32_t)(bits * UINT64_C(0x0001000100010001) >> 48); /* the sum of the four halfwords */
}

#define DS3DI_NATIVE_pair ~, ds3di_native_pair
DS3DI_INLINE ds3di_quad ds3di_native_pair(ds3di_quad low, ds3di_quad high)
{
    return DS3DI_SHUFFLE(ds3di_u16x8, low, high, 0, 8, 2, 10, 4, 12, 6, 14);
}
#define DS3DI_NATIVE_highs ~, ds3di_native_highs
DS3DI_INLINE ds3di_quad ds3di_native_highs(ds3di_quad a, ds3di_quad b)
{
    return DS3DI_SHUFFLE(ds3di_u16x8, a, b, 1, 9, 3, 11, 5, 13, 7, 15);
}
#define DS3DI_NATIVE_add_halves ~, ds3di_native_add_halves
DS3DI_INLINE ds3di_quad ds3di_native_add_halves(ds3di_quad pair) { return (ds3di_quad)vpaddlq_u16((uint16x8_t)pair); }

/* NEON has the high half of a doubled product, so a weight is 64 f. */
#define DS3DI_NATIVE_weight ~, ds3di_native_weight
DS3DI_INLINE ds3di_quad ds3di_native_weight(ds3di_quad f) { return ds3di_native_slli_epi16(ds3di_native_twice(f), 6); }
#define DS3DI_NATIVE_weighted ~, ds3di_native_weighted
DS3DI_INLINE ds3di_quad ds3di_native_weighted(ds3di_quad weight, ds3di_quad pair)
{
    return (ds3di_quad)vqdmulhq_s16((int16x8_t)weight, (int16x8_t)pair);
}

#define DS3DI_NATIVE_mulhrs_epi16 ~, ds3di_native_mulhrs_epi16
DS3DI_INLINE ds3di_quad ds3di_native_mulhrs_epi16(ds3di_quad a, ds3di_quad b)
{
    return (ds3di_quad)vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b);
}
#define DS3DI_NATIVE_high_product ~, ds3di_native_high_product
DS3DI_INLINE ds3di_quad ds3di_native_high_product(ds3di_quad a, ds3di_quad b)
{
    return (ds3di_quad)vqdmulhq_s32((int32x4_t)((ds3di_u32x4)a + (ds3di_u32x4)a), (int32x4_t)b);
}

/* quads.inc.h. A wide vector has the low or the high two elements, and two rows lie one after the other. */
#define DS3DI_NATIVE_all_equal ~, ds3di_native_all_equal
DS3DI_INLINE bool ds3di_native_all_equal(ds3di_quad a, ds3di_quad b)
{
    return ds3di_native_all((ds3di_quad)((ds3di_u32x4)a == (ds3di_u32x4)b));
}
#define DS3DI_NATIVE_mask_bits ~, ds3di_native_mask_bits
DS3DI_INLINE uint32_t ds3di_native_mask_bits(ds3di_quad a, ds3di_quad b, ds3di_quad c, ds3di_quad d)
{
    const ds3di_u16x8 low = {1, 2, 4, 8, 16, 32, 64, 128};
    const ds3di_u16x8 bits =
        ((ds3di_u16x8)ds3di_native_narrow(a, b) & low) | ((ds3di_u16x8)ds3di_native_narrow(c, d) & low << 8);
#if defined(DS3DI_ARM64)
    return vaddvq_u16((uint16x8_t)bits);
#else
    const uint64x2_t sums = vpaddlq_u32(vpaddlq_u16((uint16x8_t)bits));
    return (uint32_t)(vgetq_lane_u64(sums, 0) + vgetq_lane_u64(sums, 1));
#endif
}
#define DS3DI_NATIVE_first_wide ~, ds3di_native_first_wide
DS3DI_INLINE ds3di_quad ds3di_native_first_wide(ds3di_quad row, ds3di_quad by)
{
    return (ds3di_quad)vmull_n_s32(vget_low_s32((int32x4_t)row), ((ds3di_s32x4)by)[0]);
}
#define DS3DI_NATIVE_second_wide ~, ds3di_native_second_wide
DS3DI_INLINE ds3di_quad ds3di_native_second_wide(ds3di_quad row, ds3di_quad by)
{
    return (ds3di_quad)vmull_n_s32(vget_high_s32((int32x4_t)row), ((ds3di_s32x4)by)[0]);
}
#define DS3DI_NATIVE_wide_to_row ~, ds3di_native_wide_to_row
DS3DI_INLINE ds3di_quad ds3di_native_wide_to_row(ds3di_quad first, ds3di_quad second)
{
    return (ds3di_quad)vcombine_s32(vshrn_n_s64((int64x2_t)first, 12), vshrn_n_s64((int64x2_t)second, 12));
}
#define DS3DI_NATIVE_short_factor ~, ds3di_native_short_factor
DS3DI_INLINE ds3di_quad ds3di_native_short_factor(ds3di_quad a) { return a; }
#define DS3DI_NATIVE_short_product ~, ds3di_native_mullo_epi32
#define DS3DI_NATIVE_two_rows ~, ds3di_native_narrow
#define DS3DI_NATIVE_short_rows ~, ds3di_native_short_rows
DS3DI_INLINE ds3di_quad ds3di_native_short_rows(ds3di_quad sum, ds3di_quad first, ds3di_quad third, uint64_t halfwords)
{
    const int16x4_t xyz = vcreate_s16(halfwords);
    int32x4_t total = vmlal_lane_s16((int32x4_t)sum, vget_low_s16((int16x8_t)first), xyz, 0);
    total = vmlal_lane_s16(total, vget_high_s16((int16x8_t)first), xyz, 1);
    return (ds3di_quad)vmlal_lane_s16(total, vget_low_s16((int16x8_t)third), xyz, 2);
}

/* An estimate and a Newton step pipeline, which a division does not, and 32-bit ARM has none. */
#define DS3DI_NATIVE_estimate ~, ds3di_native_estimate
DS3DI_INLINE simde__m128 ds3di_native_estimate(simde__m128 dividend, simde__m128 divisor)
{
    const float32x4_t rough = vrecpeq_f32(divisor);
    return vmulq_f32(vmulq_f32(dividend, rough), vrecpsq_f32(rough, divisor));
}

/* NEON's conversion saturates, where SIMDe imitates x86's result for a float out of range. No result depends on that.
 */
#define DS3DI_NATIVE_cvttps_epi32 ~, ds3di_native_cvttps_epi32
DS3DI_INLINE ds3di_quad ds3di_native_cvttps_epi32(simde__m128 value) { return (ds3di_quad)vcvtq_s32_f32(value); }

/* The doubled product's high half, of (512 byte + 511) k. */
#define DS3DI_NATIVE_modulate ~, ds3di_native_modulate
DS3DI_INLINE ds3di_quad ds3di_native_modulate(ds3di_quad bytes, ds3di_quad even, ds3di_quad odd)
{
    const ds3di_u16x8 both = (ds3di_u16x8)bytes, up = {2, 4, 2, 4, 2, 4, 2, 4};
    const ds3di_u16x8 fill = {511, 1023, 511, 1023, 511, 1023, 511, 1023};
    const int16x8_t evens = vqdmulhq_s16((int16x8_t)(both << 9 | 511), (int16x8_t)even);
    const int16x8_t odds = vqdmulhq_s16((int16x8_t)(vmulq_u16(both, up) | fill), (int16x8_t)odd);
    return (ds3di_quad)vsliq_n_s16(evens, odds, 8);
}

#if defined(DS3DI_ARM64) && defined(DS3DI_GCC)
/* Each word goes straight to a register of its own, and three interleaves join them. clang refuses this asm. */
#define DS3DI_NATIVE_gather ~, ds3di_native_gather
DS3DI_INLINE ds3di_quad ds3di_native_gather(const void *base, const uint32_t *indices, size_t scale)
{
    uint32x4_t words[4];

    DS3DI_UNROLL
    for (int lane = 0; lane < 4; lane++) {
        float word;
        memcpy(&word, (const char *)base + scale * indices[lane], 4);
        __asm__("" : "=w"(words[lane]) : "0"(word));
    }
    return (ds3di_quad)vzip1q_u32(vzip1q_u32(words[0], words[2]), vzip1q_u32(words[1], words[3]));
}

#define DS3DI_NATIVE_floor_of ~, ds3di_native_floor_of
DS3DI_INLINE ds3di_quad ds3di_native_floor_of(simde__m128 value) { return (ds3di_quad)vcvtmq_s32_f32(value); }
#endif
#endif

#endif
