/* `inspect` says most things twice: a whole word, and then its fields. An edit to only one of them is refused, since
 * there is no telling which is meant. */
#include "pasted.h"

#include <inttypes.h>
#include <string.h>

enum { WORD_LENGTH = sizeof "0x00000000" - 1, SMALLEST_MATRIX = 9 };

/* Takes two words, if they come next. */
static bool take_phrase(text_scanner *scanner, const char *first, const char *second)
{
    const char *const start = scanner->at;

    if (text_word_is(scanner_word(scanner), first) && text_word_is(scanner_word(scanner), second))
        return true;
    scanner->at = start;
    return false;
}

/* The unit of PLTT_BASE depends on the texture's format. */
static bool read_palette_address(text_scanner *scanner, uint32_t base)
{
    uint32_t address = 0;

    return text_read_number(scanner, "the palette address", UINT32_MAX, &address) &&
           (address == 8 * base || address == 16 * base ||
            scanner_refuse(scanner, "the palette address does not follow from the word: write base=N alone"));
}

static bool read_word_and_fields(text_scanner *scanner, const gx_layout *layout, text_values *values)
{
    const uint32_t spare = text_spare_bits(layout);
    uint32_t word = 0;

    if (!text_read_number(scanner, "the word", UINT32_MAX, &word))
        return false;
    *values = (text_values){.words = {word & ~spare}, .extra = word & spare};
    if (layout == gx_command_layout(GX_PLTT_BASE) && take_phrase(scanner, "palette", "address"))
        return read_palette_address(scanner, values->words[0]);
    if (layout == gx_command_layout(GX_TEXIMAGE_PARAM) && !gx_locate_texture(word, 0).format &&
        take_phrase(scanner, "no", "texture"))
        return true;
    if (scanner_at_end(scanner))
        return true;
    if (!text_read_values(scanner, layout, layout->field_count, values))
        return false;
    values->extra |= word & spare;
    return values->words[0] == (word & ~spare) ||
           scanner_refuse(scanner,
                          "the fields make 0x%08" PRIX32 ", not 0x%08" PRIX32 ": delete the word or the fields",
                          values->words[0] | values->extra, word);
}

/* The mode that a matrix command ran in, which an earlier MTX_MODE decides. */
static bool skip_mode(text_scanner *scanner)
{
    uint32_t unused = 0;

    return text_read_field(scanner, gx_command_layout(GX_MTX_MODE)->fields, &unused) &&
           (scanner_take(scanner, ']') || scanner_expected(scanner, "']'"));
}

static bool read_rows(text_scanner *scanner, const gx_layout *layout, text_values *values)
{
    *values = (text_values){0};
    for (unsigned i = 0; i < layout->field_count; i++) {
        if (scanner_at_end(scanner) && !scanner_next_line(scanner))
            return scanner_refuse(scanner, "%s lacks a value for %s", layout->name, layout->fields[i].name);
        if (!text_read_field(scanner, &layout->fields[i], values->words))
            return false;
    }
    return true;
}

static bool starts_with_word(text_scanner *scanner)
{
    const text_word first = scanner_word(scanner);

    scanner->at = first.start;
    return first.length == WORD_LENGTH && text_word_is((text_word){first.start, 2}, "0x");
}

bool text_read_parameters(text_scanner *scanner, const gx_layout *layout, text_values *values)
{
    if (scanner_peek(scanner) == '[' && strncmp(layout->name, "MTX_", 4) == 0 && scanner_take(scanner, '[')) {
        if (!skip_mode(scanner))
            return false;
        if (layout->parameter_count >= SMALLEST_MATRIX && scanner_at_end(scanner))
            return read_rows(scanner, layout, values);
    }

    /* A first field can look like a whole word, and is taken for a field if the line then makes sense. */
    const bool may_have_word = layout->parameter_count == 1 && starts_with_word(scanner);
    const char *const start = scanner->at;
    if (text_read_values(scanner, layout, layout->field_count, values))
        return true;
    if (!may_have_word)
        return false;
    scanner->at = start;
    scanner->error->cause[0] = '\0';
    return read_word_and_fields(scanner, layout, values);
}
