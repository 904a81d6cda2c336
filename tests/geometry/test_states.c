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

static uint8_t bytes[1 << 14];
static size_t length;
static ds3d_geometry *saved, *other;

static int set_up(void **state)
{
    (void)state;
    saved = new_engine(DS3D_BACKEND_BEST, DS3D_TIMED);
    other = new_engine(DS3D_BACKEND_SCALAR, DS3D_TIMED);
    run_rule(saved, &beginning, NULL);
    length = ds3d_save(saved, bytes, sizeof bytes);
    return length == 0;
}

static int tear_down(void **state)
{
    (void)state;
    free(saved);
    free(other);
    return 0;
}

static void test_every_version_loads(void **state)
{
    static const char *const names[] = {"version-1.state", "version-2.state"};
    (void)state;
    for (size_t k = 0; k < COUNT(names); k++) {
        FILE *file = fopen(names[k], "rb");
        assert_non_null(file);
        length = fread(bytes, 1, sizeof bytes, file);
        assert_int_equal(fclose(file), 0);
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
    ds3d_get_frame(engine, &frame);
    assert_int_not_equal(ds3d_begin_frame(renderer, &frame), DS3D_FRAME_INVALID);
}

static void test_damage_is_refused_whole_or_harmless(void **state)
{
    static const rule more = {"more", {PACKED(0), FRONT_TRIANGLE, DO(NORMAL), DO(SWAP_BUFFERS), TICK(9999), VBLANK}};
    static const uint8_t flips[] = {1, 2, 0x80};
    void *memory = malloc(ds3d_renderer_size(NULL));
    ds3d_renderer *renderer = ds3d_renderer_init(memory, ds3d_renderer_size(NULL), NULL);
    size_t refused = 0;
    (void)state;
    for (size_t i = 0; i < length * COUNT(flips); i++) {
        assert_int_equal(ds3d_load(other, bytes, length), DS3D_LOADED);
        bytes[i % length] ^= flips[i / length];
        if (ds3d_load(other, bytes, length) == DS3D_LOADED) {
            assert_renderable(other, renderer);
            run_rule(other, &more, NULL);
            assert_renderable(other, renderer);
        } else {
            assert_true(same_state(saved, other));
            refused++;
        }
        bytes[i % length] ^= flips[i / length];
    }
    assert_true(refused > 0);
    free(memory);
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
        cmocka_unit_test_setup_teardown(test_saving_needs_room, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_short_and_newer_states_are_refused, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_only_optional_sections_are_skipped, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_damage_is_refused_whole_or_harmless, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_states_pass_between_timed_and_untimed, set_up, tear_down),
        cmocka_unit_test_setup_teardown(test_memcpy_moves_an_engine, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
