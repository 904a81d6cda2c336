/* The groups of benchmarks, one to a file. */
#ifndef BENCH_SUITES_H
#define BENCH_SUITES_H

#include "harness.h"
#include "recording.h"

typedef struct bench_settings {
    unsigned passes; /* through a trace, in each run of a benchmark */
    unsigned flags;  /* of ds3d_config */
} bench_settings;

extern bench_settings settings;

void add_frame_benchmarks(const recording *trace);

#endif
