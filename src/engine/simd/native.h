/* *Native forms* replace what SIMDe, or operations.inc.h on top of it, would emulate at length on NEON and
 * WebAssembly. Each has the name and the meaning of the intrinsic or operation that it replaces, on four lanes. This
 * file has those that the vector extension of gcc and clang can state for both, and neon.h and wasm.h have the rest.
 *
 * To add one, define ds3di_native_NAME, and the macro DS3DI_NATIVE_NAME by which Q(NAME), V(NAME) and VOP(NAME) find
 * it. */
#ifndef DS3DI_SIMD_NATIVE_H
#define DS3DI_SIMD_NATIVE_H

#include "../base/backends.h"

/* The second of a list. So this is the name after the comma if `marker` is a macro for "~, name", else `otherwise`. */
#define DS3DI_NATIVE_OR(marker, otherwise) DS3DI_SECOND(marker, otherwise, ~)
#define DS3DI_SECOND(first, second, ...) second

#if defined(DS3DI_GNU) && (defined(SIMDE_ARM_NEON_A32V7_NATIVE) || defined(SIMDE_WASM_SIMD128_NATIVE))
#define DS3DI_HAS_NATIVE_FORMS 1

typedef simde__m128i ds3di_quad;
typedef uint8_t ds3di_u8x16 __attribute__((vector_size(16)));
typedef uint16_t ds3di_u16x8 __attribute__((vector_size(16)));
typedef int16_t ds3di_s16x8 __attribute__((vector_size(16)));
typedef uint32_t ds3di_u32x4 __attribute__((vector_size(16)));
typedef int32_t ds3di_s32x4 __attribute__((vector_size(16)));
typedef uint64_t ds3di_u64x2 __attribute__((vector_size(16)));

/* The elements of a and then b, both taken as `type`, that the constant indices name. */
#if defined(__clang__)
#define DS3DI_SHUFFLE(type, a, b, ...) ((ds3di_quad)__builtin_shufflevector((type)(a), (type)(b), __VA_ARGS__))
#else
#define DS3DI_SHUFFLE(type, a, b, ...)                                                                                 \
    ((ds3di_quad)__builtin_shuffle((type)(a), (type)(b), __extension__(type){__VA_ARGS__}))
#endif

/* SIMDe copies bytes, which gcc may take through its integer registers. */
typedef uint32_t ds3di_any_u32x4 __attribute__((vector_size(16), aligned(1), may_alias));
#define DS3DI_NATIVE_loadu_si128 ~, ds3di_native_loadu_si128
DS3DI_INLINE ds3di_quad ds3di_native_loadu_si128(const void *from)
{
    return (ds3di_quad) * (const ds3di_any_u32x4 *)from;
}
#define DS3DI_NATIVE_storeu_si128 ~, ds3di_native_storeu_si128
DS3DI_INLINE void ds3di_native_storeu_si128(void *to, ds3di_quad value) { *(ds3di_any_u32x4 *)to = (ds3di_u32x4)value; }

/* Gives a vector back, with the compiler knowing nothing of it. That keeps it from rewriting what follows for the
 * worse. */
DS3DI_INLINE ds3di_quad ds3di_unknown(ds3di_quad value)
{
#if defined(SIMDE_WASM_SIMD128_NATIVE)
    __asm__("" : "+r"(value));
#elif defined(DS3DI_GCC)
    __asm__("" : "+w"(value));
#endif
    return value;
}

/* Each AND and OR with a known mask would become a selection, which costs more. */
#define DS3DI_NATIVE_cmpeq_epi32 ~, ds3di_native_cmpeq_epi32
DS3DI_INLINE ds3di_quad ds3di_native_cmpeq_epi32(ds3di_quad a, ds3di_quad b)
{
    return ds3di_unknown((ds3di_quad)((ds3di_s32x4)a == (ds3di_s32x4)b));
}
#define DS3DI_NATIVE_cmpgt_epi32 ~, ds3di_native_cmpgt_epi32
DS3DI_INLINE ds3di_quad ds3di_native_cmpgt_epi32(ds3di_quad a, ds3di_quad b)
{
    return ds3di_unknown((ds3di_quad)((ds3di_s32x4)a > (ds3di_s32x4)b));
}

