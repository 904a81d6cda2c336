/* Google Benchmark behind a C interface, so that the benchmarks themselves are C. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_state bench_state;
typedef void bench_function(bench_state *state, const void *argument);
typedef double bench_timed_function(bench_state *state, void *argument);

/* Takes Google Benchmark's own options out of the arguments. */
void bench_initialize(int *argc, char **argv);

/* Adds a benchmark that loops while bench_keep_running is true, and is timed by the library. The name is a
 * printf format. */
__attribute__((format(printf, 3, 4))) void bench_add(bench_function *function, const void *argument, const char *name,
                                                     ...);

/* Adds one that times itself: it is called once, and returns its figure in seconds. */
__attribute__((format(printf, 3, 4))) void bench_add_self_timed(bench_timed_function *function, void *argument,
                                                                const char *name, ...);

void bench_run_all(void);

bool bench_keep_running(bench_state *state);

__attribute__((noreturn)) void bench_fail(const char *cause);

/* Ends the program if a benchmark is not measuring what it says. */
static inline void bench_require(bool condition, const char *otherwise)
{
    if (!condition)
        bench_fail(otherwise);
}

/* Reports a figure beside the time. */
void bench_report(bench_state *state, const char *name, double value);

/* Reports the time for each of the `count` things that one turn of the loop handles. Call it after the loop. */
void bench_report_each(bench_state *state, const char *name, double count);

#ifdef __cplusplus
}
#endif

#endif
