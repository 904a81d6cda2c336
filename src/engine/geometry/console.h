/* What the rest of the console does to the engine: reset, power and the vertical blank; and what it gets out. */

/* Leaves the wide list to ds3di_reset_wide. */
static void ds3di_reset_geometry(ds3d_geometry *gx, uint32_t backend, bool timed, uint32_t extra_columns)
{
    memset(gx, 0, offsetof(ds3d_geometry, ram));
    ds3di_reset_ram(&gx->ram);
    ds3di_reset_meter(&gx->meter);
    gx->backend = backend;
    gx->timed = timed;
    gx->extra_columns = extra_columns;
    gx->geometry_power = gx->rendering_power = true;
    gx->one_dot_depth = 0x7FFF;
    gx->lighting.weights_stale = true;
    ds3di_reset_matrices(&gx->matrices);
    ds3di_begin_vertices(gx, DS3DI_TRIANGLES);
    ds3di_reset_registers(&gx->written);
    ds3di_reset_registers(&gx->latched);
}

static size_t ds3di_geometry_size(const ds3d_config *config)
{
    return config->extra_columns ? sizeof(ds3di_wide_geometry) : sizeof(ds3d_geometry);
}

size_t ds3d_geometry_size(const ds3d_config *config)
{
    ds3d_config whole;
    return ds3di_read_config(&whole, config) ? ds3di_geometry_size(&whole) : 0;
}

ds3d_geometry *ds3d_geometry_init(void *memory, size_t size, const ds3d_config *config)
{
    ds3d_geometry *gx = (ds3d_geometry *)memory;
    ds3d_config whole;
    if (!memory || (uintptr_t)memory % 8 || !ds3di_read_config(&whole, config) || size < ds3di_geometry_size(&whole))
        return NULL;
    ds3di_reset_geometry(gx, whole.backend, whole.flags & DS3D_TIMED, whole.extra_columns);
    if (gx->extra_columns)
        ds3di_reset_wide(gx, true);
    ds3di_resume(gx, NULL);
    return gx;
}

unsigned ds3d_set_power(ds3d_geometry *geometry, uint32_t powcnt1)
{
    geometry->rendering_power = ds3di_bits(powcnt1, 2, 1);
    geometry->geometry_power = ds3di_bits(powcnt1, 3, 1);
    if (!geometry->rendering_power) {
        ds3di_empty_list(&geometry->ram.shown, false);
        geometry->meter.knows_list = false;
        if (geometry->extra_columns)
            ds3di_empty_list(&ds3di_wide_ram(geometry)->shown, false);
        ds3di_reset_registers(&geometry->latched);
    }
    return ds3di_resume(geometry, NULL);
}

unsigned ds3d_vblank(ds3d_geometry *geometry, const ds3d_observer *observer)
{
    if (geometry->rendering_power) {
        ds3d_frame shown;
        shown.size = sizeof shown;
        ds3d_get_frame(geometry, &shown);
        ds3di_end_rendering(&geometry->meter, &shown, geometry->backend);
    }
    if (!geometry->geometry_power)
        return geometry->signals;
    if (geometry->rendering_power) {
        geometry->latched = geometry->written;
        if (!(geometry->latched.disp3dcnt & DS3DI_DISP3DCNT_ALPHA_TEST))
            geometry->latched.alpha_test_ref = 0;
    }
    if (geometry->ram.swap_waits) {
        if (geometry->extra_columns)
            ds3di_swap_wide(geometry);
        ds3di_complete_swap(&geometry->ram, geometry->rendering_power);
        if (geometry->rendering_power)
            ds3di_note_new_list(&geometry->meter);
        if (geometry->timed)
            geometry->clock.free_at = geometry->clock.now + DS3DI_SWAP_CYCLES;
    }
    return ds3di_resume(geometry, observer);
}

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
