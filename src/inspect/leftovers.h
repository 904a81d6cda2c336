/* What a saved state has left unfinished. No register shows it, so it is found by letting a spare engine finish. */
#ifndef INSPECT_LEFTOVERS_H
#define INSPECT_LEFTOVERS_H

#include <stdbool.h>

#include "ds3d.h"

/* What an engine has run. */
typedef struct inspect_tally {
    uint32_t commands, last_code;
} inspect_tally;

ds3d_observer inspect_tally_observer(inspect_tally *tally);

typedef struct inspect_leftovers {
    bool swap_waits;
    uint32_t queued;          /* whole commands */
    uint32_t packed_commands; /* those that the open command word still names */
    uint32_t packed_words;    /* the GXFIFO words that they need */
} inspect_leftovers;

/* Uses up the engine. */
inspect_leftovers inspect_find_leftovers(ds3d_geometry *spare);

/* Runs all that an engine has queued, whatever its power and however many blanks that takes. */
void inspect_run_queue(ds3d_geometry *spare, const ds3d_observer *observer);

/* Runs all that an engine has queued, and empties its parameter buffer. Spoils the shininess table. */
void inspect_finish_queue(ds3d_geometry *spare);

#endif
