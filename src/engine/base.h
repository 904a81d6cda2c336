/* Compiler hints, and arithmetic that gives the same bits with every compiler. */
#include <stdbool.h>
#include <string.h>

/* Which extensions the compiler has. For an MSVC target, clang has GNU's but defines _MSC_VER and not __GNUC__. */
#if defined(__GNUC__) || defined(__clang__)
#define DS3DI_GNU 1
#elif defined(_MSC_VER)
#define DS3DI_MSVC 1
#endif
#if defined(__GNUC__) && !defined(__clang__)
#define DS3DI_GCC 1
#endif

/* Which processor the code is for. ARM64EC is AArch64, though it defines the macros of x86-64. */
#if defined(__aarch64__) || defined(_M_ARM64) || defined(__arm64ec__) || defined(_M_ARM64EC)
#define DS3DI_ARM64 1
#elif defined(__arm__) || defined(_M_ARM)
#define DS3DI_ARM32 1
#elif defined(__x86_64__) || defined(_M_X64) || defined(__i386__) || defined(_M_IX86)
#define DS3DI_X86 1
#endif

/* MSVC has no inline assembly to hide a division in, but this overrides its /fp:fast up to the end of engine.h. */
#if defined(DS3DI_MSVC)
#pragma float_control(precise, on, push)
#endif

#define DS3DI_ALWAYS_INLINE static inline __attribute__((always_inline))
#if defined(DS3DI_GNU) && defined(__OPTIMIZE__)
#define DS3DI_INLINE DS3DI_ALWAYS_INLINE
#elif defined(DS3DI_MSVC)
#define DS3DI_INLINE static __forceinline
#else
#define DS3DI_INLINE static inline
#endif

#if defined(DS3DI_GNU)
#define DS3DI_NOINLINE static __attribute__((noinline))
#define DS3DI_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define DS3DI_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define DS3DI_NOINLINE static
#define DS3DI_LIKELY(condition) (condition)
#define DS3DI_UNLIKELY(condition) (condition)
#endif

/* A macro's value as a string literal. */
#define DS3DI_TEXT_OF(macro) DS3DI_QUOTE(macro)
#define DS3DI_QUOTE(text) #text

/* Before a loop of a few constant steps. */
#if defined(__clang__) && defined(__OPTIMIZE__)
#define DS3DI_UNROLL _Pragma("clang loop unroll_count(5)")
#elif defined(DS3DI_GCC) && __GNUC__ >= 8
#define DS3DI_UNROLL _Pragma("GCC unroll 5")
#else
#define DS3DI_UNROLL
#endif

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

DS3DI_INLINE int32_t ds3di_min(int32_t a, int32_t b) { return a < b ? a : b; }
DS3DI_INLINE int32_t ds3di_max(int32_t a, int32_t b) { return a > b ? a : b; }
DS3DI_INLINE int32_t ds3di_clamp(int32_t value, int32_t low, int32_t high)
{
    return ds3di_min(ds3di_max(value, low), high);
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

/* How much of a public struct that starts with its size the caller and the library have in common. A size of 0, as an
 * initialiser leaves it that does not name it, means the whole struct. */
static inline size_t ds3di_common_size(const void *given, size_t whole_size)
{
    uint32_t size;
    memcpy(&size, given, sizeof size);
    return size != 0 && size < whole_size ? size : whole_size;
}

/* Copies the caller's struct, which may be null, into a whole one, taking missing fields as zero. */
static inline void ds3di_read_sized(void *whole, size_t whole_size, const void *given)
{
    memset(whole, 0, whole_size);
    if (given)
        memcpy(whole, given, ds3di_common_size(given, whole_size));
}

/* The other way: fills as much of the caller's struct as it has, and leaves its size alone. */
static inline void ds3di_write_sized(void *given, const void *whole, size_t whole_size)
{
    const size_t size = ds3di_common_size(given, whole_size), skipped = sizeof(uint32_t);
    if (size > skipped)
        memcpy((char *)given + skipped, (const char *)whole + skipped, size - skipped);
}
