/* A polygon's way from its last vertex into RAM (geometry.md, From polygon to RAM). */

/* A polygon that has passed the facing test and the clipper. */
typedef struct {
    const ds3di_corner *const *corners; /* padded with repeats to a multiple of four */
    uint32_t count;
    uint32_t padded;  /* the count, or a constant that includes some repeats, so that loops unroll */
    uint64_t outside; /* of any corner */
    bool back, clipped;
} ds3di_outline;

static void ds3di_spread_viewport(ds3di_viewport *viewport)
{
    for (int i = 0; i < 4; i++) {
        viewport->half_sizes[0][i] = (int32_t)viewport->width << (DS3D_SUBPIXEL_BITS - 1);
        viewport->half_sizes[1][i] = (int32_t)viewport->height << (DS3D_SUBPIXEL_BITS - 1);
        viewport->origins[i] = ds3di_halves(viewport->left, viewport->top) << DS3D_SUBPIXEL_BITS;
    }
}

static void ds3di_set_viewport(ds3di_viewport *viewport, uint32_t parameter)
{
    const uint32_t x1 = ds3di_bits(parameter, 0, 8), y1 = ds3di_bits(parameter, 8, 8);
    const uint32_t x2 = ds3di_bits(parameter, 16, 8), y2 = ds3di_bits(parameter, 24, 8);
    viewport->left = x1;
    viewport->top = (DS3D_HEIGHT - 1 - y2) & 0xFF;
    viewport->width = (x2 - x1 + 1) & 0x1FF;
    viewport->height = (y2 - y1 + 1) & 0xFF;
    ds3di_spread_viewport(viewport);
}

/* ---- Facing ---- */

DS3DI_INLINE int64_t ds3di_find_facing(const ds3di_corner *const *corners, uint32_t backend)
{
    DS3DI_DISPATCH(backend, return ds3di_facing, corners[0]->clip, corners[1]->clip, corners[2]->clip);
}

/* A polygon seen edge-on is never culled. */
DS3DI_INLINE bool ds3di_is_culled(int64_t facing, uint32_t attributes)
{
    return facing < 0 ? !ds3di_attr_keeps_front(attributes) : facing > 0 && !ds3di_attr_keeps_back(attributes);
}

/* ---- Storing ---- */

DS3DI_INLINE uint32_t ds3di_stored_w(const ds3di_corner *corner) { return (uint32_t)corner->clip[3] & DS3DI_MAX_W; }

/* The least multiple of 4 that holds a 24-bit number; 4 for 0, where it makes no difference. */
DS3DI_INLINE int ds3di_w_bits(uint32_t w)
{
#if defined(DS3DI_GNU)
    return ((31 ^ __builtin_clz(w | 1)) & ~3) + 4;
#else
    return 4 * (1 + (w > 0xF) + (w > 0xFF) + (w > 0xFFF) + (w > 0xFFFF) + (w > 0xFFFFF));
#endif
}

/* The bitwise or of the corners' w. */
DS3DI_INLINE uint32_t ds3di_any_w(const ds3di_outline *outline)
{
    uint32_t any_w = 0;
    DS3DI_UNROLL
    for (uint32_t i = 0; i < outline->padded; i++)
        any_w |= (uint32_t)outline->corners[i]->clip[3];
    return outline->outside ? any_w & DS3DI_MAX_W : any_w;
}

/* Only the scalar back end may project corners that are outside, or a viewport wider than the screen. */
DS3DI_INLINE void ds3di_project_outline(const ds3d_geometry *gx, ds3d_vertex *out, const ds3di_outline *outline,
                                        uint32_t any_w, bool linked, uint32_t backend)
{
    const ds3di_depth_format format = {ds3di_w_bits(any_w), gx->ram.filling.w_depth};

    for (uint32_t i = 0; i < outline->padded; i += 4)
        DS3DI_DISPATCH(backend, ds3di_project, out + i, outline->corners + i, &gx->viewport, format);
    if (linked) { /* shared vertices stay where they were, even if the viewport has changed */
        memcpy(&out[0], &gx->assembly.link[0], sizeof(ds3di_screen_point));
        memcpy(&out[1], &gx->assembly.link[1], sizeof(ds3di_screen_point));
    }
}