#define DS3DI_NATIVE_shuffle_epi32 ~, ds3di_native_shuffle_epi32
#define ds3di_native_shuffle_epi32(a, order)                                                                           \
    DS3DI_SHUFFLE(ds3di_u32x4, a, a, (order)&3, (order) >> 2 & 3, (order) >> 4 & 3, (order) >> 6)

#define DS3DI_NATIVE_unpacklo_epi64 ~, ds3di_native_unpacklo_epi64
DS3DI_INLINE ds3di_quad ds3di_native_unpacklo_epi64(ds3di_quad a, ds3di_quad b)
{
    return DS3DI_SHUFFLE(ds3di_u64x2, a, b, 0, 2);
}
#define DS3DI_NATIVE_unpackhi_epi64 ~, ds3di_native_unpackhi_epi64
DS3DI_INLINE ds3di_quad ds3di_native_unpackhi_epi64(ds3di_quad a, ds3di_quad b)
{
    return DS3DI_SHUFFLE(ds3di_u64x2, a, b, 1, 3);
}

/* Shifts. A count is less than the element's width, and need not be a constant expression. */
#define DS3DI_NATIVE_slli_epi16 ~, ds3di_native_slli_epi16
DS3DI_INLINE ds3di_quad ds3di_native_slli_epi16(ds3di_quad a, int count)
{
    return (ds3di_quad)((ds3di_u16x8)a << count);
}
#define DS3DI_NATIVE_srli_epi16 ~, ds3di_native_srli_epi16
DS3DI_INLINE ds3di_quad ds3di_native_srli_epi16(ds3di_quad a, int count)
{
    return (ds3di_quad)((ds3di_u16x8)a >> count);
}
#define DS3DI_NATIVE_srai_epi16 ~, ds3di_native_srai_epi16
DS3DI_INLINE ds3di_quad ds3di_native_srai_epi16(ds3di_quad a, int count)
{
    return (ds3di_quad)((ds3di_s16x8)a >> count);
}
#define DS3DI_NATIVE_slli_epi32 ~, ds3di_native_slli_epi32
DS3DI_INLINE ds3di_quad ds3di_native_slli_epi32(ds3di_quad a, int count)
{
    return (ds3di_quad)((ds3di_u32x4)a << count);
}
#define DS3DI_NATIVE_srli_epi32 ~, ds3di_native_srli_epi32
DS3DI_INLINE ds3di_quad ds3di_native_srli_epi32(ds3di_quad a, int count)
{
    return (ds3di_quad)((ds3di_u32x4)a >> count);
}
#define DS3DI_NATIVE_srai_epi32 ~, ds3di_native_srai_epi32
DS3DI_INLINE ds3di_quad ds3di_native_srai_epi32(ds3di_quad a, int count)
{
    return (ds3di_quad)((ds3di_s32x4)a >> count);
}

/* For WebAssembly, clang shifts lane by lane unless it spreads the count just where it is used. */
DS3DI_INLINE int ds3di_shift_count(ds3di_quad count)
{
    int lowest = ((ds3di_s32x4)count)[0];
#if defined(SIMDE_WASM_SIMD128_NATIVE)
    __asm__ volatile("" : "+r"(lowest));
#endif
    return lowest;
}
#define DS3DI_NATIVE_sll_epi32 ~, ds3di_native_sll_epi32
DS3DI_INLINE ds3di_quad ds3di_native_sll_epi32(ds3di_quad a, ds3di_quad count)
{
    return ds3di_native_slli_epi32(a, ds3di_shift_count(count));
}
#define DS3DI_NATIVE_srl_epi32 ~, ds3di_native_srl_epi32
DS3DI_INLINE ds3di_quad ds3di_native_srl_epi32(ds3di_quad a, ds3di_quad count)
{
    return ds3di_native_srli_epi32(a, ds3di_shift_count(count));
}

