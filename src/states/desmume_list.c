/* Chunk 91 is a version, the vertices and the polygons, each after their count, and then the matrix stacks. */
#include "desmume_list.h"

#include "clip_list.h"
#include "trace/writer.h"

enum { LISTS_VERSION = 4, VERTEX_BYTES = 39, POLYGON_BYTES = 36, MATRIX_BYTES = 64, SWAP_SELECTS_W = 2 };

typedef struct saved_lists {
    blob vertices, polygons, stacked_projection;
} saved_lists;

/* Takes a count and that many items from `*at` on. They have null data if they pass the end. */
static blob take_items(blob chunk, size_t *at, size_t item_bytes)
{
    const size_t count = u32_at(chunk, *at);
    const blob items =
        count <= chunk.size / item_bytes ? blob_slice(chunk, *at + 4, count * item_bytes) : (blob){NULL, 0};

    *at += 4 + items.size;
    return items;
}

static bool find_lists(blob chunk, saved_lists *found, failure *why)
{
    size_t at = 4;

    found->vertices = take_items(chunk, &at, VERTEX_BYTES);
    found->polygons = take_items(chunk, &at, POLYGON_BYTES);
    found->stacked_projection = blob_slice(chunk, at + 4, MATRIX_BYTES);
    if (chunk.size >= 4 && u32_at(chunk, 0) != LISTS_VERSION)
        return fail_with(why, "the DeSmuME state's list of polygons has version %lu, and only %d is known",
                         (unsigned long)u32_at(chunk, 0), LISTS_VERSION);
    if (!found->vertices.data || !found->polygons.data || !found->stacked_projection.data)
        return fail_with(why, "the DeSmuME state is damaged: its list of polygons, chunk 91, is missing or cut short");
    return found->polygons.size / POLYGON_BYTES <= DESMUME_MAX_POLYGONS ||
           fail_with(why, "the DeSmuME state's list is past the limit of %d polygons", DESMUME_MAX_POLYGONS);
}

/* ---- Polygons ---- */

/* A 32-bit float, as a fixed-point number in which `one` is 1.0. */
static int32_t fixed_at(blob record, size_t at, double one)
{
    const uint32_t bits = u32_at(record, at);
    float value;

    memcpy(&value, &bits, sizeof value);
    return clip_round(value * one);
}

/* Four coordinates and s and t as floats, then three channels of six bits. */
static clip_vertex read_vertex(blob record)
{
    clip_vertex vertex = {
        .texcoord = ((uint32_t)fixed_at(record, 16, 16) & 0xFFFF) | (uint32_t)fixed_at(record, 20, 16) << 16,
    };

    for (size_t axis = 0; axis < 4; axis++)
        vertex.clip[axis] = fixed_at(record, 4 * axis, 4096);
    for (size_t channel = 0; channel < 3; channel++)
        vertex.color |= (record.data[24 + channel] >> 1 & 31U) << 5 * channel;
    return vertex;
}

static bool read_polygon(const saved_lists *lists, size_t number, clip_polygon *polygon, failure *why)
{
    const blob record = blob_slice(lists->polygons, number * POLYGON_BYTES, POLYGON_BYTES);

    *polygon = (clip_polygon){.count = u32_at(record, 0),
                              .attributes = u32_at(record, 12),
                              .texture = u32_at(record, 16),
                              .palette = u32_at(record, 20),
                              .viewport = u32_at(record, 24)};
    if (polygon->count != 3 && polygon->count != 4)
        return fail_with(why, "the DeSmuME state is damaged: polygon %zu has %lu corners", number,
                         (unsigned long)polygon->count);
    for (size_t corner = 0; corner < polygon->count; corner++) {
        const size_t index = u16_at(record, 4 + 2 * corner);
        const blob vertex = blob_slice(lists->vertices, index * VERTEX_BYTES, VERTEX_BYTES);
        if (!vertex.data)
            return fail_with(why, "the DeSmuME state is damaged: polygon %zu uses vertex %zu, which it lacks", number,
                             index);
        polygon->vertices[corner] = read_vertex(vertex);
    }
    return true;
}

