/* `ds3d inspect`: shows how a frame came about. */
#include "base/report.h"
#include "commands.h"
#include "frame_choice.h"
#include "io/options.h"
#include "print/frame.h"
#include "print/json.h"

static frame_choice choice;
static inspect_request request;
static int as_json;

static void describe_choice(const inspect_sink *to, const void *frame) { describe_request(to, frame, &request); }

static bool print_frame(void)
{
    request.polygon = choice.polygon;
    request.pixel = choice.pixel_text ? &choice.pixel : NULL;
    if (!(request.registers || request.commands || request.polygons || request.dropped || request.load ||
          choice.polygon_text || choice.pixel_text))
        request.load = request.registers = request.commands = request.polygons = request.dropped = true;
    if (as_json)
        return print_json(describe_choice, &choice.seen.frame);
    inspect_print_text(&choice.seen.frame, &request);
    return true;
}

static bool run(const char *path)
{
    if (choice.polygon_text && request.polygons)
        return report("--polygon: it chooses one polygon, and does not go with --polygons");

    const bool printed = frame_choice_open(&choice, path) && print_frame();
    return inspection_close(&choice.seen) && printed;
}

int command_inspect(int argc, const char **argv)
{
    struct poptOption options[] = {
        OPTION_TEXT("frame", '\0', &choice.frame_text, "N", "the frame, counting from 0 (default: 0)"),
        OPTION_TEXT("pixel", '\0', &choice.pixel_text, "X,Y", "that pixel's history, and the polygon that drew it"),
        OPTION_TEXT("polygon", '\0', &choice.polygon_text, "I", "the polygon at that place in drawing order"),
        OPTION_FLAG("polygons", &request.polygons, "every polygon in polygon RAM, in drawing order"),
        OPTION_FLAG("dropped", &request.dropped, "the polygons that were dropped, and why"),
        OPTION_FLAG("commands", &request.commands, "the commands, in the order in which they ran"),
        OPTION_FLAG("registers", &request.registers, "the rendering registers"),
        OPTION_FLAG("budget", &request.load,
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

    return run(options_parse(&syntax, argc, argv)[0]) ? STATUS_OK : STATUS_BAD_INPUT;
}
