/* Says which pixels of a row a hollow shape shows: a *stroke* along each of its polygon's edges. Both kinds of back end
 * call ds3di_find_strokes, and draw the row as for a filled polygon, without the pixels that no stroke has. */
#ifndef DS3DI_RENDER_ENLARGED_STROKES_H
#define DS3DI_RENDER_ENLARGED_STROKES_H

#include "overhang.h"

typedef struct {
    int32_t first[DS3DI_MAX_POLYGON_VERTICES], end[DS3DI_MAX_POLYGON_VERTICES]; /* columns; they may overlap */
    uint32_t count;
} ds3di_strokes;

/* In the frame's units. Two polygons each draw half of an edge that they share. But on the console their pixels lie
 * side by side where it is level or upright. */
DS3DI_INLINE int32_t ds3di_stroke_width(const ds3di_shape_edge *edge)
{
    return DS3DI_NATIVE_PIXEL - (edge->reach & DS3DI_REACH_OPEN ? 0 : ds3di_min(edge->slant, DS3DI_NATIVE_PIXEL) / 2);
}

static void ds3di_find_strokes(const ds3d_renderer *renderer, uint32_t number, int32_t row, ds3di_strokes *strokes)
{
    const ds3di_shape *shape = &renderer->enlarged->shapes[number];

    strokes->count = 0;
    for (size_t k = 0; k < shape->edge_count; k++) {
        const ds3di_shape_edge edge = ds3di_load_shape_edge(renderer->enlarged, shape->first_edge + k);
        const ds3d_vertex *a = edge.a->y <= edge.b->y ? edge.a : edge.b, *b = a == edge.a ? edge.b : edge.a;
        const int32_t dx = b->x - a->x, dy = b->y - a->y;
        const bool shallow = ds3di_abs(dx) > dy;

        /* The stroke is the edge, swept up and down if it is shallow and otherwise sideways. It moves with the
         * overhang. */
        const int32_t sweep = ds3di_stroke_width(&edge) * ds3di_fine_per_unit(renderer, shallow),
                      hang = ds3di_overhang(renderer, &edge, shallow);
        const int32_t across = shallow ? 0 : sweep, down = shallow ? sweep : 0;
        const int32_t x = ds3di_fine(renderer, 0, a->x) - (shallow ? 0 : hang);
        const int32_t y = ds3di_pixel_center(row) - ds3di_fine(renderer, 1, a->y) + (shallow ? hang : 0);
        const int32_t height = dy * ds3di_fine_per_unit(renderer, 1);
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
