#include "screens.h"

#include <string.h>

#include "engines.h"
#include "../fuzz.h"
#include "random/compare.h"
#include "random/pack.h"
#include "support/hardware.h"

ds3d_renderer *build_renderer(block *memory, const ds3d_config *config)
{
    const size_t size = ds3d_renderer_size(config);
    ds3d_renderer *renderer = ds3d_renderer_init(block_resize(memory, size), size, config);

    REQUIRE(renderer);
    return renderer;
}

/* Half of all pictures are the console's own. Large ones are rare, since merely clearing them is slow. */
static void choose_picture(ds3d_config *config, choices *from)
{
    const uint32_t size = choose_up_to(from, 255), columns = choose_extra_columns(from);

    config->scale = size < 144 ? 1 : size < 216 ? 2 : size < 240 ? 3 : 1 + size % DS3D_MAX_SCALE;
    config->extra_columns = size < 128 ? 0 : columns;
}

static void set_pack(const screens *self, ds3d_renderer *renderer)
{
    const ds3d_texture_pack pack = {find_in_pack, (void *)&self->pack};
    ds3d_set_texture_pack(renderer, self->pack ? &pack : NULL);
}

void screens_reset(screens *self, choices *from, unsigned most_rows)
{
    static const unsigned rows[] = {2, 3, 4, 4, 6, 6, 8, 8, 12, 12, 16, 16, 24, 36, 70, DS3D_HEIGHT};
    ds3d_config *config = &self->config;

    *config = (ds3d_config){.size = sizeof *config, .backend = choose_backend(from)};
    config->bands = 1 + choose_up_to(from, 2);
    config->flags = choose_up_to(from, 255) & (DS3D_REPORTS_DIRTY | DS3D_KEEP_PLANES | DS3D_WHOLE_PIXELS |
                                               DS3D_DRAW_OVERLOAD | DS3D_FILTER_TEXTURES | DS3D_PACK_LEVELS);
    choose_picture(config, from);
    self->pack = choose_up_to(from, 255);
    self->pack = self->pack < 160 ? 0 : self->pack;
    self->rows = CHOOSE_FROM(from, rows);
    self->rows = self->rows < most_rows ? self->rows : most_rows;
    self->whims = choices_from_seed(choose_up_to(from, 0xFFFF));
    if (config->scale > 1 && one_in(&self->whims, 4)) {
        config->scale_y = choose_up_to(&self->whims, config->scale + (config->scale < DS3D_MAX_SCALE));
        config->outline = choose_up_to(&self->whims, DS3D_MAX_SCALE);
    }
    self->fast = build_renderer(&self->memory[1], config);
    self->width = ds3d_picture_width(self->fast);
    self->height = ds3d_picture_height(self->fast);
    set_pack(self, self->fast);
    self->plain_lasts = false;
    slots_reset(&self->slots);
    ds3d_set_vram(self->fast, &self->slots.vram);
}

void screens_upload(screens *self, unsigned space, uint32_t offset, const uint8_t *bytes, size_t size)
{
    offset %= space_size(space);
    slots_write(&self->slots, space, offset, bytes, size);
    if (!(self->config.flags & DS3D_REPORTS_DIRTY))
        return;
    ds3d_mark_dirty(self->fast, space, offset, (uint32_t)size);
    if (offset + size > space_size(space))
        ds3d_mark_dirty(self->fast, space, 0, (uint32_t)(offset + size - space_size(space)));
}

static unsigned begin_plainly(screens *self, const ds3d_frame *frame)
{
    ds3d_config config = self->config;

    config.backend = DS3D_BACKEND_SCALAR;
    config.bands = 1;
    config.flags &= ~(uint32_t)DS3D_REPORTS_DIRTY;
    if (!self->plain_lasts) {
        self->plain = build_renderer(&self->memory[0], &config);
        set_pack(self, self->plain);
    }
    self->plain_lasts = self->pack && config.scale > 1;
    ds3d_set_vram(self->plain, &self->slots.vram);
    return ds3d_begin_frame(self->plain, frame);
}

typedef struct spot {
    unsigned x, y;
} spot;

