#include "texture.h"

#include "ds3d.h"

const format_facts formats[FORMAT_COUNT] = {
    [FORMAT_NONE] = {"none", 0, 0, 0},    [FORMAT_A3I5] = {"a3i5", 8, 32, 3},      [FORMAT_PAL4] = {"pal4", 2, 4, 0},
    [FORMAT_PAL16] = {"pal16", 4, 16, 0}, [FORMAT_PAL256] = {"pal256", 8, 256, 0}, [FORMAT_4X4] = {"4x4", 2, 32770, 0},
    [FORMAT_A5I3] = {"a5i3", 8, 8, 5},    [FORMAT_DIRECT] = {"direct", 16, 0, 0},
};

texture_shape shape_of_param(uint32_t param)
{
    const texture_format format = (texture_format)(param >> 26 & 7);
    return (texture_shape){format, 8U << (param >> 20 & 7), 8U << (param >> 23 & 7),
                           can_hide_zero(format) && param & PARAM_HIDES_ZERO};
}

static uint32_t param_of_shape(texture_shape shape)
{
    return (uint32_t)(__builtin_ctz(shape.width / 8) << 20 | __builtin_ctz(shape.height / 8) << 23) |
           (uint32_t)shape.format << 26 | (shape.hides_zero ? PARAM_HIDES_ZERO : 0);
}

size_t piece_size(texture_shape shape, piece which)
{
    if (which == TEXELS)
        return texel_count(shape) * formats[shape.format].bits / 8;
    if (which == INDICES)
        return shape.format == FORMAT_4X4 ? texel_count(shape) / 8 : 0;
    return 2 * (size_t)formats[shape.format].colors;
}

texture texture_new(texture_shape shape, size_t colors)
{
    texture self = {.shape = shape};

    for (piece p = 0; p < PIECE_COUNT; p++) {
        const size_t size = p == PALETTE ? 2 * colors : piece_size(shape, p);
        self.pieces[p] = (blob){NEW(uint8_t, size), size};
    }
    return self;
}

texture texture_copy(const texture *from)
{
    texture self = {.shape = from->shape};

    for (piece p = 0; p < PIECE_COUNT; p++)
        self.pieces[p] = blob_copy(from->pieces[p].data, from->pieces[p].size);
    return self;
}

void texture_free(texture *self)
{
    for (piece p = 0; p < PIECE_COUNT; p++)
        free(self->pieces[p].data);
    *self = (texture){0};
}

void set_palette_color(texture *self, size_t entry, unsigned color)
{
    put_number(self->pieces[PALETTE].data + 2 * entry, (u16_at(self->pieces[PALETTE], 2 * entry) & 0x8000) | color, 2);
}

size_t find_entry(const texture *self, size_t first, unsigned color)
{
    while (first < palette_colors(self) && palette_color(self, first) != color)
        first++;
    return first;
}

static size_t first_bit(texture_shape shape, size_t texel)
{
    if (shape.format != FORMAT_4X4)
        return texel * formats[shape.format].bits;
    return 32 * block_of(shape, texel) + 8 * (texel / shape.width % 4) + 2 * (texel % 4);
}

unsigned texel_value(const texture *self, size_t texel)
{
    const unsigned bits = formats[self->shape.format].bits;
    const size_t at = first_bit(self->shape, texel);

    if (bits == 16)
        return u16_at(self->pieces[TEXELS], at / 8);
    return (unsigned)self->pieces[TEXELS].data[at / 8] >> at % 8 & ((1U << bits) - 1);
}

void set_texel_value(texture *self, size_t texel, unsigned value)
{
    const unsigned bits = formats[self->shape.format].bits;
    const size_t at = first_bit(self->shape, texel);
    uint8_t *byte = self->pieces[TEXELS].data + at / 8;

    if (bits == 16)
        put_number(byte, value, 2);
    else
        *byte = (uint8_t)((*byte & ~(((1U << bits) - 1) << at % 8)) | value << at % 8);
}

rgba code_look(color_model model, const uint16_t colors[4], unsigned mode, unsigned code)
{
    const unsigned eighths = code < 2 ? 8 * code : mode == 1 ? 4 : 2 * code - 1;
    rgba look = {.alpha = 255};

    if (code >= mode_colors(mode))
        return (rgba){.alpha = 0};
    if (!mode_mixes(mode))
        return color_look(model, colors[code]);
    for (int c = 0; c < 3; c++)
        look.channel[c] =
            (uint8_t)mixed_level(model, color_channel(colors[0], c), color_channel(colors[1], c), eighths);
    return look;
}

static unsigned block_index(const texture *self, size_t texel)
{
    return u16_at(self->pieces[INDICES], 2 * block_of(self->shape, texel));
}

