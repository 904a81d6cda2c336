/* Each frame's least time over several passes through a trace, which is what is left when the noise is taken away. */
#ifndef BENCH_LEAST_H
#define BENCH_LEAST_H

#include <stddef.h>

typedef struct least_times {
    double *seconds; /* 0 until a frame has a time */
    size_t frame_count;
} least_times;

least_times least_times_new(size_t frame_count);
void least_times_add(least_times *times, size_t frame, double seconds);
double least_times_mean(const least_times *times);
double least_times_worst(const least_times *times);

#endif
