/* Decodes texels of all seven formats straight from the copy of texture memory (textures.md). A lane is a texel. In:
 * texel numbers, row * width + column. Out: texels in DS3D_FORMAT_6665. sampling.inc.h calls decode_texels for images
 * that are not in the cache. ../texture calls decode_run to fill the cache and to hash; it takes texels in order, and
 * so can work each colour out once. The plain form is ../common/texel.h. */
#ifndef DS3DI_VECTOR_TEXELS_INC_H
#define DS3DI_VECTOR_TEXELS_INC_H

#include "../common/texel.h"
#include "arithmetic.inc.h"

/* The four bytes at each address, which wraps within its space. The caller keeps those that it wants. */
DS3DI_INLINE VEC ds3di_simd(read_space)(const uint8_t *space, uint32_t space_bytes, VEC address)
{
    uint32_t addresses[LANES];
    VSTORE(addresses, VAND(address, VSPLAT(space_bytes - 1)));
    return VGATHER(space, addresses, 1);
}

DS3DI_INLINE VEC ds3di_simd(read_texture)(const uint8_t *vram, VEC address)
{
    return ds3di_simd(read_space)(vram, DS3DI_TEXTURE_BYTES, address);
}

/* Colour number `entry` of the palette at byte address `palette`, with the next one in the high half. */
DS3DI_INLINE VEC ds3di_simd(read_palette)(const uint8_t *vram, uint32_t palette, VEC entry)
{
    return ds3di_simd(read_space)(vram + DS3DI_TEXTURE_BYTES, DS3DI_PALETTE_BYTES,
                                  V(add_epi32)(VSPLAT(palette), V(add_epi32)(entry, entry)));
}

/* high ? field >> bits : field. SSE4.1 has no shift by a different count in each lane. */
DS3DI_INLINE VEC ds3di_simd(pick_half)(VEC field, int bits, VEC high)
{
    return VSELECT(high, V(srl_epi32)(field, Q(cvtsi32_si128)(bits)), field);
}

/* byte >> 2 * (number % 4) & 3 */
DS3DI_INLINE VEC ds3di_simd(pick_two_bits)(VEC byte, VEC number)
{
    const VEC nibble = ds3di_simd(pick_half)(byte, 4, VHAS(number, 2));
    return VAND(ds3di_simd(pick_half)(nibble, 2, VHAS(number, 1)), VSPLAT(3));
}

/* The mask of the format 5 blocks, by address, that lie in slot 1. All their codes read as 0. */
DS3DI_INLINE VEC ds3di_simd(in_slot_1)(VEC block)
{
    return V(cmpeq_epi32)(VAND(block, VSPLAT(3 * DS3D_TEXTURE_SLOT_SIZE)), VSPLAT(DS3D_TEXTURE_SLOT_SIZE));
}

/* As ds3di_descriptor_address: half the block's offset in its slot, and 64 KB more if that is slot 2 or 3. */
DS3DI_INLINE VEC ds3di_simd(read_descriptor)(const uint8_t *vram, VEC block)
{
    const VEC offset = VOR(V(srli_epi32)(VAND(block, VSPLAT(DS3D_TEXTURE_SLOT_SIZE - 1)), 1),
                           V(srli_epi32)(VAND(block, VSPLAT(2 * DS3D_TEXTURE_SLOT_SIZE)), 2));
    return ds3di_simd(read_texture)(vram, VOR(offset, VSPLAT(DS3DI_DESCRIPTORS)));
}

/* Format 5. Each block of 4x4 texels has a word of two-bit codes, and a descriptor in slot 1 that gives its palette
 * entries and its mode. For the texel in column u and row v, `block` is the address of that word and `row` is v % 4. */
