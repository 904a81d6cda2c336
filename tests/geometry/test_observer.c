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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_events_follow_their_commands),
        cmocka_unit_test(test_drops_name_the_first_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
