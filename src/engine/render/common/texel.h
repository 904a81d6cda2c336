/* From a texture coordinate to a texel in DS3D_FORMAT_6665, by the plain rules of textures.md. `param` is a
 * TEXIMAGE_PARAM throughout. The scalar back end reads every texel this way, and so do ds3d_decode_texture and the
 * hash. */
#ifndef DS3DI_RENDER_COMMON_TEXEL_H
#define DS3DI_RENDER_COMMON_TEXEL_H

#include "../../base/fields.h"
#include "color.h"

enum {
    DS3DI_TEXTURE_BYTES = 4 * DS3D_TEXTURE_SLOT_SIZE,
    DS3DI_PALETTE_BYTES = 8 * DS3D_PALETTE_SLOT_SIZE,
    DS3DI_DESCRIPTORS = DS3D_TEXTURE_SLOT_SIZE /* those of format 5 fill slot 1 */
};

/* Addresses wrap within their space, and an unmapped slot reads as zero. */
DS3DI_INLINE uint32_t ds3di_texture_byte(const ds3d_vram *vram, uint32_t address)
{
    const uint8_t *slot = vram->texture[address / DS3D_TEXTURE_SLOT_SIZE % 4];
    return slot ? slot[address % DS3D_TEXTURE_SLOT_SIZE] : 0;
}

/* Halfwords lie at even addresses, so never across two slots. */
DS3DI_INLINE uint32_t ds3di_slot_halfword(const uint8_t *slot, size_t offset)
{
    return slot ? slot[offset] | (uint32_t)slot[offset + 1] << 8 : 0;
}

DS3DI_INLINE uint32_t ds3di_texture_halfword(const ds3d_vram *vram, uint32_t address)
{
    return ds3di_slot_halfword(vram->texture[address / DS3D_TEXTURE_SLOT_SIZE % 4], address % DS3D_TEXTURE_SLOT_SIZE);
}

DS3DI_INLINE uint32_t ds3di_palette_entry(const ds3d_vram *vram, uint32_t palette_address, uint32_t entry)
{
    const uint32_t address = palette_address + 2 * entry;
    return ds3di_slot_halfword(vram->palette[address / DS3D_PALETTE_SLOT_SIZE % 8], address % DS3D_PALETTE_SLOT_SIZE);
}

/* The byte address that a PLTT_BASE stands for. */
DS3DI_INLINE uint32_t ds3di_palette_address(uint32_t param, uint32_t pltt_base)
{
    return ds3di_bits(pltt_base, 0, 13) * (ds3di_tex_format(param) == DS3DI_TEXTURE_PAL4 ? 8 : 16);
}

DS3DI_INLINE uint32_t ds3di_texel_count(uint32_t param) { return ds3di_tex_size(param, 0) * ds3di_tex_size(param, 1); }

/* Whether the format has alphas between 0 and 31. */
DS3DI_INLINE bool ds3di_graded_alpha(uint32_t param)
{
    return ds3di_tex_format(param) == DS3DI_TEXTURE_A3I5 || ds3di_tex_format(param) == DS3DI_TEXTURE_A5I3;
}

/* The column (axis 0) or row (axis 1) that a coordinate in sixteenths falls in. */
DS3DI_INLINE uint32_t ds3di_wrap_coordinate(uint32_t param, int axis, int32_t coordinate)
{
    const uint32_t size = ds3di_tex_size(param, axis);
    const int32_t texel = ds3di_shr(coordinate, 4);

    if (!ds3di_tex_repeats(param, axis))
        return (uint32_t)ds3di_clamp(texel, 0, (int32_t)size - 1);
    if (ds3di_tex_mirrors(param, axis) && (uint32_t)texel & size)
        return ~(uint32_t)texel & (size - 1);
    return (uint32_t)texel & (size - 1);
}

/* Where the descriptor of the format 5 block at `block` lies. */
DS3DI_INLINE uint32_t ds3di_descriptor_address(uint32_t block)
{
    const uint32_t slot = block / DS3D_TEXTURE_SLOT_SIZE % 4;
    return DS3DI_DESCRIPTORS + (slot / 2 * DS3D_TEXTURE_SLOT_SIZE + block % DS3D_TEXTURE_SLOT_SIZE) / 2;
}

