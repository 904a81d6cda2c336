/* What each row of a polygon costs, in plain C: the scalar back end, and the standard that kernels.inc.h must equal.
 * In: points and outlines. Out: cycles added to ds3di_row_costs. budget.h and meter.h call it. */
#ifndef DS3DI_RENDER_LOAD_COSTS_H
#define DS3DI_RENDER_LOAD_COSTS_H

#include "../../base/frame.h"
#include "../scalar/edges.h"
#include "types.h"

DS3DI_INLINE ds3di_box ds3di_find_box(const uint32_t *points, uint32_t count)
{
    int32_t left = INT32_MAX, top = INT32_MAX, right = 0, bottom = 0;

    for (uint32_t k = 0; k < count; k++) {
        left = ds3di_min(left, ds3di_half(points[k], 0));
        right = ds3di_max(right, ds3di_half(points[k], 0));
        top = ds3di_min(top, ds3di_half(points[k], 1));
        bottom = ds3di_max(bottom, ds3di_half(points[k], 1));
    }

    const ds3di_box box = {ds3di_halves((uint32_t)left, (uint32_t)top),
                           ds3di_halves((uint32_t)right, (uint32_t)bottom)};
    return box;
}

/* If a polygon is drawn, fills in its outline, adds its ceiling and returns true. A swapped row's span can reach a
 * pixel beyond the box on each side (rendering.md, 5.1). */
DS3DI_NOINLINE bool ds3di_note_outline(ds3di_load_outline *outline, ds3di_ceiling_steps *steps, const uint32_t *points,
                                       const ds3d_polygon *polygon)
{
    const ds3di_box box = ds3di_find_box(points + polygon->first_vertex, polygon->vertex_count);
    const uint16_t top = (uint16_t)(box.least >> 16), bottom = (uint16_t)(box.greatest >> 16);
    const ds3di_load_outline whole = {polygon->first_vertex, polygon->vertex_count, polygon->flags, top, bottom};
    const int32_t width = (uint16_t)(box.greatest - box.least);

    if (!ds3di_is_drawn(polygon, box))
        return false;
    *outline = whole;
    ds3di_add_ceiling(steps, top, bottom + (size_t)(top == bottom),
                      DS3DI_POLYGON_ROW_CYCLES + (uint32_t)ds3di_max(width + 2, DS3DI_SHORTEST_SPAN));
    return true;
}

/* Copies a list's positions to the meter, with an outline for each polygon that is drawn. */
static void ds3di_find_outlines_scalar(ds3di_load_meter *meter, ds3di_ceiling_steps *steps, const ds3d_frame *list)
{
    for (uint32_t k = 0; k < list->vertex_count; k++)
        meter->points[k] = ds3di_point_of(&list->vertices[k]);
    meter->outline_count = 0;
    for (uint32_t k = 0; k < list->polygon_count; k++)
        meter->outline_count +=
            ds3di_note_outline(&meter->outlines[meter->outline_count], steps, meter->points, &list->polygons[k]);
}

/* Adds the cost of each of a polygon's spans, which the scalar renderer finds. `points` are its own. */
static void ds3di_add_spans(ds3di_row_costs *costs, const uint32_t *points, ds3di_load_outline outline)
{
    ds3d_vertex vertices[DS3DI_MAX_POLYGON_VERTICES];
    ds3di_polygon_setup setup = {0, outline.count, 0, outline.top, outline.bottom, 0, 0, 0};

    memset(vertices, 0, sizeof vertices);
    setup.traits = (uint16_t)((outline.flags & DS3D_POLYGON_BACK) * DS3DI_TRAIT_BACK);
    for (uint8_t k = outline.count; k-- > 0;) {
        vertices[k].x = (uint16_t)(points[k] << DS3D_SUBPIXEL_BITS);
        vertices[k].y = (uint16_t)(points[k] >> 16 << DS3D_SUBPIXEL_BITS);
        setup.top_vertex = points[k] >> 16 == outline.top ? k : setup.top_vertex;
    }
    for (int32_t y = outline.top; y < ds3di_max(outline.bottom, outline.top + 1); y++) {
        const ds3di_edge left = ds3di_find_edge(vertices, &setup, DS3DI_LEFT_CHAIN, y);
        const ds3di_edge right = ds3di_find_edge(vertices, &setup, DS3DI_RIGHT_CHAIN, y);
        const int32_t xl = left.left, xr = ds3di_right_end(&left, &right),
                      n = ds3di_max(xl, xr) + 1 - ds3di_min(xl, xr);
        costs->at[y] += DS3DI_POLYGON_ROW_CYCLES + (uint32_t)ds3di_max(n, DS3DI_SHORTEST_SPAN);
    }
}

/* For up to DS3DI_OUTLINE_BATCH polygons. */
DS3DI_NOINLINE void ds3di_add_costs_scalar(ds3di_row_costs *costs, const uint32_t *points,
                                           const ds3di_load_outline *outlines, size_t count)
{
    for (const ds3di_load_outline *one = outlines; one < outlines + count; one++) {
        ds3di_add_spans(costs, points + one->first_point, *one);
        costs->at[one->bottom] += one->top < one->bottom ? (uint32_t)DS3DI_BOTTOM_ROW_CYCLES : 0;
    }
}

#endif
