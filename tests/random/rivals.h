/* Several engines, differently configured, that are fed the same records and must agree with the first. */
#ifndef RANDOM_RIVALS_H
#define RANDOM_RIVALS_H

#include "support/choices.h"
#include "trace/expect.h"
#include "trace/player.h"

enum { MOST_RIVALS = 10 };

/* All zero is a set of none. */
typedef struct rivals {
    size_t count;
    trace_player *players[MOST_RIVALS];
    ds3d_config common;                        /* the scale, extra columns and flags of all that are added */
    uint32_t pack;                             /* which texture pack they get, or 0 */
    choices splits;                            /* of frames into calls and bands */
    char disagreement[2 * TRACE_MESSAGE_SIZE]; /* the first, or empty */
} rivals;

/* One with several bands renders its rows in pieces of any size and order, and skips a frame that it is told is
 * unchanged. Planes are compared among those that keep them. Aborts if the engine refuses. */
void rivals_add(rivals *self, unsigned backend, unsigned bands, unsigned flags);
void rivals_free(rivals *self);

/* A record_sink. At a vertical blank it compares all that the CPU can read, the polygons and the pixels. */
void rivals_apply(void *user, const trace_record *record);

#endif
