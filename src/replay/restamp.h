/* Copies a trace with this engine's results in place of its expectations, for `ds3d restamp`.
 * Console captures stay as they are. */
#ifndef REPLAY_RESTAMP_H
#define REPLAY_RESTAMP_H

#include "replay.h"

/* How many expectations differ from the old ones. */
typedef struct restamp_changes {
    uint64_t reads, frames;
} restamp_changes;

/* Adds to `changes`. Returns false for a malformed trace. The caller looks for errors on the stream. */
bool replay_restamp(replay *played, restamp_changes *changes, FILE *out);

#endif
