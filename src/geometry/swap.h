/* Sorting a finished list and handing it to the renderer (geometry.md, SWAP_BUFFERS). */

DS3DI_INLINE bool ds3di_swap_keeps_order(uint32_t parameter) { return ds3di_bits(parameter, 0, 1); }
DS3DI_INLINE bool ds3di_swap_selects_w(uint32_t parameter) { return ds3di_bits(parameter, 1, 1); }

/* Turns the size of each group into the place where it starts. */
static void ds3di_sizes_to_starts(uint16_t *groups, size_t count)
{
    unsigned start = 0;
    for (size_t i = 0; i < count; i++) {
        const unsigned size = groups[i];
        groups[i] = (uint16_t)start;
        start += size;
    }
}

DS3DI_INLINE uint32_t ds3di_sort_group(const ds3d_polygon *polygon, uint32_t row_range)
{
    return (polygon->flags & DS3D_POLYGON_TRANSLUCENT ? 256U : 0U) | row_range >> 8;
}

/* Two stable counting passes: by top Y, then by translucency and bottom Y. Uses up the row ranges. */
static void ds3di_sort_polygons(ds3di_polygon_ram *ram)
{
    const ds3d_polygon *polygons = ram->filling.polygons;
    const uint32_t count = ram->filling.polygon_count;
    const uint32_t unsorted = ds3di_swap_keeps_order(ram->swap_parameter) ? DS3D_POLYGON_TRANSLUCENT : 0;
    uint16_t by_top[256] = {0}, by_group[512] = {0};

    for (uint32_t i = 0; i < count; i++) {
        const uint16_t range = ram->row_ranges[i] = polygons[i].flags & unsorted ? (uint16_t)0 : ram->row_ranges[i];
        by_top[range & 0xFF]++;
        by_group[ds3di_sort_group(&polygons[i], range)]++;
    }
    ds3di_sizes_to_starts(by_top, 256);
    ds3di_sizes_to_starts(by_group, 512);
    for (uint32_t i = 0; i < count; i++)
        ram->sort_order[by_top[ram->row_ranges[i] & 0xFF]++] = (uint16_t)i;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t number = ram->sort_order[i];
        ram->shown.polygons[by_group[ds3di_sort_group(&polygons[number], ram->row_ranges[number])]++] =
            polygons[number];
    }
}

/* Leaves the polygons themselves alone, since a frame that was fetched earlier may still be in use. */
static void ds3di_empty_list(ds3di_polygon_list *list, bool w_depth)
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
        ds3di_sort_polygons(ram);
        ram->shown.polygon_count = ram->filling.polygon_count;
        ram->shown.vertex_count = ram->filling.vertex_count;
        ram->shown.w_depth = ram->filling.w_depth;
        ram->bank ^= 1;
    }
    ds3di_empty_list(&ram->filling, ds3di_swap_selects_w(ram->swap_parameter));
    ram->ram_vertices = 0;
    ram->swap_waits = false;
    ram->swap_parameter = 0;
}
