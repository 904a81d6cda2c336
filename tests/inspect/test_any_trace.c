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
static byte_array packed;
static const frame_packet *packet;
static inspect_frame frame;

/* As the page's worker does, with the estimate first if there is one. */
static void go_to(uint32_t number)
{
    while (!scout_can_approach(&played.scout, number))
        assert_true(scout_step(&played.scout, number));
    if (!scout_is_sure_of(&played.scout, number))
        timeline_reach(&played, number);
    while (!scout_is_sure_of(&played.scout, number))
        assert_true(scout_step(&played.scout, number));
    timeline_reach(&played, number);
    assert_true(packet_pack(&played, &packed));
    packet = packet_unpack(packed.at);
    frame = packet->frame;
    assert_string_equal(packet->failure, "");
    assert_int_equal(frame.number, number);
}

static byte_array saved_trace(void)
{
    overlay_reader reader = {0};
    byte_array whole = {0}, piece = {0};

    timeline_start_export(&played, &reader);
    do {
        piece.count = 0;
        assert_true(timeline_export(&played, &reader, &piece) && byte_array_add(&whole, piece.at, piece.count));
    } while (piece.count > 0);
    free(piece.at);
    overlay_reader_free(&reader);
    return whole;
}

/* Plays the saved trace from its start with no inspector, and renders one frame. */
static uint32_t *plain_picture(uint32_t number)
{
    const byte_array saved = saved_trace();
    trace_memory all = {saved.at, saved.count};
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
    free(saved.at);
    return picture;
}

static const uint32_t *render(render_target *target, const ds3d_frame *drawn)
{
    assert_true(render_target_configure(target, 1, false));
    render_target_draw(target, drawn, packet, 0, DS3D_HEIGHT);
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

static int compare_offsets(const void *a, const void *b)
{
    const uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

/* In the place of all earlier edits: changes some words of the frame's commands, and inserts a command before others.
 */
static void edit_frame(uint32_t round)
{
    enum { MOST_EDITS = 9 };
    const inspect_list *list = frame.list;
    overlay_patch *patches = calloc(MOST_EDITS, sizeof *patches);
    overlay_write *writes = calloc(MOST_EDITS, sizeof *writes);
    overlay edits = {patches, writes, 0, 0};

    for (size_t i = round; i < list->commands.count; i += 1 + list->commands.count / (MOST_EDITS - 1)) {
        const inspect_command *command = &list->commands.at[i];
        const uint32_t offset = command->parameter_count ? (uint32_t)list->word_offsets.at[command->first] : 0;
        const uint32_t name = (uint32_t)(size + 8 + 8 * edits.write_count);
        if (!offset || offset >= size)
            continue;
        if (i % 3)
            patches[edits.patch_count++] = (overlay_patch){offset, 4, list->words.at[command->first] ^ 0x00110210};
        else
            writes[edits.write_count++] = (overlay_write){offset, name, {trace_access(gx_port(GX_COLOR), 4), offset}};
    }
    qsort(patches, edits.patch_count, sizeof *patches, compare_offsets);
    qsort(writes, edits.write_count, sizeof *writes, compare_offsets);
    timeline_set_edits(&played, edits);
}

static void test_seeking_after_edits_equals_playing_from_the_start(void **state)
{
    static render_target shown;
    (void)state;

    for (uint32_t round = 0; round < 4; round++) {
        go_to(round * 7 % played.frame_count);
        edit_frame(round);

        const uint32_t number = round % 2 ? round * 7 % played.frame_count : played.frame_count - 1;
        uint32_t *expected = plain_picture(number);
        go_to(number);
        assert_true(memcmp(render(&shown, &frame.drawn), expected, 4 * TRACE_PIXELS) == 0);
        test_free(expected);
    }
}

static bool is_cut_in_depth(const inspect_polygon *polygon)
{
    bool is_ahead = false, is_beyond = false;

    for (const inspect_vertex *v = polygon->vertices; v < polygon->vertices + polygon->vertex_count; v++) {
        is_ahead |= v->source.clip[3] > 0;
        is_beyond |= llabs(v->source.clip[2]) > v->source.clip[3];
    }
    return is_ahead && is_beyond;
}

/* It keeps distant dots and what lies beyond the near and far planes, chooses for itself what RAM has no room for, and
 * does not know the matrices of a vertex that was sent before the last swap. */
static bool camera_may_differ(void)
{
    ARRAY_EACH (const inspect_polygon, polygon, frame.list->polygons)
        if (polygon->drop_reason == DS3D_DROP_ONE_DOT || polygon->drop_reason == DS3D_DROP_RAM_FULL ||
            is_cut_in_depth(polygon) || polygon->vertices[0].command == INSPECT_NONE ||
            polygon->vertices[1].command == INSPECT_NONE)
            return true;
    return false;
}

static void test_a_camera_that_has_not_moved_changes_no_polygon(void **state)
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
        assert_true(camera_look(&view, engine, &frame, &home));
        frame.drawn.registers = view.frame.registers; /* it has no fog, and its rear plane hides nothing */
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
    if (!timeline_open(&played, bytes, size))
        return 1;
    played.scout.spacing = 0; /* or these short traces would have no checkpoints */
    return 0;
}

static int close_trace(void **state)
{
    (void)state;
    timeline_close(&played);
    free(packed.at);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_value_leads_to_the_bytes_that_set_it),
        cmocka_unit_test(test_overdraw_counts_the_polygons_of_each_history),
        cmocka_unit_test(test_the_polygons_costs_make_the_load_and_its_bound_misses_no_late_row),
        cmocka_unit_test(test_a_camera_that_has_not_moved_changes_no_polygon),
        cmocka_unit_test(test_seeking_after_edits_equals_playing_from_the_start),
    };
    return cmocka_run_group_tests(tests, open_trace, close_trace);
}
