/* Decodes texels of all seven formats straight from the copy of texture memory (textures.md). A lane is a texel. In:
 * texel numbers, row * width + column. Out: texels in DS3D_FORMAT_6665. ../texture/cache.h calls decode_image to fill
 * the cache, and sampling.inc.h calls decode_texels for images that are not in it. The plain form is ../common/texel.h.
 */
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

/* Format 5. Each block of 4x4 texels has a word of two-bit codes, and a descriptor in slot 1 that gives its palette
 * entries and its mode. For the texel in column u and row v, `block` is the address of that word and `row` is v % 4. */
DS3DI_INLINE VEC ds3di_simd(compressed_texels)(const uint8_t *vram, uint32_t param, uint32_t palette, VEC number)
{
    const uint32_t width = ds3di_tex_size(param, 0);
    const VEC block_rows = V(srli_epi32)(VANDNOT(VSPLAT(4 * width - 1), number), 2); /* v / 4 * width */
    const VEC block =
        V(add_epi32)(V(add_epi32)(VSPLAT(ds3di_tex_address(param)), block_rows), VAND(number, VSPLAT(width - 4)));
    const VEC row = VOR(VAND(VHAS(number, width), VSPLAT(1)), VAND(VHAS(number, 2 * width), VSPLAT(2)));
    const VEC in_slot_1 =
        V(cmpeq_epi32)(VAND(block, VSPLAT(3 * DS3D_TEXTURE_SLOT_SIZE)), VSPLAT(DS3D_TEXTURE_SLOT_SIZE));
    const VEC code =
        VANDNOT(in_slot_1, ds3di_simd(pick_two_bits)(ds3di_simd(read_texture)(vram, V(add_epi32)(block, row)), number));

    /* As ds3di_descriptor_address: half the block's offset in its slot, and 64 KB more if that is slot 2 or 3. */
    const VEC descriptor_offset = VOR(V(srli_epi32)(VAND(block, VSPLAT(DS3D_TEXTURE_SLOT_SIZE - 1)), 1),
                                      V(srli_epi32)(VAND(block, VSPLAT(2 * DS3D_TEXTURE_SLOT_SIZE)), 2));
    const VEC descriptor = ds3di_simd(read_texture)(vram, VOR(descriptor_offset, VSPLAT(DS3DI_DESCRIPTORS)));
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

/* Formats 1 to 4 and 6, whose texels are palette indices. */
DS3DI_INLINE VEC ds3di_simd(indexed_texels)(const uint8_t *vram, uint32_t param, uint32_t palette, VEC number)
{
    const uint32_t format = ds3di_tex_format(param);
    const int per_byte_log2 = format == DS3DI_TEXTURE_PAL4 ? 2 : format == DS3DI_TEXTURE_PAL16 ? 1 : 0;
    const VEC offset = V(srl_epi32)(number, Q(cvtsi32_si128)(per_byte_log2));
    VEC index =
        VAND(ds3di_simd(read_texture)(vram, V(add_epi32)(VSPLAT(ds3di_tex_address(param)), offset)), VSPLAT(0xFF));
    VEC alpha;

    if (format == DS3DI_TEXTURE_A3I5) {
        /* Three bits of alpha a become 4 a + a / 2. */
        alpha = VOR(V(slli_epi32)(V(srli_epi32)(index, 5), 26), V(slli_epi32)(V(srli_epi32)(index, 6), 24));
        index = VAND(index, VSPLAT(31));
    } else if (format == DS3DI_TEXTURE_A5I3) {
        alpha = V(slli_epi32)(V(srli_epi32)(index, 3), 24);
        index = VAND(index, VSPLAT(7));
    } else {
        if (format == DS3DI_TEXTURE_PAL4)
            index = ds3di_simd(pick_two_bits)(index, number);
        else if (format == DS3DI_TEXTURE_PAL16)
            index = VAND(ds3di_simd(pick_half)(index, 4, VHAS(number, 1)), VSPLAT(15));
        alpha = VANDNOT(V(cmpeq_epi32)(index, VSPLAT(ds3di_tex_hides_zero(param) ? 0 : 256)), VSPLAT(DS3DI_ALPHA));
    }
    return VOR(ds3di_simd(widen)(ds3di_simd(read_palette)(vram, palette, index)), alpha);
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

/* Decodes a whole image into `texels`, row by row. */
static void ds3di_simd(decode_image)(const uint8_t *vram, uint32_t param, uint32_t palette, uint32_t *texels)
{
    const uint32_t piece = 64; /* the smallest image */
    for (uint32_t first = 0; first < ds3di_texel_count(param); first += piece) {
        for (uint32_t k = first; k < first + piece; k += LANES)
            VSTORE(texels + k, V(add_epi32)(VSPLAT(k), VIOTA));
        ds3di_simd(decode_texels)(vram, param, palette, texels + first, piece);
    }
}

#endif
