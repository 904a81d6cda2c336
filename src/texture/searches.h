/* The palette searches behind encode.h, and what they share. */
#ifndef TEXTURE_SEARCHES_H
#define TEXTURE_SEARCHES_H

#include "encode.h"

/* Chooses the palette of an indexed texture. A texel's weight is 0 if its colour does not matter. */
void search_palette(texture *self, const encode_job *job, const uint8_t *weights);

/* Chooses the palette of a 4x4 texture, and the index of every block that is not kept. */
void search_blocks(texture *self, const encode_job *job, const uint8_t *weights);

/* The rounds of a search that takes `usual` at the default effort. */
static inline unsigned rounds_for(unsigned effort, unsigned usual)
{
    static const unsigned eighths[MAX_EFFORT + 1] = {0, 0, 3, 8, 32, 128};
    return usual * eighths[effort] / 8;
}

static inline void note_round(const encode_options *options, unsigned round, unsigned rounds)
{
    if (options->progress)
        options->progress(round, rounds);
}

/* From 0 up to 1. Every search starts from the same state. */
static inline double next_random(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (double)(*state >> 40) / (1 << 24);
}

/* Picks up to `wanted` different items, with chances in proportion to their shares. Returns how many it picked. */
size_t pick_by_share(const float *shares, size_t count, size_t wanted, uint64_t *random, uint32_t *picked);

typedef struct ranked {
    float key;
    uint32_t item;
} ranked;

/* Lowest key first, and then lowest item, so that the order does not depend on the C library. */
void sort_ranked(ranked *items, size_t count);

#endif
