/* Compiles the kernels once for each vector back end, or tier. A tier says how its intrinsics are spelled, and
 * layer.h builds the rest on that. SIMDe cannot serve the x86 tiers: it picks its paths once for a translation unit. */
#include "hide_names.h"

#if defined(DS3DI_HAS_SIMDE)
#define TIER(name) name##_simde
#define LANES 4
#define QUAD simde__m128i
#define QUADF simde__m128
#define Q(op) simde_mm_##op
#if defined(SIMDE_ARM_NEON_A32V7_NATIVE)
#define DS3DI_TIER_NEON 1
#endif
#include "tier.h"
#endif

#if defined(DS3DI_HAS_X86)
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("sse4.1"))), apply_to = function)
#elif defined(DS3DI_GCC)
#pragma GCC push_options
#pragma GCC target("sse4.1")
#endif
#define TIER(name) name##_sse41
#define DS3DI_TIER_X86 1
#define LANES 4
#define QUAD __m128i
#define QUADF __m128
#define Q(op) _mm_##op
#include "tier.h"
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
#define TIER(name) name##_avx2
#define DS3DI_TIER_X86 1
#define LANES 8
#define QUAD __m128i
#define QUADF __m128
#define Q(op) _mm_##op
#include "tier.h"
#pragma pop_macro("DS3DI_INLINE")
#if defined(__clang__)
#pragma clang attribute pop
#elif defined(DS3DI_GCC)
#pragma GCC pop_options
#endif
#endif

#include "restore_names.h"
