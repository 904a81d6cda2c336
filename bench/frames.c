/* frames/TRACE/BACKEND/threads:N: whole frames, every one rendered whether it changed or not.
 * frames/TRACE/BACKEND/words and /timed: the same on one thread, for other kinds of host (feed.h).
 *
 * Each pass starts with a new engine, so the texture cache starts cold. Geometry is all that the trace does up to a
 * vertical blank, the host's copying of uploads included; rendering is ds3d_begin_frame and the rows. One thread is
 * timed by its CPU clock, as the peers were, and two by the wall clock. Repetitions add to the passes before them. */
#include "base/memory.h"
#include "io/clock.h"
#include "io/pool.h"
#include "feed.h"
#include "least.h"
#include "suites.h"

typedef struct frames_case {
    const recording *trace;
    unsigned backend, threads, scale;
    feed_style style;
    least_times geometry, rendering, whole;
    least_times pass; /* by the wall clock, which alone shows a core that is shared */
} frames_case;

static void run_pass(frames_case *self, band_pool *pool)
{
    double (*const now)(void) = self->threads == 1 ? clock_thread_seconds : clock_seconds;
    const ds3d_config config = {.backend = self->backend,
                                .flags = settings.flags | (self->style == FEED_TIMED ? DS3D_TIMED : 0),
                                .bands = self->threads,
                                .scale = self->scale};
    trace_player *player = trace_player_new(&config);
    const trace_record *next = self->trace->records;

    bench_require(player != NULL, "out of memory");
    player->scheduler = pool_scheduler(pool);
    const double pass_start = clock_seconds();
    for (size_t frame = 0; frame < self->trace->frame_count; frame++) {
        const double start = now();
        next = feed_frame(player, next, self->style);
        const double middle = now();
        trace_player_render(player);
        const double end = now();

        least_times_add(&self->geometry, frame, middle - start);
        least_times_add(&self->rendering, frame, end - middle);
        least_times_add(&self->whole, frame, end - start);
    }
    least_times_add(&self->pass, 0, (clock_seconds() - pass_start) / (double)self->trace->frame_count);
    trace_player_free(player);
}

static double run(bench_state *state, void *argument)
{
    frames_case *self = argument;
    band_pool *pool = pool_new(self->threads);

    bench_require(pool != NULL, "no threads");
    for (unsigned pass = 0; pass < settings.passes; pass++)
        run_pass(self, pool);
    pool_free(pool);
    bench_report(state, "geometry_us", 1e6 * least_times_mean(&self->geometry));
    bench_report(state, "rendering_us", 1e6 * least_times_mean(&self->rendering));
    bench_report(state, "worst_us", 1e6 * least_times_worst(&self->whole));
    bench_report(state, "wall_us", 1e6 * least_times_mean(&self->pass));
    return least_times_mean(&self->whole);
}

static frames_case *add_case(const recording *trace, unsigned backend, unsigned threads, feed_style style,
                             const char *variant)
{
    frames_case *self = allocate(sizeof *self);

    *self = (frames_case){.trace = trace, .backend = backend, .threads = threads, .style = style};
    self->geometry = least_times_new(trace->frame_count);
    self->rendering = least_times_new(trace->frame_count);
    self->whole = least_times_new(trace->frame_count);
    self->pass = least_times_new(1);
    bench_add_self_timed(run, self, "frames/%s/%s/%s", trace->name, ds3d_backend_name(backend), variant);
    return self;
}

void add_frame_benchmarks(const recording *trace)
{
    const bool has_clock = trace->records[0].kind == TRACE_CLCK;

    for (unsigned rank = 0; ds3d_usable_backend(rank) != 0; rank++) {
        add_case(trace, ds3d_usable_backend(rank), 1, FEED_AS_RECORDED, "threads:1");
        add_case(trace, ds3d_usable_backend(rank), 2, FEED_AS_RECORDED, "threads:2");
        if (!has_clock)
            add_case(trace, ds3d_usable_backend(rank), 1, FEED_TIMED, "timed");
    }
    add_case(trace, ds3d_usable_backend(0), 1, FEED_AS_RECORDED, "scale:2")->scale = 2;
    add_case(trace, ds3d_usable_backend(0), 1, FEED_AS_RECORDED, "scale:3")->scale = 3;
    add_case(trace, ds3d_usable_backend(0), 1, FEED_AS_RECORDED, "scale:4")->scale = 4;
    if (!has_clock)
        add_case(trace, ds3d_usable_backend(0), 1, FEED_WORDS, "words");
}
