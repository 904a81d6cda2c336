/* Where the records of one kind lie in a trace, in order. */
#ifndef VIEWER_OFFSETS_H
#define VIEWER_OFFSETS_H

#include "base/array.h"

typedef ARRAY(uint64_t) offset_list;

/* Returns false if memory is short. */
static inline bool add_offset(offset_list *to, uint64_t offset)
{
    if (!ARRAY_RESERVE(*to, 1))
        return false;
    to->at[to->count++] = offset;
    return true;
}

/* The last that is less than `end`, or 0. */
static inline uint64_t last_before(const offset_list *sorted, uint64_t end)
{
    size_t low = 0, high = sorted->count;

    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (sorted->at[middle] < end)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? sorted->at[low - 1] : 0;
}

#endif
