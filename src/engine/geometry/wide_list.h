/* The wide RAM: a second pair of polygon lists, for display only. wide.h adds polygons to it, fifo/vblank.h swaps it,
 * state/ resets and loads it, and ds3d_get_wide_frame gives out what it shows.
 *
 * It is twice as large as the native RAM. What a list holds beyond the native one is its *surplus*. That is kept to one
 * native list's worth, so there is always room for every polygon that the console may yet store. */
#ifndef DS3DI_GEOMETRY_WIDE_LIST_H
#define DS3DI_GEOMETRY_WIDE_LIST_H

#include "backdrops.h"
#include "polygons.h"
#include "swap.h"

/* Polygons that lie wholly in the extra columns leave so much of the surplus to those that cross the screen's sides. */
enum { DS3DI_VERTICES_FOR_CROSSING = DS3D_MAX_POLYGONS };

DS3DI_INLINE ds3di_wide_lists *ds3di_wide_ram(ds3d_geometry *gx) { return &((ds3di_wide_geometry *)gx)->ram; }

/* A viewport that reaches far past the screen can lie further right than a vertex can hold. */
DS3DI_INLINE uint16_t ds3di_shifted_x(const ds3d_geometry *gx, int32_t native_x)
{
    return (uint16_t)ds3di_min(native_x + (int32_t)(gx->extra_columns << DS3D_SUBPIXEL_BITS), UINT16_MAX);
}

/* Where the next polygon's vertices go; null if it does not fit. `is_native` says that the native list has just stored
 * a form of it. */
static ds3d_vertex *ds3di_wide_room(ds3d_geometry *gx, uint32_t count, bool is_native)
{
    ds3di_wide_lists *wide = ds3di_wide_ram(gx);
    const uint32_t surplus_vertices =
        DS3D_MAX_WIDE_VERTICES - DS3D_MAX_VERTICES - !is_native * (uint32_t)DS3DI_VERTICES_FOR_CROSSING;

    if (wide->filling.polygon_count >= gx->ram.filling.polygon_count + (DS3D_MAX_WIDE_POLYGONS - DS3D_MAX_POLYGONS) ||
        wide->filling.vertex_count + count > gx->ram.filling.vertex_count + surplus_vertices)
        return NULL;
    return &wide->vertices[wide->bank][wide->filling.vertex_count];
}

/* Adds the native polygon that was stored last, in its own place or `stretched` over the whole width. Only a list from
 * a damaged state can lack the room. */
static void ds3di_copy_to_wide(ds3d_geometry *gx, bool stretched)
{
    const ds3di_list native = DS3DI_FILLING(&gx->ram), wide = DS3DI_FILLING(ds3di_wide_ram(gx));
    const uint32_t last = native.head->polygon_count - 1;
    const ds3d_polygon *polygon = &native.polygons[last];
    const ds3d_vertex *from = &native.vertices[polygon->first_vertex];
    ds3d_vertex *to = ds3di_wide_room(gx, polygon->vertex_count, true);
    if (!to)
        return;

    for (uint32_t i = 0; i < polygon->vertex_count; i++) {
        to[i] = from[i];
        to[i].x = stretched ? ds3di_stretched_x(from[i].x, gx->extra_columns) : ds3di_shifted_x(gx, from[i].x);
    }
    ds3di_append_polygon(gx, wide, polygon->vertex_count, polygon->flags, native.sort_keys[last]);
}

static void ds3di_reset_wide(ds3d_geometry *gx)
{
    ds3di_wide_lists *wide = ds3di_wide_ram(gx);
    wide->bank = 0;
    ds3di_empty_list(&wide->filling, false);
    ds3di_empty_list(&wide->shown, false);
}

/* Makes a wide list a copy of a native one, after loading a state that lacks it. What it holds stays cut at the
 * screen's sides, and every polygon that follows is widened. */
static void ds3di_seed_wide_list(const ds3d_geometry *gx, ds3di_list wide, ds3di_list native)
{
    *wide.head = *native.head;
    memcpy(wide.polygons, native.polygons, native.head->polygon_count * sizeof *wide.polygons);
    if (wide.sort_keys)
        memcpy(wide.sort_keys, native.sort_keys, native.head->polygon_count * sizeof *wide.sort_keys);
    for (uint32_t i = 0; i < native.head->vertex_count; i++) {
        wide.vertices[i] = native.vertices[i];
        wide.vertices[i].x = ds3di_shifted_x(gx, native.vertices[i].x);
    }
}

/* Comes before the native swap, which forgets the parameter. */
static void ds3di_swap_wide(ds3d_geometry *gx)
{
    ds3di_wide_lists *wide = ds3di_wide_ram(gx);
    if (gx->rendering_power) {
        ds3di_center_hidden_backdrops(DS3DI_FILLING(wide), gx->extra_columns);
        ds3di_show_list(DS3DI_SHOWN(wide), DS3DI_FILLING(wide), wide->sort_order, gx->ram.swap_parameter);
        wide->bank ^= 1;
    }
    ds3di_empty_list(&wide->filling, ds3di_swap_selects_w(gx->ram.swap_parameter));
}

#endif
