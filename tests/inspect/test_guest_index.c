/* The page's index of the guest's records says of each frame what a reader says that has read all before it. The trace
 * comes on standard input. */
#include "inspect/inspector.h"
#include "inspect/origins.h"
#include "support/test.h"
#include "viewer/wasm/guest_index.h"

static trace_memory trace;
static guest_index indexed;

static size_t compare_origin(guest_origin found, guest_origin expected)
{
    assert_int_equal(found.sender, expected.sender);
    assert_int_equal(found.address, expected.address);
    return found.sender != GUEST_UNKNOWN;
}

/* Returns how many origins are known. */
static size_t compare_frame(const inspector *seen, const trace_guest *expected, inspect_offset end)
{
    static inspect_frame frame;
    trace_guest found = {0};
    size_t known = 0;

    inspector_get_frame(seen, &frame);
    assert_true(guest_index_fill(&indexed, trace, end, frame.list, frame.registers, &found));
    assert_int_equal(found.has_origins, expected->has_origins);
    assert_int_equal(found.has_mapping, expected->has_mapping);
    assert_memory_equal(found.vramcnt, expected->vramcnt, GUEST_BANKS);
    for (inspect_index i = 0; i < frame.list->commands.count; i++)
        known += compare_origin(inspect_command_origin(&found, frame.list, i),
                                inspect_command_origin(expected, frame.list, i));
    for (size_t i = 0; i < INSPECT_REGISTER_BYTES; i++) {
        const inspect_offset offset = frame.registers->bytes[i].value;
        known += compare_origin(guest_origin_at(&found, offset), guest_origin_at(expected, offset));
    }
    guest_free(&found);
    return known;
}

static void test_each_frame_has_the_origins_that_a_whole_reading_gives(void **state)
{
    trace_memory unread = trace;
    trace_player *player = trace_player_new(NULL);
    inspector *seen = inspector_new(player);
    trace_guest expected = {0};
    trace_reader reader;
    trace_record record;
    size_t known = 0;
    (void)state;

    trace_reader_init(&reader, trace_memory_source(&unread));
    reader.guest = &expected;
    while (trace_read(&reader, &record)) {
        inspector_apply(seen, &record);
        if (trace_ends_frame(&record))
            known += compare_frame(seen, &expected, reader.offset);
    }
    assert_true(known > 0);
    trace_reader_free(&reader);
    guest_free(&expected);
    inspector_free(seen);
    trace_player_free(player);
}

static int index_trace(void **state)
{
    static uint8_t bytes[64 << 20];
    trace_memory unread = trace = (trace_memory){bytes, fread(bytes, 1, sizeof bytes, stdin)};
    trace_reader reader;
    trace_record record;
    bool good = true;
    (void)state;

    trace_reader_init(&reader, trace_memory_source(&unread));
    while (good && trace_read(&reader, &record))
        good = guest_index_note(&indexed, &record);
    trace_reader_free(&reader);
    return !good;
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_each_frame_has_the_origins_that_a_whole_reading_gives)};
    return cmocka_run_group_tests(tests, index_trace, NULL);
}
