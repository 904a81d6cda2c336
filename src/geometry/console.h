/* What the rest of the console does to the engine: reset, power and the vertical blank; and what it gets out. */

static void ds3di_reset_geometry(ds3d_geometry *gx, uint32_t backend, bool timed)
{
    memset(gx, 0, offsetof(ds3d_geometry, ram.filling));
    ds3di_empty_list(&gx->ram.filling, false);
    ds3di_empty_list(&gx->ram.shown, false);
    gx->backend = backend;
    gx->timed = timed;
    gx->geometry_power = gx->rendering_power = true;
    gx->one_dot_depth = 0x7FFF;
    gx->lighting.weights_stale = true;
    ds3di_reset_matrices(&gx->matrices);
    ds3di_begin_vertices(gx, DS3DI_TRIANGLES);
    ds3di_reset_registers(&gx->written);
    ds3di_reset_registers(&gx->latched);
}

size_t ds3d_geometry_size(const ds3d_config *config)
{
    ds3d_config whole;
    return ds3di_read_config(&whole, config) ? sizeof(ds3d_geometry) : 0;
}

ds3d_geometry *ds3d_geometry_init(void *memory, size_t size, const ds3d_config *config)
{
    ds3d_geometry *gx = (ds3d_geometry *)memory;
    ds3d_config whole;
    if (!memory || (uintptr_t)memory % 8 || size < sizeof *gx || !ds3di_read_config(&whole, config))
        return NULL;
    ds3di_reset_geometry(gx, whole.backend, whole.flags & DS3D_TIMED);
    ds3di_resume(gx, NULL);
    return gx;
}

unsigned ds3d_set_power(ds3d_geometry *geometry, uint32_t powcnt1)
{
    geometry->rendering_power = ds3di_bits(powcnt1, 2, 1);
    geometry->geometry_power = ds3di_bits(powcnt1, 3, 1);
    if (!geometry->rendering_power) {
        ds3di_empty_list(&geometry->ram.shown, false);
        ds3di_reset_registers(&geometry->latched);
    }
    return ds3di_resume(geometry, NULL);
}

unsigned ds3d_vblank(ds3d_geometry *geometry, const ds3d_observer *observer)
{
    if (!geometry->geometry_power)
        return geometry->signals;
    if (geometry->rendering_power) {
        geometry->latched = geometry->written;
        if (!(geometry->latched.disp3dcnt & DS3DI_DISP3DCNT_ALPHA_TEST))
            geometry->latched.alpha_test_ref = 0;
    }
    if (geometry->ram.swap_waits) {
        ds3di_complete_swap(&geometry->ram, geometry->rendering_power);
        if (geometry->timed)
            geometry->clock.free_at = geometry->clock.now + DS3DI_SWAP_CYCLES;
    }
    return ds3di_resume(geometry, observer);
}

void ds3d_get_frame(const ds3d_geometry *geometry, ds3d_frame *frame)
{
    const ds3di_polygon_list *list = &geometry->ram.shown;
    ds3d_frame whole;
    memset(&whole, 0, sizeof whole);
    whole.flags = list->w_depth ? DS3D_FRAME_W_DEPTH : 0;
    whole.polygon_count = list->polygon_count;
    whole.vertex_count = list->vertex_count;
    whole.polygons = list->polygons;
    whole.vertices = geometry->ram.vertices[geometry->ram.bank ^ 1];
    whole.registers = geometry->latched;
    ds3di_write_sized(frame, &whole, sizeof whole);
}

static void ds3di_inspect_matrices(const ds3di_matrices *matrices, ds3d_inspection *out)
{
    out->matrix_mode = matrices->mode;
    memcpy(out->projection, matrices->current[DS3DI_MTX_PROJECTION].at, sizeof out->projection);
    memcpy(out->position, matrices->current[DS3DI_MTX_POSITION].at, sizeof out->position);
    memcpy(out->vector, matrices->current[DS3DI_MTX_VECTOR].at, sizeof out->vector);
    memcpy(out->texture, matrices->current[DS3DI_MTX_TEXTURE].at, sizeof out->texture);
    for (size_t i = 0; i < 16; i++)
        out->clip[i] = ds3di_clip_element(matrices, i);
}

static void ds3di_inspect_lighting(const ds3di_lighting *lighting, ds3d_inspection *out)
{
    for (int light = 0; light < 4; light++) {
        for (int c = 0; c < 3; c++)
            out->lights[light].direction[c] = (int16_t)lighting->direction[c][light];
        out->lights[light].color = (uint16_t)lighting->color[light];
    }
    out->diffuse = (uint16_t)lighting->diffuse;
    out->ambient = (uint16_t)lighting->ambient;
    out->specular = (uint16_t)lighting->specular;
    out->emission = (uint16_t)lighting->emission;
    out->uses_shininess = lighting->uses_shininess;
    memcpy(out->shininess, lighting->shininess, sizeof out->shininess);
}

void ds3d_inspect(const ds3d_geometry *geometry, ds3d_inspection *out)
{
    ds3d_inspection whole;
    memset(&whole, 0, sizeof whole);
    ds3di_inspect_matrices(&geometry->matrices, &whole);
    ds3di_inspect_lighting(&geometry->lighting, &whole);
    whole.polygon_attr = geometry->attributes;
    whole.teximage_param = geometry->teximage_param;
    whole.pltt_base = geometry->pltt_base;
    whole.primitive = geometry->assembly.primitive;
    whole.viewport_left = (uint16_t)geometry->viewport.left;
    whole.viewport_top = (uint16_t)geometry->viewport.top;
    whole.viewport_width = (uint16_t)geometry->viewport.width;
    whole.viewport_height = (uint16_t)geometry->viewport.height;
    ds3di_write_sized(out, &whole, sizeof whole);
}
