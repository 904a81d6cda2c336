/* resemblance LIMIT TRACE...: averaged back down, each frame at 4x must be close to the console's own picture.
 *
 * The two sample textures at different places, so fine detail differs. The measure is therefore taken over blocks of
 * 4 x 4 native pixels: the mean difference of their channels, of 63. */
#include <stdio.h>
#include <stdlib.h>

#include "io/recording.h"
#include "trace/player.h"

enum { SCALE = 4, BLOCK = 4, FRAMES_PER_TRACE = 16 };

static double block_mean(trace_picture picture, unsigned column, unsigned row, int channel)
{
    const unsigned side = BLOCK * picture.width / DS3D_WIDTH;
    unsigned sum = 0;

    for (unsigned y = row * side; y < (row + 1) * side; y++)
        for (unsigned x = column * side; x < (column + 1) * side; x++)
            sum += picture.pixels[(size_t)y * picture.width + x] >> 8 * channel & 63;
    return (double)sum / (side * side);
}

static double difference(trace_picture native, trace_picture enlarged)
{
    double total = 0;

    for (unsigned row = 0; row < DS3D_HEIGHT / BLOCK; row++) {
        for (unsigned column = 0; column < DS3D_WIDTH / BLOCK; column++) {
            for (int channel = 0; channel < 3; channel++) {
                const double gap =
                    block_mean(native, column, row, channel) - block_mean(enlarged, column, row, channel);
                total += gap < 0 ? -gap : gap;
            }
        }
    }
    return total * BLOCK * BLOCK / (3.0 * DS3D_WIDTH * DS3D_HEIGHT);
}

static bool resembles(const recording *trace, double limit)
{
    const ds3d_config config = {.size = sizeof config, .scale = SCALE};
    const size_t stride = trace->frame_count / FRAMES_PER_TRACE + 1;
    trace_player *native = trace_player_new(NULL), *enlarged = trace_player_new(&config);
    double worst = 0;
    size_t worst_frame = 0;

    for (size_t k = 0; k < trace->record_count; k++) {
        trace_player_apply(native, &trace->records[k]);
        trace_player_apply(enlarged, &trace->records[k]);
        if (!trace_ends_frame(&trace->records[k]) || (trace->frame_count - native->frames) % stride != 0)
            continue;
        trace_player_render(native);
        trace_player_render(enlarged);
        const double gap = difference(trace_player_picture(native), trace_player_picture(enlarged));
        worst_frame = gap >= worst ? native->frames - 1 : worst_frame;
        worst = gap >= worst ? gap : worst;
    }
    printf("%s: %.2f in frame %zu%s\n", trace->name, worst, worst_frame, worst > limit ? ", which is too much" : "");
    trace_player_free(native);
    trace_player_free(enlarged);
    return worst <= limit;
}

int main(int argc, char **argv)
{
    bool passed = argc > 2;

    for (int k = 2; k < argc; k++) {
        recording *trace = recording_load(argv[k]);
        passed = trace && resembles(trace, strtod(argv[1], NULL)) && passed;
        recording_free(trace);
    }
    return !passed;
}
