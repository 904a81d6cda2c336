/* Random choice and sorting for the two palette searches, with the same results on every machine and C library. */
#ifndef TEXTURE_SEARCH_SAMPLING_H
#define TEXTURE_SEARCH_SAMPLING_H

#include <stddef.h>
#include <stdint.h>

/* From 0 up to 1: the top 24 bits of a 64-bit linear congruential generator. Every search starts from state 0. */
static inline double next_random(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(*state >> 40) / (1 << 24);
}

/* Picks up to `wanted` different items, with chances in proportion to their shares, and writes their numbers to
 * `picked`. Returns how many it picked. */
size_t pick_weighted(const float *shares, size_t count, size_t wanted, uint64_t *random, uint32_t *picked);

typedef struct ranked {
    float key;
    uint32_t item;
} ranked;

/* Lowest key first, and then lowest item, so that the order does not depend on the C library. */
void sort_ranked(ranked *items, size_t count);

#endif
