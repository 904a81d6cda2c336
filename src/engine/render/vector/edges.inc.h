/* Stage 2: finds where each chain crosses each row of a batch, and the depth, w, colour and texture coordinates
 * there (4, 5.3, 6). A lane is a row. In: ds3di_row_lanes and the vertices. Out: a ds3di_crossings for each chain.
 * strip.inc.h calls cross_rows. The plain form is in ../scalar/edges.h.
 *
 * A row works everything out from its edge's two vertices: polygons are so small that setting each edge up first
 * would cost more than it saves. */
#ifndef DS3DI_VECTOR_EDGES_INC_H
#define DS3DI_VECTOR_EDGES_INC_H

#include "../common/registers.h"
#include "../common/renderer.h"
#include "arithmetic.inc.h"

/* An edge on one row, in the symbols of 4.2 and 4.3. */
typedef struct {
    VEC g, j, m, jm; /* width; rows below vertex a; step for each row, with 18 fraction bits; j * m */
    VEC d0, d1;      /* the run's first and last pixel, as distances from vertex a */
    VEC vertical, diagonal, shallow, leftward, flat; /* masks; `flat` is an end of a flat polygon */
    VEC h;                                           /* height */
    VECF inverse_h;
} ds3di_simd(slope);

/* The edge from `a` down to `b`, which are pairs (x, y) in whole pixels, on row y. */
DS3DI_INLINE ds3di_simd(slope) ds3di_simd(find_slope)(VEC a, VEC b, VEC y)
{
    const VEC difference = V(sub_epi16)(b, a), dx = ds3di_simd(signed_low_half)(difference);
    const VEC h =
        V(max_epi32)(V(srai_epi32)(difference, 16), VSPLAT(1)); /* a flat polygon's edges are single vertices */
    ds3di_simd(slope) slope;

    slope.h = h;
    slope.inverse_h = VDIVIDE(V(set1_ps)(1.0F), V(cvtepi32_ps)(h));
    slope.g = V(abs_epi32)(dx);
    slope.j = V(sub_epi32)(y, V(srli_epi32)(a, 16));
    slope.vertical = V(cmpeq_epi32)(dx, VZERO);
    slope.diagonal = V(cmpeq_epi32)(slope.g, h);
    slope.shallow = V(cmpgt_epi32)(slope.g, h);
    slope.leftward = V(srai_epi32)(dx, 31);
    slope.flat = V(cmpeq_epi32)(difference, VZERO);

    const VEC step = V(cvttps_epi32)(V(mul_ps)(slope.inverse_h, V(set1_ps)(262144.0F))); /* floor(2^18 / h) */
    slope.m = VSELECT(slope.diagonal, VSPLAT(1 << 18), V(mullo_epi32)(slope.g, step));
    slope.jm = V(mullo_epi32)(slope.j, slope.m);

    /* F = j m + 2^17 for a shallow edge, and j m for another. d0 = F >> 18, and d1 = ((F & ~511) + m >> 18) - 1. */
    const VEC start = V(add_epi32)(slope.jm, VAND(slope.shallow, VSPLAT(1 << 17)));
    const VEC next = V(srli_epi32)(V(add_epi32)(VAND(start, VSPLAT(-512)), slope.m), 18);
    slope.d0 = V(srli_epi32)(start, 18);
    slope.d1 = V(max_epi32)(slope.d0, V(add_epi32)(next, VSPLAT(-1))); /* a steep edge moves on by at most one */
    return slope;
}

/* With anti-aliasing: the pair (start, step) of the coverage that the edge gives an opening part, with 5 fraction
 * bits. A closing part's is 31 minus that. Both kinds of edge are worked out in every lane, and one is selected
 * (5.3). */
