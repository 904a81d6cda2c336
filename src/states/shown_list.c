/* No call puts a list into an engine. So this saves an engine that shows none, and replaces the section that would hold
 * it, by the format of docs/save-states.md. */
#include "shown_list.h"

#include "clip_list.h"
#include "trace/writer.h"

enum { HEADER_BYTES = 12, LENGTH_AT = 8, SECTION_HEADER_BYTES = 8, LIST_HEADER_BYTES = 12, ITEM_BYTES = 16 };

ds3d_geometry *state_new_engine(void)
{
    return ds3d_geometry_init(malloc(ds3d_geometry_size(NULL)), ds3d_geometry_size(NULL), NULL);
}

/* ---- STAT ---- */

static uint32_t halves(uint32_t low, uint32_t high) { return (low & 0xFFFF) | high << 16; }
static uint32_t texcoord_of(const ds3d_vertex *vertex) { return halves((uint16_t)vertex->s, (uint16_t)vertex->t); }

static uint8_t *put_words(uint8_t *out, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        trace_put_u32(out + 4 * i, words[i]);
    return out + 4 * count;
}

static void put_list(uint8_t *out, const shown_list *list)
{
    out = put_words(out, (const uint32_t[]){list->polygon_count, list->vertex_count, list->has_w_depth}, 3);
    for (const ds3d_polygon *p = list->polygons; p < list->polygons + list->polygon_count; p++) {
        const uint32_t words[] = {p->attributes, p->texture, halves(p->palette, p->first_vertex),
                                  halves(p->vertex_count | (uint32_t)p->flags << 8, p->number)};
        out = put_words(out, words, 4);
    }
    for (const ds3d_vertex *v = list->vertices; v < list->vertices + list->vertex_count; v++)
        out =
            put_words(out, (const uint32_t[]){halves(v->x, v->y), v->depth, halves(v->w, v->color), texcoord_of(v)}, 4);
}

/* `state` has an empty list on show, and room for any other. */
static void insert_list(blob *state, const shown_list *list)
{
    const size_t added = ITEM_BYTES * ((size_t)list->polygon_count + list->vertex_count);
    size_t section = HEADER_BYTES;

    while (memcmp(state->data + section, "SHOW", 4) != 0)
        section += SECTION_HEADER_BYTES + u32_at(*state, section + 4);

    const size_t rest = section + SECTION_HEADER_BYTES + LIST_HEADER_BYTES;
    memmove(state->data + rest + added, state->data + rest, state->size - rest);
    put_list(state->data + section + SECTION_HEADER_BYTES, list);
    state->size += added;
    add_to_u32(*state, section + 4, added);
    add_to_u32(*state, LENGTH_AT, added);
}

static void show_empty_list(ds3d_geometry *engine, const shown_list *list)
{
    uint32_t writes[STATE_REGISTER_WORDS];

    state_register_writes(&list->registers, writes);
    for (size_t i = 0; i < STATE_REGISTER_WORDS; i += 2)
        ds3d_write(engine, trace_access_address(writes[i]), trace_access_width(writes[i]), writes[i + 1], NULL);
    ds3d_write(engine, gx_port(GX_SWAP_BUFFERS), 4, list->has_w_depth ? 2 : 0, NULL);
    ds3d_vblank(engine, NULL);
}

bool shown_list_write_state(const shown_list *list, ds3d_geometry *engine, state_trace *trace, failure *why)
{
    const size_t room = ds3d_save(NULL, NULL, 0);
    blob state = {malloc(room), 0};

    if (!state.data)
        return fail_for_memory(why);
    show_empty_list(engine, list);
    state.size = ds3d_save(engine, state.data, room);
    insert_list(&state, list);

    const bool loads = ds3d_load(engine, state.data, state.size) == DS3D_LOADED;
    trace_write(trace->out, &(trace_record){.kind = TRACE_STAT, .bytes = state.data, .byte_count = state.size});
    free(state.data);
    return loads || fail_with(why, "the state is damaged: its list of polygons does not fit the console's RAM");
}

/* ---- mesh ---- */

#define WHOLE_SCREEN 0xBFFF0000U /* as a parameter of VIEWPORT */
enum { MOST_PIECES = 4 /* of a polygon of ten corners */ };

static clip_vertex corner_of(const shown_list *list, const ds3d_polygon *polygon, unsigned corner)
{
    const size_t index = polygon->first_vertex + corner % polygon->vertex_count;
    clip_vertex made = {.color = list->vertices[index].color, .texcoord = texcoord_of(&list->vertices[index])};

    memcpy(made.clip, list->clip[index], sizeof made.clip);
    return made;
}

/* Cuts a polygon into a fan of quads, of which the last may be a triangle. Returns how many. */
static size_t cut_up(const shown_list *list, const ds3d_polygon *polygon, clip_polygon *pieces)
{
    size_t count = 0;

    for (unsigned next = 1; next == 1 || next + 1 < polygon->vertex_count; next += 2)
        pieces[count++] = (clip_polygon){
            .attributes = polygon->attributes,
            .texture = polygon->texture,
            .palette = polygon->palette,
            .viewport = WHOLE_SCREEN,
            .count = next + 2 < polygon->vertex_count ? 4 : 3,
            .label = polygon->number,
            .vertices = {corner_of(list, polygon, 0), corner_of(list, polygon, next),
                         corner_of(list, polygon, next + 1), corner_of(list, polygon, next + 2)},
        };
    return count;
}

/* In the order in which they were sent, which keeps a model's polygons together. The swap asks for manual sorting if
 * the translucent ones are drawn in that order. */
static void send_mesh(const shown_list *list, clip_polygon *pieces, command_words *mesh)
{
    const ds3d_polygon *by_number[DS3D_MAX_POLYGONS] = {0};
    bool keeps_order = true;
    size_t count = 0;

    for (const ds3d_polygon *p = list->polygons; p < list->polygons + list->polygon_count; p++) {
        by_number[p->number] = p;
        keeps_order &= !(p > list->polygons && p[-1].flags & DS3D_POLYGON_TRANSLUCENT && p[-1].number > p->number);
    }
    for (size_t number = 0; number < DS3D_MAX_POLYGONS; number++)
        if (by_number[number] && !(by_number[number]->flags & DS3D_POLYGON_HIDDEN))
            count += cut_up(list, by_number[number], pieces + count);
    clip_list_send(mesh, pieces, count);
    command_words_add_one(mesh, GX_SWAP_BUFFERS, keeps_order);
}

static bool write_mesh(const shown_list *list, FILE *out)
{
    clip_polygon *pieces = malloc(sizeof *pieces * (MOST_PIECES * list->polygon_count + 1));
    command_words mesh = {.is_incomplete = !pieces};

    if (pieces)
        send_mesh(list, pieces, &mesh);
    trace_write(
        out,
        &(trace_record){.kind = TRACE_OPTIONAL, .tag = "mesh", .words = mesh.words.at, .word_count = mesh.words.count});
    free(pieces);
    free(mesh.words.at);
    return !mesh.is_incomplete;
}

bool shown_list_finish(const shown_list *list, state_trace *trace, const char *name, failure *why)
{
    for (const ds3d_polygon *p = list->polygons; p < list->polygons + list->polygon_count; p++)
        state_trace_check_texture(trace, &list->registers, p->texture, p->palette);
    return (write_mesh(list, trace->out) || fail_for_memory(why)) && state_trace_finish(trace, name, TRACE_DRAW, why);
}
