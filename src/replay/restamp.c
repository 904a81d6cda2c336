/* Plays every record and writes it out again. Each READ, SIGS, PIXL and FCRC first takes the engine's own result. */
#include "restamp.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "trace/crc32.h"
#include "trace/writer.h"

typedef struct stamper {
    replay *replay;
    uint32_t *words; /* the new words of the record in hand */
    restamp_changes *changes;
    uint64_t last_changed; /* the last frame that was counted as changed, from 1 */
} stamper;

/* A read is three words: access, value and mask. Only the bits of the value that the mask picks are replaced. */
static void stamp_reads(stamper *self, size_t count)
{
    for (uint32_t *read = self->words; read < self->words + count; read += 3) {
        const uint32_t value =
            ds3d_read(self->replay->player->geometry, trace_access_address(read[0]), trace_access_width(read[0]));
        const uint32_t wrong = (value ^ read[1]) & read[2];
        read[1] ^= wrong;
        self->changes->reads += wrong != 0;
    }
}

static void stamp(stamper *self, trace_record *record)
{
    const trace_player *player = self->replay->player;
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
    self->changes->reads += differs && record->kind == TRACE_SIGS;
    if (differs && trace_layouts[record->kind].judges_frame) {
        self->changes->frames += self->last_changed != player->frames;
        self->last_changed = player->frames;
    }
    record->words = self->words;
}

static bool restamp(stamper *self, FILE *out)
{
    trace_reader *reader = input_reader(self->replay->input);

    trace_write_header(out);
    for (trace_record record; !ferror(out) && trace_read(reader, &record);) {
        trace_player_apply(self->replay->player, &record);
        if (trace_ends_frame(&record)) {
            replay_render(self->replay);
            input_show_progress(self->replay->input, self->replay->player->frames);
        } else if (record.kind >= TRACE_READ && record.kind <= TRACE_FCRC && record.word_count > 0) {
            stamp(self, &record);
        }
        trace_write(out, &record);
    }
    return !trace_reader_failed(reader);
}

bool replay_restamp(replay *played, restamp_changes *changes, FILE *out)
{
    stamper self = {.replay = played, .changes = changes};
    const bool done = restamp(&self, out);

    free(self.words);
    return done;
}
