#include "recording.h"

#include "harness.h"

trace_player *bench_player(unsigned backend, unsigned flags, unsigned bands)
{
    const ds3d_config config = {.size = sizeof config, .backend = backend, .flags = flags, .bands = bands};
    trace_player *player = trace_player_new(&config);

    bench_require(player != NULL, "out of memory");
    return player;
}
