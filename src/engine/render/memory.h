/* ds3d_renderer_size and ds3d_renderer_init: lays a renderer, its picture and its bands out in one block of the
 * host's. The same code runs without a block to find the size. */
#ifndef DS3DI_RENDER_MEMORY_H
#define DS3DI_RENDER_MEMORY_H

#include "../base/config.h"
#include "enlarged/images.h"
#include "texture/vram.h"

enum { DS3DI_CACHE_LINE = 64 };

/* Hands out cache-aligned pieces of a block. Without a block it only adds up their sizes. */
typedef struct {
    char *block;
    size_t used;
} ds3di_arena;

static void *ds3di_arena_take(ds3di_arena *arena, size_t size)
{
    void *piece = arena->block ? arena->block + arena->used : NULL;
    arena->used += (size + DS3DI_CACHE_LINE - 1) / DS3DI_CACHE_LINE * DS3DI_CACHE_LINE;
    return piece;
}

/* The scalar and the vector back ends take turns in one ring. The planes start a margin into it, so that
 * each row's column 0 starts a cache line. */
static ds3di_band *ds3di_lay_out_band(ds3di_arena *arena, size_t width, bool enlarged)
{
    const size_t line = ds3di_padded_width(width) + 2 * (size_t)DS3DI_MARGIN, pixels = DS3DI_RING_ROWS * width;
    const size_t vector_bytes = 4 * (DS3DI_MARGIN + 2 * line * DS3DI_BLOCK_LINES),
                 scalar_bytes = pixels * (2 * sizeof(ds3di_pixel) + 1);
    ds3di_band *band = (ds3di_band *)ds3di_arena_take(arena, sizeof(ds3di_band));
    void *active = ds3di_arena_take(arena, sizeof(uint16_t) * (ds3di_most_polygons(enlarged) + 1));
    void *ring = ds3di_arena_take(arena, vector_bytes > scalar_bytes ? vector_bytes : scalar_bytes);
    uint8_t *scalar_stencil = (uint8_t *)ds3di_arena_take(arena, 2 * width);
    void *segments = enlarged ? ds3di_arena_take(arena, sizeof(ds3di_segment_lanes)) : NULL;
    void *seeded = enlarged ? ds3di_arena_take(arena, (size_t)DS3DI_RING_ROWS * DS3DI_SEED_BLOCKS) : NULL;
    void *spare_row = width != ds3di_padded_width(width) ? ds3di_arena_take(arena, 4 * line) : NULL;

    if (!band)
        return NULL;
    const ds3di_planes planes = ds3di_planes_at((uint32_t *)ring + DS3DI_MARGIN, line);
    band->vector.upper = planes.upper;
    band->vector.lower = planes.lower;
    band->vector.stencil = planes.stencil;
    band->vector.line = (uint32_t)line;
    band->vector.stride = (uint32_t)(DS3DI_ROW_LINES * line);
    band->scalar.upper = (ds3di_pixel *)ring;
    band->scalar.lower = band->scalar.upper + pixels;
    band->scalar.stencil = scalar_stencil;
    band->scalar.seeds = (uint8_t *)(band->scalar.lower + pixels);
    band->vector.seeds = planes.seeds;
    band->vector.segments = (ds3di_segment_lanes *)segments;
    band->vector.seeded = (uint8_t *)seeded;
    band->active = (uint16_t *)active;
    band->spare_row = (uint32_t *)spare_row;
    band->next_row = -1;
    return band;
}

/* All that grows with a frame's polygons. Any enlarged renderer takes a wide frame, which can have more of them. VFIELD
 * relies on materials being aligned. */
static void ds3di_lay_out_lists(ds3di_arena *arena, ds3d_renderer *renderer, bool enlarged)
{
    const size_t most = ds3di_most_polygons(enlarged);
    const int table_bits = ds3di_table_bits((uint32_t)most);
    void *vertices = ds3di_arena_take(arena, sizeof(ds3d_vertex) * (ds3di_most_vertices(enlarged) + 16));
    void *polygons = ds3di_arena_take(arena, sizeof(ds3d_polygon) * most);
    void *materials = ds3di_arena_take(arena, sizeof(ds3di_material) * most);
    void *setups = ds3di_arena_take(arena, sizeof(ds3di_polygon_setup) * most);
    void *rows = ds3di_arena_take(arena, 2 * sizeof(int16_t) * most);
    void *indices = ds3di_arena_take(arena, sizeof(uint16_t) * most);
    void *block_rows = ds3di_arena_take(arena, 2 * sizeof(int16_t) * most / DS3DI_BLOCK_POLYGONS);
    void *material_table = ds3di_arena_take(arena, sizeof(uint16_t) << table_bits);
    void *entries = ds3di_arena_take(arena, sizeof(ds3di_cache_entry) << table_bits);

    if (!renderer)
        return;
    renderer->vertices = (ds3d_vertex *)vertices;
    renderer->polygons = (ds3d_polygon *)polygons;
    renderer->plan.materials = (ds3di_material *)materials;
    renderer->plan.setups = (ds3di_polygon_setup *)setups;
    renderer->plan.first_row = (int16_t *)rows;
    renderer->plan.end_row = (int16_t *)rows + most;
    renderer->plan.polygon = (uint16_t *)indices;
    renderer->plan.block_rows = (int16_t(*)[2])block_rows;
    renderer->plan.material_table = (uint16_t *)material_table;
    renderer->cache.entries = (ds3di_cache_entry *)entries;
    renderer->cache.entry_bits = table_bits;
}

