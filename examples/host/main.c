/* A very small emulator around ds3d, with a trace in the place of a ROM. docs/embedding.md walks through it. */
#include <inttypes.h>
#include <stdlib.h>

#include "cli/options.h"
#include "cli/output.h"
#include "cli/recording.h"
#include "cli/report.h"
#include "rewind.h"
#include "trace/crc32.h"

/* Rewinding and recording start here: the render thread is drawing, and the game is in the middle of its next list. */
enum { HOTKEY_LINE = 220, LAST_VISIBLE_LINE = DS3D_HEIGHT - 1 };

/* A game that makes no progress for this many refreshes has hung, as it does if it never powers the engine on. */
enum { PATIENCE = 600 };

typedef struct session {
    console console;
    history history;
    uint64_t rewind_at, record_at; /* frames of the trace, or NEVER */
    output_file trace_file;
} session;

static int write_trace(void *file, const void *bytes, size_t count) { return output_write(file, bytes, count); }

static void start_recording(session *self)
{
    const ds3d_record_output output = {.size = sizeof output, .write = write_trace, .user = &self->trace_file};
    const size_t size = ds3d_recorder_size(&output);
    gpu3d *gpu = &self->console.gpu;

    gpu->recorder = ds3d_record_start(allocate(size), size, gpu->geometry, &gpu->config, &output);
}

static bool stop_recording(session *self)
{
    ds3d_recorder *recorder = self->console.gpu.recorder;
    const bool recorded = ds3d_record_stop(recorder);

    free(recorder);
    return recorded;
}

static bool handle_hotkeys(session *self)
{
    const uint64_t finished = self->console.state.game.finished_frames;

    if (finished >= self->record_at && !self->console.gpu.recorder)
        start_recording(self);
    history_take(&self->history, &self->console);
    if (finished < self->rewind_at)
        return true;
    self->rewind_at = NEVER;
    return history_rewind(&self->history, &self->console) || report("the engine refused its own state");
}

/* A long list takes more than one refresh, and the screen then shows the old frame again. */
static bool play(session *self, const char *path, uint64_t frame_count)
{
    console *ds = &self->console;
    const game *program = &ds->state.game;

    for (uint64_t shown = 0, waited = 0; shown < frame_count;) {
        console_run_to_line(ds, HOTKEY_LINE);
        if (!handle_hotkeys(self))
            return false;
        console_run_to_line(ds, LAST_VISIBLE_LINE);
        if (program->finished_frames != shown && program->finished_frames > 0)
            printf("frame %" PRIu64 ": CRC %08" PRIX32 "\n", program->finished_frames - 1,
                   trace_crc32(ds->screen[0], TRACE_PIXELS));
        waited = program->finished_frames == shown ? waited + 1 : 0;
        if (waited > PATIENCE)
            return report("%s: the game hangs in frame %" PRIu64, path, shown);
        shown = program->finished_frames;
    }
    printf("%" PRIu64 " DMA bursts, %" PRIu64 " stalls, %" PRIu64 " FIFO interrupts\n", ds->bursts, ds->stalls,
           ds->interrupts);
    return true;
}

static bool run(session *self, const char *path, const recording *rom)
{
    for (size_t i = 0; i < rom->record_count; i++)
        if (!game_can_play(&rom->records[i]))
            return report("%s: no game could do what its %s record says", path, rom->records[i].tag);
    if (self->record_at != NEVER && self->record_at >= rom->frame_count)
        return report("%s: there is no frame %" PRIu64 " to record from", path, self->record_at);
    if (!gpu3d_init(&self->console.gpu))
        return report("out of memory or threads");
    self->console.state.game =
        (game){.frame_start = rom->records, .next = rom->records, .end = rom->records + rom->record_count};

    const bool played = play(self, path, rom->frame_count);
    const bool recorded = self->record_at == NEVER || stop_recording(self);
    gpu3d_free(&self->console.gpu);
    history_free(&self->history);
    return played && recorded;
}

int main(int argc, char **argv)
{
    static session self;
    static const recording *rom;
    static const char *rewind_text, *record_path, *from_text;
    struct poptOption options[] = {
        OPTION_TEXT("rewind", '\0', &rewind_text, "N", "while the game sends frame N, go back three refreshes"),
        OPTION_TEXT("record", '\0', &record_path, "FILE", "record a trace of the running game"),
        OPTION_TEXT("from", '\0', &from_text, "N", "start recording while the game sends frame N (default: 0)"),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "host", "TRACE", "Plays a trace on a very small emulator, and prints the CRC of each frame.", 1, 1, options};
    const char *path = options_parse(&syntax, argc, (const char **)argv)[0];

    self.rewind_at = NEVER;
    if (!options_number("--rewind", rewind_text, 0, UINT32_MAX, &self.rewind_at) ||
        !options_number("--from", from_text, 0, UINT32_MAX, &self.record_at) || !(rom = recording_load(path)))
        return STATUS_BAD_INPUT;
    if (!record_path)
        self.record_at = NEVER;

    const bool played = record_path ? output_spares(record_path, path) && output_open(&self.trace_file, record_path) &&
                                          output_close(&self.trace_file, run(&self, path, rom))
                                    : run(&self, path, rom);
    return played && output_finish_stdout() ? STATUS_OK : STATUS_BAD_INPUT;
}