DS3DI_INLINE VEC ds3di_simd(coverage_ramp)(const ds3di_simd(slope) * slope, bool right_chain)
{
    /* Steep: c is 32 times the coverage (p + m / 1024) / 16, or all ones if the edge is about to leave its column. */
    const VEC p = VAND(V(srli_epi32)(slope->jm, 9), VSPLAT(511));
    const VEC leaves_column =
        VANDNOT(slope->diagonal, V(cmpgt_epi32)(V(add_epi32)(p, V(srli_epi32)(slope->m, 9)), VSPLAT(511)));
    const VEC c = VOR(V(slli_epi32)(V(add_epi32)(p, V(srli_epi32)(slope->m, 10)), 1), leaves_column);

    /* `steep` is c where `rising` is set, and 31 - c elsewhere. A vertical edge has c = 0. It covers all on a normal
     * row and nothing on a swapped one, so as an opening part it has 31 on the left chain and 0 on the right. A flat
     * polygon's ends are the other way round. */
    const VEC rising = VXOR(right_chain ? VOR(slope->leftward, slope->vertical) : slope->leftward, slope->flat);
    const VEC steep = VANDNOT(VXOR(c, rising), VSPLAT(31 << 5));

    /* Shallow: u = ceil(2^19 h / g). The truncated float quotient is that, or one less. */
    const VEC g = V(max_epi32)(slope->g, slope->h), dividend = V(slli_epi32)(slope->h, 19);
    const VEC estimate = V(cvttps_epi32)(VDIVIDE(V(cvtepi32_ps)(dividend), V(cvtepi32_ps)(g)));
    const VEC u = V(sub_epi32)(estimate, V(cmpgt_epi32)(dividend, V(mullo_epi32)(estimate, g)));
    const VEC half = V(srli_epi32)(V(sub_epi32)(u, slope->leftward), 1);
    const VEC v =
        V(srli_epi32)(V(add_epi32)(V(mullo_epi32)(VSELECT(slope->leftward, slope->d1, slope->d0), u), half), 9);

    /* The ramp starts at v mod 1024. XOR with a mask takes that from 1023: once for a leftward edge, and once if
     * v / 1024 has left row j. */
    const VEC turned = VANDNOT(V(cmpeq_epi32)(V(srli_epi32)(v, 10), slope->j), V(cmpgt_epi32)(slope->d1, slope->d0));
    const VEC shallow = VPAIR(VAND(VXOR(v, VXOR(slope->leftward, turned)), VSPLAT(1023)), V(srli_epi32)(u, 9));
    return VSELECT(slope->shallow, shallow, steep);
}

/* Without anti-aliasing the ramp has no step, and holds the opening part's side (5.1). The fill rules read that too. */
DS3DI_INLINE VEC ds3di_simd(side_ramp)(const ds3di_simd(slope) * slope)
{
    return VAND(slope->shallow, VSELECT(slope->leftward, VSPLAT(DS3DI_INFO_TOP << 5), VSPLAT(DS3DI_INFO_BOTTOM << 5)));
}

/* ---- Values along the edge ---- */

/* The perspective factor along an edge, 0 to 512 (6.1): f = 512 i u0 / (i (u0 + e) + (h - i) u1), where u = w / 2,
 * and e is 1 if w0 is odd and w1 even. */
DS3DI_INLINE VEC ds3di_simd(edge_factor)(VEC i, VEC h, VEC w0, VEC w1)
{
    const VEC e = VHAS(VANDNOT(w1, w0), 1);
    const VEC near_part = V(mullo_epi32)(i, V(srli_epi32)(w0, 1));
    const VEC far_part = V(mullo_epi32)(V(sub_epi32)(h, i), V(srli_epi32)(w1, 1));
    const VEC divisor = V(max_epi32)(V(add_epi32)(V(add_epi32)(near_part, VAND(e, i)), far_part), VSPLAT(1));
    const VECF dividend = V(mul_ps)(V(cvtepi32_ps)(near_part), V(set1_ps)(512.125F)); /* never too small */
    return ds3di_simd(correct_quotient)(VQUOTIENT(dividend, V(cvtepi32_ps)(divisor)), V(slli_epi32)(near_part, 9),
                                        divisor);
}

/* z0 + floor(rise * i / h). The product has too many bits for a float, so rise is split as whole * h + rest, with a
 * rest from 0 to 2047. Then rest * i / h + 1 / 2h lies further from a whole number than floats can err. */
