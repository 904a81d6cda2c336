/* VRAM banks A to G, as far as the 3D engine is concerned. */
#ifndef HOST_BANKS_H
#define HOST_BANKS_H

#include "ds3d.h"

enum { BANK_A, BANK_B, BANK_C, BANK_D, BANK_E, BANK_F, BANK_G, BANK_COUNT };

/* Values of VRAMCNT. The CPU can reach a bank only while the 3D engine cannot. */
enum { BANK_TO_CPU = 0x80, BANK_TO_3D = 0x83, BANK_OFFSET_SHIFT = 3 };

/* The banks lie end to end: four of 128 KiB, one of 64 and two of 16. */
enum {
    BANKS_PALETTE_START = 4 * DS3D_TEXTURE_SLOT_SIZE,
    BANKS_BYTES = BANKS_PALETTE_START + 6 * DS3D_PALETTE_SLOT_SIZE
};

typedef struct banks {
    uint8_t control[BANK_COUNT];
    uint8_t bytes[BANKS_BYTES];
} banks;

/* Bytes for a bank that the CPU cannot reach are lost. */
void banks_write(banks *self, size_t offset, const uint8_t *bytes, size_t count);

/* The slots that the banks are mapped to now. */
ds3d_vram banks_slots(const banks *self);

#endif
