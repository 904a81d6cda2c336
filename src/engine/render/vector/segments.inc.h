/* Stage 3 of an enlarged picture: sets up one segment of each row. A lane is a row. In: ds3di_chain_lanes. Out:
 * ds3di_spans for the writers, and the rest of ds3di_segment_lanes for shading. enlarged.inc.h calls set_up_segments.
 * The plain form is ds3di_make_segment in ../scalar/segments.h.
 *
 * Each step has a loop of its own. One loop would be a single long chain, which a processor cannot overlap with the
 * next. */
#ifndef DS3DI_VECTOR_SEGMENTS_INC_H
#define DS3DI_VECTOR_SEGMENTS_INC_H

#include "../common/renderer.h"
#include "fractions.inc.h"

/* A vector of rows, whose crossings are at index `from` and whose segments go to index `to`. */
typedef struct {
    const ds3di_chain_lanes *left, *right;
    size_t from, to;
} ds3di_simd(segment_rows);

/* The first column within a row's fringes, or with `end` the one after the last. */
DS3DI_INLINE VEC ds3di_simd(row_limit)(const ds3di_simd(segment_rows) * rows, bool end)
{
    const VEC one = VLOAD(rows->left->fringe_x + rows->from), other = VLOAD(rows->right->fringe_x + rows->from);
    return ds3di_simd(first_pixel)(end ? V(max_epi32)(one, other) : V(min_epi32)(one, other));
}

/* ---- Places ---- */

DS3DI_INLINE VEC ds3di_simd(along_row)(const ds3di_simd(segment_rows) * rows, VEC column)
{
    const VEC x0 = VLOAD(rows->left->x + rows->from), x1 = VLOAD(rows->right->x + rows->from);
    const VEC backwards = V(cmpgt_epi32)(x0, x1), distance = V(sub_epi32)(ds3di_simd(pixel_center)(column), x0);
    return ds3di_simd(outer_fraction)(ds3di_simd(negated_where)(backwards, distance),
                                      V(max_epi32)(ds3di_simd(distance)(x0, x1), VSPLAT(1)));
}

/* Finds segment number `pass` of each row, and stores where it lies. Returns the mask of the rows that go on. */
DS3DI_INLINE VEC ds3di_simd(place_segments)(const ds3d_renderer *renderer, ds3di_vector_band *band,
                                            const ds3di_simd(segment_rows) * rows, uint32_t pass)
{
    ds3di_segment_lanes *out = band->segments;
    const size_t from = rows->from, to = rows->to;
    const VEC length = VLOAD(out->segment_length + from), width = VSPLAT(renderer->width);
    const VEC x = V(min_epi32)(
        V(add_epi32)(V(max_epi32)(ds3di_simd(row_limit)(rows, false), VZERO), V(mullo_epi32)(length, VSPLAT(pass))),
        width);
    const VEC left = V(sub_epi32)(V(min_epi32)(ds3di_simd(row_limit)(rows, true), width), x),
              count = ds3di_simd(clamp)(left, VZERO, length);
    const VEC ring_row = VAND(VLOAD(band->lanes.y + from), VSPLAT(DS3DI_RING_ROWS - 1));

    VSTORE(out->x + to, x);
    VSTORE(out->goes_on + to, V(cmpgt_epi32)(left, length));
    VSTORE(band->spans.count + to, count);
    VSTORE(band->spans.pixel + to,
           V(add_epi32)(V(mullo_epi32)(ring_row, VSPLAT(band->stride)), V(add_epi32)(x, VSPLAT(DS3DI_MARGIN))));
    VSTORE(band->spans.shading + to, V(slli_epi32)(VLOAD(band->lanes.material_traits + from), 16));
    VSTORE(band->lanes.id_fog + to, VLOAD(band->lanes.id_fog + from));
    VSTORE(out->along[0] + to, ds3di_simd(along_row)(rows, x));
    VSTORE(out->along[1] + to,
           ds3di_simd(along_row)(rows, V(max_epi32)(V(add_epi32)(V(add_epi32)(x, count), VSPLAT(-1)), x)));
    return V(cmpgt_epi32)(left, length);
}

