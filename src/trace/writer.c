/* Writes each record as its tag, its size and its payload, padded to whole words. */
#include "writer.h"

#include "guest.h"

void trace_write_u32(FILE *out, uint32_t word)
{
    uint8_t bytes[4];

    trace_put_u32(bytes, word);
    fwrite(bytes, 1, sizeof bytes, out);
}

bool trace_write_words(FILE *out, const uint32_t *words, size_t count)
{
    const uint32_t one = 1;

    if (count > 0 && trace_u32((const uint8_t *)&one) == one) /* this machine is little-endian */
        return fwrite(words, sizeof *words, count, out) == count;
    for (size_t i = 0; i < count; i++)
        trace_write_u32(out, words[i]);
    return !ferror(out);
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
    trace_write_words(out, record->words, record->word_count);
    if (record->byte_count > 0)
        fwrite(record->bytes, 1, record->byte_count, out);
    for (size_t size = record->byte_count; size % 4 != 0; size++)
        fputc(0, out);
}

void trace_write_memory(FILE *out, trace_record model, const uint8_t *memory, size_t size)
{
    for (size_t at = 0; (model.byte_count = trace_next_change(memory, NULL, size, &at)) > 0; at += model.byte_count) {
        model.words = &(uint32_t){(uint32_t)at};
        model.word_count = 1;
        model.bytes = memory + at;
        trace_write(out, &model);
    }
}
