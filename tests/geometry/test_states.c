/* Save states, and engines that are moved. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "rig.h"

/* Each version-N.state is a timed engine after this script: in a strip, a polygon setup and a packed command. */
static const rule beginning = {"beginning",
                               {WRITE(CLEAR_COLOR, 4, 0x1F1234), DO(MTX_MODE, 2), DO(MTX_PUSH), DO(LIGHT_COLOR, 0x7FFF),
                                DO(DIF_AMB, HALVES(0, 16)), BEGIN(TRIANGLE_STRIP, SOLID | 1), FRONT_TRIANGLE,
                                DO(SWAP_BUFFERS), TICK(999), VBLANK, VBLANK, TICK(392), VERTEX(2048, 2048, 0), TICK(2),
                                DO(NORMAL), PACKED(VTX_16), PACKED(HALVES(0, 3072))}};

static const rule ending = {"ending",
                            {FRAME(POLYGONS, 0, 0, 1), FRAME(X, 0, 1, 192), FRAME(FRAME_CLEAR_COLOR, 0, 0, 0x1F1234),
                             COUNTS(1, 1), STATUS(0x1F00, 0x100), PACKED(0), DO(SWAP_BUFFERS), TICK(999), COUNTS(2, 2),
                             VBLANK, FRAME(NUMBER, 0, 0, 1), FRAME(Y, 0, 2, 24), FRAME(RGB, 0, 2, 15)}};

enum { EXTRA = 43 };

static uint8_t bytes[1 << 14];
static size_t length;
static ds3d_geometry *saved, *other;

static int begin(uint32_t extra_columns)
{
    saved = new_wide_engine(DS3D_BACKEND_BEST, DS3D_TIMED, extra_columns);
    other = new_wide_engine(DS3D_BACKEND_SCALAR, DS3D_TIMED, extra_columns);
    run_rule(saved, &beginning, NULL);
    length = (extra_columns ? ds3d_save_wide : ds3d_save)(saved, bytes, sizeof bytes);
    return length == 0;
}

static int set_up(void **state)
{
    (void)state;
    return begin(0);
}

static int set_up_wide(void **state)
{
    (void)state;
    return begin(EXTRA);
}

static int tear_down(void **state)
{
    (void)state;
    free(saved);
    free(other);
    return 0;
}

static void read_state(const char *name)
{
    FILE *file = fopen(name, "rb");
    assert_non_null(file);
    length = fread(bytes, 1, sizeof bytes, file);
    assert_int_equal(fclose(file), 0);
}

/* Both lists of this state have a triangle in view and one beside the screen. Its writer flagged a wide list that had
 * overflowed, in the word before the list, and the native list then stands in for it. */
static void test_a_stored_wide_state_loads(void **state)
{
    enum { LIST_BYTES = 12 + 16 * (2 + 6) };
    static const rule whole = {"whole",
                               {TICK(999), WIDE(POLYGONS, 0, 0, 2), WIDE(X, 1, 0, 259 + EXTRA), DO(SWAP_BUFFERS),
                                TICK(999), VBLANK, WIDE(POLYGONS, 0, 0, 2), WIDE(X, 1, 0, EXTRA - 4)}};
    static const rule lacking = {"lacking",
                                 {TICK(999), WIDE(POLYGONS, 0, 0, 1), WIDE(X, 0, 0, 128 + EXTRA), DO(SWAP_BUFFERS),
                                  TICK(999), VBLANK, WIDE(POLYGONS, 0, 0, 1), WIDE(X, 0, 0, 128 + EXTRA)}};
    (void)state;
    read_state("version-2-wide.state");
    assert_int_equal(ds3d_load(other, bytes, length), DS3D_LOADED);
    run_rule(other, &whole, NULL);
    bytes[length - (4 + LIST_BYTES)] = 0;
    bytes[length - (4 + LIST_BYTES) - (4 + LIST_BYTES)] = 1;
    assert_int_equal(ds3d_load(other, bytes, length), DS3D_LOADED);
    run_rule(other, &lacking, NULL);
}

