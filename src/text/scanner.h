/* Splits text into lines, and a line into words and marks. */
#ifndef TEXT_SCANNER_H
#define TEXT_SCANNER_H

#include <stdbool.h>

#include "form.h"
#include "trace/source.h"

typedef struct text_word {
    const char *start;
    size_t length;
} text_word;

/* A word as a message can show it: short, and printable. */
typedef struct text_shown {
    char text[40];
} text_shown;

typedef struct text_scanner {
    trace_source source;
    text_error *error; /* its `line` is the current one, and its `cause` is empty while all is well */
    const char *at;    /* in the current line, which ends with a null */
    size_t next, end;  /* the part of `buffer` that is still to come */
    bool drained, after_return;
    char buffer[2 * TEXT_MAX_LINE + 1];
} text_scanner;

/* Records an error, unless there is one already. Returns false. */
#if defined(__GNUC__)
__attribute__((format(printf, 2, 3)))
#endif
bool scanner_refuse(text_scanner *self, const char *format, ...);

/* Refuses what comes next on the line, where `wanted` should have come. */
bool scanner_expected(text_scanner *self, const char *wanted);

/* Goes to the next line, whether LF, CRLF or CR ends them. Returns false at the end, and on an error. */
bool scanner_next_line(text_scanner *self);

enum { TEXT_WORD, TEXT_SPACE, TEXT_MARK };
extern const uint8_t text_classes[256];

/* Skips spaces, as the three functions after it do first. They are inline because every value takes several calls. */
static inline char scanner_peek(text_scanner *self)
{
    const char *at = self->at;

    while (text_classes[(uint8_t)*at] == TEXT_SPACE)
        at++;
    self->at = at;
    return *at;
}

/* Whether at most a comment or a semicolon is left. */
static inline bool scanner_at_end(text_scanner *self)
{
    const char next = scanner_peek(self);
    return next == '\0' || next == '#' || next == ';';
}

/* Takes a mark, if it comes next. */
static inline bool scanner_take(text_scanner *self, char mark)
{
    if (scanner_peek(self) != mark)
        return false;
    self->at++;
    return true;
}

/* Takes a word, which is empty if a mark or the end comes next. */
static inline text_word scanner_word(text_scanner *self)
{
    scanner_peek(self);
    text_word word = {self->at, 0};
    while (text_classes[(uint8_t)word.start[word.length]] == TEXT_WORD)
        word.length++;
    self->at += word.length;
    return word;
}

/* Not tolower, which goes by the locale. */
static inline int text_fold(char character)
{
    return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character;
}

/* Whether a word is this name, in either letter case. */
static inline bool text_word_is(text_word word, const char *name)
{
    for (size_t i = 0; i < word.length; i++)
        if (word.start[i] != name[i] && text_fold(word.start[i]) != text_fold(name[i]))
            return false;
    return name[word.length] == '\0';
}

text_shown text_show(text_word word);

/* The value of a hexadecimal digit, or 16. */
static inline unsigned text_digit(char character)
{
    const unsigned digit = (unsigned)character - '0', letter = ((unsigned)character | 0x20) - 'a';
    return digit < 10 ? digit : letter < 6 ? 10 + letter : 16;
}

#endif
