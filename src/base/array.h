/* The growable array of every tool. It needs no library, so a program that only reads traces can use it too. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* `count` items are in use, and `at` has room for `capacity`. All zero is an empty array; free(at) ends one.
 * The macros below evaluate their arguments more than once. */
#define ARRAY(type)                                                                                                    \
    struct {                                                                                                           \
        type *at;                                                                                                      \
        size_t count, capacity;                                                                                        \
    }

/* Makes room for `more` items after the last, which may move them all. If memory is short, it gives false and leaves
 * the array as it was. ARRAY_REQUIRE and ARRAY_APPEND, in memory.h, exit instead. */
#define ARRAY_RESERVE(array, more)                                                                                     \
    ((size_t)(more) <= (array).capacity - (array).count ||                                                             \
     ((array).at = array_grow((array).at, (array).count, more, &(array).capacity, sizeof *(array).at),                 \
      (size_t)(more) <= (array).capacity - (array).count))

/* The head of a loop in which `item`, a pointer to `type`, visits each item. An empty array's `at` may be null, to
 * which C does not allow adding even 0. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot have them */
#define ARRAY_EACH(type, item, array) for (type *item = (array).at; item && item < (array).at + (array).count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Returns the items' new address and updates `capacity`, or changes nothing. Growing by half keeps appending linear in
 * time, and wastes less of WebAssembly's small memory than doubling would. */
static inline void *array_grow(void *items, size_t count, size_t more, size_t *capacity, size_t item_size)
{
    const size_t most = SIZE_MAX / 2 / item_size;

    if (count > most || more > most - count)
        return items;

    const size_t needed = count + more, ample = *capacity + *capacity / 2;
    const size_t wanted = needed > ample ? needed : ample;
    void *larger = realloc(items, wanted * item_size);
    if (!larger)
        return items;
    *capacity = wanted;
    return larger;
}

typedef ARRAY(uint8_t) byte_array;

/* Returns false, and adds nothing, if memory is short. */
static inline bool byte_array_add(byte_array *self, const void *bytes, size_t count)
{
    if (!ARRAY_RESERVE(*self, count))
        return false;
    if (count > 0)
        memcpy(self->at + self->count, bytes, count);
    self->count += count;
    return true;
}

#endif
