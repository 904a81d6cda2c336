/* Prints records, apart from the commands in them. */
#include "printer.h"

#include <stdlib.h>
#include <string.h>

#include "gx/commands.h"
#include "layout.h"
#include "print_commands.h"

enum { BYTES_PER_LINE = 32, COLORS_PER_LINE = 8, LONGEST_STRING = 256 };

struct text_printer {
    uint64_t frames;
    record_window window;
    line_writer lines;
    command_printer commands;
};

/* In plain ASCII, so that no editor's choice of encoding can change it. */
static void put_string(text_printer *self, const uint8_t *bytes, size_t count)
{
    line_put(&self->lines, " \"");
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] >= ' ' && bytes[i] <= '~' && bytes[i] != '"' && bytes[i] != '\\') {
            *self->lines.at++ = (char)bytes[i];
        } else {
            line_put(&self->lines, "\\x");
            line_put_hex(&self->lines, bytes[i], 2);
        }
    }
    line_put(&self->lines, "\"");
}

static void put_data(text_printer *self, const uint8_t *bytes, size_t count)
{
    for (size_t first = 0; first < count; first += BYTES_PER_LINE) {
        line_put(&self->lines, "  DATA");
        for (size_t i = first; i < count && i < first + BYTES_PER_LINE; i++) {
            if (i % 4 == 0)
                *self->lines.at++ = ' ';
            line_put_hex(&self->lines, bytes[i], 2);
        }
        line_end(&self->lines);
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
        line_put(&self->lines, "  COLORS");
        for (size_t i = first; i < count && i < first + COLORS_PER_LINE; i++) {
            const uint32_t color = trace_u16(bytes + 2 * i);
            line_put(&self->lines, color >> 15 ? " 0x" : " ");
            if (color >> 15)
                line_put_hex(&self->lines, color, 4);
            else
                line_put(&self->lines, gx_format_field(field, &color).text);
        }
        line_end(&self->lines);
    }
}

static void put_reads(text_printer *self, const trace_record *record)
{
    for (size_t i = 0; i < record->word_count; i += 3) {
        line_put(&self->lines, "  ");
        line_put_access(&self->lines, "READ", record->words + i, 2);
        line_end(&self->lines);
    }
}

static bool has_short_name(const trace_record *record)
{
    return record->kind == TRACE_NAME && record->byte_count <= LONGEST_STRING;
}

static void put_heading(text_printer *self, const trace_record *record)
{
    const trace_layout *layout = &trace_layouts[record->kind];

    line_put(&self->lines, record->kind == TRACE_OPTIONAL ? "OPTIONAL" : layout->tag);
    if (record->kind == TRACE_OPTIONAL)
        put_string(self, (const uint8_t *)record->tag, 4);
    if (has_short_name(record))
        put_string(self, record->bytes, record->byte_count);
    for (int i = 0; i < layout->words; i++) {
        if (record->kind == TRACE_TICK || record->kind == TRACE_DRAW) {
            line_put(&self->lines, " ");
            line_put_decimal(&self->lines, record->words[i]);
        } else {
            line_put_word(&self->lines, record->words[i]);
        }
    }
    if (trace_ends_frame(record)) {
        line_put(&self->lines, "  # end of frame ");
        line_put_decimal(&self->lines, self->frames++);
    }
    line_end(&self->lines);
}

/* A state may have been saved in the middle of a command word, whose parameters then come first. */
static void follow_state(text_printer *self, const trace_record *record)
{
    const size_t size = ds3d_geometry_size(NULL);
    void *memory = malloc(size);
    ds3d_geometry *spare = ds3d_geometry_init(memory, size, NULL);
    const bool loaded = spare && ds3d_load(spare, record->bytes, record->byte_count) == DS3D_LOADED;
    ds3d_context context = {.size = sizeof context};

    if (loaded)
        ds3d_get_context(spare, &context);
    self->commands.packed_words_left = context.open_words + gx_packed_parameter_count(context.open_codes >> 8);
    self->commands.port_words = 0;
    free(memory);
}

static void print_oldest(text_printer *self)
{
    const trace_record *record = window_at(&self->window, 0);

    put_heading(self, record);
    if (record->kind == TRACE_STAT)
        follow_state(self, record);
    if (record->kind == TRACE_WRIT)
        print_writ_record(&self->commands, record);
    else if (record->kind == TRACE_FIFO)
        print_fifo_record(&self->commands, record);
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
    self->lines.out = out;
    self->lines.labels = labels;
    self->lines.at = self->lines.buffer;
    self->commands.lines = &self->lines;
    self->commands.window = &self->window;
    line_put(&self->lines, TEXT_SIGNATURE " ");
    line_put_decimal(&self->lines, TEXT_VERSION);
    line_put(&self->lines, "  # edit this, then: ds3d assemble THIS_FILE -o edited.gxtrace");
    line_end(&self->lines);
    return self;
}

void text_printer_free(text_printer *self)
{
    if (!self)
        return;
    while (self->window.count > 0)
        print_oldest(self);
    line_writer_flush(&self->lines);
    free(self);
}
