/* Holds one open record as bytes. A record is checked and written when the next one opens, or the text ends. */
#include "builder.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = TRACE_HEADER_BYTES + (TRACE_MAX_RECORD_MIB << 20) };

/* Writes bytes once the trace reader has accepted them. With no bytes, it checks that the trace may end here. */
static bool judge_and_write(record_builder *self, const uint8_t *bytes, size_t size)
{
    trace_record record;

    self->judged = (trace_memory){bytes, size};
    trace_read(&self->judge, &record);
    if (!trace_reader_is_sound(&self->judge)) {
        self->scanner->error->line = self->line;
        return scanner_refuse(self->scanner, "%s", self->judge.error);
    }
    if (size > 0)
        fwrite(bytes, 1, size, self->out);
    return true;
}

void builder_start(record_builder *self, text_scanner *scanner, FILE *out)
{
    static const uint8_t header[TRACE_HEADER_BYTES] = {'G', 'X', 'T', 'R', TRACE_VERSION, 0, 0, 0};

    *self = (record_builder){.scanner = scanner, .out = out};
    trace_reader_init(&self->judge, trace_memory_source(&self->judged));
    judge_and_write(self, header, sizeof header);
}

static bool close_record(record_builder *self)
{
    static const uint8_t padding[3] = {0};

    if (self->record.count == 0)
        return true;
    trace_put_u32(self->record.at + 4, (uint32_t)(self->record.count - TRACE_HEADER_BYTES));
    if (!builder_add_bytes(self, padding, (4 - self->record.count % 4) % 4) ||
        !judge_and_write(self, self->record.at, self->record.count))
        return false;
    self->record.count = 0;
    return true;
}

bool builder_finish(record_builder *self)
{
    for (trace_kind kind = TRACE_WRIT; kind <= TRACE_FIFO; kind++)
        if (self->held[kind].size > 0 && !builder_enter(self, kind))
            return false;
    return close_record(self) && judge_and_write(self, NULL, 0);
}

void builder_free(record_builder *self)
{
    trace_reader_free(&self->judge);
    free(self->record.at);
}

bool builder_open(record_builder *self, trace_kind kind, const char *tag)
{
    if (!close_record(self))
        return false;
    self->kind = kind;
    self->line = self->scanner->error->line;
    builder_end_command_word(self);
    if (!builder_add_bytes(self, (const uint8_t *)tag, 4) || !builder_add_word(self, 0))
        return false;
    if (kind > TRACE_FIFO)
        return true;

    const size_t size = self->held[kind].size;
    self->held[kind].size = 0;
    return builder_add_bytes(self, self->held[kind].bytes, size);
}

bool builder_hold(record_builder *self, size_t count)
{
    const size_t size = count * trace_layouts[self->kind].item;

    if (self->kind > TRACE_FIFO || self->record.count < TRACE_HEADER_BYTES + size)
        return scanner_refuse(self->scanner,
                              "HOLD must end a FIFO or WRIT record that has at least that many words or writes");
    self->record.count -= size;
    self->held[self->kind].size = size;
    memcpy(self->held[self->kind].bytes, self->record.at + self->record.count, size);
    return close_record(self);
}

bool builder_enter(record_builder *self, trace_kind kind)
{
    return builder_holds(self, kind) || builder_open(self, kind, trace_layouts[kind].tag);
}

bool builder_add_bytes(record_builder *self, const uint8_t *bytes, size_t count)
{
    if (self->record.count + count > MOST_BYTES)
        return scanner_refuse(self->scanner, "the record is past the limit of %d MiB", TRACE_MAX_RECORD_MIB);
    return byte_array_add(&self->record, bytes, count) || scanner_refuse(self->scanner, "out of memory");
}

bool builder_add_word(record_builder *self, uint32_t word)
{
    uint8_t bytes[4];

    trace_put_u32(bytes, word);
    return builder_add_bytes(self, bytes, sizeof bytes);
}

bool builder_add_code(record_builder *self, uint32_t code)
{
    if (self->free_codes == 0) {
        self->command_word = self->record.count;
        self->free_codes = 4;
        if (!builder_add_word(self, 0))
            return false;
    }
    self->record.at[self->command_word + 4 - self->free_codes--] = (uint8_t)code;
    return true;
}