DS3DI_INLINE VEC ds3di_simd(z_mode_edge_depth)(const ds3di_edge_ends *ends, size_t row)
{
    const VEC i = VALIGNED(ends->i + row), z0 = VALIGNED(ends->z0 + row);
    const VEC rise = V(sub_epi32)(VALIGNED(ends->z1 + row), z0);
    const VECF inverse_h = VFLOAT(VALIGNED(ends->inverse_h + row));
    const VEC whole = V(sub_epi32)(V(cvttps_epi32)(V(mul_ps)(V(cvtepi32_ps)(rise), inverse_h)), VSPLAT(8));
    const VEC rest = V(sub_epi32)(rise, V(mullo_epi32)(whole, VALIGNED(ends->h + row)));
    const VECF spread = V(add_ps)(V(cvtepi32_ps)(V(madd_epi16)(rest, i)), V(set1_ps)(0.5F));

    return V(add_epi32)(V(add_epi32)(z0, V(mullo_epi32)(whole, i)), V(cvttps_epi32)(V(mul_ps)(spread, inverse_h)));
}

/* z0 + floor((z1 - z0) f / 512). The product has 34 bits, so the difference is split at bit 9 (14.3). */
DS3DI_INLINE VEC ds3di_simd(w_mode_edge_depth)(VEC f, VEC z0, VEC z1)
{
    const VEC rise = V(sub_epi32)(z1, z0);
    const VEC carried = V(srli_epi32)(V(mullo_epi32)(VAND(rise, VSPLAT(511)), f), 9);
    return V(add_epi32)(V(add_epi32)(z0, V(mullo_epi32)(V(srai_epi32)(rise, 9), f)), carried);
}

/* How to interpolate along each lane's edge: value = (v0 * low weight + v1 * high weight) / total (6.2). */
typedef struct {
    VEC weights; /* the pair (512 - f, f), or on a linear edge (h - i, i) */
    VECF total;  /* 512, or h */
} ds3di_simd(edge_weights);

/* Interpolates a pair (v0, v1). Unless some lane is linear, the division is a shift. */
DS3DI_INLINE VEC ds3di_simd(edge_value)(VEC ends, const ds3di_simd(edge_weights) * blend, bool any_linear)
{
    const VEC sum = V(madd_epi16)(ends, blend->weights);
    return any_linear ? ds3di_simd(divide)(sum, blend->total) : V(srai_epi32)(sum, 9);
}

/* Widens a five-bit channel c, given in bits 4-8 of each half, to c ? 16 c + 15 : 0. */
DS3DI_INLINE VEC ds3di_simd(nine_bits)(VEC times16)
{
    const VEC channel = VAND(times16, VSPLAT(0x01F001F0));
    return VOR(channel, V(min_epi16)(channel, VSPLAT(0x000F000F)));
}

/* Stores the colour of edges that have the same one at both ends. `colors` is a pair of RGB555. */
DS3DI_INLINE void ds3di_simd(cross_one_color)(ds3di_crossings *out, size_t row, VEC colors)
{
    VSTORE(out->rb + row,
           ds3di_simd(nine_bits)(V(blend_epi16)(V(slli_epi16)(colors, 4), V(srli_epi16)(colors, 6), 0xAA)));
    VSTORE(out->g + row, ds3di_simd(nine_bits)(V(srli_epi32)(colors, 16 + 1)));
}

/* Stores the colour, and the texture coordinates if the batch has any. */
DS3DI_INLINE void ds3di_simd(cross_attributes)(ds3di_crossings *out, size_t row, const ds3di_edge_ends *ends,
                                               const ds3di_simd(edge_weights) * blend, bool any_linear, bool textured)
{
    const VEC colors = VALIGNED(ends->colors + row);

    if (VALL(V(cmpeq_epi32)(colors, VTWICE(colors)))) {
        ds3di_simd(cross_one_color)(out, row, colors);
    } else {
        const VEC red = ds3di_simd(edge_value)(ds3di_simd(nine_bits)(V(slli_epi16)(colors, 4)), blend, any_linear);
        const VEC blue = ds3di_simd(edge_value)(ds3di_simd(nine_bits)(V(srli_epi16)(colors, 6)), blend, any_linear);
        VSTORE(out->rb + row, VPAIR(red, blue));
        VSTORE(out->g + row,
               ds3di_simd(edge_value)(ds3di_simd(nine_bits)(V(srli_epi16)(colors, 1)), blend, any_linear));
    }
    if (textured)
        VSTORE(out->st + row, VPAIR(ds3di_simd(edge_value)(VALIGNED(ends->s + row), blend, any_linear),
                                    ds3di_simd(edge_value)(VALIGNED(ends->t + row), blend, any_linear)));
}

