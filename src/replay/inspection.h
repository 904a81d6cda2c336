/* Plays a trace to a frame under an inspector, for `ds3d inspect` and `ds3d gltf`. */
#ifndef REPLAY_INSPECTION_H
#define REPLAY_INSPECTION_H

#include "inspect/pixel.h"
#include "replay.h"

/* Plays through that frame, probing `pixel` unless it is null. Reports any failure but a malformed trace. */
bool inspect_replay(const replay *played, inspector *seen, uint64_t frame, inspect_pixel *pixel);

#endif
