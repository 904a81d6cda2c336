/* ds3d_decode_texture and ds3d_hash_texture: a whole image from the host's texture memory, for hosts and tools. They
 * need no renderer. */
#ifndef DS3DI_RENDER_TEXTURE_IMAGE_H
#define DS3DI_RENDER_TEXTURE_IMAGE_H

#include "../common/formats.h"
#include "../common/texel.h"

static ds3d_vram ds3di_slots_or_none(const ds3d_vram *vram)
{
    ds3d_vram slots = {{NULL}, {NULL}};
    if (vram)
        slots = *vram;
    return slots;
}

enum { DS3DI_NARROWEST_TEXTURE = 8 };

static void ds3di_decode_eight(const ds3d_vram *vram, uint32_t param, uint32_t palette, uint32_t first,
                               uint32_t *texels)
{
    const uint32_t width = ds3di_tex_size(param, 0);
    for (uint32_t k = 0; k < DS3DI_NARROWEST_TEXTURE; k++)
        texels[k] = ds3di_texel(vram, param, palette, first % width + k, first / width);
}

size_t ds3d_decode_texture(const ds3d_vram *vram, uint32_t param, uint32_t palette, unsigned format, void *out,
                           size_t size)
{
    const ds3d_vram slots = ds3di_slots_or_none(vram);
    const size_t texel_bytes = ds3di_tex_format(param) == DS3DI_TEXTURE_NONE ? 0 : ds3di_format_bytes(format);
    const size_t length = texel_bytes * ds3di_texel_count(param);

    if (!out || size < length || length == 0)
        return length;
    for (uint32_t first = 0; first < ds3di_texel_count(param); first += DS3DI_NARROWEST_TEXTURE) {
        uint32_t texels[DS3DI_NARROWEST_TEXTURE];
        ds3di_decode_eight(&slots, param, ds3di_palette_address(param, palette), first, texels);
        ds3di_convert_pixels_scalar(texels, DS3DI_NARROWEST_TEXTURE, format, (uint8_t *)out + first * texel_bytes);
    }
    return length;
}

/* Users store files under this hash, so it must never change. docs/embedding.md defines it. */
DS3DI_INLINE uint64_t ds3di_hash_step(uint64_t hash, uint32_t low, uint32_t high)
{
    hash = (hash ^ (low | (uint64_t)high << 32)) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

DS3DI_INLINE uint64_t ds3di_start_hash(uint32_t param)
{
    return ds3di_hash_step(0, ds3di_tex_size(param, 0), ds3di_tex_size(param, 1));
}

DS3DI_INLINE uint64_t ds3di_hash_texels(uint64_t hash, const uint32_t *texels, size_t count)
{
    for (size_t k = 0; k < count; k += 2)
        hash = ds3di_hash_step(hash, texels[k], texels[k + 1]);
    return hash;
}

DS3DI_INLINE uint64_t ds3di_finish_hash(uint64_t hash) { return ds3di_hash_step(hash, 0, 0); }

static uint64_t ds3di_hash_image(const ds3d_vram *vram, uint32_t param, uint32_t palette)
{
    uint64_t hash = ds3di_start_hash(param);

    for (uint32_t first = 0; first < ds3di_texel_count(param); first += DS3DI_NARROWEST_TEXTURE) {
        uint32_t texels[DS3DI_NARROWEST_TEXTURE];
        ds3di_decode_eight(vram, param, palette, first, texels);
        hash = ds3di_hash_texels(hash, texels, DS3DI_NARROWEST_TEXTURE);
    }
    return ds3di_finish_hash(hash);
}

uint64_t ds3d_hash_texture(const ds3d_vram *vram, uint32_t param, uint32_t palette)
{
    const ds3d_vram slots = ds3di_slots_or_none(vram);
    return ds3di_tex_format(param) == DS3DI_TEXTURE_NONE
               ? 0
               : ds3di_hash_image(&slots, param, ds3di_palette_address(param, palette));
}

#endif
