/* Reads a trace one record at a time, and refuses a malformed one. Its memory is that of the largest record. */
#ifndef TRACE_READER_H
#define TRACE_READER_H

#include <stdbool.h>

#include "format.h"
#include "source.h"

enum { TRACE_MAX_RECORD_MIB = 64 };

typedef struct trace_reader {
    trace_source source;
    uint64_t offset; /* of the next byte; after an error, of the part at fault */
    char error[160]; /* the cause; empty while all is well */
    bool timed, has_frame;
    bool inside_frame; /* a DRAW has begun a frame that nothing has ended yet */
    uint32_t *payload;
    size_t capacity;
} trace_reader;

void trace_reader_init(trace_reader *reader, trace_source source);
void trace_reader_free(trace_reader *reader);

/* Reads the next record, which lasts until the next call. Returns false at the end, and from an error on. */
bool trace_read(trace_reader *reader, trace_record *record);

static inline bool trace_reader_failed(const trace_reader *reader) { return reader->error[0] != '\0'; }

#endif
