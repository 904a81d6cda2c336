/* Records kept in memory, with their offsets, to be played later. */
#ifndef TRACE_TAPE_H
#define TRACE_TAPE_H

#include "base/array.h"
#include "format.h"

/* All zero is an empty one. */
typedef struct trace_tape {
    byte_array bytes;
    size_t played; /* how many of the bytes trace_tape_next has passed */
} trace_tape;

/* Returns false if memory is short. */
bool trace_tape_add(trace_tape *tape, const trace_record *record);

/* Yields the records in order. Each lasts until the tape is changed, and has no reader. */
bool trace_tape_next(trace_tape *tape, trace_record *record);

static inline void trace_tape_clear(trace_tape *tape) { tape->bytes.count = tape->played = 0; }
void trace_tape_free(trace_tape *tape);

#endif
