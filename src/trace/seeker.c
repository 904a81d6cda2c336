/* Keeps two marks, each a snapshot with a tape of the records after it, and renews the older as the swaps go by. */
#include "seeker.h"

/* A mark is made just before a blank that carries out a swap. Two more such blanks later, the list that is shown began
 * after a swap that ran after the mark. So the older mark is always early enough. */
enum { SWAPS_PER_MARK = 3, MOST_TAPE_BYTES = 12 << 20 };

static unsigned newer(const trace_seeker *self) { return (unsigned)((self->marks_made - 1) % TRACE_SEEKER_MARKS); }
static unsigned older(const trace_seeker *self) { return self->marks_made > 1 ? 1 - newer(self) : 0; }

static bool make_mark(trace_seeker *self)
{
    self->marks_made++;

    trace_mark *mark = &self->marks[newer(self)];
    trace_tape_clear(&mark->tape);
    mark->swaps = 0;
    return trace_player_save(self->player, &mark->snapshot) &&
           (!self->follower || self->follower->save(self->follower->user, newer(self)));
}

static bool mark_is_due(const trace_seeker *self)
{
    return self->marks[newer(self)].swaps >= SWAPS_PER_MARK &&
           (!self->follower || self->follower->can_save(self->follower->user));
}

/* Comes before the record is played. Returns false if memory is short. */
static bool keep(trace_seeker *self, const trace_record *record)
{
    const bool swaps = trace_latches(record) && trace_player_swap_is_due(self->player);

    if ((self->marks_made == 0 || (swaps && mark_is_due(self))) && !make_mark(self))
        return false;

    trace_mark *mark = &self->marks[newer(self)];
    mark->swaps += swaps;
    return record->kind == TRACE_TEXM || record->kind == TRACE_PALM || trace_tape_add(&mark->tape, record);
}

static void refuse_for_memory(const trace_seeker *self)
{
    trace_reader_refuse(self->reader, &(trace_record){.offset = self->reader->offset}, "out of memory");
}

static bool play_frame(trace_seeker *self)
{
    trace_record record;

    while (self->marks[newer(self)].tape.bytes.count < MOST_TAPE_BYTES && trace_read(self->reader, &record)) {
        if (!trace_is_input(record.kind) || trace_draws_part(&record))
            continue;
        if (!keep(self, &record)) {
            refuse_for_memory(self);
            return false;
        }
        if (self->follower)
            self->follower->apply(self->follower->user, &record);
        else
            trace_player_apply(self->player, &record);
        if (trace_ends_frame(&record))
            return true;
    }
    return false;
}

bool trace_seeker_run_ahead(trace_seeker *seeker)
{
    const trace_follower *follower = seeker->follower;

    if (seeker->player->frames < seeker->frame && play_frame(seeker))
        return true;
    if (seeker->marks_made == 0 || trace_reader_failed(seeker->reader))
        return false;
    if (!trace_player_restore(seeker->player, &seeker->marks[older(seeker)].snapshot) ||
        (follower && !follower->restore(follower->user, older(seeker))))
        refuse_for_memory(seeker);
    return false;
}

bool trace_seeker_read(trace_seeker *seeker, trace_record *record)
{
    return !trace_reader_failed(seeker->reader) &&
           (trace_tape_next(&seeker->marks[older(seeker)].tape, record) ||
            trace_tape_next(&seeker->marks[newer(seeker)].tape, record) || trace_read(seeker->reader, record));
}

void trace_seeker_free(trace_seeker *seeker)
{
    for (size_t i = 0; i < TRACE_SEEKER_MARKS; i++) {
        trace_snapshot_free(&seeker->marks[i].snapshot);
        trace_tape_free(&seeker->marks[i].tape);
    }
}
