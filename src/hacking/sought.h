/* What a frame is made of, as strings of bytes that a game may have stored: textures, palettes, display lists and
 * matrices. finding.h looks for them. */
#ifndef HACKING_SOUGHT_H
#define HACKING_SOUGHT_H

#include "inspect/inspector.h"
#include "texture/format/texture.h"

typedef enum sought_kind {
    SOUGHT_TEXTURE = TEXELS,
    SOUGHT_INDICES = INDICES,
    SOUGHT_PALETTE = PALETTE,
    SOUGHT_LIST,
    SOUGHT_MATRIX,
    SOUGHT_KINDS
} sought_kind;

typedef struct sought {
    sought_kind kind;
    blob bytes;
    char name[32];        /* a texture's hash, or the @N of a command that sends it */
    char description[64]; /* such as "64x32 pal16" */
    texture_desc desc;    /* of a texture */
    guest_vram_place vram;
    guest_origin origin;
} sought;

typedef ARRAY(sought) sought_list;

/* Lists each once, for one polygon of the frame or for INSPECT_NONE, which is all. The frame's guest has kept all
 * writes. `engine` has played the frame. */
sought_list sought_in_frame(const inspect_frame *frame, const ds3d_geometry *engine, inspect_index polygon);
void sought_free(sought_list *self);

/* A save state has main RAM, but none of the game's commands, nor therefore its lists and most matrices. */
static inline bool is_from_state(const trace_guest *guest) { return guest->ram && !guest->has_origins; }

#endif
