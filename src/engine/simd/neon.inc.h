/* Native NEON forms of the layer's operations that SIMDe would emulate at length. operations.inc.h includes this in
 * place of its own forms, and says what each computes. */
#include "names.h"

#if defined(DS3DI_NEON_BACKEND)
DS3DI_INLINE uint32x4_t ds3di_neon_words(VEC value) { return simde__m128i_to_neon_u32(value); }

DS3DI_INLINE VEC VSELECT(VEC mask, VEC set, VEC clear)
{
    return simde__m128i_from_neon_u32(
        vbslq_u32(ds3di_neon_words(mask), ds3di_neon_words(set), ds3di_neon_words(clear)));
}

/* A mask with 16 bits for each lane, which stands in for the movemask that NEON lacks. */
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

DS3DI_INLINE uint32_t VNONZERO(VEC a, VEC b, VEC c, VEC d)
{
    const VEC bytes = V(packs_epi16)(V(packs_epi32)(a, b), V(packs_epi32)(c, d));
    const uint64_t halves = ds3di_neon_narrow(V(cmpgt_epi32)(bytes, VZERO)) & UINT64_C(0x0008000400020001);
    return (uint32_t)(halves * UINT64_C(0x0001000100010001) >> 48); /* the sum of the four halfwords */
}

DS3DI_INLINE VEC VTWICE(VEC half) { return VPAIR(half, half); }

DS3DI_INLINE VEC VHAS(VEC word, uint32_t bit)
{
    return simde__m128i_from_neon_u32(vtstq_u32(ds3di_neon_words(word), vdupq_n_u32(bit)));
}

DS3DI_INLINE VEC VADD_HALVES(VEC pair)
{
    return simde__m128i_from_neon_u32(vpaddlq_u16(simde__m128i_to_neon_u16(pair)));
}

/* An estimate and a Newton step pipeline, which a division does not, and 32-bit ARM has none. */
DS3DI_INLINE VECF VESTIMATE(VECF dividend, VECF divisor)
{
    const float32x4_t by = simde__m128_to_neon_f32(divisor), rough = vrecpeq_f32(by);
    return V(mul_ps)(dividend, simde__m128_from_neon_f32(vmulq_f32(rough, vrecpsq_f32(rough, by))));
}
#endif
