/* The arithmetic is the recorder's, since ds3d_record.h must stand alone. This file keeps its table. */
#include "crc32.h"

#define DS3DI_RECORD_WANTS_CRC
#include "ds3d_record.h"

uint32_t trace_crc32(const uint32_t *words, size_t count)
{
    static ds3di_crc_table table;

    if (table.remainders[0][1] == 0)
        ds3di_crc_fill_table(&table);
    return ds3di_crc_add(&table, 0, words, count);
}
