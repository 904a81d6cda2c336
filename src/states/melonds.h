/* Reads a save state of melonDS (docs/formats/melonds.md), for convert.c. The frame is the list that is on screen. */
#ifndef STATES_MELONDS_H
#define STATES_MELONDS_H

#include "state_trace.h"

bool melonds_convert(blob state, state_trace *trace, failure *why);

#endif
