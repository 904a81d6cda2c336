#include "skimmer.h"

#include <stdlib.h>
#include <string.h>

#include "leftovers.h"

enum { LONGEST_LIST = 4096 };
enum { DEFERRED_COLOR, DEFERRED_TEXCOORD, DEFERRED_DIF_AMB, DEFERRED_SPE_EMI };

/* ---- Commands ---- */

/* Drops the commands that are no longer in force. */
static void shorten_list(inspect_skimmer *self)
{
    const inspect_list whole = self->past.list;

    self->failure = self->failure ? self->failure : whole.failure;
    self->past.list = self->spare;
    self->spare = whole;
    inspect_list_follow(&self->past.list, &self->spare);
}

static void add_command(inspect_skimmer *self, const ds3d_event *event)
{
    if (self->past.list.commands.count >= LONGEST_LIST)
        shorten_list(self);
    inspect_list_add_command(&self->past.list, event, NULL, &self->past.locator);
    self->swaps_ahead += event->command == GX_SWAP_BUFFERS;
}

static void add_single(inspect_skimmer *self, inspect_entry entry)
{
    inspect_locator_add(&self->past.locator, entry);
    add_command(self, &(ds3d_event){.command = entry.code,
                                    .parameter_count = gx_parameter_count(entry.code),
                                    .parameters = &entry.word});
}

/* Adds the deferred commands in the order of the trace. One that sets a colour too has two places among them. */
static void add_deferred(inspect_skimmer *self)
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

static void add_multiple(inspect_skimmer *self, uint32_t code)
{
    inspect_ring *buffer = &self->past.locator.multiple;
    uint32_t words[GX_MAX_PARAMETERS];
    const ds3d_event event = {.command = code, .parameter_count = gx_parameter_count(code), .parameters = words};

    for (uint32_t i = 0; i < event.parameter_count; i++)
        words[i] = inspect_ring_at(buffer, buffer->head + i)->word;
    add_deferred(self);
    add_command(self, &event);
}

/* For a command that can come with every vertex, and takes one word. Returns false for any other. */
static inline bool defer(inspect_skimmer *self, inspect_entry entry)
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
    inspect_skimmer *self = user;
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

/* Most command words hold only vertices and what comes with them, which need no unpacking word by word. Takes such
 * words from `at` on, and returns where it stopped. If that is at a word which it has taken in part, taking those
 * commands again does no harm. */
static size_t read_vertices(inspect_skimmer *self, const trace_record *record, size_t at)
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

static void read_packed(inspect_skimmer *self, const trace_record *record)
{
    inspect_locator *locator = &self->past.locator;

    for (size_t at = 0; at < record->word_count && inspect_locator_has_power(locator); at++) {
        if (!locator->open.codes && locator->multiple.head == locator->multiple.tail)
            at = read_vertices(self, record, at);
        if (at < record->word_count)
            inspect_unpack(&locator->open, record->words[at], trace_word_offset(record, at), take_entry, self);
    }
}

static void read_writes(inspect_skimmer *self, const trace_record *record)
{
    for (size_t i = 0; i < record->word_count; i += 2) {
        const trace_store store = {record->words[i], record->words[i + 1], trace_word_offset(record, i + 1)};
        inspect_locator_route(&self->past.locator, &store, take_entry, self);
    }
}

static void take_queued(void *user, const ds3d_event *event, const ds3d_geometry *geometry)
{
    (void)geometry;
    if (event->kind == DS3D_EVENT_COMMAND && !gx_is_vertex(event->command))
        add_command(user, event);
}

/* What a state has queued is found by letting a copy of the engine run it. */
static void read_state(inspect_skimmer *self, const trace_player *player)
{
    const size_t size = ds3d_geometry_size(&player->config);
    ds3d_geometry *spare = malloc(size);
    inspect_locator *locator = &self->past.locator;
    ds3d_context context = {.size = sizeof context};

    if (!spare) {
        self->failure = "out of memory";
        return;
    }
    memcpy(spare, player->geometry, size);
    inspect_locator_reset(locator);
    inspect_list_restart(&self->past.list, spare);
    memset(self->deferred, 0, sizeof self->deferred);
    self->swaps_ahead = trace_player_swap_is_due(player);
    inspect_run_queue(spare, &(ds3d_observer){take_queued, self});
    ds3d_get_context(spare, &context);
    free(spare);

    locator->open = (inspect_unpacker){0, context.open_codes, context.open_words};
    for (uint32_t i = 0; i < context.parameter_count; i++)
        *inspect_ring_at(&locator->multiple, locator->multiple.tail++) = (inspect_entry){.word = context.parameters[i]};
}

static void apply(void *user, const trace_record *record)
{
    inspect_skimmer *self = user;
    trace_player *player = self->inspector->player;

    self->swaps_ahead -= trace_latches(record) && trace_player_swap_is_due(player);
    trace_player_apply(player, record);
    switch (record->kind) {
    case TRACE_FIFO: read_packed(self, record); break;
    case TRACE_WRIT: read_writes(self, record); break;
    case TRACE_POWR: self->past.locator.power = record->words[0]; break;
    case TRACE_STAT: read_state(self, player); break;
    default: break;
    }
}

/* ---- Marks ---- */

/* The lists that it has read ahead of the engine cannot be inspected, so there may be no more than the next one. */
static bool can_save(void *user)
{
    const inspect_skimmer *self = user;
    return self->swaps_ahead == 1 && self->inspector->player->cpu.waiting == 0;
}

static bool save(void *user, unsigned mark)
{
    inspect_skimmer *self = user;

    inspector_detach(self->inspector);
    add_deferred(self);
    shorten_list(self);
    self->marks[mark].locator = self->past.locator;
    return !self->failure && inspect_list_copy(&self->marks[mark].list, &self->past.list);
}

static bool restore(void *user, unsigned mark)
{
    const inspect_skimmer *self = user;
    return inspector_resume(self->inspector, &self->marks[mark]);
}

trace_follower inspect_skimmer_start(inspect_skimmer *skimmer, inspector *seen)
{
    *skimmer = (inspect_skimmer){.inspector = seen};
    inspect_locator_reset(&skimmer->past.locator);
    inspect_list_reset(&skimmer->past.list);
    return (trace_follower){apply, can_save, save, restore, skimmer};
}

void inspect_skimmer_free(inspect_skimmer *skimmer)
{
    inspect_list_free(&skimmer->past.list);
    inspect_list_free(&skimmer->spare);
    for (size_t i = 0; i < TRACE_SEEKER_MARKS; i++)
        inspect_list_free(&skimmer->marks[i].list);
}
