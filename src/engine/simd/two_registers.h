/* On AArch64, makes a VEC a *twin*: two registers of four lanes, to which each operation is applied in turn. That
 * gives an in-order core such as the Cortex-A55 two chains of instructions to interleave, and halves what loops
 * cost. 32-bit ARM has too few registers for it.
 *
 * The definitions here are in terms of the four-lane layer. The last lines then switch the names over to them. A
 * kernel that uses an intrinsic for the first time needs it added to one of the lists. */
#ifndef DS3DI_SIMD_TWO_REGISTERS_H
#define DS3DI_SIMD_TWO_REGISTERS_H

#include "operations.h"

#if defined(DS3DI_HAS_NATIVE_FORMS) && defined(DS3DI_ARM64)
typedef struct {
    QUAD low, high;
} ds3di_twin;
typedef struct {
    QUADF low, high;
} ds3di_float_twin;

DS3DI_INLINE ds3di_twin ds3di_twin_of(QUAD low, QUAD high)
{
    const ds3di_twin twin = {low, high};
    return twin;
}
DS3DI_INLINE ds3di_float_twin ds3di_float_twin_of(QUADF low, QUADF high)
{
    const ds3di_float_twin twin = {low, high};
    return twin;
}

/* ---- Lane by lane ---- */

#define DS3DI_TWIN_UNARY(name, each)                                                                                   \
    DS3DI_INLINE ds3di_twin ds3di_twin_##name(ds3di_twin a) { return ds3di_twin_of(each(a.low), each(a.high)); }
#define DS3DI_TWIN_BINARY(name, each)                                                                                  \
    DS3DI_INLINE ds3di_twin ds3di_twin_##name(ds3di_twin a, ds3di_twin b)                                              \
    {                                                                                                                  \
        return ds3di_twin_of(each(a.low, b.low), each(a.high, b.high));                                                \
    }
#define DS3DI_TWIN_TERNARY(name, each)                                                                                 \
    DS3DI_INLINE ds3di_twin ds3di_twin_##name(ds3di_twin a, ds3di_twin b, ds3di_twin c)                                \
    {                                                                                                                  \
        return ds3di_twin_of(each(a.low, b.low, c.low), each(a.high, b.high, c.high));                                 \
    }
#define DS3DI_TWIN_WITH(name, each, type)                                                                              \
    DS3DI_INLINE ds3di_twin ds3di_twin_##name(ds3di_twin a, type by)                                                   \
    {                                                                                                                  \
        return ds3di_twin_of(each(a.low, by), each(a.high, by));                                                       \
    }
#define DS3DI_TWIN_FLOAT(name, each)                                                                                   \
    DS3DI_INLINE ds3di_float_twin ds3di_twin_##name(ds3di_float_twin a, ds3di_float_twin b)                            \
    {                                                                                                                  \
        return ds3di_float_twin_of(each(a.low, b.low), each(a.high, b.high));                                          \
    }
#define DS3DI_TWIN_TO_FLOAT(name, each)                                                                                \
    DS3DI_INLINE ds3di_float_twin ds3di_twin_##name(ds3di_twin a)                                                      \
    {                                                                                                                  \
        return ds3di_float_twin_of(each(a.low), each(a.high));                                                         \
    }
#define DS3DI_TWIN_FROM_FLOAT(name, each)                                                                              \
    DS3DI_INLINE ds3di_twin ds3di_twin_##name(ds3di_float_twin a) { return ds3di_twin_of(each(a.low), each(a.high)); }

