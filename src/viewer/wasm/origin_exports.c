/* The exports that say what the trace knows of the game at the frame in view. page/origins.js calls them. */
#include "inspect/origins.h"
#include "viewer.h"

bool EXPORT(has_origins)(void) { return viewer.frame.guest->has_origins; }
bool EXPORT(has_mapping)(void) { return viewer.frame.guest->has_mapping; }

void EXPORT(vram_place)(bool is_palette, uint32_t offset)
{
    const unsigned space = is_palette ? DS3D_PALETTE_SPACE : DS3D_TEXTURE_SPACE;

    put_text(page, NULL, inspect_bank_phrase(guest_locate_vram(viewer.frame.guest, space, offset)).text);
}