DS3DI_INLINE VEC ds3di_simd(compressed_texels)(const uint8_t *vram, uint32_t param, uint32_t palette, VEC number)
{
    const uint32_t width = ds3di_tex_size(param, 0);
    const VEC block_rows = V(srli_epi32)(VANDNOT(VSPLAT(4 * width - 1), number), 2); /* v / 4 * width */
    const VEC block =
        V(add_epi32)(V(add_epi32)(VSPLAT(ds3di_tex_address(param)), block_rows), VAND(number, VSPLAT(width - 4)));
    const VEC row = VOR(VAND(VHAS(number, width), VSPLAT(1)), VAND(VHAS(number, 2 * width), VSPLAT(2)));
    const VEC code =
        VANDNOT(ds3di_simd(in_slot_1)(block),
                ds3di_simd(pick_two_bits)(ds3di_simd(read_texture)(vram, V(add_epi32)(block, row)), number));
    const VEC descriptor = ds3di_simd(read_descriptor)(vram, block);
    const VEC mixing = VHAS(descriptor, 0x4000), four_colors = VHAS(descriptor, 0x8000);

    /* A mixing mode needs the block's first two colours, which one read gives. Another mode needs colour `code`. */
    const VEC entry = V(add_epi32)(V(slli_epi32)(VAND(descriptor, VSPLAT(0x3FFF)), 1), VANDNOT(mixing, code));
    const VEC colors = ds3di_simd(read_palette)(vram, palette, entry);

    /* The second colour's share of a mix, by code + 4 * four_colors. */
    static const uint8_t second_eighths[16] = {0, 8, 4, 0, 0, 8, 3, 5};
    const VEC eighths = V(shuffle_epi8)(VTABLE(second_eighths), VOR(code, VAND(four_colors, VSPLAT(4))));
    const VEC first = ds3di_simd(spread)(colors), second = ds3di_simd(spread)(V(srli_epi32)(colors, 16));
    const VEC sums = V(add_epi32)(V(slli_epi32)(first, 3), V(mullo_epi32)(V(sub_epi32)(second, first), eighths));
    const VEC color = VSELECT(mixing, VAND(V(srli_epi32)(sums, 2), VSPLAT(DS3DI_RGB)), ds3di_simd(widen)(colors));

    /* Code 3 is transparent in a block of three colours. */
    return VANDNOT(VANDNOT(four_colors, V(cmpeq_epi32)(code, VSPLAT(3))), VOR(color, VSPLAT(DS3DI_ALPHA)));
}

/* Formats 1 to 4 and 6: the texel that a stored value of two, four or eight bits stands for. */
DS3DI_INLINE VEC ds3di_simd(indexed_color)(const uint8_t *vram, uint32_t param, uint32_t palette, VEC index)
{
    VEC alpha;

    if (ds3di_tex_format(param) == DS3DI_TEXTURE_A3I5) {
        /* Three bits of alpha a become 4 a + a / 2. */
        alpha = VOR(V(slli_epi32)(V(srli_epi32)(index, 5), 26), V(slli_epi32)(V(srli_epi32)(index, 6), 24));
        index = VAND(index, VSPLAT(31));
    } else if (ds3di_tex_format(param) == DS3DI_TEXTURE_A5I3) {
        alpha = V(slli_epi32)(V(srli_epi32)(index, 3), 24);
        index = VAND(index, VSPLAT(7));
    } else {
        alpha = VANDNOT(V(cmpeq_epi32)(index, VSPLAT(ds3di_tex_hides_zero(param) ? 0 : 256)), VSPLAT(DS3DI_ALPHA));
    }
    return VOR(ds3di_simd(widen)(ds3di_simd(read_palette)(vram, palette, index)), alpha);
}

DS3DI_INLINE VEC ds3di_simd(indexed_texels)(const uint8_t *vram, uint32_t param, uint32_t palette, VEC number)
{
    const uint32_t format = ds3di_tex_format(param);
    const int per_byte_log2 = format == DS3DI_TEXTURE_PAL4 ? 2 : format == DS3DI_TEXTURE_PAL16 ? 1 : 0;
    const VEC offset = V(srl_epi32)(number, Q(cvtsi32_si128)(per_byte_log2));
    VEC index =
        VAND(ds3di_simd(read_texture)(vram, V(add_epi32)(VSPLAT(ds3di_tex_address(param)), offset)), VSPLAT(0xFF));

    if (format == DS3DI_TEXTURE_PAL4)
        index = ds3di_simd(pick_two_bits)(index, number);
    else if (format == DS3DI_TEXTURE_PAL16)
        index = VAND(ds3di_simd(pick_half)(index, 4, VHAS(number, 1)), VSPLAT(15));
    return ds3di_simd(indexed_color)(vram, param, palette, index);
}

