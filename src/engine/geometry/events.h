/* Reports to a debugger's observer. A command that has just been executed goes in, from fifo/execute.h, or a polygon
 * that has been stored or dropped, from finish.h. A ds3d_event comes out, through the host's `notify`. */
#ifndef DS3DI_GEOMETRY_EVENTS_H
#define DS3DI_GEOMETRY_EVENTS_H

#include "lighting.h"
#include "vertices.h"

/* It fills the event where it lies: copying a struct that was just written field by field would stall the processor. */
DS3DI_INLINE void ds3di_start_event(ds3d_event *event, uint32_t kind)
{
    memset(event, 0, sizeof *event);
    event->size = sizeof *event;
    event->kind = kind;
}

DS3DI_NOINLINE void ds3di_report_command(const ds3d_geometry *gx, const ds3d_observer *observer, uint32_t code,
                                         const uint32_t *parameters, uint32_t entry_count)
{
    ds3d_event event;
    ds3di_start_event(&event, DS3D_EVENT_COMMAND);
    event.command = code;
    event.parameter_count = ds3di_parameter_counts[code];
    event.parameters = parameters;
    event.entry_count = entry_count;
    if (code >= DS3DI_MTX_PUSH && code <= DS3DI_MTX_RESTORE && gx->matrices.last_use_failed)
        event.flags = DS3D_EVENT_STACK_ERROR;
    if (observer->notify)
        observer->notify(observer->user, &event, gx);
}

static void ds3di_describe_vertex(const ds3d_geometry *gx, ds3d_source_vertex *source, const ds3di_clip_vertex *vertex)
{
    memcpy(source->clip, vertex->clip, sizeof source->clip);
    for (int axis = 0; axis < 3; axis++)
        source->position[axis] = (int16_t)ds3di_coordinate(vertex->position, axis);
    source->color = (uint16_t)ds3di_resolved_color(gx, vertex->color);
    source->s = (int16_t)ds3di_half(vertex->texcoord, 0);
    source->t = (int16_t)ds3di_half(vertex->texcoord, 1);
}

/* With no `drop_reason`, the polygon is the last one stored. */
DS3DI_NOINLINE void ds3di_report_polygon(const ds3d_geometry *gx, const ds3d_observer *observer,
                                         const ds3di_clip_vertex *const *vertices, uint32_t drop_reason)
{
    ds3d_source_vertex sources[4];
    ds3d_event event;
    ds3di_start_event(&event, drop_reason ? DS3D_EVENT_POLYGON_DROPPED : DS3D_EVENT_POLYGON_STORED);
    event.sources = sources;
    event.source_count = ds3di_primitive_vertices(gx->assembly.primitive);
    event.reason = drop_reason;
    for (uint32_t i = 0; i < event.source_count; i++) {
        ds3di_describe_vertex(gx, &sources[i], vertices[i]);
        event.source_ages[i] = (uint8_t)ds3di_vertex_age(&gx->assembly, vertices[i]);
    }
    if (gx->assembly.shape == DS3DI_TRIANGLE_STRIP) /* `shape` is that of the next polygon by now */
        event.flags = DS3D_EVENT_ODD_TRIANGLE;
    if (!drop_reason) {
        event.polygon = &gx->ram.filling_polygons[gx->ram.filling.polygon_count - 1];
        event.vertices = &gx->ram.vertices[gx->ram.bank][event.polygon->first_vertex];
    }
    if (observer->notify)
        observer->notify(observer->user, &event, gx);
}

#endif
