/* A polygon's way from its last vertex into RAM (geometry.md, From polygon to RAM): facing, lighting, clipping,
 * projection and storing. finish.h passes in clip-space vertices through ds3di_cull_and_store, at the end of this
 * file. A ds3d_polygon and its ds3d_vertex come out, in the list that is being filled, or else the reason to drop
 * it. */
#ifndef DS3DI_GEOMETRY_POLYGONS_H
#define DS3DI_GEOMETRY_POLYGONS_H

#include "clipping.h"
#include "kernels.h"
#include "lighting.h"
#include "vertices.h"

/* A polygon that has passed the facing test and the clipper. */
typedef struct {
    const ds3di_clip_vertex *const *vertices; /* padded with repeats to a multiple of four */
    uint32_t count;
    uint32_t padded;  /* the count, or a constant that includes some repeats, so that loops unroll */
    uint32_t outcode; /* the union of the vertices' outcodes */
    bool back, clipped;
} ds3di_visible_polygon;

/* Works out the derived fields. */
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

/* Whether all three are from -2^31 to 2^31 - 1. */
DS3DI_INLINE bool ds3di_fit_32_bits(int64_t a, int64_t b, int64_t c)
{
    return a == ds3di_s32((uint32_t)a) && b == ds3di_s32((uint32_t)b) && c == ds3di_s32((uint32_t)c);
}

/* Negative for a front face, positive for a back face. It has no vector form: a branch that is hard to predict waits
 * for the result, which plain arithmetic gives sooner. */
DS3DI_INLINE int64_t ds3di_find_facing(const ds3di_clip_vertex *const *vertices)
{
    const int32_t *p0 = vertices[0]->clip, *p1 = vertices[1]->clip, *p2 = vertices[2]->clip;
    const int64_t ax = ds3di_difference(p0[0], p1[0]), bx = ds3di_difference(p2[0], p1[0]);
    const int64_t ay = ds3di_difference(p0[1], p1[1]), by = ds3di_difference(p2[1], p1[1]);
    const int64_t aw = ds3di_difference(p0[3], p1[3]), bw = ds3di_difference(p2[3], p1[3]);
    int64_t nx = ay * bw - aw * by, ny = aw * bx - ax * bw, nw = ax * by - ay * bx;
    while (DS3DI_UNLIKELY(!ds3di_fit_32_bits(nx, ny, nw))) {
        nx = ds3di_shr64(nx, 4);
        ny = ds3di_shr64(ny, 4);
        nw = ds3di_shr64(nw, 4);
    }
    return ds3di_s64((uint64_t)(p1[0] * nx) + (uint64_t)(p1[1] * ny) + (uint64_t)(p1[3] * nw));
}

/* A polygon seen edge-on is never culled. */
DS3DI_INLINE bool ds3di_is_culled(int64_t facing, uint32_t attributes)
{
    return facing < 0 ? !ds3di_attr_keeps_front(attributes) : facing > 0 && !ds3di_attr_keeps_back(attributes);
}

/* ---- Storing ---- */

DS3DI_INLINE uint32_t ds3di_stored_w(const ds3di_clip_vertex *vertex)
{
    return (uint32_t)vertex->clip[3] & DS3DI_MAX_W;
}

/* The least multiple of 4 that holds a 24-bit number; 4 for 0, where it makes no difference. */
DS3DI_INLINE int ds3di_w_bits(uint32_t w)
{
#if defined(DS3DI_GNU)
    return ((31 ^ __builtin_clz(w | 1)) & ~3) + 4;
#else
    return 4 * (1 + (w > 0xF) + (w > 0xFF) + (w > 0xFFF) + (w > 0xFFFF) + (w > 0xFFFFF));
#endif
}

/* The bitwise or of the vertices' w, which has the same highest bit as the greatest, and is no less. */
DS3DI_INLINE uint32_t ds3di_any_w(const ds3di_visible_polygon *visible)
{
    uint32_t any_w = 0;
    for (const ds3di_clip_vertex *const *four = visible->vertices; four < visible->vertices + visible->padded;
         four += 4)
        any_w |= (uint32_t)four[0]->clip[3] | (uint32_t)four[1]->clip[3] | (uint32_t)four[2]->clip[3] |
                 (uint32_t)four[3]->clip[3];
    return visible->outcode ? any_w & DS3DI_MAX_W : any_w;
}

/* Only the scalar back end may project vertices that are outside, or a viewport wider than the screen. */
DS3DI_INLINE void ds3di_project_polygon(const ds3d_geometry *gx, ds3d_vertex *out, const ds3di_visible_polygon *visible,
                                        uint32_t any_w, bool linked, uint32_t backend)
{
    const ds3di_depth_format format = {ds3di_w_bits(any_w), gx->ram.filling.w_depth};

    for (uint32_t i = 0; i < visible->padded; i += 4)
        DS3DI_DISPATCH(backend, ds3di_project, out + i, visible->vertices + i, &gx->viewport, format);
    if (linked) { /* shared vertices stay where they were, even if the viewport has changed */
        memcpy(&out[0], &gx->assembly.link[0], sizeof(ds3di_screen_point));
        memcpy(&out[1], &gx->assembly.link[1], sizeof(ds3di_screen_point));
    }
}

