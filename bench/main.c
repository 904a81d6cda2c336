#include "base/report.h"
#include "io/options.h"
#include "suites.h"

bench_settings settings;

static bool add_trace(const char *path)
{
    const recording *trace = recording_load(path);

    if (!trace)
        return false;
    add_frame_benchmarks(trace);
#if defined(HAVE_OSMESA)
    add_llvmpipe_benchmark(trace);
#endif
    add_load_benchmarks(trace);
    add_state_benchmarks(trace);
    return true;
}

int main(int argc, char **argv)
{
    static const char *passes_text;
    static int reports_dirty;
    struct poptOption options[] = {
        OPTION_TEXT("passes", '\0', &passes_text, "N", "take each frame's least time in N passes (default: 5)"),
        OPTION_FLAG("report-dirty", &reports_dirty, "tell the renderer of texture uploads"),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d-bench",
        "[TRACE...]",
        "Times the engine's parts, and whole frames of the traces given.\n"
        "It also takes Google Benchmark's options, such as --benchmark_filter=REGEX; --help lists those, and -h these.",
        0,
        ANY_NUMBER,
        options,
    };
    uint64_t passes = 5;

    bench_initialize(&argc, argv);
    const char **paths = options_parse(&syntax, argc, (const char **)argv);
    if (!options_number("--passes", passes_text, 1, 10000, &passes))
        return STATUS_BAD_INPUT;
    settings = (bench_settings){(unsigned)passes, reports_dirty ? DS3D_REPORTS_DIRTY : 0};

    for (; *paths; paths++)
        if (!add_trace(*paths))
            return STATUS_BAD_INPUT;
    for (unsigned rank = 0; ds3d_usable_backend(rank) != 0; rank++) {
        add_geometry_benchmarks(ds3d_usable_backend(rank));
        add_rendering_benchmarks(ds3d_usable_backend(rank));
        add_pack_benchmarks(ds3d_usable_backend(rank));
        add_composing_benchmarks(ds3d_usable_backend(rank));
    }
    add_conversion_benchmarks();
    bench_run_all();
    return STATUS_OK;
}
