/* Builds a list from the engine's events, and follows which command is the origin of each setting (list.h). */
#include "list.h"

#include <stdlib.h>
#include <string.h>

/* ---- Memory ---- */

static bool fail_for_memory(inspect_list *list)
{
    list->failure = "out of memory";
    return false;
}

/* Makes room for more items in one of a list's arrays, or gives false and fails the list. */
#define RESERVE(list, array, more) (ARRAY_RESERVE((list)->array, more) || fail_for_memory(list))

#define COPY_ARRAY(to, from, array)                                                                                    \
    do {                                                                                                               \
        if ((from)->array.count && RESERVE(to, array, (from)->array.count)) {                                          \
            memcpy((to)->array.at, (from)->array.at, (from)->array.count * sizeof *(from)->array.at);                  \
            (to)->array.count = (from)->array.count;                                                                   \
        }                                                                                                              \
    } while (0)

/* Gives `list` all of `model` but its arrays, and empties its own. */
static void empty_like(inspect_list *list, inspect_list model)
{
    model.commands = list->commands;
    model.words = list->words;
    model.word_offsets = list->word_offsets;
    model.states = list->states;
    model.polygons = list->polygons;
    model.commands.count = model.words.count = model.word_offsets.count = 0;
    model.states.count = model.polygons.count = 0;
    *list = model;
}

static const inspect_vertex unknown_vertex = {
    .state = INSPECT_NONE, .command = INSPECT_NONE, .color_command = INSPECT_NONE, .texcoord_command = INSPECT_NONE};

void inspect_list_reset(inspect_list *list)
{
    empty_like(list, (inspect_list){0});
    for (size_t i = 0; i < INSPECT_ORIGINS; i++)
        list->origins[i] = INSPECT_NONE;
    for (size_t i = 0; i < 4; i++)
        list->recent[i] = unknown_vertex;
}

void inspect_list_restart(inspect_list *list, const ds3d_geometry *geometry)
{
    ds3d_inspection state = {.size = sizeof state};

    ds3d_inspect(geometry, &state);
    inspect_list_reset(list);
    list->matrix_mode = (uint8_t)state.matrix_mode;
    list->stack_pointer = (uint8_t)(ds3d_read(geometry, GX_GXSTAT, 4) >> 8);
}

bool inspect_list_copy(inspect_list *to, const inspect_list *from)
{
    empty_like(to, *from);
    COPY_ARRAY(to, from, commands);
    COPY_ARRAY(to, from, words);
    COPY_ARRAY(to, from, word_offsets);
    COPY_ARRAY(to, from, states);
    COPY_ARRAY(to, from, polygons);
    return !to->failure;
}

void inspect_list_free(inspect_list *list)
{
    free(list->commands.at);
    free(list->words.at);
    free(list->word_offsets.at);
    free(list->states.at);
    free(list->polygons.at);
    *list = (inspect_list){0};
}

static bool append_command(inspect_list *list, inspect_command command, const uint32_t *words,
                           const inspect_offset *offsets)
{
    const uint32_t count = command.parameter_count;

    if (list->commands.count == INSPECT_MAX_COMMANDS)
        list->failure = "more than 1,048,576 commands without a swap";
    if (list->failure || !RESERVE(list, commands, 1) || !RESERVE(list, words, count) ||
        !RESERVE(list, word_offsets, count))
        return false;
    command.first = (inspect_index)list->words.count;
    list->commands.at[list->commands.count++] = command;
    for (size_t i = 0; i < count; i++) {
        list->words.at[command.first + i] = words[i];
        list->word_offsets.at[command.first + i] = offsets[i];
    }
    list->word_offsets.count = list->words.count += count;
    return true;
}

/* ---- What one list hands on to the next ---- */

size_t inspect_list_chain(const inspect_list *list, inspect_index last, inspect_index chain[INSPECT_MAX_CHAIN])
{
    size_t count = 0;

    for (inspect_index at = last; at != INSPECT_NONE && count < INSPECT_MAX_CHAIN; at = list->commands.at[at].previous)
        count++;
    for (size_t i = count; i > 0; last = list->commands.at[last].previous)
        chain[--i] = last;
    return count;
}

typedef struct inherited_commands {
    inspect_index old[INSPECT_ORIGINS * INSPECT_MAX_CHAIN]; /* rising, so that an index here is the new index */
    size_t count;
} inherited_commands;

