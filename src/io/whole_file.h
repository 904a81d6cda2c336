/* Reading a file into memory. */
#ifndef IO_WHOLE_FILE_H
#define IO_WHOLE_FILE_H

#include <stdio.h>

#include "base/blob.h"

/* The path "-" is standard input. Reports its own errors, and a file of more than `limit` bytes. */
bool read_whole_file(const char *path, size_t limit, blob *out);

/* The same for a file that is open. */
bool read_whole_stream(FILE *file, const char *path, size_t limit, blob *out);

#endif
