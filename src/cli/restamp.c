/* Copies a trace, with this engine's results in place of its expectations. Console captures stay as they are. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/report.h"
#include "commands.h"
#include "io/replay.h"
#include "trace/crc32.h"
#include "trace/writer.h"
#include "trace_output.h"

static const char *output_path = "-";

typedef struct stamper {
    replay replay;
    uint32_t *words; /* the present record's new ones */
    uint64_t changed_reads, changed_frames;
    uint64_t last_changed; /* that frame, counted from 1 */
} stamper;

/* A read keeps its mask, and its bits outside that. */
static void stamp_reads(stamper *self, size_t count)
{
    for (uint32_t *read = self->words; read < self->words + count; read += 3) {
        const uint32_t value =
            ds3d_read(self->replay.player->geometry, trace_access_address(read[0]), trace_access_width(read[0]));
        const uint32_t wrong = (value ^ read[1]) & read[2];
        read[1] ^= wrong;
        self->changed_reads += wrong != 0;
    }
}

static void stamp(stamper *self, trace_record *record)
{
    const trace_player *player = self->replay.player;
    const uint32_t *pixels = trace_player_picture(player).pixels;
    const size_t size = record->word_count * sizeof *self->words;

    self->words = memcpy(reallocate(self->words, size + 1), record->words, size);
    if (record->kind == TRACE_READ)
        stamp_reads(self, record->word_count);
    else if (record->kind == TRACE_PIXL)
        memcpy(self->words, pixels, size);
    else
        self->words[0] =
            record->kind == TRACE_SIGS ? ds3d_signals(player->geometry) : trace_crc32(pixels, TRACE_PIXELS);

    const bool differs = memcmp(self->words, record->words, size) != 0;
    self->changed_reads += differs && record->kind == TRACE_SIGS;
    if (differs && trace_layouts[record->kind].judges_frame) {
        self->changed_frames += self->last_changed != player->frames;
        self->last_changed = player->frames;
    }
    record->words = self->words;
}

static bool restamp(stamper *self, FILE *out)
{
    trace_reader *reader = input_reader(self->replay.input);

    trace_write_header(out);
    for (trace_record record; !ferror(out) && trace_read(reader, &record);) {
        trace_player_apply(self->replay.player, &record);
        if (trace_ends_frame(&record)) {
            replay_render(&self->replay);
            input_show_progress(self->replay.input, self->replay.player->frames);
        } else if (record.kind >= TRACE_READ && record.kind <= TRACE_FCRC && record.word_count > 0) {
            stamp(self, &record);
        }
        trace_write(out, &record);
    }
    return !trace_reader_failed(reader);
}

int command_restamp(int argc, const char **argv)
{
    struct poptOption options[] = {
        OPTION_TEXT("output", 'o', &output_path, "FILE", "write the new trace here (default: standard output)"),
        REPLAY_OPTIONS,
        POPT_TABLEEND,
    };
    const command_syntax syntax = {
        "ds3d restamp", "TRACE", "Copies a trace, with this version's frames and reads as its expectations.", 1, 1,
        options,
    };
    const char *path = options_parse(&syntax, argc, argv)[0];
    stamper self = {.words = NULL};
    ds3d_config config;
    trace_output output;

    if (!replay_configure(&config) || !output_spares(output_path, path) || !replay_open(&self.replay, path, &config))
        return STATUS_BAD_INPUT;

    const bool written =
        trace_output_open(&output, output_path) && trace_output_close(&output, restamp(&self, output.stream));
    const uint64_t frames = self.replay.player->frames;
    const bool good = replay_close(&self.replay) && written;
    if (good)
        fprintf(output_is_stdout(output_path) ? stderr : stdout,
                "%" PRIu64 " of %" PRIu64 " frames and %" PRIu64 " reads have new expectations\n", self.changed_frames,
                frames, self.changed_reads);
    free(self.words);
    return good ? STATUS_OK : STATUS_BAD_INPUT;
}
