/* Counts the cycles that a list takes when the program never keeps the engine waiting. The inspector feeds it each
 * command that the engine reports, and asks for the count at a swap.
 *
 * Most traces have no clock, and a timed one includes the program's own pauses. So a second, timed engine is given
 * each command, as fast as it can take them. */
#ifndef INSPECT_STOPWATCH_H
#define INSPECT_STOPWATCH_H

#include <stdbool.h>

#include "ds3d.h"

enum { INSPECT_FRAME_CYCLES = 560190 };

typedef struct inspect_stopwatch {
    ds3d_geometry *engine;
    uint64_t cycles; /* since the last lap */
    uint32_t ahead;  /* commands that it has executed from a saved state's queue, and that are yet to be fed */
} inspect_stopwatch;

/* Returns false if memory is short. `watch` is all zero or a stopwatch already. */
bool inspect_stopwatch_reset(inspect_stopwatch *watch);
void inspect_stopwatch_free(inspect_stopwatch *watch);

/* Takes over an engine's state, and executes what that has queued. Returns false if memory is short. */
bool inspect_stopwatch_load(inspect_stopwatch *watch, const ds3d_geometry *geometry);

void inspect_stopwatch_feed(inspect_stopwatch *watch, const ds3d_event *command);

/* After a SWAP_BUFFERS has been fed: the cycles from the last vertical blank until the engine took it. */
uint64_t inspect_stopwatch_lap(inspect_stopwatch *watch);

#endif
