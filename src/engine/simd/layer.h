/* The vector layer. A VEC has LANES lanes of 32 bits and a QUAD always has four. V(op) and Q(op) name an x86
 * intrinsic at those widths. The entries below are what differs between widths, or what NEON does better natively.
 *
 * An intrinsic's immediate, such as the count of slli, must be a constant expression: on NEON, clang refuses even the
 * parameter of an inlined function.
 *
 * A mask has every bit of a lane set or clear. A pair is a lane used as two 16-bit halves, written (low, high). */

#if LANES == 8
#define VEC __m256i
#define VECF __m256
#define V(op) _mm256_##op
#define VWHOLE(op) _mm256_##op##_si256
#define VFLOAT _mm256_castsi256_ps
#define VBITS _mm256_castps_si256
#else
#define VEC QUAD
#define VECF QUADF
#define V(op) Q(op)
#define VWHOLE(op) Q(op##_si128)
#define VFLOAT Q(castsi128_ps)
#define VBITS Q(castps_si128)
#endif

#define VAND TIER(ds3di_vec_and)
#define VOR TIER(ds3di_vec_or)
#define VXOR TIER(ds3di_vec_xor)
#define VANDNOT(unwanted, value) VWHOLE(andnot)(unwanted, value)
#define VZERO VWHOLE(setzero)()
#define VSPLAT(word) V(set1_epi32)(ds3di_s32((uint32_t)(word)))
#define VLOAD(from) VWHOLE(loadu)((const VEC *)(const void *)(from))
/* SSE folds an aligned load into the instruction that uses it. */
#define VALIGNED(from) VWHOLE(load)((const VEC *)(const void *)(from))
#define VSTORE(to, value) VWHOLE(storeu)((VEC *)(void *)(to), value)
#define QLOAD(from) Q(loadu_si128)((const QUAD *)(const void *)(from))
#define QSTORE(to, value) Q(storeu_si128)((QUAD *)(void *)(to), value)
#define VSELECT TIER(ds3di_vec_select)
#define VANY TIER(ds3di_vec_any)
#define VALL TIER(ds3di_vec_all)
#define VPAIR TIER(ds3di_vec_pair)
#define VRAMP TIER(ds3di_vec_ramp)()
#define VGATHER TIER(ds3di_vec_gather)
#define VBYTES TIER(ds3di_vec_bytes)
#define VTABLE TIER(ds3di_vec_table)
#define VPREFIX TIER(ds3di_vec_prefix)
#define VLAST TIER(ds3di_vec_last)
#define VDIVIDE TIER(ds3di_vec_divide)
#define VLOAD_RECORDS TIER(ds3di_vec_load_records)
#define VESTIMATE TIER(ds3di_vec_estimate)
#define VNONZERO TIER(ds3di_vec_nonzero)
#define VHAS TIER(ds3di_vec_has)
#define VTWICE TIER(ds3di_vec_twice)
#define VADD_HALVES TIER(ds3di_vec_add_halves)

/* Word `index` of four that are aligned to 16 bytes, in every lane. */
#if LANES == 8 || defined(DS3DI_TIER_NEON)
#define VFIELD(words, index) VSPLAT((words)[index])
#else
#define VFIELD TIER(ds3di_vec_field)
DS3DI_INLINE VEC VFIELD(const uint32_t *words, int index)
{
    const QUAD all = Q(load_si128)((const QUAD *)(const void *)words);
    return index == 0   ? Q(shuffle_epi32)(all, 0x00)
           : index == 1 ? Q(shuffle_epi32)(all, 0x55)
           : index == 2 ? Q(shuffle_epi32)(all, 0xAA)
                        : Q(shuffle_epi32)(all, 0xFF);
}
#endif

/* Functions, because `and`, `or` and `xor` cannot be pasted in C++. */
#if LANES == 8
DS3DI_INLINE VEC VAND(VEC a, VEC b) { return _mm256_and_si256(a, b); }
DS3DI_INLINE VEC VOR(VEC a, VEC b) { return _mm256_or_si256(a, b); }
DS3DI_INLINE VEC VXOR(VEC a, VEC b) { return _mm256_xor_si256(a, b); }
#else
DS3DI_INLINE VEC VAND(VEC a, VEC b) { return Q(and_si128)(a, b); }
DS3DI_INLINE VEC VOR(VEC a, VEC b) { return Q(or_si128)(a, b); }
DS3DI_INLINE VEC VXOR(VEC a, VEC b) { return Q(xor_si128)(a, b); }
#endif

