/* Reports to a debugger's observer. */

/* In place: copying a struct that was just written field by field would stall. */
DS3DI_INLINE void ds3di_start_event(ds3d_event *event, uint32_t kind)
{
    memset(event, 0, sizeof *event);
    event->size = sizeof *event;
    event->kind = kind;
}

DS3DI_NOINLINE void ds3di_report_command(const ds3d_geometry *gx, const ds3d_observer *observer, uint32_t code,
                                         const uint32_t *parameters)
{
    ds3d_event event;
    ds3di_start_event(&event, DS3D_EVENT_COMMAND);
    event.command = code;
    event.parameter_count = ds3di_parameter_counts[code];
    event.parameters = parameters;
    if (observer->notify)
        observer->notify(observer->user, &event, gx);
}

static void ds3di_describe_corner(const ds3d_geometry *gx, ds3d_source_vertex *source, const ds3di_corner *corner)
{
    memcpy(source->clip, corner->clip, sizeof source->clip);
    source->position[0] = (int16_t)ds3di_half(corner->position.xy, 0);
    source->position[1] = (int16_t)ds3di_half(corner->position.xy, 1);
    source->position[2] = (int16_t)ds3di_half(corner->position.z, 0);
    source->color = (uint16_t)ds3di_settled_color(gx, corner->color);
    source->s = (int16_t)ds3di_half(corner->texcoord, 0);
    source->t = (int16_t)ds3di_half(corner->texcoord, 1);
}

/* With no `drop_reason`, the polygon is the last one stored. */
DS3DI_NOINLINE void ds3di_report_polygon(const ds3d_geometry *gx, const ds3d_observer *observer,
                                         const ds3di_corner *const *corners, uint32_t drop_reason)
{
    ds3d_source_vertex sources[4];
    ds3d_event event;
    ds3di_start_event(&event, drop_reason ? DS3D_EVENT_POLYGON_DROPPED : DS3D_EVENT_POLYGON_STORED);
    event.sources = sources;
    event.source_count = ds3di_primitive_corners(gx->assembly.primitive);
    event.reason = drop_reason;
    for (uint32_t i = 0; i < event.source_count; i++)
        ds3di_describe_corner(gx, &sources[i], corners[i]);
    if (!drop_reason) {
        event.polygon = &gx->ram.filling.polygons[gx->ram.filling.polygon_count - 1];
        event.vertices = &gx->ram.vertices[gx->ram.bank][event.polygon->first_vertex];
    }
    if (observer->notify)
        observer->notify(observer->user, &event, gx);
}
