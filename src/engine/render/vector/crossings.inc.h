/* Stage 2 of an enlarged picture: finds where each row of a batch crosses its two edges and their fringes, and the
 * values there. A lane is a row. In: ds3di_row_lanes. Out: ds3di_chain_lanes. enlarged.inc.h calls cross_shapes. The
 * plain form is ds3di_cross_shape in ../scalar/segments.h. */
#ifndef DS3DI_VECTOR_CROSSINGS_INC_H
#define DS3DI_VECTOR_CROSSINGS_INC_H

#include "../common/renderer.h"
#include "fractions.inc.h"

/* Where one chain crosses: how far down the edge and at what x, for the edge and for its fringe. */
typedef struct {
    VEC along, x, fringe_along, fringe_x, across;
} ds3di_simd(places);

DS3DI_INLINE VEC ds3di_simd(fringe_center)(const ds3d_renderer *renderer, VEC center, VEC down)
{
    const int32_t native_row = DS3DI_FINE * (int32_t)renderer->config.scale_y;
    const VEC limited = V(min_epi32)(center, VSPLAT((DS3D_HEIGHT - 1) * native_row));
    return V(max_epi32)(VSELECT(V(cmpgt_epi32)(down, VZERO), limited, center),
                        VAND(V(srai_epi32)(down, 31), VSPLAT(native_row)));
}

/* `at_border` says that some rows may be in the console's first or last. */
DS3DI_INLINE ds3di_simd(places) ds3di_simd(cross_chain)(const ds3d_renderer *renderer, const uint32_t *offsets,
                                                        VEC center, bool at_border, ds3di_chain_lanes *out, size_t row)
{
    VEC place[4], rest[4];

    VLOAD_RECORDS(place, renderer->enlarged->edges[DS3DI_EDGE_PLACE], offsets);
    VLOAD_RECORDS(rest, renderer->enlarged->edges[DS3DI_EDGE_REST], offsets);

    const VEC x = place[DS3DI_EDGE_X], dx = place[DS3DI_EDGE_DX], height = place[DS3DI_EDGE_HEIGHT];
    const VEC y = V(sub_epi32)(center, place[DS3DI_EDGE_Y]);
    const VEC down = V(srai_epi32)(rest[DS3DI_EDGE_SHIFT], 16);
    const VEC fringe_y = V(sub_epi32)(
        at_border ? V(sub_epi32)(ds3di_simd(fringe_center)(renderer, center, down), place[DS3DI_EDGE_Y]) : y, down);
    const VEC within = ds3di_simd(clamp)(fringe_y, VZERO, height);
    const VEC along = ds3di_simd(fraction)(ds3di_simd(clamp)(y, VZERO, height), height);
    const VEC fringe_along = ds3di_simd(fraction)(within, height);
    const VEC across = ds3di_simd(signed_low_half)(rest[DS3DI_EDGE_SHIFT]), moved = V(add_epi32)(x, across);
    const ds3di_simd(places) at = {along, V(add_epi32)(x, ds3di_simd(times)(dx, along)), fringe_along,
                                   V(add_epi32)(moved, ds3di_simd(times)(dx, fringe_along)), across};

    VSTORE(out->st[0] + row, rest[DS3DI_EDGE_S]);
    VSTORE(out->st[1] + row, rest[DS3DI_EDGE_T]);
    VSTORE(out->fringe_x + row, at.fringe_x);
    if (ds3di_two_layers(&renderer->frame.registers)) {
        const VEC from_top = V(min_epi32)(y, fringe_y), to_bottom = V(sub_epi32)(height, V(max_epi32)(y, fringe_y));
        VSTORE(out->ramp + row, rest[DS3DI_EDGE_RAMP]);
        VSTORE(out->beyond + row, V(min_epi32)(ds3di_simd(distance)(fringe_y, within), VSPLAT(DS3DI_FINE)));
        VSTORE(out->near_corner + row, VANDNOT(V(cmpeq_epi32)(rest[DS3DI_EDGE_RAMP], VZERO),
                                               VOR(V(cmpgt_epi32)(VSPLAT(DS3DI_FINE), from_top),
                                                   V(cmpgt_epi32)(VSPLAT(DS3DI_FINE + 1), to_bottom))));
    }
    return at;
}

