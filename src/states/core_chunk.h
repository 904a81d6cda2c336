/* Reads the chunk in which ds3d's libretro core saves its engine (docs/core.md, Save states), and ends the trace.
 * desmume.c calls it, having read the memory. */
#ifndef STATES_CORE_CHUNK_H
#define STATES_CORE_CHUNK_H

#include "state_trace.h"

bool core_chunk_convert(blob chunk, state_trace *trace, failure *why);

#endif
