/* A trace's input records in memory, so that reading it is not timed. */
#ifndef BENCH_RECORDING_H
#define BENCH_RECORDING_H

#include "trace/player.h"

typedef struct recording {
    char *name; /* the file's, without folder or suffix */
    trace_record *records;
    size_t record_count, frame_count;
} recording;

/* Returns null, after reporting why, for a trace that is malformed or has no frames. It is never freed. */
recording *recording_load(const char *path);

/* A new player. If there can be none, the program says so and exits. */
trace_player *bench_player(unsigned backend, unsigned flags, unsigned bands);

#endif