/* The pair (red, blue), or with `green` the pair (green, 0), of a widened colour. */
DS3DI_INLINE VEC ds3di_simd(color_pair)(VEC widened, bool green)
{
    return green ? VOR(VAND(widened, VSPLAT(0xFF00)), VSPLAT(DS3DI_COLOR_BASE))
                 : VOR(V(slli_epi16)(widened, 8), VSPLAT(DS3DI_COLOR_BASE * 0x10001));
}

/* Chooses where a chain's values are taken, as at the top of ds3di_find_values. */
DS3DI_INLINE void ds3di_simd(anchor_chain)(const ds3di_simd(places) * at, VEC length, ds3di_chain_lanes *out,
                                           size_t row)
{
    const VEC half = V(srli_epi32)(length, 1),
              too_short = V(cmpgt_epi32)(ds3di_simd(distance)(at->fringe_x, at->x), half);
    const VEC near_fringe = V(sub_epi32)(at->fringe_x, ds3di_simd(clamp)(at->across, V(sub_epi32)(VZERO, half), half));

    VSTORE(out->along + row, VSELECT(too_short, at->fringe_along, at->along));
    VSTORE(out->x + row, VSELECT(too_short, near_fringe, at->x));
}

/* Stores w for an edge's pair of them, and returns `along` with perspective. */
DS3DI_INLINE VEC ds3di_simd(find_edge_factor)(VEC ws, VEC along, uint32_t *w)
{
    const VEC w0 = V(slli_epi32)(ds3di_simd(low_half)(ws), DS3DI_W_BITS),
              w1 = V(slli_epi32)(V(srli_epi32)(ws, 16), DS3DI_W_BITS);
    const VEC passed = ds3di_simd(times)(w0, along);
    const VEC f = ds3di_simd(fraction)(
        passed, V(add_epi32)(passed, ds3di_simd(times)(w1, V(sub_epi32)(VSPLAT(DS3DI_WHOLE), along))));

    VSTORE(w, ds3di_simd(between)(w0, w1, f));
    return f;
}

/* Finds those values of one chain that a batch with these traits needs. */
DS3DI_NOINLINE void ds3di_simd(find_values)(const ds3d_renderer *renderer, const uint32_t *offsets, size_t count,
                                            uint32_t traits, ds3di_chain_lanes *out)
{
    const bool w_depth = ds3di_w_depth(renderer);
    const void *records = renderer->enlarged->edges[DS3DI_EDGE_SHADE];

    for (size_t row = 0; row < count; row += LANES) {
        const VEC along = VLOAD(out->along + row);
        VEC shade[4];

        VLOAD_RECORDS(shade, records, offsets + row);

        const VEC f = traits & DS3DI_TRAIT_PERSPECTIVE
                          ? ds3di_simd(find_edge_factor)(shade[DS3DI_EDGE_W], along, out->w + row)
                          : along;
        VSTORE(out->z + row,
               V(add_epi32)(shade[DS3DI_EDGE_Z], ds3di_simd(times)(shade[DS3DI_EDGE_DZ], w_depth ? f : along)));
        DS3DI_UNROLL
        for (int k = 0; k < 2; k++) {
            VEC color = ds3di_simd(color_pair)(ds3di_simd(widen)(shade[DS3DI_EDGE_COLORS]), k);
            if (traits & DS3DI_TRAIT_SHADED) {
                const VEC to =
                    ds3di_simd(color_pair)(ds3di_simd(widen)(V(srli_epi32)(shade[DS3DI_EDGE_COLORS], 16)), k);
                color = ds3di_simd(color_after)(color, ds3di_simd(color_change)(color, to), f);
            }
            VSTORE(out->colors[k] + row, color);
        }
        DS3DI_UNROLL
        for (int k = 0; k < 2; k++) {
            const VEC pair = VLOAD(out->st[k] + row);
            if (traits & DS3DI_TRAIT_TEXTURED)
                VSTORE(out->st[k] + row, ds3di_simd(between)(V(srai_epi32)(V(slli_epi32)(pair, 16), 16 - DS3DI_ST_BITS),
                                                             V(slli_epi32)(V(srai_epi32)(pair, 16), DS3DI_ST_BITS), f));
        }
    }
}

