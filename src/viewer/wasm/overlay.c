/* Patches each record in the reader's own copy of it, and parts it where writes are inserted (overlay.h). */
#include "overlay.h"

#include <string.h>

#include "base/minmax.h"

/* ---- Overlays ---- */

/* Items of either kind start with their offset. */
static void compare_items(const void *a, size_t a_count, const void *b, size_t b_count, size_t size,
                          void (*differs)(void *user, uint32_t offset), void *user)
{
    const uint8_t *left = a, *right = b;

    while (a_count > 0 || b_count > 0) {
        const uint32_t left_offset = a_count ? *(const uint32_t *)left : UINT32_MAX;
        const uint32_t right_offset = b_count ? *(const uint32_t *)right : UINT32_MAX;

        if (!a_count || !b_count || memcmp(left, right, size) != 0)
            differs(user, MIN(left_offset, right_offset));
        if (a_count && left_offset <= right_offset) {
            left += size;
            a_count--;
        }
        if (b_count && right_offset <= left_offset) {
            right += size;
            b_count--;
        }
    }
}

void overlay_compare(const overlay *a, const overlay *b, void (*differs)(void *user, uint32_t offset), void *user)
{
    compare_items(a->patches, a->patch_count, b->patches, b->patch_count, sizeof *a->patches, differs, user);
    compare_items(a->writes, a->write_count, b->writes, b->write_count, sizeof *a->writes, differs, user);
}

uint32_t overlay_word(const overlay *self, trace_memory trace, uint64_t offset, uint32_t old)
{
    for (size_t i = 0; i < self->write_count; i++)
        if (self->writes[i].name + 4 == offset)
            return self->writes[i].words[1];
    for (size_t i = 0; i < self->patch_count; i++)
        if (self->patches[i].offset == offset)
            return self->patches[i].value;
    return offset > 0 && offset < trace.size ? trace_u32(trace.bytes + offset) : old;
}

/* ---- Reading ---- */

void overlay_reader_seek(overlay_reader *self, trace_memory trace, const overlay *edits, overlay_position position)
{
    overlay_reader_free(self);
    *self = (overlay_reader){.trace = trace, .edits = edits};
    self->unread = (trace_memory){trace.bytes + position.offset, trace.size - (size_t)position.offset};
    trace_reader_init(&self->reader, trace_memory_source(&self->unread));
    self->reader.offset = position.offset;
    self->reader.frames = position.frames;
    self->reader.timed = position.timed;
    self->reader.inside_frame = position.inside_frame;
    while (self->next_patch < edits->patch_count && edits->patches[self->next_patch].offset < position.offset)
        self->next_patch++;
    while (self->next_write < edits->write_count && edits->writes[self->next_write].place <= position.offset)
        self->next_write++;
}

/* WebAssembly is little-endian, so the reader's words are still the file's bytes. */
static bool read_patched(overlay_reader *self)
{
    trace_reader *reader = &self->reader;
    const overlay_position before = {reader->offset, reader->frames, reader->timed, reader->inside_frame};

    if (!trace_read(reader, &self->rest))
        return false;
    self->position = before;
    self->position.offset = self->rest.offset;

    const uint64_t payload = trace_word_offset(&self->rest, 0);
    for (; self->next_patch < self->edits->patch_count; self->next_patch++) {
        const overlay_patch *patch = &self->edits->patches[self->next_patch];
        if (patch->offset >= reader->offset)
            break;
        memcpy((uint8_t *)reader->payload + (patch->offset - payload), &patch->value, patch->size);
    }
    return self->has_rest = true;
}

/* How many of a record's words come before a place inside it. */
static size_t words_before(const trace_record *record, uint32_t place)
{
    const uint64_t payload = trace_word_offset(record, 0);
    const size_t words = place > payload ? (size_t)(place - payload) / 4 : 0;

    return record->kind == TRACE_WRIT ? words / 2 * 2 : words;
}

bool overlay_read(overlay_reader *self, trace_record *record)
{
    const overlay_write *write =
        self->next_write < self->edits->write_count ? &self->edits->writes[self->next_write] : NULL;

    if (!self->has_rest && !read_patched(self))
        return false;
    *record = self->rest;
    self->is_whole = false;
    if (!write || write->place >= self->reader.offset) {
        self->is_whole = record->offset == self->position.offset;
        self->has_rest = false;
        return true;
    }

    const size_t count = words_before(record, write->place);
    if (count > 0) {
        record->word_count = count;
        self->rest.words += count;
        self->rest.word_count -= count;
        self->rest.offset += 4 * count;
        return true;
    }
    *record = (trace_record){.kind = TRACE_WRIT,
                             .offset = write->name - TRACE_HEADER_BYTES,
                             .words = write->words,
                             .word_count = 2,
                             .reader = &self->reader};
    self->next_write++;
    return true;
}

bool overlay_add_record(const overlay_reader *self, const trace_record *record, byte_array *out)
{
    if (!self->is_whole)
        return guest_add_record(out, trace_layouts[record->kind].tag, (const uint8_t *)record->words,
                                4 * record->word_count);
    return byte_array_add(out, self->trace.bytes + record->offset, TRACE_HEADER_BYTES) &&
           byte_array_add(out, self->reader.payload, (size_t)(self->reader.offset - trace_word_offset(record, 0)));
}
