/* Makes the names of names.h mean one back end: the one that DS3DI_COMPILING_SSE41, _AVX2 or _AVX512 asks for, or
 * else `simde`. That default is also what a kernel's file gets when it is compiled alone, as in an editor.
 *
 * The x86 back ends use raw intrinsics, because SIMDe picks its instructions once for a whole translation unit. */
#include "../base/backends.h"
#include "full_masks.h"
#include "hide_names.h"
#include "neon.h"
#include "wasm.h"

#undef ds3di_simd
#undef LANES
#undef TAIL_LANES
#undef QUAD
#undef QUADF
#undef Q
#undef VEC
#undef VECF
#undef V
#undef VWHOLE
#undef VFLOAT
#undef VBITS
#undef DS3DI_X86_BACKEND
#undef VOP

#if defined(DS3DI_COMPILING_AVX512) || defined(DS3DI_COMPILING_AVX2) || defined(DS3DI_COMPILING_SSE41)
#define DS3DI_X86_BACKEND 1
#define QUAD __m128i
#define QUADF __m128
#define Q(op) _mm_##op
#else
#define QUAD simde__m128i
#define QUADF simde__m128
#if defined(DS3DI_HAS_NATIVE_FORMS)
#define Q(op) DS3DI_NATIVE_OR(DS3DI_NATIVE_##op, simde_mm_##op)
#else
#define Q(op) simde_mm_##op
#endif
#endif

#if defined(DS3DI_COMPILING_AVX512)
#define ds3di_simd(name) ds3di_##name##_avx512
#elif defined(DS3DI_COMPILING_AVX2)
#define ds3di_simd(name) ds3di_##name##_avx2
#elif defined(DS3DI_COMPILING_SSE41)
#define ds3di_simd(name) ds3di_##name##_sse41
#else
#define ds3di_simd(name) ds3di_##name##_simde
#endif

#if defined(DS3DI_COMPILING_AVX512)
#define LANES 16
#define TAIL_LANES 0
#define VEC __m512i
#define VECF __m512
#define V(op) DS3DI_NATIVE_OR(DS3DI_AVX512_##op, _mm512_##op)
#define VWHOLE(op) DS3DI_NATIVE_OR(DS3DI_AVX512_##op, _mm512_##op##_si512)
#define VFLOAT _mm512_castsi512_ps
#define VBITS _mm512_castps_si512
#define VOP(op) ds3di_vec_##op##_avx512
#elif defined(DS3DI_COMPILING_AVX2)
#define LANES 8
#define TAIL_LANES 0
#define VEC __m256i
#define VECF __m256
#define V(op) _mm256_##op
#define VWHOLE(op) _mm256_##op##_si256
#define VFLOAT _mm256_castsi256_ps
#define VBITS _mm256_castps_si256
#define VOP(op) ds3di_vec_##op##_avx2
#elif defined(DS3DI_TWO_REGISTERS)
#define LANES 8
#define TAIL_LANES 4
#define VEC ds3di_twin
#define VECF ds3di_float_twin
#define V(op) ds3di_twin_##op
#define VWHOLE(op) ds3di_twin_##op##_si128
#define VFLOAT ds3di_twin_castsi128_ps
#define VBITS ds3di_twin_castps_si128
#define VOP(op) ds3di_twin_##op
#else
#define LANES 4
#define TAIL_LANES 0
#define VEC QUAD
#define VECF QUADF
#define V(op) Q(op)
#define VWHOLE(op) Q(op##_si128)
#define VFLOAT Q(castsi128_ps)
#define VBITS Q(castps_si128)
#if defined(DS3DI_HAS_NATIVE_FORMS)
#define VOP(op) DS3DI_NATIVE_OR(DS3DI_NATIVE_##op, ds3di_vec_##op##_simde)
#else
#define VOP(op) ds3di_simd(vec_##op)
#endif
#endif