/* ds3di_shape_row.segment_length, once both chains are crossed. */
DS3DI_INLINE VEC ds3di_simd(segment_length)(const ds3di_chain_lanes *chains, size_t row)
{
    const VEC length =
        V(max_epi32)(ds3di_simd(distance)(VLOAD(chains[0].x + row), VLOAD(chains[1].x + row)), VSPLAT(1));
    const VEC w0 = VLOAD(chains[0].w + row), w1 = VLOAD(chains[1].w + row);
    const VEC room = ds3di_simd(times)(V(min_epi32)(w0, w1), V(slli_epi32)(length, 8));
    const VEC share = ds3di_simd(fraction)(room, V(max_epi32)(V(srli_epi32)(ds3di_simd(distance)(w0, w1), 3), room));
    const VEC most = V(min_epi32)(V(srli_epi32)(share, 21), V(add_epi32)(V(srli_epi32)(share, 22), VSPLAT(32)));
    return ds3di_simd(clamp)(VAND(most, VSPLAT(-DS3DI_SHORTEST_SEGMENT)), VSPLAT(DS3DI_SHORTEST_SEGMENT),
                             VSPLAT(DS3DI_LONGEST_SEGMENT));
}

/* The batch's rows are numbered mod 256, and lie within a strip of `first`. */
DS3DI_NOINLINE void ds3di_simd(cross_shapes)(const ds3d_renderer *renderer, ds3di_vector_band *band, int32_t first)
{
    ds3di_segment_lanes *out = band->segments;
    const size_t count = band->rows.count;
    const uint32_t traits = band->rows.traits;
    const bool at_border = first < DS3D_MAX_SCALE || first + DS3DI_RING_ROWS + DS3D_MAX_SCALE > renderer->height;

    for (size_t row = 0; row < count; row += LANES) {
        const VEC y =
            V(add_epi32)(VAND(V(sub_epi32)(VLOAD(band->lanes.y + row), VSPLAT(first)), VSPLAT(255)), VSPLAT(first));
        const uint32_t *offsets[2] = {band->lanes.vertices[0][0] + row, band->lanes.vertices[1][0] + row};
        ds3di_simd(places) at[2];

        VSTORE(band->lanes.y + row, y);
        DS3DI_UNROLL
        for (int k = 0; k < 2; k++)
            at[k] = ds3di_simd(cross_chain)(renderer, offsets[k], ds3di_simd(pixel_center)(y), at_border,
                                            &out->chains[k], row);
        DS3DI_UNROLL
        for (int k = 0; k < 2; k++)
            ds3di_simd(anchor_chain)(&at[k], ds3di_simd(distance)(at[0].x, at[1].x), &out->chains[k], row);
    }
    for (int k = 0; k < 2; k++)
        ds3di_simd(find_values)(renderer, band->lanes.vertices[k][0], count, traits, &out->chains[k]);
    for (size_t row = 0; row < count; row += LANES)
        VSTORE(out->segment_length + row, traits & DS3DI_TRAIT_PERSPECTIVE
                                              ? ds3di_simd(segment_length)(out->chains, row)
                                              : VSPLAT(DS3DI_LONGEST_SEGMENT));
}

#endif
