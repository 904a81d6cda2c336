/* Records a trace from inside the core, for the front end or into a file of its own. */
#include "recording.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/report.h"
#include "origins.h"
#include "settings.h"

static struct recording {
    bool running;
    FILE *file; /* null if a front end has the output */
    char *path;
    uint32_t frames, frames_wanted;
} recording;

/* Each piece goes straight to the file, so that a crash leaves the frames before it. */
static int write_to_file(void *file, const void *bytes, size_t count)
{
    return (fwrite(bytes, 1, count, file) == count && fflush(file) == 0) || report_errno(recording.path);
}

bool recording_stop(ds3d_bus *bus)
{
    bool whole = ds3d_bus_record(bus, NULL);

    origins_stop();
    if (recording.file) {
        whole = (fclose(recording.file) == 0 || report_errno(recording.path)) && whole;
        if (whole && recording.frames > 0)
            report("recorded %u frame%s to %s", recording.frames, recording.frames == 1 ? "" : "s", recording.path);
        else
            remove(recording.path);
    }
    free(recording.path);
    recording = (struct recording){0};
    return whole;
}

static bool start(ds3d_bus *bus, const ds3d_record_output *output)
{
    const ds3d_record_output chosen = settings_read().records_memory ? origins_start(bus, output) : *output;

    recording.running = ds3d_bus_record(bus, &chosen);
    if (!recording.running)
        origins_stop();
    return recording.running;
}

bool recording_start(ds3d_bus *bus, const ds3d_record_output *output)
{
    const bool whole = recording_stop(bus);

    return (!output || start(bus, output)) && whole;
}

void recording_start_file(ds3d_bus *bus, uint32_t frames)
{
    unsigned number = 0;

    recording_stop(bus);
    do {
        free(recording.path);
        recording.path = settings_trace_path(++number);
        recording.file = fopen(recording.path, "wbx");
    } while (!recording.file && errno == EEXIST);
    if (!recording.file) {
        report_errno(recording.path);
        return;
    }
    const ds3d_record_output output = {.size = sizeof output, .write = write_to_file, .user = recording.file};
    start(bus, &output);
    recording.frames_wanted = frames;
}

bool recording_runs(void) { return recording.running; }

void recording_end_frame(ds3d_bus *bus)
{
    if (recording.file && ++recording.frames == recording.frames_wanted)
        recording_stop(bus);
}
