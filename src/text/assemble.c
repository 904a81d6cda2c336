/* Reads each kind of line, and has builder.c add what it stands for to the trace. */
#include "assemble.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "builder.h"
#include "ds3d_g3.h"
#include "pasted.h"

typedef struct assembler {
    record_builder builder;
    text_scanner scanner;
    bool packing;    /* commands go to GXFIFO, also after a register's line has broken into the FIFO record */
    bool after_fifo; /* the last heading of a record of writes was FIFO */
} assembler;

/* ---- Commands and registers ---- */

static bool add_access(assembler *self, trace_kind kind, uint32_t address, unsigned width)
{
    if (address % width != 0)
        return scanner_refuse(&self->scanner, "address 0x%08" PRIX32 " is not a multiple of the %u bytes accessed",
                              address, width);
    return builder_enter(&self->builder, kind) && builder_add_word(&self->builder, trace_access(address, width));
}

static bool add_write(assembler *self, uint32_t address, unsigned width, uint32_t value)
{
    return add_access(self, TRACE_WRIT, address, width) && builder_add_word(&self->builder, value);
}

static bool add_command(assembler *self, uint32_t code, const uint32_t *words)
{
    const gx_layout *layout = gx_command_layout(code);
    const bool packed = self->packing;
    const unsigned count = packed ? layout->parameter_count : text_word_count(layout);
    bool added = !packed || (builder_enter(&self->builder, TRACE_FIFO) && builder_add_code(&self->builder, code));

    for (unsigned i = 0; added && i < count; i++)
        added = packed ? builder_add_word(&self->builder, words[i]) : add_write(self, gx_port(code), 4, words[i]);
    return added;
}

static bool read_command(assembler *self, uint32_t code)
{
    const gx_layout *layout = gx_command_layout(code);
    text_values values;

    if (!text_read_parameters(&self->scanner, layout, &values))
        return false;
    if (values.bytes != 0)
        return scanner_refuse(&self->scanner, "bytes is for registers, and %s is a command", layout->name);
    return text_add_extra(&self->scanner, layout, &values) && add_command(self, code, values.words);
}

static bool read_rotation(assembler *self, unsigned axis)
{
    static void (*const rotate[])(ds3d_g3 *, int32_t) = {ds3d_g3_rotate_x, ds3d_g3_rotate_y, ds3d_g3_rotate_z};
    static const gx_field degrees = {"the angle in degrees", GX_FIELD_FIXED, 0, 0, 32, 12, NULL};
    uint32_t bits = 0, packet[1 + 9];
    ds3d_g3 g3;

    if (!text_read_field(&self->scanner, &degrees, &bits))
        return false;
    ds3d_g3_init(&g3, packet, sizeof packet / sizeof *packet);
    rotate[axis](&g3, ds3d_g3_div((int32_t)gx_field_value(&degrees, &bits), 360 * DS3D_G3_ONE / 16));
    return add_command(self, GX_MTX_MULT_3X3, packet + 1);
}

static bool read_register(assembler *self, const gx_register *which)
{
    text_values values;

    if (!text_read_parameters(&self->scanner, &which->layout, &values))
        return false;
    if (values.bytes == 3 || (values.bytes != 0 && values.bytes < which->size))
        return scanner_refuse(&self->scanner, "bytes must be 1, 2 or 4, and at least the %d of %s", which->size,
                              which->layout.name);
    return text_add_extra(&self->scanner, &which->layout, &values) &&
           add_write(self, which->address, values.bytes ? values.bytes : which->size, values.words[0]);
}

/* As `inspect` prints it. Each entry is a write. */
static bool read_whole_table(assembler *self, const gx_register *table)
{
    for (uint32_t entry = 0; entry < table->count; entry++) {
        uint32_t value = 0;
        if (scanner_at_end(&self->scanner))
            return scanner_refuse(&self->scanner, "%s needs an entry's number in [ ], or all %d entries",
                                  table->layout.name, table->count);
        if (!text_read_field(&self->scanner, table->layout.fields, &value) ||
            !add_write(self, table->address + entry * table->size, table->size, value))
            return false;
    }
    return true;
}

