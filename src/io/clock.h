/* Clocks for progress lines, `--time`, the render threads and the benchmarks. */
#ifndef IO_CLOCK_H
#define IO_CLOCK_H

/* Seconds on a clock that never goes back. */
double clock_seconds(void);

/* Seconds of processor time that the calling thread has had. */
double clock_thread_seconds(void);

#endif