static int compare_indices(const void *a, const void *b)
{
    const inspect_index left = *(const inspect_index *)a, right = *(const inspect_index *)b;
    return (left > right) - (left < right);
}

static void find_inherited(inherited_commands *kept, const inspect_list *ended)
{
    size_t found = 0;

    for (size_t i = 0; i < INSPECT_ORIGINS; i++)
        found += inspect_list_chain(ended, ended->origins[i], kept->old + found);
    qsort(kept->old, found, sizeof *kept->old, compare_indices);
    kept->count = 0;
    for (size_t i = 0; i < found; i++)
        if (kept->count == 0 || kept->old[i] != kept->old[kept->count - 1])
            kept->old[kept->count++] = kept->old[i];
}

static inspect_index new_index(const inherited_commands *kept, inspect_index old)
{
    const inspect_index *found = bsearch(&old, kept->old, kept->count, sizeof old, compare_indices);
    return found ? (inspect_index)(found - kept->old) : INSPECT_NONE;
}

void inspect_list_follow(inspect_list *next, const inspect_list *ended)
{
    inherited_commands kept;

    inspect_list_reset(next);
    next->matrix_mode = ended->matrix_mode;
    next->stack_pointer = ended->stack_pointer;
    find_inherited(&kept, ended);
    for (size_t i = 0; i < kept.count; i++) {
        inspect_command command = ended->commands.at[kept.old[i]];
        command.previous = new_index(&kept, command.previous);
        if (!append_command(next, command, inspect_parameters(ended, &command),
                            command.parameter_count ? ended->word_offsets.at + command.first : NULL))
            return;
    }
    next->inherited = (inspect_index)next->commands.count;
    for (size_t i = 0; i < INSPECT_ORIGINS; i++)
        next->origins[i] = new_index(&kept, ended->origins[i]);
}

/* ---- Following the commands (geometry.md, Matrices) ---- */

static inspect_index *current_matrix(inspect_list *list)
{
    if (list->matrix_mode == GX_MATRIX_PROJECTION)
        return &list->origins[INSPECT_ORIGIN_PROJECTION];
    return &list->origins[list->matrix_mode == GX_MATRIX_TEXTURE ? INSPECT_ORIGIN_TEXTURE_MATRIX
                                                                 : INSPECT_ORIGIN_POSITION];
}

/* Moves the stack pointer too, of which only the low five bits matter here. */
static inspect_index *stack_slot(inspect_list *list, uint32_t code, uint32_t word)
{
    if (list->matrix_mode == GX_MATRIX_PROJECTION)
        return &list->origins[INSPECT_ORIGIN_PROJECTION_SLOT];
    if (list->matrix_mode == GX_MATRIX_TEXTURE)
        return &list->origins[INSPECT_ORIGIN_TEXTURE_SLOT];

    uint32_t slot = code == GX_MTX_PUSH ? list->stack_pointer++ : word;
    if (code == GX_MTX_POP)
        slot = list->stack_pointer = (uint8_t)(list->stack_pointer - slot);
    return &list->origins[INSPECT_ORIGIN_POSITION_SLOTS + slot % 32];
}

void inspect_list_move_matrix(inspect_list *list, uint32_t code, uint32_t word)
{
    if (code == GX_MTX_MODE)
        list->matrix_mode = word & 3;
    else if (code == GX_MTX_PUSH || code == GX_MTX_STORE)
        *stack_slot(list, code, word) = *current_matrix(list);
    else
        *current_matrix(list) = *stack_slot(list, code, word);
}

static void follow_matrix(inspect_list *list, uint32_t code, inspect_index command)
{
    inspect_index *matrix = current_matrix(list);

    if (code >= GX_MTX_MULT_4X4)
        list->commands.at[command].previous = *matrix;
    *matrix = command;
}

