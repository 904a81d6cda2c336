/* Works out, from the registers and OAM, which direct-colour bitmaps in VRAM banks A to D lie on a line (6), and passes
 * them to shadows.h. The host has drawn them already: this only says where their pixels came from. */
#ifndef DS3DI_COMPOSE_BITMAPS_H
#define DS3DI_COMPOSE_BITMAPS_H

#include "registers.h"
#include "shadows.h"

/* Starts a bitmap in the engine's space for backgrounds or for sprites. Returns whether any bank there has a shadow. */
static bool ds3di_map_banks(const ds3d_compositor *self, const ds3d_line *line, bool sprites, ds3di_bitmap *bitmap)
{
    const uint32_t slot_count = line->engine ? 1 : sprites ? 2 : 4;
    bool any = false;

    memset(bitmap, 0, sizeof *bitmap);
    memset(bitmap->slots, 0xFF, sizeof bitmap->slots);
    for (uint32_t bank = 0; bank < 4; bank++) {
        const uint32_t control = line->vramcnt[bank], use = ds3di_bits(control, 0, bank < 2 ? 2 : 3);
        const bool here = line->engine ? use == 4 && bank == 2U + sprites : sprites ? use == 2 && bank < 2 : use == 1;

        if (!here || !(control & 0x80) || !line->banks[bank] || !(self->captured_banks >> bank & 1))
            continue;
        for (uint32_t slot = ds3di_bits(control, 3, 2) % slot_count; slot < 4; slot += slot_count)
            bitmap->slots[slot] = bank * DS3DI_BANK_PIXELS;
        any = true;
    }
    return any;
}

static void ds3di_find_background(ds3d_compositor *self, const ds3d_line *line, int layer)
{
    static const uint16_t widths[4] = {128, 256, 512, 512}, heights[4] = {128, 256, 256, 512};
    const uint32_t mode = ds3di_bits(line->dispcnt, 0, 3), control = line->bgcnt[layer];
    const bool extended = mode == 5 || (layer == DS3D_BG3 && (mode == 3 || mode == 4));
    const bool has_mosaic = ds3di_bits(control, 6, 1) && ds3di_bits(line->mosaic, 0, 8);
    ds3di_bitmap bitmap;

    if (!extended || (control & 0x84) != 0x84 || has_mosaic || !ds3di_map_banks(self, line, false, &bitmap))
        return;
    bitmap.address = 0x2000 * ds3di_bits(control, 8, 5);
    bitmap.pitch = bitmap.width = widths[control >> 14];
    bitmap.height = heights[control >> 14];
    bitmap.wraps = ds3di_bits(control, 13, 1);
    bitmap.end = DS3D_WIDTH;
    bitmap.mapping = line->affine[layer - DS3D_BG2];
    bitmap.mapping.x = ds3di_signed((uint32_t)bitmap.mapping.x, 28);
    bitmap.mapping.y = ds3di_signed((uint32_t)bitmap.mapping.y, 28);
    ds3di_find_runs(self, line, &self->sources[layer], &bitmap);
}

static void ds3di_address_sprite(const ds3d_line *line, uint32_t tile, ds3di_bitmap *bitmap)
{
    if (ds3di_bits(line->dispcnt, 6, 1)) {
        bitmap->pitch = bitmap->width;
        bitmap->address = tile * (!line->engine && ds3di_bits(line->dispcnt, 22, 1) ? 128 : 64);
    } else {
        bitmap->pitch = ds3di_bits(line->dispcnt, 5, 1) ? 256 : 128;
        bitmap->address = 8 * (tile % (bitmap->pitch / 8) + tile / (bitmap->pitch / 8) * bitmap->pitch);
    }
}

