/* Checks a ds3d_frame from the host, before ds3d_begin_frame or ds3d_measure_frame trusts its counts and indices. */
#ifndef DS3DI_BASE_FRAME_H
#define DS3DI_BASE_FRAME_H

#include "compiler.h"

enum { DS3DI_MAX_POLYGON_VERTICES = 10 }; /* a quad that all six planes have clipped */

DS3DI_INLINE uint32_t ds3di_most_polygons(bool wide) { return wide ? DS3D_MAX_WIDE_POLYGONS : DS3D_MAX_POLYGONS; }
DS3DI_INLINE uint32_t ds3di_most_vertices(bool wide) { return wide ? DS3D_MAX_WIDE_VERTICES : DS3D_MAX_VERTICES; }

/* Whether an enlarged renderer has room for the edges. Only a list that is longer than the console's can have more. */
DS3DI_NOINLINE bool ds3di_edges_fit(const ds3d_frame *frame)
{
    uint32_t edges = 0;

    for (uint32_t k = 0; k < frame->polygon_count; k++)
        edges += frame->polygons[k].vertex_count;
    return edges <= DS3D_MAX_WIDE_VERTICES;
}

/* Any position, w, colour and coordinate has a defined result. Only counts, indices and depths can be wrong. */
static bool ds3di_frame_is_valid(const ds3d_frame *frame)
{
    const bool wide = frame->extra_columns != 0;
    uint32_t depths = 0;
    bool valid = true;

    if (frame->extra_columns > DS3D_MAX_EXTRA_COLUMNS || frame->polygon_count > ds3di_most_polygons(wide) ||
        (frame->polygon_count && !frame->polygons) || frame->vertex_count > ds3di_most_vertices(wide) ||
        (frame->vertex_count && !frame->vertices))
        return false;
    if (frame->polygon_count > DS3D_MAX_POLYGONS && !ds3di_edges_fit(frame))
        return false;
    for (uint32_t k = 0; k < frame->polygon_count; k++) {
        const uint32_t first = frame->polygons[k].first_vertex, count = frame->polygons[k].vertex_count;
        valid &= (count - 2 <= DS3DI_MAX_POLYGON_VERTICES - 2) & (first + count <= frame->vertex_count);
    }
    DS3DI_UNROLL
    for (size_t k = 0, count = frame->vertex_count; k < count; k++)
        depths |= frame->vertices[k].depth;
    return valid && depths <= 0xFFFFFF;
}

#endif
