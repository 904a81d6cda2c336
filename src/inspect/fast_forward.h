/* Lets an inspector reach a late frame quickly, as the follower of a trace_seeker. The records that the seeker runs
 * through go in. At each of the seeker's marks an inspect_past comes out, from which the inspector can resume.
 *
 * A list inherits the commands that are still in force, however old. Watching the engine execute them all would cost
 * several times what the engine does. So the engine is not watched meanwhile, and the commands are read from the
 * records, as if each were executed when it is written. */
#ifndef INSPECT_FAST_FORWARD_H
#define INSPECT_FAST_FORWARD_H

#include "inspector.h"
#include "trace/seeker.h"

enum { INSPECT_DEFERRED_KINDS = 4 };

typedef struct inspect_fast_forward {
    trace_player *player;
    inspector *inspector; /* only as a follower */
    inspect_past past, marks[TRACE_SEEKER_MARKS];
    inspect_list spare;
    uint64_t swaps_ahead; /* those that it has read, and that no blank has carried out */
    const char *failure;

    /* The last of each kind of command that can come with every vertex, or all zero. They join the list only when
     * another command is about to. */
    inspect_entry deferred[INSPECT_DEFERRED_KINDS];
} inspect_fast_forward;

/* `seen` is in its reset state, and is not to be used until the seeker has gone back. */
trace_follower inspect_fast_forward_start(inspect_fast_forward *forward, inspector *seen);
void inspect_fast_forward_free(inspect_fast_forward *forward);

/* ---- The follower's steps, for a caller that keeps marks of its own ---- */

/* `player` is in its reset state. */
void inspect_fast_forward_reset(inspect_fast_forward *self, trace_player *player);

/* In place of trace_player_apply. */
void inspect_fast_forward_apply(inspect_fast_forward *self, const trace_record *record);

/* Whether a mark can be made just before a blank that carries out a swap. */
bool inspect_fast_forward_can_save(const inspect_fast_forward *self);

/* Both return false if memory is short. To restore, put the player back too, and give `swaps_ahead` as it was. */
bool inspect_fast_forward_save(inspect_fast_forward *self, inspect_past *mark);
bool inspect_fast_forward_restore(inspect_fast_forward *self, const inspect_past *mark, uint64_t swaps_ahead);

#endif
