/* Makes the edges of an enlarged picture, once a frame. A lane is an edge. In: their corners and traits. Out: their
 * records and rows (../common/enlarged.h). ../setup/plan.h calls make_edges. Each function has a plain form of the same
 * name in ../scalar/fringes.h, or what that includes. */
#ifndef DS3DI_VECTOR_FRINGES_INC_H
#define DS3DI_VECTOR_FRINGES_INC_H

#include "../common/renderer.h"
#include "fractions.inc.h"

typedef struct {
    VEC reach, look;
    VEC normal[2], furthest[2], slant;
} ds3di_simd(shape_edge);

DS3DI_INLINE VEC ds3di_simd(overhang)(const ds3di_simd(shape_edge) * edge, int axis, VEC unit)
{
    const VEC full =
        ds3di_simd(clamp)(edge->slant, VAND(VHAS(edge->reach, DS3DI_REACH_IN_MODEL), VSPLAT(DS3DI_NATIVE_PIXEL)),
                          VSPLAT(DS3DI_NATIVE_PIXEL));
    const VEC own =
        V(srli_epi32)(V(mullo_epi32)(full, VAND(V(srli_epi32)(edge->reach, DS3DI_REACH_SHARE), VSPLAT(511))), 8);

    return VAND(VAND(VHAS(edge->reach, DS3DI_REACH_OPEN), V(srai_epi32)(edge->normal[axis], 31)),
                V(max_epi32)(V(add_epi32)(V(mullo_epi32)(own, unit), VSPLAT(-DS3DI_FINE / 2)), VZERO));
}

DS3DI_INLINE VEC ds3di_simd(gap_at_border)(const ds3d_renderer *renderer, const ds3di_simd(shape_edge) * edge, int axis)
{
    const VEC inside = axis ? VZERO : V(cmpgt_epi32)(edge->furthest[0], VSPLAT(DS3DI_NATIVE_PIXEL - 1));
    const VEC gap =
        V(sub_epi32)(edge->furthest[axis], VAND(inside, VSPLAT(renderer->frame.extra_columns * DS3DI_NATIVE_PIXEL)));
    const VEC limit =
        V(sub_epi32)(VSPLAT(1 - DS3DI_NATIVE_PIXEL), VAND(inside, VSPLAT((DS3D_HEIGHT / 2 - 1) * DS3DI_NATIVE_PIXEL)));
    const VEC within = V(cmpeq_epi32)(VAND(gap, VSPLAT(-DS3DI_NATIVE_PIXEL)), VZERO);

    return VAND(VAND(VHAS(edge->reach, DS3DI_REACH_OPEN), within),
                VAND(V(cmpgt_epi32)(limit, edge->normal[axis]), V(add_epi32)(gap, VSPLAT(1))));
}

DS3DI_INLINE VEC ds3di_simd(count_side_pixels)(const VEC *size, VEC across, VEC down)
{
    const VEC run = size[0], rise = V(max_epi32)(size[1], VSPLAT(1));
    const VEC inset =
        V(add_epi32)(V(mullo_epi32)(V(srli_epi32)(run, 4), down), V(mullo_epi32)(V(srli_epi32)(rise, 4), across));
    const VEC reach =
        V(add_epi32)(V(add_epi32)(V(max_epi32)(run, rise), V(srli_epi32)(inset, 4)), V(add_epi32)(rise, VSPLAT(-1)));
    const VEC limited = V(min_epi32)(reach, V(mullo_epi32)(V(min_epi32)(rise, VSPLAT(1 << 16)), VSPLAT(DS3DI_WIDEST)));

    return ds3di_simd(shifted_quotient)(limited, rise, 0);
}

/* Only the lanes of `smoothed` move. */
DS3DI_INLINE VEC ds3di_simd(smooth_edge)(const VEC *size, const VEC *seal, VEC smoothed, VEC *out)
{
    const VEC shallow = V(cmpgt_epi32)(size[0], size[1]), half = VAND(smoothed, VSPLAT(DS3DI_FINE / 2));
    const VEC slope = ds3di_simd(shifted_quotient)(V(min_epi32)(size[0], size[1]),
                                                   V(max_epi32)(V(max_epi32)(size[0], size[1]), VSPLAT(1)), 10);
    const VEC late =
        V(min_epi32)(V(add_epi32)(V(slli_epi32)(VSELECT(shallow, seal[1], seal[0]), 2),
                                  V(srli_epi32)(V(mullo_epi32)(VSELECT(shallow, seal[0], seal[1]), slope), 8)),
                     VSPLAT(1024));

    out[0] = V(add_epi32)(out[0], VANDNOT(shallow, half));
    out[1] = V(add_epi32)(out[1], VAND(shallow, half));
    return V(sub_epi32)(V(slli_epi32)(VSELECT(shallow, slope, VSPLAT(1024)), 13),
                        V(slli_epi32)(V(srli_epi32)(late, 3), 24));
}

