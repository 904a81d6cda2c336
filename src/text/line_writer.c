/* Formats numbers and labels straight into the buffer. */
#include "line_writer.h"

#include <string.h>

#include "base/decimal.h"
#include "trace/format.h"

enum { LABEL_COLUMNS = 10 };

void line_writer_flush(line_writer *self)
{
    fwrite(self->buffer, 1, (size_t)(self->at - self->buffer), self->out);
    self->at = self->buffer;
}

void line_put(line_writer *self, const char *text)
{
    char *at = self->at;

    while (*text)
        *at++ = *text++;
    self->at = at;
}

void line_put_decimal(line_writer *self, uint64_t number) { self->at = put_decimal(self->at, number, 1); }

void line_put_hex(line_writer *self, uint32_t number, int digits)
{
    while (digits-- > 0)
        *self->at++ = "0123456789ABCDEF"[number >> 4 * digits & 15];
}

void line_put_word(line_writer *self, uint32_t word)
{
    line_put(self, " 0x");
    line_put_hex(self, word, 8);
}

void line_indent(line_writer *self, uint64_t offset)
{
    char *const column = self->at + (self->labels ? LABEL_COLUMNS : 2);

    memset(self->at, ' ', LABEL_COLUMNS);
    if (self->labels && offset != 0) {
        *self->at++ = '@';
        line_put_decimal(self, offset);
        *self->at++ = ' ';
    }
    if (self->at < column)
        self->at = column;
}

void line_end(line_writer *self)
{
    *self->at++ = '\n';
    if (self->at - self->buffer >= LINE_WRITER_BUFFER)
        line_writer_flush(self);
}

void line_put_access(line_writer *self, const char *verb, const uint32_t *access, size_t count)
{
    line_put(self, verb);
    line_put_decimal(self, 8 * trace_access_width(access[0]));
    line_put_word(self, trace_access_address(access[0]));
    for (size_t i = 1; i <= count; i++)
        line_put_word(self, access[i]);
}
