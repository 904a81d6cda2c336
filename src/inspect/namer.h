/* The names under which `ds3d texture` knows textures. A name takes a pass over all texels, so it is remembered. */
#ifndef INSPECT_NAMER_H
#define INSPECT_NAMER_H

#include "gx/commands.h"
#include "ds3d.h"
#include "trace/guest.h"

enum { INSPECT_NAMES_KEPT = 509 };

/* All zero but for `vram`, which must not change, is a new one. With a guest, a texture's bank is known too. */
typedef struct inspect_namer {
    const ds3d_vram *vram;
    const trace_guest *guest;
    uint64_t keys[INSPECT_NAMES_KEPT], hashes[INSPECT_NAMES_KEPT];
} inspect_namer;

/* ds3d_hash_texture, and that as 16 digits, for a TEXIMAGE_PARAM whose format is not 0. */
uint64_t inspect_hash_texture(inspect_namer *namer, uint32_t teximage_param, uint32_t pltt_base);
gx_text inspect_name_texture(inspect_namer *namer, uint32_t teximage_param, uint32_t pltt_base);

#endif
