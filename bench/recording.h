/* Benchmarks play traces from memory, so that reading them is not timed. */
#ifndef BENCH_RECORDING_H
#define BENCH_RECORDING_H

#include "io/recording.h"
#include "trace/player.h"

/* A new player. If there can be none, the program says so and exits. */
trace_player *bench_player(unsigned backend, unsigned flags, unsigned bands);

#endif
