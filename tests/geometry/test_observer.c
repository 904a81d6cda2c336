/* What a debugger sees. */
#include <stdlib.h>

#include "rig.h"

typedef struct journal {
    size_t count;
    uint32_t entries[64]; /* a command's code, STORED, or DROPPED plus the reason */
    uint32_t last_parameter;
    int32_t translation;
    ds3d_source_vertex second_source;
    ds3d_vertex second_vertex;
    ds3d_event last; /* but for its pointers */
} journal;

enum { STORED = 0x100, DROPPED = 0x200 };

static void note(void *user, const ds3d_event *event, const ds3d_geometry *geometry)
{
    journal *seen = user;
    ds3d_inspection inspection = {.size = sizeof inspection};
    ds3d_inspect(geometry, &inspection);
    if (event->kind == DS3D_EVENT_COMMAND && event->command == MTX_TRANS) {
        seen->last_parameter = event->parameters[event->parameter_count - 1];
        seen->translation = inspection.clip[14];
    }
    if (event->kind == DS3D_EVENT_POLYGON_STORED) {
        seen->second_source = event->sources[1];
        seen->second_vertex = event->vertices[1];
    }
    seen->last = *event;
    const uint32_t outcome = event->kind == DS3D_EVENT_POLYGON_STORED ? STORED : DROPPED + event->reason;
    seen->entries[seen->count++ % COUNT(seen->entries)] = event->kind == DS3D_EVENT_COMMAND ? event->command : outcome;
}

static journal watch(const rule *script)
{
    journal seen = {0};
    const ds3d_observer observer = {note, &seen};
    ds3d_geometry *engine = new_engine(DS3D_BACKEND_BEST, 0);
    run_rule(engine, script, &observer);
    free(engine);
    return seen;
}

static void test_events_follow_their_commands(void **state)
{
    static const rule script = {"a triangle", {DO(MTX_TRANS, 1024, 0, 3), BEGIN(TRIANGLES, SOLID), FRONT_TRIANGLE}};
    static const uint32_t want[] = {MTX_TRANS, VIEWPORT, POLYGON_ATTR, BEGIN_VTXS, VTX_16, VTX_16, VTX_16, STORED};
    const journal seen = watch(&script);
    (void)state;
    assert_int_equal(seen.count, COUNT(want));
    assert_memory_equal(seen.entries, want, sizeof want);
    assert_int_equal(seen.last_parameter, 3);
    assert_int_equal(seen.translation, 3);
    assert_int_equal(seen.second_source.position[0], 2048);
    assert_int_equal(seen.second_source.clip[0], 3072);
    assert_int_equal(seen.second_vertex.x, 224 << DS3D_SUBPIXEL_BITS);
}

static void test_drops_name_the_first_reason(void **state)
{
    static const struct {
        uint32_t reason;
        rule script;
    } cases[] = {
        {DS3D_DROP_FACING, {"culled and outside", {DO(MTX_TRANS, 9000), BEGIN(TRIANGLES, ATTR_BACK), FRONT_TRIANGLE}}},
        {DS3D_DROP_OUTSIDE, {"outside", {DO(MTX_TRANS, 9000), BEGIN(TRIANGLES, SOLID), FRONT_TRIANGLE}}},
        {DS3D_DROP_FAR_PLANE, {"far", {DO(MTX_TRANS, 0, 0, 9000), BEGIN(TRIANGLES, SOLID), FRONT_TRIANGLE}}},
        {DS3D_DROP_RAM_FULL, {"full", {BEGIN(TRIANGLE_STRIP, SOLID), REPEAT(2051, 1), DO(VTX_10)}}},
        {DS3D_DROP_ONE_DOT, {"dot", {WRITE(DISP_1DOT_DEPTH, 2, 0), REPEAT(3, 1), DO(VTX_10)}}},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        const journal seen = watch(&cases[i].script);
        assert_int_equal(seen.entries[(seen.count - 1) % COUNT(seen.entries)], DROPPED + cases[i].reason);
    }
}

static void test_polygons_name_their_vertices(void **state)
{
    static const struct {
        uint32_t flags;
        uint8_t ages[4];
        rule script;
    } cases[] = {
        {0, {3, 2, 1}, {"second triangle", {BEGIN(TRIANGLES, SOLID), REPEAT(6, 1), DO(VTX_10)}}},
        {0, {4, 3, 2, 1}, {"quad", {BEGIN(QUADS, SOLID), REPEAT(4, 1), DO(VTX_10)}}},
        {DS3D_EVENT_ODD_TRIANGLE, {2, 3, 1}, {"odd", {BEGIN(TRIANGLE_STRIP, SOLID), REPEAT(4, 1), DO(VTX_10)}}},
        {0, {3, 2, 1}, {"even", {BEGIN(TRIANGLE_STRIP, SOLID), REPEAT(5, 1), DO(VTX_10)}}},
        {0, {4, 3, 1, 2}, {"quad strip", {BEGIN(QUAD_STRIP, SOLID), REPEAT(6, 1), DO(VTX_10)}}},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        const ds3d_event last = watch(&cases[i].script).last;
        assert_int_equal(last.flags, cases[i].flags);
        assert_memory_equal(last.source_ages, cases[i].ages, 4);
    }
}

