/* A texture's ds3d_hash_texture as a name: 16 hex digits. Users' texture packs are stored under these. */
#ifndef BASE_HASH_NAME_H
#define BASE_HASH_NAME_H

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HASH_DIGITS = 16 };

/* `out` has room for the digits and a null. */
static inline void hash_name_write(char *out, uint64_t hash) { snprintf(out, HASH_DIGITS + 1, "%016" PRIx64, hash); }

/* Reads a hash from the start of a name, and returns the rest of the name; null if it does not start with one. */
static inline const char *hash_name_read(const char *name, uint64_t *hash)
{
    *hash = strtoull(name, NULL, 16);
    return strspn(name, "0123456789abcdefABCDEF") == HASH_DIGITS ? name + HASH_DIGITS : NULL;
}

#endif
