/* The records of a .gxtrace file (docs/trace-format.md). */
#ifndef TRACE_FORMAT_H
#define TRACE_FORMAT_H

#include <stdbool.h>
#include <stdint.h>

#include "ds3d.h"
#include "gx/codes.h"

enum {
    TRACE_VERSION = 1,
    TRACE_HEADER_BYTES = 8, /* of the file, and of a record */
    TRACE_PIXELS = DS3D_WIDTH * DS3D_HEIGHT,
    TRACE_TEXTURE_BYTES = 4 * DS3D_TEXTURE_SLOT_SIZE,
    TRACE_PALETTE_BYTES = 8 * DS3D_PALETTE_SLOT_SIZE
};

typedef enum trace_kind {
    TRACE_WRIT,
    TRACE_FIFO,
    TRACE_TEXM,
    TRACE_PALM,
    TRACE_VBLK,
    TRACE_NAME,
    TRACE_CLCK,
    TRACE_TICK,
    TRACE_STAT,
    TRACE_POWR,
    TRACE_LTCH,
    TRACE_DRAW,
    TRACE_READ, /* the first that is not an input */
    TRACE_SIGS,
    TRACE_PIXL,
    TRACE_FCRC,
    TRACE_CAPT,
    TRACE_SPAN,
    TRACE_OPTIONAL /* an unknown tag that starts with a lower-case letter */
} trace_kind;

enum { TRACE_ALL_WORDS = -1 };

/* A payload is `fixed` bytes, then any number of items of `item` bytes. */
typedef struct trace_layout {
    char tag[8];
    uint32_t fixed, item;
    int words;         /* how many u32 values it starts with, or TRACE_ALL_WORDS */
    bool judges_frame; /* it is a frame expectation */
} trace_layout;

extern const trace_layout trace_layouts[TRACE_OPTIONAL + 1];

/* A payload's leading u32 values are `words`, in this machine's byte order, and the rest of it is `bytes`. So a TEXM,
 * PALM or CAPT has one word, a NAME, STAT, SPAN or optional record has none, and the others have only words. */
typedef struct trace_record {
    trace_kind kind;
    char tag[5];
    uint64_t offset; /* of the tag, in the uncompressed trace */
    const uint32_t *words;
    size_t word_count;
    const uint8_t *bytes;
    size_t byte_count;
    struct trace_reader *reader; /* which a player stops if it cannot play the record; may be null */
} trace_record;

/* Whether a record acts on the engine or on texture memory. */
static inline bool trace_is_input(trace_kind kind) { return kind < TRACE_READ && kind != TRACE_NAME; }

/* Whether it marks the start of line 192, when a waiting swap is carried out. */
static inline bool trace_latches(const trace_record *record)
{
    return record->kind == TRACE_VBLK || record->kind == TRACE_LTCH;
}

/* Whether it yields a frame. */
static inline bool trace_ends_frame(const trace_record *record)
{
    return record->kind == TRACE_VBLK || (record->kind == TRACE_DRAW && record->words[0] == DS3D_HEIGHT);
}

/* Whether it is a DRAW in mid-frame, which matters to that frame's picture alone. */
static inline bool trace_draws_part(const trace_record *record)
{
    return record->kind == TRACE_DRAW && !trace_ends_frame(record);
}

/* Copies a record's payload into one new block, and points the record at it and at no reader. Returns the block, which
 * is also `words`, for the caller to free; or null if memory is short. */
void *trace_detach_record(trace_record *record);

/* The offset of one of a record's words, in the uncompressed trace. */
static inline uint64_t trace_word_offset(const trace_record *record, size_t index)
{
    return record->offset + TRACE_HEADER_BYTES + 4 * (uint64_t)index;
}

/* An access, as WRIT and READ records have it: the address in bits 0-27, and the width in bytes in bits 28-31. */
static inline uint32_t trace_access(uint32_t address, unsigned width) { return (uint32_t)width << 28 | address; }
static inline uint32_t trace_access_address(uint32_t access) { return access & 0x0FFFFFFF; }
static inline unsigned trace_access_width(uint32_t access) { return access >> 28; }

/* Little-endian numbers. */
static inline uint32_t trace_u16(const uint8_t *bytes) { return bytes[0] | (uint32_t)bytes[1] << 8; }
static inline uint32_t trace_u32(const uint8_t *bytes) { return trace_u16(bytes) | trace_u16(bytes + 2) << 16; }

static inline void trace_put_u32(uint8_t *bytes, uint32_t word)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(word >> 8 * i);
}

#endif
