/* Weighted sampling and a sort without ties; see sampling.h. */
#include "sampling.h"

#include "base/blob.h"
#include "base/minmax.h"

/* Systematic sampling: the shares lie end to end, and points one step apart pick them, from a random start. */
size_t pick_weighted(const float *shares, size_t count, size_t wanted, uint64_t *random, uint32_t *picked)
{
    double total = 0, step = 0;
    size_t found = 0;

    /* A share is capped at one step, so that no item is picked twice. The cap shortens the step, hence the passes. */
    for (int pass = 0; pass < 3; pass++) {
        total = 0;
        for (size_t i = 0; i < count; i++)
            total += pass == 0 ? shares[i] : MIN(shares[i], step);
        step = total / (double)wanted;
    }

    double ahead = step * next_random(random);
    for (size_t i = 0; i < count && found < wanted; i++) {
        ahead -= MIN(shares[i], step);
        if (ahead < 0) {
            picked[found++] = (uint32_t)i;
            ahead += step;
        }
    }
    return found;
}

static int compare_ranked(const void *first, const void *second)
{
    const ranked *a = first, *b = second;

    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

void sort_ranked(ranked *items, size_t count) { qsort(items, count, sizeof *items, compare_ranked); }
