/* What holds for any trace, given on standard input, in the inspector and in the page's WebAssembly code. */
#include <stdlib.h>
#include <string.h>

#include "inspect/load.h"
#include "inspect/pixel.h"
#include "support/test.h"
#include "viewer/wasm/camera.h"
#include "viewer/wasm/render_target.h"

static uint8_t *bytes;
static size_t size;
static bool has_state; /* so not all that runs is in the trace */
static timeline played;
static inspect_frame frame;

static void go_to(uint32_t number)
{
    while (!timeline_approach(&played, number))
        continue;
    assert_string_equal(played.error, "");
    assert_null(inspector_failure(played.inspector));
    inspector_get_frame(played.inspector, &frame);
    assert_int_equal(frame.number, number);
}

/* Plays the bytes as they now stand with no inspector, and renders one frame. */
static uint32_t *plain_picture(uint32_t number)
{
    trace_memory all = {played.bytes, size};
    trace_player *player = trace_player_new(NULL);
    uint32_t *picture = test_malloc(4 * TRACE_PIXELS);
    trace_reader reader;
    trace_record record;

    trace_reader_init(&reader, trace_memory_source(&all));
    while (player->frames <= number && trace_read(&reader, &record))
        trace_player_apply(player, &record);
    trace_player_render(player);
    memcpy(picture, trace_player_picture(player).pixels, 4 * TRACE_PIXELS);
    trace_reader_free(&reader);
    trace_player_free(player);
    return picture;
}

static const uint32_t *render(render_target *target, const ds3d_frame *drawn)
{
    assert_true(render_target_configure(target, 1, false));
    render_target_draw(target, drawn, &played, 0, DS3D_HEIGHT);
    return ds3d_get_row(target->renderer, 0);
}

static void assert_command_is_in_trace(const inspect_command *command)
{
    const inspect_list *list = frame.list;

    if (has_state && !command->offset)
        return;
    assert_true(command->offset);
    /* A command that was abandoned lends its words, and so its name, to the next long one. */
    const uint32_t port = trace_access_address(trace_u32(bytes + command->offset / 4 * 4)) - GX_GXFIFO;
    const uint32_t code = port < 4 * GX_CODES && command->offset % 4 == 0 && bytes[command->offset + 3] == 0x44
                              ? port / 4
                              : bytes[command->offset];
    if (command->parameter_count < 2 || gx_command_layout(code)->parameter_count < 2)
        assert_int_equal(code, command->code);
    for (size_t i = command->first; i < command->first + command->parameter_count; i++)
        assert_int_equal(trace_u32(bytes + list->word_offsets.at[i]), list->words.at[i]);
}

/* An origin is unknown only if the value is still that of the reset, or of a saved state. */
static void assert_set_by(inspect_index origin, uint32_t code, uint32_t value, uint32_t mask)
{
    if (origin == INSPECT_NONE) {
        assert_true(has_state || value == 0);
        return;
    }
    assert_int_equal(frame.list->commands.at[origin].code, code);
    assert_int_equal(frame.list->words.at[frame.list->commands.at[origin].first] & mask, value & mask);
}

static void assert_vertex_is_from_its_commands(const inspect_vertex *vertex)
{
    const inspect_command *commands = frame.list->commands.at;

    if (vertex->command != INSPECT_NONE && commands[vertex->command].code == GX_VTX_16)
        assert_set_by(vertex->command, GX_VTX_16,
                      (uint16_t)vertex->source.position[0] | (uint32_t)(uint16_t)vertex->source.position[1] << 16, ~0U);
    if (vertex->color_command != INSPECT_NONE && commands[vertex->color_command].code == GX_COLOR)
        assert_set_by(vertex->color_command, GX_COLOR, vertex->source.color, 0x7FFF);
}

/* Sent alone to a new engine, a chain that starts with a load makes the same matrix. */
static void assert_chain_makes_position(const inspect_state *state, ds3d_geometry *engine)
{
    inspect_index chain[INSPECT_MAX_CHAIN];
    const size_t count = inspect_list_chain(frame.list, state->origins[INSPECT_ORIGIN_POSITION], chain);
    ds3d_inspection made = {.size = sizeof made};

    if (count == 0 || frame.list->commands.at[chain[0]].code > GX_MTX_LOAD_4X3)
        return;
    ds3d_write(engine, gx_port(GX_MTX_MODE), 4, 1, NULL);
    for (size_t i = 0; i < count; i++) {
        const inspect_command *command = &frame.list->commands.at[chain[i]];
        for (size_t k = 0; k == 0 || k < command->parameter_count; k++)
            ds3d_write(engine, gx_port(command->code), 4,
                       command->parameter_count ? frame.list->words.at[command->first + k] : 0, NULL);
    }
    ds3d_inspect(engine, &made);
    assert_memory_equal(made.position, state->engine.position, sizeof made.position);
}

static void assert_polygon_is_explained(size_t index)
{
    const ds3d_polygon *drawn = &frame.drawn.polygons[index];
    const inspect_polygon *sent = inspect_frame_polygon(&frame, index);

    if (!sent) {
        assert_true(has_state);
        return;
    }

    const inspect_surface surface = inspect_polygon_surface(frame.list, sent, NULL);
    assert_set_by(surface.attributes_command, GX_POLYGON_ATTR, drawn->attributes, 0x3F1FF8FF);
    assert_set_by(surface.texture_command, GX_TEXIMAGE_PARAM, drawn->texture, ~0U);
    assert_set_by(surface.palette_command, GX_PLTT_BASE, drawn->palette, 0x1FFF);
    for (size_t k = 0; k < sent->vertex_count; k++)
        assert_vertex_is_from_its_commands(&sent->vertices[k]);
}

