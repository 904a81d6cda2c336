/* Cuts frames out of a trace, into one that stands alone, for `ds3d cut` (docs/editing.md, Cutting). */
#ifndef REPLAY_CUT_H
#define REPLAY_CUT_H

#include "replay.h"

/* Writes `count` frames from `first` on. `played` must be at its start. Reports any failure but a malformed trace. */
bool replay_cut(const replay *played, uint64_t first, uint64_t count, const char *output_path);

#endif
