/* `ds3d inspect`: shows how a frame came about. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/report.h"
#include "commands.h"
#include "io/options.h"
#include "print/frame.h"
#include "print/json.h"
#include "replay/inspection.h"

static const char *frame_text, *pixel_text, *polygon_text;
static int as_json;

typedef struct inspect_job {
    inspection seen;
    uint64_t number;
    inspect_request request;
    inspect_pixel pixel;
} inspect_job;

static bool parse_pixel(inspect_pixel *pixel)
{
    const char *comma = strchr(pixel_text, ',');
    uint64_t x = 0, y = 0;

    if (!comma)
        return report("--pixel: '%s' is not a column and a row, such as 128,96", pixel_text);

    char *column = format_text("%.*s", (int)(comma - pixel_text), pixel_text);
    const bool parsed = options_number("--pixel's column", column, 0, DS3D_WIDTH - 1, &x) &&
                        options_number("--pixel's row", comma + 1 + strspn(comma + 1, " "), 0, DS3D_HEIGHT - 1, &y);
    free(column);
    pixel->x = (unsigned)x;
    pixel->y = (unsigned)y;
    return parsed;
}

static bool plan_job(inspect_job *job)
{
    inspect_request *request = &job->request;
    uint64_t polygon = INSPECT_NONE;

    if (!options_number("--frame", frame_text, 0, UINT32_MAX, &job->number) ||
        !options_number("--polygon", polygon_text, 0, DS3D_MAX_POLYGONS - 1, &polygon) ||
        (pixel_text && !parse_pixel(&job->pixel)))
        return false;
    if (polygon_text && request->polygons)
        return report("--polygon: it chooses one polygon, and does not go with --polygons");
    request->polygon = (inspect_index)polygon;
    request->pixel = pixel_text ? &job->pixel : NULL;
    if (!(request->registers || request->commands || request->polygons || request->dropped || request->load ||
          polygon_text || pixel_text))
        request->load = request->registers = request->commands = request->polygons = request->dropped = true;
    return true;
}

static void describe_job(const inspect_sink *to, const void *subject)
{
    const inspect_job *job = subject;
    describe_request(to, &job->seen.frame, &job->request);
}

static bool print_frame(const inspect_job *job)
{
    const inspect_frame *frame = &job->seen.frame;

    if (job->request.polygon != INSPECT_NONE && job->request.polygon >= frame->drawn.polygon_count)
        return report("--polygon: there is no polygon %" PRIu32 "; frame %" PRIu64 " has %" PRIu32 ", counting from 0",
                      job->request.polygon, job->number, frame->drawn.polygon_count);
    if (as_json)
        return print_json(describe_job, job);
    inspect_print_text(frame, &job->request);
    return true;
}

static bool run_job(inspect_job *job, const char *path)
{
    const bool printed = plan_job(job) &&
                         inspection_open(&job->seen, path, job->number, pixel_text ? &job->pixel : NULL) &&
                         print_frame(job);
    return inspection_close(&job->seen) && printed;
}

int command_inspect(int argc, const char **argv)
{
    static inspect_job job;
    struct poptOption options[] = {
        OPTION_TEXT("frame", '\0', &frame_text, "N", "the frame, counting from 0 (default: 0)"),
        OPTION_TEXT("pixel", '\0', &pixel_text, "X,Y", "that pixel's history, and the polygon that drew it"),
        OPTION_TEXT("polygon", '\0', &polygon_text, "I", "the polygon at that place in drawing order"),
        OPTION_FLAG("polygons", &job.request.polygons, "every polygon in polygon RAM, in drawing order"),
        OPTION_FLAG("dropped", &job.request.dropped, "the polygons that were dropped, and why"),
        OPTION_FLAG("commands", &job.request.commands, "the commands, in the order in which they ran"),
        OPTION_FLAG("registers", &job.request.registers, "the rendering registers"),
        OPTION_FLAG("budget", &job.request.load,
                    "the renderer's load row by row, late rows, and the polygons that cost most"),
        OPTION_FLAG("json", &as_json, "print one JSON object"),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d inspect",
        "TRACE",
        "Shows how a frame came about: all of it, or the parts that the options choose.\n"
        "@N names a command by its offset in the trace, as 'ds3d text' and 'ds3d view' do.",
        1,
        1,
        options,
    };

    return run_job(&job, options_parse(&syntax, argc, argv)[0]) ? STATUS_OK : STATUS_BAD_INPUT;
}
