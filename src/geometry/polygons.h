/* A polygon's way from its last vertex into RAM (geometry.md, From polygon to RAM). */

/* A polygon that has passed the facing test and the clipper. */
typedef struct {
    const ds3di_corner *const *corners; /* padded with repeats to a multiple of four */
    uint32_t count;
    uint64_t outside; /* of any corner */
    bool back, clipped;
} ds3di_outline;

static void ds3di_set_viewport(ds3di_viewport *viewport, uint32_t parameter)
{
    const uint32_t x1 = ds3di_bits(parameter, 0, 8), y1 = ds3di_bits(parameter, 8, 8);
    const uint32_t x2 = ds3di_bits(parameter, 16, 8), y2 = ds3di_bits(parameter, 24, 8);
    viewport->left = x1;
    viewport->top = (DS3D_HEIGHT - 1 - y2) & 0xFF;
    viewport->width = (x2 - x1 + 1) & 0x1FF;
    viewport->height = (y2 - y1 + 1) & 0xFF;
}

/* ---- Facing ---- */

DS3DI_INLINE bool ds3di_fit_32_bits(int64_t a, int64_t b, int64_t c)
{
    const uint64_t bias = (uint64_t)1 << 31;
    return (((uint64_t)a + bias) | ((uint64_t)b + bias) | ((uint64_t)c + bias)) >> 32 == 0;
}

/* Negative for a front face, positive for a back face. */
DS3DI_INLINE int64_t ds3di_facing(const int32_t *p0, const int32_t *p1, const int32_t *p2)
{
    const int64_t ax = ds3di_difference(p0[0], p1[0]), bx = ds3di_difference(p2[0], p1[0]);
    const int64_t ay = ds3di_difference(p0[1], p1[1]), by = ds3di_difference(p2[1], p1[1]);
    const int64_t aw = ds3di_difference(p0[3], p1[3]), bw = ds3di_difference(p2[3], p1[3]);
    int64_t nx = ay * bw - aw * by, ny = aw * bx - ax * bw, nw = ax * by - ay * bx;
    while (!ds3di_fit_32_bits(nx, ny, nw)) {
        nx = ds3di_shr64(nx, 4);
        ny = ds3di_shr64(ny, 4);
        nw = ds3di_shr64(nw, 4);
    }
    return ds3di_s64((uint64_t)(p1[0] * nx) + (uint64_t)(p1[1] * ny) + (uint64_t)(p1[3] * nw));
}

/* A polygon seen edge-on is never culled. */
DS3DI_INLINE bool ds3di_is_culled(int64_t facing, uint32_t attributes)
{
    const int sides = (facing < 0) << 1 | (facing > 0);
    return sides & ~(ds3di_attr_keeps_front(attributes) << 1 | (int)ds3di_attr_keeps_back(attributes));
}

/* ---- Storing ---- */

DS3DI_INLINE uint32_t ds3di_stored_w(const ds3di_corner *corner) { return (uint32_t)corner->clip[3] & DS3DI_MAX_W; }

/* The least multiple of 4 that holds a 24-bit number; 4 for 0, where it makes no difference. */
DS3DI_INLINE int ds3di_w_bits(uint32_t w)
{
#if defined(__GNUC__)
    return ((31 ^ __builtin_clz(w | 1)) & ~3) + 4;
#else
    return 4 * (1 + (w > 0xF) + (w > 0xFF) + (w > 0xFFF) + (w > 0xFFFF) + (w > 0xFFFFF));
#endif
}

/* The bitwise or of the corners' w. */
DS3DI_INLINE uint32_t ds3di_any_w(const ds3di_outline *outline)
{
    uint32_t any_w = 0;
    for (uint32_t i = 0; i < outline->count; i++)
        any_w |= ds3di_stored_w(outline->corners[i]);
    return any_w;
}

