/* Prints the commands and register writes of WRIT and FIFO records. A command that goes on in a later record is printed
 * whole where it starts, and a HOLD line says how much of it belongs there. One that is never finished, or that other
 * writes break into, is printed as the words that it is. */
#include "print_commands.h"

#include <string.h>

#include "layout.h"

enum { RAW_WORDS_PER_LINE = 8 };

/* Vectors, matrices and tables read better without names. */
static bool names_its_fields(const gx_layout *layout)
{
    for (size_t i = 1; i < layout->field_count; i++)
        if (layout->fields[i].type != layout->fields[0].type)
            return true;
    return layout->field_count > 1 && layout->fields[0].type != GX_FIELD_FIXED &&
           layout->fields[0].type != GX_FIELD_BITS && layout->fields[0].name != layout->fields[1].name;
}

static void put_fields(command_printer *self, const gx_layout *layout, const uint32_t *words)
{
    const bool named = names_its_fields(layout);
    const size_t row = layout->parameter_count == 9 || layout->parameter_count == 12 ? 3 : 4;
    const uint32_t extra = words[text_word_count(layout) - 1] & text_spare_bits(layout);

    for (size_t i = 0; i < layout->field_count; i++) {
        line_put(self->lines, layout->parameter_count >= 9 && i > 0 && i % row == 0 ? " | " : " ");
        if (named) {
            line_put(self->lines, layout->fields[i].name);
            line_put(self->lines, "=");
        }
        line_put(self->lines, gx_format_field(&layout->fields[i], words).text);
    }
    if (extra != 0)
        self->lines->at += snprintf(self->lines->at, sizeof " extra=0xFFFFFFFF", " extra=0x%lX", (unsigned long)extra);
}

static void put_command(command_printer *self, uint32_t code, const uint32_t *parameters, size_t count)
{
    const gx_layout *layout = gx_command_layout(code);
    const uint32_t words[2] = {count > 0 ? parameters[0] : 0, count > 1 ? parameters[1] : 0};
    const uint32_t hash = ((words[0] * 0x9E3779B1u + words[1]) * 0x85EBCA6Bu + code) * 0xC2B2AE35u;
    printed_command *cached = &self->cache[hash >> (32 - PRINTER_CACHE_BITS)];
    char *const start = self->lines->at;

    if (cached->length && cached->code == code && memcmp(cached->words, words, sizeof cached->words) == 0) {
        memcpy(start, cached->text, sizeof cached->text);
        self->lines->at += cached->length;
        return;
    }
    line_put(self->lines, layout->name);
    put_fields(self, layout, count > 0 ? parameters : words);

    const size_t length = (size_t)(self->lines->at - start);
    if (layout->parameter_count <= 2 && length <= sizeof cached->text) {
        *cached = (printed_command){{words[0], words[1]}, (uint8_t)code, (uint8_t)length, {0}};
        memcpy(cached->text, start, length);
    }
}

/* ---- Commands that go on in later records ---- */

/* The code of the port that an access writes, which is below GX_MTX_MODE for GXFIFO; or GX_CODES. */
static uint32_t port_code(uint32_t access)
{
    const uint32_t code = (access - trace_access(GX_GXFIFO, 4)) / 4;
    return code < GX_CODES ? code : GX_CODES;
}

static bool interrupts(const trace_record *record, trace_kind kind)
{
    for (size_t at = 0; kind == TRACE_FIFO && record->kind == TRACE_WRIT && at < record->word_count; at += 2)
        if (port_code(record->words[at]) < GX_MTX_MODE)
            return true;
    return record->kind == TRACE_STAT;
}

/* The `count` words from `at` on, of the record being printed and later ones of its kind. Null if the window ends
 * first, or another write to GXFIFO or a saved state comes between. */
static const uint32_t *gather(command_printer *self, size_t at, size_t count)
{
    const trace_record *first = window_at(self->window, 0);
    size_t have = 0;

    if (at + count <= first->word_count)
        return first->words + at;
    for (size_t index = 0; index < self->window->count && have < count; index++, at = 0) {
        const trace_record *record = window_at(self->window, index);
        if (interrupts(record, first->kind))
            break;
        while (record->kind == first->kind && at < record->word_count && have < count)
            self->gathered[have++] = record->words[at++];
    }
    return have == count ? self->gathered : NULL;
}

/* Ends a record of `count` items. If `printed` is more, the rest belong to the next record of its kind: a HOLD line
 * says so, and their number is returned. */
static size_t put_hold(command_printer *self, size_t printed, size_t count)
{
    if (printed <= count)
        return 0;
    line_indent(self->lines, 0);
    line_put(self->lines, "HOLD ");
    line_put_decimal(self->lines, printed - count);
    line_end(self->lines);
    return printed - count;
}

/* ---- FIFO records ---- */

static void put_packed_code(command_printer *self, uint32_t code, const uint32_t *parameters)
{
    if (code == 0) {
        line_put(self->lines, "SKIP");
    } else if (!gx_command_layout(code)->name) {
        line_put(self->lines, "CODE ");
        line_put_decimal(self->lines, code);
    } else {
        put_command(self, code, parameters, gx_parameter_count(code));
    }
}

/* A command word, and all of its parameters. */
static void put_packet(command_printer *self, const uint32_t *packet, uint64_t offset)
{
    const uint32_t *parameters = packet + 1;
    unsigned index = 0;

    for (uint32_t codes = packet[0]; index == 0 || codes != 0; codes >>= 8, index++) {
        line_indent(self->lines, offset + index);
        if (codes == 0)
            line_put(self->lines, "NOP");
        else
            put_packed_code(self, codes & 0xFF, parameters);
        if (codes != 0 && codes >> 8 == 0 && index < 3)
            line_put(self->lines, ";");
        line_end(self->lines);
        parameters += gx_parameter_count(codes & 0xFF);
    }
}

