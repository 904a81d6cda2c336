#include "slots.h"

#include <string.h>

#include "../fuzz.h"
#include "support/choices.h"

static uint32_t slot_size(size_t slot)
{
    return slot < TEXTURE_SLOTS ? DS3D_TEXTURE_SLOT_SIZE : DS3D_PALETTE_SLOT_SIZE;
}

uint32_t space_size(unsigned space)
{
    return space == DS3D_TEXTURE_SPACE ? 4 * DS3D_TEXTURE_SLOT_SIZE : 8 * DS3D_PALETTE_SLOT_SIZE;
}

void slots_reset(slots *self)
{
    static uint8_t noise[DS3D_TEXTURE_SLOT_SIZE + 1021 * SLOTS];

    if (!self->bytes[0]) {
        choices from = choices_from_seed(1);
        choose_bytes(&from, noise, sizeof noise);
        for (size_t slot = 0; slot < SLOTS; slot++) {
            self->allocations[slot] = malloc(slot % 4 + slot_size(slot));
            REQUIRE(self->allocations[slot]);
            self->bytes[slot] = self->allocations[slot] + slot % 4; /* a host need not align them */
        }
    }
    for (size_t slot = 0; slot < SLOTS; slot++)
        memcpy(self->bytes[slot], noise + 1021 * slot, slot_size(slot));
    slots_map(self, 0);
}

void slots_map(slots *self, uint32_t unmapped)
{
    for (size_t slot = 0; slot < SLOTS; slot++)
        *(slot < TEXTURE_SLOTS ? &self->vram.texture[slot] : &self->vram.palette[slot - TEXTURE_SLOTS]) =
            unmapped >> slot & 1 ? NULL : self->bytes[slot];
}

void slots_write(slots *self, unsigned space, uint32_t offset, const uint8_t *bytes, size_t size)
{
    const size_t first = space == DS3D_TEXTURE_SPACE ? 0 : TEXTURE_SLOTS, each = slot_size(first);

    for (size_t done = 0; done < size;) {
        const size_t at = (offset + done) % space_size(space), room = each - at % each;
        const size_t count = room < size - done ? room : size - done;
        memcpy(self->bytes[first + at / each] + at % each, bytes + done, count);
        done += count;
    }
}
