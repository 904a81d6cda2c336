/* Compares the renderer's copies of a frame and of texture memory with the host's, which it does in every frame. */
#ifndef DS3DI_BASE_BYTES_H
#define DS3DI_BASE_BYTES_H

#include "compiler.h"

/* memcmp(a, b, size) == 0. WebAssembly's C libraries go a byte at a time, so there it goes by words first. */
DS3DI_INLINE bool ds3di_same_bytes(const void *a, const void *b, size_t size)
{
    const char *one = (const char *)a, *other = (const char *)b;

#if defined(__wasm__)
    for (; size >= 64; one += 64, other += 64, size -= 64) {
        uint64_t x[8], y[8], differences = 0;
        memcpy(x, one, sizeof x);
        memcpy(y, other, sizeof y);
        for (int k = 0; k < 8; k++)
            differences |= x[k] ^ y[k];
        if (differences)
            return false;
    }
#endif
    return size == 0 || memcmp(one, other, size) == 0;
}

#endif
