/* Plays from one checkpoint to the next, and keeps track of which of them still hold (scout.h). */
#include "scout.h"

#include <string.h>

#include "base/minmax.h"

/* Playing so many bytes takes a few milliseconds, and a checkpoint is at most a quarter of their size. */
enum { SPACING = 1 << 20 };

/* ---- Playing ---- */

static bool go_to(scout *self, const checkpoint *start)
{
    checkpoint_restore(start, self->forward.player);
    overlay_reader_seek(&self->reader, self->trace, self->edits, start->position);
    return inspect_fast_forward_restore(&self->forward, &start->past, start->swaps_ahead);
}

static void play(scout *self, const trace_record *record)
{
    const trace_player *player = self->forward.player;
    ds3d_frame frame = {.size = sizeof frame};

    if (!trace_is_input(record->kind) || trace_draws_part(record) || record->kind == TRACE_TEXM ||
        record->kind == TRACE_PALM)
        return;
    inspect_fast_forward_apply(&self->forward, record);
    if (!trace_ends_frame(record) || player->frames <= self->frames_seen)
        return;
    self->frames_seen = player->frames;
    ds3d_get_frame(player->geometry, &frame);
    if (frame.polygon_count > 0)
        self->first_picture = MIN(self->first_picture, player->frames - 1);
}

static bool swaps(const scout *self, const trace_record *record)
{
    return trace_latches(record) && trace_player_swap_is_due(self->forward.player);
}

/* ---- The waypoints ---- */

static uint64_t offset_of(const scout *self, size_t index) { return self->waypoints.at[index].kept->position.offset; }

static void discard(checkpoint *kept)
{
    if (kept)
        checkpoint_free(kept);
    free(kept);
}

static checkpoint *take(scout *self, overlay_position position)
{
    checkpoint *kept = ARRAY_RESERVE(self->waypoints, 1) ? calloc(1, sizeof *kept) : NULL;

    if (kept && checkpoint_take(kept, &self->forward, position))
        return kept;
    discard(kept);
    return NULL;
}

/* For what comes after a waypoint that has changed, which may be the trace's end. */
static void doubt(scout *self, size_t index)
{
    if (index < self->waypoints.count)
        self->waypoints.at[index].follows = false;
    else
        self->has_ended = false;
}

static void remove_waypoint(scout *self, size_t index)
{
    waypoint *removed = &self->waypoints.at[index];

    if (index + 1 < self->waypoints.count)
        removed[1].is_edited |= removed->is_edited;
    discard(removed->kept);
    memmove(removed, removed + 1, (--self->waypoints.count - index) * sizeof *removed);
    doubt(self, index);
}

static void insert_waypoint(scout *self, size_t index, checkpoint *kept)
{
    waypoint *inserted = &self->waypoints.at[index];

    memmove(inserted + 1, inserted, (self->waypoints.count++ - index) * sizeof *inserted);
    *inserted = (waypoint){.kept = kept, .follows = true};
    doubt(self, index + 1);
}

static void renew_waypoint(scout *self, size_t index, checkpoint *kept)
{
    waypoint *renewed = &self->waypoints.at[index];

    if (!checkpoint_equals(renewed->kept, kept)) {
        doubt(self, index + 1);
        for (size_t i = index + 1; renewed->is_edited && i < self->waypoints.count; i++) {
            if (checkpoint_carry_over(self->waypoints.at[i].kept, renewed->kept, kept)) {
                doubt(self, i);
                doubt(self, i + 1);
            }
        }
    }
    discard(renewed->kept);
    *renewed = (waypoint){.kept = kept, .follows = true};
}

/* Plays on from the waypoint before `index`. An edit of a timed trace can make a swap late, and so take away the place
 * where the next one was. */
