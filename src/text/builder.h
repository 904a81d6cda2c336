/* Builds a trace's records, packs their commands, and has the trace reader judge each before it is written. */
#ifndef TEXT_BUILDER_H
#define TEXT_BUILDER_H

#include "base/array.h"
#include "scanner.h"
#include "trace/reader.h"

/* The end of a record, which goes to the start of the next of its kind. */
typedef struct held_part {
    uint8_t bytes[8 * TEXT_MAX_HOLD];
    size_t size;
} held_part;

typedef struct record_builder {
    text_scanner *scanner; /* takes the errors */
    FILE *out;
    trace_reader judge;
    trace_memory judged;

    byte_array record; /* the open record, from its tag on */
    trace_kind kind;
    uint64_t line;                  /* where it starts */
    size_t command_word;            /* the offset of the last one */
    unsigned free_codes;            /* how many more codes that takes */
    held_part held[TRACE_FIFO + 1]; /* for WRIT and FIFO */
} record_builder;

/* Writes the file's header. The builder must not move afterwards. */
void builder_start(record_builder *self, text_scanner *scanner, FILE *out);
bool builder_finish(record_builder *self);
void builder_free(record_builder *self);

static inline bool builder_holds(const record_builder *self, trace_kind kind)
{
    return self->record.count && self->kind == kind;
}

/* Ends the open record and starts one of `kind`. `tag` has four characters. */
bool builder_open(record_builder *self, trace_kind kind, const char *tag);

/* Starts a record of `kind`, unless one is open. */
bool builder_enter(record_builder *self, trace_kind kind);

/* Ends the open WRIT or FIFO record, but for its last `count` writes or words, which is at most TEXT_MAX_HOLD. */
bool builder_hold(record_builder *self, size_t count);

bool builder_add_bytes(record_builder *self, const uint8_t *bytes, size_t count);
bool builder_add_word(record_builder *self, uint32_t word);

/* Puts a code into the last command word, or into a new one if that is full or has been ended. */
bool builder_add_code(record_builder *self, uint32_t code);
static inline void builder_end_command_word(record_builder *self) { self->free_codes = 0; }

#endif
