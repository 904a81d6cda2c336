/* Reads commands from the records, and keeps those that are still in force (fast_forward.h). */
#include "fast_forward.h"

#include <string.h>

enum { LONGEST_LIST = 4096 };
enum { DEFERRED_COLOR, DEFERRED_TEXCOORD, DEFERRED_DIF_AMB, DEFERRED_SPE_EMI };

/* ---- Commands ---- */

/* Drops the commands that are no longer in force. */
static void shorten_list(inspect_fast_forward *self)
{
    const inspect_list whole = self->past.list;

    self->failure = self->failure ? self->failure : whole.failure;
    self->past.list = self->spare;
    self->spare = whole;
    inspect_list_follow(&self->past.list, &self->spare);
}

static void add_command(inspect_fast_forward *self, const ds3d_event *event)
{
    if (self->past.list.commands.count >= LONGEST_LIST)
        shorten_list(self);
    inspect_list_add_command(&self->past.list, event, NULL, &self->past.locator);
    self->swaps_ahead += event->command == GX_SWAP_BUFFERS;
}

static void add_single(inspect_fast_forward *self, inspect_entry entry)
{
    inspect_locator_add(&self->past.locator, entry);
    add_command(self, &(ds3d_event){.command = entry.code,
                                    .parameter_count = gx_parameter_count(entry.code),
                                    .parameters = &entry.word,
                                    .entry_count = 1});
}

/* Adds the deferred commands in the order of the trace. One that sets a colour too is there twice. */
static void add_deferred(inspect_fast_forward *self)
{
    for (inspect_offset last = 0;;) {
        const inspect_entry *next = NULL;
        for (const inspect_entry *each = self->deferred; each < self->deferred + INSPECT_DEFERRED_KINDS; each++)
            if (each->place.value > last && (!next || each->place.value < next->place.value))
                next = each;
        if (!next)
            break;
        add_single(self, *next);
        last = next->place.value;
    }
    memset(self->deferred, 0, sizeof self->deferred);
}

static void add_multiple(inspect_fast_forward *self, uint32_t code)
{
    inspect_ring *buffer = &self->past.locator.multiple;
    uint32_t words[GX_MAX_PARAMETERS];
    const ds3d_event event = {.command = code,
                              .parameter_count = gx_parameter_count(code),
                              .parameters = words,
                              .entry_count = buffer->tail - buffer->head};

    for (uint32_t i = 0; i < event.parameter_count; i++)
        words[i] = inspect_ring_at(buffer, buffer->head + i)->word;
    add_deferred(self);
    add_command(self, &event);
}

/* For a command that can come with every vertex, and takes one word. Returns false for any other. */
static inline bool defer(inspect_fast_forward *self, inspect_entry entry)
{
    const bool is_dif_amb = entry.code == GX_DIF_AMB;

    if (is_dif_amb)
        self->deferred[DEFERRED_DIF_AMB] = entry;
    if (entry.code == GX_COLOR || entry.code == GX_NORMAL || (is_dif_amb && entry.word & GX_SETS_COLOR))
        self->deferred[DEFERRED_COLOR] = entry;
    else if (entry.code == GX_TEXCOORD)
        self->deferred[DEFERRED_TEXCOORD] = entry;
    else if (entry.code == GX_SPE_EMI)
        self->deferred[DEFERRED_SPE_EMI] = entry;
    else
        return is_dif_amb || (gx_is_vertex(entry.code) && entry.code != GX_VTX_16);
    return true;
}

/* The locator's ring serves as the engine's parameter buffer. */
static void take_entry(void *user, inspect_entry entry)
{
    inspect_fast_forward *self = user;
    inspect_ring *buffer = &self->past.locator.multiple;

    if (gx_parameter_count(entry.code) > 1) {
        *inspect_ring_at(buffer, buffer->tail++) = entry;
        if (buffer->tail - buffer->head < gx_parameter_count(entry.code))
            return;
        if (entry.code != GX_VTX_16)
            add_multiple(self, entry.code);
        buffer->head = buffer->tail = 0;
    } else if (gx_moves_matrix(entry.code)) {
        inspect_list_move_matrix(&self->past.list, entry.code, entry.word);
    } else if (!defer(self, entry) && entry.code != GX_END_VTXS) {
        add_deferred(self);
        add_single(self, entry);
    }
}

/* ---- Records ---- */

/* Most command words hold only vertices and what comes with them, which need no decoding word by word. Takes such
 * words from `at` on, and returns where it stopped. If that is at a word which it has taken in part, taking those
 * commands again does no harm. */
static size_t read_vertices(inspect_fast_forward *self, const trace_record *record, size_t at)
{
    enum { LONGEST_PACKET = 1 + 4 * 2 };
    const uint32_t *words = record->words;
    const inspect_offset first = trace_word_offset(record, 0);

    for (size_t next; record->word_count - at >= LONGEST_PACKET && words[at]; at = next) {
        inspect_offset name = first + 4 * at;
        next = at + 1;
        for (uint32_t codes = words[at]; codes; codes >>= 8, name++, next++) {
            if ((codes & 0xFF) == GX_VTX_16)
                next++;
            else if (!defer(self, (inspect_entry){{name, first + 4 * next}, codes & 0xFF, words[next]}))
                return at;
        }
    }
    return at;
}

