/* Decides how far outside each edge of a figure its fringe lies, up to which pixels are drawn, and how they are covered
 * there. shapes.h calls ds3di_find_fringe. Four things move a fringe out:
 *
 *     a seal      an edge may meet another but for a rounding, which whole pixels hide
 *     overhang    the console rounds corners up and to the left, and so covers more there
 *     growth      see figures.h
 *     smoothing   anti-aliasing draws every pixel that the edge touches, unless the surface goes on unchanged */
#ifndef DS3DI_RENDER_ENLARGED_FRINGES_H
#define DS3DI_RENDER_ENLARGED_FRINGES_H

#include "figures.h"

typedef struct {
    int32_t across; /* in fine units, away from the figure */
    int32_t down;   /* and negative on the figure's upper side */
    int32_t hang;   /* the overhang within those, on the axis that the edge faces most */
    uint32_t ramp;  /* a DS3DI_EDGE_RAMP */
} ds3di_fringe;

/* Fine units in one of the frame's. */
DS3DI_INLINE int32_t ds3di_fine_per_unit(const ds3d_renderer *renderer, int axis)
{
    return (int32_t)(axis ? renderer->config.scale_y : renderer->config.scale) * (DS3DI_FINE / DS3DI_NATIVE_PIXEL);
}

/* A DS3DI_EDGE_RAMP of full coverage, which has no pixels yet. */
enum { DS3DI_FULL_RAMP = 127 << 24 };

/* How many pixels of a row lie within one pixel of an edge of this size, if that is moved by `inset`. All sizes and
 * distances here are by axis, in fine units. */
DS3DI_INLINE uint32_t ds3di_count_side_pixels(const int32_t *size, const int32_t *inset)
{
    const uint32_t run = (uint32_t)size[0], rise = (uint32_t)ds3di_max(size[1], 1);
    const uint32_t reach =
        (run > rise ? run : rise) + (run / 16 * (uint32_t)inset[1] + rise / 16 * (uint32_t)inset[0]) / 16;

    return (uint32_t)ds3di_min((int32_t)((reach + rise - 1) / rise), DS3DI_WIDEST);
}

/* Moves a fringe out by half a pixel, and returns a ramp without pixels that leaves the seal uncovered. */
static uint32_t ds3di_smooth_edge(const int32_t *size, const int32_t *seal, int32_t *out)
{
    const int across = size[0] > size[1]; /* the axis along which coverage changes most */
    const int32_t slope = (int32_t)((uint32_t)size[across] * 1024 / (uint32_t)ds3di_max(size[!across], 1));
    const int32_t late = ds3di_min(4 * seal[across] + seal[!across] * slope / DS3DI_FINE, 1024);

    out[across] += DS3DI_FINE / 2;
    return (uint32_t)(across ? slope : 1024) << 13 | (uint32_t)-(late / 8) << 24;
}

/* How far an open edge must move up and to the left, in the frame's units, to hold every pixel that the console covers
 * together with all its neighbours. This is the worst case, since its own case would wobble as it moves. An edge along
 * an axis needs none. That spares sprites, but would notch a model's silhouette. */
DS3DI_INLINE int32_t ds3di_overhang(const ds3d_registers *registers, const ds3di_figure *figure, const int32_t *normal)
{
    const ds3di_facet *facet = &figure->facet;
    const bool in_model = figure->least_w != figure->greatest_w && facet->shared & (facet->shared - 1);
    const int32_t slant = ds3di_min(ds3di_min(ds3di_abs(normal[0]), ds3di_abs(normal[1])), DS3DI_NATIVE_PIXEL);
    const int32_t most = in_model ? DS3DI_NATIVE_PIXEL : slant;
    const bool smoothed = /* and so the console's outer pixels are only half covered */
        ds3di_antialiasing(registers) && !ds3di_edge_marking(registers) && facet->kind != DS3DI_FACET_TRANSLUCENT;

    if (figure->on_grid || facet->kind >= DS3DI_FACET_SHADOW)
        return 0;
    return (most >> smoothed) * (DS3DI_NATIVE_PIXEL - 2 * figure->growth) / DS3DI_NATIVE_PIXEL; /* none for a line */
}

