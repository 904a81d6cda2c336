/* Snapshots of the last few screen refreshes. */
#ifndef HOST_REWIND_H
#define HOST_REWIND_H

#include "console.h"

enum { REWIND_DEPTH = 4 };

typedef struct snapshot {
    machine state;
    uint8_t *geometry;
    size_t size;
} snapshot;

/* All zero is empty. */
typedef struct history {
    snapshot ring[REWIND_DEPTH];
    size_t count; /* of all that were ever taken */
} history;

void history_take(history *self, console *from);

/* Returns the console to the oldest snapshot, of which there must be one, and forgets them all. */
bool history_rewind(history *self, console *to);

void history_free(history *self);

#endif
