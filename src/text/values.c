/* Parses numbers, colours and choices into the bits of their fields, and then whole lines of them. */
#include "values.h"

#include <inttypes.h>
#include <string.h>

/* More than any field holds, and small enough to shift. */
static const int64_t TOO_LARGE = INT64_C(1) << 40;

typedef struct number {
    int64_t value;
    bool is_hex;
} number;

static const char *read_digits(const char *at, const char *end, unsigned base, int64_t *value)
{
    for (*value = 0; at < end && text_digit(*at) < base; at++)
        if (*value < TOO_LARGE)
            *value = *value * base + text_digit(*at);
    return at;
}

/* Adds the digits after a point to `value`, which has `bits` fraction bits, rounding to the nearest. Every halfway
 * point of 12 fraction bits has at most 13 decimal places, so later digits cannot matter. With no fraction bits, only
 * zeros may follow the point. */
static const char *read_fraction(const char *at, const char *end, unsigned bits, int64_t *value)
{
    uint64_t digits = 0, power = 1;

    for (int count = 0; at < end && text_digit(*at) < (bits ? 10 : 1); at++, count++) {
        if (count < 13) {
            digits = 10 * digits + text_digit(*at);
            power *= 10;
        }
    }
    *value += (int64_t)(((digits << bits) + power / 2) / power);
    return at;
}

/* A decimal is scaled by 2^`fraction`. A hexadecimal number gives the bits themselves. */
static bool parse_number(text_word word, unsigned fraction, number *out)
{
    const char *end = word.start + word.length;
    const char *first = word.start + (word.length > 0 && (*word.start == '-' || *word.start == '+'));

    out->is_hex = end - first > 2 && first[0] == '0' && (first[1] == 'x' || first[1] == 'X');
    const char *at = read_digits(out->is_hex ? first + 2 : first, end, out->is_hex ? 16 : 10, &out->value);
    if (!out->is_hex) {
        out->value <<= fraction;
        if (at < end && *at == '.' && end - first > 1)
            at = read_fraction(at + 1, end, fraction, &out->value);
    }
    if (*word.start == '-')
        out->value = -out->value;
    return at == end && first < end;
}

bool text_is_number(text_word word, bool *is_hex)
{
    number read;
    const bool parsed = parse_number(word, 1, &read);

    *is_hex = read.is_hex;
    return parsed;
}

static bool take_word(text_scanner *scanner, const char *name, text_word *word)
{
    char wanted[64];

    *word = scanner_word(scanner);
    if (word->length > 0)
        return true;
    snprintf(wanted, sizeof wanted, "a value for %s", name);
    return scanner_expected(scanner, wanted);
}

bool text_read_number(text_scanner *scanner, const char *name, uint32_t most, uint32_t *out)
{
    text_word word;
    number read;

    if (!take_word(scanner, name, &word))
        return false;
    if (!parse_number(word, 0, &read) || read.value < 0 || read.value > most)
        return scanner_refuse(scanner, "%s is '%s', but must be a whole number from 0 to %" PRIu32, name,
                              text_show(word).text, most);
    *out = (uint32_t)read.value;
    return true;
}

static bool read_fixed(text_scanner *scanner, const gx_field *field, uint32_t *bits)
{
    const int64_t half = INT64_C(1) << (field->bits - 1);
    text_word word;
    number read;

    if (!take_word(scanner, field->name, &word))
        return false;
    if (!parse_number(word, field->fraction, &read) || read.value < -half ||
        read.value >= (read.is_hex ? 2 * half : half))
        return scanner_refuse(scanner, "%s is '%s', but must be a number from %s to %s", field->name,
                              text_show(word).text, gx_format_fixed(-half, field->fraction).text,
                              gx_format_fixed(half - 1, field->fraction).text);
    *bits = (uint32_t)(read.value & (2 * half - 1));
    return true;
}

static void append(char *list, size_t size, const char *name)
{
    const size_t length = strlen(list);
    snprintf(list + length, size - length, "%s%s", length ? ", " : "", name);
}

static bool read_choice(text_scanner *scanner, const gx_field *field, uint32_t *bits)
{
    text_word word;

    if (!take_word(scanner, field->name, &word))
        return false;
    for (*bits = 0; *bits < 1u << field->bits; ++*bits)
        if (text_word_is(word, field->labels[*bits]))
            return true;

    char list[120] = "";
    for (size_t i = 0; i < 1u << field->bits; i++)
        append(list, sizeof list, field->labels[i]);
    return scanner_refuse(scanner, "%s is '%s', but must be one of: %s", field->name, text_show(word).text, list);
}

/* Three channels, or one hexadecimal number. */
static bool read_color(text_scanner *scanner, const gx_field *field, uint32_t *bits)
{
    static const char *const channels[] = {"red", "green", "blue"};

    if (!scanner_at_end(scanner) && scanner->at[0] == '0' && (scanner->at[1] == 'x' || scanner->at[1] == 'X'))
        return text_read_number(scanner, field->name, (1u << field->bits) - 1, bits);
    for (int i = 0; i < 3; i++) {
        uint32_t channel = 0;
        if (i > 0)
            scanner_take(scanner, ',');
        if (!text_read_number(scanner, channels[i], 31, &channel))
            return false;
        *bits |= channel << 5 * i;
    }
    return true;
}

static bool read_address(text_scanner *scanner, const gx_field *field, uint32_t *bits)
{
    uint32_t address = 0;

    if (!text_read_number(scanner, field->name, (8u << field->bits) - 8, &address))
        return false;
    *bits = address / 8;
    return address % 8 == 0 || scanner_refuse(scanner, "%s must be a multiple of 8", field->name);
}

