/* A ring of records, each with its own copy of its payload. */
#include "window.h"

#include <stdlib.h>

static size_t payload_size(const trace_record *record) { return 4 * record->word_count + record->byte_count; }

bool window_push(record_window *self, const trace_record *record)
{
    const size_t slot = (self->first + self->count) % WINDOW_RECORDS;

    self->slots[slot].record = *record;
    self->slots[slot].payload = trace_detach_record(&self->slots[slot].record);
    if (!self->slots[slot].payload)
        return false;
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
