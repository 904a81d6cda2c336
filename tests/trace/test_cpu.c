/* The player against a bare engine, on writes at the very end of the queue's room. */
#include "support/test.h"

#include <stdlib.h>

#include "support/choices.h"
#include "support/hardware.h"
#include "trace/player.h"

enum { SEEDS = 3000 };

static uint32_t choose_codes(choices *from)
{
    static const uint8_t codes[] = {0, 0, MTX_PUSH, MTX_IDENTITY, END_VTXS, COLOR, VTX_16};
    uint32_t word = 0;

    for (int i = 0; i < 4; i++)
        word = word << 8 | (one_in(from, 3) ? choose_up_to(from, 0x73) : CHOOSE_FROM(from, codes));
    return word;
}

/* A write is made where it stands if, and only if, the engine keeps all its entries. */
static void test_only_a_write_that_would_be_lost_waits(void **state)
{
    trace_player *player = trace_player_new(NULL);
    ds3d_geometry *bare = malloc(ds3d_geometry_size(NULL));
    trace_snapshot reset = {0};

    (void)state;
    assert_true(trace_player_save(player, &reset));
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        choices from = choices_from_seed(seed);
        uint32_t write[2] = {trace_access(GXFIFO + 4 * SWAP_BUFFERS, 4), 0};

        assert_true(trace_player_restore(player, &reset));
        ds3d_geometry_init(bare, ds3d_geometry_size(NULL), NULL);
        while (player->cpu.waiting == 0) {
            trace_player_apply(player, &(trace_record){.kind = TRACE_WRIT, .words = write, .word_count = 2});
            ds3d_write(bare, trace_access_address(write[0]), 4, write[1], NULL);
            assert_int_equal(player->cpu.waiting, ds3d_lost_entries(bare) > 0);
            write[0] = trace_access(one_in(&from, 8) ? GXFIFO + 4 * choose_up_to(&from, 0x74) : GXFIFO, 4);
            write[1] = choose_codes(&from);
        }
        assert_int_equal(ds3d_lost_entries(player->geometry), 0);
    }
    trace_snapshot_free(&reset);
    trace_player_free(player);
    free(bare);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_only_a_write_that_would_be_lost_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
