/* Allocation for code that cannot go on without the memory: if there is none, the program reports "out of memory" and
 * exits with STATUS_BAD_INPUT. No result is null, even for a size of 0, and free() releases each.
 * Code that must survive a shortage, as all that the viewer's page links must, calls malloc and ARRAY_RESERVE. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#else
#include "array.h"
#endif

__attribute__((noreturn)) void exit_out_of_memory(void);

/* Returns `memory`, which some other allocator gave, unless it is null. */
__attribute__((returns_nonnull)) void *require_allocated(void *memory);

/* Zeroed memory. */
__attribute__((returns_nonnull)) void *allocate(size_t size);
__attribute__((returns_nonnull)) void *allocate_items(size_t count, size_t item_size);
#define ALLOCATE(type, count) ((type *)allocate_items(count, sizeof(type)))

/* Like realloc: what is added is not zeroed. */
__attribute__((returns_nonnull)) void *reallocate(void *memory, size_t size);

/* A copy of `size` bytes. `memory` may be null if there are none. */
__attribute__((returns_nonnull)) void *allocate_copy(const void *memory, size_t size);

/* What printf would print, as a new string. */
__attribute__((format(printf, 1, 2), returns_nonnull)) char *format_text(const char *format, ...);

/* Make room in an ARRAY for `more` items, and add one item to it. */
#define ARRAY_REQUIRE(array, more) (ARRAY_RESERVE(array, more) ? (void)0 : exit_out_of_memory())
#define ARRAY_APPEND(array, ...) (ARRAY_REQUIRE(array, 1), (array).at[(array).count] = __VA_ARGS__, (array).count++)

#ifdef __cplusplus
}
#endif

#endif