/* Replaces texel numbers by those texels. `count` is rounded up to whole vectors. */
DS3DI_NOINLINE void ds3di_simd(decode_texels)(const uint8_t *vram, uint32_t param, uint32_t palette, uint32_t *texels,
                                              size_t count)
{
    for (size_t k = 0; k < count; k += LANES) {
        const VEC number = VLOAD(texels + k);
        VEC texel;
        if (ds3di_tex_format(param) == DS3DI_TEXTURE_DIRECT)
            texel = ds3di_simd(direct_color)(ds3di_simd(read_texture)(
                vram, V(add_epi32)(VSPLAT(ds3di_tex_address(param)), V(add_epi32)(number, number))));
        else if (ds3di_tex_format(param) == DS3DI_TEXTURE_4X4)
            texel = ds3di_simd(compressed_texels)(vram, param, palette, number);
        else
            texel = ds3di_simd(indexed_texels)(vram, param, palette, number);
        VSTORE(texels + k, texel);
    }
}

/* ---- Runs of texels. An image starts on a multiple of eight bytes, so no eight of them wrap. ---- */

/* Fills `table` with the texels of the stored values below `count`, which is rounded up to whole vectors. */
DS3DI_NOINLINE void ds3di_simd(tabulate_colors)(const uint8_t *vram, uint32_t param, uint32_t palette, uint32_t *table,
                                                uint32_t count)
{
    for (uint32_t k = 0; k < count; k += LANES)
        VSTORE(table + k, ds3di_simd(indexed_color)(vram, param, palette, V(add_epi32)(VSPLAT(k), VIOTA)));
}

/* Stores the one of four `colors` that each two-bit code of a word picks, as four rows of four, `pitch` apart. */
DS3DI_INLINE void ds3di_simd(store_coded)(uint32_t *to, size_t pitch, QUAD colors, const void *word)
{
    static const uint8_t fourfold[4][16] = {{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3},
                                            {4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7},
                                            {8, 8, 8, 8, 9, 9, 9, 9, 10, 10, 10, 10, 11, 11, 11, 11},
                                            {12, 12, 12, 12, 13, 13, 13, 13, 14, 14, 14, 14, 15, 15, 15, 15}};
    static const uint8_t color_starts[16] = {0, 4, 8, 12, 4, 0, 0, 0, 8, 0, 0, 0, 12, 0, 0, 0};
    int32_t codes;

    /* Byte k keeps code k where it lies. Folding the nibbles leaves the code or four times it, and the table makes
     * either the offset of its colour. */
    memcpy(&codes, word, sizeof codes);
    const QUAD apart = Q(and_si128)(Q(shuffle_epi8)(Q(cvtsi32_si128)(codes), QLOAD(fourfold[0])),
                                    Q(set1_epi32)(ds3di_s32(0xC0300C03)));
    const QUAD folded = Q(and_si128)(Q(or_si128)(apart, Q(srli_epi16)(apart, 4)), Q(set1_epi8)(15));
    const QUAD starts = Q(shuffle_epi8)(QLOAD(color_starts), folded);

    DS3DI_UNROLL
    for (size_t row = 0; row < 4; row++) {
        const QUAD order = Q(or_si128)(Q(shuffle_epi8)(starts, QLOAD(fourfold[row])), Q(set1_epi32)(0x03020100));
        QSTORE(to + row * pitch, Q(shuffle_epi8)(colors, order));
    }
}

static void ds3di_simd(decode_pal4_run)(const uint8_t *vram, uint32_t param, uint32_t palette, uint32_t first,
                                        uint32_t count, uint32_t *texels)
{
    const uint32_t address = ds3di_tex_address(param) + first / 4;
    uint32_t table[LANES];

    ds3di_simd(tabulate_colors)(vram, param, palette, table, 4);
    const QUAD colors = QLOAD(table);
    for (uint32_t k = 0; k < count; k += 16)
        ds3di_simd(store_coded)(texels + k, 4, colors, vram + (address + k / 4) % DS3DI_TEXTURE_BYTES);
}

