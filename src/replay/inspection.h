/* Plays a trace to a frame under an inspector, for the subcommands that need to know how the frame came about. */
#ifndef REPLAY_INSPECTION_H
#define REPLAY_INSPECTION_H

#include "inspect/pixel.h"
#include "replay.h"

/* Plays through that frame, probing `pixel` unless it is null. Reports any failure but a malformed trace. */
bool inspect_replay(const replay *played, inspector *seen, uint64_t frame, inspect_pixel *pixel);

/* All of that, from a file. All zero is a closed one, but the caller may set the guest's `keeps_all_writes`. */
typedef struct inspection {
    replay replay;
    inspector *inspector;
    trace_guest guest;
    inspect_frame frame;
} inspection;

/* Both report their own errors. Close it even if opening has failed. */
bool inspection_open(inspection *self, const char *path, uint64_t frame, inspect_pixel *pixel);
bool inspection_close(inspection *self);

#endif
