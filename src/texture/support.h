/* What every file here needs: memory, byte strings and the cause of a failure. */
#ifndef TEXTURE_SUPPORT_H
#define TEXTURE_SUPPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

/* Zeroed memory, and a copy of some. If there is none left, the program says so and exits. */
#define NEW(type, count) ((type *)new_array(count, sizeof(type)))
__attribute__((returns_nonnull)) void *new_array(size_t count, size_t item_size);
__attribute__((returns_nonnull)) void *copy_of(const void *memory, size_t size);

/* For memory from elsewhere: returns it, or exits in the same way if it is null. */
__attribute__((returns_nonnull)) void *require_memory(void *memory);

/* Adds an item to an array that only this has allocated. */
#define APPEND(array, count, ...) ((array) = make_room(array, count, sizeof *(array)), (array)[(count)++] = __VA_ARGS__)
__attribute__((returns_nonnull)) void *make_room(void *array, size_t count, size_t item_size);
__attribute__((returns_nonnull)) void *resize(void *memory, size_t size);

typedef struct blob {
    uint8_t *data;
    size_t size;
} blob;

static inline blob blob_copy(const uint8_t *data, size_t size) { return (blob){copy_of(data, size), size}; }
static inline bool blob_holds(blob all, size_t at, size_t size) { return at <= all.size && size <= all.size - at; }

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

static inline void put_number(uint8_t *out, size_t value, unsigned size)
{
    for (unsigned i = 0; i < size; i++)
        out[i] = (uint8_t)(value >> 8 * i);
}

static inline void add_to_u32(blob all, size_t at, size_t change)
{
    put_number(all.data + at, u32_at(all, at) + change, 4);
}

typedef struct failure {
    char cause[400];
} failure;

/* Returns false, for a caller that fails with it. The arguments may include the cause so far. */
__attribute__((format(printf, 2, 3))) bool fail_with(failure *why, const char *format, ...);

#endif
