/* The operations of names.h that differ between widths or have no single intrinsic, in the form that suits x86 and
 * serves any processor through SIMDe. layer.h compiles this for each back end. neon.h and wasm.h replace some of
 * them. */
#include "names.h"

/* Word `index` of four that are aligned to 16 bytes, in every lane. SSE has no load that broadcasts. */
DS3DI_INLINE VEC ds3di_simd(vec_field)(const uint32_t *words, int index)
{
#if LANES > 4 || !(defined(DS3DI_X86_BACKEND) || defined(SIMDE_X86_SSE2_NATIVE))
    return VSPLAT(words[index]);
#else
    const QUAD all = Q(load_si128)((const QUAD *)(const void *)words);
    return index == 0   ? Q(shuffle_epi32)(all, 0x00)
           : index == 1 ? Q(shuffle_epi32)(all, 0x55)
           : index == 2 ? Q(shuffle_epi32)(all, 0xAA)
                        : Q(shuffle_epi32)(all, 0xFF);
#endif
}

/* Functions, because `and`, `or` and `xor` cannot be pasted in C++. */
#if LANES == 16
DS3DI_INLINE VEC ds3di_simd(vec_bit_and)(VEC a, VEC b) { return _mm512_and_si512(a, b); }
DS3DI_INLINE VEC ds3di_simd(vec_bit_or)(VEC a, VEC b) { return _mm512_or_si512(a, b); }
DS3DI_INLINE VEC ds3di_simd(vec_bit_xor)(VEC a, VEC b) { return _mm512_xor_si512(a, b); }
#elif LANES == 8
DS3DI_INLINE VEC ds3di_simd(vec_bit_and)(VEC a, VEC b) { return _mm256_and_si256(a, b); }
DS3DI_INLINE VEC ds3di_simd(vec_bit_or)(VEC a, VEC b) { return _mm256_or_si256(a, b); }
DS3DI_INLINE VEC ds3di_simd(vec_bit_xor)(VEC a, VEC b) { return _mm256_xor_si256(a, b); }
#else
DS3DI_INLINE VEC ds3di_simd(vec_bit_and)(VEC a, VEC b) { return Q(and_si128)(a, b); }
DS3DI_INLINE VEC ds3di_simd(vec_bit_or)(VEC a, VEC b) { return Q(or_si128)(a, b); }
DS3DI_INLINE VEC ds3di_simd(vec_bit_xor)(VEC a, VEC b) { return Q(xor_si128)(a, b); }
#endif

#include "division.inc.h"
#include "quads.inc.h"

/* The unaligned word at `base` + `scale` * index, for four indices. These inserts beat AVX2's gather instruction. */
DS3DI_INLINE QUAD ds3di_simd(quad_gather)(const void *base, const uint32_t *indices, size_t scale)
{
    uint64_t pairs[2]; /* two indices in each load, since loads are what limits a gather */
    int32_t words[4];
    memcpy(&pairs[0], indices, 8);
    memcpy(&pairs[1], indices + 2, 8);
    memcpy(&words[0], (const char *)base + scale * (uint32_t)pairs[0], 4);
    memcpy(&words[1], (const char *)base + scale * (uint32_t)(pairs[0] >> 32), 4);
    memcpy(&words[2], (const char *)base + scale * (uint32_t)pairs[1], 4);
    memcpy(&words[3], (const char *)base + scale * (uint32_t)(pairs[1] >> 32), 4);
    return Q(setr_epi32)(words[0], words[1], words[2], words[3]);
}

#if LANES == 16
#include "avx512.inc.h"
#else
DS3DI_INLINE VEC ds3di_simd(vec_select)(VEC mask, VEC set, VEC clear)
{
#if defined(DS3DI_X86_BACKEND) && defined(DS3DI_GCC) && (LANES == 8 || defined(__AVX__))
    /* gcc puts a comparison before its own blend wherever a mask is used twice. */
    __asm__("vpblendvb {%3, %2, %1, %0|%0, %1, %2, %3}" : "=x"(clear) : "x"(clear), "xm"(set), "x"(mask));
    return clear;
#elif defined(DS3DI_X86_BACKEND) && defined(DS3DI_GCC)
    __asm__("pblendvb {%2, %1, %0|%0, %1, %2}" : "+x"(clear) : "x"(set), "Yz"(mask));
    return clear;
#else
    return V(blendv_epi8)(clear, set, mask);
#endif
}