rgba block_look(const texture *self, color_model model, size_t texel, unsigned code)
{
    const unsigned index = block_index(self, texel);
    uint16_t colors[4];

    for (size_t k = 0; k < 4; k++)
        colors[k] = palette_color(self, 2 * (size_t)(index & 0x3FFF) + k);
    return code_look(model, colors, index >> 14, code);
}

static unsigned value_alpha(texture_shape shape, unsigned value)
{
    if (shape.format == FORMAT_A3I5)
        return 4 * (value / 32) + value / 64;
    if (shape.format == FORMAT_A5I3)
        return value / 8;
    return value == 0 && shape.hides_zero ? 0 : 31;
}

rgba value_look(const texture *self, color_model model, unsigned value)
{
    rgba look = color_look(model, palette_color(self, value & (formats[self->shape.format].colors - 1)));

    look.alpha = (uint8_t)rescale(value_alpha(self->shape, value), 31, 255);
    return look;
}

size_t shown_entries(const texture *self, size_t texel, size_t *first)
{
    const unsigned value = texel_value(self, texel);

    if (is_indexed(self->shape.format)) {
        *first = value & (formats[self->shape.format].colors - 1);
        return value_alpha(self->shape, value) > 0;
    }

    const unsigned index = block_index(self, texel), mode = index >> 14;
    const bool mixed = mode_mixes(mode) && value >= 2;
    *first = 2 * (index & 0x3FFF) + (mixed ? 0 : value);
    return value >= mode_colors(mode) ? 0 : mixed ? 2 : 1;
}

size_t mark_used_colors(const texture *self, const bool *among, bool *used)
{
    size_t end = 0;

    for (size_t texel = 0; self->shape.format != FORMAT_DIRECT && texel < texel_count(self->shape); texel++) {
        size_t first = 0;
        const size_t count = !among || among[texel] ? shown_entries(self, texel, &first) : 0;
        for (size_t entry = first; entry < first + count; entry++) {
            end = MAX(end, entry + 1);
            if (used)
                used[entry] = true;
        }
    }
    return end;
}

bool *used_colors(const texture *self)
{
    bool *used = NEW(bool, formats[FORMAT_4X4].colors);

    mark_used_colors(self, NULL, used);
    return used;
}

/* A file can hold a larger texture than video memory can, so the engine gets a slot's worth at a time. */
static uint32_t *engine_decode(const texture *self)
{
    const size_t slot = DS3D_TEXTURE_SLOT_SIZE, strips = MAX(self->pieces[TEXELS].size / slot, 1);
    uint32_t *pixels = NEW(uint32_t, texel_count(self->shape));
    uint8_t *memory = NEW(uint8_t, 3 * slot);
    ds3d_vram vram = {.texture = {memory, memory + slot}};
    texture_shape strip = self->shape;

    strip.height /= (unsigned)strips;
    memcpy(memory + 2 * slot, self->pieces[PALETTE].data, MIN(self->pieces[PALETTE].size, slot));
    for (size_t k = 0; k < 8; k++)
        vram.palette[k] = memory + 2 * slot + k * DS3D_PALETTE_SLOT_SIZE;
    for (size_t k = 0; k < strips; k++) {
        for (piece p = TEXELS; p <= INDICES; p++)
            memcpy(memory + p * slot, self->pieces[p].data + k * piece_size(strip, p), piece_size(strip, p));
        ds3d_decode_texture(&vram, param_of_shape(strip), 0, DS3D_FORMAT_6665, pixels + k * texel_count(strip),
                            4 * texel_count(strip));
    }
    free(memory);
    return pixels;
}

rgba *texture_decode(const texture *self, color_model model)
{
    uint32_t *pixels = engine_decode(self);
    rgba *looks = NEW(rgba, texel_count(self->shape));
    uint8_t levels[64];

    for (unsigned v = 0; v < 64; v++)
        levels[v] = (uint8_t)(model == MODEL_HARDWARE ? rescale(v, 63, 255) : plain_level(model, v / 2));
    for (size_t texel = 0; texel < texel_count(self->shape); texel++) {
        const uint32_t pixel = pixels[texel];
        looks[texel] = (rgba){{levels[pixel & 63], levels[pixel >> 8 & 63], levels[pixel >> 16 & 63]},
                              (uint8_t)rescale(pixel >> 24, 31, 255)};
        if (model == MODEL_NOMINAL && self->shape.format == FORMAT_4X4) /* no console mixes like this */
            looks[texel] = block_look(self, model, texel, texel_value(self, texel));
    }
    free(pixels);
    return looks;
}
