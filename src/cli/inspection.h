/* What `ds3d inspect` and `ds3d gltf` share: playing a trace to a frame under an inspector. */
#ifndef CLI_INSPECTION_H
#define CLI_INSPECTION_H

#include "inspect/pixel.h"
#include "io/replay.h"

/* Plays through that frame, probing `pixel` unless it is null. Reports any failure but a malformed trace. */
bool inspect_replay(const replay *played, inspector *seen, uint64_t frame, inspect_pixel *pixel);

#endif
