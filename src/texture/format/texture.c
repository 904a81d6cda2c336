/* Packs and unpacks texels; see texture.h. Whole textures are decoded by the engine's ds3d_decode_texture, so that
 * an export is what the renderer draws. */
#include "texture.h"

#include "ds3d.h"
#include "gx/commands.h"

const format_info formats[FORMAT_COUNT] = {
    [FORMAT_NONE] = {0, 0, 0},   [FORMAT_A3I5] = {8, 32, 3},    [FORMAT_PAL4] = {2, 4, 0},
    [FORMAT_PAL16] = {4, 16, 0}, [FORMAT_PAL256] = {8, 256, 0}, [FORMAT_4X4] = {2, 32770, 0},
    [FORMAT_A5I3] = {8, 8, 5},   [FORMAT_DIRECT] = {16, 0, 0},
};

const char *name_of_format(texture_format format) { return gx_locate_texture((uint32_t)format << 26, 0).format_name; }

texture_desc desc_of_param(uint32_t param)
{
    const gx_texture fields = gx_locate_texture(param, 0);
    const texture_format format = (texture_format)fields.format;

    return (texture_desc){format, fields.width, fields.height,
                          has_transparency_flag(format) && param & PARAM_ZERO_TRANSPARENT};
}

/* A TEXIMAGE_PARAM with address 0. Bits 20-22 and 23-25 are log2(width / 8) and log2(height / 8). */
static uint32_t param_of_desc(texture_desc desc)
{
    return (uint32_t)(__builtin_ctz(desc.width / 8) << 20 | __builtin_ctz(desc.height / 8) << 23) |
           (uint32_t)desc.format << 26 | (desc.zero_transparent ? PARAM_ZERO_TRANSPARENT : 0);
}

size_t piece_size(texture_desc desc, piece which)
{
    if (which == TEXELS)
        return texel_count(desc) * formats[desc.format].bits / 8;
    if (which == INDICES)
        return desc.format == FORMAT_4X4 ? texel_count(desc) / 8 : 0;
    return 2 * (size_t)formats[desc.format].colors;
}

texture texture_new(texture_desc desc, size_t colors)
{
    texture self = {.desc = desc};

    for (piece p = 0; p < PIECE_COUNT; p++) {
        const size_t size = p == PALETTE ? 2 * colors : piece_size(desc, p);
        self.pieces[p] = (blob){ALLOCATE(uint8_t, size), size};
    }
    return self;
}

