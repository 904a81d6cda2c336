/* The sections of a saved state, field by field, each with its limit. state.h calls ds3di_move_section for each, and
 * the stream says whether that saves, checks or loads it. Only live data is moved, so that equal states give equal
 * bytes. Loading starts from a reset engine, and works out the derived fields again. */
#ifndef DS3DI_STATE_SECTIONS_H
#define DS3DI_STATE_SECTIONS_H

#include "../fifo/queue.h"
#include "../fifo/registers.h"
#include "../fifo/timing.h"
#include "../geometry/lighting.h"
#include "../geometry/matrices.h"
#include "../geometry/polygons.h"
#include "../geometry/vertices.h"
#include "../geometry/wide_list.h"
#include "../render/load/meter.h"
#include "stream.h"

static void ds3di_move_position(ds3di_stream *stream, ds3di_position *position)
{
    const uint32_t xy = ds3di_move_value(stream, (uint32_t)*position, UINT32_MAX);
    const uint32_t z = ds3di_move_value(stream, *position >> 32 & 0xFFFF, 0xFFFF);
    if (stream->pass == DS3DI_LOADING)
        *position = ds3di_make_position(xy, z);
}

static uint32_t ds3di_move_color(ds3di_stream *stream, const ds3d_geometry *gx, uint32_t color)
{
    return ds3di_move_value(stream, ds3di_resolved_color(gx, color), 0x7FFF);
}

static void ds3di_move_settings(ds3di_stream *stream, ds3d_geometry *gx)
{
    ds3di_move_flag(stream, &gx->geometry_power);
    ds3di_move_flag(stream, &gx->rendering_power);
    ds3di_move_position(stream, &gx->position);
    const uint32_t color = ds3di_move_color(stream, gx, gx->color);
    ds3di_move_word(stream, &gx->given_texcoord, UINT32_MAX);
    ds3di_move_word(stream, &gx->texcoord, UINT32_MAX);
    ds3di_move_word(stream, &gx->pending_attributes, UINT32_MAX);
    ds3di_move_word(stream, &gx->attributes, UINT32_MAX);
    ds3di_move_word(stream, &gx->teximage_param, UINT32_MAX);
    ds3di_move_word(stream, &gx->pltt_base, 0x1FFF);
    ds3di_move_word(stream, &gx->one_dot_depth, 0x7FFF);
    ds3di_move_word(stream, &gx->viewport.left, 0xFF);
    ds3di_move_word(stream, &gx->viewport.top, 0xFF);
    ds3di_move_word(stream, &gx->viewport.width, 0x1FF);
    ds3di_move_word(stream, &gx->viewport.height, 0xFF);
    ds3di_move_flag(stream, &gx->box_result);
    ds3di_move_words(stream, gx->position_result, sizeof gx->position_result);

    static const ds3di_record three_halfwords = {2, {{2, 2}, {2, 2}}, {UINT32_MAX, 0xFFFF}};
    ds3di_move_records(stream, gx->vector_result, sizeof gx->vector_result, &three_halfwords);
    if (stream->pass == DS3DI_LOADING) {
        gx->color = color;
        gx->lighting.enabled = ds3di_attr_lights(gx->attributes);
        ds3di_set_texture(gx, gx->teximage_param);
        ds3di_spread_viewport(&gx->viewport);
    }
}

static void ds3di_move_registers(ds3di_stream *stream, ds3d_registers *registers)
{
    /* The six halfwords from `disp3dcnt` on. */
    static const ds3di_record halfwords = {
        3, {{2, 2}, {2, 2}, {2, 2}}, {0x1F0000 | DS3DI_DISP3DCNT_SETTINGS, 0xFFFF7FFF, 0x7FFF}};
    ds3di_move_array(stream, &registers->clear_color, 4, 4, DS3DI_CLEAR_COLOR_BITS);
    ds3di_move_array(stream, &registers->fog_color, 4, 4, DS3DI_FOG_COLOR_BITS);
    ds3di_move_records(stream, (char *)registers + offsetof(ds3d_registers, disp3dcnt), 12, &halfwords);
    ds3di_move_array(stream, registers->edge_color, sizeof registers->edge_color, 2, 0x7FFF7FFF);
    ds3di_move_array(stream, registers->toon_table, sizeof registers->toon_table, 2, 0x7FFF7FFF);
    ds3di_move_array(stream, registers->fog_table, sizeof registers->fog_table, 1, 0x7F7F7F7F);
}

