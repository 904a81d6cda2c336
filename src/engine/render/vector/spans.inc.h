/* Stage 3: span set-up (5, 6). It decides which pixels each row draws, and finds the starting values and steps from
 * which the pixel stages interpolate. A lane is a row. In: the two chains' ds3di_crossings. Out: ds3di_spans.
 * strip.inc.h calls set_up_spans. The plain form is ds3di_find_span in ../scalar/edges.h.
 *
 * Every rule is a selection and not a branch, so rows of different polygons can share a vector. */
#ifndef DS3DI_VECTOR_SPANS_INC_H
#define DS3DI_VECTOR_SPANS_INC_H

#include "../common/registers.h"
#include "../common/renderer.h"
#include "arithmetic.inc.h"

/* A value at the span's start and at its end. */
typedef struct {
    VEC from, to;
} ds3di_simd(ends);

/* Loads a value of the left chain and of the right one, and exchanges them on swapped rows. */
DS3DI_INLINE ds3di_simd(ends) ds3di_simd(in_span_order)(const uint32_t *left, const uint32_t *right, VEC swapped)
{
    const VEC a = VLOAD(left), b = VLOAD(right);
    const ds3di_simd(ends) ends = {VSELECT(swapped, b, a), VSELECT(swapped, a, b)};
    return ends;
}

/* ---- Which pixels a span draws ---- */

/* Where a span lies, and how it divides into its opening, middle and closing parts (5.1). */
typedef struct {
    VEC x0, n;                      /* its first column, and its length */
    VEC swapped;                    /* a mask: the left chain lies right of the right one */
    VEC opening_end, closing_first; /* positions, which count from x0 */
    VEC top_row, last_row;          /* masks: this is the polygon's first row, and its last */
    VEC traits;
} ds3di_simd(extent);

DS3DI_INLINE ds3di_simd(extent) ds3di_simd(find_extent)(const ds3di_vector_band *band, size_t row)
{
    const ds3di_crossings *left = &band->crossings[0], *right = &band->crossings[1];
    const VEC xl = VALIGNED(left->x + row), rightmost = VALIGNED(right->x + row), one = VSPLAT(1);

    /* A vertical right edge ends the span a pixel earlier, unless it is in column 0 or on a vertical left edge. */
    const VEC stays =
        VOR(V(cmpeq_epi32)(rightmost, VZERO), VAND(VALIGNED(left->vertical + row), V(cmpeq_epi32)(xl, rightmost)));
    const VEC xr = V(add_epi32)(rightmost, VANDNOT(stays, VALIGNED(right->vertical + row)));
    const VEC y = VALIGNED(band->lanes.y + row), top_bottom = VALIGNED(band->lanes.top_bottom + row);
    ds3di_simd(extent) extent;

    extent.swapped = V(cmpgt_epi32)(xl, xr);
    extent.x0 = V(min_epi32)(xl, xr);
    const VEC last = V(abs_epi32)(V(sub_epi32)(xr, xl));
    extent.n = V(add_epi32)(last, one);

    /* Each part is as long as its edge's run, or one pixel on a swapped row. The opening part wins an overlap. */
    extent.opening_end = V(add_epi32)(V(min_epi32)(VANDNOT(extent.swapped, VALIGNED(left->run + row)), last), one);
    extent.closing_first =
        V(max_epi32)(extent.opening_end, V(sub_epi32)(last, VANDNOT(extent.swapped, VALIGNED(right->run + row))));
    extent.top_row = V(cmpeq_epi32)(y, ds3di_simd(low_half)(top_bottom));
    extent.last_row = V(cmpeq_epi32)(V(add_epi32)(y, one), V(srli_epi32)(top_bottom, 16));
    extent.traits = V(srli_epi32)(VALIGNED(band->lanes.material_traits + row), 16);
    return extent;
}

/* The drawn positions [from, to), by the table of 5.2. `sides` holds the side that each end's edge would give an
 * opening part: 0 if it is steep or vertical, top if shallow and leftward, bottom if shallow and rightward. */
