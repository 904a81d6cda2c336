/* Writes each record as its tag, its size and its payload, padded to whole words. */
#include "writer.h"

void trace_write_u32(FILE *out, uint32_t word)
{
    uint8_t bytes[4];

    trace_put_u32(bytes, word);
    fwrite(bytes, 1, sizeof bytes, out);
}

void trace_write_header(FILE *out)
{
    fputs("GXTR", out);
    trace_write_u32(out, TRACE_VERSION);
}

void trace_write(FILE *out, const trace_record *record)
{
    fputs(record->kind == TRACE_OPTIONAL ? record->tag : trace_layouts[record->kind].tag, out);
    trace_write_u32(out, (uint32_t)(4 * record->word_count + record->byte_count));
    for (size_t i = 0; i < record->word_count; i++)
        trace_write_u32(out, record->words[i]);
    if (record->byte_count > 0)
        fwrite(record->bytes, 1, record->byte_count, out);
    for (size_t size = record->byte_count; size % 4 != 0; size++)
        fputc(0, out);
}
