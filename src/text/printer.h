/* The inside of a text_printer. */
#ifndef TEXT_PRINTER_H
#define TEXT_PRINTER_H

#include "text.h"
#include "window.h"

enum { PRINTER_LINE_ROOM = 2048, PRINTER_BUFFER = 1 << 16, PRINTER_CACHE_BITS = 15 };

/* Formatting takes most of the time, and a trace sends the same short commands frame after frame. */
typedef struct printed_command {
    uint32_t words[2];
    uint8_t code, length; /* the length is 0 in an unused entry */
    char text[54];
} printed_command;

struct text_printer {
    FILE *out;
    bool labels;
    uint64_t frames;
    record_window window;           /* its oldest record is the one being printed */
    size_t held_words, held_writes; /* those at the start of the next FIFO and WRIT records that are printed already */
    unsigned packed_words_left;     /* the parameters that GXFIFO's open command word still lacks */
    unsigned port_words;            /* the words of an unfinished command that came through the ports */
    uint32_t gathered[1 + TEXT_MAX_HOLD]; /* a command's words from several records */
    char *at;                             /* in `buffer`, which has room for a line whenever one starts */
    char buffer[PRINTER_BUFFER + PRINTER_LINE_ROOM];
    printed_command cache[1 << PRINTER_CACHE_BITS];
};

void printer_put(text_printer *self, const char *text);
void printer_put_decimal(text_printer *self, uint64_t number);

/* A space, 0x and eight digits. */
void printer_put_word(text_printer *self, uint32_t word);

/* Starts a line inside a record, with a label unless `offset` is 0. */
void printer_indent(text_printer *self, uint64_t offset);
void printer_end_line(text_printer *self);

/* The lines of a WRIT and a FIFO record. */
void printer_put_writes(text_printer *self, const trace_record *record);
void printer_put_packed(text_printer *self, const trace_record *record);

/* A line such as WRITE16 or READ32, without its end: the address, and the `count` words that follow the access. */
void printer_put_access(text_printer *self, const char *verb, const uint32_t *access, size_t count);

#endif
