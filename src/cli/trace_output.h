/* A trace that a subcommand writes: whole or not at all, and Zstandard-compressed if its name ends in .zst. */
#ifndef CLI_TRACE_OUTPUT_H
#define CLI_TRACE_OUTPUT_H

#include "io/output.h"

typedef struct trace_output {
    FILE *stream; /* takes the plain trace */
    output_file file;
    char *plain; /* all of it, if it is to be compressed */
    size_t plain_size;
} trace_output;

/* As output_open and output_close. The struct must not move in between. */
bool trace_output_open(trace_output *self, const char *path);
bool trace_output_close(trace_output *self, bool keep);

/* In either letter case. */
bool path_has_suffix(const char *path, const char *suffix);

#endif
