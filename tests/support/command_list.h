/* Geometry commands, packed for GXFIFO. */
#ifndef SUPPORT_COMMAND_LIST_H
#define SUPPORT_COMMAND_LIST_H

#include <stddef.h>

#include "hardware.h"

enum { LIST_CAPACITY = 1 << 16, MOST_PARAMETERS = GX_MAX_PARAMETERS };

/* All zero is an empty list. Overfilling one aborts. */
typedef struct command_list {
    size_t count, command_word;
    unsigned free_codes; /* in the command word */
    uint32_t words[LIST_CAPACITY];
} command_list;

/* As the hardware counts them, but 1 for a code that is no command, so that a stray word follows it. */
unsigned parameter_count(unsigned code);

void list_clear(command_list *list);
void list_add_words(command_list *list, unsigned code, const uint32_t *parameters);

/* For a command with one parameter or none. */
void list_add(command_list *list, unsigned code, uint32_t parameter);

void list_add_vertex(command_list *list, int32_t x, int32_t y, int32_t z);

#endif
