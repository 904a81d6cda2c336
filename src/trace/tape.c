/* Stores records end to end in one array of bytes. */
#include "tape.h"

#include <stdlib.h>
#include <string.h>

/* The header of a stored record. Its payload follows, padded to whole words. */
typedef struct entry_header {
    uint64_t offset;
    uint32_t kind, word_count, byte_count;
    char tag[4];
} entry_header;

static size_t entry_size(const trace_record *record)
{
    return sizeof(entry_header) + 4 * record->word_count + (record->byte_count + 3) / 4 * 4;
}

bool trace_tape_add(trace_tape *tape, const trace_record *record)
{
    entry_header head = {record->offset, record->kind, (uint32_t)record->word_count, (uint32_t)record->byte_count, ""};

    if (!ARRAY_RESERVE(tape->bytes, entry_size(record)))
        return false;

    uint8_t *at = tape->bytes.at + tape->bytes.count;
    memcpy(head.tag, record->tag, sizeof head.tag);
    memcpy(at, &head, sizeof head);
    if (record->word_count > 0)
        memcpy(at + sizeof head, record->words, 4 * record->word_count);
    if (record->byte_count > 0)
        memcpy(at + sizeof head + 4 * record->word_count, record->bytes, record->byte_count);
    tape->bytes.count += entry_size(record);
    return true;
}

bool trace_tape_next(trace_tape *tape, trace_record *record)
{
    entry_header head;

    if (tape->played == tape->bytes.count)
        return false;

    const uint8_t *payload = tape->bytes.at + tape->played + sizeof head;
    memcpy(&head, payload - sizeof head, sizeof head);
    *record = (trace_record){.kind = (trace_kind)head.kind,
                             .offset = head.offset,
                             .words = (const uint32_t *)(const void *)payload,
                             .word_count = head.word_count,
                             .bytes = payload + 4 * (size_t)head.word_count,
                             .byte_count = head.byte_count};
    memcpy(record->tag, head.tag, sizeof head.tag);
    tape->played += entry_size(record);
    return true;
}

void trace_tape_free(trace_tape *tape)
{
    free(tape->bytes.at);
    *tape = (trace_tape){0};
}