static bool make_waypoint(scout *self, size_t index)
{
    trace_record record;

    if (!go_to(self, self->waypoints.at[index - 1].kept))
        return false;
    for (unsigned swap_count = 0; overlay_read(&self->reader, &record); play(self, &record)) {
        if (!swaps(self, &record) || swap_count++ == 0 || !inspect_fast_forward_can_save(&self->forward))
            continue;
        while (index < self->waypoints.count && offset_of(self, index) < record.offset)
            remove_waypoint(self, index);

        const bool is_known = index < self->waypoints.count && offset_of(self, index) == record.offset;
        if (swap_count <= SCOUT_LEAD || (!is_known && record.offset - offset_of(self, index - 1) < self->spacing))
            continue;

        checkpoint *kept = take(self, self->reader.position);
        if (kept)
            (is_known ? renew_waypoint : insert_waypoint)(self, index, kept);
        return kept != NULL;
    }
    while (index < self->waypoints.count)
        remove_waypoint(self, index);
    return self->has_ended = true;
}

/* The first that is in doubt or missing. */
static size_t first_in_doubt(const scout *self)
{
    size_t index = 1;

    while (index < self->waypoints.count && self->waypoints.at[index].follows)
        index++;
    return index;
}

/* Waypoints are at least SCOUT_LEAD swaps apart, so the last but one before a frame is always early enough. */
static size_t start_for(const scout *self, uint64_t frame)
{
    size_t index = 0;

    while (index + 2 < self->waypoints.count && self->waypoints.at[index + 2].kept->position.frames <= frame)
        index++;
    return index;
}

/* The first waypoint whose edits a seek would miss, or 0. */
static size_t first_edited(const scout *self, uint64_t frame)
{
    const size_t start = start_for(self, frame);

    for (size_t index = 1; index <= start; index++)
        if (self->waypoints.at[index].is_edited)
            return index;
    return 0;
}

bool scout_start(scout *self, trace_memory trace, const overlay *edits)
{
    trace_player *player = trace_player_new(NULL);

    *self = (scout){.trace = trace, .edits = edits, .spacing = SPACING, .first_picture = UINT64_MAX};
    inspect_fast_forward_reset(&self->forward, player);

    checkpoint *start = player ? take(self, (overlay_position){0}) : NULL;
    if (start)
        insert_waypoint(self, 0, start);
    return start != NULL;
}

bool scout_step(scout *self, uint64_t frame)
{
    const size_t edited = first_edited(self, frame);
    return make_waypoint(self, edited ? edited : first_in_doubt(self));
}

bool scout_approach(scout *self, uint64_t frame, checkpoint **start)
{
    checkpoint *known = self->waypoints.at[start_for(self, frame)].kept;
    size_t count = 0;
    trace_record record;

    if (!go_to(self, known))
        return false;
    for (; self->forward.player->frames <= frame && overlay_read(&self->reader, &record); play(self, &record))
        if (swaps(self, &record) && inspect_fast_forward_can_save(&self->forward) &&
            !checkpoint_take(&self->recent[count++ % SCOUT_LEAD], &self->forward, self->reader.position))
            return false;
    *start = count < SCOUT_LEAD ? known : &self->recent[count % SCOUT_LEAD];
    return true;
}

void scout_note_edit(scout *self, uint32_t offset)
{
    size_t index = 1;

    while (index < self->waypoints.count && offset_of(self, index) < offset)
        index++;
    doubt(self, index);
    if (index < self->waypoints.count)
        self->waypoints.at[index].is_edited = true;
}

bool scout_can_approach(const scout *self, uint64_t frame)
{
    return (frame < self->frames_seen || self->has_ended) && !first_edited(self, frame);
}

bool scout_is_sure_of(const scout *self, uint64_t frame) { return start_for(self, frame) < first_in_doubt(self); }

double scout_progress(const scout *self)
{
    const size_t index = first_in_doubt(self);
    return index == self->waypoints.count && self->has_ended
               ? 1
               : (double)offset_of(self, index - 1) / (double)self->trace.size;
}

void scout_free(scout *self)
{
    ARRAY_EACH (waypoint, each, self->waypoints)
        discard(each->kept);
    free(self->waypoints.at);
    for (size_t i = 0; i < SCOUT_LEAD; i++)
        checkpoint_free(&self->recent[i]);
    inspect_fast_forward_free(&self->forward);
    trace_player_free(self->forward.player);
    overlay_reader_free(&self->reader);
}
