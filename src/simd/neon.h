/* Native forms of the layer's entries that SIMDe would have to emulate at length. */

DS3DI_INLINE uint32x4_t ds3di_neon_words(VEC value) { return simde__m128i_to_neon_u32(value); }

DS3DI_INLINE VEC VSELECT(VEC mask, VEC set, VEC clear)
{
    return simde__m128i_from_neon_u32(
        vbslq_u32(ds3di_neon_words(mask), ds3di_neon_words(set), ds3di_neon_words(clear)));
}

DS3DI_INLINE uint64_t ds3di_neon_narrow(VEC mask)
{
    return vget_lane_u64(vreinterpret_u64_u16(vmovn_u32(ds3di_neon_words(mask))), 0);
}

DS3DI_INLINE bool VANY(VEC mask) { return ds3di_neon_narrow(mask) != 0; }
DS3DI_INLINE bool VALL(VEC mask) { return ds3di_neon_narrow(mask) == UINT64_MAX; }

DS3DI_INLINE VEC VPAIR(VEC low, VEC high)
{
    return simde__m128i_from_neon_u32(vsliq_n_u32(ds3di_neon_words(low), ds3di_neon_words(high), 16));
}

/* 32-bit ARM has no vector division, and SIMDe's single Newton step gives only 16 bits. */
DS3DI_INLINE VECF VDIVIDE(VECF dividend, VECF divisor)
{
#if defined(SIMDE_ARM_NEON_A64V8_NATIVE)
    return V(div_ps)(dividend, divisor);
#else
    const float32x4_t by = simde__m128_to_neon_f32(divisor);
    float32x4_t inverse = vrecpeq_f32(by);
    inverse = vmulq_f32(inverse, vrecpsq_f32(inverse, by));
    inverse = vmulq_f32(inverse, vrecpsq_f32(inverse, by));
    return V(mul_ps)(dividend, simde__m128_from_neon_f32(inverse));
#endif
}
