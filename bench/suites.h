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
void add_load_benchmarks(const recording *trace);
void add_state_benchmarks(const recording *trace);
void add_llvmpipe_benchmark(const recording *trace); /* only in a build with OSMesa */

void add_geometry_benchmarks(unsigned backend);
void add_rendering_benchmarks(unsigned backend);
void add_pack_benchmarks(unsigned backend);
void add_composing_benchmarks(unsigned backend);
void add_conversion_benchmarks(void);

#endif
