/* Copies the public structs that start with a `size` field between the caller and the engine, when the two may have
 * been compiled with different versions of ds3d.h. Every public function that takes such a struct calls these. */
#ifndef DS3DI_BASE_SIZED_H
#define DS3DI_BASE_SIZED_H

#include "compiler.h"

/* How much of a public struct that starts with its size the caller and the library have in common. A size of 0, as an
 * initialiser leaves it that does not name it, means the whole struct. */
static inline size_t ds3di_common_size(const void *given, size_t whole_size)
{
    uint32_t size;
    memcpy(&size, given, sizeof size);
    return size != 0 && size < whole_size ? size : whole_size;
}

/* Copies the caller's struct, which may be null, into a whole one, taking missing fields as zero. */
static inline void ds3di_read_sized(void *whole, size_t whole_size, const void *given)
{
    memset(whole, 0, whole_size);
    if (given)
        memcpy(whole, given, ds3di_common_size(given, whole_size));
}

/* The other way: fills as much of the caller's struct as it has, and leaves its size alone. */
static inline void ds3di_write_sized(void *given, const void *whole, size_t whole_size)
{
    const size_t size = ds3di_common_size(given, whole_size), skipped = sizeof(uint32_t);
    if (size > skipped)
        memcpy((char *)given + skipped, (const char *)whole + skipped, size - skipped);
}

#endif