DS3DI_INLINE void ds3di_project_outline(const ds3d_geometry *gx, ds3d_vertex *out, const ds3di_outline *outline,
                                        uint32_t any_w, bool linked)
{
    const bool may_wrap = outline->outside || gx->viewport.width > DS3D_WIDTH;
    const uint32_t backend = may_wrap ? (uint32_t)DS3D_BACKEND_SCALAR : gx->backend;
    const ds3di_depth_format format = {ds3di_w_bits(any_w), gx->ram.filling.w_depth};

    for (uint32_t i = 0; i < outline->count; i += 4)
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
    for (uint32_t i = 0; i < outline->count; i++) {
        const bool moved = ((vertices[i].x ^ vertices[0].x) | (vertices[i].y ^ vertices[0].y)) >> DS3D_SUBPIXEL_BITS;
        if (moved || ds3di_stored_w(outline->corners[i]) <= ds3di_dot_limit(gx))
            return false;
    }
    return true;
}

/* Bottom Y in the high byte, top Y in the low one. */
DS3DI_INLINE uint16_t ds3di_row_range(const ds3d_vertex *vertices, uint32_t count)
{
    int32_t top = ds3di_min(vertices[0].y, vertices[1].y), bottom = ds3di_max(vertices[0].y, vertices[1].y);
    for (uint32_t i = 2; i < count; i++) {
        top = ds3di_min(top, vertices[i].y);
        bottom = ds3di_max(bottom, vertices[i].y);
    }
    return (uint16_t)(bottom >> DS3D_SUBPIXEL_BITS << 8 | top >> DS3D_SUBPIXEL_BITS);
}

static bool ds3di_has_zero_w(const ds3di_corner *const *corners, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (ds3di_stored_w(corners[i]) == 0)
            return true;
    return false;
}

DS3DI_INLINE bool ds3di_sorts_as_translucent(uint32_t attributes, uint32_t teximage_param)
{
    const uint32_t formats_with_alpha = 1U << DS3DI_TEXTURE_A3I5 | 1U << DS3DI_TEXTURE_A5I3;
    return (ds3di_attr_alpha(attributes) - 1 < 30) | (formats_with_alpha >> ds3di_tex_format(teximage_param) & 1);
}

/* Its vertices are in place already. */
DS3DI_INLINE void ds3di_append_polygon(ds3di_polygon_ram *ram, ds3d_polygon polygon, uint16_t row_range)
{
    ds3di_polygon_list *list = &ram->filling;
    polygon.first_vertex = (uint16_t)list->vertex_count;
    polygon.number = (uint16_t)list->polygon_count;
    list->polygons[list->polygon_count] = polygon;
    ram->row_ranges[list->polygon_count++] = row_range;
    list->vertex_count += polygon.vertex_count;
}

DS3DI_INLINE void ds3di_append_outline(const ds3d_geometry *gx, ds3di_polygon_ram *ram, const ds3di_outline *outline,
                                       const ds3d_vertex *vertices)
{
    const uint16_t row_range = ds3di_row_range(vertices, outline->count);
    const bool hidden =
        row_range >> 8 > DS3D_HEIGHT || (outline->outside && ds3di_has_zero_w(outline->corners, outline->count));
    const bool translucent = ds3di_sorts_as_translucent(gx->attributes, gx->teximage_param);
    const int flags =
        outline->back * DS3D_POLYGON_BACK | translucent * DS3D_POLYGON_TRANSLUCENT | hidden * DS3D_POLYGON_HIDDEN;
    const ds3d_polygon polygon = {
        gx->attributes, gx->teximage_param, (uint16_t)gx->pltt_base, 0, (uint8_t)outline->count, (uint8_t)flags, 0};
    ds3di_append_polygon(ram, polygon, row_range);
}