/* The greatest w at which a polygon of one pixel is kept (geometry.md, 5. 1-dot polygons). */
DS3DI_INLINE uint32_t ds3di_dot_limit(const ds3d_geometry *gx) { return 512 * gx->one_dot_depth + 511; }

DS3DI_INLINE bool ds3di_is_dropped_dot(const ds3d_geometry *gx, const ds3di_visible_polygon *visible,
                                       const ds3d_vertex *projected)
{
    if (ds3di_attr_keeps_dots(gx->attributes))
        return false;
    DS3DI_UNROLL
    for (uint32_t i = 0; i < visible->padded; i++) {
        const bool moved =
            ((projected[i].x ^ projected[0].x) | (projected[i].y ^ projected[0].y)) >> DS3D_SUBPIXEL_BITS;
        if (moved || ds3di_stored_w(visible->vertices[i]) <= ds3di_dot_limit(gx))
            return false;
    }
    return true;
}

/* The least Y in bits 0-7 and the greatest in bits 8-15, in whole pixels. */
DS3DI_INLINE uint32_t ds3di_row_range(const ds3d_vertex *projected, uint32_t count)
{
    /* Taking both ends first spares triangles and quads a loop whose length cannot be predicted. */
    const int32_t a = projected[0].y, b = projected[1].y, c = projected[count - 2].y, d = projected[count - 1].y;
    int32_t top = ds3di_min(ds3di_min(a, b), ds3di_min(c, d)), bottom = ds3di_max(ds3di_max(a, b), ds3di_max(c, d));
    for (uint32_t i = 2; i + 2 < count; i++) {
        top = ds3di_min(top, projected[i].y);
        bottom = ds3di_max(bottom, projected[i].y);
    }
    return (uint32_t)(bottom >> DS3D_SUBPIXEL_BITS << 8 | top >> DS3D_SUBPIXEL_BITS);
}

static bool ds3di_has_zero_w(const ds3di_clip_vertex *const *vertices, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (ds3di_stored_w(vertices[i]) == 0)
            return true;
    return false;
}

/* Top Y in bits 0-7, bottom Y in bits 8-15, and bit 16 for a translucent polygon. Bits 8-16 are its *group*. */
DS3DI_INLINE uint32_t ds3di_sort_key(uint32_t flags, uint32_t row_range)
{
    return (flags & DS3D_POLYGON_TRANSLUCENT) * (0x10000 / DS3D_POLYGON_TRANSLUCENT) | row_range;
}

/* Adds a polygon to the list, whose vertices have been written at the end of the bank already. */
DS3DI_INLINE void ds3di_append_polygon(const ds3d_geometry *gx, ds3di_list list, uint32_t count, uint32_t flags,
                                       uint32_t sort_key)
{
    const uint32_t number = list.head->polygon_count, first_vertex = list.head->vertex_count;
    ds3d_polygon *polygon = &list.polygons[number];
    list.head->polygon_count = number + 1;
    polygon->attributes = gx->attributes;
    polygon->first_vertex = (uint16_t)first_vertex;
    polygon->vertex_count = (uint8_t)count;
    polygon->flags = (uint8_t)flags;
    polygon->texture = gx->teximage_param;
    polygon->palette = (uint16_t)gx->pltt_base;
    polygon->number = (uint16_t)number;
    list.head->vertex_count = first_vertex + count;
    list.sort_keys[number] = sort_key;
}

DS3DI_INLINE void ds3di_append_visible(const ds3d_geometry *gx, ds3di_list list, const ds3di_visible_polygon *visible,
                                       const ds3d_vertex *projected)
{
    const uint32_t row_range = ds3di_row_range(projected, visible->padded);
    uint32_t flags = gx->group_flag | visible->back * (uint32_t)DS3D_POLYGON_BACK;
    if (DS3DI_UNLIKELY(row_range >> 8 > DS3D_HEIGHT ||
                       (visible->outcode && ds3di_has_zero_w(visible->vertices, visible->count))))
        flags |= DS3D_POLYGON_HIDDEN;
    ds3di_append_polygon(gx, list, visible->count, flags, ds3di_sort_key(gx->group_flag, row_range));
}

