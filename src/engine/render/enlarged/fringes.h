/* Decides how far outside each edge of a figure its fringe lies, up to which pixels are drawn, and how they are covered
 * there. shapes.h calls ds3di_find_fringes. Four things move a fringe out:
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
DS3DI_INLINE uint32_t ds3di_smooth_edge(const int32_t *size, const int32_t *seal, int32_t *out)
{
    const bool shallow = size[0] > size[1]; /* then coverage changes most from row to row */
    const int32_t slope =
        (int32_t)((uint32_t)ds3di_min(size[0], size[1]) * 1024 / (uint32_t)ds3di_max(ds3di_max(size[0], size[1]), 1));
    const int32_t late =
        ds3di_min(4 * (shallow ? seal[1] : seal[0]) + ((shallow ? seal[0] : seal[1]) * slope >> 8), 1024);

    out[0] += !shallow * DS3DI_FINE / 2;
    out[1] += shallow * DS3DI_FINE / 2;
    return (uint32_t)(shallow ? slope : 1024) << 13 | (uint32_t)-(late >> 3) << 24;
}

/* What is the same for all of a figure's edges. Sets of edges are as in the mesh, and distances in the frame's units.
 */
typedef struct {
    uint32_t open, sealed, grown, smoothed, marked;
    int32_t units[2];       /* ds3di_fine_per_unit */
    int32_t least_overhang; /* see ds3di_overhang */
    int32_t overhang_share; /* in 256ths */
    int32_t border;         /* the console's first column */
} ds3di_fringe_rules;

DS3DI_INLINE ds3di_fringe_rules ds3di_find_fringe_rules(const ds3d_renderer *renderer, const ds3di_figure *figure)
{
    const ds3di_facet *facet = &figure->facet;
    const bool marking = ds3di_edge_marking(&renderer->frame.registers);
    const bool smooths = ds3di_antialiasing(&renderer->frame.registers) &
                         (facet->kind == DS3DI_FACET_OPAQUE || facet->kind == DS3DI_FACET_WIREFRAME) & !figure->dot;
    const bool loose = !figure->on_grid & !figure->dot;
    const uint32_t all = (1U << figure->count) - 1, shared = ds3di_edges_that_are(facet, DS3DI_SHARED);
    const bool in_model = (figure->least_w != figure->greatest_w) & ((shared & (shared - 1)) != 0);
    ds3di_fringe_rules rules;

    rules.open = all & ~shared;
    rules.grown = (figure->growth ? all : 0) & ~(uint32_t)facet->clustered;
    rules.sealed = (loose ? all : 0) & ~ds3di_edges_that_are(facet, DS3DI_EXACT) &
                   ~(figure->growth > DS3DI_ROUNDING ? rules.grown : 0);
    rules.smoothed = (smooths ? all : 0) & ~ds3di_edges_that_are(facet, DS3DI_SEAMLESS);
    rules.marked = (marking ? all : 0) & ~ds3di_edges_that_are(facet, DS3DI_INNER);
    rules.units[0] = ds3di_fine_per_unit(renderer, 0);
    rules.units[1] = ds3di_fine_per_unit(renderer, 1);
    rules.least_overhang = in_model ? DS3DI_NATIVE_PIXEL : 0;
    rules.border = (int32_t)renderer->frame.extra_columns * DS3DI_NATIVE_PIXEL;

    /* A line has none. Under anti-aliasing alone, the console's outer pixels are only half covered. */
    rules.overhang_share =
        loose & (facet->kind < DS3DI_FACET_SHADOW) ? (256 - 4 * figure->growth) >> (smooths & !marking) : 0;
    return rules;
}

/* How far an open edge must move up and to the left to hold every pixel that the console covers together with all its
 * neighbours. This is the worst case, since its own case would wobble as it moves. An edge along an axis, whose `slant`
 * is 0, needs none. That spares sprites, but would notch a model's silhouette. */
DS3DI_INLINE int32_t ds3di_overhang(const ds3di_fringe_rules *rules, int32_t slant)
{
    return ds3di_clamp(slant, rules->least_overhang, DS3DI_NATIVE_PIXEL) * rules->overhang_share >> 8;
}

/* On the console, an open edge that lies within the first column or row is the screen's border. Returns how far it must
 * move to pass that, or 0. In a wide picture the column is no border, except to what is as tall as a curtain. */
