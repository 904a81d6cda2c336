/* Prints records, apart from the commands in them. */
#include "printer.h"

#include <stdlib.h>
#include <string.h>

#include "inspect/leftovers.h"
#include "layout.h"

enum { LABEL_COLUMNS = 10, BYTES_PER_LINE = 32, COLORS_PER_LINE = 8, LONGEST_STRING = 256 };

static void flush(text_printer *self)
{
    fwrite(self->buffer, 1, (size_t)(self->at - self->buffer), self->out);
    self->at = self->buffer;
}

void printer_put(text_printer *self, const char *text)
{
    char *at = self->at;

    while (*text)
        *at++ = *text++;
    self->at = at;
}

void printer_put_decimal(text_printer *self, uint64_t number)
{
    char digits[21] = {0}, *first = digits + 20;

    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    printer_put(self, first);
}

static void put_hex(text_printer *self, uint32_t number, int digits)
{
    while (digits-- > 0)
        *self->at++ = "0123456789ABCDEF"[number >> 4 * digits & 15];
}

void printer_put_word(text_printer *self, uint32_t word)
{
    printer_put(self, " 0x");
    put_hex(self, word, 8);
}

void printer_indent(text_printer *self, uint64_t offset)
{
    char *const column = self->at + (self->labels ? LABEL_COLUMNS : 2);

    memset(self->at, ' ', LABEL_COLUMNS);
    if (self->labels && offset != 0) {
        *self->at++ = '@';
        printer_put_decimal(self, offset);
        *self->at++ = ' ';
    }
    if (self->at < column)
        self->at = column;
}

void printer_end_line(text_printer *self)
{
    *self->at++ = '\n';
    if (self->at - self->buffer >= PRINTER_BUFFER)
        flush(self);
}

void printer_put_access(text_printer *self, const char *verb, const uint32_t *access, size_t count)
{
    printer_put(self, verb);
    printer_put_decimal(self, 8 * trace_access_width(access[0]));
    printer_put_word(self, trace_access_address(access[0]));
    for (size_t i = 1; i <= count; i++)
        printer_put_word(self, access[i]);
}

/* In plain ASCII, so that no editor's choice of encoding can change it. */
static void put_string(text_printer *self, const uint8_t *bytes, size_t count)
{
    printer_put(self, " \"");
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] >= ' ' && bytes[i] <= '~' && bytes[i] != '"' && bytes[i] != '\\') {
            *self->at++ = (char)bytes[i];
        } else {
            printer_put(self, "\\x");
            put_hex(self, bytes[i], 2);
        }
    }
    printer_put(self, "\"");
}

static void put_data(text_printer *self, const uint8_t *bytes, size_t count)
{
    for (size_t first = 0; first < count; first += BYTES_PER_LINE) {
        printer_put(self, "  DATA");
        for (size_t i = first; i < count && i < first + BYTES_PER_LINE; i++) {
            if (i % 4 == 0)
                *self->at++ = ' ';
            put_hex(self, bytes[i], 2);
        }
        printer_end_line(self);
    }
}

static void put_words_as_data(text_printer *self, const uint32_t *words, size_t count)
{
    for (size_t first = 0; first < count; first += BYTES_PER_LINE / 4) {
        uint8_t bytes[BYTES_PER_LINE];
        size_t i = 0;
        for (; i < BYTES_PER_LINE / 4 && first + i < count; i++)
            trace_put_u32(bytes + 4 * i, words[first + i]);
        put_data(self, bytes, 4 * i);
    }
}

static void put_colors(text_printer *self, const uint8_t *bytes, size_t count)
{
    const gx_field *field = gx_command_layout(GX_COLOR)->fields;

    for (size_t first = 0; first < count; first += COLORS_PER_LINE) {
        printer_put(self, "  COLORS");
        for (size_t i = first; i < count && i < first + COLORS_PER_LINE; i++) {
            const uint32_t color = trace_u16(bytes + 2 * i);
            printer_put(self, color >> 15 ? " 0x" : " ");
            if (color >> 15)
                put_hex(self, color, 4);
            else
                printer_put(self, gx_format_field(field, &color).text);
        }
        printer_end_line(self);
    }
}

