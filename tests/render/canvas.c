#include "canvas.h"

#include <stdlib.h>
#include <string.h>

canvas *canvas_start(uint16_t disp3dcnt, unsigned scale)
{
    static canvas only;

    free(only.pixels);
    free(only.depths);
    memset(&only, 0, sizeof only);
    only.config = (ds3d_config){.size = sizeof only.config, .flags = DS3D_KEEP_PLANES, .scale = scale};
    only.frame = (ds3d_frame){.size = sizeof only.frame, .polygons = only.polygons, .vertices = only.vertices};
    only.frame.registers = (ds3d_registers){.disp3dcnt = disp3dcnt, .clear_color = 0x3F1F0000, .clear_depth = 0x7FFF};
    return &only;
}

ds3d_vertex vertex_at(int x, int y, uint32_t depth)
{
    return (ds3d_vertex){(uint16_t)(x * SUB), (uint16_t)(y * SUB), depth, ONE, WHITE, 0, 0};
}

ds3d_polygon *canvas_add(canvas *self, const ds3d_vertex *vertices, unsigned count, uint32_t attributes)
{
    ds3d_polygon *polygon = &self->polygons[self->frame.polygon_count++];

    *polygon = (ds3d_polygon){
        .attributes = attributes, .first_vertex = (uint16_t)self->frame.vertex_count, .vertex_count = (uint8_t)count};
    memcpy(self->vertices + polygon->first_vertex, vertices, count * sizeof *vertices);
    self->frame.vertex_count += count;
    return polygon;
}

ds3d_polygon *canvas_add_box(canvas *self, const int box[4], uint32_t depth, uint16_t color, uint32_t attributes)
{
    ds3d_vertex corners[4];

    for (int k = 0; k < 4; k++) {
        const int x = box[k < 2 ? 0 : 2], y = box[k == 0 || k == 3 ? 1 : 3];
        corners[k] = vertex_at(x, y, depth);
        corners[k].color = color;
        corners[k].s = (int16_t)(16 * (x - box[0]));
        corners[k].t = (int16_t)(16 * (y - box[1]));
    }
    return canvas_add(self, corners, 4, attributes);
}

static void keep_or_compare(canvas *self, const ds3d_renderer *renderer, bool first)
{
    const size_t bytes = sizeof(uint32_t) * self->width * self->height;
    uint32_t *depths = malloc(bytes);

    assert_non_null(depths);
    for (unsigned y = 0; y < self->height; y++)
        assert_true(ds3d_copy_plane(renderer, y, DS3D_PLANE_DEPTH, depths + (size_t)y * self->width));
    if (first) {
        free(self->depths);
        free(self->pixels);
        self->depths = depths;
        self->pixels = malloc(bytes);
        assert_non_null(self->pixels);
        memcpy(self->pixels, ds3d_get_row(renderer, 0), bytes);
        return;
    }
    const bool same =
        memcmp(self->pixels, ds3d_get_row(renderer, 0), bytes) == 0 && memcmp(self->depths, depths, bytes) == 0;
    free(depths);
    if (!same)
        fail_msg("%s differs from the first back end", ds3d_backend_name(ds3d_renderer_backend(renderer)));
}

void canvas_draw(canvas *self)
{
    ds3d_vram vram;

    for (size_t slot = 0; slot < 8; slot++) {
        vram.texture[slot % 4] = self->texture + slot % 4 * DS3D_TEXTURE_SLOT_SIZE;
        vram.palette[slot] = self->palette + slot * DS3D_PALETTE_SLOT_SIZE;
    }
    for (unsigned rank = 0; (self->config.backend = ds3d_usable_backend(rank)) != 0; rank++) {
        const unsigned bands = self->config.bands = self->config.backend == DS3D_BACKEND_SCALAR ? 1 : 3;
        const size_t size = ds3d_renderer_size(&self->config);
        void *memory = size ? malloc(size) : NULL;
        ds3d_renderer *renderer = ds3d_renderer_init(memory, size, &self->config);

        assert_non_null(renderer);
        self->width = ds3d_picture_width(renderer);
        self->height = ds3d_picture_height(renderer);
        ds3d_set_vram(renderer, &vram);
        ds3d_set_texture_pack(renderer, &self->pack);
        assert_int_equal(ds3d_begin_frame(renderer, &self->frame), DS3D_FRAME_CHANGED);
        for (unsigned band = 0; band < bands; band++)
            ds3d_render_rows(renderer, band, band * self->height / bands, self->height / bands);
        keep_or_compare(self, renderer, rank == 0);
        free(memory);
        if (self->fastest_only)
            return;
    }
}

unsigned canvas_count(const canvas *self, unsigned first, unsigned end)
{
    unsigned count = 0;

    for (size_t at = (size_t)first * self->width; at < (size_t)end * self->width; at++)
        count += self->pixels[at] != PIXEL(0, 0, 0, 31);
    return count;
}

void put_halfword(uint8_t *memory, size_t address, unsigned value)
{
    memory[address] = (uint8_t)value;
    memory[address + 1] = (uint8_t)(value >> 8);
}

void assert_rule(const char *rule, uint32_t got, uint32_t want)
{
    if (got != want)
        fail_msg("%s: got 0x%08X, want 0x%08X", rule, (unsigned)got, (unsigned)want);
}
