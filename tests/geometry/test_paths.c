/* Every way into the engine gives the same state, on seeded random command streams. */
#include <stdlib.h>

#include "rig.h"
#include "support/choices.h"

enum { SEEDS = 60, ROUNDS = 40, MOST_RIVALS = 16 };
enum { BULK = 1, OBSERVED = 2, WAYS = 4 };

static void mix(uint64_t *digest, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *digest = (*digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
}

static uint64_t events_digest;

static void digest_event(void *user, const ds3d_event *event, const ds3d_geometry *geometry)
{
    const uint32_t facts[] = {event->kind, event->command, event->reason, ds3d_read(geometry, RAM_COUNT, 4)};
    (void)user;
    mix(&events_digest, facts, sizeof facts);
    mix(&events_digest, event->parameters, sizeof *event->parameters * event->parameter_count);
    mix(&events_digest, event->sources, sizeof *event->sources * event->source_count);
    if (event->polygon) {
        mix(&events_digest, event->polygon, sizeof *event->polygon);
        mix(&events_digest, event->vertices, sizeof *event->vertices * event->polygon->vertex_count);
    }
}

static const ds3d_observer *observer_of(unsigned way)
{
    static const ds3d_observer observer = {digest_event, NULL};
    return way & OBSERVED ? &observer : NULL;
}

static uint32_t choose_parameter(choices *from, unsigned code, unsigned index)
{
    if (code >= MTX_LOAD_4X4 && code <= MTX_TRANS && !one_in(from, 60))
        return (uint32_t)choose_signed(from, 1500) + (index % (code == MTX_LOAD_4X4 ? 5 : 4) ? 0 : ONE);
    if (code == VTX_16 && !one_in(from, 20)) {
        const int32_t low = choose_signed(from, 4500);
        return two_halves(low, choose_signed(from, 4500));
    }
    return choose_word(from);
}

static void choose_commands(choices *from, command_list *list)
{
    static const unsigned common[] = {VTX_16, VTX_16, VTX_16, VTX_16, VTX_DIFF, VTX_DIFF, NORMAL, TEXCOORD, COLOR};
    static const unsigned resets[] = {MTX_IDENTITY, MTX_IDENTITY, MTX_MODE,    POLYGON_ATTR,
                                      BEGIN_VTXS,   LIGHT_VECTOR, LIGHT_COLOR, POS_TEST};
    list_clear(list);
    for (uint32_t left = choose_up_to(from, 150); left > 0; left--) {
        uint32_t parameters[MOST_PARAMETERS];
        unsigned code = CHOOSE_FROM(from, common);
        if (one_in(from, 4))
            code = one_in(from, 4) ? CHOOSE_FROM(from, resets) : 1 + choose_up_to(from, VEC_TEST);
        for (unsigned i = 0; i < parameter_count(code); i++)
            parameters[i] = choose_parameter(from, code, i);
        list_add_words(list, code, parameters);
    }
    if (one_in(from, 4))
        list->words[list->count++] = 0;
}

static void send(ds3d_geometry *engine, unsigned way, const command_list *list, choices *cuts)
{
    for (size_t done = 0, taken = 0; done < list->count; done += taken) {
        const size_t burst = 1 + choose_up_to(cuts, (uint32_t)(list->count - done - 1));
        taken = 0;
        if (way & BULK)
            ds3d_write_fifo(engine, list->words + done, burst, &taken, observer_of(way));
        if (!taken) {
            assert_true(!(way & BULK) || ds3d_signals(engine) & DS3D_STALL);
            ds3d_write(engine, GXFIFO, 4, list->words[done], observer_of(way));
            taken = 1;
        }
    }
}

/* In random slices, and checking that no signal changes before ds3d_next_event says that it may. */
static void pass_time(ds3d_geometry *engine, unsigned way, uint32_t cycles, choices *cuts)
{
    while (cycles) {
        if (one_in(cuts, 2)) {
            uint32_t spent;
            ds3d_run_until(engine, choose_up_to(cuts, DS3D_IRQ | DS3D_DMA | DS3D_STALL), cycles, &spent,
                           observer_of(way));
            assert_in_range(spent, 1, cycles);
            cycles -= spent;
            continue;
        }
        const uint32_t quiet = ds3d_next_event(engine) - 1;
        const uint32_t slice = quiet && quiet < cycles && one_in(cuts, 2) ? quiet : 1 + choose_up_to(cuts, cycles - 1);
        const unsigned before = ds3d_signals(engine), after = ds3d_run(engine, slice, observer_of(way));
        assert_true(quiet != UINT32_MAX && (slice > quiet || after == before));
        cycles -= slice;
    }
}

static void play_round(ds3d_geometry *engine, unsigned way, uint64_t seed, choices *cuts)
{
    static command_list list;
    choices from = choices_from_seed(seed);
    choose_commands(&from, &list);
    send(engine, way, &list, cuts);
    if (one_in(&from, 10)) /* a stray word */
        ds3d_write(engine, GXFIFO + 4 * (one_in(&from, 2) ? BOX_TEST : MTX_TRANS), 4, 0, observer_of(way));
    ds3d_write(engine, GXSTAT, 4, choose_word(&from), observer_of(way));
    pass_time(engine, way, choose_up_to(&from, 3000), cuts);
    if (one_in(&from, 2))
        ds3d_vblank(engine, observer_of(way));
}

static void compare_ways(uint64_t seed, uint32_t flags)
{
    ds3d_geometry *plain = new_engine(DS3D_BACKEND_SCALAR, flags), *rivals[MOST_RIVALS];
    choices cuts = choices_from_seed(~seed);
    unsigned count = 0;
    for (; count < MOST_RIVALS && ds3d_usable_backend(count / WAYS); count++)
        rivals[count] = new_engine(ds3d_usable_backend(count / WAYS), flags);

    for (unsigned round = 0; round < ROUNDS; round++) {
        play_round(plain, OBSERVED, seed * ROUNDS + round, &cuts);
        for (unsigned i = 0; i < count; i++) {
            play_round(rivals[i], i % WAYS, seed * ROUNDS + round, &cuts);
            if (one_in(&cuts, 16))
                rivals[i] = reloaded(rivals[i], ds3d_usable_backend(i / WAYS), flags);
            if (!same_state(plain, rivals[i]) || ds3d_read(plain, GXSTAT, 4) != ds3d_read(rivals[i], GXSTAT, 4))
                fail_msg("seed %u, round %u: %s differs in way %u", (unsigned)seed, round,
                         ds3d_backend_name(ds3d_usable_backend(i / WAYS)), i % WAYS);
        }
    }
    free(plain);
    while (count)
        free(rivals[--count]);
}

/* ---- Widescreen ---- */

static uint64_t frame_digest(const ds3d_geometry *engine, void (*get)(const ds3d_geometry *, ds3d_frame *))
{
    ds3d_frame frame = {.size = sizeof frame};
    get(engine, &frame);
    uint64_t digest = frame.flags | frame.extra_columns << 8;
    mix(&digest, frame.polygons, sizeof *frame.polygons * frame.polygon_count);
    mix(&digest, frame.vertices, sizeof *frame.vertices * frame.vertex_count);
    mix(&digest, &frame.registers, sizeof frame.registers);
    return digest;
}

/* Plays a round, and sums up all that the CPU, an observer and the native frame show of it. */
static uint64_t round_digest(ds3d_geometry *engine, unsigned way, uint64_t seed)
{
    choices cuts = choices_from_seed(~seed);
    events_digest = 0;
    ds3d_write(engine, GXFIFO + 4 * VIEWPORT, 4, FULL_VIEWPORT, NULL);
    play_round(engine, way, seed, &cuts);

    uint64_t digest = events_digest ^ frame_digest(engine, ds3d_get_frame);
    for (uint32_t address = 0x04000060; address < 0x040006A4; address += 4) {
        const uint32_t facts[] = {ds3d_read(engine, address, 4), ds3d_signals(engine), ds3d_next_event(engine)};
        mix(&digest, facts, sizeof facts);
    }
    return digest;
}

/* Returns how many wide frames had more polygons than the native one. */
static unsigned compare_widths(uint64_t seed, uint32_t flags, unsigned way, uint32_t extra_columns)
{
    ds3d_geometry *narrow = new_engine(DS3D_BACKEND_BEST, flags);
    ds3d_geometry *wide[2] = {new_wide_engine(DS3D_BACKEND_SCALAR, flags, extra_columns),
                              new_wide_engine(DS3D_BACKEND_BEST, flags, extra_columns)};
    unsigned fuller = 0;
    for (uint64_t round = seed * ROUNDS; round < (seed + 1) * ROUNDS; round++) {
        const uint64_t expected = round_digest(narrow, way, round);
        ds3d_frame native = {.size = sizeof native}, widened = native;
        for (size_t i = 0; i < 2; i++)
            if (round_digest(wide[i], way, round) != expected || !same_state(narrow, wide[i]))
                fail_msg("round %u: extra columns change the engine", (unsigned)round);
        assert_true(frame_digest(wide[0], ds3d_get_wide_frame) == frame_digest(wide[1], ds3d_get_wide_frame));
        assert_true(frame_digest(narrow, ds3d_get_wide_frame) == frame_digest(narrow, ds3d_get_frame));
        ds3d_get_frame(narrow, &native);
        ds3d_get_wide_frame(wide[0], &widened);
        assert_int_equal(widened.extra_columns, extra_columns);
        assert_true(widened.polygon_count >= native.polygon_count);
        fuller += widened.polygon_count > native.polygon_count;
    }
    free(narrow);
    free(wide[0]);
    free(wide[1]);
    return fuller;
}

static void test_extra_columns_change_nothing_else(void **state)
{
    unsigned fuller = 0;
    (void)state;
    for (unsigned seed = 0; seed < SEEDS; seed++)
        fuller +=
            compare_widths(seed, seed / WAYS % 2 ? DS3D_TIMED : 0, seed % WAYS, DS3D_MAX_EXTRA_COLUMNS - 2 * seed);
    assert_true(fuller > SEEDS);
}

static void test_all_ways_agree(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++)
        compare_ways(seed, seed % 2 ? DS3D_TIMED : 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_all_ways_agree),
        cmocka_unit_test(test_extra_columns_change_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
