/* ds3d_restore and ds3d_set_context: the way in for another engine's state. */
#include "rig.h"

#include <stdlib.h>
#include <string.h>

#include "random/compare.h"
#include "support/choices.h"

enum { SEEDS = 40 };

/* Small parameters keep many vertices in view. */
static void send_commands(ds3d_geometry *engine, uint64_t seed, int count, bool draws)
{
    choices from = choices_from_seed(seed);

    while (count-- > 0) {
        uint32_t code = one_in(&from, 8) ? choose_up_to(&from, VEC_TEST) : COLOR + choose_up_to(&from, 8);
        if (code < MTX_MODE || code == SWAP_BUFFERS || (!draws && code >= VTX_16 && code <= VTX_DIFF))
            code = MTX_IDENTITY;
        for (unsigned i = 0; i == 0 || i < parameter_count(code); i++)
            ds3d_write(engine, GXFIFO + 4 * code, 4, choose_word(&from) & (code < COLOR ? 0xFFF : 0xCFFFCFFF), NULL);
    }
}

static void copy_over(ds3d_geometry *to, const ds3d_geometry *from)
{
    ds3d_inspection inspection = {.size = sizeof inspection};
    ds3d_context context = {.size = sizeof context};

    ds3d_inspect(from, &inspection);
    ds3d_get_context(from, &context);
    ds3d_restore(to, &inspection);
    ds3d_set_context(to, &context);
}

static void test_a_copy_goes_on_as_the_original_does(void **state)
{
    uint32_t polygons = 0;

    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        ds3d_geometry *engines[2] = {new_engine(DS3D_BACKEND_SCALAR, 0), new_engine(DS3D_BACKEND_BEST, 0)};

        send_commands(engines[0], seed, 600, false);
        ds3d_write(engines[0], GXFIFO, 4, MTX_TRANS | COLOR << 8, NULL);
        ds3d_write(engines[0], GXFIFO, 4, 77, NULL);
        send_commands(engines[1], ~seed, 600, false);
        copy_over(engines[1], engines[0]);
        assert_true(same_state(engines[0], engines[1]));

        for (int i = 0; i < 2; i++) {
            ds3d_write_fifo(engines[i], (const uint32_t[]){1, 2, 3}, 3, NULL, NULL);
            send_commands(engines[i], seed + SEEDS, 2000, true);
        }
        assert_true(same_state(engines[0], engines[1]));
        polygons += ds3d_read(engines[0], RAM_COUNT, 2);
        free(engines[0]);
        free(engines[1]);
    }
    assert_true(polygons > 20 * SEEDS);
}

static void test_an_engine_takes_its_own_state_back_in_mid_polygon(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        ds3d_geometry *plain = new_engine(DS3D_BACKEND_BEST, 0), *restored = new_engine(DS3D_BACKEND_BEST, 0);

        for (uint64_t part = 0; part < 50; part++) {
            send_commands(plain, 50 * seed + part, 20, true);
            send_commands(restored, 50 * seed + part, 20, true);
            copy_over(restored, restored);
        }
        assert_null(compare_engines(plain, restored));
        free(plain);
        free(restored);
    }
}

static void test_any_values_give_a_state_that_saves_and_runs(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        ds3d_geometry *engines[2] = {new_engine(DS3D_BACKEND_SCALAR, 0), new_engine(DS3D_BACKEND_BEST, 0)};
        choices from = choices_from_seed(seed);
        ds3d_inspection inspection;
        ds3d_context context;

        choose_bytes(&from, (uint8_t *)&inspection, sizeof inspection);
        choose_bytes(&from, (uint8_t *)&context, sizeof context);
        inspection.size = sizeof inspection;
        context.size = sizeof context;
        for (int i = 0; i < 2; i++) {
            send_commands(engines[i], seed, 100, true);
            ds3d_restore(engines[i], &inspection);
            ds3d_set_context(engines[i], &context);
        }
        engines[0] = reloaded(engines[0], DS3D_BACKEND_SCALAR, 0);
        for (int i = 0; i < 2; i++)
            send_commands(engines[i], ~seed, 1000, true);
        assert_true(same_state(engines[0], engines[1]));
        free(engines[0]);
        free(engines[1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_copy_goes_on_as_the_original_does),
        cmocka_unit_test(test_an_engine_takes_its_own_state_back_in_mid_polygon),
        cmocka_unit_test(test_any_values_give_a_state_that_saves_and_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
