/* Prints a tree of values on standard output, as one JSON object. */
#ifndef PRINT_JSON_H
#define PRINT_JSON_H

#include "inspect/sink.h"

/* `describe` puts the object's members. Returns false, after reporting it, if memory is short. */
bool print_json(void (*describe)(const inspect_sink *to, const void *subject), const void *subject);

#endif
