/* Stage 3 of an enlarged picture: sets up one segment of each row. A lane is a row. In: ds3di_chain_lanes. Out:
 * ds3di_spans for the writers, and the rest of ds3di_segment_lanes for shading. enlarged.inc.h calls set_up_segments.
 * The plain form is ds3di_make_segment in ../scalar/segments.h. */
#ifndef DS3DI_VECTOR_SEGMENTS_INC_H
#define DS3DI_VECTOR_SEGMENTS_INC_H

#include "../common/renderer.h"
#include "fractions.inc.h"

/* A vector of rows, whose crossings are at index `from` and whose segments go to index `to`. */
typedef struct {
    const ds3di_chain_lanes *left, *right;
    size_t from, to;
    VEC first, end; /* the columns within its fringes */
    VEC x, count;   /* the segment's */
} ds3di_simd(segment_rows);

typedef struct {
    VEC along, f, weight;
} ds3di_simd(progress);

DS3DI_INLINE ds3di_simd(progress) ds3di_simd(progress_at)(const ds3di_simd(segment_rows) * rows, VEC column)
{
    const VEC x0 = VLOAD(rows->left->x + rows->from), x1 = VLOAD(rows->right->x + rows->from);
    const VEC w0 = VLOAD(rows->left->w + rows->from), w1 = VLOAD(rows->right->w + rows->from);
    const VEC backwards = V(cmpgt_epi32)(x0, x1), distance = V(sub_epi32)(ds3di_simd(pixel_center)(column), x0);
    const VEC along = ds3di_simd(outer_fraction)(V(sub_epi32)(VXOR(distance, backwards), backwards),
                                                 V(max_epi32)(ds3di_simd(distance)(x0, x1), VSPLAT(1)));
    const VEC passed = ds3di_simd(times)(w0, along);
    const VEC weight =
        V(max_epi32)(V(add_epi32)(passed, ds3di_simd(times)(w1, V(sub_epi32)(VSPLAT(DS3DI_WHOLE), along))),
                     V(srli_epi32)(V(min_epi32)(w0, w1), 1));
    const ds3di_simd(progress) progress = {along, ds3di_simd(outer_fraction)(passed, weight), weight};
    return progress;
}

/* The writers take a depth word as z_base + x * z_whole + (x * z_fraction >> 16 << 7), where x is a pixel's f of 2^14
 * in W mode. In Z mode it is z_base + (i * z_whole & ~127). `low_bits` go into z_base. */
DS3DI_INLINE void ds3di_simd(set_up_depths)(ds3di_spans *spans, const ds3di_simd(segment_rows) * rows,
                                            const ds3di_simd(progress) * ends, VEC inverse, VEC low_bits, bool w_depth)
{
    const VEC z0 = VLOAD(rows->left->z + rows->from), z1 = VLOAD(rows->right->z + rows->from);
    VEC z[2];

    DS3DI_UNROLL
    for (int k = 0; k < 2; k++)
        z[k] = VAND(ds3di_simd(clamp)(ds3di_simd(between)(z0, z1, w_depth ? ends[k].f : ends[k].along), VZERO,
                                      VSPLAT(DS3DI_WHOLE - 1)),
                    VSPLAT(-(1 << DS3DI_Z_BITS)));

    const VEC change = V(sub_epi32)(z[1], z[0]);
    VSTORE(spans->z_base + rows->to, VOR(V(slli_epi32)(z[0], DS3DI_DEPTH_SHIFT - DS3DI_Z_BITS), low_bits));
    if (w_depth) {
        VSTORE(spans->z_whole + rows->to, V(slli_epi32)(V(srai_epi32)(change, DS3DI_Z_BITS + 14), DS3DI_DEPTH_SHIFT));
        VSTORE(spans->z_fraction + rows->to, V(srli_epi32)(change, DS3DI_Z_BITS - 2));
    } else {
        const VEC step = V(add_epi32)(ds3di_simd(times)(change, inverse), V(srli_epi32)(change, 31));
        VSTORE(spans->z_whole + rows->to, V(slli_epi32)(step, DS3DI_DEPTH_SHIFT - DS3DI_Z_BITS));
    }
}