static bool read_table(assembler *self, const gx_register *table)
{
    text_scanner *scanner = &self->scanner;
    text_table_write write;
    text_values values;
    uint32_t entry = 0;

    if (!scanner_take(scanner, '['))
        return read_whole_table(self, table);
    if (!text_read_number(scanner, "the entry", table->count - 1u, &entry))
        return false;
    if (!scanner_take(scanner, ']'))
        return scanner_expected(scanner, "']'");
    if (!text_read_values(scanner, text_table_layout(&write, table, 4u / table->size), 1, &values))
        return false;
    if (values.count == 3 || values.bytes != 0)
        return scanner_refuse(scanner, "the entries on a line are one write, so they must make 1, 2 or 4 bytes");
    return text_add_extra(scanner, text_table_layout(&write, table, values.count), &values) &&
           add_write(self, table->address + entry * table->size, values.count * table->size, values.words[0]);
}

/* ---- Raw words and bytes ---- */

static bool read_word(assembler *self, const char *name)
{
    uint32_t word = 0;
    return text_read_number(&self->scanner, name, UINT32_MAX, &word) && builder_add_word(&self->builder, word);
}

static bool read_access(assembler *self, trace_kind kind, unsigned width)
{
    uint32_t address = 0;

    return text_read_number(&self->scanner, "the address", trace_access_address(UINT32_MAX), &address) &&
           add_access(self, kind, address, width) && read_word(self, "the value");
}

static bool read_write(assembler *self, unsigned width) { return read_access(self, TRACE_WRIT, width); }

static bool read_read(assembler *self, unsigned width)
{
    return read_access(self, TRACE_READ, width) && read_word(self, "the mask");
}

enum { FIFO_NOP, FIFO_SKIP, FIFO_CODE, FIFO_WORDS };

static bool read_fifo_line(assembler *self, unsigned form)
{
    uint32_t code = 0;

    self->packing = true;
    if (!builder_enter(&self->builder, TRACE_FIFO))
        return false;
    if (form == FIFO_CODE && !text_read_number(&self->scanner, "the code", 255, &code))
        return false;
    if (gx_command_layout(code)->parameter_count != 0)
        return scanner_refuse(&self->scanner, "that code has parameters: write %s", gx_command_layout(code)->name);
    if (form == FIFO_CODE || form == FIFO_SKIP)
        return builder_add_code(&self->builder, code);

    builder_end_command_word(&self->builder);
    bool added = form == FIFO_NOP ? builder_add_word(&self->builder, 0) : read_word(self, "a word");
    while (added && form == FIFO_WORDS && !scanner_at_end(&self->scanner))
        added = read_word(self, "a word");
    return added;
}

static bool read_hold(assembler *self, unsigned most)
{
    uint32_t count = 0;

    if (self->packing && builder_holds(&self->builder, TRACE_WRIT))
        return scanner_refuse(&self->scanner, "HOLD must follow its command: move the register's line below it");
    if (!text_read_number(&self->scanner, "HOLD", most, &count))
        return false;

    /* An inserted line such as TICK has sent the rest of a FIFO record through the ports. The count is of packed words,
     * and writes that were held would wait for a WRIT record, behind all later commands. */
    return (self->after_fifo && builder_holds(&self->builder, TRACE_WRIT)) || builder_hold(&self->builder, count);
}

/* The byte that two hexadecimal digits give, or -1. */
static int hex_byte(const char *digits)
{
    return text_digit(digits[0]) < 16 && text_digit(digits[1]) < 16
               ? (int)(text_digit(digits[0]) << 4 | text_digit(digits[1]))
               : -1;
}

static bool add_byte(assembler *self, uint32_t value)
{
    const uint8_t byte = (uint8_t)value;
    return builder_add_bytes(&self->builder, &byte, 1);
}

static bool read_hex_bytes(assembler *self)
{
    const text_word word = scanner_word(&self->scanner);
    size_t at = 0;

    for (; at < word.length && hex_byte(word.start + at) >= 0; at += 2)
        if (!add_byte(self, (uint32_t)hex_byte(word.start + at)))
            return false;
    self->scanner.at = at < word.length ? word.start : self->scanner.at;
    return (at > 0 && at == word.length) || scanner_expected(&self->scanner, "pairs of hexadecimal digits");
}