static void test_every_version_loads(void **state)
{
    static const char *const names[] = {"version-1.state", "version-2.state"};
    (void)state;
    for (size_t k = 0; k < COUNT(names); k++) {
        read_state(names[k]);
        assert_int_equal(bytes[4], k + 1);
        assert_int_equal(ds3d_load(other, bytes, length), DS3D_LOADED);
        assert_true(same_state(saved, other));
        run_rule(other, &ending, NULL);
    }
}

static void test_saving_needs_room(void **state)
{
    (void)state;
    assert_int_equal(ds3d_save(saved, bytes, length - 1), 0);
    assert_int_equal(ds3d_save(saved, bytes, length), length);
    assert_true(ds3d_save(NULL, NULL, 0) >= length + 2 * sizeof(ds3d_vertex) * (DS3D_MAX_POLYGONS + DS3D_MAX_VERTICES));
}

static void test_short_and_newer_states_are_refused(void **state)
{
    (void)state;
    for (size_t size = 0; size < length; size++)
        assert_int_equal(ds3d_load(other, bytes, size), DS3D_STATE_DAMAGED);
    assert_int_equal(ds3d_load(other, bytes, length + 1), DS3D_LOADED);
    bytes[4]++;
    assert_int_equal(ds3d_load(other, bytes, length), DS3D_STATE_TOO_NEW);
}

static void test_only_optional_sections_are_skipped(void **state)
{
    static const uint8_t section[12] = {'m', 'o', 'r', 'e', 4};
    const size_t longer = length + sizeof section;
    (void)state;
    memcpy(bytes + length, section, sizeof section);
    bytes[8] = (uint8_t)longer;
    bytes[9] = (uint8_t)(longer >> 8);
    assert_int_equal(ds3d_load(other, bytes, longer), DS3D_LOADED);
    assert_true(same_state(saved, other));
    bytes[length] = 'M';
    assert_int_equal(ds3d_load(other, bytes, longer), DS3D_STATE_DAMAGED);
}

static void assert_renderable(const ds3d_geometry *engine, ds3d_renderer *renderer)
{
    ds3d_frame frame = {.size = sizeof frame};
    ds3d_get_wide_frame(engine, &frame);
    assert_int_not_equal(ds3d_begin_frame(renderer, &frame), DS3D_FRAME_INVALID);
}

/* Flips bits in each byte of `saved`'s state, and loads that into `other`. */
static void damage_each_byte(uint32_t extra_columns)
{
    static const rule more = {"more", {PACKED(0), FRONT_TRIANGLE, DO(NORMAL), DO(SWAP_BUFFERS), TICK(9999), VBLANK}};
    static const uint8_t flips[] = {1, 2, 0x80};
    const ds3d_config config = {.extra_columns = extra_columns};
    void *memory = malloc(ds3d_renderer_size(&config));
    ds3d_renderer *renderer = ds3d_renderer_init(memory, ds3d_renderer_size(&config), &config);
    ds3d_geometry *native = new_engine(DS3D_BACKEND_BEST, 0);
    size_t refused = 0;
    for (size_t i = 0; i < length * COUNT(flips); i++) {
        assert_int_equal(ds3d_load(other, bytes, length), DS3D_LOADED);
        bytes[i / COUNT(flips)] ^= flips[i % COUNT(flips)];
        const unsigned result = ds3d_load(other, bytes, length);
        assert_int_equal(ds3d_load(native, bytes, length), result);
        if (result == DS3D_LOADED) {
            assert_renderable(other, renderer);
            run_rule(other, &more, NULL);
            assert_renderable(other, renderer);
        } else {
            assert_true(same_wide_state(saved, other));
            refused++;
        }
        bytes[i / COUNT(flips)] ^= flips[i % COUNT(flips)];
    }
    assert_true(refused > 0);
    free(native);
    free(memory);
}

static void test_damage_is_refused_whole_or_harmless(void **state)
{
    (void)state;
    damage_each_byte(0);
}

static void test_so_is_damage_to_a_wide_state(void **state)
{
    (void)state;
    damage_each_byte(EXTRA);
}

