/* The exports that take a frame from the worker, and describe its commands and registers. page/engine.js calls them,
 * and each gives its result through the sink `page`. */
#include <stdlib.h>

#include "state_register.h"
#include "inspect/origins.h"
#include "viewer.h"

/* ---- The frame ---- */

/* Takes over the bytes of a packet. It comes before any other export that describes the frame. */
void EXPORT(take_frame)(uint8_t *bytes)
{
    free(viewer.packet);
    viewer.packet = packet_unpack(bytes);
    viewer.frame = viewer.packet->frame;

    const inspect_list *list = viewer.frame.list;
    put_object(page, NULL);
    describe_frame(page, &viewer.frame);
    put_object(page, "load");
    describe_load(page, &viewer.frame);
    put_end(page);
    put_text(page, "failure", viewer.packet->failure);
    put_offset(page, "latch", viewer.packet->latch);
    put_array(page, "ids");
    for (size_t i = 0; i < viewer.frame.drawn.polygon_count; i++)
        put_integer(page, NULL, drawn_id(&viewer.frame, i));
    for (inspect_index i = 0; i < list->polygons.count; i++)
        if (list->polygons.at[i].drop_reason)
            put_integer(page, NULL, i);
    put_end(page);
    put_end(page);
}

/* ---- Layouts ---- */

static void put_field(const char *key, const gx_field *field)
{
    static const char *const types[] = {"number", "fixed", "flag", "choice", "color", "address", "bits"};

    put_object(page, key);
    put_integer(page, "handle", (int64_t)(uintptr_t)field);
    put_text(page, "name", field->name);
    put_text(page, "type", types[field->type]);
    put_integer(page, "word", field->word);
    put_integer(page, "low", field->low);
    put_integer(page, "bits", field->bits);
    put_integer(page, "fraction", field->fraction);
    put_array(page, "labels");
    for (size_t i = 0; field->labels && i < 1U << field->bits; i++)
        put_text(page, NULL, field->labels[i]);
    put_end(page);
    put_end(page);
}

/* What the editor needs: the words, where they lie, and their layout. */
static void put_editable(const gx_layout *layout, const uint32_t *words, const inspect_offset *offsets, unsigned size)
{
    static const gx_field whole_words[] = {
        [1] = {.name = "word", .type = GX_FIELD_BITS, .bits = 8},
        [2] = {.name = "word", .type = GX_FIELD_BITS, .bits = 16},
        [4] = {.name = "word", .type = GX_FIELD_BITS, .bits = 32},
    };

    put_integer(page, "word_size", size);
    put_field("whole_word", &whole_words[size]);
    put_array(page, "words");
    for (size_t i = 0; i < layout->parameter_count; i++)
        put_integer(page, NULL, words[i]);
    put_end(page);
    put_array(page, "word_offsets");
    for (size_t i = 0; i < layout->parameter_count; i++)
        put_offset(page, NULL, offsets[i]);
    put_end(page);
    put_array(page, "layout");
    for (size_t i = 0; i < layout->field_count; i++)
        put_field(NULL, &layout->fields[i]);
    put_end(page);
}

/* ---- Commands and registers ---- */

void EXPORT(command)(inspect_index index)
{
    const inspect_list *list = viewer.frame.list;
    const inspect_command *command = &list->commands.at[index];

    put_object(page, NULL);
    describe_command(page, list, index);
    put_integer(page, "mode_in_force", command->matrix_mode);
    put_boolean(page, "earlier", index < list->inherited);
    put_text(page, "origin", inspect_origin_phrase(inspect_command_origin(viewer.frame.guest, list, index)).text);
    put_editable(gx_command_layout(command->code), inspect_parameters(list, command),
                 command->parameter_count ? list->word_offsets.at + command->first : NULL, 4);
    put_end(page);
}

/* A command that is not in the trace, with parameters of 0. */
void EXPORT(blank_command)(uint32_t code)
{
    static const uint32_t words[GX_MAX_PARAMETERS];
    static const inspect_offset nowhere[GX_MAX_PARAMETERS];

    put_object(page, NULL);
    put_text(page, "name", gx_command_layout(code)->name);
    put_integer(page, "code", code);
    put_integer(page, "access", trace_access(gx_port(code), 4));
    put_editable(gx_command_layout(code), words, nowhere, 4);
    put_end(page);
}

size_t EXPORT(command_count)(void) { return viewer.frame.list->commands.count; }
unsigned EXPORT(command_code)(inspect_index index) { return viewer.frame.list->commands.at[index].code; }
void EXPORT(code_name)(uint32_t code) { put_text(page, NULL, gx_command_layout(code)->name); }

int32_t EXPORT(find_command)(size_t offset)
{
    const inspect_list *list = viewer.frame.list;

    for (inspect_index i = 0; i < list->commands.count; i++)
        if (list->commands.at[i].offset == offset)
            return (int32_t)i;
    return -1;
}

static bool is_similar(const inspect_list *list, const inspect_command *a, const inspect_command *b, uint32_t compared)
{
    if (a == b || a->code != b->code || (gx_changes_matrix(a->code) && a->matrix_mode != b->matrix_mode))
        return false;
    for (unsigned i = 0; i < a->parameter_count; i++)
        if (!list->word_offsets.at[b->first + i] ||
            (compared >> i & 1 && list->words.at[a->first + i] != list->words.at[b->first + i]))
            return false;
    return true;
}

