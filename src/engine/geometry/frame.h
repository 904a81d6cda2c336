/* ds3d_get_frame and ds3d_get_wide_frame, which the host calls. The list that is shown and the latched registers go
 * in, and a ds3d_frame comes out that points into the engine. */
#ifndef DS3DI_GEOMETRY_FRAME_H
#define DS3DI_GEOMETRY_FRAME_H

#include "../base/sized.h"
#include "types.h"

static void ds3di_describe_frame(const ds3d_geometry *gx, const ds3di_polygon_ram *ram, uint32_t extra_columns,
                                 ds3d_frame *frame)
{
    const ds3di_polygon_list *list = &ram->shown;
    ds3d_frame whole;
    memset(&whole, 0, sizeof whole);
    whole.flags = list->w_depth ? DS3D_FRAME_W_DEPTH : 0;
    whole.polygon_count = list->polygon_count;
    whole.vertex_count = list->vertex_count;
    whole.polygons = list->polygons;
    whole.vertices = ram->vertices[ram->bank ^ 1];
    whole.registers = gx->latched;
    whole.extra_columns = extra_columns;
    ds3di_write_sized(frame, &whole, sizeof whole);
}

void ds3d_get_frame(const ds3d_geometry *geometry, ds3d_frame *frame)
{
    ds3di_describe_frame(geometry, &geometry->ram, 0, frame);
}

/* A caller's struct that ends before `extra_columns` could not say that its frame is wide. */
void ds3d_get_wide_frame(const ds3d_geometry *geometry, ds3d_frame *frame)
{
    if (geometry->shows_wide &&
        ds3di_common_size(frame, sizeof *frame) >= offsetof(ds3d_frame, extra_columns) + sizeof frame->extra_columns)
        ds3di_describe_frame(geometry, &((const ds3di_wide_geometry *)geometry)->ram, geometry->extra_columns, frame);
    else
        ds3d_get_frame(geometry, frame);
}

#endif
