/* Texture memory. Each slot is an allocation of its own, which ends where the slot does. */
#ifndef FUZZ_RIG_SLOTS_H
#define FUZZ_RIG_SLOTS_H

#include "ds3d.h"

enum { TEXTURE_SLOTS = 4, SLOTS = TEXTURE_SLOTS + 8 };

/* All zero until the first reset. */
typedef struct slots {
    uint8_t *allocations[SLOTS], *bytes[SLOTS];
    ds3d_vram vram;
} slots;

/* Maps them all, and fills them with the same noise each time. */
void slots_reset(slots *self);

/* Bit N of `unmapped` is for slot N, counting the texture slots first. */
void slots_map(slots *self, uint32_t unmapped);

uint32_t space_size(unsigned space);

/* Writes to a DS3D_ space, wrapping at its end. */
void slots_write(slots *self, unsigned space, uint32_t offset, const uint8_t *bytes, size_t size);

#endif