texture texture_copy(const texture *from)
{
    texture self = {.desc = from->desc};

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

/* Where a texel starts in TEXELS, in bits. The 4x4 format stores 32 bits for each block, a byte for each row. */
static size_t first_bit(texture_desc desc, size_t texel)
{
    if (desc.format != FORMAT_4X4)
        return texel * formats[desc.format].bits;
    return 32 * block_of(desc, texel) + 8 * (texel / desc.width % 4) + 2 * (texel % 4);
}

unsigned texel_value(const texture *self, size_t texel)
{
    const unsigned bits = formats[self->desc.format].bits;
    const size_t at = first_bit(self->desc, texel);

    if (bits == 16)
        return u16_at(self->pieces[TEXELS], at / 8);
    return (unsigned)self->pieces[TEXELS].data[at / 8] >> at % 8 & ((1U << bits) - 1);
}

void set_texel_value(texture *self, size_t texel, unsigned value)
{
    const unsigned bits = formats[self->desc.format].bits;
    const size_t at = first_bit(self->desc, texel);
    uint8_t *byte = self->pieces[TEXELS].data + at / 8;

    if (bits == 16)
        put_number(byte, value, 2);
    else
        *byte = (uint8_t)((*byte & ~(((1U << bits) - 1) << at % 8)) | value << at % 8);
}

rgba code_to_rgba(color_model model, const uint16_t colors[4], unsigned mode, unsigned code)
{
    const unsigned eighths = code < 2 ? 8 * code : mode == 1 ? 4 : 2 * code - 1;
    rgba pixel = {.alpha = 255};

    if (code >= mode_colors(mode))
        return (rgba){.alpha = 0};
    if (!mode_mixes(mode))
        return color_to_rgba(model, colors[code]);
    for (int c = 0; c < 3; c++)
        pixel.channel[c] =
            (uint8_t)mixed_level(model, color_channel(colors[0], c), color_channel(colors[1], c), eighths);
    return pixel;
}

rgba block_code_to_rgba(const texture *self, color_model model, size_t texel, unsigned code)
{
    const block_index index = block_index_at(self, texel);
    uint16_t colors[4];

    read_block_colors(self, index, colors);
    return code_to_rgba(model, colors, index.mode, code);
}

/* From 0 to 31. A3I5 widens its 3-bit alpha a to 4a + a / 2. */
static unsigned value_alpha(texture_desc desc, unsigned value)
{
    if (desc.format == FORMAT_A3I5)
        return 4 * (value / 32) + value / 64;
    if (desc.format == FORMAT_A5I3)
        return value / 8;
    return value == 0 && desc.zero_transparent ? 0 : 31;
}

rgba value_to_rgba(const texture *self, color_model model, unsigned value)
{
    rgba pixel = color_to_rgba(model, palette_color(self, value & (formats[self->desc.format].colors - 1)));

    pixel.alpha = (uint8_t)rescale(value_alpha(self->desc, value), 31, 255);
    return pixel;
}

static size_t entries_of_code(block_index index, unsigned code, size_t *first)
{
    const bool mixed = mode_mixes(index.mode) && code >= 2;

    *first = index.first_entry + (mixed ? 0 : code);
    return code >= mode_colors(index.mode) ? 0 : mixed ? 2 : 1;
}

size_t shown_entries(const texture *self, size_t texel, size_t *first)
{
    const unsigned value = texel_value(self, texel);

    if (is_indexed(self->desc.format)) {
        *first = value & (formats[self->desc.format].colors - 1);
        return value_alpha(self->desc, value) > 0;
    }
    return entries_of_code(block_index_at(self, texel), value, first);
}

static size_t mark_entries(size_t first, size_t count, bool *used, size_t end)
{
    for (size_t entry = first; used && entry < first + count; entry++)
        used[entry] = true;
    return count > 0 ? MAX(end, first + count) : end;
}

/* These two are for a whole texture, and go by bytes and by blocks: listing a ROM reads every texture in it. */
static size_t mark_by_bytes(const texture *self, bool *used)
{
    const format_info format = formats[self->desc.format];
    const blob texels = self->pieces[TEXELS];
    bool occurs[256] = {false};
    size_t end = 0;

    for (size_t at = 0; at < texels.size; at++)
        occurs[texels.data[at]] = true;
    for (unsigned byte = 0; byte < 256; byte++) {
        for (unsigned shift = 0; occurs[byte] && shift < 8; shift += format.bits) {
            const unsigned value = byte >> shift & ((1U << format.bits) - 1);
            end = mark_entries(value & (format.colors - 1), value_alpha(self->desc, value) > 0, used, end);
        }
    }
    return end;
}

static size_t mark_by_blocks(const texture *self, bool *used)
{
    const uint32_t low_bits = 0x55555555; /* of a block's 16 codes */
    size_t end = 0;

    for (size_t block = 0; block < texel_count(self->desc) / 16; block++) {
        const block_index index = block_index_of(self, block);
        const uint32_t codes = u32_at(self->pieces[TEXELS], 4 * block);
        for (unsigned code = 0; code < 4 && (used || index.first_entry + 4 > end); code++) {
            const uint32_t differences = codes ^ code * low_bits;
            size_t first;
            const size_t count = entries_of_code(index, code, &first);
            if (((differences | differences >> 1) & low_bits) != low_bits) /* some texel has this code */
                end = mark_entries(first, count, used, end);
        }
    }
    return end;
}

size_t mark_used_colors(const texture *self, const bool *among, bool *used)
{
    size_t end = 0;

    if (self->desc.format == FORMAT_DIRECT)
        return 0;
    if (!among)
        return (is_indexed(self->desc.format) ? mark_by_bytes : mark_by_blocks)(self, used);
    for (size_t texel = 0; texel < texel_count(self->desc); texel++) {
        size_t first = 0;
        const size_t count = among[texel] ? shown_entries(self, texel, &first) : 0;
        end = mark_entries(first, count, used, end);
    }
    return end;
}

bool *used_colors(const texture *self)
{
    bool *used = ALLOCATE(bool, formats[FORMAT_4X4].colors);

    mark_used_colors(self, NULL, used);
    return used;
}

/* Returns pixels in DS3D_FORMAT_6665. A file can hold a larger texture than video memory can, so the engine gets
 * strips of one slot each: the texels in slot 0, and their indices in slot 1. */
static uint32_t *engine_decode(const texture *self)
{
    const size_t slot = DS3D_TEXTURE_SLOT_SIZE, strips = MAX(self->pieces[TEXELS].size / slot, 1);
    uint32_t *pixels = ALLOCATE(uint32_t, texel_count(self->desc));
    uint8_t *memory = ALLOCATE(uint8_t, 3 * slot);
    ds3d_vram vram = {.texture = {memory, memory + slot}};
    texture_desc strip = self->desc;

    strip.height /= (unsigned)strips;
    memcpy(memory + 2 * slot, self->pieces[PALETTE].data, MIN(self->pieces[PALETTE].size, slot));
    for (size_t k = 0; k < 8; k++)
        vram.palette[k] = memory + 2 * slot + k * DS3D_PALETTE_SLOT_SIZE;
    for (size_t k = 0; k < strips; k++) {
        for (piece p = TEXELS; p <= INDICES; p++)
            memcpy(memory + p * slot, self->pieces[p].data + k * piece_size(strip, p), piece_size(strip, p));
        ds3d_decode_texture(&vram, param_of_desc(strip), 0, DS3D_FORMAT_6665, pixels + k * texel_count(strip),
                            4 * texel_count(strip));
    }
    free(memory);
    return pixels;
}

rgba *texture_decode(const texture *self, color_model model)
{
    uint32_t *pixels = engine_decode(self);
    rgba *decoded = ALLOCATE(rgba, texel_count(self->desc));
    uint8_t levels[64];

    for (unsigned v = 0; v < 64; v++)
        levels[v] = (uint8_t)(model == MODEL_HARDWARE ? rescale(v, 63, 255) : plain_level(model, v / 2));
    for (size_t texel = 0; texel < texel_count(self->desc); texel++) {
        const uint32_t pixel = pixels[texel];
        decoded[texel] = (rgba){{levels[pixel & 63], levels[pixel >> 8 & 63], levels[pixel >> 16 & 63]},
                                (uint8_t)rescale(pixel >> 24, 31, 255)};
        if (model == MODEL_NOMINAL && self->desc.format == FORMAT_4X4) /* no console mixes like this */
            decoded[texel] = block_code_to_rgba(self, model, texel, texel_value(self, texel));
    }
    free(pixels);
    return decoded;
}
