/* Compiles one file once for each vector back end, with that back end's names and instruction set:
 *
 *     #define DS3DI_KERNELS "../geometry/kernels.inc.h"    the path from this folder
 *     #include "../simd/each_backend.inc.h"
 *
 * That leaves out `avx512`, unless DS3DI_WIDE_KERNELS is defined too.
 *
 * Include every plain header that the kernels use beforehand, or it would be compiled for the first back end only.
 * scripts/single_header.py checks that. */
#include "names.h"

#if defined(DS3DI_KERNELS) && defined(DS3DI_HAS_SIMDE)
#include DS3DI_KERNELS
#endif

#if defined(DS3DI_KERNELS) && defined(DS3DI_HAS_X86)
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("sse4.1"))), apply_to = function)
#elif defined(DS3DI_GCC)
#pragma GCC push_options
#pragma GCC target("sse4.1")
#endif
#define DS3DI_COMPILING_SSE41
#include "spelling.inc.h"
#include DS3DI_KERNELS
#undef DS3DI_COMPILING_SSE41

#if defined(__clang__)
#pragma clang attribute pop
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(DS3DI_GCC)
#pragma GCC pop_options
#pragma GCC push_options
#pragma GCC target("avx2")
#endif
/* On 64-bit Windows gcc aligns the stack to 16 bytes, yet takes a 32-byte argument or result there to be aligned (its
 * bug 54412). Variables and spills are safe. So only a DS3DI_INLINE function may take or give a VEC, and it must be
 * inlined even at -O0. Without optimisation too, that would take half a megabyte of stack. */
#pragma push_macro("DS3DI_INLINE")
#if defined(DS3DI_GCC) && defined(__SEH__) && !defined(__OPTIMIZE__)
#pragma GCC optimize("O1")
#undef __OPTIMIZE__ /* which that has defined, for the rest of the host's file too */
#undef DS3DI_INLINE
#define DS3DI_INLINE DS3DI_ALWAYS_INLINE
#endif
#define DS3DI_COMPILING_AVX2
#include "spelling.inc.h"
#include DS3DI_KERNELS
#undef DS3DI_COMPILING_AVX2

#if defined(DS3DI_WIDE_KERNELS)
#if defined(__clang__)
#pragma clang attribute pop
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq,avx512bw,avx512vl"))), apply_to = function)
#elif defined(DS3DI_GCC)
#pragma GCC target("avx512f,avx512dq,avx512bw,avx512vl")
#endif
#define DS3DI_COMPILING_AVX512
#include "spelling.inc.h"
#include DS3DI_KERNELS
#undef DS3DI_COMPILING_AVX512
#endif

#pragma pop_macro("DS3DI_INLINE")
#if defined(__clang__)
#pragma clang attribute pop
#elif defined(DS3DI_GCC)
#pragma GCC pop_options
#endif

#include "spelling.inc.h"
#endif

#undef DS3DI_KERNELS
#undef DS3DI_WIDE_KERNELS
