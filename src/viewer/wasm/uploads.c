/* Replays the uploads that follow the nearest copy (uploads.h). */
#include "uploads.h"

#include <string.h>

enum { WORK_PER_COPY = 16 << 20, WORK_PER_RECORD = 64 };

static void replay(const upload_history *self, trace_memory trace, uint64_t end, uint8_t *texture, uint8_t *palette)
{
    const upload_copy *start = NULL;

    ARRAY_EACH (const upload_copy, copy, self->copies)
        if (self->offsets.at[copy->upload_count - 1] < end)
            start = copy;
    if (start) {
        memcpy(texture, start->memory, TRACE_TEXTURE_BYTES);
        memcpy(palette, start->memory + TRACE_TEXTURE_BYTES, TRACE_PALETTE_BYTES);
    } else {
        memset(texture, 0, TRACE_TEXTURE_BYTES);
        memset(palette, 0, TRACE_PALETTE_BYTES);
    }
    for (size_t i = start ? start->upload_count : 0; i < self->offsets.count && self->offsets.at[i] < end; i++) {
        const uint8_t *record = trace.bytes + self->offsets.at[i], *payload = record + TRACE_HEADER_BYTES;
        uint8_t *memory = memcmp(record, trace_layouts[TRACE_TEXM].tag, 4) == 0 ? texture : palette;
        memcpy(memory + trace_u32(payload), payload + 4, trace_u32(record + 4) - 4);
    }
}

bool upload_history_note(upload_history *self, trace_memory trace, const trace_record *record)
{
    if (record->kind != TRACE_TEXM && record->kind != TRACE_PALM)
        return true;
    if (!add_offset(&self->offsets, record->offset) || !ARRAY_RESERVE(self->copies, 1))
        return false;
    self->work += WORK_PER_RECORD + record->byte_count;
    if (self->work < WORK_PER_COPY)
        return true;

    uint8_t *memory = malloc(TRACE_TEXTURE_BYTES + TRACE_PALETTE_BYTES);
    if (!memory)
        return false;
    replay(self, trace, UINT64_MAX, memory, memory + TRACE_TEXTURE_BYTES);
    self->copies.at[self->copies.count++] = (upload_copy){memory, self->offsets.count};
    self->work = 0;
    return true;
}

void upload_history_restore(const upload_history *self, trace_memory trace, uint64_t offset, trace_player *player)
{
    replay(self, trace, offset, player->texture, player->palette);
}

void upload_history_free(upload_history *self)
{
    ARRAY_EACH (upload_copy, copy, self->copies)
        free(copy->memory);
    free(self->copies.at);
    free(self->offsets.at);
}