static void test_commands_give_their_entries_and_errors(void **state)
{
    static const struct {
        uint32_t entry_count, flags;
        rule script;
    } cases[] = {
        {1, 0, {"no parameter", {DO(MTX_PUSH)}}},
        {3, 0, {"three parameters", {DO(MTX_TRANS)}}},
        {5, 0, {"mixed entries", {REPEAT(4, 1), PORT(MTX_LOAD_4X4, 0), PORT(MTX_TRANS, 0)}}},
        {1, DS3D_EVENT_STACK_ERROR, {"a second push", {DO(MTX_PUSH), DO(MTX_PUSH)}}},
        {1, DS3D_EVENT_STACK_ERROR, {"slot 31", {DO(MTX_MODE, 1), DO(MTX_STORE, 31), DO(MTX_RESTORE, 31)}}},
        {1, 0, {"a good slot after an error", {DO(MTX_MODE, 1), DO(MTX_STORE, 31), DO(MTX_STORE, 30)}}},
        {1, 0, {"another command after an error", {DO(MTX_POP), DO(MTX_IDENTITY)}}},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        const ds3d_event last = watch(&cases[i].script).last;
        assert_int_equal(last.entry_count, cases[i].entry_count);
        assert_int_equal(last.flags, cases[i].flags);
    }
}

static void test_the_queue_shows_behind_a_swap(void **state)
{
    static const rule script = {"off", {DO(SWAP_BUFFERS), PORT(MTX_PUSH, 7), PORT(VTX_16, 8), POWER(4)}};
    static const ds3d_entry want[] = {{0, MTX_PUSH, 0}, {8, VTX_16, 0}};
    ds3d_geometry *engine = new_engine(DS3D_BACKEND_BEST, 0);
    ds3d_context context = {0};
    ds3d_entry entries[2] = {{0}};
    (void)state;
    run_rule(engine, &script, NULL);
    assert_int_equal(ds3d_get_queue(engine, entries, 1), 2);
    assert_int_equal(entries[1].code, 0);
    assert_int_equal(ds3d_get_queue(engine, entries, 2), 2);
    assert_memory_equal(entries, want, sizeof want);
    ds3d_get_context(engine, &context);
    assert_true(context.swap_waits && !context.swap_due);
    assert_int_equal(context.powcnt1, 4);
    free(engine);
}

/* registers.md, Writing to GXFIFO. One decoder goes through all the rows. */
static void test_words_decode_without_an_engine(void **state)
{
    static const struct {
        uint32_t word, count;
        ds3d_entry entries[4];
    } rows[] = {
        {0x00111510, 0, {{0}}},
        {2, 3, {{2, MTX_MODE, 0}, {0, MTX_IDENTITY, 1}, {0, MTX_PUSH, 2}}},
        {0, 1, {{0, 0, 0}}},
        {0x2300FF00, 1, {{0, 0xFF, 1}}},
        {0, 1, {{0, VTX_16, 3}}},
        {9, 1, {{9, VTX_16, 3}}},
        {0x41414141, 4, {{0, END_VTXS, 0}, {0, END_VTXS, 1}, {0, END_VTXS, 2}, {0, END_VTXS, 3}}},
    };
    ds3d_decoder decoder = {MTX_MODE, 2, 3}; /* MTX_MODE takes one word, so this counts as the start */
    (void)state;
    for (size_t i = 0; i < COUNT(rows); i++) {
        ds3d_entry entries[4] = {{0}};
        assert_int_equal(ds3d_decode_word(&decoder, rows[i].word, entries), rows[i].count);
        assert_memory_equal(entries, rows[i].entries, sizeof entries);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_events_follow_their_commands),
        cmocka_unit_test(test_drops_name_the_first_reason),
        cmocka_unit_test(test_polygons_name_their_vertices),
        cmocka_unit_test(test_commands_give_their_entries_and_errors),
        cmocka_unit_test(test_the_queue_shows_behind_a_swap),
        cmocka_unit_test(test_words_decode_without_an_engine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
