/* Hashes a texture into its name, with a small cache (namer.h). */
#include "namer.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/hash_name.h"

uint64_t inspect_hash_texture(inspect_namer *namer, uint32_t teximage_param, uint32_t pltt_base)
{
    const uint64_t key = (uint64_t)pltt_base << 32 | teximage_param;
    const size_t at = (size_t)(key % INSPECT_NAMES_KEPT);

    if (namer->keys[at] != key) {
        namer->keys[at] = key;
        namer->hashes[at] = ds3d_hash_texture(namer->vram, teximage_param, pltt_base);
    }
    return namer->hashes[at];
}

gx_text inspect_name_texture(inspect_namer *namer, uint32_t teximage_param, uint32_t pltt_base)
{
    gx_text name;

    hash_name_write(name.text, inspect_hash_texture(namer, teximage_param, pltt_base));
    return name;
}
