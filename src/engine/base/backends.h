/* Which back ends are compiled, which of them this processor can run, and how a call reaches the chosen one.
 *
 * A function that differs between back ends exists as NAME_scalar, which is written by hand, and as NAME_simde,
 * NAME_sse41 and NAME_avx2, which simd/each_backend.inc.h compiles from one text. DS3DI_DISPATCH calls the right one.
 * Only the renderer's pixels gain from sixteen lanes. They also have NAME_avx512, which DS3DI_DISPATCH_WIDE reaches.
 */
#ifndef DS3DI_BASE_BACKENDS_H
#define DS3DI_BASE_BACKENDS_H

#include "arithmetic.h"

#if defined(DS3DI_X86) && !defined(DS3D_NO_X86)
#define DS3DI_HAS_X86 1
#include <immintrin.h>
#if defined(_MSC_VER)
#include <intrin.h>
#if defined(__clang__) /* for an MSVC target, clang's immintrin.h hides what the flags do not enable */
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <avx512fintrin.h>
#include <avx512bwintrin.h>
#include <avx512dqintrin.h>
#endif
#else
#include <cpuid.h>
#endif
#endif

/* On big-endian targets SIMDe reorders lanes that are written at one width and read at another. */
#if !defined(DS3D_NO_SIMDE) && !(defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__)
#if defined(__has_include)
#if __has_include(<simde/x86/sse4.1.h>)
#define DS3DI_HAS_SIMDE 1
#if defined(__clang__) && !defined(__GNUC__) && !defined(__SSE__) && !defined(__cplusplus)
#include <stdatomic.h> /* SIMDe then uses a fence of C11's, and forgets its header */
#endif
#include <simde/x86/sse4.1.h>
#endif
#endif
#if !defined(DS3DI_HAS_SIMDE) && (defined(DS3DI_ARM32) || defined(DS3DI_ARM64) || defined(__wasm__))
#pragma message(                                                                                                       \
    "ds3d: without SIMDe on the include path, only the scalar back end is built (DS3D_NO_SIMDE accepts that)")
#endif
#endif

#if defined(DS3DI_HAS_SIMDE)
#define DS3DI_IF_SIMDE(...) __VA_ARGS__
#else
#define DS3DI_IF_SIMDE(...)
#endif
#if defined(DS3DI_HAS_X86)
#define DS3DI_IF_X86(...) __VA_ARGS__
#else
#define DS3DI_IF_X86(...)
#endif

/* Runs `function`_scalar, _simde, _sse41 or _avx2. An engine keeps a number and not a function pointer, so that memcpy
 * can move it. `function` may start with an assignment or with `return`. */
/* clang-format off */
#define DS3DI_DISPATCH(backend, function, ...)                                                                         \
    do {                                                                                                               \
        (void)(backend);                                                                                               \
        DS3DI_IF_X86(if ((backend) >= DS3D_BACKEND_AVX2) function##_avx2(__VA_ARGS__); else)                           \
        DS3DI_IF_X86(if ((backend) == DS3D_BACKEND_SSE41) function##_sse41(__VA_ARGS__); else)                         \
        DS3DI_IF_SIMDE(if ((backend) == DS3D_BACKEND_SIMDE) function##_simde(__VA_ARGS__); else)                       \
        function##_scalar(__VA_ARGS__);                                                                                \
    } while (0)
#define DS3DI_DISPATCH_WIDE(backend, function, ...)                                                                    \
    do {                                                                                                               \
        DS3DI_IF_X86(if ((backend) == DS3D_BACKEND_AVX512) function##_avx512(__VA_ARGS__); else)                       \
        DS3DI_DISPATCH(backend, function, __VA_ARGS__);                                                                \
    } while (0)
/* clang-format on */

#if defined(DS3DI_HAS_X86)
typedef struct {
    uint32_t eax, ebx, ecx, edx;
} ds3di_cpuid_leaf;

static ds3di_cpuid_leaf ds3di_cpuid(uint32_t number)
{
    ds3di_cpuid_leaf leaf;
#if defined(_MSC_VER)
    int words[4];
    __cpuidex(words, (int)number, 0);
    memcpy(&leaf, words, sizeof leaf);
#else
    __cpuid_count(number, 0, leaf.eax, leaf.ebx, leaf.ecx, leaf.edx);
#endif
    return leaf;
}

/* XCR0: the registers that the operating system keeps across a task switch. Bits 1-2 are AVX's, and 5-7 AVX-512's. */
static uint32_t ds3di_saved_registers(void)
{
    uint32_t enabled;
#if defined(DS3DI_MSVC)
    enabled = (uint32_t)_xgetbv(0);
#else
    __asm__ volatile("xgetbv" : "=a"(enabled) : "c"(0) : "edx");
#endif
    return enabled;
}

static bool ds3di_cpu_has_sse41(void) { return ds3di_bits(ds3di_cpuid(1).ecx, 19, 1); }

static bool ds3di_cpu_has_avx2(void)
{
    const bool has_xgetbv_and_avx = ds3di_bits(ds3di_cpuid(1).ecx, 27, 2) == 3;
    return has_xgetbv_and_avx && (ds3di_saved_registers() & 6) == 6 && ds3di_cpuid(0).eax >= 7 &&
           ds3di_bits(ds3di_cpuid(7).ebx, 5, 1);
}

/* F, DQ, BW and VL. VBMI is not used, but it rules out processors before Ice Lake, which wide vectors slow down. */
static bool ds3di_cpu_has_avx512(void)
{
    const uint32_t wanted = 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31;

    if (!ds3di_cpu_has_avx2() || ds3di_bits(ds3di_saved_registers(), 5, 3) != 7)
        return false;
    const ds3di_cpuid_leaf leaf = ds3di_cpuid(7);
    return (leaf.ebx & wanted) == wanted && ds3di_bits(leaf.ecx, 1, 1);
}
#endif

static bool ds3di_backend_usable(unsigned backend)
{
    DS3DI_IF_X86(if (backend == DS3D_BACKEND_AVX512) return ds3di_cpu_has_avx512();)
    DS3DI_IF_X86(if (backend == DS3D_BACKEND_AVX2) return ds3di_cpu_has_avx2();)
    DS3DI_IF_X86(if (backend == DS3D_BACKEND_SSE41) return ds3di_cpu_has_sse41();)
    DS3DI_IF_SIMDE(if (backend == DS3D_BACKEND_SIMDE) return true;)
    return backend == DS3D_BACKEND_SCALAR;
}

unsigned ds3d_usable_backend(unsigned rank)
{
    for (unsigned backend = DS3D_BACKEND_AVX512; backend != DS3D_BACKEND_BEST; backend--)
        if (ds3di_backend_usable(backend) && rank-- == 0)
            return backend;
    return 0;
}

const char *ds3d_backend_name(unsigned backend)
{
    switch (backend) {
    case DS3D_BACKEND_SCALAR: return "scalar";
    case DS3D_BACKEND_SIMDE: return "simde";
    case DS3D_BACKEND_SSE41: return "sse4.1";
    case DS3D_BACKEND_AVX2: return "avx2";
    case DS3D_BACKEND_AVX512: return "avx512";
    default: return NULL;
    }
}

#endif
