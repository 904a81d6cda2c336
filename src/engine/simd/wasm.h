/* The native forms for WebAssembly SIMD. native.h says how they are found. They avoid what a browser on x86 can only
 * compile to many instructions: most shuffles of two vectors, widening products, and conversions to integers. */
#ifndef DS3DI_SIMD_WASM_H
#define DS3DI_SIMD_WASM_H

#include "native.h"

#if defined(DS3DI_HAS_NATIVE_FORMS) && defined(SIMDE_WASM_SIMD128_NATIVE)

#define DS3DI_NATIVE_select ~, ds3di_native_select
DS3DI_INLINE ds3di_quad ds3di_native_select(ds3di_quad mask, ds3di_quad set, ds3di_quad clear)
{
    return wasm_v128_bitselect(set, clear, mask);
}

#define DS3DI_BLENDED(from_b, half) ((half) + ((from_b) >> (half)&1) * 8)
#define DS3DI_NATIVE_blend_epi16 ~, ds3di_native_blend_epi16
#define ds3di_native_blend_epi16(a, b, from_b)                                                                         \
    DS3DI_SHUFFLE(ds3di_u16x8, ds3di_unknown((ds3di_quad)(a)), b, DS3DI_BLENDED(from_b, 0), DS3DI_BLENDED(from_b, 1),  \
                  DS3DI_BLENDED(from_b, 2), DS3DI_BLENDED(from_b, 3), DS3DI_BLENDED(from_b, 4),                        \
                  DS3DI_BLENDED(from_b, 5), DS3DI_BLENDED(from_b, 6), DS3DI_BLENDED(from_b, 7))

#define DS3DI_NATIVE_shuffle_epi8 ~, ds3di_native_shuffle_epi8
DS3DI_INLINE ds3di_quad ds3di_native_shuffle_epi8(ds3di_quad table, ds3di_quad indices)
{
    return wasm_i8x16_swizzle(table, (ds3di_quad)((ds3di_u8x16)indices & 0x8F));
}

#define DS3DI_NATIVE_any ~, ds3di_native_any
DS3DI_INLINE bool ds3di_native_any(ds3di_quad mask) { return wasm_v128_any_true(mask); }
#define DS3DI_NATIVE_movemask_ps ~, ds3di_native_movemask_ps
DS3DI_INLINE int ds3di_native_movemask_ps(simde__m128 mask) { return (int)wasm_i32x4_bitmask(mask); }
#define DS3DI_NATIVE_movemask_epi8 ~, (int)wasm_i8x16_bitmask
#define DS3DI_NATIVE_packs_epi32 ~, ds3di_native_packs_epi32
DS3DI_INLINE ds3di_quad ds3di_native_packs_epi32(ds3di_quad a, ds3di_quad b) { return wasm_i16x8_narrow_i32x4(a, b); }
#define DS3DI_NATIVE_packs_epi16 ~, ds3di_native_packs_epi16
DS3DI_INLINE ds3di_quad ds3di_native_packs_epi16(ds3di_quad a, ds3di_quad b) { return wasm_i8x16_narrow_i16x8(a, b); }
#define DS3DI_NATIVE_packus_epi32 ~, ds3di_native_packus_epi32
DS3DI_INLINE ds3di_quad ds3di_native_packus_epi32(ds3di_quad a, ds3di_quad b) { return wasm_u16x8_narrow_i32x4(a, b); }
#define DS3DI_NATIVE_cvtepu8_epi32 ~, ds3di_native_cvtepu8_epi32
DS3DI_INLINE ds3di_quad ds3di_native_cvtepu8_epi32(ds3di_quad a)
{
    return wasm_u32x4_extend_low_u16x8(wasm_u16x8_extend_low_u8x16(a));
}
#define DS3DI_NATIVE_abs_epi32 ~, ds3di_native_abs_epi32
DS3DI_INLINE ds3di_quad ds3di_native_abs_epi32(ds3di_quad a) { return wasm_i32x4_abs(a); }
#define DS3DI_NATIVE_madd_epi16 ~, ds3di_native_madd_epi16
DS3DI_INLINE ds3di_quad ds3di_native_madd_epi16(ds3di_quad a, ds3di_quad b) { return wasm_i32x4_dot_i16x8(a, b); }

/* A wide vector has the low or the high two elements. */
#define DS3DI_NATIVE_first_wide ~, wasm_i64x2_extmul_low_i32x4
#define DS3DI_NATIVE_second_wide ~, wasm_i64x2_extmul_high_i32x4
#define DS3DI_NATIVE_wide_to_row ~, ds3di_native_wide_to_row
DS3DI_INLINE ds3di_quad ds3di_native_wide_to_row(ds3di_quad first, ds3di_quad second)
{
    return DS3DI_SHUFFLE(ds3di_u32x4, wasm_u64x2_shr(first, 12), wasm_u64x2_shr(second, 12), 0, 2, 4, 6);
}