DS3DI_INLINE VEC ds3di_simd(vec_mix_bits)(VEC bits, VEC set, VEC clear)
{
    return VXOR(clear, VAND(VXOR(clear, set), bits));
}

DS3DI_INLINE bool ds3di_simd(vec_any)(VEC mask) { return V(movemask_epi8)(mask) != 0; }
DS3DI_INLINE bool ds3di_simd(vec_all)(VEC mask) { return V(movemask_ps)(VFLOAT(mask)) == (1 << LANES) - 1; }

/* A bit for each of four vectors that is not all zero. Their lanes must be below 128. */
DS3DI_INLINE uint32_t ds3di_simd(vec_nonzero)(VEC a, VEC b, VEC c, VEC d)
{
    const VEC bytes = V(packs_epi16)(V(packs_epi32)(a, b), V(packs_epi32)(c, d));
    const uint32_t quads = (uint32_t)V(movemask_ps)(VFLOAT(V(cmpgt_epi32)(bytes, VZERO)));
    return LANES == 8 ? (quads | quads >> 4) & 15 : quads;
}

DS3DI_INLINE VEC ds3di_simd(vec_floor_of)(VECF value)
{
#if defined(DS3DI_X86_BACKEND) || defined(SIMDE_X86_SSE4_1_NATIVE)
    return V(cvttps_epi32)(V(floor_ps)(value));
#else /* SIMDe would call libm */
    const VEC truncated = V(cvttps_epi32)(value);
    return V(add_epi32)(truncated, VBITS(V(cmplt_ps)(value, V(cvtepi32_ps)(truncated))));
#endif
}

#if LANES == 8
DS3DI_INLINE VEC ds3di_simd(vec_join)(QUAD low, QUAD high)
{
    return _mm256_inserti128_si256(_mm256_castsi128_si256(low), high, 1);
}

DS3DI_INLINE VEC ds3di_simd(vec_iota)(void) { return V(setr_epi32)(0, 1, 2, 3, 4, 5, 6, 7); }

DS3DI_INLINE VEC ds3di_simd(vec_gather)(const void *base, const uint32_t *indices, size_t scale)
{
    return ds3di_simd(vec_join)(ds3di_simd(quad_gather)(base, indices, scale),
                                ds3di_simd(quad_gather)(base, indices + 4, scale));
}

/* Sixteen bytes in every QUAD of a vector, as shuffle_epi8 wants its table. */
DS3DI_INLINE VEC ds3di_simd(vec_table)(const uint8_t *bytes) { return _mm256_broadcastsi128_si256(QLOAD(bytes)); }

/* The last lane in every lane. */
DS3DI_INLINE VEC ds3di_simd(vec_last)(VEC value) { return _mm256_permutevar8x32_epi32(value, VSPLAT(7)); }

/* In each lane, the sum of the lanes up to it. */
DS3DI_INLINE VEC ds3di_simd(vec_prefix)(VEC value)
{
    value = V(add_epi32)(value, _mm256_slli_si256(value, 4));
    value = V(add_epi32)(value, _mm256_slli_si256(value, 8));
    const VEC totals = V(shuffle_epi32)(value, 0xFF);
    return V(add_epi32)(value, _mm256_permute2x128_si256(totals, totals, 0x08));
}

/* One record in each QUAD: those of a lane and of the lane four further on. */
DS3DI_INLINE VEC ds3di_simd(vec_load_record)(const char *base, const uint32_t *offsets)
{
    return ds3di_simd(vec_join)(QLOAD(base + offsets[0]), QLOAD(base + offsets[4]));
}
#else
DS3DI_INLINE VEC ds3di_simd(vec_iota)(void) { return V(setr_epi32)(0, 1, 2, 3); }

DS3DI_INLINE VEC ds3di_simd(vec_gather)(const void *base, const uint32_t *indices, size_t scale)
{
    return ds3di_simd(quad_gather)(base, indices, scale);
}