DS3DI_INLINE ds3di_simd(ends) ds3di_simd(fill_rules)(const ds3di_vector_band *band, size_t row,
                                                     const ds3di_simd(extent) * extent, ds3di_simd(ends) sides)
{
    const ds3di_crossings *left = &band->crossings[0], *right = &band->crossings[1];
    const VEC b_differs = VXOR(VALIGNED(left->b + row), VALIGNED(right->b + row));
    const VEC base_row = VANDNOT(V(cmpeq_epi32)(ds3di_simd(low_half)(b_differs), VZERO), extent->last_row);
    const VEC line_row = V(cmpeq_epi32)(VOR(b_differs, VXOR(VALIGNED(left->a + row), VALIGNED(right->a + row))), VZERO);
    const VEC all_edges = VHAS(extent->traits, DS3DI_TRAIT_ALL_EDGES),
              shallow_rightward = VSPLAT(DS3DI_INFO_BOTTOM << 5);

    const VEC opening_left_out =
        VANDNOT(VOR(VOR(base_row, line_row), all_edges), V(cmpeq_epi32)(sides.from, shallow_rightward));
    const VEC shallow_drawn = VOR(base_row, V(cmpeq_epi32)(sides.to, shallow_rightward));
    const VEC closing_drawn = VSELECT(V(cmpeq_epi32)(sides.to, VZERO), VALIGNED(right->vertical + row), shallow_drawn);
    const ds3di_simd(ends) drawn = {VAND(opening_left_out, extent->opening_end),
                                    VSELECT(VOR(closing_drawn, all_edges), extent->n, extent->closing_first)};
    return drawn;
}

/* Narrows a wireframe's drawn positions. One copy of the row keeps the opening part, with the middle on the first
 * and last row, and the DS3DI_TRAIT_CLOSING copy keeps the closing part. */
DS3DI_INLINE void ds3di_simd(hollow_wireframes)(const ds3di_simd(extent) * extent, ds3di_simd(ends) * drawn)
{
    const VEC closing = VHAS(extent->traits, DS3DI_TRAIT_CLOSING);
    const VEC opening_end = VSELECT(VOR(extent->top_row, extent->last_row), extent->closing_first, extent->opening_end);

    drawn->from = VSELECT(closing, extent->closing_first, drawn->from);
    drawn->to = VSELECT(VANDNOT(closing, VHAS(extent->traits, DS3DI_TRAIT_WIREFRAME)), opening_end, drawn->to);
}

/* With two layers: stores what the writers need to give each pixel its edge bit and edge info. [first, end) are
 * the drawn positions. Returns those six bits for the middle part. */
DS3DI_INLINE VEC ds3di_simd(set_up_parts)(ds3di_spans *spans, size_t row, const ds3di_simd(extent) * extent,
                                          ds3di_simd(ends) ramps, VEC first, VEC end, bool antialiasing)
{
    const int worth_a_loop = 24; /* pixels */
    const VEC has_side = VOR(extent->top_row, extent->last_row);
    const VEC middle = VAND(has_side, antialiasing ? VSPLAT(DS3DI_DEPTH_EDGE | 31)
                                                   : VSELECT(extent->top_row, VSPLAT(DS3DI_DEPTH_EDGE | DS3DI_INFO_TOP),
                                                             VSPLAT(DS3DI_DEPTH_EDGE | DS3DI_INFO_BOTTOM)));

    /* Position i is in the opening part if i <= opening_end - 1, and in the closing part if -i <= -closing_first. Both
     * count from `first` here. */
    VSTORE(spans->bounds + row, VPAIR(V(add_epi32)(extent->opening_end, VXOR(first, VSPLAT(-1))),
                                      V(sub_epi32)(first, extent->closing_first)));
    VSTORE(spans->edge_info + row, VPAIR(ramps.from, ramps.to));
    VSTORE(spans->edge_info_steps + row, VHIGHS(ramps.from, ramps.to));
    VSTORE(spans->edge_flips + row, VXOR(VTWICE(middle), VSPLAT(DS3DI_PART_FLIPS)));

    const VEC inner_first = VAND(V(add_epi32)(extent->opening_end, VSPLAT(LANES - 1)), VSPLAT(-LANES));
    const VEC inner_end = VAND(V(min_epi32)(extent->closing_first, end), VSPLAT(-LANES));
    const VEC worthwhile = V(cmpgt_epi32)(V(sub_epi32)(inner_end, inner_first), VSPLAT(worth_a_loop - 1));
    VSTORE(spans->inner_first + row, inner_first);
    VSTORE(spans->inner_end + row,
           VAND(VANDNOT(VOR(has_side, VHAS(extent->traits, DS3DI_TRAIT_WIREFRAME)), worthwhile), inner_end));
    return middle;
}

