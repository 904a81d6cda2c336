/* Passes records from the reader to the player, frame by frame, and keeps the time that the engine takes. */
#include "replay.h"

#include <inttypes.h>

#include "base/report.h"
#include "io/clock.h"

static bool start_player(replay *self, const ds3d_config *config)
{
    self->player = trace_player_new(config);
    if (!self->player)
        return report("out of memory");
    self->pool = pool_new(config->bands);
    if (self->pool)
        self->player->scheduler = pool_scheduler(self->pool);
    return self->pool != NULL;
}

bool replay_open(replay *self, const char *path, const ds3d_config *config)
{
    *self = (replay){.input = input_open(path)};
    if (!self->input)
        return false;
    if (start_player(self, config))
        return true;
    replay_close(self);
    return false;
}

bool replay_close(replay *self)
{
    pool_free(self->pool);
    trace_player_free(self->player);
    return input_close(self->input);
}

static double read_clock(const replay *self) { return self->keeps_time ? clock_seconds() : 0; }

static bool play_frame(replay *self, bool is_wanted)
{
    trace_reader *reader = input_reader(self->input);
    trace_record record;

    input_show_progress(self->input, self->player->frames);
    while (trace_read(reader, &record)) {
        const double start = read_clock(self);
        (is_wanted ? trace_player_apply : trace_player_pass)(self->player, &record);
        self->seconds += read_clock(self) - start;
        if (trace_ends_frame(&record))
            return true;
    }
    return false;
}

bool replay_next_frame(replay *self) { return play_frame(self, true); }

bool replay_seek(replay *self, uint64_t frame)
{
    while (self->player->frames <= frame)
        if (!play_frame(self, self->player->frames == frame))
            return replay_lacks_frame(self, frame);
    return true;
}

trace_seeker replay_run_ahead(const replay *self, uint64_t frame, const trace_follower *follower)
{
    trace_seeker seeker = {
        .reader = input_reader(self->input), .player = self->player, .frame = frame, .follower = follower};

    while (trace_seeker_run_ahead(&seeker))
        input_show_progress(self->input, self->player->frames);
    seeker.follower = NULL;
    return seeker;
}

bool replay_lacks_frame(const replay *self, uint64_t frame)
{
    if (trace_reader_failed(input_reader(self->input)))
        return false;
    if (self->player->frames == 0)
        return report("%s: the trace has no frames", input_name(self->input));
    return report("%s: there is no frame %" PRIu64 "; the last is %" PRIu64, input_name(self->input), frame,
                  self->player->frames - 1);
}

void replay_render(replay *self)
{
    const double start = read_clock(self);

    trace_player_render(self->player);
    self->seconds += read_clock(self) - start;
}

rgba_image replay_image(const replay *self)
{
    const trace_picture picture = trace_player_picture(self->player);
    const rgba_image image = rgba_image_new(picture.width, picture.height);

    for (unsigned y = 0; y < image.height; y++)
        ds3d_copy_row(self->player->renderer, y, 0, DS3D_FORMAT_RGBA8888, image.bytes + (size_t)y * image.width * 4);
    return image;
}
