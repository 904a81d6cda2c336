/* Keeps at least one whole line in its buffer, and splits that in place. */
#include "scanner.h"

#include <stdarg.h>
#include <string.h>

/* The bars between a matrix's rows are only for the eye. */
const uint8_t text_classes[256] = {
    [' '] = TEXT_SPACE, ['\t'] = TEXT_SPACE, ['|'] = TEXT_SPACE, ['\0'] = TEXT_MARK,
    ['#'] = TEXT_MARK,  [';'] = TEXT_MARK,   ['='] = TEXT_MARK,  [','] = TEXT_MARK,
    ['['] = TEXT_MARK,  [']'] = TEXT_MARK,   ['"'] = TEXT_MARK,
};

bool scanner_refuse(text_scanner *self, const char *format, ...)
{
    if (!self->error->cause[0]) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(self->error->cause, sizeof self->error->cause, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool scanner_expected(text_scanner *self, const char *wanted)
{
    text_word found = scanner_word(self);

    if (found.length == 0 && (*found.start == '\0' || *found.start == '#'))
        return scanner_refuse(self, "expected %s, but the line ends", wanted);
    found.length += found.length == 0;
    return scanner_refuse(self, "expected %s, but found '%s'", wanted, text_show(found).text);
}

static bool refill(text_scanner *self)
{
    const size_t held = self->end - self->next, room = sizeof self->buffer - 1 - held;
    const char *failure = NULL;

    memmove(self->buffer, self->buffer + self->next, held);
    const size_t count = self->source.read(self->source.user, self->buffer + held, room, &failure);
    self->next = 0;
    self->end = held + count;
    self->buffer[self->end] = '\0';
    self->drained = count < room;
    return !failure || scanner_refuse(self, "%s", failure);
}

bool scanner_next_line(text_scanner *self)
{
    self->error->line++;
    if (!self->drained && self->end - self->next < TEXT_MAX_LINE + 2 && !refill(self))
        return false;
    self->next += self->after_return && self->buffer[self->next] == '\n';
    if (self->next == self->end)
        return false;

    char *line = self->buffer + self->next;
    const size_t length = strcspn(line, "\r\n");
    const bool is_last = self->next + length == self->end;
    if (length > TEXT_MAX_LINE)
        return scanner_refuse(self, "the line is longer than %d bytes", TEXT_MAX_LINE);
    if (line[length] == '\0' && !is_last)
        return scanner_refuse(self,
                              "there is a zero byte: the file is binary, or is UTF-16 and must be saved as UTF-8");
    self->after_return = line[length] == '\r';
    self->next += length + !is_last;
    line[length] = '\0';
    self->at = self->error->line == 1 && strncmp(line, "\xEF\xBB\xBF", 3) == 0 ? line + 3 : line;
    return true;
}

/* Bytes outside ASCII are spelt out, since a no-break space or a typographic minus looks right and is not. */
text_shown text_show(text_word word)
{
    text_shown shown = {{0}};
    size_t length = 0, i = 0;

    for (; i < word.length && length + sizeof "\\xFF..." <= sizeof shown.text; i++) {
        const uint8_t byte = (uint8_t)word.start[i];
        length +=
            (size_t)snprintf(shown.text + length, sizeof "\\xFF", byte >= ' ' && byte <= '~' ? "%c" : "\\x%02X", byte);
    }
    if (i < word.length)
        memcpy(shown.text + length, "...", sizeof "...");
    return shown;
}