/* Each channel of the sixteen colours is the table of a byte shuffle. */
static void ds3di_simd(decode_pal16_run)(const uint8_t *vram, uint32_t param, uint32_t palette, uint32_t first,
                                         uint32_t count, uint32_t *texels)
{
    static const uint8_t by_channel[16] = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    const uint32_t address = ds3di_tex_address(param) + first / 2;
    uint32_t table[16];
    QUAD channels[4];

    ds3di_simd(tabulate_colors)(vram, param, palette, table, 16);
    DS3DI_UNROLL
    for (size_t k = 0; k < 4; k++)
        channels[k] = Q(shuffle_epi8)(QLOAD(table + 4 * k), QLOAD(by_channel));
    QOP(transpose)(channels);

    for (uint32_t k = 0; k < count; k += 16) {
        const QUAD bytes = QLOAD(vram + (address + k / 2) % DS3DI_TEXTURE_BYTES); /* of which eight are used */
        const QUAD index = Q(and_si128)(Q(unpacklo_epi8)(bytes, Q(srli_epi16)(bytes, 4)), Q(set1_epi8)(15));
        const QUAD red = Q(shuffle_epi8)(channels[0], index), green = Q(shuffle_epi8)(channels[1], index);
        const QUAD blue = Q(shuffle_epi8)(channels[2], index), alpha = Q(shuffle_epi8)(channels[3], index);
        const QUAD low_rg = Q(unpacklo_epi8)(red, green), low_ba = Q(unpacklo_epi8)(blue, alpha);
        const QUAD high_rg = Q(unpackhi_epi8)(red, green), high_ba = Q(unpackhi_epi8)(blue, alpha);
        QSTORE(texels + k, Q(unpacklo_epi16)(low_rg, low_ba));
        QSTORE(texels + k + 4, Q(unpackhi_epi16)(low_rg, low_ba));
        QSTORE(texels + k + 8, Q(unpacklo_epi16)(high_rg, high_ba));
        QSTORE(texels + k + 12, Q(unpackhi_epi16)(high_rg, high_ba));
    }
}

/* Formats 1, 4 and 6, whose texels are bytes. */
static void ds3di_simd(decode_byte_run)(const uint8_t *vram, uint32_t param, uint32_t palette, uint32_t first,
                                        uint32_t count, uint32_t *texels)
{
    const uint32_t address = ds3di_tex_address(param) + first;
    uint32_t table[256];

    ds3di_simd(tabulate_colors)(vram, param, palette, table, 256);
    for (uint32_t k = 0; k < count; k += 8) {
        const uint8_t *bytes = vram + (address + k) % DS3DI_TEXTURE_BYTES;
        uint32_t *to = texels + k;
        DS3DI_UNROLL
        for (size_t i = 0; i < 8; i++)
            to[i] = table[bytes[i]];
    }
}

/* A lane is a format 5 block, by its address. colors[code] gets the texel that each code stands for in it. */
DS3DI_INLINE void ds3di_simd(find_block_colors)(const uint8_t *vram, uint32_t palette, VEC block,
                                                uint32_t colors[4][LANES])
{
    const VEC descriptor = ds3di_simd(read_descriptor)(vram, block), opaque = VSPLAT(DS3DI_ALPHA),
              rgb = VSPLAT(DS3DI_RGB);
    const VEC mixing = VHAS(descriptor, 0x4000), four_colors = VHAS(descriptor, 0x8000);
    const VEC entry = V(slli_epi32)(VAND(descriptor, VSPLAT(0x3FFF)), 1);
    const VEC low = ds3di_simd(read_palette)(vram, palette, entry);
    const VEC high = ds3di_simd(read_palette)(vram, palette, V(add_epi32)(entry, VSPLAT(2)));
    const VEC a = ds3di_simd(spread)(low), b = ds3di_simd(spread)(V(srli_epi32)(low, 16));

    /* In six bits an even mix is a + b, and the others are (5 a + 3 b) / 4 and (3 a + 5 b) / 4. */
    const VEC even = V(add_epi32)(a, b), eighths = V(slli_epi32)(even, 2), tilt = V(sub_epi32)(a, b);
    const VEC near_a = VAND(V(srli_epi32)(V(add_epi32)(eighths, tilt), 2), rgb);
    const VEC near_b = VAND(V(srli_epi32)(V(sub_epi32)(eighths, tilt), 2), rgb);
    const VEC third = VSELECT(mixing, VSELECT(four_colors, near_a, even), ds3di_simd(widen)(high));
    const VEC fourth = VSELECT(mixing, near_b, ds3di_simd(widen)(V(srli_epi32)(high, 16)));

    /* Widening sets the low bit of each channel that is not 0, which the mixing modes leave out. */
    const VEC low_bits = VANDNOT(mixing, VSPLAT(0x010101));
    VSTORE(colors[0], VOR(VOR(V(add_epi32)(a, a), V(min_epu8)(a, low_bits)), opaque));
    VSTORE(colors[1], VOR(VOR(V(add_epi32)(b, b), V(min_epu8)(b, low_bits)), opaque));
    VSTORE(colors[2], VOR(third, opaque));
    VSTORE(colors[3], VAND(four_colors, VOR(fourth, opaque)));
}

