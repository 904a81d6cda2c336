/* The exports that read and write the text of a field of the editor. The text form's parser does the reading, so both
 * take the same spellings. Only the wording of a refusal is the page's own, since it stands beside what was typed. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "text/values.h"
#include "viewer.h"

typedef struct refusal {
    char text[96];
} refusal;

static refusal explain_refusal(const gx_field *field, const char *typed)
{
    const uint32_t most = gx_field_mask(field) >> field->low;
    const int64_t high = field->type == GX_FIELD_FIXED ? most / 2 : most;
    const int64_t low = field->type == GX_FIELD_FIXED ? -high - 1 : 0;
    bool is_hex = false;
    refusal out;

    if (field->type == GX_FIELD_COLOR)
        return (refusal){"needs red, green and blue from 0 to 31, such as 31,16,0"};
    if (!text_is_number((text_word){typed, strlen(typed)}, &is_hex))
        return (refusal){"needs a number"};
    if (field->type == GX_FIELD_ADDRESS)
        snprintf(out.text, sizeof out.text, "needs a multiple of 8 up to 0x%" PRIX32, 8 * most);
    else if (is_hex && typed[0] != '-')
        snprintf(out.text, sizeof out.text, "needs at most 0x%" PRIX32, most);
    else
        snprintf(out.text, sizeof out.text, "needs a %snumber from %s to %s", field->fraction ? "" : "whole ",
                 gx_format_fixed(low, field->fraction).text, gx_format_fixed(high, field->fraction).text);
    return out;
}

/* Gives the field's bits as a number, or as a text what the field needs. `field` is the `handle` of one. */
void EXPORT(parse_field)(const char *typed, const gx_field *field)
{
    static text_scanner scanner;
    static text_error error;
    uint32_t words[GX_MAX_PARAMETERS] = {0};

    scanner.error = &error;
    scanner.at = typed;
    if (text_read_field(&scanner, field, words) && scanner_at_end(&scanner))
        put_integer(page, NULL, gx_field_bits(field, words));
    else
        put_text(page, NULL, explain_refusal(field, typed).text);
}

/* `word` is the parameter that has the field. */
void EXPORT(format_field)(const gx_field *field, uint32_t word)
{
    uint32_t words[GX_MAX_PARAMETERS] = {0};

    words[field->word] = word;
    put_text(page, NULL, gx_format_field(field, words).text);
}