static void follow_setting(inspect_list *list, const ds3d_event *event, inspect_index command)
{
    inspect_index *origins = list->origins;

    switch (event->command) {
    case GX_POLYGON_ATTR: origins[INSPECT_ORIGIN_PENDING_ATTRIBUTES] = command; break;
    case GX_TEXIMAGE_PARAM: origins[INSPECT_ORIGIN_TEXTURE] = command; break;
    case GX_PLTT_BASE: origins[INSPECT_ORIGIN_PALETTE] = command; break;
    case GX_VIEWPORT: origins[INSPECT_ORIGIN_VIEWPORT] = command; break;
    case GX_SPE_EMI: origins[INSPECT_ORIGIN_SPE_EMI] = command; break;
    case GX_LIGHT_VECTOR: origins[INSPECT_ORIGIN_LIGHT_VECTOR + (event->parameters[0] >> 30)] = command; break;
    case GX_LIGHT_COLOR: origins[INSPECT_ORIGIN_LIGHT_COLOR + (event->parameters[0] >> 30)] = command; break;
    case GX_DIF_AMB:
        origins[INSPECT_ORIGIN_DIF_AMB] = command;
        if (event->parameters[0] & GX_SETS_COLOR)
            origins[INSPECT_ORIGIN_COLOR] = command;
        break;
    case GX_BEGIN_VTXS:
        origins[INSPECT_ORIGIN_BEGIN] = command;
        origins[INSPECT_ORIGIN_ATTRIBUTES] = origins[INSPECT_ORIGIN_PENDING_ATTRIBUTES];
        break;
    default: break;
    }
}

static void follow_vertex(inspect_list *list, const ds3d_geometry *geometry, inspect_index command)
{
    if (!list->state_is_current) {
        if (!RESERVE(list, states, 1))
            return;
        inspect_state *state = &list->states.at[list->states.count++];
        state->engine = (ds3d_inspection){.size = sizeof state->engine};
        ds3d_inspect(geometry, &state->engine);
        memcpy(state->origins, list->origins, sizeof state->origins);
        list->state_is_current = true;
    }
    memmove(list->recent, list->recent + 1, 3 * sizeof *list->recent);
    list->recent[3] = (inspect_vertex){.state = (inspect_index)list->states.count - 1,
                                       .command = command,
                                       .color_command = list->origins[INSPECT_ORIGIN_COLOR],
                                       .texcoord_command = list->origins[INSPECT_ORIGIN_TEXCOORD]};
}

void inspect_list_add_command(inspect_list *list, const ds3d_event *event, const ds3d_geometry *geometry,
                              inspect_locator *locator)
{
    const uint32_t code = event->command;
    const inspect_index index = (inspect_index)list->commands.count;
    inspect_offset offsets[GX_MAX_PARAMETERS];
    const inspect_command command = {.offset = inspect_locator_take(locator, event, offsets),
                                     .previous = INSPECT_NONE,
                                     .code = (uint8_t)code,
                                     .parameter_count = (uint8_t)event->parameter_count,
                                     .matrix_mode = list->matrix_mode};

    if (!append_command(list, command, event->parameters, offsets))
        return;
    if (gx_is_vertex(code)) {
        follow_vertex(list, geometry, index);
    } else if (code == GX_COLOR || code == GX_NORMAL) {
        list->origins[INSPECT_ORIGIN_COLOR] = index;
    } else if (code == GX_TEXCOORD) {
        list->origins[INSPECT_ORIGIN_TEXCOORD] = index;
    } else {
        list->state_is_current = false;
        if (gx_moves_matrix(code))
            inspect_list_move_matrix(list, code, event->parameter_count ? event->parameters[0] : 0);
        else if (gx_changes_matrix(code))
            follow_matrix(list, code, index);
        else
            follow_setting(list, event, index);
    }
}

/* ---- Polygons ---- */

void inspect_list_add_polygon(inspect_list *list, const ds3d_event *event)
{
    /* The list lacks the last vertex if fast forward has read it. */
    if (list->recent[3].state == INSPECT_NONE || list->failure || !RESERVE(list, polygons, 1))
        return;

    inspect_polygon *polygon = &list->polygons.at[list->polygons.count++];
    *polygon = (inspect_polygon){.command = list->recent[3].command,
                                 .state = list->recent[3].state,
                                 .number = event->polygon ? event->polygon->number : 0,
                                 .vertex_count = (uint8_t)event->source_count,
                                 .drop_reason = (uint8_t)event->reason,
                                 .is_odd = event->flags & DS3D_EVENT_ODD_TRIANGLE};
    for (uint32_t i = 0; i < event->source_count; i++) {
        inspect_vertex *vertex = &polygon->vertices[i];
        *vertex = list->recent[4 - event->source_ages[i]];
        vertex->source = event->sources[i];
        if (vertex->state == INSPECT_NONE) /* it was sent before the last swap */
            vertex->state = polygon->state;
    }
}
