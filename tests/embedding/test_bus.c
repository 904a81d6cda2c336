/* ds3d_bus.h: no write is lost, whenever the host makes it, and one switch records it all. */
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#include "random/bus_trial.h"
#include "support/command_list.h"
#include "tape.h"

enum { RAM_COUNT = 0x04000604, QUAD_COUNT = 256 };

static const ds3d_config timed = {.flags = DS3D_TIMED};

static ds3d_bus *new_bus(const ds3d_config *config, uint32_t room)
{
    const size_t size = ds3d_bus_size(config, room);
    ds3d_bus *bus = ds3d_bus_init(malloc(size), size, config, room);

    assert_non_null(bus);
    return bus;
}

/* A swap, and behind it far more than the FIFO holds. */
static const command_list *long_list(void)
{
    static command_list list;

    list_clear(&list);
    list_add(&list, SWAP_BUFFERS, 0);
    list_add(&list, VIEWPORT, FULL_VIEWPORT);
    list_add(&list, POLYGON_ATTR, ATTR_FRONT | ATTR_BACK | attr_alpha(31));
    list_add(&list, COLOR, 0x7FFF);
    list_add(&list, BEGIN_VTXS, QUADS);
    for (int32_t corner = 0; corner < 4 * QUAD_COUNT; corner++)
        list_add_vertex(&list, corner / 4 * 8 + (corner + 1) / 2 % 2 * 200, corner / 2 % 2 * 200, 0);
    return &list;
}

static void test_it_equals_a_cpu_that_stalls_and_so_does_its_recording(void **state)
{
    const size_t bound = ds3d_save(NULL, NULL, 0);
    uint8_t *live = calloc(1, bound), *replayed = calloc(1, bound);
    unsigned long_stalls = 0;

    (void)state;
    for (uint64_t seed = 0; seed < 60; seed++) {
        choices from = choices_from_seed(seed);
        tape recorded = {0};
        const ds3d_record_output output = output_to(&recorded);
        const bus_trial_result result = bus_trial(&from, 150, &output, live);

        if (result.fault)
            fail_msg("seed %d: %s", (int)seed, result.fault);
        replay(&recorded, NULL, replayed);
        assert_memory_equal(live, replayed, bound);
        long_stalls += result.most_waiting > 1000;
        free(recorded.bytes.at);
    }
    assert_true(long_stalls > 20);
    free(live);
    free(replayed);
}

static void test_a_dma_into_a_stall_loses_nothing(void **state)
{
    const command_list *list = long_list();

    (void)state;
    for (int is_timed = 0; is_timed < 2; is_timed++) {
        ds3d_bus *bus = new_bus(is_timed ? &timed : NULL, DS3D_LONGEST_DMA);
        assert_int_equal(ds3d_bus_write_fifo(bus, 10, list->words, list->count), DS3D_STALL);
        assert_true(ds3d_bus_deadline(bus, DS3D_STALL) == DS3D_NO_DEADLINE);
        ds3d_bus_vblank(bus, 1000);
        assert_int_equal(ds3d_bus_read(bus, UINT64_MAX, RAM_COUNT, 2), QUAD_COUNT);
        free(bus);
    }
}

static void test_an_engine_that_is_overrun_says_so(void **state)
{
    ds3d_geometry *engine = ds3d_geometry_init(malloc(ds3d_geometry_size(NULL)), ds3d_geometry_size(NULL), NULL);

    (void)state;
    ds3d_write(engine, GXFIFO + 4 * SWAP_BUFFERS, 4, 0, NULL);
    for (int entry = 0; entry < 4 + 256 + 64; entry++)
        ds3d_write(engine, GXFIFO + 4 * COLOR, 4, 0, NULL);
    assert_int_equal(ds3d_lost_entries(engine), 0);
    ds3d_write(engine, GXFIFO + 4 * COLOR, 4, 0, NULL);
    ds3d_write(engine, GXFIFO, 4, MTX_IDENTITY | MTX_PUSH << 8 | COLOR << 16, NULL); /* COLOR makes no entry yet */
    ds3d_write(engine, CLEAR_COLOR, 4, 0, NULL);
    ds3d_vblank(engine, NULL);
    assert_int_equal(ds3d_lost_entries(engine), 3);
    free(engine);
}