/* As plain arithmetic, a product and a sum can become one instruction. */
#define DS3DI_NATIVE_mullo_epi32 ~, ds3di_native_mullo_epi32
DS3DI_INLINE ds3di_quad ds3di_native_mullo_epi32(ds3di_quad a, ds3di_quad b)
{
    return (ds3di_quad)((ds3di_u32x4)a * (ds3di_u32x4)b);
}

#define DS3DI_NATIVE_setr_epi32 ~, ds3di_native_setr_epi32
DS3DI_INLINE ds3di_quad ds3di_native_setr_epi32(int32_t a, int32_t b, int32_t c, int32_t d)
{
    const ds3di_s32x4 lanes = {a, b, c, d};
    return (ds3di_quad)lanes;
}

#define DS3DI_NATIVE_mullo_epi16 ~, ds3di_native_mullo_epi16
DS3DI_INLINE ds3di_quad ds3di_native_mullo_epi16(ds3di_quad a, ds3di_quad b)
{
    return (ds3di_quad)((ds3di_u16x8)a * (ds3di_u16x8)b);
}

/* Only for bytes of `b` that are not negative, and sums that fit. */
#define DS3DI_NATIVE_maddubs_epi16 ~, ds3di_native_maddubs_epi16
DS3DI_INLINE ds3di_quad ds3di_native_maddubs_epi16(ds3di_quad a, ds3di_quad b)
{
    return (ds3di_quad)(((ds3di_u16x8)a & 255) * ((ds3di_u16x8)b & 255) +
                        ((ds3di_u16x8)a >> 8) * ((ds3di_u16x8)b >> 8));
}

#define DS3DI_NATIVE_twice ~, ds3di_native_twice
DS3DI_INLINE ds3di_quad ds3di_native_twice(ds3di_quad half)
{
    return DS3DI_SHUFFLE(ds3di_u16x8, half, half, 0, 0, 2, 2, 4, 4, 6, 6);
}

#define DS3DI_NATIVE_high_twice ~, ds3di_native_high_twice
DS3DI_INLINE ds3di_quad ds3di_native_high_twice(ds3di_quad pair)
{
    return DS3DI_SHUFFLE(ds3di_u16x8, pair, pair, 1, 1, 3, 3, 5, 5, 7, 7);
}

#define DS3DI_NATIVE_carry_low ~, ds3di_native_carry_low
DS3DI_INLINE ds3di_quad ds3di_native_carry_low(ds3di_quad a, ds3di_quad b)
{
    return (ds3di_quad)((ds3di_u32x4)a * ((ds3di_u32x4)b & 0xFFFF) >> 16);
}

/* The high bytes of two vectors of halfwords, as the even and the odd bytes of one. */
DS3DI_INLINE ds3di_quad ds3di_high_bytes(ds3di_u16x8 evens, ds3di_u16x8 odds)
{
#if defined(SIMDE_WASM_SIMD128_NATIVE)
    return (ds3di_quad)(evens >> 8 | (odds & 0xFF00));
#else
    return DS3DI_SHUFFLE(ds3di_u8x16, evens, odds, 1, 17, 3, 19, 5, 21, 7, 23, 9, 25, 11, 27, 13, 29, 15, 31);
#endif
}

#define DS3DI_NATIVE_scale_signed ~, ds3di_native_scale_signed
DS3DI_INLINE ds3di_quad ds3di_native_scale_signed(ds3di_quad bytes, ds3di_quad even, ds3di_quad odd)
{
    const ds3di_s16x8 evens = (ds3di_s16x8)((ds3di_u16x8)bytes << 8) >> 8, odds = (ds3di_s16x8)bytes >> 8;
    return ds3di_high_bytes((ds3di_u16x8)evens * (ds3di_u16x8)even, (ds3di_u16x8)odds * (ds3di_u16x8)odd);
}
#endif

#endif