DS3DI_TWIN_UNARY(abs_epi32, Q(abs_epi32))
DS3DI_TWIN_UNARY(twice, VOP(twice))
DS3DI_TWIN_UNARY(high_twice, VOP(high_twice))
DS3DI_TWIN_UNARY(add_halves, VOP(add_halves))
DS3DI_TWIN_UNARY(weight, VOP(weight))
DS3DI_TWIN_BINARY(add_epi8, Q(add_epi8))
DS3DI_TWIN_BINARY(add_epi16, Q(add_epi16))
DS3DI_TWIN_BINARY(add_epi32, Q(add_epi32))
DS3DI_TWIN_BINARY(sub_epi8, Q(sub_epi8))
DS3DI_TWIN_BINARY(sub_epi16, Q(sub_epi16))
DS3DI_TWIN_BINARY(sub_epi32, Q(sub_epi32))
DS3DI_TWIN_BINARY(subs_epi16, Q(subs_epi16))
DS3DI_TWIN_BINARY(subs_epu16, Q(subs_epu16))
DS3DI_TWIN_BINARY(mullo_epi16, Q(mullo_epi16))
DS3DI_TWIN_BINARY(mullo_epi32, Q(mullo_epi32))
DS3DI_TWIN_BINARY(mulhi_epu16, Q(mulhi_epu16))
DS3DI_TWIN_BINARY(mulhrs_epi16, Q(mulhrs_epi16))
DS3DI_TWIN_BINARY(madd_epi16, Q(madd_epi16))
DS3DI_TWIN_BINARY(min_epu8, Q(min_epu8))
DS3DI_TWIN_BINARY(min_epi16, Q(min_epi16))
DS3DI_TWIN_BINARY(min_epi32, Q(min_epi32))
DS3DI_TWIN_BINARY(min_epu32, Q(min_epu32))
DS3DI_TWIN_BINARY(max_epu8, Q(max_epu8))
DS3DI_TWIN_BINARY(maddubs_epi16, Q(maddubs_epi16))
DS3DI_TWIN_BINARY(unpacklo_epi32, Q(unpacklo_epi32))
DS3DI_TWIN_BINARY(unpackhi_epi32, Q(unpackhi_epi32))
DS3DI_TWIN_BINARY(max_epu16, Q(max_epu16))
DS3DI_TWIN_BINARY(max_epu32, Q(max_epu32))
DS3DI_TWIN_BINARY(max_epi16, Q(max_epi16))
DS3DI_TWIN_BINARY(max_epi32, Q(max_epi32))
DS3DI_TWIN_BINARY(cmpeq_epi32, Q(cmpeq_epi32))
DS3DI_TWIN_BINARY(cmpgt_epi16, Q(cmpgt_epi16))
DS3DI_TWIN_BINARY(cmpgt_epi32, Q(cmpgt_epi32))
DS3DI_TWIN_BINARY(shuffle_epi8, Q(shuffle_epi8))
DS3DI_TWIN_BINARY(andnot_si128, Q(andnot_si128))
DS3DI_TWIN_BINARY(bit_and, VOP(bit_and))
DS3DI_TWIN_BINARY(bit_or, VOP(bit_or))
DS3DI_TWIN_BINARY(bit_xor, VOP(bit_xor))
DS3DI_TWIN_BINARY(pair, VOP(pair))
DS3DI_TWIN_BINARY(highs, VOP(highs))
DS3DI_TWIN_BINARY(high_product, VOP(high_product))
DS3DI_TWIN_BINARY(weighted, VOP(weighted))
DS3DI_TWIN_BINARY(carry, VOP(carry))
DS3DI_TWIN_BINARY(carry_low, VOP(carry_low))
DS3DI_TWIN_TERNARY(select, VOP(select))
DS3DI_TWIN_TERNARY(mix_bits, VOP(mix_bits))
DS3DI_TWIN_TERNARY(modulate, VOP(modulate))
DS3DI_TWIN_TERNARY(scale_signed, VOP(scale_signed))
DS3DI_TWIN_WITH(slli_epi16, Q(slli_epi16), int)
DS3DI_TWIN_WITH(srli_epi16, Q(srli_epi16), int)
DS3DI_TWIN_WITH(srai_epi16, Q(srai_epi16), int)
DS3DI_TWIN_WITH(slli_epi32, Q(slli_epi32), int)
DS3DI_TWIN_WITH(srli_epi32, Q(srli_epi32), int)
DS3DI_TWIN_WITH(srai_epi32, Q(srai_epi32), int)
DS3DI_TWIN_WITH(sll_epi32, Q(sll_epi32), QUAD)
DS3DI_TWIN_WITH(srl_epi32, Q(srl_epi32), QUAD)
DS3DI_TWIN_WITH(has, VOP(has), uint32_t)
DS3DI_TWIN_FLOAT(add_ps, Q(add_ps))
DS3DI_TWIN_FLOAT(mul_ps, Q(mul_ps))
DS3DI_TWIN_FLOAT(divide, VOP(divide))
DS3DI_TWIN_FLOAT(estimate, VOP(estimate))
DS3DI_TWIN_TO_FLOAT(cvtepi32_ps, Q(cvtepi32_ps))
DS3DI_TWIN_TO_FLOAT(castsi128_ps, Q(castsi128_ps))
DS3DI_TWIN_FROM_FLOAT(cvttps_epi32, Q(cvttps_epi32))
DS3DI_TWIN_FROM_FLOAT(castps_si128, Q(castps_si128))
DS3DI_TWIN_FROM_FLOAT(floor_of, VOP(floor_of))

DS3DI_INLINE ds3di_twin ds3di_twin_blend_epi16(ds3di_twin a, ds3di_twin b, unsigned from_b)
{
    return ds3di_twin_of(Q(blend_epi16)(a.low, b.low, from_b), Q(blend_epi16)(a.high, b.high, from_b));
}
DS3DI_INLINE ds3di_twin ds3di_twin_quotient(ds3di_float_twin dividend, ds3di_float_twin divisor)
{
    return ds3di_twin_cvttps_epi32(ds3di_twin_estimate(dividend, divisor));
}

/* ---- The same in both registers, which then are one ---- */