/* ---- Depth ---- */

/* Stores the depth's start and step (6.3). In W mode the step is (z1 - z0) / 256 for each unit of f, and in Z mode
 * 2 * trunc(((z1 - z0) >> 1) / n) for each pixel from `first` on. `low_bits` go under the depth in its word. */
DS3DI_INLINE void ds3di_simd(set_up_depth)(ds3di_spans *spans, size_t row, ds3di_simd(ends) z, VEC n, VEC first,
                                           VEC low_bits, bool w_depth)
{
    const VEC rise = V(sub_epi32)(z.to, z.from);
    VEC whole = V(srai_epi32)(rise, 8), fraction = V(slli_epi32)(rise, 8);

    if (!w_depth) { /* half the rise is within 2^23, where a float's quotient is exact enough to truncate */
        const VEC half_step = V(cvttps_epi32)(VDIVIDE(V(cvtepi32_ps)(V(srai_epi32)(rise, 1)), V(cvtepi32_ps)(n)));
        whole = V(add_epi32)(half_step, half_step);
        fraction = VZERO;
        z.from = V(add_epi32)(z.from, V(mullo_epi32)(first, whole));
    }
    VSTORE(spans->z_base + row, VOR(V(slli_epi32)(z.from, DS3DI_DEPTH_SHIFT), low_bits));
    VSTORE(spans->z_whole + row, V(slli_epi32)(whole, DS3DI_DEPTH_SHIFT));
    VSTORE(spans->z_fraction + row, fraction); /* only its low half counts: the multiplier's high half is 0 */
}

/* ---- Colour and texture coordinates ---- */

/* The slow interpolator's step, with 16 fraction bits: difference / 256 for each unit of f, or on a linear span a
 * little more than difference / n for each pixel (14.3). */
DS3DI_INLINE VEC ds3di_simd(wide_step)(VEC difference, VEC linear, VEC n)
{
    const VECF divisor = V(cvtepi32_ps)(n);
    const VEC whole = ds3di_simd(divide)(difference, divisor);
    const VEC remainder = V(slli_epi32)(V(sub_epi32)(difference, V(mullo_epi32)(whole, n)), 16);
    const VEC fraction = V(add_epi32)(V(cvttps_epi32)(VDIVIDE(V(cvtepi32_ps)(remainder), divisor)), VSPLAT(1));
    return VSELECT(linear, VPAIR(fraction, whole), V(slli_epi32)(difference, 8));
}

/* Gives attribute pair `which` the slow interpolator's steps, in the lanes of `slow`. */
DS3DI_INLINE void ds3di_simd(widen_steps)(ds3di_spans *spans, size_t row, int which, ds3di_simd(ends) pair, VEC slow,
                                          VEC linear, VEC n)
{
    if (VALL(V(cmpeq_epi32)(pair.from, pair.to))) {
        VSTORE(spans->fraction[which] + row, VZERO);
        return;
    }
    const VEC low = ds3di_simd(wide_step)(
        V(sub_epi32)(ds3di_simd(signed_low_half)(pair.to), ds3di_simd(signed_low_half)(pair.from)), linear, n);
    const VEC high =
        ds3di_simd(wide_step)(V(sub_epi32)(V(srai_epi32)(pair.to, 16), V(srai_epi32)(pair.from, 16)), linear, n);
    ds3di_simd(store_where)(spans->step[which] + row, slow, VHIGHS(low, high));
    VSTORE(spans->fraction[which] + row, VPAIR(low, high));
}

/* Stores the colour at a span's first position. Each channel is stored 8 higher, which is the 1
 * that a tint has once the three fraction bits are gone. Returns the pair (green, alpha) without that. */
DS3DI_INLINE VEC ds3di_simd(start_color)(ds3di_vector_band *band, size_t row, VEC rb, VEC g)
{
    const VEC material_traits = VALIGNED(band->lanes.material_traits + row), raise = VSPLAT(8 | 8 << 16);
    const VEC ga = VOR(g, V(slli_epi32)(V(srli_epi32)(material_traits, 16 + DS3DI_TRAIT_ALPHA_SHIFT), 16 + 3));

    VSTORE(band->spans.start[DS3DI_RB] + row, V(add_epi32)(rb, raise));
    VSTORE(band->spans.start[DS3DI_GA] + row, V(add_epi32)(ga, raise));
    return ga;
}

