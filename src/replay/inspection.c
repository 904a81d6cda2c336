/* Runs ahead to the frame in fast forward, goes back a few swaps, and plays those again under the inspector. */
#include "inspection.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/report.h"
#include "inspect/fast_forward.h"

/* Plays from the point to which the seeker has gone back, with the inspector watching every command. */
static void play_inspected(const replay *played, trace_seeker *seeker, inspector *seen, inspect_pixel *pixel)
{
    trace_record record;

    while (played->player->frames <= seeker->frame && trace_seeker_read(seeker, &record)) {
        if (trace_draws_part(&record) && played->player->frames < seeker->frame)
            continue;
        if (pixel)
            inspector_apply_probing(seen, &record, seeker->frame, pixel);
        else
            inspector_apply(seen, &record);
        if (trace_ends_frame(&record))
            input_show_progress(played->input, played->player->frames);
    }
}

bool inspect_replay(const replay *played, inspector *seen, uint64_t frame, inspect_pixel *pixel)
{
    inspect_fast_forward *forward = allocate(sizeof *forward);
    const trace_follower follower = inspect_fast_forward_start(forward, seen);
    trace_seeker seeker = replay_run_ahead(played, frame, &follower);

    inspect_fast_forward_free(forward);
    free(forward);
    play_inspected(played, &seeker, seen, pixel);
    trace_seeker_free(&seeker);
    input_reader(played->input)->guest = NULL; /* the rest is of later frames */
    if (played->player->frames <= frame)
        return replay_lacks_frame(played, frame);
    return input_finish(played->input) &&
           (!inspector_failure(seen) ||
            report("%s: frame %" PRIu64 ": %s", input_name(played->input), frame, inspector_failure(seen)));
}

bool inspection_open(inspection *self, const char *path, uint64_t frame, inspect_pixel *pixel)
{
    const ds3d_config config = {.size = sizeof config, .bands = 1};

    if (!replay_open(&self->replay, path, &config))
        return false;
    self->inspector = require_allocated(inspector_new(self->replay.player));
    input_reader(self->replay.input)->guest = &self->guest;
    if (!inspect_replay(&self->replay, self->inspector, frame, pixel))
        return false;
    inspector_get_frame(self->inspector, &self->frame);
    self->frame.guest = &self->guest;
    return true;
}

bool inspection_close(inspection *self)
{
    if (!self->inspector)
        return true;
    inspector_free(self->inspector);
    self->inspector = NULL;
    guest_free(&self->guest);
    return replay_close(&self->replay);
}
