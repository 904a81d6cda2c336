/* decode/FORMAT and copy-row/FORMAT: the calls that turn whole textures and finished rows into a host's pixels. */
#include "suites.h"
#include "textures.h"

static uint32_t out[TRACE_PIXELS];

static void decode(bench_state *state, const void *name)
{
    const uint32_t format = (uint32_t)((const char *const *)name - format_names);
    trace_player *player = bench_player(DS3D_BACKEND_BEST, 0, 1);

    fill_with_noise(player);
    while (bench_keep_running(state))
        ds3d_decode_texture(&player->vram, texture_image(format, 4, 4), 0, DS3D_FORMAT_6665, out, sizeof out);
    bench_report_each(state, "texel", 128 * 128);
    trace_player_free(player);
}

static void copy_rows(bench_state *state, const void *format)
{
    trace_player *player = bench_player(DS3D_BACKEND_BEST, 0, 1);

    trace_player_render(player);
    while (bench_keep_running(state))
        for (unsigned y = 0; y < DS3D_HEIGHT; y++)
            ds3d_copy_row(player->renderer, y, 0, *(const unsigned *)format, out + (size_t)y * DS3D_WIDTH);
    bench_report_each(state, "pixel", TRACE_PIXELS);
    trace_player_free(player);
}

void add_conversion_benchmarks(void)
{
    static const unsigned rgba8888 = DS3D_FORMAT_RGBA8888, rgb555 = DS3D_FORMAT_RGB555;

    for (uint32_t format = FORMAT_A3I5; format <= FORMAT_DIRECT; format++)
        bench_add(decode, &format_names[format], "decode/%s", format_names[format]);
    bench_add(copy_rows, &rgba8888, "copy-row/rgba8888");
    bench_add(copy_rows, &rgb555, "copy-row/rgb555");
}
