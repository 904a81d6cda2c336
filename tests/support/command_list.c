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

static void add_command(command_list *list, unsigned code, const uint32_t *parameters, unsigned count)
{
    if (list->count + 1 + MOST_PARAMETERS > LIST_CAPACITY)
        abort();
    if (list->free_codes == 0) {
        list->command_word = list->count++;
        list->words[list->command_word] = 0;
        list->free_codes = 4;
    }
    list->words[list->command_word] |= code << 8 * (4 - list->free_codes--);
    for (unsigned i = 0; i < count; i++)
        list->words[list->count++] = parameters[i];
}

void list_add_words(command_list *list, unsigned code, const uint32_t *parameters)
{
    add_command(list, code, parameters, parameter_count(code));
}

void list_add(command_list *list, unsigned code, uint32_t parameter)
{
    const unsigned count = parameter_count(code);

    if (count > 1)
        abort();
    add_command(list, code, &parameter, count);
}

void list_add_vertex(command_list *list, int32_t x, int32_t y, int32_t z)
{
    const uint32_t parameters[] = {two_halves(x, y), two_halves(z, 0)};

    add_command(list, VTX_16, parameters, sizeof parameters / sizeof *parameters);
}
