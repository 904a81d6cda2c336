/* emulator/GAME/scale:N: a whole frame of the libretro core, with ds3d (timed) and with DeSmuME's own 3D engine. The
 * two take turns, each pass boots the game afresh, and a figure is the mean over frames of each frame's least CPU time.
 */
#include "base/memory.h"
#include "base/report.h"
#include "harness.h"
#include "io/clock.h"
#include "io/options.h"
#include "least.h"
#include "libretro/frontend.h"

static const char *core_path = "build/ds3d_libretro.so", *rom_path;
static input_script script;
static uint64_t first = 705, count = 100, passes = 3;
static int interpreted;

static void time_pass(const char *engine, unsigned scale, least_times *times)
{
    char *resolution = format_text("desmume_internal_resolution=%ux%u", DS3D_WIDTH * scale, DS3D_HEIGHT * scale);
    const char *const options[] = {engine, resolution, interpreted ? "desmume_cpu_mode=interpreter" : NULL, NULL};

    bench_require(frontend_start(&(frontend_game){core_path, rom_path, NULL, options}), "the game does not start");
    for (uint32_t frame = 0; frame < first + count; frame++) {
        const double start = clock_thread_seconds();
        frontend_run(script_at(&script, frame), frame + 2 >= first);
        if (frame >= first)
            least_times_add(times, frame - first, clock_thread_seconds() - start);
    }
    frontend_stop();
    free(resolution);
}

static double compare_engines(bench_state *state, void *scale)
{
    least_times own = least_times_new(count), ours = least_times_new(count);

    for (uint64_t pass = 0; pass < passes; pass++) {
        time_pass("ds3d_engine=desmume", *(unsigned *)scale, &own);
        time_pass("ds3d_engine=ds3d", *(unsigned *)scale, &ours);
    }
    const double seconds = least_times_mean(&ours);
    bench_report(state, "desmume_ms", 1e3 * least_times_mean(&own));
    bench_report(state, "ds3d_ms", 1e3 * seconds);
    bench_report(state, "times_as_fast", least_times_mean(&own) / seconds);
    free(own.seconds);
    free(ours.seconds);
    return seconds;
}

int main(int argc, char **argv)
{
    static unsigned scales[] = {1, 2, 4};
    static const char *from_text, *count_text, *passes_text, *script_path;
    struct poptOption options[] = {
        OPTION_TEXT("core", '\0', &core_path, "FILE", "the core (default: build/ds3d_libretro.so)"),
        OPTION_TEXT("input", '\0', &script_path, "FILE", "buttons and touches, as for ds3d record"),
        OPTION_TEXT("from", '\0', &from_text, "N", "the first frame to time (default: 705)"),
        OPTION_TEXT("count", '\0', &count_text, "N", "how many frames to time (default: 100)"),
        OPTION_TEXT("passes", '\0', &passes_text, "N", "take each frame's least time in N passes (default: 3)"),
        OPTION_FLAG("interpreter", &interpreted, "interpret the game's code, and do not compile it"),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d-bench-emulator", "GAME.nds", "Times the whole emulator with each of its 3D engines.", 1, 1, options,
    };

    bench_initialize(&argc, argv);
    rom_path = options_parse(&syntax, argc, (const char **)argv)[0];
    if (!options_number("--from", from_text, 0, SCRIPT_LAST_FRAME, &first) ||
        !options_number("--count", count_text, 1, 100000, &count) ||
        !options_number("--passes", passes_text, 1, 10000, &passes) || !frontend_check_rom(rom_path) ||
        (script_path && !frontend_read_script(script_path, &script)))
        return STATUS_BAD_INPUT;

    const char *slash = strrchr(rom_path, '/');
    for (size_t i = 0; i < sizeof scales / sizeof *scales; i++)
        bench_add_self_timed(compare_engines, &scales[i], "emulator/%s/scale:%u", slash ? slash + 1 : rom_path,
                             scales[i]);
    bench_run_all();
    return STATUS_OK;
}