/* ---- Three loops over the batch. One loop would not fit the registers, and would wait on its own results. ---- */

/* Loads both vertices of each row's edge, and sorts their fields into `ends`. */
DS3DI_INLINE void ds3di_simd(fetch_ends)(const ds3d_renderer *renderer, ds3di_vector_band *band, int chain,
                                         bool varying)
{
    ds3di_crossings *out = &band->crossings[chain];
    ds3di_edge_ends *ends = &band->ends;

    for (size_t row = 0, count = band->rows.count; row < count; row += LANES) {
        VEC a[4], b[4];
        VLOAD_RECORDS(a, renderer->vertices, band->lanes.vertices[chain][0] + row);
        VLOAD_RECORDS(b, renderer->vertices, band->lanes.vertices[chain][1] + row);
        VSTORE(out->a + row, V(srli_epi16)(a[DS3DI_VERTEX_XY], DS3D_SUBPIXEL_BITS));
        VSTORE(out->b + row, V(srli_epi16)(b[DS3DI_VERTEX_XY], DS3D_SUBPIXEL_BITS));
        VSTORE(ends->z0 + row, a[DS3DI_VERTEX_DEPTH]);
        VSTORE(ends->z1 + row, b[DS3DI_VERTEX_DEPTH]);
        VSTORE(ends->colors + row, VHIGHS(a[DS3DI_VERTEX_W_COLOR], b[DS3DI_VERTEX_W_COLOR]));
        if (!varying)
            continue;
        VSTORE(ends->w0 + row, ds3di_simd(low_half)(a[DS3DI_VERTEX_W_COLOR]));
        VSTORE(ends->w1 + row, ds3di_simd(low_half)(b[DS3DI_VERTEX_W_COLOR]));
        VSTORE(ends->s + row, VPAIR(a[DS3DI_VERTEX_S_T], b[DS3DI_VERTEX_S_T]));
        VSTORE(ends->t + row, VHIGHS(a[DS3DI_VERTEX_S_T], b[DS3DI_VERTEX_S_T]));
    }
}

/* Finds each row's run and its coverage or side, and the position i at which the edge's values are taken. */
DS3DI_INLINE void ds3di_simd(cross_runs)(const ds3d_renderer *renderer, ds3di_vector_band *band, bool right_chain)
{
    const bool antialiasing = ds3di_antialiasing(&renderer->frame.registers);
    ds3di_crossings *out = &band->crossings[right_chain];

    for (size_t row = 0, count = band->rows.count; row < count; row += LANES) {
        const VEC a = VALIGNED(out->a + row);
        const ds3di_simd(slope) slope =
            ds3di_simd(find_slope)(a, VALIGNED(out->b + row), VALIGNED(band->lanes.y + row));

        /* An outward edge (6) ends the span with the far end of its run, and takes its values at i = j + 1. The
         * column is xa + d, or on a leftward edge xa - 1 - d, which is xa + ~d. */
        const VEC outward = right_chain ? V(cmpeq_epi32)(slope.leftward, VZERO) : slope.leftward;
        const VEC distance = VXOR(VSELECT(outward, slope.d1, slope.d0), slope.leftward);

        VSTORE(out->x + row, V(add_epi32)(ds3di_simd(low_half)(a), distance));
        VSTORE(out->run + row, V(sub_epi32)(slope.d1, slope.d0));
        VSTORE(out->vertical + row, slope.vertical);
        VSTORE(band->ends.i + row, V(sub_epi32)(slope.j, VAND(outward, VOR(slope.shallow, slope.diagonal))));
        VSTORE(band->ends.h + row, slope.h);
        VSTORE(band->ends.inverse_h + row, VBITS(slope.inverse_h));
        VSTORE(out->ramp + row,
               antialiasing ? ds3di_simd(coverage_ramp)(&slope, right_chain) : ds3di_simd(side_ramp)(&slope));
    }
}