static void test_only_a_wide_state_depends_on_the_columns(void **state)
{
    static uint8_t plain[2][sizeof bytes];
    ds3d_geometry *native = new_engine(DS3D_BACKEND_BEST, DS3D_TIMED);
    (void)state;
    run_rule(native, &beginning, NULL);
    const size_t plain_length = ds3d_save(native, plain[0], sizeof plain[0]);
    assert_int_equal(ds3d_save(saved, plain[1], sizeof plain[1]), plain_length);
    assert_memory_equal(plain[0], plain[1], plain_length);
    assert_int_equal(ds3d_save_wide(native, plain[1], sizeof plain[1]), plain_length);
    assert_memory_equal(plain[0], plain[1], plain_length);

    /* A reader that does not know the section finds the same version, and the same sections before it. */
    assert_memory_equal(bytes, plain[0], 8);
    assert_memory_equal(bytes + 12, plain[0] + 12, plain_length - 12);
    assert_memory_equal(bytes + plain_length, "wide", 4);
    free(native);
}

static void test_a_wide_state_loads_at_any_width(void **state)
{
    static const rule beside = {"beside the screen",
                                {BEGIN(0, SOLID), VERTEX(4200, 0, 0), VERTEX(4400, 0, 0), VERTEX(4200, 200, 0), SHOW}};
    static const uint32_t widths[] = {0, EXTRA - 1, EXTRA, DS3D_MAX_EXTRA_COLUMNS};
    ds3d_geometry *source = new_wide_engine(DS3D_BACKEND_BEST, 0, EXTRA);
    (void)state;
    run_rule(source, &beside, NULL);
    length = ds3d_save_wide(source, bytes, sizeof bytes);
    for (size_t i = 0; i < COUNT(widths); i++) {
        ds3d_geometry *engine = new_wide_engine(DS3D_BACKEND_BEST, 0, widths[i]);
        ds3d_frame frame = {.size = sizeof frame};
        assert_int_equal(ds3d_load(engine, bytes, length), DS3D_LOADED);
        ds3d_get_wide_frame(engine, &frame);
        assert_int_equal(frame.extra_columns, widths[i]);
        assert_int_equal(frame.polygon_count, widths[i] == EXTRA);
        free(engine);
    }
    free(source);
}

static void test_saving_wide_needs_room(void **state)
{
    (void)state;
    assert_int_equal(ds3d_save_wide(saved, bytes, length - 1), 0);
    assert_int_equal(ds3d_save_wide(saved, bytes, length), length);
    assert_true(ds3d_save_wide(NULL, NULL, 0) >=
                ds3d_save(NULL, NULL, 0) + 2 * sizeof(ds3d_vertex) * (DS3D_MAX_WIDE_POLYGONS + DS3D_MAX_WIDE_VERTICES));
}

static void test_states_pass_between_timed_and_untimed(void **state)
{
    (void)state;
    assert_int_equal(ds3d_read(saved, GXSTAT, 4) & BUSY, BUSY);
    saved = reloaded(saved, DS3D_BACKEND_BEST, 0);
    assert_int_equal(ds3d_read(saved, GXSTAT, 4) & BUSY, 0);
    saved = reloaded(saved, DS3D_BACKEND_BEST, DS3D_TIMED);
    run_rule(saved, &ending, NULL);
}

static void test_memcpy_moves_an_engine(void **state)
{
    (void)state;
    memcpy(other, saved, ds3d_geometry_size(NULL));
    memset(saved, 0xFF, ds3d_geometry_size(NULL));
    run_rule(other, &ending, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(test_every_version_loads, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_a_stored_wide_state_loads, set_up_wide, tear_down),
        cmocka_unit_test_setup_teardown(test_saving_needs_room, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_short_and_newer_states_are_refused, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_only_optional_sections_are_skipped, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_damage_is_refused_whole_or_harmless, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_so_is_damage_to_a_wide_state, set_up_wide, tear_down),
        cmocka_unit_test_setup_teardown(test_only_a_wide_state_depends_on_the_columns, set_up_wide, tear_down),
        cmocka_unit_test_setup_teardown(test_a_wide_state_loads_at_any_width, set_up_wide, tear_down),
        cmocka_unit_test_setup_teardown(test_saving_wide_needs_room, set_up_wide, tear_down),
        cmocka_unit_test_setup_teardown(test_states_pass_between_timed_and_untimed, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_memcpy_moves_an_engine, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