static void test_signals_that_nobody_wants_set_no_deadline(void **state)
{
    ds3d_bus *bus = new_bus(&timed, 1);

    (void)state;
    for (int entry = 0; entry < 200; entry++)
        ds3d_bus_write(bus, 0, GXFIFO + 4 * MTX_IDENTITY, 4, 0);
    const uint64_t half_empty = ds3d_bus_deadline(bus, DS3D_DMA);
    assert_true(half_empty != DS3D_NO_DEADLINE && ds3d_bus_deadline(bus, DS3D_IRQ | DS3D_STALL) == DS3D_NO_DEADLINE);
    ds3d_bus_write(bus, 0, GXSTAT, 4, 1U << 30);
    assert_true(ds3d_bus_deadline(bus, DS3D_IRQ) == half_empty);
    ds3d_bus_write(bus, 0, GXSTAT, 4, 2U << 30);
    assert_true(ds3d_bus_deadline(bus, DS3D_IRQ) == half_empty + 128); /* a cycle for each further entry */
    free(bus);
}

static void test_a_state_that_does_not_fit_is_refused_whole(void **state)
{
    static uint8_t saved[1 << 19];
    ds3d_bus *large = new_bus(&timed, 10000), *small = new_bus(&timed, 100), *untimed = new_bus(NULL, 10000);
    const command_list *list = long_list();

    (void)state;
    ds3d_bus_write_fifo(large, 0, list->words, list->count);
    ds3d_bus_vblank(large, 0);
    const size_t length = ds3d_bus_save(large, 0, saved, sizeof saved);
    assert_int_equal(ds3d_bus_load(small, 0, saved, length), DS3D_STATE_DAMAGED);
    assert_int_equal(ds3d_bus_load(untimed, 0, saved, length - 1), DS3D_STATE_DAMAGED);
    assert_int_equal(ds3d_bus_run(small, 0) & ds3d_bus_run(untimed, 0), DS3D_DMA);

    assert_int_equal(ds3d_bus_load(untimed, 0, saved, length), DS3D_LOADED);
    assert_int_equal(ds3d_bus_read(untimed, 0, RAM_COUNT, 2), QUAD_COUNT);
    free(large);
    free(small);
    free(untimed);
}

static void test_a_wide_state_has_the_wide_lists_and_the_writes_that_wait(void **state)
{
    static uint8_t saved[1 << 20];
    static command_list beside;
    const ds3d_config config = {.extra_columns = 43};
    ds3d_bus *from = new_bus(&config, 10000), *to = new_bus(&config, 10000);
    const command_list *list = long_list();
    ds3d_frame frame = {.size = sizeof frame};

    (void)state;
    list_add(&beside, VIEWPORT, FULL_VIEWPORT);
    list_add(&beside, POLYGON_ATTR, ATTR_FRONT | ATTR_BACK | attr_alpha(31));
    list_add(&beside, BEGIN_VTXS, QUADS);
    for (int32_t corner = 0; corner < 4; corner++)
        list_add_vertex(&beside, 4200 + (corner + 1) / 2 % 2 * 200, corner / 2 * 200, 0);
    ds3d_bus_write_fifo(from, 0, beside.words, beside.count);
    assert_int_equal(ds3d_bus_write_fifo(from, 0, list->words, list->count), DS3D_STALL);
    const size_t length = ds3d_bus_save_wide(from, 0, saved, sizeof saved);
    assert_true(ds3d_bus_save_wide(from, 0, NULL, 0) > ds3d_save_wide(NULL, NULL, 0));

    assert_int_equal(ds3d_bus_load(to, 0, saved, length), DS3D_LOADED);
    ds3d_bus_vblank(to, 0);
    ds3d_get_wide_frame(ds3d_bus_geometry(to), &frame);
    assert_int_equal(frame.polygon_count, 1);
    assert_int_equal(ds3d_bus_read(to, 0, RAM_COUNT, 2), QUAD_COUNT);
    free(from);
    free(to);
}

