/* What a renderer knows of its texture pack. ../texture/packs.h keeps it up to date while a frame is planned, and the
 * back ends read each material's *replacement*. */
#ifndef DS3DI_RENDER_COMMON_REPLACEMENTS_H
#define DS3DI_RENDER_COMMON_REPLACEMENTS_H

#include "texture_memory.h"

/* A pack's picture for a texture, and the *fade* by which it follows the texture's palette: channel k of a six-bit
 * colour c becomes (c * gain[k] + bias[k]) / 64, rounded down and limited to 0..63. The dividend fits 16 signed bits.
 */
typedef struct {
    ds3d_picture picture; /* `rgba` is null if the texture is not replaced */
    int16_t gain[3], bias[3];
    bool faded; /* otherwise the two arrays mean nothing */
} ds3di_replacement;

typedef struct {
    ds3d_texture_pack pack;
    ds3d_picture entry_pictures[DS3DI_CACHE_ENTRIES];  /* the pack's picture, if any, for each entry of the cache */
    ds3di_replacement replacements[DS3D_MAX_POLYGONS]; /* by material */
} ds3di_packs;

DS3DI_INLINE uint32_t ds3di_fade_texel(const ds3di_replacement *replacement, uint32_t texel)
{
    uint32_t faded = texel & DS3DI_ALPHA;

    for (int k = 0; k < 3; k++) {
        const int32_t sum = (int32_t)ds3di_channel(texel, k) * replacement->gain[k] + replacement->bias[k];
        faded |= (uint32_t)ds3di_clamp(ds3di_shr(sum, 6), 0, 63) << 8 * k;
    }
    return faded;
}

#endif
