/* The scalar back end's edges of an enlarged picture: from their corners and traits to their records and rows
 * (../common/enlarged.h). ../setup/plan.h calls ds3di_make_edges_scalar. Pixels are drawn up to an edge's fringe, and
 * four things move that out:
 *
 *     a seal      an edge may meet another but for a rounding, which whole pixels hide
 *     overhang    see ../enlarged/overhang.h
 *     growth      see ../enlarged/figures.h
 *     smoothing   anti-aliasing draws every pixel that the edge touches, unless the surface goes on unchanged */
#ifndef DS3DI_RENDER_SCALAR_FRINGES_H
#define DS3DI_RENDER_SCALAR_FRINGES_H

#include "../enlarged/overhang.h"

/* On the console, an open edge that lies within the first column or row is the screen's border. Returns how far it must
 * move to pass that, in the frame's units, or 0. In a wide picture the column is no border, except to what is as tall
 * as a curtain. */
static int32_t ds3di_gap_at_border(const ds3d_renderer *renderer, const ds3di_shape_edge *edge, int axis)
{
    const bool inside = axis == 0 && edge->furthest[0] >= DS3DI_NATIVE_PIXEL;
    const int32_t gap =
        edge->furthest[axis] - (inside ? (int32_t)renderer->frame.extra_columns * DS3DI_NATIVE_PIXEL : 0);
    const int32_t length = (inside ? DS3D_HEIGHT / 2 : 1) * DS3DI_NATIVE_PIXEL;

    return edge->reach & DS3DI_REACH_OPEN && gap >= 0 && gap < DS3DI_NATIVE_PIXEL && edge->normal[axis] <= -length
               ? gap + 1
               : 0;
}

/* How many pixels of a row lie within one pixel of an edge of this size, if that is moved by `inset`. All sizes and
 * distances from here on are by axis, in fine units. */
static uint32_t ds3di_count_side_pixels(const int32_t *size, const int32_t *inset)
{
    const int32_t run = size[0], rise = ds3di_max(size[1], 1);
    const int32_t reach = ds3di_max(run, rise) + (run / 16 * inset[1] + rise / 16 * inset[0]) / 16;

    return (uint32_t)ds3di_min((reach + rise - 1) / rise, DS3DI_WIDEST);
}

/* Moves a fringe out by half a pixel, and returns a ramp without pixels that leaves the seal uncovered. */
static uint32_t ds3di_smooth_edge(const int32_t *size, const int32_t *seal, int32_t *out)
{
    const int across = size[0] > size[1]; /* the axis along which coverage changes most */
    const int32_t slope = size[across] * 1024 / ds3di_max(size[!across], 1);
    const int32_t late = ds3di_min(4 * seal[across] + seal[!across] * slope / DS3DI_FINE, 1024);

    out[across] += DS3DI_FINE / 2;
    return (uint32_t)(across ? slope : 1024) << 13 | (uint32_t) - (late / 8) << 24;
}

/* Sets how far out the fringe lies, and returns the edge's DS3DI_EDGE_RAMP. */
static uint32_t ds3di_find_fringe(const ds3d_renderer *renderer, const ds3di_shape_edge *edge, int32_t *out)
{
    const int32_t growth =
        edge->reach & DS3DI_REACH_GROWN ? (int32_t)ds3di_bits(edge->reach, DS3DI_REACH_GROWTH, 7) : 0;
    const bool marked = edge->look & DS3DI_LOOK_MARKED, tall = edge->reach & DS3DI_REACH_TALL;
    bool smoothed = edge->look & DS3DI_LOOK_SMOOTHED &&
                    !(edge->look & DS3DI_LOOK_ON_GRID && edge->slant < 2 * DS3DI_GRID_TOLERANCE);
    int32_t size[2], seal[2];

    for (int axis = 0; axis < 2; axis++) {
        const int32_t unit = ds3di_fine_per_unit(renderer, axis), gap = ds3di_gap_at_border(renderer, edge, axis);
        size[axis] = ds3di_abs(edge->normal[!axis]) * unit;
        seal[axis] = edge->reach & DS3DI_REACH_SEALED ? DS3DI_ROUNDING * unit : 0;
        out[axis] = ds3di_max(seal[axis], ds3di_overhang(renderer, edge, axis)) + (axis != tall ? growth * unit : 0);
        out[axis] = ds3di_max(out[axis], gap * unit);
        smoothed &= !gap;
    }

    /* What the edge stands on may hide its fringe, so an outline's pixels reach to the edge itself. */
    const uint32_t pixels = marked || smoothed ? ds3di_count_side_pixels(size, marked ? out : seal) : 0;
    return pixels | (smoothed                             ? ds3di_smooth_edge(size, seal, out)
                     : edge->look & DS3DI_LOOK_ANY_MARKED ? (uint32_t)DS3DI_FULL_RAMP
                                                          : 0);
}

