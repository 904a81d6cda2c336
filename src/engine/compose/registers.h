/* Takes the 2D engine's registers from a ds3d_line, and gives what the loops over pixels need of them. */
#ifndef DS3DI_COMPOSE_REGISTERS_H
#define DS3DI_COMPOSE_REGISTERS_H

#include "types.h"

enum { DS3DI_DISPLAY_OFF, DS3DI_DISPLAY_LAYERS, DS3DI_DISPLAY_BANK, DS3DI_DISPLAY_FIFO };
enum { DS3DI_NO_EFFECT, DS3DI_EFFECT_BLEND, DS3DI_EFFECT_BRIGHTER, DS3DI_EFFECT_DARKER };

DS3DI_INLINE uint32_t ds3di_display_mode(const ds3d_line *line)
{
    return ds3di_bits(line->dispcnt, 16, line->engine ? 1 : 2);
}

DS3DI_INLINE bool ds3di_is_blanked(const ds3d_line *line) { return ds3di_bits(line->dispcnt, 7, 1); }

DS3DI_INLINE bool ds3di_is_3d_layer(const ds3d_line *line, int layer)
{
    return layer == DS3D_BG0 && !line->engine && ds3di_bits(line->dispcnt, 3, 1);
}

DS3DI_INLINE bool ds3di_layer_is_on(const ds3d_line *line, int layer)
{
    return ds3di_bits(line->dispcnt, 8 + layer, 1) && !ds3di_is_blanked(line) &&
           (line->layers[layer] || ds3di_is_3d_layer(line, layer));
}

/* A bank that the display and the capture unit can reach directly; null if it is mapped elsewhere. */
DS3DI_INLINE uint8_t *ds3di_lcdc_bank(const ds3d_line *line, uint32_t bank)
{
    return (line->vramcnt[bank] & (bank < 2 ? 0x83 : 0x87)) == 0x80 ? line->banks[bank] : NULL;
}

/* A field of sixteenths, of which more than 16 count as 16, in 32nds. */
DS3DI_INLINE uint32_t ds3di_coefficient(uint32_t word, int low)
{
    return 2 * (uint32_t)ds3di_min((int32_t)ds3di_bits(word, low, 5), 16);
}

DS3DI_INLINE uint32_t ds3di_kept_bits(const ds3d_compositor *self)
{
    return self->five_bits ? DS3DI_FIVE_BITS : DS3DI_RGB;
}

/* Five-bit hosts round the change down, and so the darker colour up. A step of theirs is 64 of the sum. */
static ds3di_brightness ds3di_make_brightness(const ds3d_compositor *self, uint32_t amount, bool brighter,
                                              uint32_t bias)
{
    const ds3di_brightness made = {{32 - amount, amount,
                                    !self->five_bits ? bias
                                    : brighter       ? 0U
                                                     : 60U},
                                   brighter ? ds3di_kept_bits(self) : 0};
    return made;
}

static ds3di_effects ds3di_read_effects(const ds3d_compositor *self, const ds3d_line *line)
{
    const uint32_t mode = ds3di_bits(line->bldcnt, 6, 2), amount = ds3di_coefficient(line->bldy, 0);
    const bool fades = mode >= DS3DI_EFFECT_BRIGHTER && ds3di_bits(line->bldcnt, 0, 6) && amount;
    const ds3di_effects effects = {
        fades || ds3di_bits(line->bldcnt, 8, 6),
        ds3di_kept_bits(self),
        {ds3di_coefficient(line->bldalpha, 0), ds3di_coefficient(line->bldalpha, 8), self->five_bits ? 0U : 16U},
        ds3di_make_brightness(self, amount, mode == DS3DI_EFFECT_BRIGHTER, 16),
    };
    return effects;
}

static ds3di_display ds3di_read_display(const ds3d_compositor *self, const ds3d_line *line, unsigned format)
{
    const uint32_t mode = ds3di_bits(line->master_bright, 14, 2);
    const uint32_t amount = mode == 1 || mode == 2 ? ds3di_coefficient(line->master_bright, 0) : 0;
    const ds3di_display display = {format, ds3di_kept_bits(self), ds3di_make_brightness(self, amount, mode == 1, 0)};
    return display;
}

