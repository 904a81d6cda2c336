/* Replays the trace on standard input twice. One engine has its bursts and its time cut at seeded random points, and
 * there passes its state to a fresh engine. Its state and every read must stay equal to the other's. */
#include <stdlib.h>

#include "rig.h"
#include "support/choices.h"
#include "trace/player.h"
#include "trace/reader.h"

static void interrupt(trace_player *player, choices *from)
{
    if (one_in(from, 8))
        player->geometry = reloaded(player->geometry, DS3D_BACKEND_BEST, player->config.flags);
}

static void apply_in_two_parts(trace_player *player, const trace_record *record, choices *from)
{
    trace_record first = *record, second = *record;
    uint32_t cycles[2];
    if (record->kind == TRACE_TICK) {
        cycles[0] = choose_up_to(from, record->words[0]);
        cycles[1] = record->words[0] - cycles[0];
        first.words = &cycles[0];
        second.words = &cycles[1];
    } else {
        const uint32_t item = record->kind == TRACE_WRIT ? 2 : 1;
        first.word_count = item * choose_up_to(from, (uint32_t)record->word_count / item);
        second.word_count -= first.word_count;
        second.words += first.word_count;
    }
    trace_player_apply(player, &first);
    interrupt(player, from);
    trace_player_apply(player, &second);
}

static void assert_same_reads(const ds3d_geometry *a, const ds3d_geometry *b)
{
    assert_int_equal(ds3d_signals(a), ds3d_signals(b));
    for (uint32_t address = GXSTAT; address < REGISTERS_END; address += 4)
        assert_int_equal(ds3d_read(a, address, 4), ds3d_read(b, address, 4));
}

static void test_interruptions_change_nothing(void **state)
{
    trace_player *plain = trace_player_new(NULL), *cut = trace_player_new(NULL);
    choices from = choices_from_seed(1);
    trace_reader reader;
    trace_record record;
    (void)state;

    trace_reader_init(&reader, trace_file_source(stdin));
    while (trace_read(&reader, &record)) {
        trace_player_apply(plain, &record);
        if (record.kind == TRACE_TICK || record.kind == TRACE_WRIT || record.kind == TRACE_FIFO)
            apply_in_two_parts(cut, &record, &from);
        else
            trace_player_apply(cut, &record);
        if (record.kind == TRACE_READ || record.kind == TRACE_SIGS)
            assert_same_reads(plain->geometry, cut->geometry);
        if (trace_ends_frame(&record)) {
            assert_true(same_state(plain->geometry, cut->geometry));
            interrupt(cut, &from);
        }
    }
    assert_string_equal(reader.error, "");
    assert_true(plain->frames > 0);
    trace_reader_free(&reader);
    trace_player_free(plain);
    trace_player_free(cut);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_interruptions_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