static void test_every_value_leads_to_the_bytes_that_set_it(void **state)
{
    ds3d_geometry *engine = ds3d_geometry_init(malloc(ds3d_geometry_size(NULL)), ds3d_geometry_size(NULL), NULL);
    (void)state;

    for (uint32_t number = 0; number < played.frame_count; number++) {
        go_to(number);
        for (size_t i = 0; i < frame.list->commands.count; i++)
            assert_command_is_in_trace(&frame.list->commands.at[i]);
        for (size_t i = 0; i < frame.drawn.polygon_count; i++)
            assert_polygon_is_explained(i);
        for (size_t i = 0; i < frame.list->states.count; i += 5)
            assert_chain_makes_position(&frame.list->states.at[i], engine);
    }
    free(engine);
}

static void test_overdraw_counts_the_polygons_of_each_history(void **state)
{
    static render_target counted, probed;
    static inspect_pixel pixel;
    (void)state;

    go_to(played.frame_count / 2);
    render(&probed, &frame.drawn);
    assert_true(render_target_configure(&counted, 1, false));
    render_target_count_overdraw(&counted, &frame.drawn);
    for (unsigned at = 0; at < TRACE_PIXELS; at += 97) {
        inspect_probe(&pixel, probed.renderer, &frame.drawn, at % DS3D_WIDTH, at / DS3D_WIDTH);
        assert_int_equal(counted.values[at], pixel.hit_count);
    }
}

static void test_seeking_after_edits_equals_playing_from_the_start(void **state)
{
    static render_target shown;
    (void)state;

    for (uint32_t round = 1; round <= 3; round++) {
        go_to(round * 7 % played.frame_count);
        for (size_t i = round; i < frame.list->words.count; i += 1 + frame.list->words.count / 8)
            if (frame.list->word_offsets.at[i])
                timeline_patch(&played, frame.list->word_offsets.at[i], 4, frame.list->words.at[i] ^ 0x00110210);

        const uint32_t number = (round * 7 + round % 2) % played.frame_count;
        uint32_t *expected = plain_picture(number);
        go_to(number);
        assert_true(memcmp(render(&shown, &frame.drawn), expected, 4 * TRACE_PIXELS) == 0);
        test_free(expected);
    }
}

/* It keeps distant dots, and does not know the matrices of a vertex that was sent before the last swap. */
static bool camera_may_differ(void)
{
    for (size_t i = 0; i < frame.list->polygons.count; i++) {
        const inspect_polygon *polygon = &frame.list->polygons.at[i];
        if (polygon->drop_reason == DS3D_DROP_ONE_DOT || polygon->vertices[0].command == INSPECT_NONE ||
            polygon->vertices[1].command == INSPECT_NONE)
            return true;
    }
    return false;
}

static void test_a_camera_that_has_not_moved_changes_nothing(void **state)
{
    static render_target sent, seen;
    static camera_view view;
    ds3d_geometry *engine = malloc(ds3d_geometry_size(NULL));
    (void)state;

    for (uint32_t number = 1; number < played.frame_count; number += 1 + played.frame_count / 4) {
        go_to(number);
        if (!camera_can_move(&frame) || camera_may_differ())
            continue;

        const camera_pose home = {
            .zoom = 1, .pivot_depth = camera_pivot_depth(frame.list), .tilt = camera_tilt(frame.list)};
        camera_look(&view, engine, &frame, &home);
        assert_int_equal(view.frame.polygon_count, frame.drawn.polygon_count);
        assert_true(memcmp(render(&seen, &view.frame), render(&sent, &frame.drawn), 4 * TRACE_PIXELS) == 0);
    }
    free(engine);
}

static void test_the_polygons_costs_make_the_load_and_its_bound_misses_no_late_row(void **state)
{
    static inspect_cost costs[DS3D_MAX_POLYGONS];
    (void)state;

    for (uint32_t number = 0; number < played.frame_count && number < 16; number += 3) {
        inspect_load load;
        uint64_t sum = 0;

        go_to(number);
        inspect_measure_load(&load, &frame.drawn);
        const size_t count = inspect_rank_polygons(&frame.drawn, costs, DS3D_MAX_POLYGONS);
        for (size_t i = 0; i < count; i++) {
            assert_true(i == 0 || costs[i].cycles <= costs[i - 1].cycles);
            sum += costs[i].cycles;
        }
        assert_int_equal(sum, load.cycles);
        assert_true(load.budget.first_late_row == DS3D_HEIGHT || inspect_may_be_late(&frame.drawn));
    }
}

static int open_trace(void **state)
{
    enum { MOST_BYTES = 64 << 20 };
    trace_reader reader;
    trace_record record;
    (void)state;

    bytes = malloc(MOST_BYTES);
    size = fread(bytes, 1, MOST_BYTES, stdin);
    trace_memory all = {bytes, size};
    trace_reader_init(&reader, trace_memory_source(&all));
    while (trace_read(&reader, &record))
        has_state |= record.kind == TRACE_STAT;
    trace_reader_free(&reader);
    return !timeline_open(&played, bytes, size);
}

static int close_trace(void **state)
{
    (void)state;
    timeline_close(&played);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_value_leads_to_the_bytes_that_set_it),
        cmocka_unit_test(test_overdraw_counts_the_polygons_of_each_history),
        cmocka_unit_test(test_the_polygons_costs_make_the_load_and_its_bound_misses_no_late_row),
        cmocka_unit_test(test_a_camera_that_has_not_moved_changes_nothing),
        cmocka_unit_test(test_seeking_after_edits_equals_playing_from_the_start),
    };
    return cmocka_run_group_tests(tests, open_trace, close_trace);
}