static void put_raw_words(command_printer *self, const uint32_t *words, size_t count)
{
    for (size_t first = 0; first < count; first += RAW_WORDS_PER_LINE) {
        line_indent(self->lines, 0);
        line_put(self->lines, "WORDS");
        for (size_t i = first; i < count && i < first + RAW_WORDS_PER_LINE; i++)
            line_put_word(self->lines, words[i]);
        line_end(self->lines);
    }
}

/* Names, in comments, the commands of a word that is printed raw, so that a search for a label still finds them. */
static void name_split_commands(command_printer *self, uint32_t codes, uint64_t offset)
{
    for (; codes != 0; codes >>= 8, offset++) {
        const char *name = gx_command_layout(codes & 0xFF)->name;
        if (name && (codes & 0xFF) != 0) {
            line_indent(self->lines, offset);
            line_put(self->lines, "# in the words below: ");
            line_put(self->lines, name);
            line_end(self->lines);
        }
    }
}

/* Prints as many as the record has of the open command word's parameters, and returns how many. */
static size_t put_lone_parameters(command_printer *self, const trace_record *record, size_t at)
{
    const size_t left = record->word_count - at,
                 count = self->packed_words_left < left ? self->packed_words_left : left;

    put_raw_words(self, record->words + at, count);
    self->packed_words_left -= (unsigned)count;
    return count;
}

/* Returns how many words it printed. */
static size_t put_next_packet(command_printer *self, const trace_record *record, size_t at)
{
    const unsigned parameters = gx_packed_parameter_count(record->words[at]);
    const uint32_t *packet = gather(self, at, 1 + parameters);

    if (packet) {
        put_packet(self, packet, trace_word_offset(record, at));
        return 1 + parameters;
    }
    name_split_commands(self, record->words[at], trace_word_offset(record, at));
    put_raw_words(self, record->words + at, 1);
    self->packed_words_left = parameters;
    return 1;
}

void print_fifo_record(command_printer *self, const trace_record *record)
{
    size_t at = self->held_words;

    while (at < record->word_count)
        at += self->packed_words_left ? put_lone_parameters(self, record, at) : put_next_packet(self, record, at);
    self->held_words = put_hold(self, at, record->word_count);
}

/* ---- WRIT records ---- */

/* Returns how many writes the command took, or 0 if no whole one starts here. */
static size_t put_port_command(command_printer *self, const trace_record *record, size_t at)
{
    const uint32_t access = record->words[at], code = port_code(access);
    const gx_layout *layout = gx_command_layout(code);
    const size_t needed = text_word_count(layout);
    const uint32_t *writes = gather(self, at, 2 * needed);

    if (code == GX_NOP || !layout->name || !writes || (needed > 1 && self->port_words != 0))
        return 0;
    for (size_t i = 0; i < needed; i++) {
        if (writes[2 * i] != access)
            return 0;
        self->port_values[i] = writes[2 * i + 1];
    }
    put_command(self, code, self->port_values, needed);
    return needed;
}

static void put_register(command_printer *self, const gx_register *which, const uint32_t *write)
{
    const unsigned width = trace_access_width(write[0]);
    text_table_write entries;

    line_put(self->lines, which->layout.name);
    if (which->count > 1) {
        line_put(self->lines, "[");
        line_put_decimal(self->lines, (trace_access_address(write[0]) - which->address) / which->size);
        line_put(self->lines, "]");
        put_fields(self, text_table_layout(&entries, which, width / which->size), write + 1);
        return;
    }
    put_fields(self, &which->layout, write + 1);
    if (width != which->size) {
        line_put(self->lines, " bytes=");
        line_put_decimal(self->lines, width);
    }
}

/* The register of which the write covers all, or whole entries; or null. */
static const gx_register *find_register(uint32_t access)
{
    for (const gx_register *each = gx_registers; each < gx_registers + GX_REGISTERS; each++)
        if (trace_access_address(access) - each->address < (uint32_t)each->size * each->count)
            return trace_access_width(access) >= each->size ? each : NULL;
    return NULL;
}

static void put_raw_write(command_printer *self, const uint32_t *write)
{
    const uint32_t code = port_code(write[0]);

    line_put_access(self->lines, "WRITE", write, 1);
    if (code < GX_MTX_MODE) {
        self->packed_words_left =
            self->packed_words_left ? self->packed_words_left - 1 : gx_packed_parameter_count(write[1]);
    } else if (gx_parameter_count(code) > 1) {
        line_put(self->lines, "  # part of ");
        line_put(self->lines, gx_command_layout(code)->name);
        self->port_words = self->port_words + 1 < gx_parameter_count(code) ? self->port_words + 1 : 0;
    }
}

void print_writ_record(command_printer *self, const trace_record *record)
{
    size_t at = 2 * self->held_writes;

    while (at < record->word_count) {
        const uint32_t *write = record->words + at;
        line_indent(self->lines, trace_word_offset(record, at));

        const size_t taken = put_port_command(self, record, at);
        const gx_register *which = taken ? NULL : find_register(write[0]);
        if (which)
            put_register(self, which, write);
        else if (!taken)
            put_raw_write(self, write);
        line_end(self->lines);
        at += taken ? 2 * taken : 2;
    }
    self->held_writes = put_hold(self, at / 2, record->word_count / 2);
}
