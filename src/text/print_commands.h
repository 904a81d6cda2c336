/* Prints the lines of WRIT and FIFO records, for printer.c. */
#ifndef TEXT_PRINT_COMMANDS_H
#define TEXT_PRINT_COMMANDS_H

#include "form.h"
#include "line_writer.h"
#include "window.h"

enum { PRINTER_CACHE_BITS = 15 };

/* Formatting takes most of the time, and a trace sends the same short commands frame after frame. */
typedef struct printed_command {
    uint32_t words[2];
    uint8_t code, length; /* the length is 0 in an unused entry */
    char text[54];
} printed_command;

/* All zero, but for the two pointers, at the start of a trace. */
typedef struct command_printer {
    line_writer *lines;
    const record_window *window;    /* its oldest record is the one being printed */
    size_t held_words, held_writes; /* those at the start of the next FIFO and WRIT records that are printed already */
    unsigned packed_words_left;     /* the parameters that GXFIFO's open command word still lacks */
    unsigned port_words;            /* the words of an unfinished command that came through the ports */
    uint32_t gathered[1 + TEXT_MAX_HOLD];    /* a command's words from several records */
    uint32_t port_values[GX_MAX_PARAMETERS]; /* those of a command's writes, without their accesses */
    printed_command cache[1 << PRINTER_CACHE_BITS];
} command_printer;

void print_writ_record(command_printer *self, const trace_record *record);
void print_fifo_record(command_printer *self, const trace_record *record);

#endif