static void put_reads(text_printer *self, const trace_record *record)
{
    for (size_t i = 0; i < record->word_count; i += 3) {
        printer_put(self, "  ");
        printer_put_access(self, "READ", record->words + i, 2);
        printer_end_line(self);
    }
}

static bool has_short_name(const trace_record *record)
{
    return record->kind == TRACE_NAME && record->byte_count <= LONGEST_STRING;
}

static void put_heading(text_printer *self, const trace_record *record)
{
    const trace_layout *layout = &trace_layouts[record->kind];

    printer_put(self, record->kind == TRACE_OPTIONAL ? "OPTIONAL" : layout->tag);
    if (record->kind == TRACE_OPTIONAL)
        put_string(self, (const uint8_t *)record->tag, 4);
    if (has_short_name(record))
        put_string(self, record->bytes, record->byte_count);
    for (int i = 0; i < layout->words; i++) {
        if (record->kind == TRACE_TICK || record->kind == TRACE_DRAW) {
            printer_put(self, " ");
            printer_put_decimal(self, record->words[i]);
        } else {
            printer_put_word(self, record->words[i]);
        }
    }
    if (trace_ends_frame(record)) {
        printer_put(self, "  # end of frame ");
        printer_put_decimal(self, self->frames++);
    }
    printer_end_line(self);
}

/* A state may have been saved in the middle of a command word, whose parameters then come first. */
static void follow_state(text_printer *self, const trace_record *record)
{
    const size_t size = ds3d_geometry_size(NULL);
    void *memory = malloc(size);
    ds3d_geometry *spare = ds3d_geometry_init(memory, size, NULL);
    const bool loaded = spare && ds3d_load(spare, record->bytes, record->byte_count) == DS3D_LOADED;

    self->packed_words_left = loaded ? inspect_find_leftovers(spare).packed_words : 0;
    self->port_words = 0;
    free(memory);
}

static void print_oldest(text_printer *self)
{
    const trace_record *record = window_at(&self->window, 0);

    put_heading(self, record);
    if (record->kind == TRACE_STAT)
        follow_state(self, record);
    if (record->kind == TRACE_WRIT)
        printer_put_writes(self, record);
    else if (record->kind == TRACE_FIFO)
        printer_put_packed(self, record);
    else if (record->kind == TRACE_READ)
        put_reads(self, record);
    else if (record->kind == TRACE_PALM && record->words[0] % 2 == 0 && record->byte_count % 2 == 0)
        put_colors(self, record->bytes, record->byte_count / 2);
    else if (trace_layouts[record->kind].words == TRACE_ALL_WORDS)
        put_words_as_data(self, record->words, record->word_count);
    else if (!has_short_name(record))
        put_data(self, record->bytes, record->byte_count);
    window_pop(&self->window);
}

bool text_print(text_printer *self, const trace_record *record)
{
    while (window_is_full(&self->window))
        print_oldest(self);
    return window_push(&self->window, record);
}

text_printer *text_printer_new(FILE *out, bool labels)
{
    text_printer *self = calloc(1, sizeof *self);

    if (!self)
        return NULL;
    self->out = out;
    self->labels = labels;
    self->at = self->buffer;
    printer_put(self, TEXT_SIGNATURE " ");
    printer_put_decimal(self, TEXT_VERSION);
    printer_put(self, "  # edit this, then: ds3d assemble THIS_FILE -o edited.gxtrace");
    printer_end_line(self);
    return self;
}

void text_printer_free(text_printer *self)
{
    if (!self)
        return;
    while (self->window.count > 0)
        print_oldest(self);
    flush(self);
    free(self);
}
