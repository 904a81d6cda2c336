/* Runs the code in last_release/ with today's headers. Each test declares what a published fragment takes for granted,
 * includes the fragment as it stands, and checks what it did. */
#include <stdio.h>
#include <stdlib.h>

#include "ds3d_g3.h"
#include "embedding/tape.h"
#include "last_release/gpu3d.h"
#include "support/test.h"

/* In DS3D_FORMAT_6665. The fragments draw in the colour (31, 16, 0). */
enum { ORANGE_PIXEL = 0x1F00213F, RED_PIXEL = 0x1F00003F, SOLID_RED = 0x001F001F, CLEAR_COLOR_ADDRESS = 0x04000350 };

static const ds3d_config config = {.size = sizeof config};
static const ds3d_vram vram;

static ds3d_geometry *new_geometry(void)
{
    return ds3d_geometry_init(malloc(ds3d_geometry_size(NULL)), ds3d_geometry_size(NULL), NULL);
}

/* Frees the engine, after checking that its next frame is orange in the middle and empty in a corner. */
static void assert_orange_triangle(ds3d_geometry *geometry)
{
    void *memory = malloc(ds3d_renderer_size(NULL));
    ds3d_renderer *renderer = ds3d_renderer_init(memory, ds3d_renderer_size(NULL), NULL);
    ds3d_frame frame = {.size = sizeof frame};

    ds3d_vblank(geometry, NULL);
    ds3d_get_frame(geometry, &frame);
    ds3d_begin_frame(renderer, &frame);
    ds3d_render_rows(renderer, 0, 0, DS3D_HEIGHT);
    assert_int_equal(frame.polygon_count, 1);
    assert_int_equal(ds3d_get_row(renderer, 96)[128], ORANGE_PIXEL);
    assert_int_equal(ds3d_get_row(renderer, 0)[0], 0);
    free(memory);
    free(geometry);
}

static void test_the_comment_of_ds3d_h(void **state)
{
    static ds3d_renderer *volatile unfreeable; /* the fragment drops the pointer that malloc gave for it */
    const uint32_t address = CLEAR_COLOR_ADDRESS, width = 4, value = SOLID_RED, y = 100;

    (void)state;
#include "last_release/ds3d_comment.txt"
    unfreeable = re;
    assert_non_null(unfreeable);
    assert_int_equal(pixels[200], RED_PIXEL);
    free(gx);
}

static void test_the_comment_of_ds3d_g3_h(void **state)
{
    ds3d_geometry *geometry = new_geometry();

    (void)state;
#include "last_release/ds3d_g3_comment.txt"
    assert_orange_triangle(geometry);
}

static void test_the_scenes_page(void **state)
{
    ds3d_geometry *geometry = new_geometry();

    (void)state;
    {
#include "last_release/scenes.txt"
    }

    assert_orange_triangle(geometry);
}

static unsigned applied_signals;
static void apply_signals(unsigned signals) { applied_signals = signals; }

static void test_the_save_states_page(void **state)
{
    static uint8_t buffer[400 * 1024]; /* the bound that the page gives */
    ds3d_geometry *gx = new_geometry();

    (void)state;
    assert_in_range(ds3d_save(gx, NULL, 0), 1, sizeof buffer);
#include "last_release/save_states.txt"
    assert_in_range(length, 1, bound);
    assert_int_equal(applied_signals, DS3D_DMA);
    free(gx);
}

#include "last_release/embedding_write.txt"

/* Closes a trace, after checking that it replays in so many frames to the state of `geometry`. */
static void assert_replays(FILE *file, unsigned frames, const ds3d_geometry *geometry)
{
    static uint8_t bytes[1 << 16], expected[1 << 19], replayed[1 << 19];

    rewind(file);
    const tape recorded = {.bytes = {.at = bytes, .count = fread(bytes, 1, sizeof bytes, file)}};
    assert_true(feof(file));
    assert_int_equal(fclose(file), 0);
    assert_int_equal(replay(&recorded, &config, replayed).passed, frames);
    assert_memory_equal(replayed, expected, ds3d_save(geometry, expected, sizeof expected));
}

static void test_the_comment_of_ds3d_record_h(void **state)
{
    const uint32_t address = CLEAR_COLOR_ADDRESS, width = 4, value = SOLID_RED;
    ds3d_geometry *gx = new_geometry();
    ds3d_recorder *recorder;
    FILE *file = tmpfile();

    (void)state;
#include "last_release/ds3d_record_comment.txt"
    assert_replays(file, 0, gx);
    free(recorder);
    free(gx);
}

static void test_the_embedding_page(void **state)
{
    ds3d_geometry *geometry = new_geometry();
    ds3d_recorder *recorder;

    (void)state;
#include "last_release/embedding_start.txt"
#include "last_release/embedding_frame.txt"
    assert_replays(freopen("bug.gxtrace", "rb", output.user), 1, geometry);
    free(recorder);
    free(geometry);
}

/* The host sends a list, saves while it is still in the FIFO, spoils the engine, loads, and draws on its thread. */
static void test_the_example_host_s_glue(void **state)
{
    static const uint32_t list[] = {
        0x20402960, 0xBFFF0000, 0x001F00C0, 0,          0x021F, /* VIEWPORT, POLYGON_ATTR, BEGIN_VTXS, COLOR */
        0x50252525, 0x0C000000, 0xF400F400, 0xF4000C00, 0,      /* three of VTX_XY, and SWAP_BUFFERS */
    };
    static uint8_t saved[400 * 1024];
    uint32_t row[DS3D_WIDTH];
    gpu3d gpu;

    (void)state;
    assert_true(gpu3d_init(&gpu));
    assert_int_equal(gpu3d_write_fifo(&gpu, 0, list, COUNT(list)), COUNT(list));
    const size_t length = gpu3d_save(&gpu, 1, saved, sizeof saved);
    gpu3d_write(&gpu, 2, CLEAR_COLOR_ADDRESS, 4, SOLID_RED);
    assert_true(gpu3d_load(&gpu, 3, saved, length));
    assert_int_equal(gpu3d_read(&gpu, 1000, 0x04000604, 4), 3 << 16 | 1); /* RAM_COUNT */
    gpu3d_vblank(&gpu, 2000);
    gpu3d_start_rendering(&gpu, &vram);
    gpu3d_read_row(&gpu, 96, 0, row);
    assert_int_equal(row[128], ORANGE_PIXEL);
    assert_int_equal(row[0], 0);
    gpu3d_free(&gpu);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_comment_of_ds3d_h),        cmocka_unit_test(test_the_comment_of_ds3d_g3_h),
        cmocka_unit_test(test_the_comment_of_ds3d_record_h), cmocka_unit_test(test_the_scenes_page),
        cmocka_unit_test(test_the_save_states_page),         cmocka_unit_test(test_the_embedding_page),
        cmocka_unit_test(test_the_example_host_s_glue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
