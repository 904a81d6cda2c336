/* Plays towards a frame from the nearest checkpoint before it, and applies the page's edits to the trace's bytes. */
#include "timeline.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "states/stand_in.h"

enum {
    VRAM_BYTES = TRACE_TEXTURE_BYTES + TRACE_PALETTE_BYTES,
    LEAST_STRIDE = 4,            /* the fewest frames between two of the other checkpoints */
    NEAR = TIMELINE_CHECKPOINTS, /* the index of the checkpoint that is kept near the frame in view */
    LEAD = 2                     /* a frame's commands are written up to this many frames before it */
};

struct checkpoint {
    trace_reader reader;
    trace_snapshot player;
    inspector inspector;
    uint8_t vram[VRAM_BYTES];
};

static bool fail(timeline *self, const char *cause)
{
    snprintf(self->error, sizeof self->error, "%s", cause);
    return false;
}

static void save_vram(uint8_t *to, const trace_player *player)
{
    memcpy(to, player->texture, TRACE_TEXTURE_BYTES);
    memcpy(to + TRACE_TEXTURE_BYTES, player->palette, TRACE_PALETTE_BYTES);
}

/* ---- Checkpoints ---- */

static void discard(checkpoint **slot)
{
    if (!*slot)
        return;
    inspector_release(&(*slot)->inspector);
    trace_snapshot_free(&(*slot)->player);
    free(*slot);
    *slot = NULL;
}

/* If memory is short, there is one checkpoint fewer. */
static void keep(const timeline *self, checkpoint **slot)
{
    discard(slot);
    checkpoint *kept = *slot = calloc(1, sizeof *kept);
    if (!kept)
        return;
    if (!trace_player_save(self->player, &kept->player) || !inspector_copy(&kept->inspector, self->inspector)) {
        discard(slot);
        return;
    }
    kept->reader = self->reader;
    save_vram(kept->vram, self->player);
}

static bool restore(timeline *self, const checkpoint *kept)
{
    trace_player *player = self->player;

    trace_reader_free(&self->reader);
    self->reader = kept->reader;
    self->reader.payload = NULL;
    self->unread = (trace_memory){self->bytes + self->reader.offset, self->size - (size_t)self->reader.offset};
    memcpy(player->texture, kept->vram, TRACE_TEXTURE_BYTES);
    memcpy(player->palette, kept->vram + TRACE_TEXTURE_BYTES, TRACE_PALETTE_BYTES);
    self->is_stale = false;
    return (trace_player_restore(player, &kept->player) && inspector_copy(self->inspector, &kept->inspector)) ||
           fail(self, "out of memory");
}

/* The first checkpoint is the reset state, so there always is one. */
static const checkpoint *latest_before(const timeline *self, uint32_t target)
{
    const checkpoint *best = self->checkpoints[0];

    for (size_t i = 1; i <= NEAR; i++) {
        const checkpoint *kept = self->checkpoints[i];
        if (kept && kept->player.frames <= target && kept->player.frames > best->player.frames)
            best = kept;
    }
    return best;
}

/* ---- Playing ---- */

static bool keep_part(timeline *self, unsigned end)
{
    frame_part *part = &self->parts[self->part_count];

    if (!part->memory)
        part->memory = malloc(VRAM_BYTES);
    if (!part->memory)
        return fail(self, "out of memory");
    part->end = end;
    save_vram(part->memory, self->player);
    for (size_t slot = 0; slot < 4; slot++)
        part->vram.texture[slot] = part->memory + slot * DS3D_TEXTURE_SLOT_SIZE;
    for (size_t slot = 0; slot < 8; slot++)
        part->vram.palette[slot] = part->memory + TRACE_TEXTURE_BYTES + slot * DS3D_PALETTE_SLOT_SIZE;
    self->part_count++;
    return true;
}

static bool play_frame(timeline *self)
{
    trace_record record;

    self->part_count = 0;
    while (trace_read(&self->reader, &record)) {
        const unsigned rows = self->player->open.rows;
        inspector_apply(self->inspector, &record);
        if (trace_ends_frame(&record))
            return true;
        if (self->player->open.rows > rows && !keep_part(self, self->player->open.rows))
            return false;
    }
    return fail(self, self->reader.error);
}

/* The next edit will probably be where the last one was, or else among the commands of the frame in view. */
static bool is_worth_keeping_near(const timeline *self, uint32_t target)
{
    const uint64_t frames = self->player->frames;

    if (frames + LEAD == target)
        return true;
    return frames + LEAD > target && frames <= target && self->reader.offset <= self->last_patch;
}