#define DS3DI_NATIVE_high_product ~, ds3di_native_high_product
DS3DI_INLINE ds3di_quad ds3di_native_high_product(ds3di_quad a, ds3di_quad b)
{
    return DS3DI_SHUFFLE(ds3di_u32x4, wasm_u64x2_shr(wasm_i64x2_extmul_low_i32x4(a, b), 30),
                         wasm_u64x2_shr(wasm_i64x2_extmul_high_i32x4(a, b), 30), 0, 2, 4, 6);
}

#define DS3DI_NATIVE_mulhrs_epi16 ~, ds3di_native_mulhrs_epi16
DS3DI_INLINE ds3di_quad ds3di_native_mulhrs_epi16(ds3di_quad a, ds3di_quad b) { return wasm_i16x8_q15mulr_sat(a, b); }

#define DS3DI_NATIVE_mulhi_epi16 ~, ds3di_native_mulhi_epi16
DS3DI_INLINE ds3di_quad ds3di_native_mulhi_epi16(ds3di_quad a, ds3di_quad b)
{
    const ds3di_u32x4 low = (ds3di_u32x4)wasm_i32x4_dot_i16x8(a, (ds3di_quad)((ds3di_u32x4)b & 0xFFFF));
    const ds3di_quad high = wasm_i32x4_dot_i16x8(a, (ds3di_quad)((ds3di_u32x4)b & 0xFFFF0000));
    return ds3di_native_blend_epi16(low >> 16, high, 0xAA);
}

#define DS3DI_NATIVE_mulhi_epu16 ~, ds3di_native_mulhi_epu16
DS3DI_INLINE ds3di_quad ds3di_native_mulhi_epu16(ds3di_quad a, ds3di_quad b)
{
    const ds3di_u32x4 x = (ds3di_u32x4)a, y = (ds3di_u32x4)b;
    return ds3di_native_blend_epi16((x & 0xFFFF) * (y & 0xFFFF) >> 16, (x >> 16) * (y >> 16), 0xAA);
}

/* These split one factor into bytes, whose products fit in 16 bits. It is the same all along a span. */
#define DS3DI_NATIVE_weight ~, ds3di_native_weight
DS3DI_INLINE ds3di_quad ds3di_native_weight(ds3di_quad f) { return ds3di_native_twice(f); }
#define DS3DI_NATIVE_weighted ~, ds3di_native_weighted
DS3DI_INLINE ds3di_quad ds3di_native_weighted(ds3di_quad weight, ds3di_quad pair)
{
    const ds3di_u16x8 f = (ds3di_u16x8)weight, high = (ds3di_u16x8)((ds3di_s16x8)pair >> 9),
                      low = (ds3di_u16x8)pair << 7 >> 8;
    return (ds3di_quad)(f * high + (f * low >> 8));
}

#define DS3DI_NATIVE_carry ~, ds3di_native_carry
DS3DI_INLINE ds3di_quad ds3di_native_carry(ds3di_quad a, ds3di_quad b)
{
    const ds3di_u16x8 x = (ds3di_u16x8)a, y = (ds3di_u16x8)b;
    return (ds3di_quad)((x * (y >> 8) + (x * (y & 0xFF) >> 8)) >> 8);
}

#define DS3DI_NATIVE_modulate ~, ds3di_native_modulate
DS3DI_INLINE ds3di_quad ds3di_native_modulate(ds3di_quad bytes, ds3di_quad even, ds3di_quad odd)
{
    const ds3di_u32x4 raised = (ds3di_u32x4)bytes + 0x01010101; /* and then alpha's doubled */
    const ds3di_u16x8 both = (ds3di_u16x8)(raised + (raised & 0xFF000000));
    const ds3di_u16x8 evens = (both & 0xFF) * (ds3di_u16x8)even - 1, odds = (both >> 8) * (ds3di_u16x8)odd - 1;
    return (ds3di_quad)(evens >> 6 | odds >> 6 << 8);
}

#define DS3DI_NATIVE_cvttps_epi32 ~, ds3di_native_cvttps_epi32
DS3DI_INLINE ds3di_quad ds3di_native_cvttps_epi32(simde__m128 value) { return wasm_i32x4_trunc_sat_f32x4(value); }

/* The nearest integer to a float within 2^22 of zero. Adding 1.5 * 2^23 leaves it in the low bits of the sum. */
DS3DI_INLINE ds3di_quad ds3di_wasm_nearest(simde__m128 value)
{
    const ds3di_quad magic = wasm_f32x4_splat(12582912.0F);
    return wasm_i32x4_sub(wasm_f32x4_add(value, magic), magic);
}

#define DS3DI_NATIVE_quotient ~, ds3di_native_quotient
DS3DI_INLINE ds3di_quad ds3di_native_quotient(simde__m128 dividend, simde__m128 divisor)
{
    return ds3di_wasm_nearest(wasm_f32x4_div(dividend, divisor));
}
#define DS3DI_NATIVE_floor_of ~, ds3di_native_floor_of
DS3DI_INLINE ds3di_quad ds3di_native_floor_of(simde__m128 value) { return ds3di_wasm_nearest(wasm_f32x4_floor(value)); }
#endif

#endif
