/* `ds3d record`: runs a ROM in the libretro core, and keeps a trace of some frames and a picture of both screens. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/report.h"
#include "commands.h"
#include "io/options.h"
#include "io/output.h"
#include "libretro/find_core.h"
#include "libretro/frontend.h"
#include "libretro/session.h"

enum { MOST_FRAMES = 1000000 };

static const char *trace_path, *screenshot_path, *core_path, *from_text, *count_text, *script_path, *state_path;
static const char **option_texts, **cheat_paths;
static int untimed, interpreted;

static bool run_core(const session_plan *plan, const char *core)
{
    ARRAY(const char *) options = {0};

    if (untimed)
        ARRAY_APPEND(options, "ds3d_timing=disable");
    if (interpreted)
        ARRAY_APPEND(options, "desmume_cpu_mode=interpreter");
    for (const char **given = option_texts; given && *given; given++)
        ARRAY_APPEND(options, *given);
    ARRAY_APPEND(options, NULL);

    bool good = frontend_start(&(frontend_game){core, plan->rom_path, state_path, options.at});
    for (const char **path = cheat_paths; good && path && *path; path++)
        good = frontend_add_cheat(*path);
    good = good && session_record(plan);
    frontend_stop();
    free((void *)options.at);
    return good;
}

static bool check_outputs(const char *rom_path, const char *core)
{
    const char *const outputs[] = {trace_path, screenshot_path}, *const inputs[] = {rom_path, core, state_path,
                                                                                    script_path};

    for (size_t out = 0; out < 2; out++) {
        for (size_t in = 0; in < sizeof inputs / sizeof *inputs; in++)
            if (outputs[out] && inputs[in] && !output_spares(outputs[out], inputs[in]))
                return false;
        for (const char **path = cheat_paths; outputs[out] && path && *path; path++)
            if (!output_spares(outputs[out], *path))
                return false;
    }
    return !trace_path || !screenshot_path || output_differ(trace_path, screenshot_path);
}

static bool record(const char *rom_path)
{
    uint64_t first = 0, count = 1;

    if (!trace_path && !screenshot_path)
        return report("record: nothing to do without -o TRACE or --screenshot FILE\nTry 'ds3d record --help'.");
    if (!options_number("--from", from_text, 0, SCRIPT_LAST_FRAME, &first) ||
        !options_number("--count", count_text, 1, MOST_FRAMES, &count))
        return false;

    session_plan plan = {.rom_path = rom_path,
                         .trace_path = trace_path,
                         .screenshot_path = screenshot_path,
                         .first = (uint32_t)first,
                         .end = (uint32_t)(first + count)};
    char *core = NULL;
    const bool good = frontend_check_rom(rom_path) &&
                      (!script_path || frontend_read_script(script_path, &plan.script)) &&
                      (core = core_path ? format_text("%s", core_path) : find_core()) &&
                      check_outputs(rom_path, core) && run_core(&plan, core);
    free(core);
    free(plan.script.at);
    return good;
}

int command_record(int argc, const char **argv)
{
    struct poptOption options[] = {
        OPTION_TEXT("output", 'o', &trace_path, "TRACE", "the trace to write; compressed if it ends in .zst"),
        OPTION_TEXT("from", '\0', &from_text, "N", "the first frame to keep, at 60 a second (default: 0)"),
        OPTION_TEXT("count", '\0', &count_text, "N", "how many frames to keep (default: 1)"),
        OPTION_TEXT("screenshot", '\0', &screenshot_path, "FILE", "a PNG of both screens in the last of those frames"),
        OPTION_TEXT("input", '\0', &script_path, "FILE", "lines such as '60-63 A' and '330-337 touch 128 140'"),
        OPTION_TEXT("state", '\0', &state_path, "FILE", "start from this save state, and count frames from there"),
        {"cheat", '\0', POPT_ARG_ARGV, (void *)&cheat_paths, 0, "run the Action Replay code in this file", "FILE"},
        OPTION_FLAG("untimed", &untimed, "3D commands take no time"),
        OPTION_FLAG("interpreter", &interpreted, "interpret the game's code, and do not compile it"),
        {"option", '\0', POPT_ARG_ARGV, (void *)&option_texts, 0, "set one of the core's options", "KEY=VALUE"},
        OPTION_TEXT("core", '\0', &core_path, "FILE", "the libretro core (default: the built or installed one)"),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d record", "GAME.nds", "Runs a ROM in an emulator without a window, and records a trace of its 3D.", 1, 1,
        options,
    };

    return record(options_parse(&syntax, argc, argv)[0]) ? STATUS_OK : STATUS_BAD_INPUT;
}
