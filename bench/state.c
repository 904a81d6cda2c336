/* state/TRACE/save and /load: a state from just after the trace's last vertical blank. */
#include <stdlib.h>

#include "base/memory.h"
#include "feed.h"
#include "suites.h"

static void run(bench_state *state, const recording *trace, bool loading)
{
    trace_player *player = bench_player(DS3D_BACKEND_BEST, 0, 1);
    const trace_record *next = trace->records;

    for (size_t frame = 0; frame < trace->frame_count; frame++)
        next = feed_frame(player, next, FEED_AS_RECORDED);

    const size_t bound = ds3d_save(player->geometry, NULL, 0);
    void *bytes = allocate(bound);
    const size_t size = ds3d_save(player->geometry, bytes, bound);
    while (bench_keep_running(state))
        bench_require(loading ? ds3d_load(player->geometry, bytes, size) == DS3D_LOADED
                              : ds3d_save(player->geometry, bytes, bound) == size,
                      "a state did not save and load");
    bench_report(state, "bytes", (double)size);
    free(bytes);
    trace_player_free(player);
}

static void save(bench_state *state, const void *trace) { run(state, trace, false); }
static void load(bench_state *state, const void *trace) { run(state, trace, true); }

void add_state_benchmarks(const recording *trace)
{
    bench_add(save, trace, "state/%s/save", trace->name);
    bench_add(load, trace, "state/%s/load", trace->name);
}
