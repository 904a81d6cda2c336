/* In C++, gcc 12.1 and 12.2 warn of an uninitialised variable in many of their own AVX-512 intrinsics (gcc's bug
 * 105593), and under -flto no pragma silences that. The forms with a mask are free of it, and with a full one give the
 * same code. V(op) finds these as native.h describes. */
#ifndef DS3DI_SIMD_FULL_MASKS_H
#define DS3DI_SIMD_FULL_MASKS_H

#include "../base/compiler.h"

#if defined(DS3DI_GCC) && __GNUC__ == 12 && defined(__cplusplus) && defined(__OPTIMIZE__)
#define DS3DI_ALL_16(...) (0xFFFF, __VA_ARGS__)
#define DS3DI_ALL_8(...) (0xFF, __VA_ARGS__)

#define DS3DI_AVX512_andnot ~, _mm512_maskz_andnot_epi32 DS3DI_ALL_16
#define DS3DI_AVX512_abs_epi32 ~, _mm512_maskz_abs_epi32 DS3DI_ALL_16
#define DS3DI_AVX512_alignr_epi32 ~, _mm512_maskz_alignr_epi32 DS3DI_ALL_16
#define DS3DI_AVX512_broadcast_i32x4 ~, _mm512_maskz_broadcast_i32x4 DS3DI_ALL_16
#define DS3DI_AVX512_cvtepi32_ps ~, _mm512_maskz_cvtepi32_ps DS3DI_ALL_16
#define DS3DI_AVX512_cvtepu8_epi32 ~, _mm512_maskz_cvtepu8_epi32 DS3DI_ALL_16
#define DS3DI_AVX512_cvtepu16_epi32 ~, _mm512_maskz_cvtepu16_epi32 DS3DI_ALL_16
#define DS3DI_AVX512_cvttps_epi32 ~, _mm512_maskz_cvttps_epi32 DS3DI_ALL_16
#define DS3DI_AVX512_max_epi32 ~, _mm512_maskz_max_epi32 DS3DI_ALL_16
#define DS3DI_AVX512_max_epu32 ~, _mm512_maskz_max_epu32 DS3DI_ALL_16
#define DS3DI_AVX512_min_epi32 ~, _mm512_maskz_min_epi32 DS3DI_ALL_16
#define DS3DI_AVX512_min_epu32 ~, _mm512_maskz_min_epu32 DS3DI_ALL_16
#define DS3DI_AVX512_permutexvar_epi32 ~, _mm512_maskz_permutexvar_epi32 DS3DI_ALL_16
#define DS3DI_AVX512_sll_epi32 ~, _mm512_maskz_sll_epi32 DS3DI_ALL_16
#define DS3DI_AVX512_slli_epi32 ~, _mm512_maskz_slli_epi32 DS3DI_ALL_16
#define DS3DI_AVX512_srai_epi32 ~, _mm512_maskz_srai_epi32 DS3DI_ALL_16
#define DS3DI_AVX512_srl_epi32 ~, _mm512_maskz_srl_epi32 DS3DI_ALL_16
#define DS3DI_AVX512_srli_epi32 ~, _mm512_maskz_srli_epi32 DS3DI_ALL_16
#define DS3DI_AVX512_unpackhi_epi32 ~, _mm512_maskz_unpackhi_epi32 DS3DI_ALL_16
#define DS3DI_AVX512_unpacklo_epi32 ~, _mm512_maskz_unpacklo_epi32 DS3DI_ALL_16
#define DS3DI_AVX512_mul_epi32 ~, _mm512_maskz_mul_epi32 DS3DI_ALL_8
#define DS3DI_AVX512_srli_epi64 ~, _mm512_maskz_srli_epi64 DS3DI_ALL_8
#define DS3DI_AVX512_slli_epi64 ~, _mm512_maskz_slli_epi64 DS3DI_ALL_8
#define DS3DI_AVX512_permutexvar_epi64 ~, _mm512_maskz_permutexvar_epi64 DS3DI_ALL_8
#define DS3DI_AVX512_unpackhi_epi64 ~, _mm512_maskz_unpackhi_epi64 DS3DI_ALL_8
#define DS3DI_AVX512_unpacklo_epi64 ~, _mm512_maskz_unpacklo_epi64 DS3DI_ALL_8
#endif

#endif
