/* Saves a spare engine with the register clear and with it set, and looks for the bytes that differ. The offsets hold
 * for any state, since the registers come before all that has no fixed size (docs/save-states.md). */
#include "state_register.h"

#include <stdlib.h>

#include "ds3d.h"

enum { EMPTY_STATE_BYTES = 8192 };

static size_t save_with(uint8_t *state, ds3d_geometry *engine, uint32_t address, unsigned size, uint32_t value)
{
    ds3d_geometry_init(engine, ds3d_geometry_size(NULL), NULL);
    ds3d_write(engine, address, size, value, NULL);
    ds3d_vblank(engine, NULL);
    return ds3d_save(engine, state, EMPTY_STATE_BYTES);
}

bool state_register_find(state_register *found, const gx_register *which, unsigned entry)
{
    static ds3d_geometry *engine;
    const uint32_t address = which->address + entry * which->size;
    uint8_t clear[EMPTY_STATE_BYTES], set[EMPTY_STATE_BYTES];
    size_t count = 0;

    engine = engine ? engine : malloc(ds3d_geometry_size(NULL));
    if (!engine)
        return false;
    save_with(clear, engine, address, which->size, 0);

    const size_t size = save_with(set, engine, address, which->size, UINT32_MAX);
    for (uint32_t at = 0; at < size && count < STATE_REGISTER_COPIES; at += which->size) {
        uint32_t mask = 0;
        for (unsigned i = 0; i < which->size; i++)
            mask |= (uint32_t)(clear[at + i] ^ set[at + i]) << 8 * i;
        if (mask) {
            found->offsets[count++] = at;
            found->mask = mask;
        }
    }
    return count == STATE_REGISTER_COPIES;
}
