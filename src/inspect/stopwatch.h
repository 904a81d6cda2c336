/* Counts the cycles that a list takes when the program never keeps the engine waiting.
 *
 * Most traces have no clock, and a timed one includes the program's own pauses. So a second, timed engine is given
 * each command that the first one runs, as fast as it can take them. */
#ifndef INSPECT_STOPWATCH_H
#define INSPECT_STOPWATCH_H

#include <stdbool.h>

#include "ds3d.h"

enum { INSPECT_FRAME_CYCLES = 560190 };

typedef struct inspect_stopwatch {
    ds3d_geometry *engine;
    uint64_t cycles; /* since the last lap */
    uint32_t ahead;  /* commands that it ran out of a saved state, and that are yet to be fed */
} inspect_stopwatch;

/* Both return false if memory is short. `watch` is all zero or a stopwatch already. */
bool inspect_stopwatch_reset(inspect_stopwatch *watch);
bool inspect_stopwatch_copy(inspect_stopwatch *to, const inspect_stopwatch *from);
void inspect_stopwatch_free(inspect_stopwatch *watch);

/* Takes over a saved state, and runs what that has queued: the next `queued` commands to be fed. */
void inspect_stopwatch_load(inspect_stopwatch *watch, const uint8_t *state, size_t size, uint32_t queued);

void inspect_stopwatch_feed(inspect_stopwatch *watch, const ds3d_event *command);

/* After a SWAP_BUFFERS has been fed: the cycles from the last vertical blank until the engine took it. */
uint64_t inspect_stopwatch_lap(inspect_stopwatch *watch);

#endif
