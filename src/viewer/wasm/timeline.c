/* Scans a trace once, watches the way from the scout's checkpoint to a frame, and writes the trace with its edits. */
#include "timeline.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/minmax.h"
#include "states/stand_in.h"

static bool fail(timeline *self, const char *cause)
{
    snprintf(self->error, sizeof self->error, "%s", cause);
    return false;
}

/* ---- Opening ---- */

static bool note_record(timeline *self, const trace_record *record)
{
    const trace_memory payload = {self->bytes + record->offset + TRACE_HEADER_BYTES, record->byte_count};

    if (stand_in_is_mesh(record) && self->frame_count == 0)
        self->mesh = payload;
    else if (record->kind == TRACE_OPTIONAL && strcmp(record->tag, "note") == 0)
        self->note = payload;
    self->frame_count += trace_ends_frame(record);
    if (record->kind == TRACE_STAT && !add_offset(&self->states, record->offset))
        return false;
    return upload_history_note(&self->uploads, self->trace, record) && guest_index_note(&self->guest, record);
}

static bool scan(timeline *self)
{
    trace_memory unread = self->trace;
    trace_reader reader;
    trace_record record;
    size_t whole = 0;

    trace_reader_init(&reader, trace_memory_source(&unread));
    while (trace_read(&reader, &record)) {
        if (!note_record(self, &record))
            trace_reader_refuse(&reader, &record, "out of memory");
        whole = reader.inside_frame ? whole : (size_t)reader.offset;
    }
    trace_reader_free(&reader);
    self->trace.size = whole;
    if (!trace_reader_is_sound(&reader))
        snprintf(reader.cut_short ? self->ending : self->error, sizeof self->error, "offset %" PRIu64 ": %s",
                 reader.offset, reader.error);
    return !trace_reader_failed(&reader) && (self->frame_count > 0 || fail(self, "the trace has no frames"));
}

bool timeline_open(timeline *self, uint8_t *bytes, size_t size)
{
    *self = (timeline){.bytes = bytes, .trace = {bytes, size}};
    if (!scan(self))
        return false;
    self->player = trace_player_new(NULL);
    self->inspector = self->player ? inspector_new(self->player) : NULL;
    return (self->inspector && scout_start(&self->scout, self->trace, &self->edits)) || fail(self, "out of memory");
}

static void free_edits(const overlay *edits)
{
    free((void *)edits->patches);
    free((void *)edits->writes);
}

void timeline_close(timeline *self)
{
    for (size_t i = 0; i < DS3D_HEIGHT; i++)
        free(self->parts[i].memory);
    inspector_free(self->inspector);
    trace_player_free(self->player);
    overlay_reader_free(&self->reader);
    scout_free(&self->scout);
    free_edits(&self->edits);
    upload_history_free(&self->uploads);
    guest_index_free(&self->guest);
    free(self->states.at);
    free(self->bytes);
}

/* ---- Playing ---- */

static void note_edit(void *user, uint32_t offset)
{
    timeline *self = user;

    scout_note_edit(&self->scout, offset);
    self->can_go_on = false;
}

void timeline_set_edits(timeline *self, overlay edits)
{
    overlay_compare(&self->edits, &edits, note_edit, self);
    free_edits(&self->edits);
    self->edits = edits;
}

static bool keep_part(timeline *self, unsigned end)
{
    frame_part *part = &self->parts[self->part_count];

    if (!part->memory)
        part->memory = malloc(TRACE_TEXTURE_BYTES + TRACE_PALETTE_BYTES);
    if (!part->memory)
        return fail(self, "out of memory");
    part->end = end;
    memcpy(part->memory, self->player->texture, TRACE_TEXTURE_BYTES);
    memcpy(part->memory + TRACE_TEXTURE_BYTES, self->player->palette, TRACE_PALETTE_BYTES);
    self->part_count++;
    return true;
}

static bool watch_until(timeline *self, uint32_t frame)
{
    const trace_player *player = self->player;
    trace_record record;

    while (player->frames <= frame) {
        const unsigned rows = player->open.rows;
        const bool is_wanted = player->frames == frame;

        if (!overlay_read(&self->reader, &record))
            return fail(self, self->reader.reader.error);
        if (trace_latches(&record) || record.kind == TRACE_STAT)
            self->last_latch = record.kind == TRACE_STAT ? 0 : record.offset;
        if (!player->open.fetched) {
            self->latch = self->last_latch;
            self->fetch = record.offset;
        }
        inspector_apply(self->inspector, &record);
        if (is_wanted && player->open.rows > rows && !keep_part(self, player->open.rows))
            return false;
    }
    return keep_part(self, DS3D_HEIGHT);
}

static bool jump_before(timeline *self, uint32_t frame)
{
    checkpoint *start;

    if (!scout_approach(&self->scout, frame, &start))
        return fail(self, "out of memory");
    checkpoint_refresh(start, &self->edits, self->trace);
    checkpoint_restore(start, self->player);
    upload_history_restore(&self->uploads, self->trace, start->position.offset, self->player);
    overlay_reader_seek(&self->reader, self->trace, &self->edits, start->position);
    self->last_latch = 0;
    self->is_exact = scout_is_sure_of(&self->scout, frame);
    return inspector_resume(self->inspector, &start->past) || fail(self, "out of memory");
}

void timeline_reach(timeline *self, uint32_t frame)
{
    const uint64_t next = self->player->frames;
    const bool is_near = self->can_go_on && next <= frame && frame < next + SCOUT_LEAD;
    const bool goes_on = is_near && (self->is_exact || !scout_is_sure_of(&self->scout, frame));

    self->error[0] = '\0';
    self->part_count = 0;
    self->can_go_on = (goes_on || jump_before(self, frame)) && watch_until(self, frame);
}

/* ---- Saving ---- */

void timeline_start_export(const timeline *self, overlay_reader *reader)
{
    overlay_reader_seek(reader, self->trace, &self->edits, (overlay_position){0});
}

bool timeline_export(const timeline *self, overlay_reader *reader, byte_array *out)
{
    enum { ENOUGH = 8 << 20 };
    const overlay *edits = &self->edits;
    const uint32_t first_edit = MIN(edits->patch_count ? edits->patches[0].offset : UINT32_MAX,
                                    edits->write_count ? edits->writes[0].place : UINT32_MAX);
    trace_record record;

    if (reader->reader.offset == 0 && !byte_array_add(out, self->bytes, TRACE_HEADER_BYTES))
        return false;
    while (out->count < ENOUGH && overlay_read(reader, &record)) {
        const bool is_expectation = record.kind >= TRACE_READ && record.kind != TRACE_OPTIONAL;
        if (!(is_expectation && record.offset >= first_edit) && !overlay_add_record(reader, &record, out))
            return false;
    }
    return !trace_reader_failed(&reader->reader);
}
