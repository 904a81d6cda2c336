#include "trial.h"

#include <stdlib.h>
#include <string.h>

#include "host.h"

enum { PLAIN, RIVAL, CONSOLE, HOSTS, MOST_LINES = 48, SPRITES = 8 };

typedef struct trial {
    choices *from;
    host *hosts[HOSTS];
    unsigned flags;
    bool in_blocks;
} trial;

/* ---- Random lines, which are made in the console's host ---- */

/* Few lines and places, so that what is captured is often shown. */
static uint32_t choose_line(choices *from)
{
    return one_in(from, 16) ? choose_up_to(from, 191) : choose_up_to(from, 1);
}
static uint32_t rarely(choices *from, uint32_t mask) { return one_in(from, 6) ? choose_word(from) & mask : 0; }

static int16_t choose_step(const trial *self, int16_t upright)
{
    if (!one_in(self->from, 6))
        return upright;
    if (self->in_blocks || one_in(self->from, 4))
        return (int16_t)-upright;
    return (int16_t)choose_signed(self->from, one_in(self->from, 8) ? INT16_MAX : 400);
}

static void choose_affine(const trial *self, uint32_t y, ds3d_affine *affine)
{
    const uint32_t mask = self->in_blocks ? ~0xFFU : ~0U;

    affine->x = (int32_t)(rarely(self->from, mask & 0x1FFFF) + rarely(self->from, mask >> 1 & mask));
    affine->y = (int32_t)(256 * y + rarely(self->from, mask & 0x1FF));
    affine->pa = choose_step(self, 256);
    affine->pb = choose_step(self, 0);
    affine->pc = choose_step(self, 0);
    affine->pd = choose_step(self, 256);
}

static void choose_sprites(const trial *self, host *to)
{
    choices *from = self->from;
    const uint32_t count = choose_up_to(from, SPRITES);

    memset(to->oam, 0, sizeof to->oam);
    for (size_t k = 0; k < count; k++) {
        host_set_halfword(to->oam, 4 * k, 0x0C00 ^ rarely(from, 0xF3FF));
        host_set_halfword(to->oam, 4 * k + 1, (uint32_t)(0xC000 | k % 4 * 64) ^ rarely(from, 0xF1FF));
        host_set_halfword(to->oam, 4 * k + 2, (uint32_t)(0xF000 | k % 4 * 8) ^ rarely(from, 0xFFFF));
    }
    for (size_t k = 0; k < 4; k++)
        host_set_halfword(to->oam, 4 * k + 3, (uint16_t)choose_step(self, k % 3 ? 0 : 256));
}

/* Noise, one colour, or nothing. */
static void choose_pixels(choices *from, uint16_t *pixels)
{
    const uint32_t kind = choose_up_to(from, 2), color = kind == 1 ? choose_up_to(from, 0xFFFF) : 0;

    for (size_t x = 0; x < DS3D_WIDTH; x++)
        pixels[x] = (uint16_t)color;
    if (kind == 2)
        choose_bytes(from, (uint8_t *)pixels, DS3D_WIDTH * sizeof *pixels);
}

static void choose_registers(const trial *self, ds3d_line *line)
{
    static const uint8_t mappings[] = {TO_LCDC, TO_BG_A, TO_OBJ_A, TO_ENGINE_B};
    choices *from = self->from;

    line->y = choose_line(from);
    line->engine = one_in(from, 4);
    line->screen = choose_up_to(from, 1);
    line->dispcnt = (SHOWS_LAYERS | 5 | BG0_IS_3D | SPRITES_256_WIDE | choose_up_to(from, 31) * LAYER_ON |
                     choose_up_to(from, 3) * READ_BANK) ^
                    rarely(from, 0x30000) ^ rarely(from, ~0U);
    line->dispcapcnt = one_in(from, 3) ? 0 : CAPTURES | FULL_SIZE | (choose_word(from) & 0x61031F1F);
    line->dispcapcnt ^= rarely(from, ~0U);
    for (size_t k = 0; k < 4; k++) {
        line->bgcnt[k] = (uint16_t)((DIRECT_BITMAP | BITMAP_256 | choose_up_to(from, 3)) ^ rarely(from, 0xFFFF));
        line->vramcnt[k] = (uint8_t)(CHOOSE_FROM(from, mappings) ^ rarely(from, 0xFF));
    }
    if (one_in(from, 2))
        line->vramcnt[line->dispcapcnt / WRITE_BANK % 4] = TO_LCDC;
    line->bg0hofs = (uint16_t)rarely(from, 0xFFFF);
    line->mosaic = (uint16_t)rarely(from, 0xFFFF);
    line->master_bright = (uint16_t)rarely(from, 0xFFFF);
    line->bldcnt = (uint16_t)(one_in(from, 3) ? 0 : choose_up_to(from, 0xFFFF));
    line->bldalpha = (uint16_t)choose_up_to(from, 0xFFFF);
    line->bldy = (uint16_t)choose_up_to(from, 31);
    line->backdrop = (uint16_t)choose_up_to(from, 0xFFFF);
    choose_affine(self, line->y, &line->affine[0]);
    choose_affine(self, line->y, &line->affine[1]);
}