/* `alpha` is the polygon's, in the high half with eight fraction bits. */
DS3DI_INLINE void ds3di_simd(set_up_tints)(ds3di_segment_lanes *out, const ds3di_simd(segment_rows) * rows,
                                           const ds3di_simd(progress) * ends, VEC alpha)
{
    DS3DI_UNROLL
    for (int pair = 0; pair < 2; pair++) {
        const VEC from = VLOAD(rows->left->colors[pair] + rows->from);
        const VEC change = ds3di_simd(color_change)(from, VLOAD(rows->right->colors[pair] + rows->from));
        VEC at[2];

        DS3DI_UNROLL
        for (int k = 0; k < 2; k++)
            at[k] =
                V(min_epi16)(V(max_epi16)(ds3di_simd(color_after)(from, change, ends[k].f), VZERO), VSPLAT(0x3FFF3FFF));
        VSTORE(out->tints[pair] + rows->to, V(add_epi16)(pair ? VOR(at[0], alpha) : at[0], VSPLAT(0x01000100)));
        VSTORE(out->tint_changes[pair] + rows->to, ds3di_simd(color_change)(at[0], at[1]));
    }
}

DS3DI_INLINE void ds3di_simd(set_up_coordinates)(ds3di_segment_lanes *out, const ds3di_simd(segment_rows) * rows,
                                                 const ds3di_simd(progress) * ends, VEC steps, VEC inverse, VEC bend)
{
    DS3DI_UNROLL
    for (int k = 0; k < 2; k++) {
        const VEC from = VLOAD(rows->left->st[k] + rows->from), to = VLOAD(rows->right->st[k] + rows->from);
        const VEC first = ds3di_simd(between)(from, to, ends[0].f);
        const VEC mean = ds3di_simd(times)(V(sub_epi32)(ds3di_simd(between)(from, to, ends[1].f), first), inverse);
        const VEC fall = ds3di_simd(times)(V(slli_epi32)(ds3di_simd(times)(mean, V(slli_epi32)(bend, 16)), 4), inverse);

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
DS3DI_INLINE VEC ds3di_simd(part_coverage)(const ds3di_simd(segment_rows) * rows, bool closing, VEC twisted, VEC *step)
{
    const ds3di_chain_lanes *chain = closing ? rows->right : rows->left;
    const VEC ramp = VLOAD(chain->ramp + rows->from),
              outermost = closing ? V(add_epi32)(rows->end, VSPLAT(-1)) : rows->first;
    const VEC inset = ds3di_simd(distance)(ds3di_simd(pixel_center)(outermost), VLOAD(chain->fringe_x + rows->from));
    const VEC reach = V(add_epi32)(inset, V(slli_epi32)(ds3di_simd(distance)(rows->x, outermost), 8));
    const VEC base =
        V(add_epi32)(V(slli_epi32)(V(srai_epi32)(ramp, 24), 3), V(slli_epi32)(VLOAD(chain->beyond + rows->from), 2));

    *step = VANDNOT(twisted, VAND(V(srli_epi32)(ramp, 13), VSPLAT(0x7FF)));
    return VSELECT(twisted, VSPLAT(1023), V(add_epi32)(base, V(srli_epi32)(V(mullo_epi32)(reach, *step), 8)));
}

/* Returns the edge bit and edge info of the middle part. */
DS3DI_INLINE VEC ds3di_simd(set_up_segment_parts)(const ds3d_registers *registers, ds3di_spans *spans,
                                                  const ds3di_simd(segment_rows) * rows)
{
    const VEC twisted =
        V(cmpgt_epi32)(VLOAD(rows->left->fringe_x + rows->from), VLOAD(rows->right->fringe_x + rows->from));
    const VEC opening = VAND(DS3DI_OF_CHAIN(ramp, twisted), VSPLAT(0x1FFF));
    const VEC closing = VAND(DS3DI_OF_CHAIN(ramp, VXOR(twisted, VSPLAT(-1))), VSPLAT(0x1FFF));
    const VEC limits[2] = {
        ds3di_simd(clamp)(V(sub_epi32)(V(add_epi32)(rows->first, opening), rows->x), VZERO, rows->count),
        ds3di_simd(clamp)(V(sub_epi32)(V(sub_epi32)(rows->end, closing), rows->x), VZERO, rows->count)};
    const VEC halfway = V(srli_epi32)(V(add_epi32)(limits[0], limits[1]), 1);
    const VEC opening_end = V(min_epi32)(limits[0], halfway), closing_first = V(max_epi32)(limits[1], halfway);
    const VEC near_corner =
        VOR(VLOAD(rows->left->near_corner + rows->from), VLOAD(rows->right->near_corner + rows->from));
    const VEC has_side = ds3di_edge_marking(registers) ? near_corner : VZERO;
    const VEC middle = VAND(has_side, VSPLAT(DS3DI_DEPTH_EDGE | DS3DI_DEPTH_EDGE_INFO));

    /* The inner stretch runs to the end if there is no closing part, and is worth a loop if it is all there is. */
    const VEC inner_first = VAND(V(add_epi32)(opening_end, VSPLAT(LANES - 1)), VSPLAT(-LANES));
    const VEC inner_end =
        VSELECT(V(cmpeq_epi32)(closing_first, rows->count), rows->count, VAND(closing_first, VSPLAT(-LANES)));
    const VEC worth = VOR(V(cmpgt_epi32)(inner_end, V(add_epi32)(inner_first, VSPLAT(2 * LANES - 1))),
                          V(cmpeq_epi32)(V(sub_epi32)(inner_end, inner_first), rows->count));

    VSTORE(spans->bounds + rows->to, VPAIR(V(add_epi32)(opening_end, VSPLAT(-1)), V(sub_epi32)(VZERO, closing_first)));
    VSTORE(spans->edge_flips + rows->to, VXOR(VTWICE(middle), VSPLAT(DS3DI_DEPTH_EDGE * 0x10001)));
    VSTORE(spans->inner_first + rows->to, inner_first);
    VSTORE(spans->inner_end + rows->to, VAND(VANDNOT(has_side, worth), inner_end));
    if (ds3di_antialiasing(registers)) {
        VEC steps[2];
        const VEC first = ds3di_simd(part_coverage)(rows, false, twisted, &steps[0]);
        VSTORE(spans->edge_info + rows->to, VPAIR(first, ds3di_simd(part_coverage)(rows, true, twisted, &steps[1])));
        VSTORE(spans->edge_info_steps + rows->to, VPAIR(steps[0], steps[1]));
    }
    return middle;
}

#undef DS3DI_OF_CHAIN

/* ---- A vector of rows ---- */

/* Finds segment number `pass` of each row, and stores where it lies. */
DS3DI_INLINE ds3di_simd(segment_rows) ds3di_simd(place_segments)(const ds3d_renderer *renderer, ds3di_vector_band *band,
                                                                 size_t from, size_t to, uint32_t pass)
{
    ds3di_segment_lanes *out = band->segments;
    const VEC one = VLOAD(out->chains[0].fringe_x + from), other = VLOAD(out->chains[1].fringe_x + from);
    const VEC first = ds3di_simd(first_pixel)(V(min_epi32)(one, other)),
              end = ds3di_simd(first_pixel)(V(max_epi32)(one, other));
    const VEC length = VLOAD(out->segment_length + from), width = VSPLAT(renderer->width);
    const VEC x = V(min_epi32)(V(add_epi32)(V(max_epi32)(first, VZERO), V(mullo_epi32)(length, VSPLAT(pass))), width);
    const VEC left = V(sub_epi32)(V(min_epi32)(end, width), x);
    const VEC ring_row = VAND(VLOAD(band->lanes.y + from), VSPLAT(DS3DI_RING_ROWS - 1));
    const ds3di_simd(segment_rows)
        rows = {&out->chains[0], &out->chains[1], from, to, first, end, x, ds3di_simd(clamp)(left, VZERO, length)};

    VSTORE(out->x + to, x);
    VSTORE(out->goes_on + to, V(cmpgt_epi32)(left, length));
    VSTORE(band->spans.count + to, rows.count);
    VSTORE(band->spans.pixel + to,
           V(add_epi32)(V(mullo_epi32)(ring_row, VSPLAT(band->stride)), V(add_epi32)(x, VSPLAT(DS3DI_MARGIN))));
    VSTORE(band->spans.shading + to, V(slli_epi32)(VLOAD(band->lanes.material_traits + from), 16));
    VSTORE(band->lanes.id_fog + to, VLOAD(band->lanes.id_fog + from));
    return rows;
}

/* Sets up segment number `pass` of `count` rows from index `from` on, at index `to`. */
DS3DI_NOINLINE void ds3di_simd(set_up_segments)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t from,
                                                size_t to, size_t count, uint32_t pass)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const bool textured = band->rows.traits & DS3DI_TRAIT_TEXTURED;
    ds3di_segment_lanes *out = band->segments;

    for (const size_t end = from + count; from < end; from += LANES, to += LANES) {
        const ds3di_simd(segment_rows) rows = ds3di_simd(place_segments)(renderer, band, from, to, pass);
        const VEC steps = V(max_epi32)(V(add_epi32)(rows.count, VSPLAT(-1)), VZERO);
        const VEC inverse = VGATHER(renderer->enlarged->inverses, band->spans.count + to, 4);
        const ds3di_simd(progress) ends[2] = {ds3di_simd(progress_at)(&rows, rows.x),
                                              ds3di_simd(progress_at)(&rows, V(add_epi32)(rows.x, steps))};
        const VEC halfway = ds3di_simd(fraction)(ends[1].weight, V(add_epi32)(ends[0].weight, ends[1].weight));
        const VEC bend =
            ds3di_simd(clamp)(V(srai_epi32)(V(add_epi32)(halfway, VSPLAT((1 << 13) - DS3DI_WHOLE / 2)), 14),
                              VSPLAT(-(1 << 14)), VSPLAT(1 << 14));
        const VEC traits = V(srli_epi32)(VLOAD(band->lanes.material_traits + from), 16);
        VEC low_bits = VAND(traits, VSPLAT(DS3DI_TRAIT_BACK));

        VSTORE(out->inverse + to, inverse);
        VSTORE(out->bend + to, bend);
        if (ds3di_two_layers(registers))
            low_bits = VOR(low_bits, ds3di_simd(set_up_segment_parts)(registers, &band->spans, &rows));
        ds3di_simd(set_up_depths)(&band->spans, &rows, ends, inverse, low_bits, ds3di_w_depth(renderer));
        ds3di_simd(set_up_tints)(out, &rows, ends, V(slli_epi32)(V(srli_epi32)(traits, DS3DI_TRAIT_ALPHA_SHIFT), 24));
        if (textured)
            ds3di_simd(set_up_coordinates)(out, &rows, ends, steps, inverse, bend);
        if (renderer->config.flags & DS3D_PACK_LEVELS)
            VSTORE(out->w + to, ds3di_simd(between)(VLOAD(rows.left->w + from), VLOAD(rows.right->w + from),
                                                    ds3di_simd(clamp)(ends[0].f, VZERO, VSPLAT(DS3DI_WHOLE))));
    }
}

#endif