DS3DI_INLINE VEC ds3di_simd(find_fringe)(const ds3d_renderer *renderer, const ds3di_simd(shape_edge) * edge, VEC *out)
{
    const VEC growth =
        VAND(VHAS(edge->reach, DS3DI_REACH_GROWN), VAND(V(srli_epi32)(edge->reach, DS3DI_REACH_GROWTH), VSPLAT(127)));
    const VEC marked = VHAS(edge->look, DS3DI_LOOK_MARKED), tall = VHAS(edge->reach, DS3DI_REACH_TALL);
    const VEC aligned =
        VAND(VHAS(edge->look, DS3DI_LOOK_ON_GRID), V(cmpgt_epi32)(VSPLAT(2 * DS3DI_GRID_TOLERANCE), edge->slant));
    VEC smoothed = VANDNOT(aligned, VHAS(edge->look, DS3DI_LOOK_SMOOTHED)), size[2], seal[2];

    DS3DI_UNROLL
    for (int axis = 0; axis < 2; axis++) {
        const VEC unit = VSPLAT(ds3di_fine_per_unit(renderer, axis)),
                  gap = ds3di_simd(gap_at_border)(renderer, edge, axis);
        size[axis] = V(mullo_epi32)(V(abs_epi32)(edge->normal[!axis]), unit);
        seal[axis] = VAND(VHAS(edge->reach, DS3DI_REACH_SEALED), V(mullo_epi32)(VSPLAT(DS3DI_ROUNDING), unit));
        out[axis] = V(add_epi32)(V(max_epi32)(seal[axis], ds3di_simd(overhang)(edge, axis, unit)),
                                 V(mullo_epi32)(axis ? VANDNOT(tall, growth) : VAND(tall, growth), unit));
        out[axis] = V(max_epi32)(out[axis], V(mullo_epi32)(gap, unit));
        smoothed = VAND(smoothed, V(cmpeq_epi32)(gap, VZERO));
    }
    if (!ds3di_two_layers(&renderer->frame.registers))
        return VZERO;

    const VEC pixels = VAND(VOR(marked, smoothed), ds3di_simd(count_side_pixels)(size, VSELECT(marked, out[0], seal[0]),
                                                                                 VSELECT(marked, out[1], seal[1])));
    return VOR(pixels, VSELECT(smoothed, ds3di_simd(smooth_edge)(size, seal, smoothed, out),
                               VAND(VHAS(edge->look, DS3DI_LOOK_ANY_MARKED), VSPLAT(DS3DI_FULL_RAMP))));
}

/* The reverse of VLOAD_RECORDS, for consecutive records. */
DS3DI_INLINE void ds3di_simd(store_records)(uint32_t (*records)[4], VEC a, VEC b, VEC c, VEC d)
{
    VEC turned[4]; /* each has every fourth record */

    VTRANSPOSE(turned, a, b, c, d);
    DS3DI_UNROLL
    for (size_t k = 0; k < LANES; k++)
        memcpy(records[k], (const char *)&turned[k % 4] + 16 * (k / 4), 16);
}

