/* Runs the game frame by frame, starts the core's recorder shortly before the first wanted frame, and writes the files.
 */
#include "session.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/minmax.h"
#include "base/report.h"
#include "frontend.h"
#include "io/progress.h"
#include "io/trace_output.h"

/* A game at 15 frames a second starts a list up to this many frames before it is last shown. */
enum { LEAD_IN = 8 };

typedef struct session {
    session_plan plan;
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
    report("%s: the program draws no 3D in frame%s %" PRIu32 "%s%.0" PRIu32, self->plan.rom_path,
           self->plan.end - self->plan.first > 1 ? "s" : "", self->plan.first,
           self->plan.end - self->plan.first > 1 ? " to " : "",
           self->plan.end - self->plan.first > 1 ? self->plan.end - 1 : 0);
    if (self->last_with_3d >= 0)
        return report("it last drew some in frame %" PRId64 ": try an earlier --from", self->last_with_3d);
    return report("try a later --from, or --input if it waits for a button; --screenshot without -o shows its screens");
}

static bool play(session *self)
{
    const char *const trace_path = self->plan.trace_path, *const screenshot_path = self->plan.screenshot_path;
    const uint32_t lead_in = MIN(self->plan.first, LEAD_IN);

    for (uint32_t frame = 0; frame < self->plan.end; frame++) {
        if (trace_path && frame == self->plan.first - lead_in && !start_recording(self, lead_in))
            return false;

        const unsigned kind =
            frontend_run(script_at(&self->plan.script, frame), screenshot_path && frame == self->plan.end - 1);
        if (kind == DS3D_CORE_STOPPED && trace_path && frame >= self->plan.first)
            return report("%s: the console has crashed or gone to sleep by frame %" PRIu32 ": record earlier frames",
                          self->plan.rom_path, frame);
        if (kind == DS3D_CORE_DREW_3D)
            self->last_with_3d = frame;
        if (!write_pending(self))
            return false;
        if (progress_due())
            progress_show("%3" PRIu64 "%%  frame %" PRIu32 " of %" PRIu32 "%s", (uint64_t)frame * 100 / self->plan.end,
                          frame, self->plan.end, trace_path && frame >= self->plan.first ? ", recording" : "");
    }
    progress_clear();
    if (trace_path && !(frontend_record(NULL) && write_pending(self)))
        return false;
    return !trace_path || self->last_with_3d >= self->plan.first || refuse_no_3d(self);
}

/* Both files are opened before the game runs, so that a wrong path costs no wait, and neither is kept alone. */
static bool play_to_files(session *self)
{
    const char *const trace_path = self->plan.trace_path, *const screenshot_path = self->plan.screenshot_path;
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

bool session_record(const session_plan *plan)
{
    session self = {.plan = *plan, .last_with_3d = -1};
    const bool good = play_to_files(&self);

    free(self.pending.at);
    return good;
}