/* Its end row is for now the y of corner b. An edge that does not descend has only rows of its fringe. It is one unit
 * high, and on the side of them that makes them reach its outer end. */
static void ds3di_make_edge(const ds3d_renderer *renderer, size_t at)
{
    ds3di_enlargement *enlarged = renderer->enlarged;
    const ds3di_shape_edge edge = ds3di_load_shape_edge(enlarged, at);
    const ds3d_vertex *a = edge.a, *b = edge.b;
    const int32_t top = ds3di_fine(renderer, 1, a->y), bottom = ds3di_fine(renderer, 1, b->y);
    uint32_t *place = enlarged->edges[DS3DI_EDGE_PLACE][at], *shade = enlarged->edges[DS3DI_EDGE_SHADE][at],
             *rest = enlarged->edges[DS3DI_EDGE_REST][at];
    int32_t out[2];

    rest[DS3DI_EDGE_RAMP] = ds3di_find_fringe(renderer, &edge, out);

    const int32_t down = edge.normal[1] > 0 ? out[1] : edge.normal[1] < 0 ? -out[1] : 0;
    place[DS3DI_EDGE_X] = (uint32_t)ds3di_fine(renderer, 0, a->x);
    place[DS3DI_EDGE_DX] = (uint32_t)((b->x - a->x) * ds3di_fine_per_unit(renderer, 0));
    place[DS3DI_EDGE_Y] = (uint32_t)(top - (bottom <= top && down < 0));
    place[DS3DI_EDGE_HEIGHT] = (uint32_t)ds3di_max(bottom - top, 1);
    shade[DS3DI_EDGE_Z] = a->depth << DS3DI_Z_BITS;
    shade[DS3DI_EDGE_DZ] = (b->depth - a->depth) << DS3DI_Z_BITS;
    shade[DS3DI_EDGE_W] = edge.look & DS3DI_LOOK_PERSPECTIVE ? ds3di_halves(a->w ? a->w : 1U, b->w ? b->w : 1U)
                                                             : ds3di_halves(DS3DI_FLAT_W, DS3DI_FLAT_W);
    shade[DS3DI_EDGE_COLORS] = ds3di_halves(a->color, b->color);
    rest[DS3DI_EDGE_S] = ds3di_halves((uint16_t)a->s, (uint16_t)b->s);
    rest[DS3DI_EDGE_T] = ds3di_halves((uint16_t)a->t, (uint16_t)b->t);
    rest[DS3DI_EDGE_SHIFT] = ds3di_halves((uint32_t)(edge.look & DS3DI_LOOK_RIGHT ? out[0] : -out[0]), (uint32_t)down);
    enlarged->downs[at] = (uint32_t)down;
    enlarged->edge_rows[at] = ds3di_halves((uint32_t)ds3di_first_pixel(ds3di_min(top, bottom) + ds3di_min(down, 0)),
                                           (uint32_t)ds3di_first_pixel(ds3di_max(top, bottom) + ds3di_max(down, 0)));
    enlarged->end_rows[at] = bottom;
}

/* Near a corner, a row belongs to the edge whose fringe lies further out. */
static void ds3di_make_edges_scalar(const ds3d_renderer *renderer)
{
    ds3di_enlargement *enlarged = renderer->enlarged;

    for (size_t at = 0; at < enlarged->edge_count; at++)
        ds3di_make_edge(renderer, at);
    for (size_t at = 0; at < enlarged->edge_count; at++) {
        const int32_t own = ds3di_s32(enlarged->downs[at]), next = ds3di_s32(enlarged->downs[at + 1]);
        enlarged->end_rows[at] =
            enlarged->edge_traits[DS3DI_EDGE_LOOK][at] & DS3DI_LOOK_LAST
                ? INT32_MAX
                : ds3di_first_pixel(enlarged->end_rows[at] + (next < 0 ? next : ds3di_max(own, 0)));
    }
}

#endif
