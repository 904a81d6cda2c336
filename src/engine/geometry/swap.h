/* The second half of SWAP_BUFFERS (geometry.md, SWAP_BUFFERS). The list that was being filled goes in, and comes out
 * sorted, as the list that is shown. fifo/vblank.h calls it at the vertical blank. */
#ifndef DS3DI_GEOMETRY_SWAP_H
#define DS3DI_GEOMETRY_SWAP_H

#include "polygons.h"

DS3DI_INLINE bool ds3di_swap_keeps_order(uint32_t parameter) { return ds3di_bits(parameter, 0, 1); }
DS3DI_INLINE bool ds3di_swap_selects_w(uint32_t parameter) { return ds3di_bits(parameter, 1, 1); }

/* Turns the size of each group into the index at which it starts. */
static void ds3di_sizes_to_starts(uint32_t *groups, size_t count)
{
    uint32_t start = 0;
    DS3DI_UNROLL
    for (size_t i = 0; i < count; i++) {
        const uint32_t size = groups[i];
        groups[i] = start;
        start += size;
    }
}

/* Gives all translucent polygons one key, so that the stable sort leaves them in the order sent. */
static void ds3di_forget_translucent_rows(uint32_t *keys, size_t count)
{
    const uint32_t first_translucent = ds3di_sort_key(DS3D_POLYGON_TRANSLUCENT, 0);
    DS3DI_UNROLL
    for (size_t i = 0; i < count; i++)
        keys[i] = keys[i] < first_translucent ? keys[i] : first_translucent;
}

/* Sorts in two stable counting passes: by top Y, then by group. Uses up the keys, and leaves the vertices where they
 * are. `by_rows` is scratch, with a word for each polygon. */
static void ds3di_show_list(ds3di_list shown, ds3di_list filling, uint32_t *by_rows, uint32_t swap_parameter)
{
    const size_t count = filling.head->polygon_count;
    const uint32_t *keys = filling.sort_keys;
    uint32_t by_top[256] = {0}, by_group[512] = {0};

    *shown.head = *filling.head;
    if (ds3di_swap_keeps_order(swap_parameter))
        ds3di_forget_translucent_rows(filling.sort_keys, count);
    DS3DI_UNROLL
    for (size_t i = 0; i < count; i++) {
        by_top[keys[i] & 0xFF]++;
        by_group[keys[i] >> 8]++;
    }
    ds3di_sizes_to_starts(by_top, 256);
    ds3di_sizes_to_starts(by_group, 512);
    DS3DI_UNROLL
    for (size_t i = 0; i < count; i++)
        by_rows[by_top[keys[i] & 0xFF]++] = keys[i] >> 8 | (uint32_t)i << 16;
    DS3DI_UNROLL
    for (size_t i = 0; i < count; i++) {
        const uint32_t group_and_number = by_rows[i];
        shown.polygons[by_group[group_and_number & 0xFFFF]++] = filling.polygons[group_and_number >> 16];
    }
}

/* Leaves the polygons themselves alone, since a frame that was fetched earlier may still be in use. */
static void ds3di_empty_list(ds3di_list_head *list, bool w_depth)
{
    list->polygon_count = 0;
    list->vertex_count = 0;
    list->w_depth = w_depth;
}

static void ds3di_reset_ram(ds3di_polygon_ram *ram)
{
    memset(ram, 0, offsetof(ds3di_polygon_ram, filling));
    ds3di_empty_list(&ram->filling, false);
    ds3di_empty_list(&ram->shown, false);
}

static void ds3di_complete_swap(ds3di_polygon_ram *ram, bool reaches_renderer)
{
    if (reaches_renderer) {
        ds3di_show_list(DS3DI_SHOWN(ram), DS3DI_FILLING(ram), ram->sort_order, ram->swap_parameter);
        ram->bank ^= 1;
    }
    ds3di_empty_list(&ram->filling, ds3di_swap_selects_w(ram->swap_parameter));
    ram->ram_vertices = ram->unstored = 0;
    ram->swap_waits = false;
    ram->swap_parameter = 0;
}

#endif