/* Interpolates depth, w, colour and texture coordinates along each row's edge. */
DS3DI_INLINE void ds3di_simd(cross_values)(const ds3d_renderer *renderer, ds3di_vector_band *band, int chain)
{
    const bool w_depth = ds3di_w_depth(renderer), textured = band->rows.traits & DS3DI_TRAIT_TEXTURED;
    const ds3di_edge_ends *ends = &band->ends;
    ds3di_crossings *out = &band->crossings[chain];

    for (size_t row = 0, count = band->rows.count; row < count; row += LANES) {
        const VEC i = VALIGNED(ends->i + row), h = VALIGNED(ends->h + row), w0 = VALIGNED(ends->w0 + row),
                  w1 = VALIGNED(ends->w1 + row);

        /* Linear: w0 == w1, with bits 1-6 clear (6.2). */
        const VEC linear = V(cmpeq_epi32)(VOR(VXOR(w0, w1), VAND(w0, VSPLAT(0x7E))), VZERO);
        const VEC f = !w_depth && VALL(linear) ? VZERO : ds3di_simd(edge_factor)(i, h, w0, w1);
        const VEC z0 = VALIGNED(ends->z0 + row), z1 = VALIGNED(ends->z1 + row);
        ds3di_simd(edge_weights) blend = {VPAIR(V(sub_epi32)(VSPLAT(512), f), f), V(set1_ps)(512.0F)};

        VSTORE(out->z + row,
               w_depth ? ds3di_simd(w_mode_edge_depth)(f, z0, z1) : ds3di_simd(z_mode_edge_depth)(ends, row));
        VSTORE(out->w + row, V(add_epi32)(w0, V(srai_epi32)(V(mullo_epi32)(V(sub_epi32)(w1, w0), f), 9)));
        if (!VANY(linear)) {
            ds3di_simd(cross_attributes)(out, row, ends, &blend, false, textured);
            continue;
        }
        blend.weights = VSELECT(linear, VPAIR(V(sub_epi32)(h, i), i), blend.weights);
        blend.total = V(cvtepi32_ps)(VSELECT(linear, h, VSPLAT(512)));
        ds3di_simd(cross_attributes)(out, row, ends, &blend, true, textured);
    }
}

/* In place of that, for a batch in which nothing else varies. Its spans take their colour from the left chain. */
DS3DI_INLINE void ds3di_simd(cross_depths)(ds3di_vector_band *band, int chain)
{
    const ds3di_edge_ends *ends = &band->ends;
    ds3di_crossings *out = &band->crossings[chain];

    for (size_t row = 0, count = band->rows.count; row < count; row += LANES) {
        VSTORE(out->z + row, ds3di_simd(z_mode_edge_depth)(ends, row));
        if (chain == 0)
            ds3di_simd(cross_one_color)(out, row, VALIGNED(ends->colors + row));
    }
}

DS3DI_NOINLINE void ds3di_simd(cross_rows)(const ds3d_renderer *renderer, ds3di_vector_band *band)
{
    const bool varying = band->rows.traits & DS3DI_TRAIT_VARYING;

    for (int chain = 0; chain < 2; chain++) {
        if (varying)
            ds3di_simd(fetch_ends)(renderer, band, chain, true);
        else
            ds3di_simd(fetch_ends)(renderer, band, chain, false);
        if (chain == 0)
            ds3di_simd(cross_runs)(renderer, band, false);
        else
            ds3di_simd(cross_runs)(renderer, band, true);
        if (varying)
            ds3di_simd(cross_values)(renderer, band, chain);
        else
            ds3di_simd(cross_depths)(band, chain);
    }
}

#endif
