/* `ds3d cut`: cuts frames out of a trace. */
#include "base/report.h"
#include "commands.h"
#include "io/options.h"
#include "io/output.h"
#include "replay/cut.h"

static const char *output_path = "-", *frame_text, *count_text;

int command_cut(int argc, const char **argv)
{
    struct poptOption options[] = {
        OPTION_TEXT("frame", '\0', &frame_text, "N", "the first frame to keep, counting from 0 (default: 0)"),
        OPTION_TEXT("count", '\0', &count_text, "N", "how many frames to keep (default: 1)"),
        OPTION_TEXT("output", 'o', &output_path, "FILE", "write the new trace here (default: standard output)"),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d cut", "TRACE", "Cuts frames out of a trace, into one that stands alone.", 1, 1, options,
    };
    const char *path = options_parse(&syntax, argc, argv)[0];
    uint64_t first = 0, count = 1;
    replay played;

    if (!options_number("--frame", frame_text, 0, UINT32_MAX, &first) ||
        !options_number("--count", count_text, 1, UINT32_MAX, &count) || !output_spares(output_path, path) ||
        !replay_open(&played, path, &(ds3d_config){.bands = 1}))
        return STATUS_BAD_INPUT;

    const bool done = replay_cut(&played, first, count, output_path);
    return replay_close(&played) && done ? STATUS_OK : STATUS_BAD_INPUT;
}