/* Finds f at both ends, and the bend between them. */
DS3DI_INLINE void ds3di_simd(set_up_perspective)(ds3di_segment_lanes *out, const ds3di_simd(segment_rows) * rows)
{
    const VEC w0 = VLOAD(rows->left->w + rows->from), w1 = VLOAD(rows->right->w + rows->from);
    VEC weights[2];

    DS3DI_UNROLL
    for (int k = 0; k < 2; k++) {
        const VEC along = VLOAD(out->along[k] + rows->to), passed = ds3di_simd(times)(w0, along);
        weights[k] = V(max_epi32)(V(add_epi32)(passed, ds3di_simd(times)(w1, V(sub_epi32)(VSPLAT(DS3DI_WHOLE), along))),
                                  V(srli_epi32)(V(min_epi32)(w0, w1), 1));
        VSTORE(out->f[k] + rows->to, ds3di_simd(outer_fraction)(passed, weights[k]));
    }

    const VEC halfway = ds3di_simd(fraction)(weights[1], V(add_epi32)(weights[0], weights[1]));
    VSTORE(out->bend + rows->to,
           ds3di_simd(clamp)(V(srai_epi32)(V(add_epi32)(halfway, VSPLAT((1 << 13) - DS3DI_WHOLE / 2)), 14),
                             VSPLAT(-(1 << 14)), VSPLAT(1 << 14)));
}

/* ---- Values, given how far across the row both ends are ---- */

/* ../common/batch.h has the depth word's formula. `low_bits` go into z_base. */
DS3DI_INLINE void ds3di_simd(set_up_depths)(ds3di_vector_band *band, const ds3di_simd(segment_rows) * rows,
                                            const VEC *ends, VEC steps, VEC inverse, VEC low_bits, bool bends)
{
    const VEC z0 = VLOAD(rows->left->z + rows->from), z1 = VLOAD(rows->right->z + rows->from);
    VEC z[2], curve = VZERO;

    DS3DI_UNROLL
    for (int k = 0; k < 2; k++)
        z[k] = VAND(ds3di_simd(clamp)(ds3di_simd(between)(z0, z1, ends[k]), VZERO, VSPLAT(DS3DI_WHOLE - 1)),
                    VSPLAT(-(1 << DS3DI_Z_BITS)));

    const VEC change = V(sub_epi32)(z[1], z[0]),
              mean = V(add_epi32)(ds3di_simd(times)(change, inverse), V(srli_epi32)(change, 31));
    VEC step = ds3di_simd(doubled)(mean);
    if (bends) {
        const VEC excess = ds3di_simd(times)(mean, V(slli_epi32)(VLOAD(band->segments->bend + rows->to), 16));
        const VEC gentle = V(cmpgt_epi32)(VSPLAT(DS3DI_STEEPEST_CURVE), V(abs_epi32)(excess));
        const VEC inside =
            VAND(V(cmpgt_epi32)(V(min_epi32)(z[0], z[1]), VSPLAT(DS3DI_CURVE_MARGIN)),
                 V(cmpgt_epi32)(VSPLAT((int32_t)DS3DI_WHOLE - DS3DI_CURVE_MARGIN), V(max_epi32)(z[0], z[1])));
        curve = VAND(VAND(gentle, inside),
                     V(sub_epi32)(VZERO, ds3di_simd(times)(V(slli_epi32)(excess, DS3DI_CURVE_BITS + 1), inverse)));
        step = V(sub_epi32)(step, V(srai_epi32)(V(mullo_epi32)(steps, curve), DS3DI_CURVE_BITS));
    }
    VSTORE(band->spans.z_base + rows->to, VOR(ds3di_simd(doubled)(z[0]), low_bits));
    VSTORE(band->spans.z_whole + rows->to, step);
    VSTORE(band->spans.z_fraction + rows->to, curve);
}

