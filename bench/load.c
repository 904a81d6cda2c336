/* load/TRACE/BACKEND: what the model of the renderer's load adds to a frame, in per cent of the rest of it.
 *
 * The model does its work at the first vertical blank after a list is shown, and at a read of RDLINES_COUNT. So an
 * extra blank after the rendering times the first alone. It is left out where it would carry out a swap. */
#include "base/memory.h"
#include "io/clock.h"
#include "feed.h"
#include "least.h"
#include "suites.h"

enum { RDLINES_COUNT = 0x04000320 };

typedef struct load_case {
    const recording *trace;
    unsigned backend;
    least_times frame, blank, read;
} load_case;

static void run_pass(load_case *self)
{
    trace_player *player = trace_player_new(&(ds3d_config){.backend = self->backend});
    const trace_record *next = self->trace->records;
    static ds3d_context context = {.size = sizeof context};

    bench_require(player != NULL, "out of memory");
    for (size_t frame = 0; frame < self->trace->frame_count; frame++) {
        const double start = clock_seconds();
        next = feed_frame(player, next, FEED_AS_RECORDED);
        trace_player_render(player);
        least_times_add(&self->frame, frame, clock_seconds() - start);
        ds3d_get_context(player->geometry, &context);

        const double before = clock_seconds();
        if (!context.swap_due)
            ds3d_vblank(player->geometry, NULL);

        const double between = clock_seconds();
        bench_require(ds3d_read(player->geometry, RDLINES_COUNT, 1) < 64, "RDLINES_COUNT has six bits");
        least_times_add(&self->read, frame, clock_seconds() - between);
        least_times_add(&self->blank, frame, between - before);
    }
    trace_player_free(player);
}

static double run(bench_state *state, void *argument)
{
    load_case *self = argument;

    for (unsigned pass = 0; pass < settings.passes; pass++)
        run_pass(self);

    const double frame = least_times_mean(&self->frame), blank = least_times_mean(&self->blank);
    const double both = blank + least_times_mean(&self->read);
    bench_report(state, "unread_percent", 100 * blank / frame);
    bench_report(state, "read_percent", 100 * both / frame);
    return both;
}

void add_load_benchmarks(const recording *trace)
{
    for (unsigned rank = 0; ds3d_usable_backend(rank) != 0 && trace->records[0].kind != TRACE_CLCK; rank++) {
        load_case *self = allocate(sizeof *self);
        *self = (load_case){trace, ds3d_usable_backend(rank), least_times_new(trace->frame_count),
                            least_times_new(trace->frame_count), least_times_new(trace->frame_count)};
        bench_add_self_timed(run, self, "load/%s/%s", trace->name, ds3d_backend_name(self->backend));
    }
}
