#include "searches.h"

size_t pick_by_share(const float *shares, size_t count, size_t wanted, uint64_t *random, uint32_t *picked)
{
    double total = 0, step = 0;
    size_t found = 0;

    /* A share of a whole step is sure to be picked, so its surplus is left out and the step shortened. */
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
