/* The set of number_set.h, in the C library's tsearch tree. An item is two words: the number and its note. */
#include "number_set.h"

#include <search.h>

static int compare_numbers(const void *first, const void *second)
{
    const uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

uint64_t *set_note(number_set *set, uint64_t number)
{
    const uint64_t item[2] = {number, 0};
    uint64_t **node = tfind(item, &set->tree, compare_numbers);

    node = node ? node : require_allocated(tsearch(allocate_copy(item, sizeof item), &set->tree, compare_numbers));
    return *node + 1;
}

void set_clear(number_set *set)
{
    while (set->tree) {
        void *item = *(void **)set->tree;
        tdelete(item, &set->tree, compare_numbers);
        free(item);
    }
}
