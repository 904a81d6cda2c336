/* A trace as text for editing, and back (docs/editing.md). Needs only libc. */
#ifndef TEXT_TEXT_H
#define TEXT_TEXT_H

#include <stdio.h>

#include "trace/format.h"
#include "trace/source.h"

/* Later releases read every earlier version, so the names in inspect/commands.c may be added to but not changed. */
#define TEXT_SIGNATURE "DS3D_TEXT"
enum {
    TEXT_VERSION = 1,
    TEXT_MAX_LINE = 1 << 16,
    TEXT_MAX_HOLD = 128 /* the most parameters that a command word can have */
};

typedef struct text_printer text_printer;

/* Returns null if memory is short. With `labels`, each command's line starts with its offset in the trace. */
text_printer *text_printer_new(FILE *out, bool labels);

/* Takes a trace's records in order. Returns false if memory is short. */
bool text_print(text_printer *self, const trace_record *record);

/* Writes what is still buffered. The caller looks for errors on the stream. */
void text_printer_free(text_printer *self);

typedef struct text_error {
    uint64_t line; /* from 1 */
    char cause[320];
} text_error;

/* Writes the trace that a text describes, or returns false and says what is wrong. It writes only records that the
 * trace reader accepts. The caller looks for errors on the stream. */
bool text_assemble(trace_source text, FILE *out, text_error *error);

#endif
