/* frames/TRACE/BACKEND/threads:N: whole frames, every one rendered whether it changed or not.
 *
 * Each pass starts with a new engine, so the texture cache starts cold. Geometry is all that the trace does up to a
 * vertical blank, the host's copying of uploads included; rendering is ds3d_begin_frame and the rows. One thread is
 * timed by its CPU clock, as the peers were, and two by the wall clock. Repetitions add to the passes before them. */
#include <stdlib.h>

#include "cli/clock.h"
#include "cli/pool.h"
#include "cli/report.h"
#include "least.h"
#include "suites.h"

typedef struct frames_case {
    const recording *trace;
    unsigned backend, threads;
    least_times geometry, rendering, whole;
} frames_case;

static void run_pass(frames_case *self, band_pool *pool)
{
    double (*const now)(void) = self->threads == 1 ? clock_thread_seconds : clock_seconds;
    trace_player *player = bench_player(self->backend, settings.flags, self->threads);
    const trace_record *next = self->trace->records;

    player->scheduler = pool_scheduler(pool);
    for (size_t frame = 0; frame < self->trace->frame_count; frame++) {
        const double start = now();
        next = recording_play_frame(player, next);
        const double middle = now();
        trace_player_render(player);
        const double end = now();

        least_times_add(&self->geometry, frame, middle - start);
        least_times_add(&self->rendering, frame, end - middle);
        least_times_add(&self->whole, frame, end - start);
    }
    trace_player_free(player);
}

static double run(bench_state *state, void *argument)
{
    frames_case *self = argument;
    band_pool *pool = pool_new(self->threads);

    if (!pool)
        exit(STATUS_BAD_INPUT);
    for (unsigned pass = 0; pass < settings.passes; pass++)
        run_pass(self, pool);
    pool_free(pool);
    bench_report(state, "geometry_us", 1e6 * least_times_mean(&self->geometry));
    bench_report(state, "rendering_us", 1e6 * least_times_mean(&self->rendering));
    bench_report(state, "worst_us", 1e6 * least_times_worst(&self->whole));
    return least_times_mean(&self->whole);
}

static void add_case(const recording *trace, unsigned backend, unsigned threads)
{
    const size_t frames = trace->frame_count;
    frames_case *self = allocate(sizeof *self);

    *self = (frames_case){
        trace, backend, threads, least_times_new(frames), least_times_new(frames), least_times_new(frames)};
    bench_add_self_timed(run, self, "frames/%s/%s/threads:%u", trace->name, ds3d_backend_name(backend), threads);
}

void add_frame_benchmarks(const recording *trace)
{
    for (unsigned rank = 0; ds3d_usable_backend(rank) != 0; rank++)
        for (unsigned threads = 1; threads <= 2; threads++)
            add_case(trace, ds3d_usable_backend(rank), threads);
}