/* For a layer or the backdrop. At one priority the sprites are in front, and then come BG0 to BG3. */
static ds3di_tag_rule ds3di_read_tag_rule(const ds3d_line *line, int layer)
{
    static const uint8_t orders[6] = {5, 4, 3, 2, 6, 1};
    const uint32_t mode = ds3di_bits(line->bldcnt, 6, 2);
    ds3di_tag_rule rule = {1U << layer & 0x1F, (uint32_t)orders[layer] << DS3DI_ORDER_SHIFT, 0};

    if (ds3di_bits(line->bldcnt, 8 + layer, 1))
        rule.always |= DS3DI_TAG_SECOND;
    if (ds3di_is_3d_layer(line, layer))
        rule.always |= DS3DI_TAG_BLENDS | DS3DI_TAG_OWN_WEIGHT;
    if (ds3di_bits(line->bldcnt, layer, 1) && mode != DS3DI_NO_EFFECT && !ds3di_is_blanked(line))
        rule.with_effects = mode == DS3DI_EFFECT_BLEND ? DS3DI_TAG_BLENDS : DS3DI_TAG_FADES;
    return rule;
}

/* This line's display capture (5). */
typedef struct {
    size_t width;    /* 0 if there is none */
    uint32_t origin; /* where it goes */
    bool takes_layers, takes_3d, takes_bank, takes_fifo, blends;
    ds3di_weights weights;
} ds3di_capture;

static ds3di_capture ds3di_read_capture(const ds3d_compositor *self, const ds3d_line *line)
{
    static const uint8_t heights[4] = {128, 64, 128, 192};
    const uint32_t word = line->dispcapcnt, bank = ds3di_bits(word, 16, 2), size = ds3di_bits(word, 20, 2);
    const uint32_t sources = ds3di_bits(word, 29, 2), width = size ? DS3D_WIDTH : DS3D_WIDTH / 2;
    ds3di_capture capture;

    memset(&capture, 0, sizeof capture);
    if (line->engine || !(word >> 31) || line->y >= heights[size] || !ds3di_lcdc_bank(line, bank))
        return capture;
    capture.width = width;
    capture.origin =
        bank * DS3DI_BANK_PIXELS + (0x4000 * ds3di_bits(word, 18, 2) + line->y * width) % DS3DI_BANK_PIXELS;
    capture.takes_layers = sources != 1 && !ds3di_bits(word, 24, 1);
    capture.takes_3d = sources != 1 && ds3di_bits(word, 24, 1);
    capture.takes_bank = sources != 0 && !ds3di_bits(word, 25, 1);
    capture.takes_fifo = sources != 0 && ds3di_bits(word, 25, 1);
    capture.blends = sources >= 2;
    capture.weights.first = ds3di_coefficient(word, 0);
    capture.weights.second = ds3di_coefficient(word, 8);
    capture.weights.bias = self->five_bits ? 0 : 32;

    /* Games often copy a picture by a blend of all of it with nothing. Only the 3D layer has pixels that this clears.
     */
    if (capture.blends && capture.weights.second == 0) {
        capture.takes_bank = capture.takes_fifo = false;
        capture.blends = capture.takes_3d || capture.weights.first < 32;
    }
    return capture;
}

/* The bank row that VRAM display shows, or that a capture reads. They are never two. */
DS3DI_INLINE uint32_t ds3di_read_origin(const ds3d_line *line)
{
    const uint32_t offset = ds3di_display_mode(line) == DS3DI_DISPLAY_BANK ? 0 : ds3di_bits(line->dispcapcnt, 26, 2);
    return ds3di_bits(line->dispcnt, 18, 2) * DS3DI_BANK_PIXELS +
           (0x4000 * offset + line->y * DS3D_WIDTH) % DS3DI_BANK_PIXELS;
}

/* The guest's memory, which is little-endian. */
DS3DI_INLINE uint16_t ds3di_guest_halfword(const uint8_t *bytes, size_t index)
{
    return (uint16_t)(bytes[2 * index] | bytes[2 * index + 1] << 8);
}

static void ds3di_put_guest_halfwords(uint8_t *bytes, const uint16_t *halfwords, size_t count)
{
    const uint16_t one = 1;

    memcpy(bytes, halfwords, 2 * count);
    if (*(const uint8_t *)&one)
        return;
    for (size_t i = 0; i < count; i++) {
        bytes[2 * i] = (uint8_t)halfwords[i];
        bytes[2 * i + 1] = (uint8_t)(halfwords[i] >> 8);
    }
}

static void ds3di_get_guest_halfwords(uint16_t *halfwords, const uint8_t *bytes, size_t count)
{
    const uint16_t one = 1;

    memcpy(halfwords, bytes, 2 * count);
    if (*(const uint8_t *)&one)
        return;
    for (size_t i = 0; i < count; i++)
        halfwords[i] = ds3di_guest_halfword(bytes, i);
}

#endif
