/* Reads a save state of DeSmuME (docs/formats/desmume.md) or of ds3d's core, for convert.c. */
#ifndef STATES_DESMUME_H
#define STATES_DESMUME_H

#include "state_trace.h"

bool desmume_convert(blob state, state_trace *trace, failure *why);

#endif