/* A quarter of the pixels are transparent, and as many solid. */
static void choose_3d_row(choices *from, uint32_t *pixels, size_t count)
{
    choose_bytes(from, (uint8_t *)pixels, count * sizeof *pixels);
    for (size_t x = 0; x < count; x++) {
        const uint32_t kind = pixels[x] >> 30;
        pixels[x] = (pixels[x] & (kind == 0 ? 0x3F3F3F : 0x1F3F3F3F)) | (kind == 1 ? 0x1F000000 : 0);
    }
}

static void choose_3d(const trial *self, uint32_t y)
{
    const host *plain = self->hosts[PLAIN];
    const size_t width = plain->width, count = width * plain->config.scale_y;
    const size_t scale = plain->config.scale, side = plain->config.extra_columns * scale;
    uint32_t *native = self->hosts[CONSOLE]->shown.pixels + (size_t)y * DS3D_WIDTH,
             *rows = plain->shown.pixels + y * count;

    choose_3d_row(self->from, native, DS3D_WIDTH);
    choose_3d_row(self->from, rows, count);
    for (size_t at = 0; at < count && (self->in_blocks || !plain->exact.pixels); at++)
        rows[at] = at % width - side < DS3D_WIDTH * scale ? native[(at % width - side) / scale] : 0;
    memcpy(self->hosts[RIVAL]->shown.pixels + y * count, rows, count * sizeof *rows);
    for (size_t k = PLAIN; k <= RIVAL && plain->exact.pixels; k++)
        memcpy(self->hosts[k]->exact.pixels + (size_t)y * DS3D_WIDTH, native, DS3D_WIDTH * sizeof *native);
}

static void choose_line_for_all(const trial *self)
{
    host *console = self->hosts[CONSOLE];

    choose_registers(self, &console->line);
    for (size_t k = 0; k < DS3D_LAYERS; k++)
        choose_pixels(self->from, console->layers[k]);
    choose_pixels(self->from, console->fifo);
    choose_bytes(self->from, console->obj_attributes, DS3D_WIDTH);
    choose_bytes(self->from, console->window, DS3D_WIDTH);
    console->line.window = one_in(self->from, 3) ? console->window : NULL;
    choose_sprites(self, console);
    choose_3d(self, console->line.y);
    host_draw_bitmaps(console);

    for (size_t k = PLAIN; k <= RIVAL; k++) {
        host *other = self->hosts[k];
        other->line = console->line;
        other->line.renderer = other->shown.renderer;
        other->line.exact = other->exact.renderer;
        memcpy(other->line.banks, other->banks, sizeof other->banks);
    }
}

static void write_as_guest(const trial *self)
{
    const uint32_t bank = choose_up_to(self->from, 3), offset = choose_up_to(self->from, 1100);
    const uint32_t size = choose_up_to(self->from, 600), value = choose_up_to(self->from, 255);

    for (size_t k = 0; k < HOSTS; k++) {
        memset(self->hosts[k]->banks[bank] + offset, (int)value, size);
        ds3d_drop_capture(self->hosts[k]->compositor, bank, offset, size);
    }
}

/* ---- Comparing ---- */