/* Format 5: the texel in column u and row v, from its block's two-bit code and descriptor. */
static uint32_t ds3di_compressed_texel(const ds3d_vram *vram, uint32_t param, uint32_t palette, uint32_t u, uint32_t v)
{
    const uint32_t block = ds3di_tex_address(param) + v / 4 * ds3di_tex_size(param, 0) + u / 4 * 4;
    const bool in_slot_1 = block / DS3D_TEXTURE_SLOT_SIZE % 4 == 1;
    const uint32_t code = in_slot_1 ? 0 : ds3di_bits(ds3di_texture_byte(vram, block + v % 4), 2 * (int)(u % 4), 2);
    const uint32_t descriptor = ds3di_texture_halfword(vram, ds3di_descriptor_address(block));
    const uint32_t first = 2 * ds3di_bits(descriptor, 0, 14), mode = ds3di_bits(descriptor, 14, 2);

    if (code == 3 && mode < 2)
        return 0;
    if (mode % 2 == 0)
        return ds3di_widen(ds3di_palette_entry(vram, palette, first + code)) | DS3DI_ALPHA;

    /* The mixing modes widen nothing, not even codes 0 and 1, so their channels reach only 62. */
    const uint32_t eighths = code == 0 ? 0 : code == 1 ? 8 : code == 3 ? 5 : mode == 1 ? 4 : 3;
    const uint32_t sums = ds3di_spread(ds3di_palette_entry(vram, palette, first)) * (8 - eighths) +
                          ds3di_spread(ds3di_palette_entry(vram, palette, first + 1)) * eighths;
    return (sums >> 2 & DS3DI_RGB) | DS3DI_ALPHA;
}

/* Formats 2, 3 and 4. A transparent texel keeps its colour, which wireframes show. */
DS3DI_INLINE uint32_t ds3di_indexed_texel(const ds3d_vram *vram, uint32_t param, uint32_t palette, uint32_t number,
                                          uint32_t bits)
{
    const uint32_t byte = ds3di_texture_byte(vram, ds3di_tex_address(param) + number * bits / 8);
    const uint32_t index = ds3di_bits(byte, (int)(number * bits % 8), (int)bits);
    const bool transparent = index == 0 && ds3di_tex_hides_zero(param);
    return ds3di_widen(ds3di_palette_entry(vram, palette, index)) | (transparent ? 0 : DS3DI_ALPHA);
}

/* The texel in column u and row v. `palette` is a byte address. */
DS3DI_INLINE uint32_t ds3di_texel(const ds3d_vram *vram, uint32_t param, uint32_t palette, uint32_t u, uint32_t v)
{
    const uint32_t address = ds3di_tex_address(param), number = v * ds3di_tex_size(param, 0) + u;
    uint32_t byte;

    switch (ds3di_tex_format(param)) {
    case DS3DI_TEXTURE_A3I5:
        byte = ds3di_texture_byte(vram, address + number);
        return ds3di_widen(ds3di_palette_entry(vram, palette, byte % 32)) | (4 * (byte / 32) + byte / 64) << 24;
    case DS3DI_TEXTURE_PAL4: return ds3di_indexed_texel(vram, param, palette, number, 2);
    case DS3DI_TEXTURE_PAL16: return ds3di_indexed_texel(vram, param, palette, number, 4);
    case DS3DI_TEXTURE_PAL256: return ds3di_indexed_texel(vram, param, palette, number, 8);
    case DS3DI_TEXTURE_4X4: return ds3di_compressed_texel(vram, param, palette, u, v);
    case DS3DI_TEXTURE_A5I3:
        byte = ds3di_texture_byte(vram, address + number);
        return ds3di_widen(ds3di_palette_entry(vram, palette, byte % 8)) | byte / 8 << 24;
    default: return ds3di_direct_color(ds3di_texture_halfword(vram, address + 2 * number));
    }
}

#endif
