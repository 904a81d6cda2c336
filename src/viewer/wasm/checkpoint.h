/* A moment from which a trace can be played on: the engine's saved state, and the commands that are in force. */
#ifndef VIEWER_CHECKPOINT_H
#define VIEWER_CHECKPOINT_H

#include "inspect/fast_forward.h"
#include "overlay.h"

/* All zero is an empty one. */
typedef struct checkpoint {
    overlay_position position;
    byte_array state;
    inspect_past past;
    trace_progress open, ended;
    uint64_t swaps_ahead;
} checkpoint;

/* `forward` must be at the trace's start, or able to save. Returns false if memory is short. */
bool checkpoint_take(checkpoint *self, inspect_fast_forward *forward, overlay_position position);

/* Puts a player there, but for its texture memory. */
void checkpoint_restore(const checkpoint *self, trace_player *player);

/* Gives the commands in force the parameters that they have with these edits. */
void checkpoint_refresh(checkpoint *self, const overlay *edits, trace_memory trace);

/* Whether all that follows the one would be the same after the other. */
bool checkpoint_equals(const checkpoint *a, const checkpoint *b);

/* Estimates what becomes of a later checkpoint when an edit turns an earlier one from `old` into `new`: each setting
 * that the later one still has as `old` had it takes its new value. Returns whether that changed anything. */
bool checkpoint_carry_over(checkpoint *later, const checkpoint *old, const checkpoint *new);

void checkpoint_free(checkpoint *self);

#endif
