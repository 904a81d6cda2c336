/* Widescreen: gives each polygon the form that it has in a view whose side planes lie further out. finish.h passes it
 * in once the native list has stored or dropped it. It is copied, stretched (covers.h) or clipped again, into the wide
 * list (wide_list.h). Nothing here changes anything that the CPU, an observer or ds3d_save can show. */
#ifndef DS3DI_GEOMETRY_WIDE_H
#define DS3DI_GEOMETRY_WIDE_H

#include "clipping.h"
#include "covers.h"
#include "wide_list.h"

/* Programs often give a viewport a column too few, at either side. */
DS3DI_INLINE bool ds3di_is_widened(const ds3di_viewport *viewport)
{
    const uint32_t right = viewport->left + viewport->width;
    return viewport->left <= 1 && right >= DS3D_WIDTH - 1 && right <= DS3D_WIDTH;
}

/* ds3di_screen_coordinate, continued past the viewport's sides as far as the wide ones. */
static int32_t ds3di_x_beyond_viewport(const ds3d_geometry *gx, const int32_t *clip)
{
    const int64_t w = (uint32_t)clip[3] & DS3DI_MAX_W, one = 1 << DS3D_SUBPIXEL_BITS, margin = gx->extra_columns * one;
    const int halve = w > 0xFFFF;
    if (!w)
        return 0;

    const int64_t scaled = ds3di_shr64(w + clip[0], halve) * gx->viewport.width * (one / 2) +
                           (margin + gx->viewport.left * one) * (w >> halve);
    const int64_t x = scaled < 0 ? 0 : scaled / (w >> halve), right = DS3D_WIDTH * one + 2 * margin;
    return (int32_t)((x < right ? x : right) - margin);
}

/* The x of a vertex that the side planes did not make, from the screen's left side. */
static int32_t ds3di_unclipped_x(const ds3d_geometry *gx, const ds3di_clipper_vertex *item)
{
    const ds3di_clip_vertex *vertex = &item->vertex;
    const uint32_t w = ds3di_stored_w(vertex);
    if (!w || item->outcode & (ds3di_plane_mask(DS3DI_PLANE_RIGHT) | ds3di_plane_mask(DS3DI_PLANE_LEFT)))
        return ds3di_x_beyond_viewport(gx, vertex->clip);
    return (uint16_t)ds3di_screen_coordinate(w + (uint32_t)vertex->clip[0], w, gx->viewport.left, gx->viewport.width);
}

/* The clip-space x that would give a vertex the same place if the viewport were the whole wide view. */
static int32_t ds3di_squeezed_x(const ds3d_geometry *gx, const int32_t *clip)
{
    const int64_t width = gx->viewport.width, off_center = 2 * (int64_t)gx->viewport.left + width - DS3D_WIDTH;
    return (int32_t)((clip[0] * width + clip[3] * off_center) / (DS3D_WIDTH + 2 * (int64_t)gx->extra_columns));
}

/* Squeezes x until the wide view fits the native planes, and clips there. That rounds, so positions come from the
 * unsqueezed x: `xs` gets one for each vertex of the pool that is left. A crossing lies exactly on its side. */
static void ds3di_clip_wide_sides(const ds3d_geometry *gx, ds3di_clipper *clipper, int32_t *xs)
{
    const int32_t extra = (int32_t)gx->extra_columns;
    const size_t old = clipper->made;
    clipper->outcode = 0;
    for (size_t i = 0; i < clipper->count; i++) {
        ds3di_clip_vertex *vertex = &clipper->list[i]->vertex;
        xs[clipper->list[i] - clipper->pool] = ds3di_unclipped_x(gx, clipper->list[i]);
        vertex->clip[0] = ds3di_squeezed_x(gx, vertex->clip);
        clipper->outcode |= clipper->list[i]->outcode = ds3di_find_outcode(vertex->clip);
    }
    ds3di_clip_axis(clipper, DS3DI_PLANE_RIGHT);
    for (size_t i = old; i < clipper->made; i++)
        xs[i] = (clipper->pool[i].vertex.clip[0] > 0 ? DS3D_WIDTH + extra : -extra) * (1 << DS3D_SUBPIXEL_BITS);
}

/* Returns whether the wide list has gained the polygon. */
static bool ds3di_clip_to_wide(ds3d_geometry *gx, const ds3di_clip_vertex *const *vertices, uint32_t outcodes,
                               size_t shared, bool is_native)
{
    const uint32_t sides = ds3di_plane_mask(DS3DI_PLANE_RIGHT) | ds3di_plane_mask(DS3DI_PLANE_LEFT);
    ds3di_clipper clipper;
    const ds3di_clip_vertex *left[DS3DI_PADDED_VERTICES];
    int32_t xs[sizeof clipper.pool / sizeof clipper.pool[0]];
    ds3d_vertex projected[DS3DI_PADDED_VERTICES];

    if (ds3di_is_trivially_outside(outcodes & ~(15 * sides)) ||
        ds3di_drops_at_far_plane(outcodes, shared, gx->attributes))
        return false;
    const int64_t facing = ds3di_find_facing(vertices);
    if (ds3di_is_culled(facing, gx->attributes))
        return false;

    ds3di_light_polygon(gx, vertices, gx->backend);
    ds3di_fill_clipper(&clipper, vertices, outcodes, ds3di_primitive_vertices(gx->assembly.primitive), shared);
    ds3di_clip_axis(&clipper, DS3DI_PLANE_FAR);
    ds3di_clip_axis(&clipper, DS3DI_PLANE_TOP);
    ds3di_clip_wide_sides(gx, &clipper, xs);
    if (!clipper.count)
        return false;

    const ds3di_visible_polygon visible = ds3di_clipped_polygon(&clipper, left, facing > 0);
    ds3di_project_polygon(gx, projected, &visible, ds3di_any_w(&visible), shared,
                          ds3di_projecting_backend(gx, &visible));
    for (size_t i = 0; i < visible.count; i++)
        projected[i].x = ds3di_shifted_x(gx, i < shared ? projected[i].x : xs[clipper.list[i] - clipper.pool]);

    ds3d_vertex *room = ds3di_wide_room(gx, visible.count, is_native);
    if (!room || ds3di_is_dropped_dot(gx, &visible, projected))
        return false;
    memcpy(room, projected, visible.count * sizeof *projected);
    ds3di_append_visible(gx, DS3DI_FILLING(ds3di_wide_ram(gx)), &visible, projected);
    return true;
}

/* Follows ds3di_cull_and_store, which gave `drop_reason`. `shared` is how many vertices it found linked.
 *
 * What the console has no room for is left out here too. What lies beside the screen still shows after that, or the
 * sides would come and go in a scene near the limit. */
DS3DI_NOINLINE void ds3di_widen_polygon(ds3d_geometry *gx, const ds3di_clip_vertex *const *vertices, size_t shared,
                                        uint32_t drop_reason)
{
    if (drop_reason == DS3D_DROP_FACING || drop_reason == DS3D_DROP_RAM_FULL)
        return;

    const uint32_t outcodes = ds3di_find_outcodes(vertices, gx->backend);
    const bool widened = ds3di_is_widened(&gx->viewport), cover = widened && ds3di_is_cover(gx, vertices);
    if (widened && !cover && ds3di_beyond_any(outcodes) &&
        ds3di_clip_to_wide(gx, vertices, outcodes, shared, !drop_reason))
        return;
    if (!drop_reason)
        ds3di_copy_to_wide(gx, cover);
}

#endif