DS3DI_INLINE uint32_t ds3di_dot_limit(const ds3d_geometry *gx) { return 512 * gx->one_dot_depth + 511; }

DS3DI_INLINE bool ds3di_is_dropped_dot(const ds3d_geometry *gx, const ds3di_outline *outline,
                                       const ds3d_vertex *vertices)
{
    if (ds3di_attr_keeps_dots(gx->attributes))
        return false;
    DS3DI_UNROLL
    for (uint32_t i = 0; i < outline->padded; i++) {
        const bool moved = ((vertices[i].x ^ vertices[0].x) | (vertices[i].y ^ vertices[0].y)) >> DS3D_SUBPIXEL_BITS;
        if (moved || ds3di_stored_w(outline->corners[i]) <= ds3di_dot_limit(gx))
            return false;
    }
    return true;
}

/* Bottom Y in the high byte, top Y in the low one. */
DS3DI_INLINE uint32_t ds3di_row_range(const ds3d_vertex *vertices, uint32_t count)
{
    int32_t top = ds3di_min(vertices[0].y, vertices[1].y), bottom = ds3di_max(vertices[0].y, vertices[1].y);
    DS3DI_UNROLL
    for (uint32_t i = 2; i < count; i++) {
        top = ds3di_min(top, vertices[i].y);
        bottom = ds3di_max(bottom, vertices[i].y);
    }
    return (uint32_t)(bottom >> DS3D_SUBPIXEL_BITS << 8 | top >> DS3D_SUBPIXEL_BITS);
}

static bool ds3di_has_zero_w(const ds3di_corner *const *corners, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (ds3di_stored_w(corners[i]) == 0)
            return true;
    return false;
}

/* Top Y in the low byte, and the group above it: bottom Y, plus 256 for a translucent polygon. */
DS3DI_INLINE uint32_t ds3di_sort_key(uint32_t flags, uint32_t row_range)
{
    return (flags & DS3D_POLYGON_TRANSLUCENT) * (0x10000 / DS3D_POLYGON_TRANSLUCENT) | row_range;
}

/* Its vertices are in place already. */
DS3DI_INLINE void ds3di_append_polygon(const ds3d_geometry *gx, ds3di_polygon_ram *ram, uint32_t count, uint32_t flags,
                                       uint32_t sort_key)
{
    ds3di_polygon_list *list = &ram->filling;
    const uint32_t number = list->polygon_count, first_vertex = list->vertex_count;
    ds3d_polygon *polygon = &list->polygons[number];
    list->polygon_count = number + 1;
    polygon->attributes = gx->attributes;
    polygon->first_vertex = (uint16_t)first_vertex;
    polygon->vertex_count = (uint8_t)count;
    polygon->flags = (uint8_t)flags;
    polygon->texture = gx->teximage_param;
    polygon->palette = (uint16_t)gx->pltt_base;
    polygon->number = (uint16_t)number;
    list->vertex_count = first_vertex + count;
    ram->sort_keys[number] = sort_key;
}

DS3DI_INLINE void ds3di_append_outline(const ds3d_geometry *gx, ds3di_polygon_ram *ram, const ds3di_outline *outline,
                                       const ds3d_vertex *vertices)
{
    const uint32_t row_range = ds3di_row_range(vertices, outline->padded);
    uint32_t flags = gx->group_flag | outline->back * (uint32_t)DS3D_POLYGON_BACK;
    if (DS3DI_UNLIKELY(row_range >> 8 > DS3D_HEIGHT ||
                       (outline->outside && ds3di_has_zero_w(outline->corners, outline->count))))
        flags |= DS3D_POLYGON_HIDDEN;
    ds3di_append_polygon(gx, ram, outline->count, flags, ds3di_sort_key(gx->group_flag, row_range));
}