static ds3d_renderer *ds3di_lay_out_renderer(ds3di_arena *arena, const ds3d_config *config)
{
    const size_t width = (DS3D_WIDTH + 2 * (size_t)config->extra_columns) * config->scale,
                 height = (size_t)DS3D_HEIGHT * config->scale_y;
    const bool keeps_planes = config->flags & DS3D_KEEP_PLANES, enlarges = width != DS3D_WIDTH || height != DS3D_HEIGHT;
    ds3d_renderer *renderer = (ds3d_renderer *)ds3di_arena_take(arena, sizeof(ds3d_renderer));
    ds3di_lay_out_lists(arena, renderer, enlarges);

    ds3di_enlargement *enlarged = enlarges ? (ds3di_enlargement *)ds3di_arena_take(arena, sizeof *enlarged) : NULL;
    void *pairs = enlarges && config->flags & DS3D_FILTER_TEXTURES
                      ? ds3di_arena_take(arena, sizeof(uint32_t) * DS3DI_PAIR_WORDS)
                      : NULL;
    void *picture = ds3di_arena_take(arena, 4 * width * height);
    void *row_rendered = ds3di_arena_take(arena, height);
    void *kept_depths = keeps_planes ? ds3di_arena_take(arena, 4 * width * height) : NULL;
    void *kept_ids = keeps_planes ? ds3di_arena_take(arena, 2 * width * height) : NULL;

    for (uint32_t number = 0; number < config->bands; number++) {
        ds3di_band *band = ds3di_lay_out_band(arena, width, enlarges);
        if (renderer)
            renderer->bands[number] = band;
    }
    if (enlarged)
        enlarged->texel_pairs = (uint32_t *)pairs;
    if (renderer) {
        renderer->config = *config;
        renderer->width = (int32_t)width;
        renderer->height = (int32_t)height;
        renderer->enlarged = enlarged;
        renderer->picture = renderer->own_picture = (uint32_t *)picture;
        renderer->pitch = width;
        renderer->row_rendered = (uint8_t *)row_rendered;
        renderer->kept_depths = (uint32_t *)kept_depths;
        renderer->kept_ids = (uint16_t *)kept_ids;
    }
    return renderer;
}

static size_t ds3di_renderer_bytes(const ds3d_config *config)
{
    ds3di_arena arena = {NULL, 0};
    ds3di_lay_out_renderer(&arena, config);
    return arena.used;
}

size_t ds3d_renderer_size(const ds3d_config *config)
{
    ds3d_config checked;
    return ds3di_read_config(&checked, config) ? ds3di_renderer_bytes(&checked) + DS3DI_CACHE_LINE : 0;
}

ds3d_renderer *ds3d_renderer_init(void *memory, size_t size, const ds3d_config *config)
{
    ds3d_config checked;
    if (!memory || !ds3di_read_config(&checked, config) || size < ds3di_renderer_bytes(&checked) + DS3DI_CACHE_LINE)
        return NULL;

    ds3di_arena arena = {(char *)memory + (0 - (uintptr_t)memory) % DS3DI_CACHE_LINE, 0};
    const size_t unread = sizeof(uint32_t) * DS3DI_CACHE_TEXELS; /* first in the block, and written before it is read */
    memset(arena.block + unread, 0, ds3di_renderer_bytes(&checked) - unread);

    ds3d_renderer *renderer = ds3di_lay_out_renderer(&arena, &checked);
    ds3di_init_vram(&renderer->vram);
    ds3di_fill_constant_tables(&renderer->tables);
    if (renderer->enlarged)
        ds3di_init_enlargement(renderer->enlarged, &checked);
    return renderer;
}

unsigned ds3d_renderer_backend(const ds3d_renderer *renderer) { return renderer->config.backend; }

#endif
