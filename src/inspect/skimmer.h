/* Lets an inspector follow a seeker.
 *
 * A list inherits the commands that are still in force, however old. Watching the engine run them all would cost
 * several times what the engine does. So while the seeker runs ahead the engine is not watched, and the skimmer reads
 * the commands from the records, as if each ran when it is written. */
#ifndef INSPECT_SKIMMER_H
#define INSPECT_SKIMMER_H

#include "inspector.h"
#include "trace/seeker.h"

enum { INSPECT_DEFERRED_KINDS = 4 };

typedef struct inspect_skimmer {
    inspector *inspector;
    inspect_past past, marks[TRACE_SEEKER_MARKS];
    inspect_list spare;
    uint64_t swaps_ahead; /* those that it has read, and that no blank has carried out */
    const char *failure;

    /* The last of each kind of command that can come with every vertex, or all zero. They join the list only when
     * another command is about to. */
    inspect_entry deferred[INSPECT_DEFERRED_KINDS];
} inspect_skimmer;

/* `seen` is in its reset state, and is not to be used until the seeker has gone back. */
trace_follower inspect_skimmer_start(inspect_skimmer *skimmer, inspector *seen);
void inspect_skimmer_free(inspect_skimmer *skimmer);

#endif
