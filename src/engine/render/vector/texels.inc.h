/* Texels straight from the copy of texture memory (textures.md). The same text fills the cache, and serves the
 * textures that are not in it. */

/* The four bytes at each address, of which the caller keeps one or two. */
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

DS3DI_INLINE VEC ds3di_simd(read_palette)(const uint8_t *vram, uint32_t palette, VEC entry)
{
    return ds3di_simd(read_space)(vram + DS3DI_TEXTURE_BYTES, DS3DI_PALETTE_BYTES,
                                  V(add_epi32)(VSPLAT(palette), V(add_epi32)(entry, entry)));
}

/* The low or the high `bits` of a field twice as wide. SSE4.1 has no shift by lane. */
DS3DI_INLINE VEC ds3di_simd(pick_half)(VEC field, int bits, VEC high)
{
    return VSELECT(high, V(srl_epi32)(field, Q(cvtsi32_si128)(bits)), field);
}

DS3DI_INLINE VEC ds3di_simd(pick_two_bits)(VEC byte, VEC number)
{
    const VEC nibble = ds3di_simd(pick_half)(byte, 4, VHAS(number, 2));
    return VAND(ds3di_simd(pick_half)(nibble, 2, VHAS(number, 1)), VSPLAT(3));
}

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

    const VEC place = VOR(V(srli_epi32)(VAND(block, VSPLAT(DS3D_TEXTURE_SLOT_SIZE - 1)), 1),
                          V(srli_epi32)(VAND(block, VSPLAT(2 * DS3D_TEXTURE_SLOT_SIZE)), 2));
    const VEC descriptor = ds3di_simd(read_texture)(vram, VOR(place, VSPLAT(DS3DI_DESCRIPTORS)));
    const VEC mixing = VHAS(descriptor, 0x4000), four_colors = VHAS(descriptor, 0x8000);

    /* A mixing mode's two colours share an aligned word. */
    const VEC entry = V(add_epi32)(V(slli_epi32)(VAND(descriptor, VSPLAT(0x3FFF)), 1), VANDNOT(mixing, code));
    const VEC colors = ds3di_simd(read_palette)(vram, palette, entry);
    static const uint8_t second_eighths[16] = {0, 8, 4, 0, 0, 8, 3, 5};
    const VEC eighths = V(shuffle_epi8)(VTABLE(second_eighths), VOR(code, VAND(four_colors, VSPLAT(4))));
    const VEC first = ds3di_simd(spread)(colors), second = ds3di_simd(spread)(V(srli_epi32)(colors, 16));
    const VEC sums = V(add_epi32)(V(slli_epi32)(first, 3), V(mullo_epi32)(V(sub_epi32)(second, first), eighths));
    const VEC color = VSELECT(mixing, VAND(V(srli_epi32)(sums, 2), VSPLAT(DS3DI_RGB)), ds3di_simd(widen)(colors));
    return VANDNOT(VANDNOT(four_colors, V(cmpeq_epi32)(code, VSPLAT(3))), VOR(color, VSPLAT(DS3DI_ALPHA)));
}

/* Formats 1 to 4 and 6. */
DS3DI_INLINE VEC ds3di_simd(indexed_texels)(const uint8_t *vram, uint32_t param, uint32_t palette, VEC number)
{
    const uint32_t format = ds3di_tex_format(param);
    const int per_byte_log2 = format == DS3DI_TEXTURE_PAL4 ? 2 : format == DS3DI_TEXTURE_PAL16 ? 1 : 0;
    const VEC offset = V(srl_epi32)(number, Q(cvtsi32_si128)(per_byte_log2));
    VEC index =
        VAND(ds3di_simd(read_texture)(vram, V(add_epi32)(VSPLAT(ds3di_tex_address(param)), offset)), VSPLAT(0xFF));
    VEC alpha;

    if (format == DS3DI_TEXTURE_A3I5) {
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

/* Replaces texel numbers, row * width + column, by those texels in the cache's form. */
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
        const VEC alpha_doubled = V(add_epi32)(texel, VAND(texel, VSPLAT(DS3DI_ALPHA)));
        VSTORE(texels + k, VOR(V(slli_epi32)(alpha_doubled, 2), VSPLAT(0x07030303)));
    }
}

/* From the cache's form back to a pixel. */
DS3DI_INLINE VEC ds3di_simd(plain_texel)(VEC cached)
{
    return VOR(VAND(V(srli_epi32)(cached, 2), VSPLAT(DS3DI_RGB)), VAND(V(srli_epi32)(cached, 3), VSPLAT(DS3DI_ALPHA)));
}

static void ds3di_simd(decode_image)(const uint8_t *vram, uint32_t param, uint32_t palette, uint32_t *texels)
{
    const uint32_t piece = 64; /* the smallest image */
    for (uint32_t first = 0; first < ds3di_texel_count(param); first += piece) {
        for (uint32_t k = first; k < first + piece; k += LANES)
            VSTORE(texels + k, V(add_epi32)(VSPLAT(k), VIOTA));
        ds3di_simd(decode_texels)(vram, param, palette, texels + first, piece);
    }
}