static bool read_bits(text_scanner *scanner, const gx_field *field, uint32_t *bits)
{
    switch (field->type) {
    case GX_FIELD_FIXED: return read_fixed(scanner, field, bits);
    case GX_FIELD_CHOICE: return read_choice(scanner, field, bits);
    case GX_FIELD_COLOR: return read_color(scanner, field, bits);
    case GX_FIELD_ADDRESS: return read_address(scanner, field, bits);
    default: return text_read_number(scanner, field->name, UINT32_MAX >> (32 - field->bits), bits);
    }
}

/* `inspect` gives a fixed-point value's bits after it, in round brackets. If they are there, they must agree. */
static bool read_bits_again(text_scanner *scanner, const gx_field *field, uint32_t bits)
{
    if (field->type != GX_FIELD_FIXED || !scanner_take(scanner, '('))
        return true;

    const text_word word = scanner_word(scanner);
    number again;
    if (word.length > 0 && word.start[word.length - 1] == ')' &&
        parse_number((text_word){word.start, word.length - 1}, 0, &again) && again.value == bits)
        return true;
    return scanner_refuse(scanner, "%s has the bits 0x%" PRIX32 ", but '(%s' follows it: delete one of the two",
                          field->name, bits, text_show(word).text);
}

/* A comma may follow a value, but only with a space after it: 1,5 could be one number or two. */
bool text_read_field(text_scanner *scanner, const gx_field *field, uint32_t *words)
{
    uint32_t bits = 0;

    if (!read_bits(scanner, field, &bits) || !read_bits_again(scanner, field, bits))
        return false;
    words[field->word] |= bits << field->low;
    return !scanner_take(scanner, ',') || text_digit(*scanner->at) >= 10 ||
           scanner_refuse(scanner,
                          "a comma joins two numbers after %s: write 0.5 for a half, and put spaces between values",
                          field->name);
}

/* ---- Whole lines ---- */

typedef struct line_reading {
    text_scanner *scanner;
    const gx_layout *layout;
    text_values *values;
    uint32_t given; /* a bit for each field */
    unsigned next;  /* the field that a value without a name goes to */
    bool has_extra;
} line_reading;

static bool claim_field(line_reading *line, unsigned index)
{
    const gx_layout *layout = line->layout;

    if (index >= layout->field_count)
        return scanner_refuse(line->scanner, "'%s' is one value too many: %s takes %d",
                              text_show((text_word){line->scanner->at, strcspn(line->scanner->at, " \t")}).text,
                              layout->name, layout->field_count);
    if (line->given >> index & 1)
        return scanner_refuse(line->scanner, "%s is given twice", layout->fields[index].name);
    line->given |= 1u << index;
    line->next = index + 1;
    line->values->count++;
    return true;
}

static bool read_nth(line_reading *line, unsigned index)
{
    return claim_field(line, index) &&
           text_read_field(line->scanner, &line->layout->fields[index], line->values->words);
}

static bool set_flag(line_reading *line, unsigned index)
{
    line->values->words[line->layout->fields[index].word] |= 1u << line->layout->fields[index].low;
    return claim_field(line, index);
}

static bool read_extra(line_reading *line)
{
    if (line->has_extra)
        return scanner_refuse(line->scanner, "extra is given twice");
    line->has_extra = true;
    return text_read_number(line->scanner, "extra", UINT32_MAX, &line->values->extra);
}

static bool read_named(line_reading *line, text_word name)
{
    const gx_layout *layout = line->layout;

    for (unsigned i = 0; i < layout->field_count; i++)
        if (text_word_is(name, layout->fields[(line->next + i) % layout->field_count].name))
            return read_nth(line, (line->next + i) % layout->field_count);
    if (text_word_is(name, "extra"))
        return read_extra(line);
    if (text_word_is(name, "bytes") && line->values->bytes == 0)
        return text_read_number(line->scanner, "bytes", 4, &line->values->bytes) &&
               (line->values->bytes != 0 || scanner_refuse(line->scanner, "bytes must be 1, 2 or 4"));

    char list[200] = "";
    for (size_t i = 0; i < layout->field_count; i++)
        append(list, sizeof list, layout->fields[i].name);
    return scanner_refuse(line->scanner, "%s has no field '%s'; it has: %s", layout->name, text_show(name).text,
                          list[0] ? list : "none");
}

static bool read_value(line_reading *line)
{
    const char *const start = line->scanner->at;

    if (*start != '-' && text_digit(*start) >= 10) {
        const text_word name = scanner_word(line->scanner);
        if (scanner_take(line->scanner, '='))
            return read_named(line, name);
        for (unsigned i = 0; i < line->layout->field_count; i++)
            if (line->layout->fields[i].type == GX_FIELD_FLAG && text_word_is(name, line->layout->fields[i].name))
                return set_flag(line, i);
        line->scanner->at = start;
    }
    return read_nth(line, line->next);
}

bool text_read_values(text_scanner *scanner, const gx_layout *layout, unsigned required, text_values *values)
{
    line_reading line = {.scanner = scanner, .layout = layout, .values = values};

    *values = (text_values){0};
    while (!scanner_at_end(scanner))
        if (!read_value(&line))
            return false;
    for (unsigned i = 0; i < required; i++)
        if (!(line.given >> i & 1) && layout->fields[i].type != GX_FIELD_FLAG)
            return scanner_refuse(scanner, "%s lacks a value for %s", layout->name, layout->fields[i].name);
    return true;
}

bool text_add_extra(text_scanner *scanner, const gx_layout *layout, text_values *values)
{
    values->words[text_word_count(layout) - 1] |= values->extra;
    return values->extra == 0 || (values->extra & ~text_spare_bits(layout)) == 0 ||
           scanner_refuse(scanner, "extra may have only the bits that no field has: 0x%" PRIX32,
                          text_spare_bits(layout));
}