static void ds3di_move_matrices(ds3di_stream *stream, ds3di_matrices *matrices)
{
    ds3di_move_word(stream, &matrices->mode, 3);
    ds3di_move_word(stream, &matrices->projection_pointer, 1);
    ds3di_move_word(stream, &matrices->texture_pointer, 1);
    ds3di_move_word(stream, &matrices->position_pointer, 63);
    ds3di_move_flag(stream, &matrices->stack_error);
    ds3di_move_words(stream, matrices->current, sizeof matrices->current);
    ds3di_move_words(stream, &matrices->projection_slot, sizeof matrices->projection_slot);
    ds3di_move_words(stream, &matrices->texture_slot, sizeof matrices->texture_slot);
    ds3di_move_words(stream, matrices->position_slots, sizeof matrices->position_slots);
    if (stream->pass == DS3DI_LOADING)
        ds3di_note_texture_matrix(matrices);
}

static void ds3di_move_lighting(ds3di_stream *stream, ds3di_lighting *lighting)
{
    for (int light = 0; light < 4; light++) {
        for (int c = 0; c < 3; c++)
            ds3di_move_signed(stream, &lighting->direction[light][c], -1024, 1023);
        ds3di_move_signed(stream, &lighting->specular_factor[light], -(1 << 18), 1 << 18);
        ds3di_move_word(stream, &lighting->color[light], 0x7FFF);
    }
    ds3di_move_word(stream, &lighting->diffuse, 0x7FFF);
    ds3di_move_word(stream, &lighting->ambient, 0x7FFF);
    ds3di_move_word(stream, &lighting->specular, 0x7FFF);
    ds3di_move_word(stream, &lighting->emission, 0x7FFF);
    ds3di_move_flag(stream, &lighting->uses_shininess);
    ds3di_move_array(stream, lighting->shininess, sizeof lighting->shininess, 1, UINT32_MAX);
}

static void ds3di_move_vertex(ds3di_stream *stream, const ds3d_geometry *gx, ds3di_clip_vertex *vertex)
{
    ds3di_move_words(stream, vertex->clip, sizeof vertex->clip);
    const uint32_t color = ds3di_move_color(stream, gx, vertex->color);
    ds3di_move_word(stream, &vertex->texcoord, UINT32_MAX);
    ds3di_move_position(stream, &vertex->position);
    if (stream->pass == DS3DI_LOADING)
        vertex->color = color;
}

static void ds3di_move_assembly(ds3di_stream *stream, ds3d_geometry *gx)
{
    ds3di_assembly *assembly = &gx->assembly;
    const uint32_t primitive = ds3di_move_word(stream, &assembly->primitive, 3);
    const uint32_t vertices = ds3di_primitive_vertices(primitive);
    const uint32_t collected = vertices - ds3di_move_word(stream, &assembly->missing, vertices);
    const bool odd = ds3di_move_value(stream, assembly->shape == DS3DI_ODD_TRIANGLE, 1);
    const bool linked = ds3di_move_flag(stream, &assembly->linked);

    ds3di_require(stream, collected < vertices);
    ds3di_require(stream, !odd || (primitive == DS3DI_TRIANGLE_STRIP && collected == 2));
    ds3di_require(stream, !linked || (ds3di_is_strip(primitive) && collected >= 2));
    if (stream->pass == DS3DI_LOADING)
        assembly->shape = odd ? (uint32_t)DS3DI_ODD_TRIANGLE : primitive;
    for (uint32_t age = collected; age > 0; age--)
        ds3di_move_vertex(stream, gx, &assembly->recent[(assembly->submitted - age) & 3]);
    if (linked)
        ds3di_move_array(stream, assembly->link, sizeof assembly->link, 2, INT32_MAX);
}