/* `alpha` is the polygon's, in the high half with eight fraction bits. */
DS3DI_INLINE void ds3di_simd(set_up_tints)(ds3di_segment_lanes *out, const ds3di_simd(segment_rows) * rows,
                                           const VEC *ends, VEC alpha, bool shaded)
{
    DS3DI_UNROLL
    for (int pair = 0; pair < 2; pair++) {
        const VEC from = VLOAD(rows->left->colors[pair] + rows->from);
        const VEC change = ds3di_simd(color_change)(from, VLOAD(rows->right->colors[pair] + rows->from));
        VEC at[2] = {from, from};

        DS3DI_UNROLL
        for (int k = 0; k < 2; k++)
            if (shaded)
                at[k] = V(min_epi16)(V(max_epi16)(ds3di_simd(color_after)(from, change, ends[k]), VZERO),
                                     VSPLAT(0x3FFF3FFF));
        VSTORE(out->tints[pair] + rows->to, V(add_epi16)(pair ? VOR(at[0], alpha) : at[0], VSPLAT(0x01000100)));
        VSTORE(out->tint_changes[pair] + rows->to, ds3di_simd(color_change)(at[0], at[1]));
    }
}

DS3DI_INLINE void ds3di_simd(set_up_coordinates)(ds3di_segment_lanes *out, const ds3di_simd(segment_rows) * rows,
                                                 const VEC *ends, VEC steps, VEC inverse, bool bends)
{
    DS3DI_UNROLL
    for (int k = 0; k < 2; k++) {
        const VEC from = VLOAD(rows->left->st[k] + rows->from), to = VLOAD(rows->right->st[k] + rows->from);
        const VEC first = ds3di_simd(between)(from, to, ends[0]);
        const VEC mean = ds3di_simd(times)(V(sub_epi32)(ds3di_simd(between)(from, to, ends[1]), first), inverse);
        const VEC bend = V(slli_epi32)(VLOAD(out->bend + rows->to), 16);
        const VEC excess =
            ds3di_simd(clamp)(ds3di_simd(times)(mean, bend), VSPLAT(-DS3DI_MOST_EXCESS), VSPLAT(DS3DI_MOST_EXCESS));
        const VEC fall = bends ? ds3di_simd(times)(V(slli_epi32)(excess, 4), inverse) : VZERO;

        VSTORE(out->st[k] + rows->to, V(add_epi32)(V(slli_epi32)(first, 4), VSPLAT(DS3DI_TEXEL_NUDGE)));
        VSTORE(out->st_curves[k] + rows->to, V(sub_epi32)(VZERO, fall));
        VSTORE(out->st_steps[k] + rows->to, V(add_epi32)(V(slli_epi32)(mean, 4), V(mullo_epi32)(steps, fall)));
    }
}

/* ---- Parts ---- */

/* The left chain's word where `mask` is clear, and the right one's where it is set. */
#define DS3DI_OF_CHAIN(field, mask)                                                                                    \
    VSELECT(mask, VLOAD(rows->right->field + rows->from), VLOAD(rows->left->field + rows->from))

/* A part's coverage at the segment's pixel 0. `step` gets what it gains with each pixel inwards. */
DS3DI_INLINE VEC ds3di_simd(part_coverage)(const ds3di_simd(segment_rows) * rows, VEC x, bool closing, VEC twisted,
                                           VEC *step)
{
    const ds3di_chain_lanes *chain = closing ? rows->right : rows->left;
    const VEC ramp = VLOAD(chain->ramp + rows->from),
              outermost = V(sub_epi32)(ds3di_simd(row_limit)(rows, closing), VSPLAT(closing));
    const VEC inset = ds3di_simd(distance)(ds3di_simd(pixel_center)(outermost), VLOAD(chain->fringe_x + rows->from));
    const VEC reach = V(add_epi32)(inset, V(slli_epi32)(ds3di_simd(distance)(x, outermost), 8));
    const VEC base =
        V(add_epi32)(V(slli_epi32)(V(srai_epi32)(ramp, 24), 3), V(slli_epi32)(VLOAD(chain->beyond + rows->from), 2));

    *step = VANDNOT(twisted, VAND(V(srli_epi32)(ramp, 13), VSPLAT(0x7FF)));
    return VSELECT(twisted, VSPLAT(1023), V(add_epi32)(base, V(srli_epi32)(V(mullo_epi32)(reach, *step), 8)));
}