/* The indices of the other commands that equal this one in the parameters whose bits are set in `compared`. */
void EXPORT(similar_commands)(inspect_index index, uint32_t compared)
{
    const inspect_list *list = viewer.frame.list;

    put_array(page, NULL);
    for (inspect_index i = list->inherited; i < list->commands.count; i++)
        if (is_similar(list, &list->commands.at[index], &list->commands.at[i], compared))
            put_integer(page, NULL, i);
    put_end(page);
}

/* Where the frame's STAT record holds a register that no write has set since, and which bits it may have there. */
static void put_state_copies(const gx_register *which, unsigned entry)
{
    state_register copies;

    if (!viewer.packet->state || !inspect_register_is_unwritten(viewer.frame.registers, which, entry) ||
        !state_register_find(&copies, which, entry))
        return;
    put_object(page, "in_state");
    put_integer(page, "mask", copies.mask);
    put_array(page, "offsets");
    for (size_t i = 0; i < STATE_REGISTER_COPIES; i++)
        put_offset(page, NULL, viewer.packet->state + TRACE_HEADER_BYTES + copies.offsets[i]);
    put_end(page);
    put_end(page);
}

/* The entries of all registers are numbered through, in the order of gx_registers. Gives null past the last. */
void EXPORT(register)(unsigned entry)
{
    const gx_register *which = gx_registers;

    for (; which < gx_registers + GX_REGISTERS && entry >= which->count; which++)
        entry -= which->count;
    if (which == gx_registers + GX_REGISTERS) {
        put_null(page, NULL);
        return;
    }

    const inspect_place place = inspect_register_place(viewer.frame.registers, which, entry);
    const uint32_t value = inspect_register_value(&viewer.frame.drawn.registers, which, entry);
    put_object(page, NULL);
    put_text(page, "name", which->layout.name);
    put_index(page, "entry", which->count > 1 ? entry : INSPECT_NONE);
    put_offset(page, "offset", place.name);
    put_integer(page, "access", trace_access(which->address + entry * which->size, which->size));
    put_text(page, "origin", inspect_origin_phrase(guest_origin_at(viewer.frame.guest, place.value)).text);
    put_state_copies(which, entry);
    put_editable(&which->layout, &value, &place.value, which->size);
    put_end(page);
}

/* Whether a command marked in `depends` set any of this state. A light, or the material, counts only while lit. */
static bool state_uses(const inspect_state *state, const bool *depends)
{
    for (unsigned i = 0; i < INSPECT_STATE_ORIGINS; i++) {
        const bool is_light = i >= INSPECT_ORIGIN_LIGHT_VECTOR, is_lighting = i >= INSPECT_ORIGIN_DIF_AMB;
        const uint32_t lights = is_light ? 1U << (i - INSPECT_ORIGIN_LIGHT_VECTOR) % 4 : 15;
        if ((!is_lighting || state->engine.polygon_attr & lights) && depends[state->origins[i] + 1])
            return true;
    }
    return false;
}

static bool polygon_uses(const inspect_list *list, const inspect_polygon *polygon, const bool *depends)
{
    for (const inspect_vertex *v = polygon->vertices; v < polygon->vertices + polygon->vertex_count; v++)
        if (depends[v->command + 1] || depends[v->color_command + 1] || depends[v->texcoord_command + 1] ||
            state_uses(&list->states.at[v->state], depends))
            return true;
    return false;
}

/* The ids of the polygons that a command bears on. `depends` is shifted by one, so that INSPECT_NONE has an entry. */
void EXPORT(affected_polygons)(inspect_index command)
{
    const inspect_list *list = viewer.frame.list;
    bool *depends = calloc(list->commands.count + 1, sizeof *depends);

    put_array(page, NULL);
    for (inspect_index i = command; depends && i < list->commands.count; i++)
        depends[i + 1] = i == command || depends[list->commands.at[i].previous + 1];
    for (inspect_index i = 0; depends && i < list->polygons.count; i++)
        if (polygon_uses(list, &list->polygons.at[i], depends))
            put_integer(page, NULL, i);
    put_end(page);
    free(depends);
}

/* How many vertices have their colour from a command. Those of a strip are in several polygons, which are neighbours.
 */
unsigned EXPORT(colored_vertices)(inspect_index command)
{
    inspect_index counted = 0;
    unsigned count = 0;

    ARRAY_EACH (const inspect_polygon, polygon, viewer.frame.list->polygons) {
        for (const inspect_vertex *v = polygon->vertices; v < polygon->vertices + polygon->vertex_count; v++)
            count += v->color_command == command && v->command >= counted;
        counted = polygon->command + 1;
    }
    return count;
}

/* The first vertex command of the frame that has the same projection as a polygon, from the same commands; or -1. */
int32_t EXPORT(first_projected)(inspect_index id)
{
    const inspect_list *list = viewer.frame.list;
    const inspect_state *wanted = &list->states.at[list->polygons.at[id].state];

    ARRAY_EACH (const inspect_polygon, polygon, list->polygons) {
        for (const inspect_vertex *v = polygon->vertices; v < polygon->vertices + polygon->vertex_count; v++) {
            const inspect_state *state = &list->states.at[v->state];
            if (inspect_list_offset(list, v->command) &&
                state->origins[INSPECT_ORIGIN_PROJECTION] == wanted->origins[INSPECT_ORIGIN_PROJECTION] &&
                memcmp(state->engine.projection, wanted->engine.projection, sizeof state->engine.projection) == 0)
                return (int32_t)v->command;
        }
    }
    return -1;
}
