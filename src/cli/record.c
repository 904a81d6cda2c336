/* `ds3d record`: runs a ROM in the libretro core, and keeps a trace of some frames and a picture of both screens. */
#include <inttypes.h>

#include "base/memory.h"
#include "base/report.h"
#include "commands.h"
#include "io/options.h"
#include "io/progress.h"
#include "libretro/find_core.h"
#include "libretro/frontend.h"
#include "trace_output.h"

/* A game at 15 frames a second starts a list up to this many frames before it is last shown. */
enum { LEAD_IN = 8, MOST_FRAMES = 1000000 };

static const char *trace_path, *screenshot_path, *core_path, *from_text, *count_text, *script_path, *state_path;
static const char **option_texts;
static int untimed, interpreted;

typedef struct session {
    const char *rom_path;
    uint32_t first, end; /* the frames to keep */
    input_script script;
    trace_output trace;
    /* The trace's latest bytes. They are written between frames, since the core prints to standard output too. */
    byte_array pending;
    int64_t last_with_3d; /* a frame, or -1 */
} session;

static int keep_bytes(void *user, const void *bytes, size_t count)
{
    session *self = user;

    if (!byte_array_add(&self->pending, bytes, count))
        exit_out_of_memory();
    return 1;
}

static bool write_pending(session *self)
{
    const size_t size = self->pending.count;

    self->pending.count = 0;
    return size == 0 || trace_output_write(&self->trace, self->pending.at, size);
}

static bool start_recording(session *self, uint32_t lead_in)
{
    const ds3d_record_output output = {.size = sizeof output, .write = keep_bytes, .user = self, .lead_in = lead_in};

    return frontend_record(&output) || report("only the ds3d engine records: leave out ds3d_engine=desmume");
}

static bool refuse_no_3d(const session *self)
{
    report("%s: the program draws no 3D in frame%s %" PRIu32 "%s%.0" PRIu32, self->rom_path,
           self->end - self->first > 1 ? "s" : "", self->first, self->end - self->first > 1 ? " to " : "",
           self->end - self->first > 1 ? self->end - 1 : 0);
    if (self->last_with_3d >= 0)
        return report("it last drew some in frame %" PRId64 ": try an earlier --from", self->last_with_3d);
    return report("try a later --from, or --input if it waits for a button; --screenshot without -o shows its screens");
}

static bool play(session *self)
{
    const uint32_t lead_in = MIN(self->first, LEAD_IN);

    for (uint32_t frame = 0; frame < self->end; frame++) {
        if (trace_path && frame == self->first - lead_in && !start_recording(self, lead_in))
            return false;

        const unsigned kind = frontend_run(script_at(&self->script, frame), screenshot_path && frame == self->end - 1);
        if (kind == DS3D_CORE_STOPPED && trace_path && frame >= self->first)
            return report("%s: the console has crashed or gone to sleep by frame %" PRIu32 ": record earlier frames",
                          self->rom_path, frame);
        if (kind == DS3D_CORE_DREW_3D)
            self->last_with_3d = frame;
        if (!write_pending(self))
            return false;
        if (progress_due())
            progress_show("%3" PRIu64 "%%  frame %" PRIu32 " of %" PRIu32 "%s", (uint64_t)frame * 100 / self->end,
                          frame, self->end, trace_path && frame >= self->first ? ", recording" : "");
    }
    progress_clear();
    if (trace_path && !(frontend_record(NULL) && write_pending(self)))
        return false;
    return !trace_path || self->last_with_3d >= self->first || refuse_no_3d(self);
}

/* Both files are opened before the game runs, so that a wrong path costs no wait, and neither is kept alone. */
static bool play_to_files(session *self)
{
    output_file screenshot;

    if (screenshot_path && !output_open(&screenshot, screenshot_path))
        return false;
    const bool has_trace = trace_path && trace_output_open(&self->trace, trace_path);
    bool good = (has_trace || !trace_path) && play(self);
    good = good && (!screenshot_path || png_file_put(&screenshot, frontend_screens()));
    if (has_trace)
        good = trace_output_close(&self->trace, good);
    return screenshot_path ? output_close(&screenshot, good) : good;
}

static bool run_core(session *self, const char *core)
{
    ARRAY(const char *) options = {0};

    if (untimed)
        ARRAY_APPEND(options, "ds3d_timing=disable");
    if (interpreted)
        ARRAY_APPEND(options, "desmume_cpu_mode=interpreter");
    for (const char **given = option_texts; given && *given; given++)
        ARRAY_APPEND(options, *given);
    ARRAY_APPEND(options, NULL);

    const bool good =
        frontend_start(&(frontend_game){core, self->rom_path, state_path, options.at}) && play_to_files(self);
    frontend_stop();
    free((void *)options.at);
    return good;
}

static bool check_outputs(const char *rom_path, const char *core)
{
    const char *const outputs[] = {trace_path, screenshot_path}, *const inputs[] = {rom_path, core, state_path,
                                                                                    script_path};

    for (size_t out = 0; out < 2; out++)
        for (size_t in = 0; in < sizeof inputs / sizeof *inputs; in++)
            if (outputs[out] && inputs[in] && !output_spares(outputs[out], inputs[in]))
                return false;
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

    session self = {
        .rom_path = rom_path, .first = (uint32_t)first, .end = (uint32_t)(first + count), .last_with_3d = -1};
    char *core = NULL;
    const bool good = frontend_check_rom(rom_path) &&
                      (!script_path || frontend_read_script(script_path, &self.script)) &&
                      (core = core_path ? format_text("%s", core_path) : find_core()) &&
                      check_outputs(rom_path, core) && run_core(&self, core);
    free(core);
    free(self.script.at);
    free(self.pending.at);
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
