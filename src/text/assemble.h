/* Turns the text form into a trace, for `ds3d assemble`. */
#ifndef TEXT_ASSEMBLE_H
#define TEXT_ASSEMBLE_H

#include <stdbool.h>
#include <stdio.h>

#include "form.h"
#include "trace/source.h"

/* Writes the trace that a text describes, or returns false and says what is wrong. It writes only records that the
 * trace reader accepts. The caller looks for errors on the stream. */
bool text_assemble(trace_source text, FILE *out, text_error *error);

#endif
