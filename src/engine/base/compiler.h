/* The public declarations, and macros that hide the differences between compilers. Every file of the engine includes
 * this one, directly or through another. */
#ifndef DS3DI_BASE_COMPILER_H
#define DS3DI_BASE_COMPILER_H

#include <stdbool.h>
#include <string.h>

#include "../../../include/ds3d.h"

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

/* Every function of the engine is static. Many take a constant `bool` or a constant set of bits, and rely on
 * DS3DI_INLINE to become one specialised copy for each value. */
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

/* Stops the build unless a constant condition holds. C99 has no _Static_assert. `name` says what failed. */
#define DS3DI_STATIC_ASSERT(name, condition) typedef char ds3di_assert_##name[(condition) ? 1 : -1]

/* States, for readers and for the static analyser, what the callers make sure of. Compilers make no use of it. */
#if defined(__clang_analyzer__)
#define DS3DI_GIVEN(condition) ((condition) ? (void)0 : __builtin_unreachable())
#else
#define DS3DI_GIVEN(condition) ((void)0)
#endif

/* Makes the compiler forget what it knows of an integer or a pointer. It then keeps a constant in a register, and
 * steps one pointer through a loop where it would step one for each offset from it. */
#if defined(DS3DI_GCC) || defined(__wasm__)
#define DS3DI_FORGET(variable) __asm__("" : "+r"(variable))
#else
#define DS3DI_FORGET(variable) ((void)0)
#endif

/* Goes before a loop of a few constant steps, to have it unrolled. */
#if defined(__clang__) && defined(__OPTIMIZE__)
#define DS3DI_UNROLL _Pragma("clang loop unroll_count(5)")
#elif defined(DS3DI_GCC) && __GNUC__ >= 8
#define DS3DI_UNROLL _Pragma("GCC unroll 5")
#else
#define DS3DI_UNROLL
#endif

#endif