/* Fills in the rest of a bitmap from OAM. Returns whether it is a bitmap sprite that lies on the line. */
static bool ds3di_read_sprite(const ds3d_line *line, size_t number, ds3di_bitmap *bitmap)
{
    static const uint8_t widths[3][4] = {{8, 16, 32, 64}, {16, 32, 32, 64}, {8, 8, 16, 32}};
    const uint32_t first = ds3di_guest_halfword(line->oam, 4 * number), shape = first >> 14;
    const bool turns = ds3di_bits(first, 8, 1), doubled_or_off = ds3di_bits(first, 9, 1);
    if (ds3di_bits(first, 10, 2) != 3 || (doubled_or_off && !turns) || shape == 3 ||
        (ds3di_bits(first, 12, 1) && line->mosaic >> 8))
        return false;

    const uint32_t second = ds3di_guest_halfword(line->oam, 4 * number + 1);
    const uint32_t third = ds3di_guest_halfword(line->oam, 4 * number + 2), alpha = third >> 12;
    const int32_t width = widths[shape][second >> 14], height = widths[(3 - shape) % 3][second >> 14];
    const int32_t across = width << doubled_or_off, down = height << doubled_or_off;
    const int32_t left = ds3di_signed(second, 9), row = (int32_t)((line->y - first) & 0xFF);
    if (row >= down || alpha == 0)
        return false;

    ds3d_affine *mapping = &bitmap->mapping;
    if (turns) { /* about its middle */
        const size_t matrix = 16 * (size_t)ds3di_bits(second, 9, 5);
        mapping->pa = (int16_t)ds3di_half(ds3di_guest_halfword(line->oam, matrix + 3), 0);
        mapping->pb = (int16_t)ds3di_half(ds3di_guest_halfword(line->oam, matrix + 7), 0);
        mapping->pc = (int16_t)ds3di_half(ds3di_guest_halfword(line->oam, matrix + 11), 0);
        mapping->pd = (int16_t)ds3di_half(ds3di_guest_halfword(line->oam, matrix + 15), 0);
        mapping->x = 128 * width - mapping->pa * (left + across / 2) + mapping->pb * (row - down / 2);
        mapping->y = 128 * height - mapping->pc * (left + across / 2) + mapping->pd * (row - down / 2);
    } else {
        const bool flips_x = ds3di_bits(second, 12, 1), flips_y = ds3di_bits(second, 13, 1);
        mapping->pa = flips_x ? -256 : 256;
        mapping->pb = mapping->pc = 0;
        mapping->pd = flips_y ? -256 : 256;
        mapping->x = 256 * (flips_x ? left + width - 1 : -left);
        mapping->y = 256 * (flips_y ? height - 1 - row : row);
    }
    bitmap->width = (uint32_t)width;
    bitmap->height = (uint32_t)height;
    bitmap->first = ds3di_max(left, 0);
    bitmap->end = ds3di_min(left + across, DS3D_WIDTH);
    bitmap->attributes = (uint8_t)(ds3di_bits(third, 10, 2) + (alpha + 1) * DS3D_OBJ_ALPHA);
    ds3di_address_sprite(line, ds3di_bits(third, 0, 10), bitmap);
    return true;
}

static void ds3di_find_sprites(ds3d_compositor *self, const ds3d_line *line)
{
    ds3di_bitmap bitmap;

    if (!line->oam || !ds3di_map_banks(self, line, true, &bitmap))
        return;
    for (size_t number = 0; number < 128; number++)
        if (ds3di_read_sprite(line, number, &bitmap))
            ds3di_find_runs(self, line, &self->sources[DS3D_OBJ], &bitmap);
}

/* The bank row at `origin`, as VRAM display and a capture's second source read it. */
static void ds3di_find_bank_row(ds3d_compositor *self, const ds3d_line *line, uint32_t origin)
{
    const ds3di_bitmap bitmap = {{origin, 0, 0, 0},     0, DS3D_WIDTH, DS3D_WIDTH, 1, false, 0, 0, DS3D_WIDTH,
                                 {0, 0, 256, 0, 0, 256}};

    if (self->captured_banks >> origin / DS3DI_BANK_PIXELS & 1)
        ds3di_find_runs(self, line, &self->sources[DS3DI_FROM_BANK], &bitmap);
}

#endif
