/* Reaches a late frame at the cost of geometry alone, for a caller that must watch that frame's list being made.
 *
 * The list can be any number of frames old, and the trace cannot be read twice. So the seeker runs ahead to the frame,
 * keeping a snapshot from a few swaps ago and the records since. Then it goes back, and yields those records again.
 *
 *     trace_seeker seeker = {.reader = reader, .player = player, .frame = wanted};
 *     while (trace_seeker_run_ahead(&seeker))
 *         continue;
 *     while (trace_seeker_read(&seeker, &record))
 *         ...
 *     trace_seeker_free(&seeker); */
#ifndef TRACE_SEEKER_H
#define TRACE_SEEKER_H

#include "player.h"
#include "reader.h"

enum { TRACE_SEEKER_MARKS = 2 };

/* For a caller with state of its own that depends on earlier records. The last two return false if memory is short. */
typedef struct trace_follower {
    void (*apply)(void *user, const trace_record *record); /* in place of trace_player_apply, while running ahead */
    bool (*can_save)(void *user); /* asked before each mark but the first, which is at the trace's start */
    bool (*save)(void *user, unsigned mark);
    bool (*restore)(void *user, unsigned mark); /* after the player has gone back */
    void *user;
} trace_follower;

/* A moment to go back to, and what has happened since, up to the next mark. */
typedef struct trace_mark {
    trace_snapshot snapshot;
    trace_tape tape;
    unsigned swaps;
} trace_mark;

typedef struct trace_seeker {
    trace_reader *reader;
    trace_player *player;
    uint64_t frame;
    const trace_follower *follower; /* may be null */

    uint64_t marks_made; /* mark number n is marks[n % 2] */
    trace_mark marks[TRACE_SEEKER_MARKS];
} trace_seeker;

/* Plays one frame, and returns true; or goes back, and returns false. Texture memory stays as it is then: at the end of
 * the frame before the wanted one, or earlier if the records to keep grow too many. */
bool trace_seeker_run_ahead(trace_seeker *seeker);

/* Whether the player has gone back to a later moment than the trace's start. */
static inline bool trace_seeker_skipped(const trace_seeker *seeker) { return seeker->marks_made > TRACE_SEEKER_MARKS; }

/* As trace_read. Of the records that it has run through, it yields those that reach the engine or end a frame. */
bool trace_seeker_read(trace_seeker *seeker, trace_record *record);

void trace_seeker_free(trace_seeker *seeker);

#endif