DS3DI_INLINE VEC ds3di_simd(vec_table)(const uint8_t *bytes) { return QLOAD(bytes); }
DS3DI_INLINE VEC ds3di_simd(vec_last)(VEC value) { return V(shuffle_epi32)(value, 0xFF); }

DS3DI_INLINE VEC ds3di_simd(vec_prefix)(VEC value)
{
    value = V(add_epi32)(value, Q(slli_si128)(value, 4));
    return V(add_epi32)(value, Q(slli_si128)(value, 8));
}

DS3DI_INLINE VEC ds3di_simd(vec_load_record)(const char *base, const uint32_t *offsets)
{
    return QLOAD(base + offsets[0]);
}
#endif

/* The lanes of `first` and then of `second`, as halfwords. They must be below 65,536. */
DS3DI_INLINE VEC ds3di_simd(vec_narrow)(VEC first, VEC second)
{
#if LANES == 8
    return _mm256_permute4x64_epi64(V(packus_epi32)(first, second), 0xD8);
#else
    return V(packus_epi32)(first, second);
#endif
}
#endif

/* One register has no tail. */
DS3DI_INLINE void ds3di_simd(vec_store_tail)(uint32_t *to, VEC value, bool tail) { (void)tail, VSTORE(to, value); }
DS3DI_INLINE VEC ds3di_simd(vec_load_tail)(const uint32_t *from, bool tail) { return (void)tail, VLOAD(from); }

/* A mask of the lanes in which the one bit `bit` is set. */
DS3DI_INLINE VEC ds3di_simd(vec_has)(VEC word, uint32_t bit)
{
    return V(cmpeq_epi32)(VAND(word, VSPLAT(bit)), VSPLAT(bit));
}

/* The low halves of `low` and `high`, as a pair. */
DS3DI_INLINE VEC ds3di_simd(vec_pair)(VEC low, VEC high) { return V(blend_epi16)(low, V(slli_epi32)(high, 16), 0xAA); }

/* The high halves of `a` and `b`, as a pair. */
DS3DI_INLINE VEC ds3di_simd(vec_highs)(VEC a, VEC b) { return V(blend_epi16)(V(srli_epi32)(a, 16), b, 0xAA); }

/* The low half, in both halves. */
DS3DI_INLINE VEC ds3di_simd(vec_twice)(VEC half)
{
    static const uint8_t order[16] = {0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13};
    return V(shuffle_epi8)(half, VTABLE(order));
}

DS3DI_INLINE VEC ds3di_simd(vec_high_twice)(VEC pair)
{
    static const uint8_t order[16] = {2, 3, 2, 3, 6, 7, 6, 7, 10, 11, 10, 11, 14, 15, 14, 15};
    return V(shuffle_epi8)(pair, VTABLE(order));
}

/* x86 multiplies the even lanes into 64 bits, and then the odd ones. */
DS3DI_INLINE VEC ds3di_simd(vec_high_product)(VEC a, VEC b)
{
    const VEC even = V(mul_epi32)(a, b), odd = V(mul_epi32)(V(srli_epi64)(a, 32), V(srli_epi64)(b, 32));
    return V(blend_epi16)(V(srli_epi64)(even, 30), V(slli_epi64)(odd, 2), 0xCC);
}

/* The sum of a pair of small numbers. */
DS3DI_INLINE VEC ds3di_simd(vec_add_halves)(VEC pair) { return V(madd_epi16)(pair, VSPLAT(0x00010001)); }

/* half * f >> 9 in each half, for f below 256 and even halves. What a weight holds is the two operations' own affair:
 * here it is 128 f in both halves. */
DS3DI_INLINE VEC ds3di_simd(vec_weight)(VEC f) { return V(slli_epi16)(VTWICE(f), 7); }
DS3DI_INLINE VEC ds3di_simd(vec_weighted)(VEC weight, VEC pair) { return V(mulhi_epi16)(weight, pair); }

/* Narrower cases of the high half of an unsigned product, which are cheaper where there is no instruction for it. */
DS3DI_INLINE VEC ds3di_simd(vec_carry)(VEC a, VEC b) { return V(mulhi_epu16)(a, b); }
DS3DI_INLINE VEC ds3di_simd(vec_carry_low)(VEC a, VEC b) { return V(mulhi_epu16)(a, b); }

