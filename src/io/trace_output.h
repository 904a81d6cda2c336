/* A trace that a subcommand writes: whole or not at all, and Zstandard-compressed if its name ends in .zst. */
#ifndef IO_TRACE_OUTPUT_H
#define IO_TRACE_OUTPUT_H

#include <zstd.h>

#include "output.h"

typedef struct trace_output {
    FILE *stream; /* takes the plain trace */
    output_file file;
    ZSTD_CCtx *zstd; /* null for a plain file */
    bool failed;     /* in compressing */
} trace_output;

/* As output_open, output_write and output_close. The struct must not move in between. */
bool trace_output_open(trace_output *self, const char *path);
bool trace_output_write(trace_output *self, const void *bytes, size_t size);
bool trace_output_close(trace_output *self, bool keep);

#endif
