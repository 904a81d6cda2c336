/* Reads the values on a line, for assemble.c and for the page's editor. Each function refuses what is wrong through the
 * scanner, and then returns false. */
#ifndef TEXT_VALUES_H
#define TEXT_VALUES_H

#include "layout.h"
#include "scanner.h"

/* Whether a word is spelt as a number, whatever its size, and whether in hexadecimal. It refuses nothing. */
bool text_is_number(text_word word, bool *is_hex);

/* Decimal or hexadecimal, from 0 to `most`. `name` is for messages. */
bool text_read_number(text_scanner *scanner, const char *name, uint32_t most, uint32_t *number);

/* Puts one value into its bits of `words`, which must be zero. */
bool text_read_field(text_scanner *scanner, const gx_field *field, uint32_t *words);

/* What a line gives after its name. */
typedef struct text_values {
    uint32_t words[GX_MAX_PARAMETERS];
    uint32_t extra; /* of `extra=`, which is not yet in `words` */
    uint32_t bytes; /* of `bytes=`, or 0 */
    unsigned count; /* of the fields that were given */
} text_values;

/* Reads to the end of the line. Only the first `required` fields have to be there, and of those not the flags. */
bool text_read_values(text_scanner *scanner, const gx_layout *layout, unsigned required, text_values *values);

/* Puts `extra` into the words, once it is known which fields the line has. */
bool text_add_extra(text_scanner *scanner, const gx_layout *layout, text_values *values);

#endif
