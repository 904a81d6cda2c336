/* Turns what a scene sends into WRIT, TEXM, PALM and FIFO records, and plays them. */
#include "scene.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/report.h"
#include "io/trace_output.h"
#include "replay.h"
#include "trace/crc32.h"
#include "trace/writer.h"

enum { LIST_WORDS = 1 << 16 };

/* A scene's host: it plays each record, and saves it too if there is a stream. */
typedef struct scene_player {
    const scene *scene;
    replay replay;
    FILE *stream;
} scene_player;

static void emit(const scene_player *self, trace_record record)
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

static void upload(const scene_player *self, trace_kind kind, uint32_t address, const uint8_t *bytes, size_t size)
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

static bool play_frame(scene_player *self, uint64_t frame)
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

static void set_up(scene_player *self)
{
    const scene_host host = {write_register, upload_texture, upload_palette, self};
    self->scene->set_up(&host);
}

static bool save_picture(scene_player *self, uint64_t frame, const char *output_path)
{
    set_up(self);
    if (!play_frame(self, frame))
        return false;

    const rgba_image image = replay_image(&self->replay);
    const bool written = png_file_write(output_path, image);
    free(image.bytes);
    return written;
}

static bool save_trace(scene_player *self, uint64_t first, uint64_t count, const char *output_path)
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

bool scene_save_picture(const scene *chosen, uint64_t frame, const char *path)
{
    scene_player self = {.scene = chosen, .replay.player = require_allocated(trace_player_new(NULL))};
    const bool saved = save_picture(&self, frame, path);

    trace_player_free(self.replay.player);
    return saved;
}

bool scene_save_trace(const scene *chosen, uint64_t first, uint64_t count, const char *path)
{
    scene_player self = {.scene = chosen, .replay.player = require_allocated(trace_player_new(NULL))};
    const bool saved = save_trace(&self, first, count, path);

    trace_player_free(self.replay.player);
    return saved;
}
