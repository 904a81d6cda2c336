/* `ds3d gltf`: exports a frame's meshes and textures. */
#include "base/path.h"
#include "gltf/gltf.h"

#include <inttypes.h>

#include "base/report.h"
#include "commands.h"
#include "io/options.h"
#include "io/trace_output.h"
#include "replay/inspection.h"
#include "states/stand_in.h"

static const char *output_path = "-", *frame_text;

/* Plays the first frame, and keeps its `mesh` record, which it has if the trace was made from an emulator's state. */
static bool inspect_first(const replay *played, inspector *seen, byte_array *mesh)
{
    trace_record record;

    while (played->player->frames == 0 && trace_read(input_reader(played->input), &record)) {
        if (stand_in_is_mesh(&record) && !byte_array_add(mesh, record.bytes, record.byte_count))
            return report("out of memory");
        inspector_apply(seen, &record);
    }
    return played->player->frames > 0 ? input_finish(played->input) : replay_lacks_frame(played, 0);
}

/* Returns null, or why it wrote nothing. */
static const char *write_frame(const replay *played, inspect_frame *frame, const byte_array *mesh, FILE *out)
{
    const inspect_list *own = frame->list;
    stand_in shapes = {0};

    if (stand_in_make(&shapes, frame, played->player->geometry, mesh->at, mesh->count)) {
        frame->list = &shapes.list;
        report("%s: its shapes are worked back from the picture's space, with %s, and may be stretched in depth",
               input_name(played->input),
               shapes.is_guessed ? "a usual projection, since it has none that fits" : "the game's last projection");
    }

    const char *failure = shapes.list.failure ? shapes.list.failure : gltf_export(frame, out);
    frame->list = own;
    stand_in_free(&shapes);
    return failure;
}

static bool export_frame(const replay *played, const inspector *seen, const byte_array *mesh)
{
    inspect_frame frame;
    output_file file;

    if (!output_open(&file, output_path))
        return false;
    inspector_get_frame(seen, &frame);

    const char *failure =
        inspector_failure(seen) ? inspector_failure(seen) : write_frame(played, &frame, mesh, file.stream);
    return output_close(
        &file, !failure || report("%s: frame %" PRIu64 ": %s", input_name(played->input), frame.number, failure));
}

static bool inspect_and_export(const replay *played, inspector *seen, uint64_t number)
{
    byte_array mesh = {0};
    const bool inspected =
        number == 0 ? inspect_first(played, seen, &mesh) : inspect_replay(played, seen, number, NULL);
    const bool exported = inspected && export_frame(played, seen, &mesh);

    free(mesh.at);
    return exported;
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
    const bool exported = seen ? inspect_and_export(&played, seen, number) : report("out of memory");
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
        "ds3d gltf",
        "TRACE",
        "Exports a frame's meshes, colours and textures as binary glTF.\n"
        "A save state of melonDS or DeSmuME opens as a trace of one frame.",
        1,
        1,
        options,
    };

    return export_from(options_parse(&syntax, argc, argv)[0]) ? STATUS_OK : STATUS_BAD_INPUT;
}