static bool read_palette_entry(assembler *self)
{
    static const gx_field entry = {"a colour", GX_FIELD_COLOR, 0, 0, 16, 0, NULL};
    uint32_t color = 0;

    return text_read_field(&self->scanner, &entry, &color) && add_byte(self, color) && add_byte(self, color >> 8);
}

static bool read_data(assembler *self, unsigned as_colors)
{
    const record_builder *builder = &self->builder;
    const trace_layout *layout = &trace_layouts[builder->kind];
    bool added = true;

    if (builder->record.count == 0 || builder->kind == TRACE_WRIT || builder->kind == TRACE_FIFO ||
        builder->kind == TRACE_READ || (layout->item == 0 && (int)layout->fixed == 4 * layout->words))
        return scanner_refuse(&self->scanner, "the line must follow a record that has data, such as TEXM or PALM");
    while (added && !scanner_at_end(&self->scanner))
        added = as_colors ? read_palette_entry(self) : read_hex_bytes(self);
    return added;
}

/* ---- Records ---- */

/* Takes one byte of a string. Returns -1 after its closing quotation mark, and on an error. */
static int string_byte(text_scanner *scanner)
{
    const char *at = scanner->at;
    const int escaped = at[0] == '\\' && (at[1] == 'x' || at[1] == 'X') ? hex_byte(at + 2) : -1;

    if (*at == '\0')
        return scanner_refuse(scanner, "the string lacks its closing quotation mark") - 1;
    if (*at == '\\' && escaped < 0)
        return scanner_refuse(scanner, "a backslash must start a byte such as \\x5C") - 1;
    scanner->at += escaped < 0 ? 1 : 4;
    return *at == '"' ? -1 : escaped < 0 ? (uint8_t)*at : escaped;
}

static bool failed(const assembler *self) { return self->scanner.error->cause[0] != '\0'; }

static bool read_name(assembler *self)
{
    if (!scanner_take(&self->scanner, '"'))
        return scanner_at_end(&self->scanner) || scanner_expected(&self->scanner, "a name in quotation marks");
    for (int byte = string_byte(&self->scanner); byte >= 0; byte = string_byte(&self->scanner))
        if (!add_byte(self, (uint32_t)byte))
            return false;
    return !failed(self);
}

static bool read_optional(assembler *self, unsigned unused)
{
    char tag[5] = {0};
    size_t length = 0;

    (void)unused;
    if (!scanner_take(&self->scanner, '"'))
        return scanner_expected(&self->scanner, "a tag in quotation marks");
    for (int byte = string_byte(&self->scanner); byte >= 0 && length < sizeof tag; byte = string_byte(&self->scanner))
        tag[length++] = (char)byte;
    if (failed(self) || length != 4 || tag[0] < 'a' || tag[0] > 'z')
        return scanner_refuse(&self->scanner, "an optional record's tag has four characters, the first in lower case");
    return builder_open(&self->builder, TRACE_OPTIONAL, tag);
}

static bool read_heading(assembler *self, trace_kind kind)
{
    const trace_layout *layout = &trace_layouts[kind];
    bool added = builder_open(&self->builder, kind, layout->tag);

    self->packing = kind == TRACE_FIFO || (kind != TRACE_WRIT && self->builder.held[TRACE_FIFO].size > 0);
    self->after_fifo = kind == TRACE_FIFO || (kind != TRACE_WRIT && self->after_fifo);

    for (int i = 0; added && i < layout->words; i++)
        added = read_word(self, layout->tag);
    return added && (kind != TRACE_NAME || read_name(self));
}

/* ---- Lines ---- */

