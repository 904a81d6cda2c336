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
    inspector *inspector;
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

#endif