static void ds3di_move_entry(ds3di_stream *stream, ds3di_queue *queue, uint64_t index)
{
    const uint32_t code = ds3di_move_value(stream, ds3di_code_at(queue, index), 0xFF);
    if (ds3di_parameter_counts[code])
        ds3di_move_word(stream, &queue->words[index % DS3DI_RING_SIZE], UINT32_MAX);
    if (stream->pass != DS3DI_LOADING)
        return;
    queue->codes[index % DS3DI_RING_SIZE] = (uint16_t)code;
    if (ds3di_is_push_or_pop(code))
        queue->stack_end = index + 1;
    queue->held_tests += ds3di_is_test(code) && index >= ds3di_held_from(queue);
}

static void ds3di_move_queue(ds3di_stream *stream, ds3di_queue *queue)
{
    const uint32_t codes = ds3di_move_word(stream, &queue->decoder.codes, UINT32_MAX);
    const uint32_t left = ds3di_move_word(stream, &queue->decoder.words_left, ds3di_parameter_counts[codes & 0xFF]);
    const size_t parameters = ds3di_move_word(stream, &queue->parameter_count, DS3DI_MAX_PARAMETERS - 1);
    ds3di_require(stream, !codes || left);
    ds3di_move_words(stream, queue->parameters, 4 * parameters);
    ds3di_move_word(stream, &queue->irq_condition, 3);
    ds3di_move_word(stream, &queue->test_balance, UINT32_MAX);
    ds3di_move_flag(stream, &queue->test_busy);

    const uint32_t pipe = ds3di_move_value(stream, ds3di_queue_length(queue) - ds3di_backlog(queue), DS3DI_PIPE_SIZE);
    const uint32_t backlog = ds3di_move_value(stream, ds3di_backlog(queue), DS3DI_QUEUE_SIZE - DS3DI_PIPE_SIZE);
    ds3di_require(stream, !backlog || pipe >= DS3DI_PIPE_SIZE - 1);
    if (stream->pass == DS3DI_LOADING) {
        queue->tail = pipe + backlog;
        queue->pipe_full_at = pipe & 1;
    }
    for (uint32_t i = 0; i < pipe + backlog; i++)
        ds3di_move_entry(stream, queue, queue->head + i);
}

static uint32_t ds3di_move_interval(ds3di_stream *stream, int64_t from, int64_t to, uint32_t limit)
{
    return ds3di_move_value(stream, to > from ? (uint32_t)(to - from) : 0, limit);
}

/* Times are saved as intervals, with the delays and the setup as the next entry would find them. An untimed engine
 * loads none of this. */
static void ds3di_move_clock(ds3di_stream *stream, ds3d_geometry *gx)
{
    const ds3di_clock *clock = &gx->clock;
    ds3di_clock moved;
    memset(&moved, 0, sizeof moved);
    moved.free_at = ds3di_move_interval(stream, clock->now, clock->free_at, DS3DI_LONGEST_ENTRY);
    moved.stack_free_at = ds3di_move_value(stream, clock->stack_free_at > clock->now, 1) ? moved.free_at : 0;
    moved.lighting_delay = ds3di_move_value(stream, (uint32_t)clock->lighting_delay, DS3DI_LIGHTING_DELAY);
    moved.vertex_end =
        moved.free_at + ds3di_move_interval(stream, clock->free_at, clock->vertex_end, DS3DI_VERTEX_DELAY);
    moved.setup_end =
        moved.free_at + ds3di_move_interval(stream, clock->free_at, clock->setup_end, DS3DI_LONGEST_SETUP);
    if (moved.setup_end > moved.free_at) {
        moved.setup_start =
            moved.free_at - ds3di_move_interval(stream, clock->setup_start, clock->free_at, DS3DI_LONGEST_SETUP);
        moved.open_slots = ds3di_move_value(stream, clock->open_slots, 0xF);
        ds3di_require(stream, moved.setup_end - moved.setup_start <= (moved.open_slots ? 35 : DS3DI_LONGEST_SETUP));
    }
    if (stream->pass == DS3DI_LOADING && gx->timed)
        gx->clock = moved;
}

