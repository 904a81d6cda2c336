/* A file's bytes in memory, and reads of them that cannot pass their end. For every parser of outside data. */
#ifndef BASE_BLOB_H
#define BASE_BLOB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "memory.h"

typedef struct blob {
    uint8_t *data;
    size_t size;
} blob;

static inline blob blob_copy(const uint8_t *data, size_t size) { return (blob){allocate_copy(data, size), size}; }

/* Whether `size` bytes from `at` on lie inside it. */
static inline bool blob_holds(blob all, size_t at, size_t size) { return at <= all.size && size <= all.size - at; }

/* A part that it holds, in the same memory. */
static inline blob blob_part(blob all, size_t at, size_t size) { return (blob){all.data + at, size}; }
static inline blob blob_from(blob all, size_t at) { return blob_part(all, at, all.size - at); }

static inline bool blob_equals(blob a, blob b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

/* Whether it is all 0x00 or all 0xFF, or empty. */
static inline bool blob_is_padding(blob all)
{
    return all.size == 0 ||
           ((all.data[0] == 0 || all.data[0] == 0xFF) && memcmp(all.data, all.data + 1, all.size - 1) == 0);
}

static inline bool blob_starts_with(blob all, const char *tag)
{
    return all.size >= strlen(tag) && memcmp(all.data, tag, strlen(tag)) == 0;
}

/* Little-endian numbers. One that lies past the end reads as 0. */
static inline unsigned u16_at(blob all, size_t at)
{
    return blob_holds(all, at, 2) ? all.data[at] | (unsigned)all.data[at + 1] << 8 : 0;
}

static inline uint32_t u32_at(blob all, size_t at)
{
    return blob_holds(all, at, 4) ? u16_at(all, at) | (uint32_t)u16_at(all, at + 2) << 16 : 0;
}

/* Stores the low `size` bytes of a value, little-endian. */
static inline void put_number(uint8_t *out, size_t value, unsigned size)
{
    for (unsigned i = 0; i < size; i++)
        out[i] = (uint8_t)(value >> 8 * i);
}

static inline void add_to_u32(blob all, size_t at, size_t change)
{
    put_number(all.data + at, u32_at(all, at) + change, 4);
}

#endif
