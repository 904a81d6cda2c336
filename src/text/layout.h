/* How the words of a command or a register write divide into the fields of a line. */
#ifndef TEXT_LAYOUT_H
#define TEXT_LAYOUT_H

#include "gx/commands.h"

/* A write to a table can cover several entries, and then has a field for each. It points into itself. */
typedef struct text_table_write {
    gx_layout layout;
    gx_field fields[4];
} text_table_write;

static inline const gx_layout *text_table_layout(text_table_write *write, const gx_register *table, unsigned entries)
{
    for (unsigned i = 0; i < entries; i++) {
        write->fields[i] = table->layout.fields[0];
        write->fields[i].low = (uint8_t)(8 * table->size * i);
    }
    write->layout = (gx_layout){table->layout.name, write->fields, (uint8_t)entries, 1};
    return &write->layout;
}

/* A command with no parameters is written to its port as one word all the same. */
static inline unsigned text_word_count(const gx_layout *layout)
{
    return layout->parameter_count ? layout->parameter_count : 1;
}

/* The bits of the last word that no field has, and that `extra` gives. No other word has any. */
static inline uint32_t text_spare_bits(const gx_layout *layout)
{
    uint32_t spare = UINT32_MAX;

    for (size_t i = 0; i < layout->field_count; i++)
        if (layout->fields[i].word == text_word_count(layout) - 1)
            spare &= ~gx_field_mask(&layout->fields[i]);
    return spare;
}

#endif
