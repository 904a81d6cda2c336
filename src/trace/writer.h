/* Writes a plain trace. The caller looks for errors on the stream. */
#ifndef TRACE_WRITER_H
#define TRACE_WRITER_H

#include <stdio.h>

#include "format.h"

/* One little-endian word. */
void trace_write_u32(FILE *out, uint32_t word);

void trace_write_header(FILE *out);

/* Takes the tag from the record's kind, unless that is TRACE_OPTIONAL. */
void trace_write(FILE *out, const trace_record *record);

/* Little-endian words, as records and raw frames have them. Returns false if a write failed. */
bool trace_write_words(FILE *out, const uint32_t *words, size_t count);

/* Writes records like `model`, each with an offset and bytes, for the parts of a memory that are not zero. */
void trace_write_memory(FILE *out, trace_record model, const uint8_t *memory, size_t size);

#endif
