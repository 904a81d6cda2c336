/* A recording in memory. */
#ifndef EMBEDDING_TAPE_H
#define EMBEDDING_TAPE_H

#include "base/array.h"
#include "ds3d_record.h"
#include "trace/check.h"

typedef struct tape {
    byte_array bytes;
    size_t calls;
    bool full; /* writes fail */
} tape;

ds3d_record_output output_to(tape *self);

/* Checks it as `ds3d check` does. `state`, unless it is null, gets the engine's last state. */
trace_tally replay(const tape *self, const ds3d_config *config, uint8_t *state);

#endif