/* ---- Records ---- */

static void load_matrix(command_words *commands, blob matrix)
{
    uint32_t words[16];

    for (size_t i = 0; i < 16; i++)
        words[i] = u32_at(matrix, 4 * i);
    command_words_add(commands, GX_MTX_LOAD_4X4, words);
}

/* The projections come after the polygons. They draw nothing, and are the only hint of the list's own (stand_in.h). */
static void end_list(command_words *commands, const desmume_engine *engine, const saved_lists *lists)
{
    command_words_add_one(commands, GX_MTX_MODE, GX_MATRIX_PROJECTION);
    load_matrix(commands, lists->stacked_projection);
    command_words_add_one(commands, GX_MTX_STORE, 0);
    load_matrix(commands, engine->projection);
    command_words_add_one(commands, GX_SWAP_BUFFERS, engine->swap_waits ? engine->latest_swap : engine->finished_swap);
}

/* A list's depth mode is set by the swap before it. */
static void write_start(FILE *out, const desmume_engine *engine)
{
    const uint32_t swap[] = {GX_SWAP_BUFFERS, SWAP_SELECTS_W};
    uint32_t writes[STATE_REGISTER_WORDS];

    if (engine->finished_swap & SWAP_SELECTS_W) {
        trace_write(out, &(trace_record){.kind = TRACE_FIFO, .words = swap, .word_count = 2});
        trace_write(out, &(trace_record){.kind = TRACE_LTCH});
    }
    state_register_writes(&engine->registers, writes);
    trace_write(out, &(trace_record){.kind = TRACE_WRIT, .words = writes, .word_count = STATE_REGISTER_WORDS});
}

static bool write_list(const desmume_engine *engine, const saved_lists *lists, clip_polygon *polygons, size_t count,
                       state_trace *trace, failure *why)
{
    command_words commands = {0};

    for (size_t i = 0; i < count; i++) {
        if (!read_polygon(lists, i, &polygons[i], why))
            return false;
        state_trace_check_texture(trace, &engine->registers, polygons[i].texture, polygons[i].palette);
    }
    clip_list_send(&commands, polygons, count);
    end_list(&commands, engine, lists);
    write_start(trace->out, engine);
    trace_write(trace->out,
                &(trace_record){.kind = TRACE_FIFO, .words = commands.words.at, .word_count = commands.words.count});
    free(commands.words.at);
    return !commands.is_incomplete || fail_for_memory(why);
}

/* Returns the frame's name. */
static const char *write_notes(const desmume_engine *engine, size_t count, state_trace *trace)
{
    static const char advice[] = "DeSmuME does not save the list on screen. Try another moment, or melonDS, which does";

    if (!engine->swap_waits && count == 0) {
        state_trace_note(trace, "NO POLYGONS: the game had sent none of its next list, so the frame is empty. %s",
                         advice);
        return "DeSmuME state, WITHOUT ITS LIST";
    }
    if (!engine->swap_waits)
        state_trace_note(trace, "PARTIAL LIST: the game was still sending it, and had got to polygon %zu. %s", count,
                         advice);
    state_trace_note(trace,
                     "a DeSmuME state has the next list's vertices, already lit and projected, but not the game's "
                     "commands: those in the trace only stand in for them");
    return engine->swap_waits ? "DeSmuME state, with stand-in commands" : "DeSmuME state, with a PARTIAL LIST";
}

bool desmume_list_convert(const desmume_engine *engine, state_trace *trace, failure *why)
{
    saved_lists lists;

    if (!find_lists(engine->lists, &lists, why))
        return false;

    const size_t count = lists.polygons.size / POLYGON_BYTES;
    clip_polygon *polygons = calloc(count + 1, sizeof *polygons);
    const bool written = polygons ? write_list(engine, &lists, polygons, count, trace, why) : fail_for_memory(why);
    free(polygons);
    return written && state_trace_finish(trace, write_notes(engine, count, trace), TRACE_VBLK, why);
}
