/* Reads a trace's input records into memory, so that a benchmark or a test can play them many times. */
#include "recording.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/report.h"
#include "input.h"

static void read_records(recording *self, trace_reader *reader)
{
    ARRAY(trace_record) records = {0};
    trace_record record;

    while (trace_read(reader, &record)) {
        if (!trace_is_input(record.kind))
            continue;
        require_allocated(trace_detach_record(&record));
        ARRAY_APPEND(records, record);
        self->frame_count += trace_ends_frame(&record);
    }
    self->records = records.at;
    self->record_count = records.count;
}

recording *recording_load(const char *path)
{
    trace_input *input = input_open(path);
    if (!input)
        return NULL;

    recording *self = allocate(sizeof *self);
    self->name = input_short_name(input);
    read_records(self, input_reader(input));
    if (input_close(input) && (self->frame_count > 0 || report("%s: the trace has no frames", path)))
        return self;
    recording_free(self);
    return NULL;
}

void recording_free(recording *self)
{
    if (!self)
        return;
    for (size_t k = 0; k < self->record_count; k++)
        free((void *)self->records[k].words);
    free(self->records);
    free(self->name);
    free(self);
}
