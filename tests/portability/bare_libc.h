/* Stands in for each system header that ds3d, SIMDe or clang's intrinsics include, so that clang can compile the engine
 * for a target whose headers are not at hand. For an MSVC target MinGW's will not do: they need __GNUC__. */
#ifndef BARE_LIBC_H
#define BARE_LIBC_H
#include <stddef.h>

typedef long long jmp_buf[32];

#if defined(__cplusplus)
extern "C" {
#endif
void *memcpy(void *to, const void *from, size_t size);
void *memmove(void *to, const void *from, size_t size);
void *memset(void *to, int byte, size_t size);
int memcmp(const void *a, const void *b, size_t size);
void *malloc(size_t size);
void free(void *memory);
void *_aligned_malloc(size_t size, size_t alignment);
void _aligned_free(void *memory);
void MemoryBarrier(void);
#if defined(__cplusplus)
}
#endif
#endif
