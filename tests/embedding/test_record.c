/* ds3d_record.h: what it writes replays to the pixels that the host saw. */
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#include "support/hardware.h"
#include "tape.h"
#include "wayward_host.h"

/* Adds to a count for each kind of record. */
static void count_records(const tape *self, size_t *counts)
{
    trace_memory memory = {self->bytes.at, self->bytes.count};
    trace_reader reader;
    trace_record record;

    trace_reader_init(&reader, trace_memory_source(&memory));
    while (trace_read(&reader, &record))
        counts[record.kind]++;
    assert_string_equal(reader.error, "");
    trace_reader_free(&reader);
}

static void test_recordings_from_random_moments_replay(void **state)
{
    enum { SEEDS = 40 };
    size_t counts[TRACE_OPTIONAL + 1] = {0}, pictures = 0;

    (void)state;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const ds3d_config config = {.size = sizeof config, .flags = seed & 2 ? DS3D_REPORTS_DIRTY : 0, .bands = 2};
        tape recorded = {0};
        ds3d_record_output output = output_to(&recorded);

        output.flags = seed % 5 == 0 ? DS3D_RECORD_PIXELS : 0;
        const unsigned stored = record_wayward_host(seed, &output);
        const trace_tally tally = replay(&recorded, &config, NULL);
        if (tally.failed > 0 || tally.passed - tally.unchecked != stored)
            fail_msg("seed %u: of %u pictures, %d failed", seed, stored, (int)tally.failed);
        pictures += stored;
        count_records(&recorded, counts);
        free(recorded.bytes.at);
    }
    assert_true(pictures > 3 * SEEDS && counts[TRACE_DRAW] > 2 * pictures && counts[TRACE_PIXL] > 0);
    assert_true(counts[TRACE_CLCK] == SEEDS / 2 && counts[TRACE_STAT] > SEEDS && counts[TRACE_POWR] > SEEDS / 2);
}

typedef struct fixture {
    ds3d_geometry *geometry;
    ds3d_recorder *recorder;
    tape tape;
    size_t counts[TRACE_OPTIONAL + 1];
} fixture;

static int start(void **state)
{
    const ds3d_config config = {.flags = DS3D_TIMED};
    fixture *self = *state = calloc(1, sizeof *self);
    const ds3d_record_output output = output_to(&self->tape);
    const size_t size = ds3d_recorder_size(&output);

    self->geometry = ds3d_geometry_init(malloc(ds3d_geometry_size(&config)), ds3d_geometry_size(&config), &config);
    self->recorder = ds3d_record_start(malloc(size), size, self->geometry, &config, &output);
    return self->recorder ? 0 : -1;
}

static int release(void **state)
{
    fixture *self = *state;

    free(self->geometry);
    free(self->recorder);
    free(self->tape.bytes.at);
    free(self);
    return 0;
}

static void stop(fixture *self)
{
    assert_true(ds3d_record_stop(self->recorder));
    count_records(&self->tape, self->counts);
}

static void test_one_frame_needs_no_blank_and_a_wrong_picture_fails(void **state)
{
    static uint32_t pixels[TRACE_PIXELS];
    fixture *self = *state;

    ds3d_record_picture(self->recorder, pixels); /* of a frame that began before the recording */
    ds3d_record_update_vram(self->recorder, NULL, 100);
    for (uint32_t frame = 0; frame < 2; frame++) {
        pixels[TRACE_PIXELS - 1] = frame;
        ds3d_record_begin_frame(self->recorder, NULL);
        ds3d_record_picture(self->recorder, pixels);
    }
    stop(self);

    const trace_tally tally = replay(&self->tape, NULL, NULL);
    assert_true(tally.passed == 1 && tally.failed == 1 && tally.unchecked == 0);
}

