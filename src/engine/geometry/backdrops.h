/* Undoes the stretching of backdrops (covers.h) that lie behind a picture of the screen's size. A console shows little
 * or nothing of those, so their colours were not chosen to be seen. Either may be sent first, so wide_list.h passes in
 * the whole wide list, at its swap. */
#ifndef DS3DI_GEOMETRY_BACKDROPS_H
#define DS3DI_GEOMETRY_BACKDROPS_H

#include "covers.h"

/* The set of corners of a box at which a polygon has vertices, or 0 if it has any other vertex. The box has the
 * screen's height, and the columns from `left` to `right`. */
static uint32_t ds3di_corners_taken(const ds3d_vertex *vertices, uint32_t count, int32_t left, int32_t right)
{
    uint32_t corners = 0;

    for (uint32_t i = 0; i < count; i++) {
        const int32_t x = vertices[i].x >> DS3D_SUBPIXEL_BITS, y = vertices[i].y >> DS3D_SUBPIXEL_BITS;
        const bool on_right = 2 * x > left + right, low = y > DS3D_HEIGHT / 2;
        if (ds3di_abs(x - (on_right ? right : left)) > DS3DI_COVER_MARGIN ||
            ds3di_abs(y - low * DS3D_HEIGHT) > DS3DI_COVER_MARGIN)
            return 0;
        corners |= 1U << (2 * low + on_right);
    }
    return corners;
}

/* Whether a polygon is opaque, and fills such a box or half of it. */
DS3DI_INLINE bool ds3di_fills_box(const ds3d_polygon *polygon, const ds3d_vertex *vertices, int32_t left, int32_t right)
{
    const uint32_t corners = ds3di_corners_taken(vertices + polygon->first_vertex, polygon->vertex_count, left, right);
    const uint32_t lacking = 15 - corners;
    return !(lacking & (lacking - 1)) && !(polygon->flags & (DS3D_POLYGON_TRANSLUCENT | DS3D_POLYGON_HIDDEN));
}

/* The lesser of two hides the other. */
DS3DI_INLINE uint64_t ds3di_distance_key(const ds3d_polygon *polygon, const ds3d_vertex *vertices)
{
    return (uint64_t)vertices[polygon->first_vertex].depth << 16 | polygon->number;
}

static void ds3di_center_hidden_backdrops(ds3di_list list, uint32_t extra_columns)
{
    const ds3d_polygon *end = list.polygons + list.head->polygon_count;
    ds3d_vertex *vertices = list.vertices;
    const int32_t left = (int32_t)extra_columns, right = left + DS3D_WIDTH;
    uint64_t picture = UINT64_MAX;

    for (const ds3d_polygon *polygon = list.polygons; polygon < end; polygon++)
        if (ds3di_tex_format(polygon->texture) != DS3DI_TEXTURE_NONE &&
            ds3di_fills_box(polygon, vertices, left, right) && ds3di_distance_key(polygon, vertices) < picture)
            picture = ds3di_distance_key(polygon, vertices);
    if (picture == UINT64_MAX)
        return;

    for (const ds3d_polygon *polygon = list.polygons; polygon < end; polygon++) {
        if (ds3di_tex_format(polygon->texture) != DS3DI_TEXTURE_NONE ||
            !ds3di_fills_box(polygon, vertices, 0, right + left) || ds3di_distance_key(polygon, vertices) < picture)
            continue;
        for (uint32_t i = polygon->first_vertex; i < polygon->first_vertex + (uint32_t)polygon->vertex_count; i++)
            vertices[i].x =
                (uint16_t)ds3di_clamp(vertices[i].x, left << DS3D_SUBPIXEL_BITS, right << DS3D_SUBPIXEL_BITS);
    }
}

#endif
