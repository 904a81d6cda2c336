/* Takes a core's save state out of RetroArch's compression and container, for convert.c and for `ds3d record`. */
#ifndef STATES_RETROARCH_H
#define STATES_RETROARCH_H

#include "parsing.h"

/* It looks at four bytes. */
bool retroarch_has_magic(blob first_bytes);

typedef struct unwrapped_state {
    blob state;   /* within the file, or within `memory` */
    void *memory; /* for the caller to free; may be null */
} unwrapped_state;

/* A file in neither wrapping is the state itself. After a failure there is nothing to free. */
bool retroarch_unwrap(blob file, unwrapped_state *out, failure *why);

#endif
