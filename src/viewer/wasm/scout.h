/* Runs through a trace at the cost of geometry alone, and leaves checkpoints behind.
 *
 * An edit spoils the next checkpoint, which is then made again from the one before. If it comes out as it was, which is
 * usual, all the later ones still hold. If not, they are adjusted at once by an estimate (checkpoint_carry_over), and
 * then made again one by one. */
#ifndef VIEWER_SCOUT_H
#define VIEWER_SCOUT_H

#include "checkpoint.h"

/* A checkpoint is made just before a blank that carries out a swap. The list that is shown two such blanks later began
 * after it, and so can be watched whole. */
enum { SCOUT_LEAD = 3 };

typedef struct waypoint {
    checkpoint *kept;
    bool follows;   /* it is what playing on from the one before gives */
    bool is_edited; /* it does not, because of an edit between the two */
} waypoint;

/* It must stay at one address. */
typedef struct scout {
    trace_memory trace;
    const overlay *edits;
    overlay_reader reader;
    inspect_fast_forward forward;

    size_t spacing;            /* the fewest bytes of the trace between two waypoints; the caller may change it */
    ARRAY(waypoint) waypoints; /* the first is the trace's start */
    bool has_ended;            /* it has played on from the last, and found no place for another */
    uint64_t frames_seen;      /* with any edits */
    uint64_t first_picture;    /* the first frame that had a polygon, or UINT64_MAX while it has seen none */

    checkpoint recent[SCOUT_LEAD];
} scout;

/* These three return false if memory is short. A record that cannot be played only ends the scout's way. */
bool scout_start(scout *self, trace_memory trace, const overlay *edits);

/* Makes one checkpoint: what a seek to `frame` needs first, or else the earliest that is missing or in doubt. */
bool scout_step(scout *self, uint64_t frame);

/* Sets `start` to a checkpoint shortly before a frame, from which its list can be watched whole. */
bool scout_approach(scout *self, uint64_t frame, checkpoint **start);

void scout_note_edit(scout *self, uint32_t offset);

/* Whether a seek would show all the edits, at least by an estimate; and whether it would be exact. */
bool scout_can_approach(const scout *self, uint64_t frame);
bool scout_is_sure_of(const scout *self, uint64_t frame);

/* How much of the trace it is sure of, from 0 to 1. At 1 it has no more to do. */
double scout_progress(const scout *self);

void scout_free(scout *self);

#endif