/* This comes after the depths, to which it adds the middle part's edge bit and edge info. */
DS3DI_INLINE void ds3di_simd(set_up_segment_parts)(const ds3d_registers *registers, ds3di_vector_band *band,
                                                   const ds3di_simd(segment_rows) * rows)
{
    ds3di_spans *spans = &band->spans;
    const VEC x = VLOAD(band->segments->x + rows->to), count = VLOAD(spans->count + rows->to);
    const VEC twisted =
        V(cmpgt_epi32)(VLOAD(rows->left->fringe_x + rows->from), VLOAD(rows->right->fringe_x + rows->from));
    const VEC opening = VAND(DS3DI_OF_CHAIN(ramp, twisted), VSPLAT(0x1FFF));
    const VEC closing = VAND(DS3DI_OF_CHAIN(ramp, VXOR(twisted, VSPLAT(-1))), VSPLAT(0x1FFF));
    const VEC limits[2] = {
        ds3di_simd(clamp)(V(sub_epi32)(V(add_epi32)(ds3di_simd(row_limit)(rows, false), opening), x), VZERO, count),
        ds3di_simd(clamp)(V(sub_epi32)(V(sub_epi32)(ds3di_simd(row_limit)(rows, true), closing), x), VZERO, count)};
    const VEC halfway = V(srli_epi32)(V(add_epi32)(limits[0], limits[1]), 1);
    const VEC opening_end = V(min_epi32)(limits[0], halfway), closing_first = V(max_epi32)(limits[1], halfway);
    const VEC near_corner =
        VOR(VLOAD(rows->left->near_corner + rows->from), VLOAD(rows->right->near_corner + rows->from));
    const VEC has_side = ds3di_edge_marking(registers) ? near_corner : VZERO;
    const VEC middle = VAND(has_side, VSPLAT(DS3DI_DEPTH_EDGE | DS3DI_DEPTH_EDGE_INFO));

    /* The inner stretch runs to the end if there is no closing part, and is worth a loop if it is all there is. */
    const VEC inner_first = VAND(V(add_epi32)(opening_end, VSPLAT(LANES - 1)), VSPLAT(-LANES));
    const VEC inner_end = VSELECT(V(cmpeq_epi32)(closing_first, count), count, VAND(closing_first, VSPLAT(-LANES)));
    const VEC worth = VOR(V(cmpgt_epi32)(inner_end, V(add_epi32)(inner_first, VSPLAT(2 * LANES - 1))),
                          V(cmpeq_epi32)(V(sub_epi32)(inner_end, inner_first), count));

    VSTORE(spans->bounds + rows->to, VPAIR(V(add_epi32)(opening_end, VSPLAT(-1)), V(sub_epi32)(VZERO, closing_first)));
    VSTORE(spans->edge_flips + rows->to, VXOR(VTWICE(middle), VSPLAT(DS3DI_DEPTH_EDGE * 0x10001)));
    VSTORE(spans->inner_first + rows->to, inner_first);
    VSTORE(spans->inner_end + rows->to, VAND(VANDNOT(has_side, worth), inner_end));
    if (ds3di_antialiasing(registers)) {
        VEC steps[2];
        const VEC first = ds3di_simd(part_coverage)(rows, x, false, twisted, &steps[0]);
        VSTORE(spans->edge_info + rows->to, VPAIR(first, ds3di_simd(part_coverage)(rows, x, true, twisted, &steps[1])));
        VSTORE(spans->edge_info_steps + rows->to, VPAIR(steps[0], steps[1]));
    }
    VSTORE(spans->z_base + rows->to, VOR(VLOAD(spans->z_base + rows->to), middle));
}

