/* Where a saved state holds a rendering register, so that the page can edit one which a recording began with. */
#ifndef VIEWER_STATE_REGISTER_H
#define VIEWER_STATE_REGISTER_H

#include "gx/commands.h"

enum { STATE_REGISTER_COPIES = 2 }; /* the processor's, and the renderer's */

typedef struct state_register {
    uint32_t offsets[STATE_REGISTER_COPIES];
    uint32_t mask; /* a state with any other bit set is refused */
} state_register;

/* For a register, or an entry of a table. Returns false if memory is short. */
bool state_register_find(state_register *found, const gx_register *which, unsigned entry);

#endif
