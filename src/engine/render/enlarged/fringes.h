/* Decides how far outside each edge of a figure its fringe lies, up to which pixels are drawn, and how they are covered
 * there. shapes.h calls ds3di_find_fringe. Three things move a fringe out:
 *
 *     a seal      an edge that no polygon shares may still meet one, but for a rounding that whole pixels hide
 *     growth      see figures.h
 *     smoothing   anti-aliasing draws every pixel that the edge touches, unless the surface goes on unchanged */
#ifndef DS3DI_RENDER_ENLARGED_FRINGES_H
#define DS3DI_RENDER_ENLARGED_FRINGES_H

#include "figures.h"

enum { DS3DI_SEAL = DS3DI_NATIVE_PIXEL / 16 };

typedef struct {
    int32_t across; /* in fine units, away from the figure */
    int32_t down;   /* and negative on the figure's upper side */
    uint32_t ramp;  /* a DS3DI_EDGE_RAMP */
} ds3di_fringe;

/* Fine units in one of the frame's. */
DS3DI_INLINE int32_t ds3di_fine_per_unit(const ds3d_renderer *renderer, int axis)
{
    return (int32_t)(axis ? renderer->config.scale_y : renderer->config.scale) * (DS3DI_FINE / DS3DI_NATIVE_PIXEL);
}

/* A DS3DI_EDGE_RAMP for an edge of this size, whose coverage takes one pixel to rise and starts `late` 1024ths of a
 * pixel within the fringe. It is always full if `step` is negative. */
DS3DI_INLINE uint32_t ds3di_make_ramp(const int32_t *size, int32_t step, int32_t late)
{
    const uint32_t run = (uint32_t)ds3di_max(size[0], size[1]), rise = (uint32_t)ds3di_max(size[1], 1);
    const uint32_t reach = run + run * (uint32_t)(late / 8) / 128;
    const int32_t pixels = reach <= rise ? 1 : ds3di_min((int32_t)((reach + rise - 1) / rise), DS3DI_WIDEST);

    return (uint32_t)pixels | (step < 0 ? 127U << 24 : (uint32_t)step << 13 | (uint32_t) - (late / 8) << 24);
}

/* Moves a fringe out by half a pixel, and returns the ramp that leaves the seal uncovered. All are by axis, in fine
 * units. */
static uint32_t ds3di_smooth_edge(const int32_t *size, const int32_t *seal, int32_t *out)
{
    const int across = size[0] > size[1]; /* the axis along which coverage changes most */
    const int32_t slope = (int32_t)((uint32_t)size[across] * 1024 / (uint32_t)ds3di_max(size[!across], 1));

    out[across] += DS3DI_FINE / 2;
    return ds3di_make_ramp(size, across ? slope : 1024,
                           ds3di_min(4 * seal[across] + seal[!across] * slope / DS3DI_FINE, 1024));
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
               sealed = open & !figure->on_grid & !figure->dot & (growth <= DS3DI_SEAL);
    bool smooth =
        ds3di_antialiasing(registers) && !(facet->seamless >> k & 1) && !figure->dot &&
        (facet->kind == DS3DI_FACET_OPAQUE || facet->kind == DS3DI_FACET_WIREFRAME) &&
        !(figure->on_grid && ds3di_min(ds3di_abs(normal[0]), ds3di_abs(normal[1])) <= 2 * DS3DI_GRID_TOLERANCE);
    int32_t size[2], seal[2], out[2];

    DS3DI_UNROLL
    for (int axis = 0; axis < 2; axis++) {
        const int32_t unit = ds3di_fine_per_unit(renderer, axis), furthest = ds3di_max(a[axis], b[axis]);
        size[axis] = ds3di_abs(normal[!axis]) * unit;
        seal[axis] = sealed * DS3DI_SEAL * unit;
        out[axis] = seal[axis] + (axis != facet->tall ? growth * unit : 0);

        /* On the console, an edge that lies within the first column or row is the screen's border. */
        if (DS3DI_UNLIKELY(furthest < DS3DI_NATIVE_PIXEL) && open && normal[axis] <= -DS3DI_NATIVE_PIXEL) {
            out[axis] = ds3di_max(out[axis], furthest * unit);
            smooth = false;
        }
    }

    const uint32_t ramp = smooth                          ? ds3di_smooth_edge(size, seal, out)
                          : ds3di_edge_marking(registers) ? ds3di_make_ramp(size, -1, 0)
                                                          : 0;
    const ds3di_fringe fringe = {out[0], out[1] * ((normal[1] > 0) - (normal[1] < 0)), ramp};
    return fringe;
}

#endif
