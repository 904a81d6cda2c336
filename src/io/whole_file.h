/* Reading a file into memory. */
#ifndef IO_WHOLE_FILE_H
#define IO_WHOLE_FILE_H

#include <stdio.h>

#include "base/blob.h"

/* The path "-" is standard input. Reports its own errors, and a file of more than `limit` bytes. */
bool read_whole_file(const char *path, size_t limit, blob *out);

/* The same for a file that is open. */
bool read_whole_stream(FILE *file, const char *path, size_t limit, blob *out);

/* A large file's bytes, which are not to be written. A regular file is mapped, and any other is read. */
typedef struct mapped_file {
    blob bytes;
    bool is_mapped;
} mapped_file;

/* As the two above. The result is to be unmapped even after a failure. */
bool map_whole_file(const char *path, size_t limit, mapped_file *out);
bool map_whole_stream(FILE *file, const char *path, size_t limit, mapped_file *out);
void unmap_whole_file(mapped_file *self);

#endif