/* Stores the terms of the perspective factor and the steps of colour and texture coordinates, and chooses each
 * span's shader. */
DS3DI_INLINE void ds3di_simd(set_up_attributes)(ds3di_vector_band *band, size_t row, VEC n, VEC swapped)
{
    const ds3di_crossings *left = &band->crossings[0], *right = &band->crossings[1];
    const ds3di_simd(ends) w = ds3di_simd(in_span_order)(left->w + row, right->w + row, swapped);
    const ds3di_simd(ends) pairs[3] = {ds3di_simd(in_span_order)(left->rb + row, right->rb + row, swapped),
                                       ds3di_simd(in_span_order)(left->g + row, right->g + row, swapped),
                                       ds3di_simd(in_span_order)(left->st + row, right->st + row, swapped)};
    const VEC material_traits = VALIGNED(band->lanes.material_traits + row);
    const VEC first_ga = ds3di_simd(start_color)(band, row, pairs[DS3DI_RB].from, pairs[DS3DI_GA].from);
    const VEC rb_step = V(slli_epi16)(V(sub_epi16)(pairs[DS3DI_RB].to, pairs[DS3DI_RB].from), 1);
    const VEC ga_step = V(slli_epi16)(V(sub_epi16)(pairs[DS3DI_GA].to, pairs[DS3DI_GA].from), 1);
    const VEC st_difference = V(subs_epi16)(pairs[DS3DI_ST].to, pairs[DS3DI_ST].from),
              st_step = V(add_epi16)(st_difference, st_difference);
    ds3di_spans *spans = &band->spans;

    /* f = 256 i w0 / (i w0 + (n - i) w1) = i * 256 w0 / (n w1 + i (w0 - w1)) (6.1). */
    VSTORE(spans->dividend + row, V(slli_epi32)(w.from, 8));
    VSTORE(spans->float_dividend + row, VBITS(V(mul_ps)(V(cvtepi32_ps)(w.from), V(set1_ps)(256.0625F))));
    VSTORE(spans->divisor + row, V(mullo_epi32)(n, w.to));
    VSTORE(spans->divisor_step + row, V(sub_epi32)(w.from, w.to));
    VSTORE(spans->start[DS3DI_ST] + row, pairs[DS3DI_ST].from);
    VSTORE(spans->step[DS3DI_RB] + row, rb_step);
    VSTORE(spans->step[DS3DI_GA] + row, ga_step);
    VSTORE(spans->step[DS3DI_ST] + row, st_step);

    /* The quick interpolator needs a span that is not linear (6.2), f < 256, and differences that can be doubled
     * within 16 bits. */
    const VEC linear = V(cmpeq_epi32)(VOR(VXOR(w.from, w.to), VAND(w.from, VSPLAT(0x7F))), VZERO);
    const VEC overflows = V(cmpeq_epi32)(V(cmpeq_epi32)(V(srai_epi16)(st_step, 1), st_difference), VZERO);
    const VEC slow = VOR(VOR(linear, V(cmpeq_epi32)(w.to, VZERO)), overflows);
    const VEC one_w = VANDNOT(VOR(slow, V(cmpgt_epi32)(n, VSPLAT(256))), V(cmpeq_epi32)(w.from, w.to));
    const VEC one_color = V(cmpeq_epi32)(VOR(rb_step, ga_step), VZERO);

    /* Red, green and blue are all 511, and alpha is 31. Alpha has only bits 3-7, so 0x107 makes up the others. */
    const VEC white = V(cmpeq_epi32)(VAND(VAND(pairs[DS3DI_RB].from, VOR(first_ga, VSPLAT(0x107 << 16))), one_color),
                                     VSPLAT(511 | 511 << 16));
    VEC shader = VOR(VAND(V(srli_epi32)(material_traits, 16), VSPLAT(DS3DI_TRAIT_SHADER)),
                     VOR(VAND(one_color, VSPLAT(DS3DI_ONE_COLOR)), VAND(one_w, VSPLAT(DS3DI_ONE_W))));
    shader = VOR(shader, VAND(white, VSPLAT(DS3DI_WHITE)));

    /* With one w, f = floor(256 i / n), which for n <= 256 equals i * (2^24 / n + 1) >> 16. */
    VSTORE(spans->one_w_step + row,
           V(add_epi32)(V(cvttps_epi32)(VDIVIDE(V(set1_ps)(16777216.0F), V(cvtepi32_ps)(n))), VSPLAT(1)));

    if (VANY(slow)) {
        const VEC linear_length = VAND(linear, n);
        DS3DI_UNROLL
        for (int which = DS3DI_RB; which <= DS3DI_ST; which++)
            ds3di_simd(widen_steps)(spans, row, which, pairs[which], slow, linear, n);
        VSTORE(spans->linear_length + row, linear_length);
        shader = VOR(VOR(shader, VAND(slow, VSPLAT(DS3DI_SLOW))),
                     VAND(V(cmpgt_epi32)(linear_length, VSPLAT(256)), VSPLAT(DS3DI_GENERAL)));
    }
    VSTORE(spans->shading + row, VPAIR(shader, material_traits));
}