static void ds3di_simd(decode_compressed_run)(const uint8_t *vram, uint32_t param, uint32_t palette, uint32_t first,
                                              uint32_t count, uint32_t *texels)
{
    static const uint8_t no_codes[8] = {0};
    const uint32_t width = ds3di_tex_size(param, 0), address = ds3di_tex_address(param) + first / 4;

    /* `done` counts bytes of codes, which is also the columns of all rows of blocks, laid end to end. */
    for (uint32_t done = 0; done < count / 4;) {
        uint32_t colors[4][LANES];
        ds3di_simd(find_block_colors)(vram, palette, V(add_epi32)(VSPLAT(address + done), V(slli_epi32)(VIOTA, 2)),
                                      colors);
        for (size_t lane = 0; lane < LANES && done < count / 4; lane += 4) {
            QUAD blocks[4] = {QLOAD(colors[0] + lane), QLOAD(colors[1] + lane), QLOAD(colors[2] + lane),
                              QLOAD(colors[3] + lane)};
            QOP(transpose)(blocks);
            DS3DI_UNROLL
            for (size_t k = 0; k < 4; k += 2, done += 8) {
                const uint32_t block = (address + done) % DS3DI_TEXTURE_BYTES, column = done & (width - 1);
                const uint8_t *codes = block / DS3D_TEXTURE_SLOT_SIZE == 1 ? no_codes : vram + block;
                uint32_t *to = texels + 4 * (size_t)(done - column) + column;
                ds3di_simd(store_coded)(to, width, blocks[k], codes);
                ds3di_simd(store_coded)(to + 4, width, blocks[k + 1], codes + 4);
            }
        }
    }
}

/* Decodes `count` texels from number `first` on. Both are multiples of 64, and of four rows. */
static void ds3di_simd(decode_run)(const uint8_t *vram, uint32_t param, uint32_t palette, uint32_t first,
                                   uint32_t count, uint32_t *texels)
{
    const uint32_t format = ds3di_tex_format(param), piece = 64;

    if (format == DS3DI_TEXTURE_PAL4)
        ds3di_simd(decode_pal4_run)(vram, param, palette, first, count, texels);
    else if (format == DS3DI_TEXTURE_PAL16)
        ds3di_simd(decode_pal16_run)(vram, param, palette, first, count, texels);
    else if (format == DS3DI_TEXTURE_4X4)
        ds3di_simd(decode_compressed_run)(vram, param, palette, first, count, texels);
    else if (format != DS3DI_TEXTURE_DIRECT && count > 256) /* fewer would not repay the table */
        ds3di_simd(decode_byte_run)(vram, param, palette, first, count, texels);
    else
        for (uint32_t done = 0; done < count; done += piece) {
            for (uint32_t k = done; k < done + piece; k += LANES)
                VSTORE(texels + k, V(add_epi32)(VSPLAT(first + k), VIOTA));
            ds3di_simd(decode_texels)(vram, param, palette, texels + done, piece);
        }
}

#endif
