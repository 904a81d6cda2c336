/* `ds3d restamp`: gives a trace new expectations. */
#include <inttypes.h>

#include "base/report.h"
#include "commands.h"
#include "engine_options.h"
#include "io/trace_output.h"
#include "replay/restamp.h"

static const char *output_path = "-";

int command_restamp(int argc, const char **argv)
{
    struct poptOption options[] = {
        OPTION_TEXT("output", 'o', &output_path, "FILE", "write the new trace here (default: standard output)"),
        ENGINE_OPTIONS,
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d restamp", "TRACE", "Copies a trace, with this version's frames and reads as its expectations.", 1, 1,
        options,
    };
    const char *path = options_parse(&syntax, argc, argv)[0];
    restamp_changes changes = {0};
    replay played;
    ds3d_config config;
    trace_output output;

    if (!engine_options_configure(&config) || !output_spares(output_path, path) || !replay_open(&played, path, &config))
        return STATUS_BAD_INPUT;

    const bool written = trace_output_open(&output, output_path) &&
                         trace_output_close(&output, replay_restamp(&played, &changes, output.stream));
    const uint64_t frames = played.player->frames;
    const bool good = replay_close(&played) && written;
    if (good)
        fprintf(output_is_stdout(output_path) ? stderr : stdout,
                "%" PRIu64 " of %" PRIu64 " frames and %" PRIu64 " reads have new expectations\n", changes.frames,
                frames, changes.reads);
    return good ? STATUS_OK : STATUS_BAD_INPUT;
}