/* Returns a DS3D_DROP_ reason, or 0. */
DS3DI_INLINE uint32_t ds3di_store_outline(ds3d_geometry *gx, const ds3di_outline *outline,
                                          const ds3di_polygon_shape *shape)
{
    ds3di_polygon_ram *ram = &gx->ram;
    ds3di_assembly *assembly = &gx->assembly;
    if (DS3DI_UNLIKELY(ram->filling.polygon_count == DS3D_MAX_POLYGONS ||
                       ram->ram_vertices + outline->count > DS3DI_VERTEX_RAM)) {
        ram->overflowed = true;
        return DS3D_DROP_RAM_FULL;
    }

    ds3d_vertex *vertices = &ram->vertices[ram->bank][ram->filling.vertex_count];
    const uint32_t any_w = ds3di_any_w(outline);
    ds3di_project_outline(gx, vertices, outline, any_w, assembly->linked);
    if (DS3DI_UNLIKELY(any_w > ds3di_dot_limit(gx)) && ds3di_is_dropped_dot(gx, outline, vertices))
        return DS3D_DROP_ONE_DOT;

    ds3di_append_outline(gx, ram, outline, vertices);
    ram->ram_vertices += outline->count - (assembly->linked && !outline->clipped ? 2 : 0);
    assembly->linked = ds3di_is_strip(assembly->primitive) && !outline->clipped;
    if (assembly->linked) {
        memcpy(&assembly->link[0], &vertices[shape->handed_on[0]], sizeof(ds3di_screen_point));
        memcpy(&assembly->link[1], &vertices[shape->handed_on[1]], sizeof(ds3di_screen_point));
    }
    return 0;
}

/* `left` is room for its corners. */
DS3DI_INLINE ds3di_outline ds3di_clipped_outline(const ds3di_clipper *clipper, const ds3di_corner **left, bool back)
{
    const ds3di_outline outline = {left, (uint32_t)clipper->count, clipper->outside, back, clipper->clipped};
    for (size_t i = 0; i < DS3DI_PADDED_CORNERS; i++)
        left[i] = &clipper->list[i < clipper->count ? i : 0]->corner;
    return outline;
}

DS3DI_NOINLINE uint32_t ds3di_clip_and_store(ds3d_geometry *gx, const ds3di_corner *const *corners,
                                             const ds3di_polygon_shape *shape, bool back)
{
    ds3di_clipper clipper;
    const ds3di_corner *left[DS3DI_PADDED_CORNERS];
    const uint32_t reason = ds3di_clip(&clipper, corners, ds3di_primitive_corners(gx->assembly.primitive),
                                       gx->assembly.linked ? 2 : 0, gx->attributes);
    if (reason)
        return reason;

    const ds3di_outline outline = ds3di_clipped_outline(&clipper, left, back);
    return ds3di_store_outline(gx, &outline, shape);
}

/* Returns a DS3D_DROP_ reason, or 0. Unless `exact_reason` is set, it may name a later step that would drop it too. */
DS3DI_INLINE uint32_t ds3di_place_polygon(ds3d_geometry *gx, const ds3di_corner *const *corners,
                                          const ds3di_polygon_shape *shape, bool exact_reason)
{
    const uint64_t any = ds3di_any_outside(corners);
    if (any && !exact_reason && ds3di_plainly_outside(any, ds3di_all_outside(corners)))
        return DS3D_DROP_OUTSIDE;

    const int64_t facing = ds3di_facing(corners[0]->clip, corners[1]->clip, corners[2]->clip);
    if (ds3di_is_culled(facing, gx->attributes))
        return DS3D_DROP_FACING;
    ds3di_light_corners(gx, gx->assembly.recent);
    if (any)
        return ds3di_clip_and_store(gx, corners, shape, facing > 0);

    /* Constant counts let the compiler unroll the two cases that nearly all polygons take. */
    const ds3di_outline triangle = {corners, 3, 0, facing > 0, false}, quad = {corners, 4, 0, facing > 0, false};
    if (ds3di_primitive_corners(gx->assembly.primitive) == 3)
        return ds3di_store_outline(gx, &triangle, shape);
    return ds3di_store_outline(gx, &quad, shape);
}
