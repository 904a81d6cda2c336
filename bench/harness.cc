#include "harness.h"

#include <benchmark/benchmark.h>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

struct bench_state {
    benchmark::State &library;
};

template <typename Run> static benchmark::internal::Benchmark *add(Run run, const char *format, va_list arguments)
{
    char name[256];
    std::vsnprintf(name, sizeof name, format, arguments);
    return benchmark::RegisterBenchmark(name, run)->Unit(benchmark::kMicrosecond);
}

void bench_initialize(int *argc, char **argv) { benchmark::Initialize(argc, argv); }

void bench_add(bench_function *function, const void *argument, const char *name, ...)
{
    const auto run = [=](benchmark::State &library) {
        bench_state state{library};
        function(&state, argument);
    };
    va_list arguments;
    va_start(arguments, name);
    add(run, name, arguments);
    va_end(arguments);
}

void bench_add_self_timed(bench_timed_function *function, void *argument, const char *name, ...)
{
    const auto run = [=](benchmark::State &library) {
        bench_state state{library};
        while (library.KeepRunning())
            library.SetIterationTime(function(&state, argument));
    };
    va_list arguments;
    va_start(arguments, name);
    add(run, name, arguments)->UseManualTime()->Iterations(1);
    va_end(arguments);
}

void bench_run_all(void)
{
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}

bool bench_keep_running(bench_state *state) { return state->library.KeepRunning(); }

void bench_fail(const char *cause)
{
    std::fprintf(stderr, "ds3d-bench: %s\n", cause);
    std::exit(EXIT_FAILURE);
}

void bench_report(bench_state *state, const char *name, double value) { state->library.counters[name] = value; }

void bench_report_each(bench_state *state, const char *name, double count)
{
    using benchmark::Counter;
    state->library.counters[name] = Counter(count, Counter::kIsIterationInvariantRate | Counter::kInvert);
}
