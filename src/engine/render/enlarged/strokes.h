/* Says which pixels of a row a hollow shape shows: a *stroke* along each of its polygon's edges. Both kinds of back end
 * call ds3di_find_strokes, and draw the row as for a filled polygon, without the pixels that no stroke has. */
#ifndef DS3DI_RENDER_ENLARGED_STROKES_H
#define DS3DI_RENDER_ENLARGED_STROKES_H

#include "shapes.h"

typedef struct {
    int32_t first[DS3DI_MAX_POLYGON_VERTICES], end[DS3DI_MAX_POLYGON_VERTICES]; /* columns; they may overlap */
    uint32_t count;
} ds3di_strokes;

/* In the frame's units. Two polygons each draw half of an edge that they share. But on the console their pixels lie
 * side by side where it is level or upright. */
DS3DI_INLINE int32_t ds3di_stroke_width(bool shared, int32_t dx, int32_t dy)
{
    const int32_t slant = ds3di_min(ds3di_min(ds3di_abs(dx), ds3di_abs(dy)), DS3DI_NATIVE_PIXEL);
    return DS3DI_NATIVE_PIXEL - (shared ? slant / 2 : 0);
}

static void ds3di_find_strokes(const ds3d_renderer *renderer, uint32_t number, int32_t row, ds3di_strokes *strokes)
{
    const ds3di_mesh *mesh = &renderer->enlarged->mesh;
    const uint32_t index = renderer->plan.polygon[number], count = renderer->polygons[index].vertex_count;
    const ds3d_vertex *vertices = &renderer->vertices[renderer->polygons[index].first_vertex];

    strokes->count = 0;
    for (uint32_t k = 0; k < count; k++) {
        const uint32_t from = ds3di_position_of(&vertices[k]),
                       to = ds3di_position_of(&vertices[ds3di_next_vertex(k, count)]);
        const uint32_t a = from < to ? from : to, b = from < to ? to : from; /* a is the higher */
        const int32_t dx = ds3di_along(b, 0) - ds3di_along(a, 0), dy = ds3di_along(b, 1) - ds3di_along(a, 1);
        const int32_t width =
            ds3di_stroke_width(ds3di_edges_that_are(&mesh->facets[index], DS3DI_SHARED) >> k & 1, dx, dy);
        const bool shallow = ds3di_abs(dx) > dy;

        /* The stroke is the edge, swept up and down if it is shallow and otherwise sideways. It moves with
         * the overhang. */
        const int32_t hang = renderer->enlarged->overhangs[number][k];
        const int32_t across = shallow ? 0 : width * ds3di_fine_per_unit(renderer, 0);
        const int32_t down = shallow ? width * ds3di_fine_per_unit(renderer, 1) : 0;
        const int32_t y = ds3di_pixel_center(row) - ds3di_fine(renderer, 1, ds3di_along(a, 1)) + (shallow ? hang : 0);
        const int32_t height = dy * ds3di_fine_per_unit(renderer, 1);
        const int32_t x = ds3di_fine(renderer, 0, ds3di_along(a, 0)) - (shallow ? 0 : hang);
        if (y + down < 0 || y - down >= height)
            continue;

        const int64_t run = (int64_t)dx * ds3di_fine_per_unit(renderer, 0);
        const int32_t upper = y - down <= 0 ? 0 : (int32_t)(run * (y - down) / height);
        const int32_t lower = (int32_t)(y + down >= height ? run : run * (y + down) / height);
        strokes->first[strokes->count] = ds3di_first_pixel(x + ds3di_min(upper, lower) - across);
        strokes->end[strokes->count++] = ds3di_first_pixel(x + ds3di_max(upper, lower) + across);
    }
}

#endif
