#include "rig.h"

#include <stdlib.h>

static uint8_t *new_slot(size_t size)
{
    uint8_t *block = calloc(1, size + 1);

    assert_non_null(block);
    return block + 1;
}

static void build(rig *self, const ds3d_config *config)
{
    const size_t size = ds3d_renderer_size(config);

    *self = (rig){.memory = malloc(size + 1)};
    self->renderer = ds3d_renderer_init((char *)self->memory + 1, size, config);
    assert_non_null(self->renderer);
    assert_int_equal(ds3d_renderer_backend(self->renderer), config->backend);
    for (size_t slot = 0; slot < 4; slot++)
        self->vram.texture[slot] = self->texture[slot] = new_slot(DS3D_TEXTURE_SLOT_SIZE);
    for (size_t slot = 0; slot < 8; slot++)
        self->vram.palette[slot] = self->palette[slot] = new_slot(DS3D_PALETTE_SLOT_SIZE);
    ds3d_set_vram(self->renderer, &self->vram);
    self->frame = (ds3d_frame){.size = sizeof self->frame, .polygons = self->polygons, .vertices = self->vertices};
    self->frame.registers = (ds3d_registers){.disp3dcnt = DISP_TEXTURES, .clear_depth = 0x7FFF};
}

static void release(rig *self)
{
    for (size_t slot = 0; slot < 4; slot++)
        free(self->texture[slot] - 1);
    for (size_t slot = 0; slot < 8; slot++)
        free(self->palette[slot] - 1);
    free(self->memory);
}

void rig_run(void (*test)(rig *self), uint32_t flags)
{
    for (unsigned rank = 0; ds3d_usable_backend(rank) != 0; rank++) {
        const ds3d_config config = {.size = sizeof config, .backend = ds3d_usable_backend(rank), .flags = flags};
        rig self;

        build(&self, &config);
        test(&self);
        release(&self);
    }
}

ds3d_polygon *rig_add_rectangle(rig *self, int left, int top, int right, int bottom, uint16_t color)
{
    const int corners[4][2] = {{left, top}, {left, bottom}, {right, bottom}, {right, top}};
    ds3d_polygon *polygon = &self->polygons[self->frame.polygon_count++];

    *polygon = (ds3d_polygon){.attributes = attr_alpha(31), .vertex_count = 4};
    polygon->first_vertex = (uint16_t)self->frame.vertex_count;
    for (size_t i = 0; i < 4; i++)
        self->vertices[self->frame.vertex_count++] = (ds3d_vertex){
            .x = (uint16_t)(corners[i][0] << DS3D_SUBPIXEL_BITS),
            .y = (uint16_t)(corners[i][1] << DS3D_SUBPIXEL_BITS),
            .depth = 0x100000 - 0x1000 * self->frame.polygon_count, /* in front of those before it */
            .w = 0x1000,
            .color = color,
            .s = (int16_t)(16 * (corners[i][0] - left)),
            .t = (int16_t)(16 * (corners[i][1] - top)),
        };
    return polygon;
}

ds3d_polygon *rig_add_textured(rig *self, uint32_t format, uint32_t address, uint16_t palette)
{
    ds3d_polygon *polygon = rig_add_rectangle(self, 0, 0, DS3D_WIDTH, DS3D_HEIGHT, WHITE);

    polygon->texture = texture_image(format, 0, 0) | TEXTURE_REPEAT | address / 8;
    polygon->palette = palette;
    return polygon;
}

void fill_halfwords(uint8_t *bytes, size_t count, unsigned value)
{
    for (size_t i = 0; i < 2 * count; i++)
        bytes[i] = (uint8_t)(value >> i % 2 * 8);
}

unsigned rig_draw(rig *self)
{
    const unsigned result = ds3d_begin_frame(self->renderer, &self->frame);

    if (result == DS3D_FRAME_CHANGED)
        ds3d_render_rows(self->renderer, 0, 0, DS3D_HEIGHT);
    return result;
}

void assert_rows(const rig *self, unsigned first, unsigned end, uint32_t pixel)
{
    for (unsigned y = first; y < end; y++)
        for (unsigned x = 0; x < DS3D_WIDTH; x++)
            if (rig_pixel(self, x, y) != pixel)
                fail_msg("%s: (%u, %u) is %08X, not %08X", ds3d_backend_name(ds3d_renderer_backend(self->renderer)), x,
                         y, rig_pixel(self, x, y), pixel);
}
