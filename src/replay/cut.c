/* A cut has to show its frames, and also hold the commands that made them, so that those can be inspected and edited.
 * So it starts with the engine's state just after the swap that came before the first frame's list. From there to the
 * first frame, vertical blanks become LTCH records, which yield no frames. */
#include "cut.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/report.h"
#include "gx/commands.h"
#include "io/trace_output.h"
#include "trace/writer.h"

enum { MOST_SEGMENTS = 3 };

/* The records from one swap to the next, after the state at the first. */
typedef struct segment {
    FILE *stream;
    char *bytes;
    size_t size;
    uint8_t *state; /* null at the trace's start */
    size_t state_size;
    trace_cpu cpu; /* the writes that waited then */
} segment;

typedef struct cutter {
    const replay *replay;
    trace_seeker seeker;
    uint64_t first, count;
    /* Oldest first: the list that is on show, the one being sent, and the one that follows a swap which is waiting. */
    segment *segments[MOST_SEGMENTS];
    size_t segment_count;
    ds3d_observer observer;
    bool swapped;
    trace_guest guest;
} cutter;

static void notice_swap(void *user, const ds3d_event *event, const ds3d_geometry *geometry)
{
    (void)geometry;
    ((cutter *)user)->swapped |= event->kind == DS3D_EVENT_COMMAND && event->command == GX_SWAP_BUFFERS;
}

static guest_origin origin_at(void *guest, uint64_t offset, uint32_t value)
{
    (void)value;
    return guest_origin_at(guest, offset);
}

static void write_optional(FILE *out, const char *tag, const uint8_t *bytes, size_t count)
{
    trace_record record = {.kind = TRACE_OPTIONAL, .bytes = bytes, .byte_count = count};

    memcpy(record.tag, tag, sizeof record.tag);
    if (count > 0)
        trace_write(out, &record);
}

/* Records are split and left out here, so each gets its own origins. */
static void keep(cutter *self, const trace_record *record)
{
    FILE *out = self->segments[self->segment_count - 1]->stream;
    byte_array runs = {0};

    if (self->guest.has_origins && !guest_add_runs(&runs, record, origin_at, &self->guest))
        exit_out_of_memory();
    write_optional(out, "orig", runs.at, runs.count);
    free(runs.at);
    trace_write(out, record);
}

static bool add_segment(cutter *self)
{
    segment *added = allocate(sizeof *added);

    added->stream = open_memstream(&added->bytes, &added->size);
    if (!added->stream) {
        free(added);
        return report("out of memory");
    }
    self->segments[self->segment_count++] = added;
    return true;
}

static void keep_last_segments(cutter *self, size_t count)
{
    for (; self->segment_count > count; self->segment_count--) {
        fclose(self->segments[0]->stream);
        free(self->segments[0]->bytes);
        free(self->segments[0]->state);
        trace_cpu_free(&self->segments[0]->cpu);
        free(self->segments[0]);
        for (size_t i = 1; i < self->segment_count; i++)
            self->segments[i - 1] = self->segments[i];
    }
}

/* Starts a segment at the present moment. */
static bool add_state(cutter *self)
{
    const trace_player *player = self->replay->player;
    const size_t room = ds3d_save(NULL, NULL, 0);

    if (!add_segment(self))
        return false;

    segment *added = self->segments[self->segment_count - 1];
    added->state = reallocate(NULL, room);
    added->state_size = ds3d_save(player->geometry, added->state, room);
    return trace_cpu_copy(&added->cpu, &player->cpu) || report("out of memory");
}

static bool follow_swap(cutter *self)
{
    const bool due = self->swapped && self->segment_count < MOST_SEGMENTS;

    self->swapped = false;
    return !due || add_state(self);
}

/* One write at a time, so that the record can be split just after a swap. */
static bool pass_writes(cutter *self, const trace_record *record)
{
    trace_record part = *record, write = *record;

    write.word_count = record->kind == TRACE_WRIT ? 2 : 1;
    for (const uint32_t *end = record->words + record->word_count; write.words < end;) {
        trace_player_apply(self->replay->player, &write);
        write.words += write.word_count;
        if (!self->swapped && write.words < end)
            continue;
        part.word_count = (size_t)(write.words - part.words);
        keep(self, &part);
        part.offset += 4 * part.word_count;
        part.words = write.words;
        if (!follow_swap(self))
            return false;
    }
    return true;
}

/* Whether to keep a record that comes before the first frame's drawing. Uploads are left out, because write_prelude
 * writes texture memory as it then stands, and the guest's likewise. */
static bool is_needed(const cutter *self, const trace_record *record)
{
    const trace_kind kind = record->kind;

    if (trace_is_input(kind))
        return kind != TRACE_CLCK && kind != TRACE_TEXM && kind != TRACE_PALM && kind != TRACE_DRAW;
    return self->replay->player->frames == self->first && !trace_layouts[kind].judges_frame && !guest_takes(record);
}

static bool pass_record(cutter *self, const trace_record *record)
{
    if (record->kind == TRACE_WRIT || record->kind == TRACE_FIFO)
        return pass_writes(self, record);
    if (trace_latches(record)) {
        keep_last_segments(self, 2);
        keep(self, &(trace_record){.kind = TRACE_LTCH});
    } else if (is_needed(self, record)) {
        keep(self, record);
    }
    trace_player_pass(self->replay->player, record);
    return follow_swap(self);
}