DS3DI_INLINE int32_t ds3di_gap_at_border(int32_t border, int32_t furthest, int32_t normal)
{
    if (DS3DI_LIKELY(furthest >= border + DS3DI_NATIVE_PIXEL) || normal > -DS3DI_NATIVE_PIXEL)
        return 0;
    if (furthest < DS3DI_NATIVE_PIXEL)
        return ds3di_max(furthest + 1, 0);
    return normal <= -DS3D_HEIGHT / 2 * DS3DI_NATIVE_PIXEL ? ds3di_max(furthest - border + 1, 0) : 0;
}

/* The fringe of the edge from corner k to the next. */
DS3DI_INLINE void ds3di_find_fringe(const ds3di_fringe_rules *rules, const ds3di_figure *figure, uint32_t k,
                                    ds3di_fringe *fringe)
{
    const int32_t *a = figure->corners[k].at, *b = figure->corners[ds3di_next_vertex(k, figure->count)].at;
    const int32_t way = figure->facet.clockwise ? 1 : -1, normal[2] = {way * (b[1] - a[1]), way * (a[0] - b[0])};
    const int32_t slant = ds3di_min(ds3di_abs(normal[0]), ds3di_abs(normal[1]));
    const int32_t open = -(int32_t)(rules->open >> k & 1), overhang = open & ds3di_overhang(rules, slant);
    const int32_t growth = -(int32_t)(rules->grown >> k & 1) & figure->growth;
    const bool marked = rules->marked >> k & 1;
    bool smoothed = rules->smoothed >> k & !(figure->on_grid & (slant < 2 * DS3DI_GRID_TOLERANCE));
    int32_t size[2], seal[2], hang[2], out[2];

    DS3DI_UNROLL
    for (int axis = 0; axis < 2; axis++) {
        const int32_t unit = rules->units[axis];
        const int32_t gap =
            open & ds3di_gap_at_border(axis ? 0 : rules->border, ds3di_max(a[axis], b[axis]), normal[axis]);
        size[axis] = ds3di_abs(normal[!axis]) * unit;
        seal[axis] = (int32_t)(rules->sealed >> k & 1) * DS3DI_ROUNDING * unit;
        hang[axis] =
            ds3di_shr(normal[axis], 31) & ds3di_max(overhang * unit - DS3DI_FINE / 2, 0); /* to a pixel's centre */
        out[axis] =
            ds3di_max(ds3di_max(seal[axis], hang[axis]) + (axis != figure->facet.tall) * growth * unit, gap * unit);
        smoothed &= !gap;
    }

    /* What the edge stands on may hide its fringe, so an outline's pixels reach to the edge itself. */
    if (marked | smoothed) {
        const uint32_t pixels = ds3di_count_side_pixels(size, marked ? out : seal);
        fringe->ramp = pixels | (smoothed ? ds3di_smooth_edge(size, seal, out) : (uint32_t)DS3DI_FULL_RAMP);
    }
    fringe->across = out[0];
    fringe->down = out[1] * ((normal[1] > 0) - (normal[1] < 0));
    fringe->hang = ds3di_abs(normal[1]) > ds3di_abs(normal[0]) ? hang[1] : hang[0];
}

/* Finds the fringe of each edge. `reach` is the least and the greatest y of the figure, in fine units, and grows. */
DS3DI_INLINE void ds3di_find_fringes(const ds3d_renderer *renderer, const ds3di_figure *figure, ds3di_fringe *fringes,
                                     int32_t *reach)
{
    const ds3di_fringe_rules rules = ds3di_find_fringe_rules(renderer, figure);
    const ds3di_fringe none = {0, 0, 0, rules.marked ? (uint32_t)DS3DI_FULL_RAMP : 0};

    for (uint32_t k = 0; k < figure->count; k++)
        fringes[k] = none;
    for (uint32_t rest = rules.open | rules.sealed | rules.grown | rules.smoothed | rules.marked; rest;
         rest &= rest - 1) {
        const uint32_t k = ds3di_lowest_bit(rest);
        const int32_t y = figure->corners[k].at[1], next_y = figure->corners[ds3di_next_vertex(k, figure->count)].at[1];
        ds3di_find_fringe(&rules, figure, k, &fringes[k]);
        reach[0] = ds3di_min(reach[0], ds3di_min(y, next_y) * rules.units[1] + fringes[k].down);
        reach[1] = ds3di_max(reach[1], ds3di_max(y, next_y) * rules.units[1] + fringes[k].down);
    }
}

#endif
