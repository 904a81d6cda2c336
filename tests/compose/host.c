#include "host.h"

#include <stdlib.h>
#include <string.h>

static layer_3d new_layer(const ds3d_config *config, size_t width)
{
    const size_t size = ds3d_renderer_size(config);
    layer_3d layer = {malloc(size), NULL, calloc(width * DS3D_HEIGHT * config->scale_y, sizeof(uint32_t))};

    layer.renderer = ds3d_renderer_init(layer.memory, size, config);
    ds3d_set_output(layer.renderer, layer.pixels, width);
    return layer;
}

static void start_compositor(host *self, unsigned flags)
{
    const size_t size = ds3d_compositor_size(&self->config);

    free(self->memory);
    self->memory = malloc(size + 1);
    self->compositor = ds3d_compositor_init((char *)self->memory + 1, size, &self->config, flags);
}

host *host_new(ds3d_config config, unsigned flags)
{
    host *self = calloc(1, sizeof *self);

    config.scale_y = config.scale_y ? config.scale_y : config.scale;
    self->config = config;
    self->width = (size_t)(DS3D_WIDTH + 2 * config.extra_columns) * config.scale;
    start_compositor(self, flags);
    self->shown = new_layer(&config, self->width);
    if (self->width > DS3D_WIDTH || config.scale_y > 1)
        self->exact = new_layer(&(ds3d_config){.backend = config.backend, .scale_y = 1}, DS3D_WIDTH);
    self->rows = calloc(self->width * config.scale_y, sizeof *self->rows);

    self->line = (ds3d_line){.dispcnt = SHOWS_LAYERS,
                             .affine = {{.pa = 256, .pd = 256}, {.pa = 256, .pd = 256}},
                             .obj_attributes = self->obj_attributes,
                             .fifo = self->fifo,
                             .renderer = self->shown.renderer,
                             .exact = self->exact.renderer,
                             .oam = self->oam};
    for (size_t k = 0; k < DS3D_LAYERS; k++)
        self->line.layers[k] = self->layers[k];
    for (size_t k = 0; k < 4; k++) {
        self->line.banks[k] = self->banks[k] = calloc(1, DS3D_BANK_SIZE);
        self->line.vramcnt[k] = TO_LCDC;
    }
    return self;
}

void host_free(host *self)
{
    for (size_t k = 0; k < 4; k++)
        free(self->banks[k]);
    free(self->shown.memory);
    free(self->shown.pixels);
    free(self->exact.memory);
    free(self->exact.pixels);
    free(self->memory);
    free(self->rows);
    free(self);
}

void host_set_halfword(uint8_t *bytes, size_t index, uint32_t halfword)
{
    bytes[2 * index] = (uint8_t)halfword;
    bytes[2 * index + 1] = (uint8_t)(halfword >> 8);
}

uint16_t host_halfword(const uint8_t *bytes, size_t index)
{
    return (uint16_t)(bytes[2 * index] + 256 * bytes[2 * index + 1]);
}

/* ---- The 2D engine ---- */

/* The byte at `address` of the engine's backgrounds or sprites, and the next. Banks at one address are ORed. */
static uint16_t read_vram(const host *self, bool sprites, uint32_t address)
{
    const uint32_t slot = address / DS3D_BANK_SIZE;
    uint16_t pixel = 0;

    for (unsigned bank = 0; bank < 4; bank++) {
        const unsigned control = self->line.vramcnt[bank], use = control & (bank < 2 ? 0x83 : 0x87);
        const unsigned offset = control >> 3 & 3;
        bool mapped = use == TO_BG_A && offset == slot % 4;

        if (self->line.engine)
            mapped = use == TO_ENGINE_B && bank == (sprites ? 3 : 2);
        else if (sprites)
            mapped = use == TO_OBJ_A && bank < 2 && offset % 2 == slot % 2;
        if (mapped)
            pixel |= host_halfword(self->banks[bank], address % DS3D_BANK_SIZE / 2);
    }
    return pixel;
}

static int32_t whole_part(int32_t fixed) { return (fixed - (fixed & 255)) / 256; }
static int32_t signed_bits(uint32_t word, int bits)
{
    return (int32_t)(word % (1U << bits)) - (int32_t)(word & 1U << (bits - 1)) * 2;
}

static void draw_background(host *self, size_t layer)
{
    const uint32_t control = self->line.bgcnt[layer], size = control >> 14;
    const int32_t width = size ? size == 1 ? 256 : 512 : 128, height = size ? size == 3 ? 512 : 256 : 128;
    const ds3d_affine *at = &self->line.affine[layer - DS3D_BG2];

    for (int32_t column = 0; column < DS3D_WIDTH; column++) {
        int32_t x = whole_part(signed_bits((uint32_t)at->x, 28) + at->pa * column);
        int32_t y = whole_part(signed_bits((uint32_t)at->y, 28) + at->pc * column);

        if (control & BITMAP_WRAPS) {
            x &= width - 1;
            y &= height - 1;
        }
        self->layers[layer][column] =
            x < 0 || x >= width || y < 0 || y >= height
                ? 0
                : read_vram(self, false, 0x4000 * (control >> 8 & 31) + 2 * (uint32_t)(y * width + x));
    }
}

