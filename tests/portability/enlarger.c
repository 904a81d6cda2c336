/* Prints the CRC of each enlarged, widened frame of three random scenes. No trace holds such pictures, so every
 * platform must print what the main build does. It needs only libc. */
#include <inttypes.h>
#include <stdio.h>

#include "random/scene.h"
#include "trace/crc32.h"
#include "trace/player.h"

static void take_record(void *player, const trace_record *record)
{
    trace_player_apply(player, record);
    if (!trace_ends_frame(record))
        return;
    trace_player_render(player);

    const trace_picture picture = trace_player_picture(player);
    printf("%08" PRIX32 " ", trace_crc32(picture.pixels, (size_t)picture.width * picture.height));
}

int main(void)
{
    for (uint32_t seed = 0; seed < 3; seed++) {
        const ds3d_config config = {.size = sizeof config,
                                    .flags = seed == 2 ? DS3D_FILTER_TEXTURES : 0,
                                    .scale = 2 + seed % 2,
                                    .scale_y = seed == 2 ? 3 : 0,
                                    .extra_columns = 20 * seed};
        trace_player *player = trace_player_new(&config);
        choices from = choices_from_seed(seed);

        if (!player)
            return 2;
        random_scene(&from, 4, take_record, player);
        trace_player_free(player);
    }
    return 0;
}