static void test_frames_are_recorded_with_the_pictures_in_the_hosts_buffer(void **state)
{
    enum { PITCH = 300 };
    static uint32_t screen[PITCH * DS3D_HEIGHT];
    static uint8_t bank[DS3D_TEXTURE_SLOT_SIZE];
    const ds3d_vram vram = {.texture[2] = bank};
    void *memory = malloc(ds3d_renderer_size(NULL));
    ds3d_renderer *renderer = ds3d_renderer_init(memory, ds3d_renderer_size(NULL), NULL);
    ds3d_bus *bus = new_bus(&timed, 1);
    tape recorded = {0};
    const ds3d_record_output output = output_to(&recorded);

    (void)state;
    ds3d_set_output(renderer, screen, PITCH);
    ds3d_bus_write(bus, 0, DISP3DCNT, 2, DISP_REAR_BITMAP);
    assert_false(ds3d_bus_record(bus, &(ds3d_record_output){.size = sizeof output}));
    assert_true(ds3d_bus_record(bus, &output));
    for (uint8_t frame = 1; frame <= 3; frame++) {
        ds3d_bus_vblank(bus, frame);
        ds3d_bus_begin_frame(bus, renderer, &vram);
        ds3d_render_rows(renderer, 0, 0, 100);
        memset(bank, frame, sizeof bank);
        ds3d_bus_update_vram(bus, renderer, &vram, 100);
        ds3d_render_rows(renderer, 0, 100, DS3D_HEIGHT);
        ds3d_bus_end_frame(bus, renderer);
        assert_int_not_equal(screen[99 * PITCH], screen[100 * PITCH]);
    }
    assert_true(ds3d_bus_record(bus, NULL));
    const trace_tally tally = replay(&recorded, NULL, NULL);
    assert_true(tally.passed == 3 && tally.failed == 0 && tally.unchecked == 0);

    recorded.full = true;
    assert_true(ds3d_bus_record(bus, &output));
    assert_false(ds3d_bus_record(bus, NULL));
    free(recorded.bytes.at);
    free(bus);
    free(memory);
}

static void test_no_enlarged_picture_is_recorded(void **state)
{
    static const ds3d_config configs[] = {{.scale = 2}, {.scale = 1, .scale_y = 2}, {.scale = 2, .scale_y = 1}};
    const ds3d_vram vram = {0};

    (void)state;
    for (size_t i = 0; i < COUNT(configs); i++) {
        void *memory = malloc(ds3d_renderer_size(&configs[i]));
        ds3d_renderer *renderer = ds3d_renderer_init(memory, ds3d_renderer_size(&configs[i]), &configs[i]);
        ds3d_bus *bus = new_bus(NULL, 1);
        tape recorded = {0};
        const ds3d_record_output output = output_to(&recorded);

        assert_true(ds3d_bus_record(bus, &output));
        ds3d_bus_vblank(bus, 0);
        ds3d_bus_begin_frame(bus, renderer, &vram);
        ds3d_render_rows(renderer, 0, 0, ds3d_picture_height(renderer));
        ds3d_bus_end_frame(bus, renderer);
        assert_true(ds3d_bus_record(bus, NULL));
        const trace_tally tally = replay(&recorded, NULL, NULL);
        assert_true(tally.passed == 1 && tally.unchecked == 1 && tally.failed == 0); /* a frame, with no picture */
        free(recorded.bytes.at);
        free(bus);
        free(memory);
    }
}

static void test_a_refused_configuration_has_its_reason(void **state)
{
    static const struct {
        ds3d_config config;
        const char *reason;
    } cases[] = {
        {{.size = sizeof(ds3d_config), .scale = 10}, "the scale is above 8"},
        {{.size = sizeof(ds3d_config), .scale_y = 9}, "the scale is above 8"},
        {{.size = sizeof(ds3d_config), .scale = 2, .outline = 9}, "the outline is thicker than 8 pixels"},
        {{.size = sizeof(ds3d_config), .extra_columns = 128}, "there are more than 127 extra columns"},
        {{.size = sizeof(ds3d_config), .bands = 65}, "there are more than 64 bands"},
        {{.size = sizeof(ds3d_config), .flags = 1U << 31}, "a flag is unknown to this version"},
        {{.size = sizeof(ds3d_config), .backend = 99}, "this build or this processor lacks the back end"},
    };

    (void)state;
    assert_null(ds3d_config_error(NULL));
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_string_equal(ds3d_config_error(&cases[i].config), cases[i].reason);
        assert_int_equal(ds3d_renderer_size(&cases[i].config) + ds3d_bus_size(&cases[i].config, 1), 0);
    }
    assert_int_equal(ds3d_bus_size(NULL, 0) + ds3d_bus_size(NULL, UINT32_MAX), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_it_equals_a_cpu_that_stalls_and_so_does_its_recording),
        cmocka_unit_test(test_a_dma_into_a_stall_loses_nothing),
        cmocka_unit_test(test_an_engine_that_is_overrun_says_so),
        cmocka_unit_test(test_signals_that_nobody_wants_set_no_deadline),
        cmocka_unit_test(test_a_state_that_does_not_fit_is_refused_whole),
        cmocka_unit_test(test_a_wide_state_has_the_wide_lists_and_the_writes_that_wait),
        cmocka_unit_test(test_frames_are_recorded_with_the_pictures_in_the_hosts_buffer),
        cmocka_unit_test(test_no_enlarged_picture_is_recorded),
        cmocka_unit_test(test_a_refused_configuration_has_its_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
