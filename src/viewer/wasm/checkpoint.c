/* Saves, compares and adjusts checkpoints (checkpoint.h). */
#include "checkpoint.h"

#include <string.h>

bool checkpoint_take(checkpoint *self, inspect_fast_forward *forward, overlay_position position)
{
    static uint8_t *saved;
    const trace_player *player = forward->player;
    const size_t room = ds3d_save(NULL, NULL, 0);

    saved = saved ? saved : malloc(room);
    self->position = position;
    self->open = player->open;
    self->ended = player->ended;
    self->swaps_ahead = forward->swaps_ahead;
    self->state.count = 0;
    return saved && byte_array_add(&self->state, saved, ds3d_save(player->geometry, saved, room)) &&
           inspect_fast_forward_save(forward, &self->past);
}

void checkpoint_restore(const checkpoint *self, trace_player *player)
{
    if (self->position.timed && !(player->config.flags & DS3D_TIMED))
        trace_player_apply(player, &(trace_record){.kind = TRACE_CLCK});
    trace_player_apply(player,
                       &(trace_record){.kind = TRACE_STAT, .bytes = self->state.at, .byte_count = self->state.count});
    player->frames = self->position.frames;
    player->open = self->open;
    player->ended = self->ended;
}

void checkpoint_refresh(checkpoint *self, const overlay *edits, trace_memory trace)
{
    inspect_list *list = &self->past.list;

    for (size_t i = 0; i < list->words.count; i++)
        list->words.at[i] = overlay_word(edits, trace, list->word_offsets.at[i], list->words.at[i]);
}

static bool have_same_commands(const inspect_list *a, const inspect_list *b)
{
    bool same = a->commands.count == b->commands.count && memcmp(a->origins, b->origins, sizeof a->origins) == 0;

    for (size_t i = 0; same && i < a->commands.count; i++)
        same = a->commands.at[i].offset == b->commands.at[i].offset;
    return same;
}

bool checkpoint_equals(const checkpoint *a, const checkpoint *b)
{
    return a->state.count == b->state.count && memcmp(a->state.at, b->state.at, a->state.count) == 0 &&
           have_same_commands(&a->past.list, &b->past.list) &&
           memcmp(&a->past.locator.registers, &b->past.locator.registers, sizeof a->past.locator.registers) == 0;
}

/* A state starts with sections whose fields are words at fixed offsets: the vertex's settings, both copies of the
 * registers, the matrices and the lights (docs/save-states.md). */
static size_t settings_size(const uint8_t *state)
{
    enum { HEADER_BYTES = 12, FIXED_SECTIONS = 5 };
    size_t size = HEADER_BYTES;

    for (int i = 0; i < FIXED_SECTIONS; i++)
        size += 8 + trace_u32(state + size + 4);
    return size;
}

bool checkpoint_carry_over(checkpoint *later, const checkpoint *old, const checkpoint *new)
{
    enum { FIRST_SETTING = 20 };
    const size_t size = settings_size(old->state.at);
    bool has_changed = false;

    for (size_t at = FIRST_SETTING; at < size; at += 4) {
        const uint32_t was = trace_u32(old->state.at + at), is = trace_u32(new->state.at + at);
        if (was != is && trace_u32(later->state.at + at) == was) {
            trace_put_u32(later->state.at + at, is);
            has_changed = true;
        }
    }
    return has_changed;
}

void checkpoint_free(checkpoint *self)
{
    free(self->state.at);
    inspect_list_free(&self->past.list);
    *self = (checkpoint){0};
}