/* Leaves in `record` the one with which the first frame's drawing starts, and has not played that. */
static bool pass_prelude(cutter *self, trace_record *record)
{
    while (trace_seeker_read(&self->seeker, record)) {
        if (self->replay->player->frames == self->first && (record->kind == TRACE_VBLK || record->kind == TRACE_DRAW))
            return true;
        if (trace_ends_frame(record))
            input_show_progress(self->replay->input, self->replay->player->frames);
        if (!pass_record(self, record))
            return false;
    }
    return replay_lacks_frame(self->replay, self->first);
}

/* Last come the origins that are for writes after the prelude. */
static void write_guest(FILE *out, const trace_guest *guest)
{
    if (guest->ram)
        trace_write_memory(out, (trace_record){.kind = TRACE_OPTIONAL, .tag = "mram"}, guest->ram, GUEST_RAM_BYTES);
    if (guest->writers)
        trace_write_memory(out, (trace_record){.kind = TRACE_OPTIONAL, .tag = "wrot"}, guest->writers, GUEST_RAM_BYTES);
    write_optional(out, "vmap", guest->vramcnt, guest->has_mapping ? GUEST_BANKS : 0);
    if (guest->runs.at)
        write_optional(out, "orig", guest->runs.at + guest->next_run, guest->runs.count - guest->next_run);
}

static trace_kind kind_of(const trace_store *store)
{
    if (store->access == TRACE_POWER_ACCESS)
        return TRACE_POWR;
    return store->access == trace_access(GX_GXFIFO, 4) ? TRACE_FIFO : TRACE_WRIT;
}

/* A saved state lacks the writes that a stalled CPU had yet to make, and their records come before the cut. So they
 * are written out again, with neighbours of one kind in one record. */
static void write_waiting(FILE *out, const trace_cpu *cpu)
{
    uint32_t *words = allocate((2 * cpu->waiting + 1) * sizeof *words);

    for (size_t i = 0; i < cpu->waiting;) {
        trace_record record = {.kind = kind_of(trace_cpu_waiting(cpu, i)), .words = words};
        do {
            const trace_store *store = trace_cpu_waiting(cpu, i++);
            if (record.kind == TRACE_WRIT)
                words[record.word_count++] = store->access;
            words[record.word_count++] = store->value;
        } while (record.kind != TRACE_POWR && i < cpu->waiting && kind_of(trace_cpu_waiting(cpu, i)) == record.kind);
        trace_write(out, &record);
    }
    free(words);
}

static bool write_prelude(const cutter *self, FILE *out)
{
    const trace_player *player = self->replay->player;
    const segment *oldest = self->segments[0];

    trace_write_header(out);
    if (player->config.flags & DS3D_TIMED)
        trace_write(out, &(trace_record){.kind = TRACE_CLCK});
    if (oldest->state)
        trace_write(out, &(trace_record){.kind = TRACE_STAT, .bytes = oldest->state, .byte_count = oldest->state_size});
    write_waiting(out, &oldest->cpu);
    for (size_t i = 0; i < self->segment_count; i++) {
        if (fflush(self->segments[i]->stream) != 0 || ferror(self->segments[i]->stream))
            return report("out of memory");
        fwrite(self->segments[i]->bytes, 1, self->segments[i]->size, out);
    }
    trace_write_memory(out, (trace_record){.kind = TRACE_TEXM}, player->texture, TRACE_TEXTURE_BYTES);
    trace_write_memory(out, (trace_record){.kind = TRACE_PALM}, player->palette, TRACE_PALETTE_BYTES);
    write_guest(out, &self->guest);
    return true;
}

/* Copies records, without playing them, up to the last frame's last expectation. */
static bool copy_frames(cutter *self, trace_record *record, FILE *out)
{
    trace_reader *reader = input_reader(self->replay->input);
    uint64_t *frames = &self->replay->player->frames;
    const uint64_t end = self->first + self->count;

    do {
        if (*frames < end || trace_layouts[record->kind].judges_frame)
            trace_write(out, record);
        if (trace_ends_frame(record))
            input_show_progress(self->replay->input, (*frames)++);
    } while (trace_read(reader, record) &&
             (*frames < end || !(trace_ends_frame(record) || record->kind == TRACE_DRAW)));
    return *frames == end ? input_finish(self->replay->input) : replay_lacks_frame(self->replay, end - 1);
}

static bool cut(cutter *self, const char *output_path)
{
    trace_record record;
    trace_output output;

    input_reader(self->replay->input)->guest = &self->guest;
    self->seeker = replay_run_ahead(self->replay, self->first, NULL);
    self->replay->player->observer = &self->observer;
    if (!(trace_seeker_skipped(&self->seeker) ? add_state(self) : add_segment(self)) || !pass_prelude(self, &record) ||
        !trace_output_open(&output, output_path))
        return false;
    if (trace_latches(&record))
        keep_last_segments(self, 2);
    return trace_output_close(&output, write_prelude(self, output.stream) && copy_frames(self, &record, output.stream));
}

bool replay_cut(const replay *played, uint64_t first, uint64_t count, const char *output_path)
{
    cutter self = {.replay = played, .first = first, .count = count, .observer = {notice_swap, &self}};
    const bool done = cut(&self, output_path);

    played->player->observer = NULL;
    input_reader(played->input)->guest = NULL;
    guest_free(&self.guest);
    keep_last_segments(&self, 0);
    trace_seeker_free(&self.seeker);
    return done;
}
