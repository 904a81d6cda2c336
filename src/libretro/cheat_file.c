/* A code is words of eight hexadecimal digits, in pairs. Spaces, line ends and RetroArch's plus signs part them. A
 * comment starts with #, ; or //, and a code's name stands in square brackets. */
#include "cheat_file.h"

#include <ctype.h>

enum { WORD_DIGITS = 8, LINE_DIGITS = 2 * WORD_DIGITS };

typedef struct parser {
    blob text;
    size_t at, line;
} parser;

static bool starts_with(const parser *self, const char *mark)
{
    return blob_starts_with((blob){self->text.data + self->at, self->text.size - self->at}, mark);
}

/* Moves past spaces and comments, and returns whether anything follows. Web pages have no-break spaces. */
static bool find_word(parser *self)
{
    for (bool in_comment = false; self->at < self->text.size; self->at++) {
        const uint8_t next = self->text.data[self->at];

        if (next == '\n' || (next == '\r' && !starts_with(self, "\r\n"))) {
            self->line++;
            in_comment = false;
        } else if (next == '#' || next == ';' || next == '[' || starts_with(self, "//")) {
            in_comment = true;
        } else if (starts_with(self, "\xC2\xA0")) {
            self->at++;
        } else if (!in_comment && !isspace(next) && next != '+') {
            return true;
        }
    }
    return false;
}

static bool take_word(parser *self, byte_array *digits, failure *why)
{
    const size_t start = digits->count;

    for (; self->at < self->text.size && isxdigit(self->text.data[self->at]); self->at++)
        ARRAY_APPEND(*digits, (uint8_t)toupper(self->text.data[self->at]));
    if (digits->count - start != WORD_DIGITS && digits->count - start != LINE_DIGITS)
        return fail_with(why, "line %zu: a code is pairs of eight hexadecimal digits; start any other text with #",
                         self->line);
    return digits->count <= (size_t)CHEAT_MOST_LINES * LINE_DIGITS ||
           fail_with(why, "line %zu: the code has more than %d lines", self->line, CHEAT_MOST_LINES);
}

bool cheat_file_parse(blob text, byte_array *digits, failure *why)
{
    parser self = {text, blob_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0, 1};
    size_t last_line = 1;

    if (text.size > 0 && memchr(text.data, 0, text.size))
        return fail_with(why, "line 1: it is not plain text; if it is UTF-16, save it as UTF-8");
    for (; find_word(&self); last_line = self.line)
        if (!take_word(&self, digits, why))
            return false;
    if (digits->count == 0 || digits->count % LINE_DIGITS != 0)
        return fail_with(why, "line %zu: %s", last_line,
                         digits->count ? "the code ends in half a line" : "there is no code");
    ARRAY_APPEND(*digits, 0);
    return true;
}
