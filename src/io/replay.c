#include "replay.h"

#include <inttypes.h>

#include "base/report.h"
#include "clock.h"

static const char *backend_text, *threads_text;
static int reports_dirty;

struct poptOption replay_options[] = {
    OPTION_TEXT("backend", '\0', &backend_text, "NAME", "one of those that 'ds3d backends' lists (default: the first)"),
    OPTION_TEXT("threads", '\0', &threads_text, "N", "render on N threads, 1 to 64 (default: 1)"),
    OPTION_FLAG("report-dirty", &reports_dirty,
                "tell the renderer of texture uploads, instead of letting it find them"),
    POPT_TABLEEND,
};

bool replay_configure(ds3d_config *config)
{
    uint64_t threads = 1;

    if (!options_number("--threads", threads_text, 1, DS3D_MAX_BANDS, &threads))
        return false;
    *config = (ds3d_config){.size = sizeof *config, .bands = (uint32_t)threads};
    config->flags = reports_dirty ? DS3D_REPORTS_DIRTY : 0;
    config->backend = backend_text ? trace_find_backend(backend_text) : ds3d_usable_backend(0);
    return config->backend != 0 ||
           report("--backend: '%s' is not a back end that runs here; 'ds3d backends' lists those that do",
                  backend_text);
}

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
