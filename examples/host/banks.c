#include "banks.h"

#include <stdbool.h>

static const size_t bank_start[BANK_COUNT + 1] = {0x00000, 0x20000, 0x40000, 0x60000,
                                                  0x80000, 0x90000, 0x94000, 0x98000};

static unsigned bank_offset(const banks *self, size_t bank) { return self->control[bank] >> BANK_OFFSET_SHIFT & 3; }
static bool bank_serves_3d(const banks *self, size_t bank) { return (self->control[bank] & 0x87) == BANK_TO_3D; }

void banks_write(banks *self, size_t offset, const uint8_t *bytes, size_t count)
{
    for (size_t bank = 0, at = offset; bank < BANK_COUNT; bank++)
        for (; at < offset + count && at < bank_start[bank + 1]; at++)
            if (self->control[bank] == BANK_TO_CPU)
                self->bytes[at] = bytes[at - offset];
}

/* Where two banks share a slot a console reads both, ORed together, and an emulator would pass a merged copy. This
 * example's game never maps them so. */
ds3d_vram banks_slots(const banks *self)
{
    ds3d_vram vram = {0};

    for (size_t bank = 0; bank < BANK_COUNT; bank++) {
        const uint8_t *bytes = self->bytes + bank_start[bank];
        const unsigned offset = bank_offset(self, bank);

        if (!bank_serves_3d(self, bank))
            continue;
        if (bank <= BANK_D)
            vram.texture[offset] = bytes;
        else if (bank == BANK_E)
            for (size_t slot = 0; slot < 4; slot++)
                vram.palette[slot] = bytes + slot * DS3D_PALETTE_SLOT_SIZE;
        else
            vram.palette[(offset & 1) + (offset & 2) * 2] = bytes;
    }
    return vram;
}
