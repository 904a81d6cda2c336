/* ds3d_get_frame and ds3d_get_wide_frame, which the host calls. The list that is shown and the latched registers go
 * in, and a ds3d_frame comes out that points into the engine. */
#ifndef DS3DI_GEOMETRY_FRAME_H
#define DS3DI_GEOMETRY_FRAME_H

#include "../base/sized.h"
#include "types.h"

static void ds3di_describe_frame(const ds3d_geometry *gx, const ds3di_list_head *list, const ds3d_polygon *polygons,
                                 const ds3d_vertex *vertices, uint32_t extra_columns, ds3d_frame *frame)
{
    ds3d_frame whole;
    memset(&whole, 0, sizeof whole);
    whole.flags = list->w_depth ? DS3D_FRAME_W_DEPTH : 0;
    whole.polygon_count = list->polygon_count;
    whole.vertex_count = list->vertex_count;
    whole.polygons = polygons;
    whole.vertices = vertices;
    whole.registers = gx->latched;
    whole.extra_columns = extra_columns;
    ds3di_write_sized(frame, &whole, sizeof whole);
}

void ds3d_get_frame(const ds3d_geometry *geometry, ds3d_frame *frame)
{
    const ds3di_polygon_ram *ram = &geometry->ram;
    ds3di_describe_frame(geometry, &ram->shown, ram->shown_polygons, ram->vertices[ram->bank ^ 1], 0, frame);
}

/* A caller's struct that ends before `extra_columns` could not say that its frame is wide. */
void ds3d_get_wide_frame(const ds3d_geometry *geometry, ds3d_frame *frame)
{
    if (!geometry->extra_columns ||
        ds3di_common_size(frame, sizeof *frame) < offsetof(ds3d_frame, extra_columns) + sizeof frame->extra_columns) {
        ds3d_get_frame(geometry, frame);
        return;
    }

    const ds3di_wide_lists *ram = &((const ds3di_wide_geometry *)geometry)->ram;
    ds3di_describe_frame(geometry, &ram->shown, ram->shown_polygons, ram->vertices[ram->bank ^ 1],
                         geometry->extra_columns, frame);
}

#endif