#undef DS3DI_OF_CHAIN

/* ---- A batch ---- */

DS3DI_INLINE void ds3di_simd(set_up_values)(const ds3d_renderer *renderer, ds3di_vector_band *band,
                                            const ds3di_simd(segment_rows) * rows, uint32_t batch_traits)
{
    ds3di_segment_lanes *out = band->segments;
    const bool perspective = batch_traits & DS3DI_TRAIT_PERSPECTIVE, w_depth = ds3di_w_depth(renderer);
    const size_t to = rows->to;
    const VEC steps = V(max_epi32)(V(add_epi32)(VLOAD(band->spans.count + to), VSPLAT(-1)), VZERO);
    const VEC inverse = VGATHER(renderer->enlarged->inverses, band->spans.count + to, 4);
    const VEC traits = V(srli_epi32)(VLOAD(band->lanes.material_traits + rows->from), 16);
    uint32_t(*factors)[DS3DI_BATCH_ROWS] = perspective ? out->f : out->along,
    (*for_depth)[DS3DI_BATCH_ROWS] = w_depth ? factors : out->along;
    const VEC ends[2] = {VLOAD(factors[0] + to), VLOAD(factors[1] + to)},
              depth_ends[2] = {VLOAD(for_depth[0] + to), VLOAD(for_depth[1] + to)};

    VSTORE(out->inverse + to, inverse);
    ds3di_simd(set_up_depths)(band, rows, depth_ends, steps, inverse, VAND(traits, VSPLAT(DS3DI_TRAIT_BACK)),
                              perspective && w_depth);
    ds3di_simd(set_up_tints)(out, rows, ends, V(slli_epi32)(V(srli_epi32)(traits, DS3DI_TRAIT_ALPHA_SHIFT), 24),
                             batch_traits & DS3DI_TRAIT_SHADED);
    if (batch_traits & DS3DI_TRAIT_TEXTURED)
        ds3di_simd(set_up_coordinates)(out, rows, ends, steps, inverse, perspective);
    if (renderer->config.flags & DS3D_PACK_LEVELS)
        VSTORE(out->w + to,
               perspective ? ds3di_simd(between)(VLOAD(rows->left->w + rows->from), VLOAD(rows->right->w + rows->from),
                                                 ds3di_simd(clamp)(ends[0], VZERO, VSPLAT(DS3DI_WHOLE)))
                           : VSPLAT(DS3DI_FLAT_W << DS3DI_W_BITS));
}

/* Sets up segment number `pass` of `count` rows from index `from` on, at index `to`. Returns false only if none
 * goes on. */
DS3DI_NOINLINE bool ds3di_simd(set_up_segments)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t from,
                                                size_t to, size_t count, uint32_t pass)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const ds3di_simd(segment_rows) first = {&band->segments->chains[0], &band->segments->chains[1], from, to};
    const uint32_t traits = band->rows.traits;
    ds3di_simd(segment_rows) rows;
    VEC goes_on = VZERO;

#define DS3DI_FOR_ROWS for (rows = first; rows.from < from + count; rows.from += LANES, rows.to += LANES)
    DS3DI_FOR_ROWS goes_on = VOR(goes_on, ds3di_simd(place_segments)(renderer, band, &rows, pass));
    if (traits & DS3DI_TRAIT_PERSPECTIVE)
        DS3DI_FOR_ROWS ds3di_simd(set_up_perspective)(band->segments, &rows);
    DS3DI_FOR_ROWS ds3di_simd(set_up_values)(renderer, band, &rows, traits);
    if (ds3di_two_layers(registers))
        DS3DI_FOR_ROWS ds3di_simd(set_up_segment_parts)(registers, band, &rows);
#undef DS3DI_FOR_ROWS
    return VANY(goes_on);
}

#endif