#include "division.h"

#if defined(DS3DI_TIER_NEON)
#include "neon.h"
#else
DS3DI_INLINE VEC VSELECT(VEC mask, VEC set, VEC clear)
{
#if defined(DS3DI_TIER_X86) && defined(DS3DI_GCC) && (LANES == 8 || defined(__AVX__))
    /* gcc puts a comparison before its own blend wherever a mask is used twice. */
    __asm__("vpblendvb {%3, %2, %1, %0|%0, %1, %2, %3}" : "=x"(clear) : "x"(clear), "xm"(set), "x"(mask));
    return clear;
#elif defined(DS3DI_TIER_X86) && defined(DS3DI_GCC)
    __asm__("pblendvb {%2, %1, %0|%0, %1, %2}" : "+x"(clear) : "x"(set), "Yz"(mask));
    return clear;
#else
    return V(blendv_epi8)(clear, set, mask);
#endif
}

DS3DI_INLINE bool VANY(VEC mask) { return V(movemask_epi8)(mask) != 0; }
DS3DI_INLINE bool VALL(VEC mask) { return V(movemask_ps)(VFLOAT(mask)) == (1 << LANES) - 1; }

/* A bit for each of four vectors that is not all zero. Their lanes must be below 128. */
DS3DI_INLINE uint32_t VNONZERO(VEC a, VEC b, VEC c, VEC d)
{
    const VEC bytes = V(packs_epi16)(V(packs_epi32)(a, b), V(packs_epi32)(c, d));
    const uint32_t quads = (uint32_t)V(movemask_ps)(VFLOAT(V(cmpgt_epi32)(bytes, VZERO)));
    return LANES == 8 ? (quads | quads >> 4) & 15 : quads;
}

/* A mask of the lanes in which the one bit `bit` is set. */
DS3DI_INLINE VEC VHAS(VEC word, uint32_t bit) { return V(cmpeq_epi32)(VAND(word, VSPLAT(bit)), VSPLAT(bit)); }

/* The low halves of `low` and `high`, as a pair. */
DS3DI_INLINE VEC VPAIR(VEC low, VEC high) { return V(blend_epi16)(low, V(slli_epi32)(high, 16), 0xAA); }

/* The low half, in both halves. */
DS3DI_INLINE VEC VTWICE(VEC half)
{
    static const uint8_t order[32] = {0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13,
                                      0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13};
    return V(shuffle_epi8)(half, VLOAD(order));
}

/* The sum of a pair of small numbers. */
DS3DI_INLINE VEC VADD_HALVES(VEC pair) { return V(madd_epi16)(pair, VSPLAT(0x00010001)); }

/* A quotient that is good to 2^-15, for users that correct it in integers. */
DS3DI_INLINE VECF VESTIMATE(VECF dividend, VECF divisor)
{
#if LANES == 8
    return VDIVIDE(dividend, divisor);
#else
    return TIER(ds3di_quad_estimate)(dividend, divisor);
#endif
}
#endif

/* The unaligned word at `base` + `scale` * index, for four indices. These inserts beat AVX2's gather instruction. */
DS3DI_INLINE QUAD TIER(ds3di_quad_gather)(const void *base, const uint32_t *indices, size_t scale)
{
    uint64_t pairs[2]; /* loads are what limits a gather */
    int32_t words[4];
    memcpy(&pairs[0], indices, 8);
    memcpy(&pairs[1], indices + 2, 8);
    memcpy(&words[0], (const char *)base + scale * (uint32_t)pairs[0], 4);
    memcpy(&words[1], (const char *)base + scale * (uint32_t)(pairs[0] >> 32), 4);
    memcpy(&words[2], (const char *)base + scale * (uint32_t)pairs[1], 4);
    memcpy(&words[3], (const char *)base + scale * (uint32_t)(pairs[1] >> 32), 4);
    return Q(setr_epi32)(words[0], words[1], words[2], words[3]);
}

#if LANES == 8
DS3DI_INLINE VEC TIER(ds3di_vec_join)(QUAD low, QUAD high)
{
    return _mm256_inserti128_si256(_mm256_castsi128_si256(low), high, 1);
}

