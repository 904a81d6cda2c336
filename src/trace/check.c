/* Gathers each frame's expectations into a verdict, and words the verdicts that fail. */
#include "check.h"

#include <inttypes.h>
#include <string.h>

typedef struct checker {
    trace_player *player;
    const trace_listener *listener;
    trace_tally tally;
    trace_verdict last, next; /* the frames before and after the present record */
} checker;

/* The length of the well-formed UTF-8 character that `text` starts with, or 0. */
static size_t decode_character(const uint8_t *text, size_t size, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const size_t length = text[0] < 0x80 ? 1 : text[0] < 0xC0 ? 0 : text[0] < 0xE0 ? 2 : text[0] < 0xF0 ? 3 : 4;

    *code = text[0] & (length == 1 ? 0x7FU : 0xFFU >> length);
    for (size_t i = 1; i < length; i++) {
        if (i == size || (text[i] & 0xC0) != 0x80)
            return 0;
        *code = *code << 6 | (text[i] & 0x3FU);
    }
    return *code >= least[length] && *code <= 0x10FFFF && (*code < 0xD800 || *code > 0xDFFF) ? length : 0;
}

void trace_clean_name(char *out, size_t capacity, const uint8_t *text, size_t size)
{
    size_t used = 0;

    for (size_t at = 0; at < size;) {
        uint32_t code;
        const size_t length = decode_character(text + at, size - at, &code);
        const bool printable = length > 0 && code >= ' ' && (code < 0x7F || code > 0x9F);
        const size_t kept = printable ? length : 1;

        if (used + kept >= capacity)
            break;
        memcpy(out + used, printable ? text + at : (const uint8_t *)"?", kept);
        used += kept;
        at += length ? length : 1;
    }
    out[used] = '\0';
}

static void check_reads(checker *self, const trace_record *record)
{
    for (size_t i = 0; i < record->word_count; i += 3) {
        const uint32_t address = trace_access_address(record->words[i]);
        const unsigned width = trace_access_width(record->words[i]);
        const uint32_t value = ds3d_read(self->player->geometry, address, width);
        const uint32_t expected = record->words[i + 1], mask = record->words[i + 2];

        if ((value ^ expected) & mask && self->next.wrong_reads++ == 0)
            snprintf(self->next.read, sizeof self->next.read,
                     "the %u-bit read of 0x%08" PRIX32 " at offset %" PRIu64 " gives 0x%08" PRIX32
                     ", expected 0x%08" PRIX32 " under mask 0x%08" PRIX32,
                     8 * width, address, trace_word_offset(record, i), value, expected, mask);
    }
    self->next.has_expectation = true;
}

static void check_signals(checker *self, const trace_record *record)
{
    const unsigned signals = ds3d_signals(self->player->geometry);

    if (signals != record->words[0] && self->next.wrong_reads++ == 0)
        snprintf(self->next.read, sizeof self->next.read,
                 "the signals at offset %" PRIu64 " are %u, expected %" PRIu32 " (IRQ 1, DMA 2, stall 4)",
                 record->offset, signals, record->words[0]);
    self->next.has_expectation = true;
}

static void check_picture(checker *self, const trace_record *record)
{
    const uint32_t *pixels = trace_player_picture(self->player).pixels;

    self->last.has_expectation = true;
    if (record->kind == TRACE_FCRC && self->last.pixels[0]) /* it could only say less */
        return;
    if (!trace_frame_meets(record, pixels, self->last.pixels) && self->listener->wrong_picture)
        self->listener->wrong_picture(self->listener->user, self->last.frame, record, pixels);
}

static void judge_last(checker *self)
{
    if (trace_verdict_failed(&self->last)) {
        self->tally.failed++;
    } else {
        self->tally.passed++;
        self->tally.unchecked += !self->last.has_expectation;
    }
    if (self->listener->judged)
        self->listener->judged(self->listener->user, &self->last);
}

static void start_frame(checker *self)
{
    if (self->next.frame > 0)
        judge_last(self);
    self->last = self->next;
    self->next = (trace_verdict){.frame = self->last.frame + 1};
    if (trace_player_render(self->player) == DS3D_FRAME_INVALID)
        snprintf(self->last.pixels, sizeof self->last.pixels, "the renderer refused the frame");
}

/* Reads after the last frame count towards it. With no frame at all, they count as one. */
static void finish(checker *self)
{
    if (self->last.wrong_reads == 0)
        memcpy(self->last.read, self->next.read, sizeof self->last.read);
    self->last.wrong_reads += self->next.wrong_reads;
    self->last.has_expectation |= self->next.has_expectation;
    if (self->next.frame > 0 || self->last.has_expectation)
        judge_last(self);
}

static void take_record(checker *self, const trace_record *record)
{
    trace_player_apply(self->player, record);
    if (trace_ends_frame(record))
        start_frame(self);
    switch (record->kind) {
    case TRACE_NAME:
        trace_clean_name(self->next.name, sizeof self->next.name, record->bytes, record->byte_count);
        break;
    case TRACE_READ: check_reads(self, record); break;
    case TRACE_SIGS: check_signals(self, record); break;
    case TRACE_PIXL:
    case TRACE_FCRC:
    case TRACE_CAPT:
    case TRACE_SPAN: check_picture(self, record); break;
    default: break;
    }
}

trace_tally trace_check(trace_reader *reader, trace_player *player, const trace_listener *listener)
{
    checker self = {.player = player, .listener = listener};
    trace_record record;

    while (trace_read(reader, &record))
        take_record(&self, &record);
    if (!trace_reader_failed(reader) || trace_verdict_failed(&self.last))
        finish(&self);
    return self.tally;
}

static void print_frame(FILE *out, const char *path, const trace_verdict *verdict)
{
    fprintf(out, "%s: frame %" PRIu64, path, verdict->frame);
    if (verdict->name[0])
        fprintf(out, " \"%s\"", verdict->name);
}

void trace_print_verdict(FILE *out, const char *path, const trace_verdict *verdict)
{
    if (verdict->read[0]) {
        print_frame(out, path, verdict);
        fprintf(out, ": %s", verdict->read);
        if (verdict->wrong_reads > 1)
            fprintf(out, " (the first of %" PRIu64 ")", verdict->wrong_reads);
        fputc('\n', out);
    }
    if (verdict->pixels[0]) {
        print_frame(out, path, verdict);
        fprintf(out, ": %s\n", verdict->pixels);
    }
}
