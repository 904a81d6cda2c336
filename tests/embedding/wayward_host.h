/* A host that plays a random scene with every liberty that the interface allows, and records from a random moment on.
 * It draws a frame some time after its blank and a few rows at a time, skips frames, remaps slots in mid-frame, cuts
 * the power, loads old states and writes nonsense. It needs only libc. */
#ifndef EMBEDDING_WAYWARD_HOST_H
#define EMBEDDING_WAYWARD_HOST_H

#include <stdbool.h>

#include "ds3d_record.h"

/* Returns how many frames it stored a picture for. An odd seed makes a timed engine. */
unsigned record_wayward_host(uint64_t seed, const ds3d_record_output *output);

#endif
