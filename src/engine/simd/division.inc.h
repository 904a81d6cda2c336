/* Float divisions for the vector layer. Flags such as -Ofast, /fp:fast and -mrecip let a compiler turn a division into
 * an estimate, or into a product with a reciprocal, and either would change pixels. So these hide it from the compiler.
 */
#include "names.h"

/* A true division. */
DS3DI_INLINE QUADF ds3di_simd(quad_divide)(QUADF dividend, QUADF divisor)
{
#if defined(DS3DI_GNU) && (LANES > 4 || defined(__AVX__))
    __asm__("vdivps {%2, %1, %0|%0, %1, %2}" : "=x"(dividend) : "x"(dividend), "x"(divisor));
#elif defined(DS3DI_GNU) && (defined(DS3DI_X86_BACKEND) || defined(SIMDE_X86_SSE_NATIVE))
    __asm__("divps {%1, %0|%0, %1}" : "+x"(dividend) : "x"(divisor));
#elif defined(DS3DI_GCC) && defined(SIMDE_ARM_NEON_A64V8_NATIVE) && __GCC_IEC_559 > 0
    dividend = vdivq_f32(dividend, divisor); /* no such flag is on, and gcc can then put other work in the wait */
#elif defined(DS3DI_GNU) && defined(SIMDE_ARM_NEON_A64V8_NATIVE)
    __asm__("fdiv %0.4s, %1.4s, %2.4s" : "=w"(dividend) : "w"(dividend), "w"(divisor));
#elif defined(DS3DI_GNU) && defined(SIMDE_POWER_ALTIVEC_P7_NATIVE)
    __asm__("xvdivsp %x0, %x1, %x2" : "=wa"(dividend) : "wa"(dividend), "wa"(divisor));
#elif defined(SIMDE_WASM_SIMD128_NATIVE) /* it has no estimate, and an unknown divisor has no reciprocal to share */
    __asm__("" : "+r"(divisor));
    dividend = Q(div_ps)(dividend, divisor);
#elif defined(DS3DI_MSVC) && !defined(DS3DI_ARM32) /* compiler.h has overridden /fp:fast */
    dividend = Q(div_ps)(dividend, divisor);
#else
    float dividends[4], divisors[4];
    memcpy(dividends, &dividend, sizeof dividends);
    memcpy(divisors, &divisor, sizeof divisors);
    for (int lane = 0; lane < 4; lane++) {
        const volatile double wide_dividend = dividends[lane], wide_divisor = divisors[lane];
        const volatile double quotient = wide_dividend / wide_divisor;
        dividends[lane] = (float)quotient;
    }
    memcpy(&dividend, dividends, sizeof dividends);
#endif
    return dividend;
}

DS3DI_INLINE VECF ds3di_simd(vec_divide)(VECF dividend, VECF divisor)
{
#if LANES == 4
    return ds3di_simd(quad_divide)(dividend, divisor);
#elif defined(DS3DI_GNU)
    __asm__("vdivps {%2, %1, %0|%0, %1, %2}" : "=v"(dividend) : "v"(dividend), "v"(divisor));
    return dividend;
#else
    return V(div_ps)(dividend, divisor);
#endif
}

/* A quotient that is good to about 2^-16, for users that correct it in integers. Where a processor has an estimate, a
 * flag can leave it at 8 bits (-mrecip=vec-divf:0). Only gcc on x86, and SIMDe on 32-bit NEON, always refine theirs. */
DS3DI_INLINE QUADF ds3di_simd(quad_estimate)(QUADF dividend, QUADF divisor)
{
#if (defined(DS3DI_X86) && !defined(DS3DI_GCC)) || defined(DS3DI_ARM64) || defined(SIMDE_POWER_ALTIVEC_P7_NATIVE)
    return ds3di_simd(quad_divide)(dividend, divisor);
#else
    return Q(div_ps)(dividend, divisor);
#endif
}
