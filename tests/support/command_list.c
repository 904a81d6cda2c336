#include "command_list.h"

#include <stdlib.h>

#include "gx/commands.h"

unsigned parameter_count(unsigned code)
{
    return code != GX_NOP && gx_command_layout(code)->name ? gx_parameter_count(code) : 1;
}

void list_clear(command_list *list)
{
    list->count = 0;
    list->free_codes = 0;
}

void list_add_words(command_list *list, unsigned code, const uint32_t *parameters)
{
    if (list->count + 1 + MOST_PARAMETERS > LIST_CAPACITY)
        abort();
    if (list->free_codes == 0) {
        list->command_word = list->count++;
        list->words[list->command_word] = 0;
        list->free_codes = 4;
    }
    list->words[list->command_word] |= code << 8 * (4 - list->free_codes--);
    for (unsigned i = 0; i < parameter_count(code); i++)
        list->words[list->count++] = parameters[i];
}

void list_add(command_list *list, unsigned code, uint32_t parameter)
{
    if (parameter_count(code) > 1)
        abort();
    list_add_words(list, code, &parameter);
}

void list_add_vertex(command_list *list, int32_t x, int32_t y, int32_t z)
{
    list_add_words(list, VTX_16, (const uint32_t[]){two_halves(x, y), two_halves(z, 0)});
}
