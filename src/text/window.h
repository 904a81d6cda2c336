/* Copies of the next records to be printed, so that a command which they finish can be printed whole. */
#ifndef TEXT_WINDOW_H
#define TEXT_WINDOW_H

#include "trace/format.h"

enum { WINDOW_RECORDS = 512, WINDOW_BYTES = 8 << 20 };

typedef struct record_window {
    struct {
        trace_record record;
        void *payload;
    } slots[WINDOW_RECORDS];
    size_t first, count, bytes;
} record_window;

static inline bool window_is_full(const record_window *self)
{
    return self->count == WINDOW_RECORDS || self->bytes > WINDOW_BYTES;
}

/* From 0 for the oldest. */
static inline const trace_record *window_at(const record_window *self, size_t index)
{
    return &self->slots[(self->first + index) % WINDOW_RECORDS].record;
}

/* Returns false if memory is short. */
bool window_push(record_window *self, const trace_record *record);
void window_pop(record_window *self);

#endif
