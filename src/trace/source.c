/* The two plain sources: bytes in memory, and a stdio stream. */
#include "source.h"

#include <errno.h>
#include <string.h>

const char trace_source_truncated[] = "the compressed data ends early";

static size_t read_memory(void *user, void *out, size_t size, const char **failure)
{
    trace_memory *memory = user;
    const size_t count = size < memory->size ? size : memory->size;

    (void)failure;
    if (count > 0) {
        memcpy(out, memory->bytes, count);
        memory->bytes += count;
        memory->size -= count;
    }
    return count;
}

static size_t read_file(void *user, void *out, size_t size, const char **failure)
{
    const size_t count = fread(out, 1, size, user);

    if (count < size && ferror(user))
        *failure = strerror(errno);
    return count;
}

trace_source trace_memory_source(trace_memory *memory) { return (trace_source){read_memory, memory}; }
trace_source trace_file_source(FILE *file) { return (trace_source){read_file, file}; }