DS3DI_INLINE ds3di_twin ds3di_twin_both(QUAD each) { return ds3di_twin_of(each, each); }
DS3DI_INLINE ds3di_twin ds3di_twin_setzero_si128(void) { return ds3di_twin_both(VZERO); }
DS3DI_INLINE ds3di_twin ds3di_twin_set1_epi8(int8_t byte) { return ds3di_twin_both(Q(set1_epi8)(byte)); }
DS3DI_INLINE ds3di_twin ds3di_twin_set1_epi32(int32_t word) { return ds3di_twin_both(Q(set1_epi32)(word)); }
DS3DI_INLINE ds3di_float_twin ds3di_twin_set1_ps(float value)
{
    return ds3di_float_twin_of(Q(set1_ps)(value), Q(set1_ps)(value));
}
DS3DI_INLINE ds3di_twin ds3di_twin_field(const uint32_t *words, int index)
{
    return ds3di_twin_both(VFIELD(words, index));
}
DS3DI_INLINE ds3di_twin ds3di_twin_table(const uint8_t *bytes) { return ds3di_twin_both(VTABLE(bytes)); }
DS3DI_INLINE ds3di_twin ds3di_twin_last(ds3di_twin value) { return ds3di_twin_both(VLAST(value.high)); }

/* ---- Memory ---- */

DS3DI_INLINE ds3di_twin ds3di_twin_loadu_si128(const void *from)
{
    return ds3di_twin_of(QLOAD(from), QLOAD((const char *)from + 16));
}
DS3DI_INLINE ds3di_twin ds3di_twin_load_si128(const void *from) { return ds3di_twin_loadu_si128(from); }

DS3DI_INLINE void ds3di_twin_storeu_si128(void *to, ds3di_twin value)
{
    QSTORE(to, value.low);
    QSTORE((char *)to + 16, value.high);
}

DS3DI_INLINE void ds3di_twin_store_tail(uint32_t *to, ds3di_twin value, bool tail)
{
    QSTORE(to, value.low);
    if (!tail)
        QSTORE(to + 4, value.high);
}

DS3DI_INLINE ds3di_twin ds3di_twin_load_tail(const uint32_t *from, bool tail)
{
    return ds3di_twin_of(QLOAD(from), tail ? VZERO : QLOAD(from + 4));
}

DS3DI_INLINE ds3di_twin ds3di_twin_bytes(const uint8_t *bytes)
{
    const uint16x8_t halves = vmovl_u8(vld1_u8(bytes));
    return ds3di_twin_of((QUAD)vmovl_u16(vget_low_u16(halves)), (QUAD)vmovl_high_u16(halves));
}

DS3DI_INLINE ds3di_twin ds3di_twin_halfwords(const uint16_t *halfwords)
{
    const uint16x8_t halves = vld1q_u16(halfwords);
    return ds3di_twin_of((QUAD)vmovl_u16(vget_low_u16(halves)), (QUAD)vmovl_high_u16(halves));
}

DS3DI_INLINE ds3di_twin ds3di_twin_gather(const void *base, const uint32_t *indices, size_t scale)
{
    return ds3di_twin_of(VGATHER(base, indices, scale), VGATHER(base, indices + 4, scale));
}

DS3DI_INLINE void ds3di_twin_load_records(ds3di_twin *words, const void *base, const uint32_t *offsets)
{
    QUAD low[4], high[4];

    VLOAD_RECORDS(low, base, offsets);
    VLOAD_RECORDS(high, base, offsets + 4);
    DS3DI_UNROLL
    for (int k = 0; k < 4; k++)
        words[k] = ds3di_twin_of(low[k], high[k]);
}

DS3DI_INLINE void ds3di_twin_transpose(ds3di_twin *out, ds3di_twin a, ds3di_twin b, ds3di_twin c, ds3di_twin d)
{
    QUAD low[4], high[4];

    VTRANSPOSE(low, a.low, b.low, c.low, d.low);
    VTRANSPOSE(high, a.high, b.high, c.high, d.high);
    DS3DI_UNROLL
    for (int k = 0; k < 4; k++)
        out[k] = ds3di_twin_of(low[k], high[k]);
}

/* ---- Across lanes ---- */

DS3DI_INLINE ds3di_twin ds3di_twin_iota(void) { return ds3di_twin_of(VIOTA, Q(setr_epi32)(4, 5, 6, 7)); }
DS3DI_INLINE QUAD ds3di_twin_either(ds3di_twin value) { return VOR(value.low, value.high); }
DS3DI_INLINE bool ds3di_twin_any(ds3di_twin mask) { return VANY(ds3di_twin_either(mask)); }
DS3DI_INLINE bool ds3di_twin_all(ds3di_twin mask) { return VALL(VAND(mask.low, mask.high)); }
DS3DI_INLINE uint32_t ds3di_twin_nonzero(ds3di_twin a, ds3di_twin b, ds3di_twin c, ds3di_twin d)
{
    return VNONZERO(ds3di_twin_either(a), ds3di_twin_either(b), ds3di_twin_either(c), ds3di_twin_either(d));
}
DS3DI_INLINE ds3di_twin ds3di_twin_narrow(ds3di_twin a, ds3di_twin b)
{
    return ds3di_twin_of(VNARROW(a.low, a.high), VNARROW(b.low, b.high));
}

DS3DI_INLINE ds3di_twin ds3di_twin_prefix(ds3di_twin value)
{
    const QUAD low = VPREFIX(value.low);
    return ds3di_twin_of(low, Q(add_epi32)(VPREFIX(value.high), VLAST(low)));
}

#define DS3DI_TWO_REGISTERS 1
#include "spelling.inc.h"
#endif

#endif