static uint16_t sprite_pixel(const host *self, uint32_t tile, int32_t width, int32_t x, int32_t y)
{
    const uint32_t dispcnt = self->line.dispcnt, step = dispcnt >> 22 & 1 && !self->line.engine ? 256 : 128;

    if (dispcnt & SPRITES_1D)
        return read_vram(self, true, tile * step + 2 * (uint32_t)(y * width + x));
    if (dispcnt & SPRITES_256_WIDE)
        return read_vram(self, true, (tile & 0x1F) * 16 + (tile & 0x3E0) * 128 + 2 * (uint32_t)(y * 256 + x));
    return read_vram(self, true, (tile & 0xF) * 16 + (tile & 0x3F0) * 128 + 2 * (uint32_t)(y * 128 + x));
}

static void draw_sprite(host *self, const uint8_t *entry)
{
    static const int32_t sizes[3][4][2] = {{{8, 8}, {16, 16}, {32, 32}, {64, 64}},
                                           {{16, 8}, {32, 8}, {32, 16}, {64, 32}},
                                           {{8, 16}, {8, 32}, {16, 32}, {32, 64}}};
    const uint32_t a = host_halfword(entry, 0), b = host_halfword(entry, 1), c = host_halfword(entry, 2);
    if (a >> 14 == 3 || (a & 0x300) == 0x200 || c >> 12 == 0)
        return;

    const int32_t width = sizes[a >> 14][b >> 14][0], height = sizes[a >> 14][b >> 14][1], times = a & 0x200 ? 2 : 1;
    const int32_t row = (int32_t)((self->line.y - a) % 256);
    int32_t matrix[4];
    for (size_t k = 0; k < 4; k++)
        matrix[k] = signed_bits(host_halfword(self->oam, 16 * (size_t)(b >> 9 & 31) + 4 * k + 3), 16);

    for (int32_t i = 0; i < times * width && row < times * height; i++) {
        const int32_t column = signed_bits(b, 9) + i, across = i - times * width / 2, down = row - times * height / 2;
        int32_t x = b & 0x1000 ? width - 1 - i : i, y = b & 0x2000 ? height - 1 - row : row;

        if (a & 0x100) {
            x = width / 2 + whole_part(matrix[0] * across + matrix[1] * down);
            y = height / 2 + whole_part(matrix[2] * across + matrix[3] * down);
        }
        if (column < 0 || column >= DS3D_WIDTH || x < 0 || x >= width || y < 0 || y >= height)
            continue;

        const uint16_t pixel = sprite_pixel(self, c & 0x3FF, width, x, y);
        const bool taken = self->layers[DS3D_OBJ][column] && self->obj_attributes[column] % 4 <= (c >> 10 & 3);
        if (pixel & 0x8000 && !taken) {
            self->layers[DS3D_OBJ][column] = pixel;
            self->obj_attributes[column] = (uint8_t)((c >> 10 & 3) + ((c >> 12) + 1) * DS3D_OBJ_ALPHA);
        }
    }
}

void host_draw_bitmaps(host *self)
{
    const uint32_t mode = self->line.dispcnt & 7;
    bool cleared = false;

    for (size_t layer = DS3D_BG2; layer <= DS3D_BG3; layer++)
        if (mode <= 5 && mode >= (layer == DS3D_BG2 ? 5 : 3) &&
            (self->line.bgcnt[layer] & DIRECT_BITMAP) == DIRECT_BITMAP)
            draw_background(self, layer);
    for (const uint8_t *entry = self->oam; entry < self->oam + sizeof self->oam; entry += 8) {
        if ((entry[1] & 0x0C) != 0x0C)
            continue;
        if (!cleared)
            memset(self->layers[DS3D_OBJ], 0, sizeof self->layers[DS3D_OBJ]);
        cleared = true;
        draw_sprite(self, entry);
    }
}

const uint32_t *host_compose(host *self, unsigned format)
{
    const size_t bytes = format == DS3D_FORMAT_RGB555 || format == DS3D_FORMAT_RGB565 ? 2 : 4;

    ds3d_compose_line(self->compositor, &self->line, self->rows, bytes * self->width, format);
    return self->rows;
}

bool host_reload(host *self, unsigned flags)
{
    const size_t bound = ds3d_compositor_save(self->compositor, NULL, 0);
    void *state = malloc(bound);
    const size_t length = ds3d_compositor_save(self->compositor, state, bound);

    start_compositor(self, flags);
    const bool loaded = ds3d_compositor_load(self->compositor, state, length) == DS3D_LOADED;
    free(state);
    return loaded;
}
