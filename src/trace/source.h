/* Where a trace's bytes come from. */
#ifndef TRACE_SOURCE_H
#define TRACE_SOURCE_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef struct trace_source {
    /* Reads `size` bytes and returns how many it got. It gets fewer only at the end or on a failure, and then sets
     * `*failure` to the cause, which lasts as long as the source. */
    size_t (*read)(void *user, void *out, size_t size, const char **failure);
    void *user;
} trace_source;

/* The failure of a source whose bytes are right as far as they go, but which knows that more should follow. */
extern const char trace_source_truncated[];

/* Bytes in memory. Reading consumes them from the front. */
typedef struct trace_memory {
    const uint8_t *bytes;
    size_t size;
} trace_memory;

trace_source trace_memory_source(trace_memory *memory);
trace_source trace_file_source(FILE *file);

#endif