/* ((byte + 1) * k - 1) >> 6 for six-bit bytes, which equals the high half of (1024 byte + 1023) k. Byte 3 has five
 * bits, and shifts by 5. The factors k, 1 to 64, are pairs: those of bytes 0 and 2, and those of bytes 1 and 3. */
DS3DI_INLINE VEC ds3di_simd(vec_modulate)(VEC bytes, VEC even, VEC odd)
{
    const VEC evens = V(mulhi_epu16)(VOR(V(slli_epi16)(bytes, 10), VSPLAT(0x03FF03FF)), even);
    const VEC odds = V(mulhi_epu16)(VOR(V(mullo_epi16)(bytes, VSPLAT(4 | 8 << 16)), VSPLAT(0x07FF03FF)), odd);
    return VOR(evens, V(slli_epi16)(odds, 8));
}

/* byte * k >> 8 for each signed byte, with factors from 0 to 256 in such pairs. */
DS3DI_INLINE VEC ds3di_simd(vec_scale_signed)(VEC bytes, VEC even, VEC odd)
{
    const VEC evens = V(mulhi_epi16)(V(slli_epi16)(bytes, 8), even);
    const VEC odds = V(mullo_epi16)(V(srai_epi16)(bytes, 8), odd);
    return VOR(VAND(evens, VSPLAT(0x00FF00FF)), VAND(odds, VSPLAT(0xFF00FF00)));
}

/* A quotient that is good to 2^-15, for users that correct it in integers. */
DS3DI_INLINE VECF ds3di_simd(vec_estimate)(VECF dividend, VECF divisor)
{
#if LANES > 4
    return VDIVIDE(dividend, divisor);
#else
    return ds3di_simd(quad_estimate)(dividend, divisor);
#endif
}

/* Such a quotient, below 2^22, as an integer. Other forms round it to the nearest. */
DS3DI_INLINE VEC ds3di_simd(vec_quotient)(VECF dividend, VECF divisor)
{
    return V(cvttps_epi32)(VESTIMATE(dividend, divisor));
}

/* A byte for each lane. Reads sixteen. */
DS3DI_INLINE VEC ds3di_simd(vec_bytes)(const uint8_t *bytes) { return V(cvtepu8_epi32)(QLOAD(bytes)); }

/* A halfword for each lane. */
DS3DI_INLINE VEC ds3di_simd(vec_halfwords)(const uint16_t *halfwords)
{
#if LANES == 16
    return V(cvtepu16_epi32)(_mm256_loadu_si256((const __m256i *)(const void *)halfwords));
#elif LANES == 8
    return V(cvtepu16_epi32)(QLOAD(halfwords));
#else
    int64_t four;
    memcpy(&four, halfwords, sizeof four);
    return Q(unpacklo_epi16)(Q(set_epi64x)(0, four), VZERO);
#endif
}

/* out[k] gets word k of a, b, c and d, within each QUAD. */
DS3DI_INLINE void ds3di_simd(vec_transpose)(VEC *out, VEC a, VEC b, VEC c, VEC d)
{
    const VEC ab_low = V(unpacklo_epi32)(a, b), ab_high = V(unpackhi_epi32)(a, b);
    const VEC cd_low = V(unpacklo_epi32)(c, d), cd_high = V(unpackhi_epi32)(c, d);
    out[0] = V(unpacklo_epi64)(ab_low, cd_low);
    out[1] = V(unpackhi_epi64)(ab_low, cd_low);
    out[2] = V(unpacklo_epi64)(ab_high, cd_high);
    out[3] = V(unpackhi_epi64)(ab_high, cd_high);
}

/* Reads a record of four words for each lane, at that lane's byte offset, and gives a vector for each word. */
DS3DI_INLINE void ds3di_simd(vec_load_records)(VEC *words, const void *base, const uint32_t *offsets)
{
    const char *from = (const char *)base;
    ds3di_simd(vec_transpose)(
        words, ds3di_simd(vec_load_record)(from, offsets), ds3di_simd(vec_load_record)(from, offsets + 1),
        ds3di_simd(vec_load_record)(from, offsets + 2), ds3di_simd(vec_load_record)(from, offsets + 3));
}
