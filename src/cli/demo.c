/* `ds3d demo`: lists the example scenes, renders one, or saves it as a trace. */
#include <string.h>

#include "base/path.h"
#include "base/report.h"
#include "commands.h"
#include "io/options.h"
#include "io/trace_output.h"
#include "replay/scene.h"

enum { MOST_FRAMES = 100000 };

static const char *output_path, *frame_text, *count_text;

static bool save_scene(const scene *chosen)
{
    const bool as_picture = output_path && path_has_suffix(output_path, ".png");
    uint64_t first = 0, count = frame_text ? 1 : SCENE_FRAMES;

    if (!output_path)
        return report("demo: nothing to do without -o FILE.png or -o FILE.gxtrace\nTry 'ds3d demo --help'.");
    if (as_picture && count_text)
        return report("--count: it is for traces, and a PNG file holds one frame");
    if (!options_number("--frame", frame_text, 0, SCENE_FRAMES - 1, &first) ||
        !options_number("--count", count_text, 1, MOST_FRAMES, &count))
        return false;
    return as_picture ? scene_save_picture(chosen, first, output_path)
                      : scene_save_trace(chosen, first, count, output_path);
}

static bool list_scenes(void)
{
    if (output_path || frame_text || count_text)
        return report("demo: which scene? 'ds3d demo' lists them");
    for (const scene *const *each = scenes; *each; each++)
        printf("%-8s%s\n", (*each)->name, (*each)->summary);
    return true;
}

static bool run_demo(const char *name)
{
    if (!name)
        return list_scenes();
    for (const scene *const *each = scenes; *each; each++)
        if (strcmp(name, (*each)->name) == 0)
            return save_scene(*each);
    return report("%s: no such scene; 'ds3d demo' lists them", name);
}

int command_demo(int argc, const char **argv)
{
    struct poptOption options[] = {
        OPTION_TEXT("output", 'o', &output_path, "FILE", "a picture if the name ends in .png, and otherwise a trace"),
        OPTION_TEXT("frame", '\0', &frame_text, "N", "start at this frame, 0 to 119 (default: 0)"),
        OPTION_TEXT("count", '\0', &count_text, "N", "put N frames in the trace (default: 1 with --frame, else 120)"),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d demo", "[SCENE]", "Lists the example scenes, or renders one, or saves it as a trace.", 0, 1, options,
    };

    return run_demo(options_parse(&syntax, argc, argv)[0]) ? STATUS_OK : STATUS_BAD_INPUT;
}
