/* The page's edits, and a reader that yields a trace's records with them applied. The trace's bytes never change, so
 * each command keeps its offset, and with that its name, whatever is inserted before it. */
#ifndef VIEWER_OVERLAY_H
#define VIEWER_OVERLAY_H

#include "trace/reader.h"

/* A new value for `size` bytes of a record's payload, little-endian. */
typedef struct overlay_patch {
    uint32_t offset, size, value;
} overlay_patch;

/* One more write, in the form that a WRIT record has. */
typedef struct overlay_write {
    uint32_t place; /* it goes before the record at this offset, or before the write whose value is there */
    uint32_t name;  /* the offset that it is to seem to have, which lies past the trace's end */
    uint32_t words[2];
} overlay_write;

/* Both are in the order of the trace. */
typedef struct overlay {
    const overlay_patch *patches;
    const overlay_write *writes;
    size_t patch_count, write_count;
} overlay;

/* Tells of each offset at which two overlays differ. */
void overlay_compare(const overlay *a, const overlay *b, void (*differs)(void *user, uint32_t offset), void *user);

/* A parameter as it is with the edits. `offset` can be that of an inserted write's value. Gives `old` for none. */
uint32_t overlay_word(const overlay *self, trace_memory trace, uint64_t offset, uint32_t old);

/* Where a record starts, after any writes that are inserted before it. All zero is the trace's start. */
typedef struct overlay_position {
    uint64_t offset, frames;
    bool timed, inside_frame;
} overlay_position;

/* All zero is a closed one. It must stay at one address. */
typedef struct overlay_reader {
    trace_reader reader;
    trace_memory trace, unread;
    const overlay *edits;
    size_t next_patch, next_write;

    overlay_position position; /* of the trace's record that was read last */
    trace_record rest;         /* what is yet to be yielded of that record */
    bool has_rest;
    bool is_whole; /* the record yielded last is all of that one, and `reader.payload` has its payload and padding */
} overlay_reader;

void overlay_reader_seek(overlay_reader *self, trace_memory trace, const overlay *edits, overlay_position position);

/* As trace_read. A record into which writes are inserted comes in parts. */
bool overlay_read(overlay_reader *self, trace_record *record);

static inline void overlay_reader_free(overlay_reader *self) { trace_reader_free(&self->reader); }

/* Appends the record that was yielded last, as a file has it. Returns false if memory is short. */
bool overlay_add_record(const overlay_reader *self, const trace_record *record, byte_array *out);

#endif
