/* *Moves* values between an engine and the little-endian bytes of a saved state (docs/save-states.md): out of the
 * engine when saving, and into it when loading. sections.h calls these for each field.
 *
 * So one description of the format serves three passes. Loading first checks everything and stores nothing, so a
 * rule that relates two fields must use the values that these functions return, and not the engine's. */
#ifndef DS3DI_STATE_STREAM_H
#define DS3DI_STATE_STREAM_H

#include "../base/arithmetic.h"

typedef enum { DS3DI_SAVING, DS3DI_CHECKING, DS3DI_LOADING } ds3di_pass;

typedef struct {
    ds3di_pass pass;
    uint8_t *out; /* while saving; null only measures */
    const uint8_t *in;
    size_t at, end; /* in bytes from the start of the state */
    bool damaged;
} ds3di_stream;

DS3DI_INLINE uint32_t ds3di_state_word(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static void ds3di_put_state_word(uint8_t *bytes, uint32_t word)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(word >> 8 * i);
}

static void ds3di_require(ds3di_stream *stream, bool condition) { stream->damaged |= !condition; }

/* Steps over the next bytes. Returns whether they are there to be read or written. */
static bool ds3di_claim_bytes(ds3di_stream *stream, size_t size)
{
    if (size > stream->end - stream->at) {
        stream->damaged = true;
        return false;
    }
    stream->at += size;
    return stream->in || stream->out;
}

/* Writes `value` or reads one in its index. A value above `limit` is damage, and reads as 0. */
DS3DI_NOINLINE uint32_t ds3di_move_value(ds3di_stream *stream, uint32_t value, uint32_t limit)
{
    if (stream->pass == DS3DI_SAVING) {
        if (ds3di_claim_bytes(stream, 4))
            ds3di_put_state_word(stream->out + stream->at - 4, value);
        return value;
    }
    value = ds3di_claim_bytes(stream, 4) ? ds3di_state_word(stream->in + stream->at - 4) : 0;
    ds3di_require(stream, value <= limit);
    return value <= limit ? value : 0;
}

DS3DI_NOINLINE uint32_t ds3di_move_word(ds3di_stream *stream, uint32_t *field, uint32_t limit)
{
    const uint32_t value = ds3di_move_value(stream, stream->pass == DS3DI_SAVING ? *field : 0, limit);
    if (stream->pass == DS3DI_LOADING)
        *field = value;
    return value;
}

DS3DI_NOINLINE bool ds3di_move_flag(ds3di_stream *stream, bool *field)
{
    const bool value = ds3di_move_value(stream, *field, 1);
    if (stream->pass == DS3DI_LOADING)
        *field = value;
    return value;
}

static void ds3di_move_signed(ds3di_stream *stream, int32_t *field, int32_t low, int32_t high)
{
    const int32_t value = ds3di_s32(ds3di_move_word(stream, (uint32_t *)field, UINT32_MAX));
    ds3di_require(stream, value >= low && value <= high);
}

/* A struct or array with no padding, a whole number of words long. */
typedef struct {
    size_t words;
    uint8_t widths[4][4]; /* for each word, the sizes of its fields */
    uint32_t bits[4];     /* for each word, the bits that may be set */
} ds3di_record;

/* Copies records, turning each field from the host's byte order to little-endian, or back. */
static void ds3di_copy_records(uint8_t *to, const uint8_t *from, size_t size, const ds3di_record *record)
{
    const uint16_t one = 1;
    if (memcmp(&one, "\1", 1) == 0) {
        memcpy(to, from, size);
        return;
    }
    for (size_t word = 0, at = 0; at < size; word++)
        for (const uint8_t *width = record->widths[word % record->words]; at < 4 * word + 4; at += *width++)
            for (size_t i = 0; i < *width; i++)
                to[at + i] = from[at + *width - 1 - i];
}

static bool ds3di_records_fit(const uint8_t *bytes, size_t size, const ds3di_record *record)
{
    uint32_t stray = 0;
    for (size_t word = 0; word < record->words; word++)
        if (record->bits[word] != UINT32_MAX)
            for (size_t at = 4 * word; at < size; at += 4 * record->words)
                stray |= ds3di_state_word(bytes + at) & ~record->bits[word];
    return !stray;
}

/* `size` is in bytes. While checking, returns the records as the state has them, or null if they are cut short. */
DS3DI_NOINLINE const uint8_t *ds3di_move_records(ds3di_stream *stream, void *records, size_t size,
                                                 const ds3di_record *record)
{
    const size_t start = stream->at;
    if (!ds3di_claim_bytes(stream, size))
        return NULL;
    if (stream->pass == DS3DI_CHECKING) {
        ds3di_require(stream, ds3di_records_fit(stream->in + start, size, record));
        return stream->in + start;
    }
    if (stream->pass == DS3DI_SAVING)
        ds3di_copy_records(stream->out + start, (const uint8_t *)records, size, record);
    else
        ds3di_copy_records((uint8_t *)records, stream->in + start, size, record);
    return NULL;
}

/* An array of 1-, 2- or 4-byte numbers, in each word of which only `bits` may be set. */
static void ds3di_move_array(ds3di_stream *stream, void *array, size_t size, uint8_t width, uint32_t bits)
{
    const ds3di_record record = {1, {{width, width, width, width}}, {bits}};
    ds3di_move_records(stream, array, size, &record);
}

static void ds3di_move_words(ds3di_stream *stream, void *words, size_t size)
{
    ds3di_move_array(stream, words, size, 4, UINT32_MAX);
}

#endif