static void read_packed(inspect_fast_forward *self, const trace_record *record)
{
    inspect_locator *locator = &self->past.locator;

    for (size_t at = 0; at < record->word_count && inspect_locator_has_power(locator); at++) {
        if (!locator->decoder.open_codes && locator->multiple.head == locator->multiple.tail)
            at = read_vertices(self, record, at);
        if (at < record->word_count)
            inspect_locator_decode(locator, record->words[at], trace_word_offset(record, at), take_entry, self);
    }
}

static void read_writes(inspect_fast_forward *self, const trace_record *record)
{
    for (size_t i = 0; i < record->word_count; i += 2) {
        const trace_store store = {record->words[i], record->words[i + 1], trace_word_offset(record, i + 1)};
        inspect_locator_route(&self->past.locator, &store, take_entry, self);
    }
}

/* A saved state's entries have no place, by which deferred ones could be put in order. */
static void take_unplaced(inspect_fast_forward *self, inspect_entry entry)
{
    if (gx_parameter_count(entry.code) > 1)
        take_entry(self, entry);
    else if (!gx_is_vertex(entry.code))
        add_single(self, entry);
}

/* Starts afresh, and reads what the state has in its parameter buffer and its queue as if it had just been written. */
static void read_state(inspect_fast_forward *self, const ds3d_geometry *geometry)
{
    inspect_locator *locator = &self->past.locator;
    const ds3d_context context = inspect_locator_restart(locator, geometry);
    ds3d_entry queued[DS3D_MAX_ENTRIES];
    const size_t count = ds3d_get_queue(geometry, queued, DS3D_MAX_ENTRIES);

    inspect_list_restart(&self->past.list, geometry);
    memset(self->deferred, 0, sizeof self->deferred);
    self->swaps_ahead = context.swap_waits;
    locator->single.head = locator->single.tail;
    locator->multiple.head = locator->multiple.tail;
    for (uint32_t i = 0; i < context.parameter_count; i++)
        *inspect_ring_at(&locator->multiple, locator->multiple.tail++) = (inspect_entry){.word = context.parameters[i]};
    for (size_t i = 0; i < count; i++)
        take_unplaced(self, (inspect_entry){.code = queued[i].code, .word = queued[i].word});
}

void inspect_fast_forward_apply(inspect_fast_forward *self, const trace_record *record)
{
    trace_player *player = self->player;

    self->swaps_ahead -= trace_latches(record) && trace_player_swap_is_due(player);
    trace_player_apply(player, record);
    switch (record->kind) {
    case TRACE_FIFO: read_packed(self, record); break;
    case TRACE_WRIT: read_writes(self, record); break;
    case TRACE_POWR: self->past.locator.power = record->words[0]; break;
    case TRACE_STAT: read_state(self, player->geometry); break;
    default: break;
    }
}

/* ---- Marks ---- */

/* The lists that it has read ahead of the engine cannot be inspected, so there may be no more than the next one. */
bool inspect_fast_forward_can_save(const inspect_fast_forward *self)
{
    return self->swaps_ahead == 1 && self->player->cpu.waiting == 0;
}

bool inspect_fast_forward_save(inspect_fast_forward *self, inspect_past *mark)
{
    add_deferred(self);
    shorten_list(self);
    mark->locator = self->past.locator;
    return !self->failure && inspect_list_copy(&mark->list, &self->past.list);
}

bool inspect_fast_forward_restore(inspect_fast_forward *self, const inspect_past *mark, uint64_t swaps_ahead)
{
    memset(self->deferred, 0, sizeof self->deferred);
    self->swaps_ahead = swaps_ahead;
    self->past.locator = mark->locator;
    return inspect_list_copy(&self->past.list, &mark->list);
}

void inspect_fast_forward_reset(inspect_fast_forward *self, trace_player *player)
{
    *self = (inspect_fast_forward){.player = player};
    inspect_locator_reset(&self->past.locator);
    inspect_list_reset(&self->past.list);
}

/* ---- As a seeker's follower ---- */

static void apply(void *user, const trace_record *record) { inspect_fast_forward_apply(user, record); }
static bool can_save(void *user) { return inspect_fast_forward_can_save(user); }

static bool save(void *user, unsigned mark)
{
    inspect_fast_forward *self = user;

    inspector_detach(self->inspector);
    return inspect_fast_forward_save(self, &self->marks[mark]);
}

static bool restore(void *user, unsigned mark)
{
    const inspect_fast_forward *self = user;
    return inspector_resume(self->inspector, &self->marks[mark]);
}

trace_follower inspect_fast_forward_start(inspect_fast_forward *forward, inspector *seen)
{
    inspect_fast_forward_reset(forward, seen->player);
    forward->inspector = seen;
    return (trace_follower){apply, can_save, save, restore, forward};
}

void inspect_fast_forward_free(inspect_fast_forward *forward)
{
    inspect_list_free(&forward->past.list);
    inspect_list_free(&forward->spare);
    for (size_t i = 0; i < TRACE_SEEKER_MARKS; i++)
        inspect_list_free(&forward->marks[i].list);
}
