/* The decisions behind a random scene. They come from a seed in the tests, and from its input in a fuzzer. */
#ifndef SUPPORT_CHOICES_H
#define SUPPORT_CHOICES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct choices {
    bool seeded;
    uint64_t state;
    const uint8_t *bytes; /* past their end, every choice is 0 */
    size_t size;
} choices;

static inline choices choices_from_seed(uint64_t seed) { return (choices){.seeded = true, .state = seed}; }
static inline choices choices_from_bytes(const uint8_t *bytes, size_t size)
{
    return (choices){.bytes = bytes, .size = size};
}
static inline bool choices_exhausted(const choices *from) { return !from->seeded && from->size == 0; }

/* Splits off the next `size` bytes, or as many as are left. */
static inline choices choices_take(choices *from, size_t size)
{
    const choices taken = choices_from_bytes(from->bytes, size < from->size ? size : from->size);

    from->bytes += taken.size;
    from->size -= taken.size;
    return taken;
}

/* From 0 to `most`. It takes no more bytes than that needs, so that a fuzzer's mutations stay local. */
uint32_t choose_up_to(choices *from, uint32_t most);

static inline uint32_t choose_word(choices *from) { return choose_up_to(from, UINT32_MAX); }

/* From -`most` to `most`. */
static inline int32_t choose_signed(choices *from, uint32_t most)
{
    const uint32_t choice = choose_up_to(from, 2 * most);
    return choice & 1 ? -(int32_t)(choice / 2) - 1 : (int32_t)(choice / 2);
}

/* False when the bytes have run out, so the rare case should be the odd or costly one. */
static inline bool one_in(choices *from, uint32_t count) { return choose_up_to(from, count - 1) == count - 1; }

#define CHOOSE_FROM(from, array) (array)[choose_up_to(from, sizeof(array) / sizeof *(array)-1)]

/* Bulk data, for the price of one word. */
void choose_bytes(choices *from, uint8_t *out, size_t size);

#endif
