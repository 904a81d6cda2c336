/* Reads a trace one record at a time, and refuses a malformed one. Its memory is that of the largest record.
 *
 * A trace that is only cut short, as by a crash, has not failed if it has a whole frame: it ends at the cut. */
#ifndef TRACE_READER_H
#define TRACE_READER_H

#include <stdbool.h>

#include "format.h"
#include "guest.h"
#include "source.h"
#include "tape.h"

enum { TRACE_MAX_RECORD_MIB = 64, TRACE_MAX_HELD_MIB = 16 };

typedef struct trace_onlooker {
    void (*see)(void *user, const trace_record *record);
    void *user;
} trace_onlooker;

typedef struct trace_reader {
    trace_source source;
    uint64_t offset; /* of the next byte; after an error, of the part at fault */
    char error[160]; /* the cause; empty while all is well */
    bool cut_short;  /* the error is no more than that */
    uint64_t frames; /* that the records read so far have ended */
    bool timed;
    bool inside_frame; /* a DRAW has begun a frame that nothing has ended yet */
    uint32_t *payload;
    size_t capacity;

    /* The caller may set this before the first record. A frame that is drawn in parts is then read to its end, up to
     * TRACE_MAX_HELD_MIB, before its first DRAW is yielded. So the records of a trace that is cut short make a whole
     * one, but `offset` and `frames` can be ahead of them. */
    bool looks_ahead;
    trace_tape held;

    trace_guest *guest;      /* the caller may set this, and it then gets each record that is yielded */
    trace_onlooker onlooker; /* likewise, for the optional records */
} trace_reader;

void trace_reader_init(trace_reader *reader, trace_source source);
void trace_reader_free(trace_reader *reader);

/* Reads the next record, which lasts until the next call. Returns false at the end, and from an error on. */
bool trace_read(trace_reader *reader, trace_record *record);

/* Fails the reader, for a record that is well formed but cannot be played. */
void trace_reader_refuse(trace_reader *reader, const trace_record *record, const char *cause);

/* Whether nothing at all has been wrong, and whether more has than that the trace is cut short. */
static inline bool trace_reader_is_sound(const trace_reader *reader) { return reader->error[0] == '\0'; }
static inline bool trace_reader_failed(const trace_reader *reader)
{
    return !trace_reader_is_sound(reader) && !reader->cut_short;
}

#endif
