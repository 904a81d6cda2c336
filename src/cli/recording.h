/* A trace's input records in memory. */
#ifndef CLI_RECORDING_H
#define CLI_RECORDING_H

#include "trace/format.h"

typedef struct recording {
    char *name; /* the file's, without folder or suffix */
    trace_record *records;
    size_t record_count, frame_count;
} recording;

/* Returns null, after reporting why, for a trace that is malformed or has no frames. It is never freed. */
recording *recording_load(const char *path);

#endif