static void test_only_changed_memory_is_written(void **state)
{
    static uint8_t bank[DS3D_TEXTURE_SLOT_SIZE];
    const ds3d_vram vram = {.texture[3] = bank};
    fixture *self = *state;

    bank[0] = bank[sizeof bank - 1] = 1;
    for (int frame = 0; frame < 100; frame++)
        ds3d_record_begin_frame(self->recorder, &vram);
    stop(self);
    assert_true(self->counts[TRACE_TEXM] == 2 && self->counts[TRACE_PALM] == 0 && self->counts[TRACE_DRAW] == 100);
    assert_true(self->tape.bytes.count < 10000);
}

static void test_cycles_are_joined_but_do_not_overflow(void **state)
{
    fixture *self = *state;

    for (int cycle = 0; cycle < 100000; cycle++)
        ds3d_record_run(self->recorder, 1);
    ds3d_record_run(self->recorder, UINT32_MAX);
    stop(self);
    assert_int_equal(self->counts[TRACE_TICK], 2);
    assert_int_equal(trace_u32(self->tape.bytes.at + self->tape.bytes.count - 16), 100000);
}

static void test_a_list_longer_than_the_buffer_arrives_in_whole_records(void **state)
{
    enum { WORDS = 1 << 19 };
    fixture *self = *state;

    ds3d_record_begin_frame(self->recorder, NULL);
    const size_t before = self->tape.bytes.count;
    for (uint32_t word = 0; word < WORDS; word++)
        ds3d_record_write(self->recorder, GXFIFO + word % 16 * 4, 4, word);
    count_records(&self->tape, self->counts);
    assert_true(self->counts[TRACE_FIFO] > 0);

    memset(self->counts, 0, sizeof self->counts);
    stop(self);
    assert_int_equal(self->tape.bytes.count - before, 8 * self->counts[TRACE_FIFO] + 4 * WORDS + 12);
}

static void test_a_failed_write_is_the_last(void **state)
{
    fixture *self = *state;

    self->tape.full = true;
    self->tape.calls = 0;
    for (int frame = 0; frame < 3; frame++)
        ds3d_record_begin_frame(self->recorder, NULL);
    assert_false(ds3d_record_stop(self->recorder));
    assert_int_equal(self->tape.calls, 1);
}

static void test_nothing_is_written_after_the_stop(void **state)
{
    fixture *self = *state;

    stop(self);
    self->tape.calls = 0;
    ds3d_record_begin_frame(self->recorder, NULL);
    assert_true(ds3d_record_stop(self->recorder));
    assert_int_equal(self->tape.calls, 0);
}

static void test_bad_arguments_are_refused(void **state)
{
    fixture *self = *state;
    const ds3d_record_output good = output_to(&self->tape);
    const size_t size = ds3d_recorder_size(&good);
    ds3d_record_output refused[3] = {good, good, good};

    refused[0].write = NULL;
    refused[1].flags = 1U << 31;
    refused[2].size = offsetof(ds3d_record_output, write);
    for (size_t i = 0; i < COUNT(refused); i++)
        assert_null(ds3d_record_start(self->recorder, size, self->geometry, NULL, &refused[i]));
    assert_int_equal(ds3d_recorder_size(NULL), 0);
    assert_null(ds3d_record_start(NULL, size, self->geometry, NULL, &good));
    assert_null(ds3d_record_start(self->recorder, size - 1, self->geometry, NULL, &good));
    assert_null(ds3d_record_start((char *)self->recorder + 4, size, self->geometry, NULL, &good));
    assert_null(ds3d_record_start(self->recorder, size, NULL, NULL, &good));
    assert_false(ds3d_record_stop(NULL));
}

#define RECORDER_TEST(name) cmocka_unit_test_setup_teardown(name, start, release)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_recordings_from_random_moments_replay),
        RECORDER_TEST(test_one_frame_needs_no_blank_and_a_wrong_picture_fails),
        RECORDER_TEST(test_only_changed_memory_is_written),
        RECORDER_TEST(test_cycles_are_joined_but_do_not_overflow),
        RECORDER_TEST(test_a_list_longer_than_the_buffer_arrives_in_whole_records),
        RECORDER_TEST(test_a_failed_write_is_the_last),
        RECORDER_TEST(test_nothing_is_written_after_the_stop),
        RECORDER_TEST(test_bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
