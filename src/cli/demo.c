#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/report.h"
#include "commands.h"
#include "io/replay.h"
#include "scenes/scene.h"
#include "trace/crc32.h"
#include "trace/writer.h"
#include "trace_output.h"

enum { LIST_WORDS = 1 << 16, MOST_FRAMES = 100000 };

static const scene *const scenes[] = {&scene_points, &scene_cube, &scene_toon, &scene_bone, NULL};

static const char *output_path, *frame_text, *count_text;

/* A scene's host: it plays each record, and saves it too if there is a stream. */
typedef struct stage {
    const scene *scene;
    replay replay;
    FILE *stream;
} stage;

static void emit(const stage *self, trace_record record)
{
    trace_player_apply(self->replay.player, &record);
    if (self->stream)
        trace_write(self->stream, &record);
}

static void write_register(void *user, uint32_t address, uint32_t value)
{
    const uint32_t words[] = {trace_access(address, 4), value};
    emit(user, (trace_record){.kind = TRACE_WRIT, .words = words, .word_count = 2});
}

static void upload(const stage *self, trace_kind kind, uint32_t address, const uint8_t *bytes, size_t size)
{
    emit(self, (trace_record){.kind = kind, .words = &address, .word_count = 1, .bytes = bytes, .byte_count = size});
}

static void upload_texture(void *user, uint32_t address, const uint8_t *bytes, size_t size)
{
    upload(user, TRACE_TEXM, address, bytes, size);
}

static void upload_palette(void *user, uint32_t address, const uint16_t *colors, size_t count)
{
    uint8_t *bytes = allocate(2 * count);

    for (size_t i = 0; i < 2 * count; i++)
        bytes[i] = (uint8_t)(colors[i / 2] >> 8 * (i % 2));
    upload(user, TRACE_PALM, address, bytes, 2 * count);
    free(bytes);
}

static bool play_frame(stage *self, uint64_t frame)
{
    static uint32_t words[LIST_WORDS];
    ds3d_g3 g3;

    ds3d_g3_init(&g3, words, LIST_WORDS);
    self->scene->draw(&g3, (int32_t)(frame % SCENE_FRAMES * TURN / SCENE_FRAMES));
    const size_t count = ds3d_g3_finish(&g3);
    if (count > LIST_WORDS)
        return report("%s: its list needs %zu words, past the limit of %d", self->scene->name, count, LIST_WORDS);
    emit(self, (trace_record){.kind = TRACE_FIFO, .words = words, .word_count = count});
    emit(self, (trace_record){.kind = TRACE_VBLK});
    replay_render(&self->replay);
    return true;
}

static void set_up(stage *self)
{
    const scene_host host = {write_register, upload_texture, upload_palette, self};
    self->scene->set_up(&host);
}

static bool save_picture(stage *self, uint64_t frame)
{
    set_up(self);
    if (!play_frame(self, frame))
        return false;

    const rgba_image image = replay_image(&self->replay);
    const bool written = png_file_write(output_path, image);
    free(image.bytes);
    return written;
}

static bool save_trace(stage *self, uint64_t first, uint64_t count)
{
    trace_output output;
    uint64_t done = 0;

    if (!trace_output_open(&output, output_path))
        return false;
    self->stream = output.stream;
    trace_write_header(self->stream);
    set_up(self);
    for (; done < count && play_frame(self, first + done); done++) {
        const uint32_t crc = trace_crc32(trace_player_picture(self->replay.player).pixels, TRACE_PIXELS);
        emit(self, (trace_record){.kind = TRACE_FCRC, .words = &crc, .word_count = 1});
    }
    return trace_output_close(&output, done == count);
}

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

    stage self = {.scene = chosen, .replay.player = trace_player_new(NULL)};
    if (!self.replay.player)
        return report("out of memory");
    const bool saved = as_picture ? save_picture(&self, first) : save_trace(&self, first, count);
    trace_player_free(self.replay.player);
    return saved;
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
