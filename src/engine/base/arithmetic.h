/* Small integer and floating-point operations, in forms that give the same bits with every compiler and flag. */
#ifndef DS3DI_BASE_ARITHMETIC_H
#define DS3DI_BASE_ARITHMETIC_H

#include "compiler.h"

/* The field of `count` bits, fewer than 32, that starts at bit `low`. */
DS3DI_INLINE uint32_t ds3di_bits(uint32_t word, int low, int count) { return word >> low & ((1U << count) - 1); }

/* A word as a two's complement number. C99 leaves the plain cast to the implementation; this form costs nothing. */
DS3DI_INLINE int32_t ds3di_s32(uint32_t word) { return word >> 31 ? -(int32_t)~word - 1 : (int32_t)word; }
DS3DI_INLINE int64_t ds3di_s64(uint64_t word) { return word >> 63 ? -(int64_t)~word - 1 : (int64_t)word; }

/* Division by a power of two, rounding down. C99 leaves >> of a negative number to the implementation too. */
DS3DI_INLINE int32_t ds3di_shr(int32_t value, int count) { return value < 0 ? ~(~value >> count) : value >> count; }
DS3DI_INLINE int64_t ds3di_shr64(int64_t value, int count) { return value < 0 ? ~(~value >> count) : value >> count; }

/* The low `count` bits of a word, as a two's complement number. */
DS3DI_INLINE int32_t ds3di_signed(uint32_t word, int count)
{
    return ds3di_shr(ds3di_s32(word << (32 - count)), 32 - count);
}

/* A word as a pair of 16-bit values: half 0 (the low one) or 1 as a signed number, and the word of two halves. */
DS3DI_INLINE int32_t ds3di_half(uint32_t word, int index) { return ds3di_signed(word >> 16 * index, 16); }
DS3DI_INLINE uint32_t ds3di_halves(uint32_t low, uint32_t high) { return (low & 0xFFFF) | high << 16; }

/* a - b, wrapping to 32 bits. */
DS3DI_INLINE int32_t ds3di_difference(int32_t a, int32_t b) { return ds3di_s32((uint32_t)a - (uint32_t)b); }

/* The bits of `set` where `mask` has them, and elsewhere those of `clear`. Unlike ?: it never becomes a branch. */
DS3DI_INLINE uint32_t ds3di_mix_bits(uint32_t mask, uint32_t set, uint32_t clear)
{
    return clear ^ ((clear ^ set) & mask);
}

DS3DI_INLINE int32_t ds3di_abs(int32_t value) { return value < 0 ? -value : value; }
DS3DI_INLINE int64_t ds3di_abs64(int64_t value) { return value < 0 ? -value : value; }
DS3DI_INLINE int32_t ds3di_min(int32_t a, int32_t b) { return a < b ? a : b; }
DS3DI_INLINE int32_t ds3di_max(int32_t a, int32_t b) { return a > b ? a : b; }
DS3DI_INLINE int32_t ds3di_clamp(int32_t value, int32_t low, int32_t high)
{
    return ds3di_min(ds3di_max(value, low), high);
}

/* A hash of two words, `bits` wide, for the renderer's tables. It is not the stored hash of textures. */
DS3DI_INLINE uint32_t ds3di_hash_words(uint32_t a, uint32_t b, int bits)
{
    return (a * 0x9E3779B1U + b) * 0x85EBCA6BU >> (32 - bits);
}

/* Whether a product of doubles, and ds3di_divide_doubles, keep 53 bits under every flag. The x87's precision is a mode
 * (-mpc32, Direct3D 9), and other processors have estimates that a compiler may use for a division. */
#if defined(DS3DI_ARM64) || defined(DS3DI_ARM32) || defined(__wasm__) || (defined(DS3DI_MSVC) && defined(_M_X64)) ||   \
    (defined(__SSE2_MATH__) && (__FLT_EVAL_METHOD__ == 0 || __FLT_EVAL_METHOD__ == 16))
#define DS3DI_TRUE_DOUBLES true
#else
#define DS3DI_TRUE_DOUBLES false
#endif

DS3DI_INLINE double ds3di_divide_doubles(double dividend, double divisor)
{
#if defined(DS3DI_GNU) && defined(DS3DI_ARM64) /* -mlow-precision-div and -mrecip would make it an estimate */
    __asm__("fdiv %d0, %d1, %d2" : "=w"(dividend) : "w"(dividend), "w"(divisor));
    return dividend;
#else
    return dividend / divisor;
#endif
}

#endif