/* Returns a DS3D_DROP_ reason, or 0. */
DS3DI_INLINE uint32_t ds3di_store_outline(ds3d_geometry *gx, const ds3di_outline *outline,
                                          const ds3di_polygon_shape *shape, uint32_t backend)
{
    ds3di_polygon_ram *ram = &gx->ram;
    ds3di_assembly *assembly = &gx->assembly;
    if (DS3DI_UNLIKELY(ram->filling.polygon_count == DS3D_MAX_POLYGONS ||
                       ram->ram_vertices + outline->count > DS3DI_VERTEX_RAM)) {
        ram->overflowed = true;
        ram->unstored = (ram->unstored + 1) & DS3DI_POLYGON_COUNT_BITS;
        return DS3D_DROP_RAM_FULL;
    }

    ds3d_vertex *vertices = &ram->vertices[ram->bank][ram->filling.vertex_count];
    const uint32_t any_w = ds3di_any_w(outline);
    ds3di_project_outline(gx, vertices, outline, any_w, assembly->linked, backend);
    if (DS3DI_UNLIKELY(any_w > ds3di_dot_limit(gx)) && ds3di_is_dropped_dot(gx, outline, vertices))
        return DS3D_DROP_ONE_DOT;

    ds3di_append_outline(gx, ram, outline, vertices);
    ram->ram_vertices += outline->count - (assembly->linked && !outline->clipped ? 2 : 0);
    assembly->linked = shape->strip && !outline->clipped;
    if (assembly->linked) {
        memcpy(&assembly->link[0], &vertices[shape->handed_on[0]], sizeof(ds3di_screen_point));
        memcpy(&assembly->link[1], &vertices[shape->handed_on[1]], sizeof(ds3di_screen_point));
    }
    return 0;
}

/* `left` is room for its corners. */
DS3DI_INLINE ds3di_outline ds3di_clipped_outline(const ds3di_clipper *clipper, const ds3di_corner **left, bool back)
{
    const uint32_t count = (uint32_t)clipper->count;
    const ds3di_outline outline = {left, count, count, clipper->outside, back, clipper->clipped};
    for (size_t i = 0; i < count; i++)
        left[i] = &clipper->list[i]->corner;
    left[count] = left[count + 1] = left[count + 2] = &clipper->list[0]->corner;
    return outline;
}

DS3DI_INLINE uint32_t ds3di_projecting_backend(const ds3d_geometry *gx, const ds3di_outline *outline)
{
    return outline->outside || gx->viewport.width > DS3D_WIDTH ? (uint32_t)DS3D_BACKEND_SCALAR : gx->backend;
}

DS3DI_NOINLINE uint32_t ds3di_clip_and_store(ds3d_geometry *gx, const ds3di_polygon_shape *shape, bool back)
{
    ds3di_clipper clipper;
    const ds3di_corner *corners[4], *left[DS3DI_PADDED_CORNERS];
    ds3di_find_corners(&gx->assembly, shape, corners);
    const uint32_t reason = ds3di_clip(&clipper, corners, shape->count, gx->assembly.linked ? 2 : 0, gx->attributes);
    if (reason)
        return reason;

    for (size_t i = 0; gx->timed && i < clipper.count; i++)
        gx->clock.crossings += clipper.list[i] >= clipper.pool + shape->count;

    const ds3di_outline outline = ds3di_clipped_outline(&clipper, left, back);
    return ds3di_store_outline(gx, &outline, shape, ds3di_projecting_backend(gx, &outline));
}

/* Returns a DS3D_DROP_ reason, or 0. Unless `exact_reason` is set, it may name a later step that would drop it too. */
DS3DI_INLINE uint32_t ds3di_place_polygon(ds3d_geometry *gx, const ds3di_corner *const *corners,
                                          const ds3di_polygon_shape *shape, bool exact_reason, uint32_t backend)
{
    const uint64_t any = ds3di_any_outside(corners);
    if (any && !exact_reason && ds3di_plainly_outside(any, ds3di_all_outside(corners)))
        return DS3D_DROP_OUTSIDE;

    const int64_t facing = ds3di_find_facing(corners, backend);
    if (ds3di_is_culled(facing, gx->attributes))
        return DS3D_DROP_FACING;
    ds3di_light_corners(gx, corners, backend);
    if (DS3DI_UNLIKELY(any || gx->viewport.width > DS3D_WIDTH))
        return ds3di_clip_and_store(gx, shape, facing > 0);

    const ds3di_outline outline = {corners, shape->count, 4, 0, facing > 0, false};
    return ds3di_store_outline(gx, &outline, shape, backend);
}