static spot choose_spot(screens *self, const ds3d_frame *frame)
{
    spot at = {.x = choose_up_to(&self->whims, self->width - 1)};

    at.y = choose_up_to(&self->whims, self->height - 1);
    if (frame->vertex_count > 0 && !one_in(&self->whims, 4)) {
        const ds3d_vertex *vertex = &frame->vertices[choose_up_to(&self->whims, frame->vertex_count - 1)];
        at.x = (vertex->x * self->config.scale >> DS3D_SUBPIXEL_BITS) % self->width;
        at.y = (vertex->y * (self->height / DS3D_HEIGHT) >> DS3D_SUBPIXEL_BITS) % self->height;
    }
    return at;
}

static void compare_probes(const screens *self, spot at)
{
    enum { LIMIT = 4 };
    ds3d_hit plain[LIMIT] = {{0}}, fast[LIMIT] = {{0}};

    REQUIRE(ds3d_probe_pixel(self->plain, at.x, at.y, plain, LIMIT) ==
            ds3d_probe_pixel(self->fast, at.x, at.y, fast, LIMIT));
    REQUIRE(memcmp(plain, fast, sizeof plain) == 0);
}

/* Only a picture that was rendered whole can be found unchanged later. */
static void compare_rows(screens *self, const ds3d_frame *frame, unsigned verdict)
{
    const spot at = choose_spot(self, frame);
    const unsigned above = choose_up_to(&self->whims, self->rows - 1), last = self->height - self->rows;
    const unsigned first = at.y < above ? 0 : at.y - above < last ? at.y - above : last;
    const row_range rows = {first, first + self->rows}, all = {0, self->height};
    const bool whole = self->height <= 16 * self->rows && self->config.scale <= 2 && one_in(&self->whims, 4);

    ds3d_render_rows(self->plain, 0, first, self->rows);
    if (verdict != DS3D_FRAME_UNCHANGED)
        render_in_pieces(self->fast, self->config.bands, whole ? all : rows, &self->whims);
    if (one_in(&self->whims, 4))
        compare_probes(self, at);
    for (unsigned y = rows.first; y < rows.end; y++)
        require_same(compare_row(self->plain, self->fast, y));
}

/* Remaps the slots, or changes bytes that a polygon's texture depends on. */
static void change_memory(screens *self, const ds3d_frame *frame)
{
    uint8_t bytes[512];

    if (frame->polygon_count == 0 || one_in(&self->whims, 3)) {
        slots_map(&self->slots, one_in(&self->whims, 2) ? choose_word(&self->whims) : 0);
        ds3d_set_vram(self->fast, &self->slots.vram);
        return;
    }
    const ds3d_polygon *polygon = &frame->polygons[choose_up_to(&self->whims, frame->polygon_count - 1)];
    const uint32_t starts[] = {palette_start(polygon->texture, polygon->palette), image_start(polygon->texture),
                               descriptors_start(polygon->texture)};
    const uint32_t part = choose_up_to(&self->whims, 2), size = 1U << choose_up_to(&self->whims, 9);
    const uint32_t skip = choose_up_to(&self->whims, 1U << choose_up_to(&self->whims, 12));

    choose_bytes(&self->whims, bytes, size);
    screens_upload(self, part ? DS3D_TEXTURE_SPACE : DS3D_PALETTE_SPACE, starts[part] + skip, bytes, size);
}

bool screens_show(screens *self, const ds3d_frame *frame)
{
    const bool is_cold = !self->plain_lasts;
    const unsigned verdict = ds3d_begin_frame(self->fast, frame), plain_verdict = begin_plainly(self, frame);

    REQUIRE((plain_verdict == DS3D_FRAME_INVALID) == (verdict == DS3D_FRAME_INVALID));
    REQUIRE(!is_cold || plain_verdict != DS3D_FRAME_UNCHANGED);
    if (verdict == DS3D_FRAME_INVALID)
        return false;
    compare_rows(self, frame, verdict);
    if (self->pack && one_in(&self->whims, 4)) {
        self->pack = choose_up_to(&self->whims, 3);
        set_pack(self, self->fast);
        self->plain_lasts = false;
        ds3d_render_rows(self->fast, 0, choose_spot(self, frame).y, 1); /* must not read the old pack's pictures */
    } else if (one_in(&self->whims, 5)) {
        change_memory(self, frame);
        begin_plainly(self, frame);
        compare_rows(self, frame, ds3d_update_vram(self->fast));
    }
    return true;
}

void screens_show_latched(screens *self, const ds3d_geometry *geometry)
{
    ds3d_frame frame = {.size = sizeof frame};

    (self->config.extra_columns ? ds3d_get_wide_frame : ds3d_get_frame)(geometry, &frame);
    REQUIRE(screens_show(self, &frame));
}
