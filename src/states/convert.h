/* An emulator's save state goes in, and a trace of one frame comes out (docs/emulator-states.md). io/input.c calls it
 * for every command, and the page for a file that is dropped on it. Nothing in this folder touches a file, or exits
 * when memory is short. */
#ifndef STATES_CONVERT_H
#define STATES_CONVERT_H

#include "base/blob.h"
#include "base/failure.h"

/* Whether a file that starts so is a state, plain or in RetroArch's wrapping. It looks at four bytes. */
bool state_has_magic(blob first_bytes);

/* The caller frees the trace, whose `note` record says what the state lacks. After a failure there is none. */
bool state_convert(blob file, blob *trace, failure *why);

#endif