static const struct keyword {
    const char *name;
    bool (*read)(assembler *self, unsigned form);
    unsigned form;
} keywords[] = {
    {"DATA", read_data, false},
    {"COLORS", read_data, true},
    {"NOP", read_fifo_line, FIFO_NOP},
    {"SKIP", read_fifo_line, FIFO_SKIP},
    {"CODE", read_fifo_line, FIFO_CODE},
    {"WORDS", read_fifo_line, FIFO_WORDS},
    {"HOLD", read_hold, TEXT_MAX_HOLD},
    {"WRITE8", read_write, 1},
    {"WRITE16", read_write, 2},
    {"WRITE32", read_write, 4},
    {"READ8", read_read, 1},
    {"READ16", read_read, 2},
    {"READ32", read_read, 4},
    {"ROTATE_X", read_rotation, 0},
    {"ROTATE_Y", read_rotation, 1},
    {"ROTATE_Z", read_rotation, 2},
    {"OPTIONAL", read_optional, 0},
};

/* The command of this name among the codes from `first` up to `end`, or 0. */
static uint32_t find_command(text_word name, uint32_t first, uint32_t end)
{
    for (uint32_t code = first; code < end; code++) {
        const char *known = gx_command_layout(code)->name;
        if (known && text_word_is(name, known))
            return code;
    }
    return 0;
}

/* The commonest lines are looked for first. */
static bool read_statement(assembler *self, text_word name)
{
    uint32_t code = find_command(name, GX_COLOR, GX_PLTT_BASE);

    if (code != 0)
        return read_command(self, code);
    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++)
        if (text_word_is(name, keywords[i].name))
            return keywords[i].read(self, keywords[i].form);
    code = find_command(name, GX_MTX_MODE, GX_CODES);
    if (code != 0)
        return read_command(self, code);
    for (trace_kind kind = TRACE_WRIT; kind < TRACE_OPTIONAL; kind++)
        if (text_word_is(name, trace_layouts[kind].tag))
            return read_heading(self, kind);
    for (const gx_register *each = gx_registers; each < gx_registers + GX_REGISTERS; each++)
        if (text_word_is(name, each->layout.name))
            return each->count > 1 ? read_table(self, each) : read_register(self, each);
    self->scanner.at = name.start;
    return scanner_expected(&self->scanner, "the name of a command, a register or a record");
}

static bool read_line_end(assembler *self)
{
    if (scanner_take(&self->scanner, ';'))
        builder_end_command_word(&self->builder);
    return (scanner_at_end(&self->scanner) && *self->scanner.at != ';') ||
           scanner_expected(&self->scanner, "the end of the line, or # and a comment");
}

static bool read_line(assembler *self)
{
    text_scanner *scanner = &self->scanner;

    if (scanner_take(scanner, '@') && !scanner_take(scanner, '-'))
        while (text_digit(*scanner->at) < 10)
            scanner->at++;
    return (scanner_at_end(scanner) || read_statement(self, scanner_word(scanner))) && read_line_end(self);
}

static bool read_signature(assembler *self)
{
    text_scanner *scanner = &self->scanner;
    uint32_t version = 0;

    do {
        if (!scanner_next_line(scanner))
            return scanner_refuse(scanner, "not a trace's text: there is no '" TEXT_SIGNATURE " 1' line");
    } while (scanner_at_end(scanner) && *scanner->at != ';');
    if (!text_word_is(scanner_word(scanner), TEXT_SIGNATURE))
        return scanner_refuse(scanner, "not a trace's text: it must start with '" TEXT_SIGNATURE " 1'");
    if (!text_read_number(scanner, "the version", UINT32_MAX, &version))
        return false;
    if (version == 0 || version > TEXT_VERSION)
        return scanner_refuse(scanner, "version %" PRIu32 " is unknown to this program, which reads up to version %d",
                              version, TEXT_VERSION);
    return read_line_end(self);
}

bool text_assemble(trace_source text, FILE *out, text_error *error)
{
    assembler *self = calloc(1, sizeof *self);

    *error = (text_error){0};
    if (!self) {
        snprintf(error->cause, sizeof error->cause, "out of memory");
        return false;
    }
    self->scanner.source = text;
    self->scanner.error = error;
    builder_start(&self->builder, &self->scanner, out);

    bool good = read_signature(self);
    while (good && scanner_next_line(&self->scanner))
        good = read_line(self);
    good = good && !failed(self) && builder_finish(&self->builder);
    builder_free(&self->builder);
    free(self);
    return good;
}
