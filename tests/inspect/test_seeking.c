/* An inspector that follows a seeker tells all that one does which has watched every command, and watches far less. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: for open_memstream */
#include "support/test.h"

#include <stdlib.h>

#include "inspect/describe.h"
#include "inspect/fast_forward.h"
#include "random/scene.h"
#include "trace/writer.h"

enum { SEEDS = 30, FRAMES = 40 };

/* ---- Random scenes whose blanks come late, so that lists wait behind swaps, and that reload their own state ---- */

typedef struct director {
    choices from;
    FILE *out;
    trace_player *player;
    unsigned blanks_owed;
} director;

static void emit(const director *self, const trace_record *record)
{
    trace_player_apply(self->player, record);
    trace_write(self->out, record);
}

static void reload(const director *self)
{
    const size_t room = ds3d_save(NULL, NULL, 0);
    uint8_t *state = malloc(room);

    emit(self, &(trace_record){
                   .kind = TRACE_STAT, .bytes = state, .byte_count = ds3d_save(self->player->geometry, state, room)});
    free(state);
}

static void direct(void *user, const trace_record *record)
{
    director *self = user;

    if (record->kind == TRACE_VBLK)
        self->blanks_owed++;
    else
        emit(self, record);
    while (self->blanks_owed > 0 && one_in(&self->from, self->blanks_owed > 1 ? 2 : 6)) {
        if (self->player->frames < FRAMES / 4 && one_in(&self->from, 8))
            reload(self);
        emit(self, &(trace_record){.kind = TRACE_VBLK});
        self->blanks_owed--;
    }
}

/* Returns the number of frames. */
static uint64_t write_scene(uint64_t seed, char **bytes, size_t *size)
{
    director self = {choices_from_seed(~seed), open_memstream(bytes, size), trace_player_new(NULL), 0};
    choices scene = choices_from_seed(seed);

    trace_write_header(self.out);
    random_scene(&scene, FRAMES, direct, &self);
    fclose(self.out);

    const uint64_t frames = self.player->frames;
    trace_player_free(self.player);
    return frames;
}

/* ---- All that is told of a frame, as one number ---- */

static void digest(void *user, inspect_value_kind kind, const char *key, double number, const char *text)
{
    uint64_t *sum = user;

    (void)key;
    *sum = (*sum + kind + (uint64_t)(int64_t)(4096 * number)) * 0x100000001B3;
    for (; text && *text; text++)
        *sum = (*sum + (uint8_t)*text) * 0x100000001B3;
}

static uint64_t describe(const inspector *seen)
{
    static inspect_frame frame;
    uint64_t sum = 0;
    const inspect_sink to = {digest, &sum};

    inspector_get_frame(seen, &frame);
    describe_frame(&to, &frame);
    for (inspect_index i = 0; i < frame.list->commands.count; i++)
        describe_command(&to, frame.list, i);
    for (size_t i = 0; i < frame.drawn.polygon_count; i++)
        describe_polygon(&to, &frame, i, NULL);
    for (size_t i = 0; i < GX_REGISTERS; i++)
        describe_register(&to, &frame, &gx_registers[i], 0);
    return sum;
}

typedef struct account {
    uint64_t digest, frames_watched;
} account;

static account play(trace_memory trace, uint64_t frame, bool runs_ahead)
{
    static inspect_fast_forward forward;
    trace_player *player = trace_player_new(NULL);
    inspector *seen = inspector_new(player);
    const trace_follower follower = inspect_fast_forward_start(&forward, seen);
    trace_reader reader;
    trace_seeker seeker = {.reader = &reader, .player = player, .frame = frame, .follower = &follower};
    trace_record record;

    trace_reader_init(&reader, trace_memory_source(&trace));
    while (runs_ahead && trace_seeker_run_ahead(&seeker))
        assert_null(player->observer);

    const uint64_t first = player->frames;
    while (player->frames <= frame && trace_seeker_read(&seeker, &record))
        inspector_apply(seen, &record);
    assert_int_equal(player->frames, frame + 1);
    assert_int_equal(ds3d_lost_entries(player->geometry), 0);

    const account result = {describe(seen), player->frames - first};
    trace_seeker_free(&seeker);
    trace_reader_free(&reader);
    inspect_fast_forward_free(&forward);
    inspector_free(seen);
    trace_player_free(player);
    return result;
}

static void test_running_ahead_changes_nothing(void **state)
{
    uint64_t all = 0, watched = 0;

    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        char *bytes;
        size_t size;
        const uint64_t frame = write_scene(seed, &bytes, &size) - 1 - seed % 7;
        const trace_memory trace = {(const uint8_t *)bytes, size};
        const account slow = play(trace, frame, false), fast = play(trace, frame, true);

        if (fast.digest != slow.digest)
            fail_msg("seed %d, frame %d", (int)seed, (int)frame);
        all += slow.frames_watched;
        watched += fast.frames_watched;
        free(bytes);
    }
    assert_in_range(watched, 1, all / 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_running_ahead_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
