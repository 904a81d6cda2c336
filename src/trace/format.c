/* The layout of each kind of record, and the copying of one. */
#include "format.h"

#include <stdlib.h>
#include <string.h>

const trace_layout trace_layouts[] = {
    [TRACE_WRIT] = {"WRIT", 0, 8, TRACE_ALL_WORDS, false},
    [TRACE_FIFO] = {"FIFO", 0, 4, TRACE_ALL_WORDS, false},
    [TRACE_TEXM] = {"TEXM", 4, 1, 1, false},
    [TRACE_PALM] = {"PALM", 4, 1, 1, false},
    [TRACE_VBLK] = {"VBLK", 0, 0, 0, false},
    [TRACE_NAME] = {"NAME", 0, 1, 0, false},
    [TRACE_CLCK] = {"CLCK", 0, 0, 0, false},
    [TRACE_TICK] = {"TICK", 4, 0, 1, false},
    [TRACE_STAT] = {"STAT", 0, 1, 0, false},
    [TRACE_POWR] = {"POWR", 4, 0, 1, false},
    [TRACE_LTCH] = {"LTCH", 0, 0, 0, false},
    [TRACE_DRAW] = {"DRAW", 4, 0, 1, false},
    [TRACE_READ] = {"READ", 0, 12, TRACE_ALL_WORDS, false},
    [TRACE_SIGS] = {"SIGS", 4, 0, 1, false},
    [TRACE_PIXL] = {"PIXL", 4 * TRACE_PIXELS, 0, TRACE_ALL_WORDS, true},
    [TRACE_FCRC] = {"FCRC", 4, 0, 1, true},
    [TRACE_CAPT] = {"CAPT", 4 + 2 * TRACE_PIXELS, 0, 1, true},
    [TRACE_SPAN] = {"SPAN", 0, 4, 0, true},
    [TRACE_OPTIONAL] = {"", 0, 1, 0, false},
};

void *trace_detach_record(trace_record *record)
{
    uint32_t *payload = malloc(4 * record->word_count + record->byte_count + 1);

    if (!payload)
        return NULL;
    if (record->word_count > 0)
        memcpy(payload, record->words, 4 * record->word_count);
    if (record->byte_count > 0)
        memcpy(payload + record->word_count, record->bytes, record->byte_count);
    record->words = payload;
    record->bytes = (const uint8_t *)(payload + record->word_count);
    record->reader = NULL;
    return payload;
}
