/* Turns a trace into its text form, for `ds3d text`. */
#ifndef TEXT_PRINTER_H
#define TEXT_PRINTER_H

#include <stdio.h>

#include "trace/format.h"

typedef struct text_printer text_printer;

/* Returns null if memory is short. With `labels`, each command's line starts with its offset in the trace. */
text_printer *text_printer_new(FILE *out, bool labels);

/* Takes a trace's records in order. Returns false if memory is short. */
bool text_print(text_printer *self, const trace_record *record);

/* Writes what is still buffered. The caller looks for errors on the stream. */
void text_printer_free(text_printer *self);

#endif