/* `a` and `b` are its corners, as records. */
DS3DI_INLINE void ds3di_simd(make_edge)(const ds3d_renderer *renderer, size_t at, const VEC *a, const VEC *b)
{
    ds3di_enlargement *enlarged = renderer->enlarged;
    const VEC across = VSPLAT(ds3di_fine_per_unit(renderer, 0)), per_row = VSPLAT(ds3di_fine_per_unit(renderer, 1));
    const VEC x0 = ds3di_simd(low_half)(a[DS3DI_VERTEX_XY]), y0 = V(srli_epi32)(a[DS3DI_VERTEX_XY], 16);
    const VEC x1 = ds3di_simd(low_half)(b[DS3DI_VERTEX_XY]), y1 = V(srli_epi32)(b[DS3DI_VERTEX_XY], 16);
    const VEC look = VLOAD(enlarged->edge_traits[DS3DI_EDGE_LOOK] + at),
              left = V(cmpeq_epi32)(VAND(look, VSPLAT(DS3DI_LOOK_RIGHT)), VZERO);
    const ds3di_simd(shape_edge) edge = {
        VLOAD(enlarged->edge_traits[DS3DI_EDGE_REACH] + at),
        look,
        {ds3di_simd(negated_where)(left, V(sub_epi32)(y1, y0)), ds3di_simd(negated_where)(left, V(sub_epi32)(x0, x1))},
        {V(max_epi32)(x0, x1), V(max_epi32)(y0, y1)},
        V(min_epi32)(ds3di_simd(distance)(x0, x1), ds3di_simd(distance)(y0, y1))};
    const VEC ws = V(max_epu16)(VPAIR(a[DS3DI_VERTEX_W_COLOR], b[DS3DI_VERTEX_W_COLOR]), VSPLAT(0x10001));
    VEC out[2];

    ds3di_simd(store_records)(
        enlarged->edges[DS3DI_EDGE_SHADE] + at, V(slli_epi32)(a[DS3DI_VERTEX_DEPTH], DS3DI_Z_BITS),
        V(slli_epi32)(V(sub_epi32)(b[DS3DI_VERTEX_DEPTH], a[DS3DI_VERTEX_DEPTH]), DS3DI_Z_BITS),
        VSELECT(VHAS(look, DS3DI_LOOK_PERSPECTIVE), ws, VSPLAT(ds3di_halves(DS3DI_FLAT_W, DS3DI_FLAT_W))),
        VHIGHS(a[DS3DI_VERTEX_W_COLOR], b[DS3DI_VERTEX_W_COLOR]));

    const VEC ramp = ds3di_simd(find_fringe)(renderer, &edge, out);
    const VEC down =
        VANDNOT(V(cmpeq_epi32)(x0, x1), ds3di_simd(negated_where)(V(srai_epi32)(edge.normal[1], 31), out[1]));
    const VEC top = V(mullo_epi32)(y0, per_row), bottom = V(mullo_epi32)(y1, per_row);

    ds3di_simd(store_records)(enlarged->edges[DS3DI_EDGE_PLACE] + at,
                              V(add_epi32)(V(mullo_epi32)(x0, across), VSPLAT(ds3di_fine(renderer, 0, 0))),
                              V(mullo_epi32)(V(sub_epi32)(x1, x0), across),
                              V(add_epi32)(top, VANDNOT(V(cmpgt_epi32)(y1, y0), V(srai_epi32)(down, 31))),
                              V(max_epi32)(V(sub_epi32)(bottom, top), VSPLAT(1)));
    ds3di_simd(store_records)(enlarged->edges[DS3DI_EDGE_REST] + at, VPAIR(a[DS3DI_VERTEX_S_T], b[DS3DI_VERTEX_S_T]),
                              VHIGHS(a[DS3DI_VERTEX_S_T], b[DS3DI_VERTEX_S_T]),
                              VPAIR(ds3di_simd(negated_where)(left, out[0]), down), ramp);
    VSTORE(enlarged->downs + at, down);
    VSTORE(enlarged->edge_rows + at,
           VPAIR(ds3di_simd(first_pixel)(V(add_epi32)(V(min_epi32)(top, bottom), V(min_epi32)(down, VZERO))),
                 ds3di_simd(first_pixel)(V(add_epi32)(V(max_epi32)(top, bottom), V(max_epi32)(down, VZERO)))));
    VSTORE(enlarged->end_rows + at, bottom);
}

static void ds3di_simd(make_edges)(const ds3d_renderer *renderer)
{
    ds3di_enlargement *enlarged = renderer->enlarged;
    const size_t count = enlarged->edge_count;

    for (size_t at = 0; at < count; at += LANES) {
        uint32_t offsets[2][LANES];
        VEC a[4], b[4];

        VSTORE(offsets[0], V(slli_epi32)(ds3di_simd(low_half)(VLOAD(enlarged->edge_corners + at)), 4));
        VSTORE(offsets[1], V(slli_epi32)(V(srli_epi32)(VLOAD(enlarged->edge_corners + at), 16), 4));
        VLOAD_RECORDS(a, enlarged->corners, offsets[0]);
        VLOAD_RECORDS(b, enlarged->corners, offsets[1]);
        ds3di_simd(make_edge)(renderer, at, a, b);
    }
    for (size_t at = 0; at < count; at += LANES) {
        const VEC own = VLOAD(enlarged->downs + at), next = VLOAD(enlarged->downs + at + 1);
        const VEC y = V(add_epi32)(VLOAD(enlarged->end_rows + at),
                                   VSELECT(V(srai_epi32)(next, 31), next, V(max_epi32)(own, VZERO)));
        VSTORE(enlarged->end_rows + at,
               VSELECT(VHAS(VLOAD(enlarged->edge_traits[DS3DI_EDGE_LOOK] + at), DS3DI_LOOK_LAST), VSPLAT(INT32_MAX),
                       ds3di_simd(first_pixel)(y)));
    }
}

#endif
