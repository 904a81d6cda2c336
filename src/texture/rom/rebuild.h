/* A ROM and new contents for some of its parts go in, and the changes that make the new ROM come out. A part stays
 * where it is if it fits there, and otherwise a file moves to the end; nothing else moves. files/save.c calls it, and
 * docs/roms.md has the rules. */
#ifndef TEXTURE_ROM_REBUILD_H
#define TEXTURE_ROM_REBUILD_H

#include "bps.h"
#include "rom.h"
#include "texture/catalog/buffer.h"

typedef struct rebuilt_rom {
    changed_file file; /* to be freed even after a failure */
    size_t changed_parts, moved_files;
} rebuilt_rom;

/* `changed` is a list of the parts' buffers, as catalog_repack leaves it, and may be null. */
bool rom_rebuild(const rom_image *rom, const buffer *changed, rebuilt_rom *out, failure *why);

#endif