/* Whether each saved polygon's vertices and number are in range, and there are vertices enough for each to have its
 * own. Bytes 10-11 of one are `first_vertex`, byte 12 is `vertex_count`, and bytes 14-15 are `number`. */
static bool ds3di_polygons_fit(const uint8_t *bytes, uint32_t polygon_count, uint32_t vertex_count)
{
    uint32_t edges = 0;
    for (uint32_t i = 0; i < polygon_count; i++, bytes += sizeof(ds3d_polygon)) {
        const uint32_t first = ds3di_state_word(bytes + 8) >> 16, count = bytes[12];
        if (count < 2 || count > DS3DI_MAX_POLYGON_VERTICES || first + count > vertex_count ||
            ds3di_state_word(bytes + 12) >> 16 >= polygon_count)
            return false;
        edges += count;
    }
    return edges <= vertex_count;
}

/* A list is saved as its structs lie in memory, and so are the registers from `disp3dcnt` on. */
DS3DI_STATIC_ASSERT(saved_polygon, sizeof(ds3d_polygon) == 16 && offsetof(ds3d_polygon, first_vertex) == 10 &&
                                       offsetof(ds3d_polygon, number) == 14);
DS3DI_STATIC_ASSERT(saved_halfwords, offsetof(ds3d_registers, edge_color) - offsetof(ds3d_registers, disp3dcnt) == 12);

/* Each polygon can have two vertices beyond the `ram_vertices` that RAM_COUNT would show. */
static void ds3di_move_list(ds3di_stream *stream, ds3di_list list, bool wide, uint32_t ram_vertices)
{
    static const ds3di_record polygon = {
        4, {{4}, {4}, {2, 2}, {1, 1, 2}}, {UINT32_MAX, UINT32_MAX, 0xFFFF1FFF, 0xFFFF07FF}};
    static const ds3di_record vertex = {4, {{2, 2}, {4}, {2, 2}, {2, 2}}, {INT32_MAX, 0xFFFFFF, INT32_MAX, UINT32_MAX}};
    const uint32_t polygon_count = ds3di_move_word(stream, &list.head->polygon_count, ds3di_most_polygons(wide));
    const int32_t most_vertices =
        ds3di_min((int32_t)(ram_vertices + 2 * polygon_count), (int32_t)ds3di_most_vertices(wide));
    const uint32_t vertex_count = ds3di_move_word(stream, &list.head->vertex_count, (uint32_t)most_vertices);

    ds3di_move_flag(stream, &list.head->w_depth);
    const uint8_t *unchecked =
        ds3di_move_records(stream, list.polygons, polygon_count * sizeof(ds3d_polygon), &polygon);
    if (unchecked)
        ds3di_require(stream, ds3di_polygons_fit(unchecked, polygon_count, vertex_count));
    ds3di_move_records(stream, list.vertices, vertex_count * sizeof(ds3d_vertex), &vertex);

    for (uint32_t i = 0; stream->pass == DS3DI_LOADING && list.sort_keys && i < polygon_count; i++) {
        const ds3d_polygon *loaded = &list.polygons[i];
        list.sort_keys[i] =
            ds3di_sort_key(loaded->flags, ds3di_row_range(&list.vertices[loaded->first_vertex], loaded->vertex_count));
    }
}

static void ds3di_move_filling(ds3di_stream *stream, ds3di_polygon_ram *ram)
{
    ds3di_move_flag(stream, &ram->overflowed);
    if (ds3di_move_flag(stream, &ram->swap_waits))
        ds3di_move_word(stream, &ram->swap_parameter, 3);
    ds3di_move_list(stream, DS3DI_FILLING(ram), false, ds3di_move_word(stream, &ram->ram_vertices, DS3DI_VERTEX_RAM));
}

