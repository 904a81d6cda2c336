/* `ds3d gltf`: exports a frame's meshes and textures. */
#include "base/path.h"
#include "gltf/gltf.h"

#include <inttypes.h>

#include "base/report.h"
#include "commands.h"
#include "io/options.h"
#include "io/trace_output.h"
#include "replay/inspection.h"

static const char *output_path = "-", *frame_text;

static bool export_frame(const replay *played, const inspector *seen)
{
    static inspect_frame frame;
    output_file file;

    if (!output_open(&file, output_path))
        return false;
    inspector_get_frame(seen, &frame);

    const char *failure = gltf_export(&frame, file.stream);
    return output_close(
        &file, !failure || report("%s: frame %" PRIu64 ": %s", input_name(played->input), frame.number, failure));
}

static bool export_from(const char *path)
{
    uint64_t number = 0;
    replay played;

    if (path_has_suffix(output_path, ".gltf"))
        return report("%s: the export is binary glTF, whose name ends in .glb", output_path);
    if (!options_number("--frame", frame_text, 0, UINT32_MAX, &number) || !output_spares(output_path, path) ||
        !replay_open(&played, path, &(ds3d_config){.bands = 1}))
        return false;

    inspector *seen = inspector_new(played.player);
    const bool exported =
        seen ? inspect_replay(&played, seen, number, NULL) && export_frame(&played, seen) : report("out of memory");
    inspector_free(seen);
    return replay_close(&played) && exported;
}

int command_gltf(int argc, const char **argv)
{
    struct poptOption options[] = {
        OPTION_TEXT("frame", '\0', &frame_text, "N", "the frame, counting from 0 (default: 0)"),
        OPTION_TEXT("output", 'o', &output_path, "FILE.glb", "write it here (default: standard output)"),
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d gltf", "TRACE", "Exports a frame's meshes, colours and textures as binary glTF.", 1, 1, options,
    };

    return export_from(options_parse(&syntax, argc, argv)[0]) ? STATUS_OK : STATUS_BAD_INPUT;
}