static bool is_in_blocks(const trial *self, size_t bytes)
{
    const host *plain = self->hosts[PLAIN];
    const size_t scale = plain->config.scale, side = plain->config.extra_columns * scale;
    const char *rows = (const char *)plain->rows, *native = (const char *)self->hosts[CONSOLE]->rows;

    for (size_t row = 0; row < plain->config.scale_y; row++)
        for (size_t x = 0; x < DS3D_WIDTH * scale; x++)
            if (memcmp(rows + (row * plain->width + side + x) * bytes, native + x / scale * bytes, bytes) != 0)
                return false;
    return true;
}

static bool has_same_state(const ds3d_compositor *one, const ds3d_compositor *other)
{
    const size_t bound = ds3d_compositor_save(one, NULL, 0);
    char *states = malloc(2 * bound);
    const size_t length = ds3d_compositor_save(one, states, bound);
    const bool same = length > 0 && ds3d_compositor_save(other, states + bound, length - 1) == 0 &&
                      ds3d_compositor_save(other, states + bound, length) == length &&
                      memcmp(states, states + bound, length) == 0;

    free(states);
    return same;
}

static const char *try_line(const trial *self, unsigned *sharp_lines)
{
    const host *plain = self->hosts[PLAIN], *rival = self->hosts[RIVAL];
    const unsigned format = choose_up_to(self->from, DS3D_FORMAT_XRGB8888);
    const size_t bytes = format == DS3D_FORMAT_RGB555 || format == DS3D_FORMAT_RGB565 ? 2 : 4;

    choose_line_for_all(self);
    for (size_t k = 0; k < HOSTS; k++)
        host_compose(self->hosts[k], format);
    if (memcmp(plain->rows, rival->rows, plain->width * plain->config.scale_y * bytes) != 0)
        return "the back ends' rows differ";

    const bool in_blocks = is_in_blocks(self, bytes);
    if (self->in_blocks && !in_blocks)
        return "the enlarged screen is not the console's";
    *sharp_lines += !in_blocks && (plain->line.engine || !(plain->line.dispcnt & LAYER_ON));
    return NULL;
}

static const char *compare_at_end(const trial *self)
{
    for (size_t k = PLAIN; k <= RIVAL; k++)
        for (size_t bank = 0; bank < 4; bank++)
            if (memcmp(self->hosts[k]->banks[bank], self->hosts[CONSOLE]->banks[bank], DS3D_BANK_SIZE) != 0)
                return "the guest's memory depends on the scale or the back end";
    return has_same_state(self->hosts[PLAIN]->compositor, self->hosts[RIVAL]->compositor) ? NULL : "the states differ";
}

const char *compose_trial(choices *from, unsigned backend, unsigned *sharp_lines)
{
    ds3d_config config = {.backend = DS3D_BACKEND_SCALAR};
    trial self = {.from = from};
    const char *difference = NULL;

    config.scale = 1 + choose_up_to(from, one_in(from, 4) ? DS3D_MAX_SCALE - 1 : 2);
    config.scale_y = 1 + choose_up_to(from, one_in(from, 8) ? DS3D_MAX_SCALE - 1 : 2);
    config.extra_columns = one_in(from, 2) ? choose_up_to(from, DS3D_MAX_EXTRA_COLUMNS) : 0;
    self.flags = choose_up_to(from, DS3D_FIVE_BIT_EFFECTS);
    self.in_blocks = one_in(from, 2);
    self.hosts[PLAIN] = host_new(config, self.flags);
    config.backend = backend;
    self.hosts[RIVAL] = host_new(config, self.flags);
    self.hosts[CONSOLE] = host_new((ds3d_config){.backend = backend, .scale = 1}, self.flags);

    for (int count = 0; count < MOST_LINES && !difference && !choices_exhausted(from); count++) {
        if (one_in(from, 4))
            write_as_guest(&self);
        if (one_in(from, 16) && !host_reload(self.hosts[RIVAL], self.flags))
            difference = "a state does not load";
        else
            difference = try_line(&self, sharp_lines);
    }
    if (!difference)
        difference = compare_at_end(&self);
    for (size_t k = 0; k < HOSTS; k++)
        host_free(self.hosts[k]);
    return difference;
}