/* Returns a DS3D_DROP_ reason, or 0. */
DS3DI_INLINE uint32_t ds3di_store_polygon(ds3d_geometry *gx, const ds3di_visible_polygon *visible,
                                          const ds3di_topology *topology, uint32_t backend)
{
    ds3di_polygon_ram *ram = &gx->ram;
    ds3di_assembly *assembly = &gx->assembly;
    if (DS3DI_UNLIKELY(ram->filling.polygon_count == DS3D_MAX_POLYGONS ||
                       ram->ram_vertices + visible->count > DS3DI_VERTEX_RAM)) {
        ram->overflowed = true;
        ram->unstored = (ram->unstored + 1) & DS3DI_POLYGON_COUNT_BITS;
        return DS3D_DROP_RAM_FULL;
    }

    ds3d_vertex *projected = &ram->vertices[ram->bank][ram->filling.vertex_count];
    const uint32_t any_w = ds3di_any_w(visible);
    ds3di_project_polygon(gx, projected, visible, any_w, assembly->linked, backend);
    if (DS3DI_UNLIKELY(any_w > ds3di_dot_limit(gx)) && ds3di_is_dropped_dot(gx, visible, projected))
        return DS3D_DROP_ONE_DOT;

    ds3di_append_visible(gx, DS3DI_FILLING(ram), visible, projected);
    ram->ram_vertices += visible->count - (assembly->linked && !visible->clipped ? 2 : 0);
    assembly->linked = topology->strip && !visible->clipped;
    if (assembly->linked) {
        memcpy(&assembly->link[0], &projected[topology->shared_next[0]], sizeof(ds3di_screen_point));
        memcpy(&assembly->link[1], &projected[topology->shared_next[1]], sizeof(ds3di_screen_point));
    }
    return 0;
}

/* What the clipper has left. `left` is room for DS3DI_PADDED_VERTICES pointers. */
DS3DI_INLINE ds3di_visible_polygon ds3di_clipped_polygon(const ds3di_clipper *clipper, const ds3di_clip_vertex **left,
                                                         bool back)
{
    const uint32_t count = (uint32_t)clipper->count;
    const ds3di_visible_polygon visible = {left, count, count, clipper->outcode, back, clipper->clipped};
    for (size_t i = 0; i < count; i++)
        left[i] = &clipper->list[i]->vertex;
    left[count] = left[count + 1] = left[count + 2] = &clipper->list[0]->vertex;
    return visible;
}

DS3DI_INLINE uint32_t ds3di_projecting_backend(const ds3d_geometry *gx, const ds3di_visible_polygon *visible)
{
    return visible->outcode || gx->viewport.width > DS3D_WIDTH ? (uint32_t)DS3D_BACKEND_SCALAR : gx->backend;
}

DS3DI_NOINLINE uint32_t ds3di_clip_and_store(ds3d_geometry *gx, const ds3di_topology *topology, uint32_t outcodes,
                                             bool back)
{
    ds3di_clipper clipper;
    const ds3di_clip_vertex *vertices[4], *left[DS3DI_PADDED_VERTICES];
    ds3di_find_vertices(&gx->assembly, topology, vertices);

    const size_t shared = gx->assembly.linked ? 2 : 0;
    const uint32_t reason = ds3di_drop_unclipped(vertices, outcodes, shared, gx->attributes);
    if (reason)
        return reason;
    ds3di_light_polygon(gx, vertices, gx->backend);
    if (!ds3di_clip(&clipper, vertices, outcodes, topology->count, shared))
        return DS3D_DROP_OUTSIDE;

    for (size_t i = 0; gx->timed && i < clipper.count; i++)
        gx->clock.crossings += clipper.list[i] >= clipper.pool + topology->count;

    const ds3di_visible_polygon visible = ds3di_clipped_polygon(&clipper, left, back);
    return ds3di_store_polygon(gx, &visible, topology, ds3di_projecting_backend(gx, &visible));
}

/* Returns a DS3D_DROP_ reason, or 0. Unless `exact_reason` is set, it may name a later step that would drop it too. */
DS3DI_INLINE uint32_t ds3di_cull_and_store(ds3d_geometry *gx, const ds3di_clip_vertex *const *vertices,
                                           const ds3di_topology *topology, bool exact_reason, uint32_t backend)
{
    const uint32_t outcodes = ds3di_find_outcodes(vertices, backend);
    if (outcodes && !exact_reason && ds3di_is_trivially_outside(outcodes))
        return DS3D_DROP_OUTSIDE;

    const int64_t facing = ds3di_find_facing(vertices);
    if (ds3di_is_culled(facing, gx->attributes))
        return DS3D_DROP_FACING;
    if (DS3DI_UNLIKELY(outcodes || gx->viewport.width > DS3D_WIDTH))
        return ds3di_clip_and_store(gx, topology, outcodes, facing > 0);
    ds3di_light_polygon(gx, vertices, backend);

    const ds3di_visible_polygon visible = {vertices, topology->count, 4, 0, facing > 0, false};
    return ds3di_store_polygon(gx, &visible, topology, backend);
}

/* Takes the polygon that is complete, for an engine with no observer and no wide list. Returns whether it is stored. */
DS3DI_INLINE bool ds3di_finish_plainly(ds3d_geometry *gx, uint32_t backend)
{
    const ds3di_clip_vertex *vertices[4];
    const ds3di_topology *topology = ds3di_take_polygon(&gx->assembly, vertices);
    if (!ds3di_cull_and_store(gx, vertices, topology, false, backend))
        return true;
    gx->assembly.linked = false;
    return false;
}

#endif