/* On the console, an open edge that lies within the first column or row is the screen's border. Returns its distance
 * from that, or 0. In a wide picture the column is no border, except to what is as tall as a curtain. */
DS3DI_INLINE int32_t ds3di_gap_at_border(const ds3d_renderer *renderer, int axis, int32_t furthest, int32_t normal)
{
    const int32_t border = axis ? 0 : (int32_t)renderer->frame.extra_columns * DS3DI_NATIVE_PIXEL;
    const int32_t gap = furthest < DS3DI_NATIVE_PIXEL ? furthest : furthest - border;
    const int32_t length = (gap == furthest ? 1 : DS3D_HEIGHT / 2) * DS3DI_NATIVE_PIXEL;

    return DS3DI_UNLIKELY((uint32_t)gap < DS3DI_NATIVE_PIXEL) && normal <= -length ? gap + 1 : 0;
}

/* The fringe of the edge from corner k to the next. */
DS3DI_INLINE ds3di_fringe ds3di_find_fringe(const ds3d_renderer *renderer, const ds3di_figure *figure, uint32_t k)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const ds3di_facet *facet = &figure->facet;
    const int32_t *a = figure->corners[k].at, *b = figure->corners[ds3di_next_vertex(k, figure->count)].at;
    const int32_t way = facet->clockwise ? 1 : -1, normal[2] = {way * (b[1] - a[1]), way * (a[0] - b[0])};
    const int32_t growth = facet->clustered >> k & 1 ? 0 : figure->growth;
    const bool open = !(facet->shared >> k & 1),
               sealed = !(facet->exact >> k & 1) & !figure->on_grid & !figure->dot & (growth <= DS3DI_ROUNDING);
    bool smooth =
        ds3di_antialiasing(registers) && !(facet->seamless >> k & 1) && !figure->dot &&
        (facet->kind == DS3DI_FACET_OPAQUE || facet->kind == DS3DI_FACET_WIREFRAME) &&
        !(figure->on_grid && ds3di_min(ds3di_abs(normal[0]), ds3di_abs(normal[1])) <= 2 * DS3DI_GRID_TOLERANCE);
    const int32_t overhang = open ? ds3di_overhang(registers, figure, normal) : 0;
    int32_t size[2], seal[2], hang[2], out[2];

    DS3DI_UNROLL
    for (int axis = 0; axis < 2; axis++) {
        const int32_t unit = ds3di_fine_per_unit(renderer, axis);
        const int32_t gap = open ? ds3di_gap_at_border(renderer, axis, ds3di_max(a[axis], b[axis]), normal[axis]) : 0;
        size[axis] = ds3di_abs(normal[!axis]) * unit;
        seal[axis] = sealed * DS3DI_ROUNDING * unit;
        hang[axis] = normal[axis] < 0 ? ds3di_max(overhang * unit - DS3DI_FINE / 2, 0) : 0; /* to a pixel's centre */
        out[axis] =
            ds3di_max(ds3di_max(seal[axis], hang[axis]) + (axis != facet->tall ? growth * unit : 0), gap * unit);
        smooth &= !gap;
    }

    /* What the edge stands on may hide its fringe, so an outline's pixels reach to the edge itself. */
    const bool marked = ds3di_edge_marking(registers) && !(facet->inner >> k & 1);
    const uint32_t pixels = marked || smooth ? ds3di_count_side_pixels(size, marked ? out : seal) : 0;
    const bool level_marks = ds3di_edge_marking(registers) && facet->inner != (1U << figure->count) - 1;
    const uint32_t ramp = pixels | (smooth        ? ds3di_smooth_edge(size, seal, out)
                                    : level_marks ? (uint32_t)DS3DI_FULL_RAMP
                                                  : 0);
    const ds3di_fringe fringe = {out[0], out[1] * ((normal[1] > 0) - (normal[1] < 0)),
                                 hang[ds3di_abs(normal[1]) > ds3di_abs(normal[0])], ramp};
    return fringe;
}

#endif