bool timeline_approach(timeline *self, uint32_t target)
{
    const trace_player *player = self->player;
    const checkpoint *start = latest_before(self, target);
    const bool must_go_back = self->is_stale || player->frames > target + 1;

    self->error[0] = '\0';
    if (!must_go_back && player->frames == target + 1)
        return true;
    if ((must_go_back || start->player.frames > player->frames) && !restore(self, start))
        return true;
    if (!play_frame(self))
        return self->is_stale = true;

    const uint64_t slot = player->frames / self->stride;
    if (player->frames % self->stride == 0 && slot < NEAR && !self->checkpoints[slot])
        keep(self, &self->checkpoints[slot]);
    else if (is_worth_keeping_near(self, target))
        keep(self, &self->checkpoints[NEAR]);
    return player->frames == target + 1;
}

void timeline_patch(timeline *self, size_t offset, unsigned size, uint32_t value)
{
    for (unsigned i = 0; i < size; i++)
        self->bytes[offset + i] = (uint8_t)(value >> 8 * i);
    for (size_t i = 1; i <= NEAR; i++)
        if (self->checkpoints[i] && self->checkpoints[i]->reader.offset > offset)
            discard(&self->checkpoints[i]);
    self->last_patch = offset;
    self->is_stale |= self->reader.offset > offset;
}

/* ---- The whole trace ---- */

static void find_state_records(timeline *self, const trace_record *record)
{
    const trace_memory payload = {self->bytes + record->offset + TRACE_HEADER_BYTES, record->byte_count};

    if (stand_in_is_mesh(record) && self->frame_count == 0)
        self->mesh = payload;
    else if (record->kind == TRACE_OPTIONAL && strcmp(record->tag, "note") == 0)
        self->note = payload;
}

static bool count_frames(timeline *self)
{
    trace_memory all = {self->bytes, self->size};
    trace_reader reader;
    trace_record record;

    trace_reader_init(&reader, trace_memory_source(&all));
    while (trace_read(&reader, &record)) {
        find_state_records(self, &record);
        self->frame_count += trace_ends_frame(&record);
    }
    trace_reader_free(&reader);
    if (!trace_reader_is_sound(&reader))
        snprintf(reader.cut_short ? self->ending : self->error, sizeof self->error, "offset %" PRIu64 ": %s",
                 reader.offset, reader.error);
    return !trace_reader_failed(&reader) && (self->frame_count > 0 || fail(self, "the trace has no frames"));
}

bool timeline_open(timeline *self, uint8_t *bytes, size_t size)
{
    *self = (timeline){.bytes = bytes, .size = size, .unread = {bytes, size}};
    if (!count_frames(self))
        return false;
    self->stride = self->frame_count / TIMELINE_CHECKPOINTS + 1;
    self->stride = self->stride < LEAST_STRIDE ? LEAST_STRIDE : self->stride;
    trace_reader_init(&self->reader, trace_memory_source(&self->unread));
    self->player = trace_player_new(NULL);
    self->inspector = self->player ? inspector_new(self->player) : NULL;
    if (self->inspector)
        keep(self, &self->checkpoints[0]);
    return self->checkpoints[0] || fail(self, "out of memory");
}

void timeline_close(timeline *self)
{
    for (size_t i = 0; i <= NEAR; i++)
        discard(&self->checkpoints[i]);
    for (size_t i = 0; i < DS3D_HEIGHT; i++)
        free(self->parts[i].memory);
    inspector_free(self->inspector);
    trace_player_free(self->player);
    trace_reader_free(&self->reader);
    free(self->bytes);
}

size_t timeline_export(const timeline *self, size_t first_edit, uint8_t *out)
{
    trace_memory all = {self->bytes, self->size};
    trace_reader reader;
    trace_record record;
    size_t length = 0, whole_length = 0, taken = 0;

    trace_reader_init(&reader, trace_memory_source(&all));
    for (; trace_read(&reader, &record); taken = (size_t)reader.offset) {
        const bool is_expectation = record.kind >= TRACE_READ && record.kind != TRACE_OPTIONAL;
        if (is_expectation && record.offset > first_edit)
            continue;
        memcpy(out + length, self->bytes + taken, (size_t)reader.offset - taken);
        length += (size_t)reader.offset - taken;
        whole_length = reader.inside_frame ? whole_length : length;
    }
    trace_reader_free(&reader);
    return trace_reader_failed(&reader) ? 0 : whole_length;
}
