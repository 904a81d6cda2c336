/* A trace's input records in memory. */
#ifndef IO_RECORDING_H
#define IO_RECORDING_H

#include "trace/format.h"

typedef struct recording {
    char *name; /* the file's, without folder or suffix */
    trace_record *records;
    size_t record_count, frame_count;
} recording;

/* Returns null, after reporting why, for a trace that is malformed or has no frames. */
recording *recording_load(const char *path);
void recording_free(recording *self);

#endif
