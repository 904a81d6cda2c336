/* Plays the game that the front end has started, and keeps a trace of some frames and a picture of both screens.
 * `ds3d record` calls it. */
#ifndef LIBRETRO_SESSION_H
#define LIBRETRO_SESSION_H

#include "script.h"

typedef struct session_plan {
    const char *rom_path;                     /* for messages */
    const char *trace_path, *screenshot_path; /* either may be null */
    uint32_t first, end;                      /* the first frame to keep, and the one after the last */
    input_script script;
} session_plan;

/* Reports its own errors, and then keeps neither file. */
bool session_record(const session_plan *plan);

#endif