/* Sets up every row of the batch. */
DS3DI_NOINLINE void ds3di_simd(set_up_spans)(const ds3d_renderer *renderer, ds3di_vector_band *band)
{
    const ds3di_crossings *left = &band->crossings[0], *right = &band->crossings[1];
    const bool two_layers = ds3di_two_layers(&renderer->frame.registers),
               antialiasing = ds3di_antialiasing(&renderer->frame.registers);
    const bool w_depth = ds3di_w_depth(renderer), wireframes = band->rows.traits & DS3DI_TRAIT_WIREFRAME;
    const bool varying = band->rows.traits & DS3DI_TRAIT_VARYING;
    const VEC stride = VSPLAT(band->stride);
    ds3di_spans *spans = &band->spans;

    for (size_t row = 0, count = band->rows.count; row < count; row += LANES) {
        const ds3di_simd(extent) extent = ds3di_simd(find_extent)(band, row);
        const ds3di_simd(ends) ramps = ds3di_simd(in_span_order)(left->ramp + row, right->ramp + row, extent.swapped);
        ds3di_simd(ends) drawn = {VZERO, extent.n};
        VEC low_bits = VAND(extent.traits, VSPLAT(DS3DI_TRAIT_BACK));

        if (!two_layers)
            drawn = ds3di_simd(fill_rules)(band, row, &extent, ramps);
        if (wireframes)
            ds3di_simd(hollow_wireframes)(&extent, &drawn);

        /* Pixels right of the screen are dropped. */
        const VEC end = V(min_epi32)(drawn.to, V(subs_epu16)(VSPLAT(DS3D_WIDTH), extent.x0)),
                  first = V(min_epi32)(drawn.from, end);
        if (two_layers)
            low_bits = VOR(low_bits, ds3di_simd(set_up_parts)(spans, row, &extent, ramps, first, end, antialiasing));

        const VEC ring_row = VAND(VALIGNED(band->lanes.y + row), VSPLAT(DS3DI_RING_ROWS - 1));
        const VEC x =
            V(add_epi32)(V(min_epi32)(V(add_epi32)(extent.x0, first), VSPLAT(DS3D_WIDTH)), VSPLAT(DS3DI_MARGIN));
        VSTORE(spans->first + row, first);
        VSTORE(spans->count + row, V(sub_epi32)(end, first));
        VSTORE(spans->pixel + row, V(add_epi32)(V(mullo_epi32)(ring_row, stride), x));
        ds3di_simd(set_up_depth)(spans, row, ds3di_simd(in_span_order)(left->z + row, right->z + row, extent.swapped),
                                 extent.n, first, low_bits, w_depth);
        if (varying) {
            ds3di_simd(set_up_attributes)(band, row, extent.n, extent.swapped);
        } else {
            ds3di_simd(start_color)(band, row, VALIGNED(left->rb + row), VALIGNED(left->g + row));
            VSTORE(spans->shading + row, VPAIR(VSPLAT(DS3DI_ONE_COLOR), VALIGNED(band->lanes.material_traits + row)));
        }
    }
    spans->shading[band->rows.count] = UINT32_MAX;
}

#endif