static void ds3di_move_load(ds3di_stream *stream, ds3d_geometry *gx)
{
    const uint32_t rdlines =
        ds3di_move_value(stream, stream->out ? ds3di_read_rdlines(&gx->meter, gx->backend) : 0, DS3DI_RESET_RDLINES);

    ds3di_move_flag(stream, &gx->meter.underflowed);
    ds3di_move_flag(stream, &gx->meter.has_list);
    ds3di_move_word(stream, &gx->ram.unstored, DS3DI_POLYGON_COUNT_BITS);
    if (stream->pass == DS3DI_LOADING)
        gx->meter.rdlines = rdlines;
}

enum { DS3DI_HAS_WIDE_FILLING = 1, DS3DI_HAS_WIDE_SHOWN = 2 };

/* The optional section of ds3d_save_wide. It loads the lists only if they are as wide as the engine's, and returns
 * DS3DI_HAS_WIDE_ bits for those that it then finds whole, as all that are saved here are. Every engine checks them, so
 * that a state is valid for all or for none: checking stores nothing, so the native RAM can stand in for a wide one
 * that may not be there. */
static unsigned ds3di_move_wide(ds3di_stream *stream, ds3d_geometry *gx)
{
    const uint32_t extra_columns = ds3di_move_value(stream, gx->extra_columns, DS3D_MAX_EXTRA_COLUMNS);
    const bool fits = extra_columns && extra_columns == gx->extra_columns;
    ds3di_require(stream, extra_columns > 0);
    if (!fits && stream->pass != DS3DI_CHECKING) {
        stream->at = stream->end;
        return 0;
    }

    const uint32_t filling_lacks = ds3di_move_value(stream, 0, 1);
    ds3di_move_list(stream, fits ? DS3DI_FILLING(ds3di_wide_ram(gx)) : DS3DI_FILLING(&gx->ram), true,
                    DS3D_MAX_WIDE_VERTICES);
    const uint32_t shown_is_whole = ds3di_move_value(stream, 1, 1);
    ds3di_move_list(stream, fits ? DS3DI_SHOWN(ds3di_wide_ram(gx)) : DS3DI_SHOWN(&gx->ram), true,
                    DS3D_MAX_WIDE_VERTICES);
    return (1 - filling_lacks) * DS3DI_HAS_WIDE_FILLING | shown_is_whole * DS3DI_HAS_WIDE_SHOWN;
}

/* The sections that every state has are numbered from 0, and the wide one comes after them. */
enum { DS3DI_VERSION_1_SECTIONS = 10, DS3DI_SECTIONS = 11, DS3DI_WIDE_SECTION = DS3DI_SECTIONS };

static const char ds3di_section_tags[DS3DI_SECTIONS + 1][5] = {"GEOM", "REGS", "LTCH", "MTRX", "LITE", "PRIM",
                                                               "FIFO", "TIME", "FILL", "SHOW", "LOAD", "wide"};

static void ds3di_move_section(ds3di_stream *stream, ds3d_geometry *gx, int section)
{
    switch (section) {
    case 0: ds3di_move_settings(stream, gx); break;
    case 1: ds3di_move_registers(stream, &gx->written); break;
    case 2: ds3di_move_registers(stream, &gx->latched); break;
    case 3: ds3di_move_matrices(stream, &gx->matrices); break;
    case 4: ds3di_move_lighting(stream, &gx->lighting); break;
    case 5: ds3di_move_assembly(stream, gx); break;
    case 6: ds3di_move_queue(stream, &gx->queue); break;
    case 7: ds3di_move_clock(stream, gx); break;
    case 8: ds3di_move_filling(stream, &gx->ram); break;
    case 9: ds3di_move_list(stream, DS3DI_SHOWN(&gx->ram), false, DS3DI_VERTEX_RAM); break;
    case 10: ds3di_move_load(stream, gx); break;
    default: ds3di_move_wide(stream, gx); break;
    }
}

#endif