DS3DI_INLINE VEC TIER(ds3di_vec_ramp)(void) { return V(setr_epi32)(0, 1, 2, 3, 4, 5, 6, 7); }

DS3DI_INLINE VEC VGATHER(const void *base, const uint32_t *indices, size_t scale)
{
    return TIER(ds3di_vec_join)(TIER(ds3di_quad_gather)(base, indices, scale),
                                TIER(ds3di_quad_gather)(base, indices + 4, scale));
}

/* Sixteen bytes in every QUAD of a vector, as shuffle_epi8 wants its table. */
DS3DI_INLINE VEC VTABLE(const uint8_t *bytes) { return _mm256_broadcastsi128_si256(QLOAD(bytes)); }

/* The last lane in every lane. */
DS3DI_INLINE VEC VLAST(VEC value) { return _mm256_permutevar8x32_epi32(value, VSPLAT(7)); }

/* In each lane, the sum of the lanes up to it. */
DS3DI_INLINE VEC VPREFIX(VEC value)
{
    value = V(add_epi32)(value, _mm256_slli_si256(value, 4));
    value = V(add_epi32)(value, _mm256_slli_si256(value, 8));
    const VEC totals = V(shuffle_epi32)(value, 0xFF);
    return V(add_epi32)(value, _mm256_permute2x128_si256(totals, totals, 0x08));
}

DS3DI_INLINE VEC TIER(ds3di_vec_load_record)(const char *base, const uint32_t *offsets)
{
    return TIER(ds3di_vec_join)(QLOAD(base + offsets[0]), QLOAD(base + offsets[4]));
}
#else
DS3DI_INLINE VEC TIER(ds3di_vec_ramp)(void) { return V(setr_epi32)(0, 1, 2, 3); }

DS3DI_INLINE VEC VGATHER(const void *base, const uint32_t *indices, size_t scale)
{
    return TIER(ds3di_quad_gather)(base, indices, scale);
}

DS3DI_INLINE VEC VTABLE(const uint8_t *bytes) { return QLOAD(bytes); }
DS3DI_INLINE VEC VLAST(VEC value) { return V(shuffle_epi32)(value, 0xFF); }

DS3DI_INLINE VEC VPREFIX(VEC value)
{
    value = V(add_epi32)(value, Q(slli_si128)(value, 4));
    return V(add_epi32)(value, Q(slli_si128)(value, 8));
}

DS3DI_INLINE VEC TIER(ds3di_vec_load_record)(const char *base, const uint32_t *offsets)
{
    return QLOAD(base + offsets[0]);
}
#endif

/* The lanes of `first` and then of `second`, as halfwords. They must be below 65,536. */
DS3DI_INLINE VEC TIER(ds3di_vec_narrow)(VEC first, VEC second)
{
#if LANES == 8
    return _mm256_permute4x64_epi64(V(packus_epi32)(first, second), 0xD8);
#else
    return V(packus_epi32)(first, second);
#endif
}

/* A byte for each lane. Reads sixteen. */
DS3DI_INLINE VEC VBYTES(const uint8_t *bytes) { return V(cvtepu8_epi32)(QLOAD(bytes)); }

DS3DI_INLINE void TIER(ds3di_vec_transpose)(VEC *out, VEC a, VEC b, VEC c, VEC d)
{
    const VEC ab_low = V(unpacklo_epi32)(a, b), ab_high = V(unpackhi_epi32)(a, b);
    const VEC cd_low = V(unpacklo_epi32)(c, d), cd_high = V(unpackhi_epi32)(c, d);
    out[0] = V(unpacklo_epi64)(ab_low, cd_low);
    out[1] = V(unpackhi_epi64)(ab_low, cd_low);
    out[2] = V(unpacklo_epi64)(ab_high, cd_high);
    out[3] = V(unpackhi_epi64)(ab_high, cd_high);
}

/* Reads a record of four words for each lane, at that lane's byte offset, and gives a vector for each word. */
DS3DI_INLINE void VLOAD_RECORDS(VEC *words, const void *base, const uint32_t *offsets)
{
    const char *from = (const char *)base;
    TIER(ds3di_vec_transpose)
    (words, TIER(ds3di_vec_load_record)(from, offsets), TIER(ds3di_vec_load_record)(from, offsets + 1),
     TIER(ds3di_vec_load_record)(from, offsets + 2), TIER(ds3di_vec_load_record)(from, offsets + 3));
}
