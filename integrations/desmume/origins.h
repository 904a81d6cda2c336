/* Adds the guest's records to a recording: where each write came from, the VRAM mapping and main RAM. It stands between
 * the bus's recorder and the real output. */
#ifndef DESMUME_ORIGINS_H
#define DESMUME_ORIGINS_H

#include <stdbool.h>

#include "ds3d_bus.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Whether such a recording runs. The calls below that tell of the guest are only for then. */
extern bool ds3d_keeps_origins;

/* Returns the output to give the bus's recorder, in the place of `output`. */
ds3d_record_output origins_start(ds3d_bus *bus, const ds3d_record_output *output);
void origins_stop(void);

/* Before each write that the bus gets, POWCNT1's included. An instruction's address has bit 0 set for Thumb. */
void origins_note_instruction(uint32_t address, uint32_t value);
void origins_note_dma(uint32_t address, const uint32_t *values, size_t count);

/* For a store to main RAM. `instruction` is 0 if it was not the ARM9's. */
void origins_note_ram_write(uint32_t address, uint32_t instruction);

/* Around ds3d_bus_begin_frame. */
void origins_before_frame(void);
void origins_after_frame(ds3d_bus *bus, const uint8_t *vramcnt, const uint8_t *ram);

#ifdef __cplusplus
}
#endif

#endif
