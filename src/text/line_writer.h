/* Puts the lines of the text form together in a buffer, and writes that out when it is full. It is there because stdio
 * costs too much for pieces of a few bytes. printer.c and print_commands.c call it. */
#ifndef TEXT_LINE_WRITER_H
#define TEXT_LINE_WRITER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { LINE_WRITER_LONGEST = 2048, LINE_WRITER_BUFFER = 1 << 16 };

typedef struct line_writer {
    FILE *out;
    bool labels;
    char *at; /* in `buffer`, which has room for the longest line whenever one starts */
    char buffer[LINE_WRITER_BUFFER + LINE_WRITER_LONGEST];
} line_writer;

void line_writer_flush(line_writer *self);

void line_put(line_writer *self, const char *text);
void line_put_decimal(line_writer *self, uint64_t number);

void line_put_hex(line_writer *self, uint32_t number, int digits);

/* A space, 0x and eight digits. */
void line_put_word(line_writer *self, uint32_t word);

/* Starts a line inside a record, with a label unless `offset` is 0. */
void line_indent(line_writer *self, uint64_t offset);
void line_end(line_writer *self);

/* A line such as WRITE16 or READ32, without its end: the address, and the `count` words that follow the access. */
void line_put_access(line_writer *self, const char *verb, const uint32_t *access, size_t count);

#endif
