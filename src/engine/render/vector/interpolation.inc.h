/* Interpolates a span's colour and texture coordinates (6.1, 6.2), for shade.inc.h. A lane is a pixel. In: one row
 * of ds3di_spans, and a position i in it. Out: pairs of 16-bit values. The plain form is ds3di_interpolate in
 * ../scalar/edges.h.
 *
 * There are two interpolators, chosen by the constant `quick`. The quick one takes one multiplication for each pair
 * and serves most spans in perspective. The slow one serves any span. ds3di_spans gives the formulas of both. */
#ifndef DS3DI_VECTOR_INTERPOLATION_INC_H
#define DS3DI_VECTOR_INTERPOLATION_INC_H

#include "arithmetic.inc.h"
#include "colors.inc.h"

/* One span's words from ds3di_spans, each in every lane. */
typedef struct {
    VEC dividend, divisor, divisor_step, one_w_step;
    VECF float_dividend;
    VEC start[3], step[3], fraction[3];
    uint32_t linear_length;
} ds3di_simd(gradients);

DS3DI_INLINE ds3di_simd(gradients) ds3di_simd(load_gradients)(const ds3di_spans *spans, size_t row, bool quick)
{
    ds3di_simd(gradients) span;

    span.dividend = VSPLAT(spans->dividend[row]);
    span.float_dividend = VFLOAT(VSPLAT(spans->float_dividend[row]));
    span.divisor = VSPLAT(spans->divisor[row]);
    span.divisor_step = VSPLAT(spans->divisor_step[row]);
    span.one_w_step = VSPLAT(spans->one_w_step[row]);
    span.linear_length = quick ? 0 : spans->linear_length[row];
    DS3DI_UNROLL
    for (int which = DS3DI_RB; which <= DS3DI_ST; which++) {
        span.start[which] = VSPLAT(spans->start[which][row]);
        span.step[which] = VSPLAT(spans->step[which][row]);
        span.fraction[which] = VSPLAT(spans->fraction[which][row]);
    }
    return span;
}

/* The perspective factor f, 0 to 256, at the positions that `position` points to in the table `iota`. The float
 * dividend is a little too large, so that the estimate is never too small. Only a slow span's divisor can be 0 in a
 * lane that is drawn. */
DS3DI_INLINE VEC ds3di_simd(span_factor)(const ds3di_simd(gradients) * span, const uint32_t *position, bool quick)
{
    const VEC i = VLOAD(position);
    const VEC sum = V(add_epi32)(V(mullo_epi32)(i, span->divisor_step), span->divisor);
    const VEC divisor = quick ? sum : V(max_epi32)(sum, VSPLAT(1));
    const VECF dividend = V(mul_ps)(VFLOAT(VLOAD(position + DS3DI_IOTA_LENGTH)), span->float_dividend);
    return ds3di_simd(correct_quotient)(VQUOTIENT(dividend, V(cvtepi32_ps)(divisor)), V(mullo_epi32)(i, span->dividend),
                                        divisor);
}

/* The same for a DS3DI_ONE_W span, which needs no division. */
DS3DI_INLINE VEC ds3di_simd(one_w_factor)(const ds3di_simd(gradients) * span, const uint32_t *position)
{
    return V(srli_epi32)(V(mullo_epi32)(VLOAD(position), span->one_w_step), 16);
}

/* What the steps are multiplied by: the weight of f in the quick interpolator, and f or i in both halves in the slow
 * one. */
DS3DI_INLINE VEC ds3di_simd(multiplier)(const ds3di_simd(gradients) * span, const uint32_t *position, VEC f, bool quick)
{
    return quick ? VWEIGHT(f) : VTWICE(span->linear_length ? VLOAD(position) : f);
}

/* Attribute pair `which` at each lane's pixel. `exact` allows for linear spans of more than 256 pixels, which only
 * the general shader is given. */
DS3DI_INLINE VEC ds3di_simd(attribute)(const ds3di_simd(gradients) * span, int which, VEC multiplier, bool quick,
                                       bool exact)
{
    if (quick)
        return V(add_epi16)(VWEIGHTED(multiplier, span->step[which]), span->start[which]);

    VEC carried = VCARRY(multiplier, span->fraction[which]);
    if (exact && span->linear_length > 256) {
        /* The fraction is remainder / n rounded up, and over so long a span that can carry one too many (14.3). Then
         * remainder * i - carried * n is negative. */
        const VEC n = VSPLAT(span->linear_length * 0x10001), remainder = V(mulhi_epu16)(span->fraction[which], n);
        const VEC left = V(sub_epi16)(V(mullo_epi16)(remainder, multiplier), V(mullo_epi16)(carried, n));
        carried = V(add_epi16)(carried, V(srai_epi16)(left, 15));
    }
    return V(add_epi16)(V(add_epi16)(V(mullo_epi16)(multiplier, span->step[which]), span->start[which]), carried);
}

/* The vertex colour at each lane's pixel, without its three fraction bits. ds3di_spans.start already has the tint's
 * 1. */
DS3DI_INLINE ds3di_simd(tint)
    ds3di_simd(vertex_tint)(const ds3di_simd(gradients) * span, VEC multiplier, bool quick, bool exact)
{
    const ds3di_simd(tint) tint = {V(srli_epi16)(ds3di_simd(attribute)(span, DS3DI_RB, multiplier, quick, exact), 3),
                                   V(srli_epi16)(ds3di_simd(attribute)(span, DS3DI_GA, multiplier, quick, exact), 3)};
    return tint;
}

#endif
