#include "calls.h"

#include <string.h>

#include "../fuzz.h"

static block output;

/* Mostly from 0 to just past `limit`. */
static uint32_t choose_around(choices *from, uint32_t limit)
{
    return one_in(from, 8) ? choose_word(from) : choose_up_to(from, limit + 1);
}

static void copy_row(const screens *pair, choices *from)
{
    const unsigned y = choose_around(from, pair->height), format = choose_around(from, DS3D_FORMAT_RGB555);
    const uint32_t scroll = choose_around(from, 511), *row = ds3d_get_row(pair->fast, y);
    const size_t size = (size_t)pair->width * (format == DS3D_FORMAT_RGB555 ? 2 : 4);
    const bool exists = y < pair->height && format <= DS3D_FORMAT_RGB555;

    REQUIRE((row != NULL) == (y < pair->height));
    ds3d_copy_row(pair->fast, y, scroll, format, block_resize(&output, exists ? size : 0));
    if (row && format == DS3D_FORMAT_6665 && scroll % 512 == 0)
        REQUIRE(memcmp(output.bytes, row, size) == 0);
}

static void copy_plane(const screens *pair, choices *from)
{
    const unsigned y = choose_around(from, pair->height), plane = choose_around(from, DS3D_PLANE_TRANSLUCENT_ID);
    const bool exists = pair->config.flags & DS3D_KEEP_PLANES && y < pair->height && plane <= DS3D_PLANE_TRANSLUCENT_ID;

    REQUIRE(ds3d_copy_plane(pair->fast, y, plane, block_resize(&output, exists ? 4 * pair->width : 0)) == exists);
}

static void probe(const screens *pair, choices *from)
{
    const unsigned x = choose_around(from, pair->width), y = choose_around(from, pair->height);
    const size_t limit = choose_up_to(from, 3), count = ds3d_probe_pixel(pair->fast, x, y, NULL, limit);

    REQUIRE(ds3d_probe_pixel(pair->fast, x, y, block_resize(&output, limit * sizeof(ds3d_hit)), limit) == count);
}

static void render(const screens *pair, choices *from)
{
    const unsigned band = choose_around(from, pair->config.bands), first = choose_around(from, pair->height);
    ds3d_render_rows(pair->fast, band, first, first >= pair->height - 4 ? choose_word(from) : choose_up_to(from, 3));
}

static void mark_dirty(const screens *pair, choices *from)
{
    const unsigned space = choose_around(from, DS3D_PALETTE_SPACE);
    const uint32_t offset = choose_around(from, space_size(space));

    ds3d_mark_dirty(pair->fast, space, offset, choose_around(from, 255));
}

/* A struct from a host that is older, newer or wrong, in exactly as many bytes as it claims. */
static void *sized_struct(block *memory, const void *whole, size_t whole_size, choices *from)
{
    const uint32_t size = one_in(from, 2) ? 4 * choose_up_to(from, 255) : (uint32_t)whole_size;
    char *bytes = block_fill(memory, 0, size ? size : whole_size);

    memcpy(bytes, whole, size && size < whole_size ? size : whole_size);
    return memcpy(bytes, &size, sizeof size);
}

static void build_engine(const ds3d_config *config, choices *from)
{
    static block memory;
    const size_t size = ds3d_geometry_size(config), offset = choose_up_to(from, 8), lack = size && one_in(from, 4);
    char *bytes = (char *)block_resize(&memory, offset + size - lack) + offset;
    ds3d_geometry *geometry = ds3d_geometry_init(bytes, size ? size - lack : SIZE_MAX, config);

    REQUIRE(!ds3d_geometry_init(NULL, size, config));
    REQUIRE((geometry != NULL) == (size && !lack && offset % 8 == 0));
    if (geometry) {
        ds3d_get_frame(geometry, sized_struct(&output, &(ds3d_frame){0}, sizeof(ds3d_frame), from));
        ds3d_get_wide_frame(geometry, sized_struct(&output, &(ds3d_frame){0}, sizeof(ds3d_frame), from));
        ds3d_inspect(geometry, sized_struct(&output, &(ds3d_inspection){0}, sizeof(ds3d_inspection), from));
    }
}

static void build_other_renderer(const ds3d_config *config, choices *from)
{
    static block memory;
    const size_t size = ds3d_renderer_size(config), offset = choose_up_to(from, 63), lack = size && one_in(from, 4);

    REQUIRE(!ds3d_renderer_init(NULL, size, config));
    if (size > 16 << 20) /* clearing it would be slow */
        return;
    char *bytes = (char *)block_resize(&memory, offset + size - lack) + offset;
    ds3d_renderer *renderer = ds3d_renderer_init(bytes, size - lack, config);
    REQUIRE((renderer != NULL) == (size && !lack));
    if (!renderer)
        return;
    REQUIRE(ds3d_backend_name(ds3d_renderer_backend(renderer)));
    REQUIRE(ds3d_begin_frame(renderer, NULL) == DS3D_FRAME_INVALID);
    if (one_in(from, 2))
        ds3d_begin_frame(renderer, sized_struct(&output, &(ds3d_frame){0}, sizeof(ds3d_frame), from));
    ds3d_render_rows(renderer, 0, 0, 1);
}

static void configure(choices *from)
{
    static block memory;
    ds3d_config whole = {.backend = choose_around(from, DS3D_BACKEND_AVX512)};

    whole.flags = choose_around(from, 2 * DS3D_PACK_LEVELS - 1);
    whole.bands = choose_around(from, one_in(from, 4) ? DS3D_MAX_BANDS : 1);
    whole.extra_columns = choose_around(from, DS3D_MAX_EXTRA_COLUMNS);
    whole.scale = choose_around(from, DS3D_MAX_SCALE);
    whole.scale_y = choose_around(from, DS3D_MAX_SCALE);
    whole.outline = choose_around(from, DS3D_MAX_SCALE);
    REQUIRE((ds3d_backend_name(whole.backend) != NULL) == (whole.backend - 1 < DS3D_BACKEND_AVX512));

    const ds3d_config *config = one_in(from, 8) ? NULL : sized_struct(&memory, &whole, sizeof whole, from);
    build_engine(config, from);
    build_other_renderer(config, from);
}

void make_any_call(screens *pair, choices *from)
{
    switch (choose_up_to(from, 5)) {
    case 0: copy_row(pair, from); break;
    case 1: copy_plane(pair, from); break;
    case 2: probe(pair, from); break;
    case 3: render(pair, from); break;
    case 4: mark_dirty(pair, from); break;
    default: configure(from);
    }
}
