/* A true float division. -Ofast would replace the intrinsic by an estimate, so the compiler must not see one. */
DS3DI_INLINE VECF VDIVIDE(VECF dividend, VECF divisor)
{
#if defined(__GNUC__) && (LANES == 8 || defined(__AVX__))
    __asm__("vdivps {%2, %1, %0|%0, %1, %2}" : "=x"(dividend) : "x"(dividend), "x"(divisor));
#elif defined(__GNUC__) && (defined(DS3DI_TIER_X86) || defined(SIMDE_X86_SSE_NATIVE))
    __asm__("divps {%1, %0|%0, %1}" : "+x"(dividend) : "x"(divisor));
#elif defined(__GNUC__) && defined(SIMDE_ARM_NEON_A64V8_NATIVE)
    __asm__("fdiv %0.4s, %1.4s, %2.4s" : "=w"(dividend) : "w"(dividend), "w"(divisor));
#elif defined(_MSC_VER) || defined(SIMDE_WASM_SIMD128_NATIVE)
    dividend = V(div_ps)(dividend, divisor);
#else
    float dividends[LANES], divisors[LANES];
    memcpy(dividends, &dividend, sizeof dividends);
    memcpy(divisors, &divisor, sizeof divisors);
    for (int lane = 0; lane < LANES; lane++) {
        const volatile double wide_dividend = dividends[lane], wide_divisor = divisors[lane];
        const volatile double quotient = wide_dividend / wide_divisor;
        dividends[lane] = (float)quotient;
    }
    memcpy(&dividend, dividends, sizeof dividends);
#endif
    return dividend;
}
