/* The hooks by which a recording learns which instruction stores what. MMU.h includes this, and so nearly all of
 * DeSmuME does, which is why it stands apart from ds3d_hooks.h. */
#ifndef DESMUME_STORE_HOOKS_H
#define DESMUME_STORE_HOOKS_H

#include <stdint.h>

extern "C" bool ds3d_keeps_origins;

/* For each store to main RAM while that is set. */
void ds3d_on_ram_write(uint32_t address, bool by_arm9);

/* Compiled code keeps no count of its instructions, so the JIT notes the address of each that this is true of: every
 * store, and some others that do not branch. */
static inline bool ds3d_may_store(uint32_t code, bool thumb)
{
    if (thumb)
        return (code >> 12 >= 5 && code >> 12 <= 9) || code >> 9 == 0x5A || code >> 11 == 0x18;
    return (code & 0x0C100000) == 0x04000000 || (code & 0x0E100000) == 0x08000000 || (code & 0x0E100090) == 0x00000090;
}

#endif
