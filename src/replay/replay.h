/* Plays a trace file: a reader, a player and its render threads, with progress and errors on standard error.
 * Every subcommand that needs a frame starts here. */
#ifndef REPLAY_REPLAY_H
#define REPLAY_REPLAY_H

#include "io/input.h"
#include "io/png_file.h"
#include "io/pool.h"
#include "trace/seeker.h"

typedef struct replay {
    trace_input *input;
    trace_player *player;
    band_pool *pool;
    bool keeps_time; /* the caller may set this: reading the clock costs more than most records do */
    double seconds;  /* spent in the engine by the calls below */
} replay;

/* Both report their own errors. Closing returns false if the trace was found to be malformed. */
bool replay_open(replay *self, const char *path, const ds3d_config *config);
bool replay_close(replay *self);

/* Plays on through the next vertical blank, rendering nothing. Returns false at the trace's end or an error. */
bool replay_next_frame(replay *self);

/* Plays on through the vertical blank of a frame, counted from 0, and draws no part of an earlier one. Reports a trace
 * that is too short. */
bool replay_seek(replay *self, uint64_t frame);

/* Returns a seeker that has run ahead to a frame and gone back. `follower` may be null. */
trace_seeker replay_run_ahead(const replay *self, uint64_t frame, const trace_follower *follower);

/* Reports that the trace has ended without that frame, unless it is malformed. Returns false. */
bool replay_lacks_frame(const replay *self, uint64_t frame);

/* Renders the frame of the vertical blank just played. */
void replay_render(replay *self);

/* A copy of the rows last rendered. */
rgba_image replay_image(const replay *self);

#endif
