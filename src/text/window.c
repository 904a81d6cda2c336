#include "window.h"

#include <stdlib.h>
#include <string.h>

static size_t payload_size(const trace_record *record) { return 4 * record->word_count + record->byte_count; }

bool window_push(record_window *self, const trace_record *record)
{
    const size_t slot = (self->first + self->count) % WINDOW_RECORDS;
    uint32_t *payload = malloc(payload_size(record) + 1);

    if (!payload)
        return false;
    if (record->word_count > 0)
        memcpy(payload, record->words, 4 * record->word_count);
    if (record->byte_count > 0)
        memcpy(payload + record->word_count, record->bytes, record->byte_count);
    self->slots[slot].payload = payload;
    self->slots[slot].record = *record;
    self->slots[slot].record.words = payload;
    self->slots[slot].record.bytes = (const uint8_t *)(payload + record->word_count);
    self->count++;
    self->bytes += payload_size(record);
    return true;
}

void window_pop(record_window *self)
{
    self->bytes -= payload_size(window_at(self, 0));
    free(self->slots[self->first].payload);
    self->first = (self->first + 1) % WINDOW_RECORDS;
    self->count--;
}
