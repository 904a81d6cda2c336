/* Puts new pairs into the palette of a 4x4 search. search.c calls it once in each round. */
#ifndef TEXTURE_SEARCH4X4_NEW_PAIRS_H
#define TEXTURE_SEARCH4X4_NEW_PAIRS_H

#include "assignment.h"

/* Takes proposals from `trials` blocks, and adds the most useful: up to `most_added` pairs in empty slots, and
 * others in place of pairs whose loss is less than `loss_ratio` times their gain. So 0 replaces none, and a ratio
 * above 1 accepts more error for now, which refitting may win back. Reviews the choices. */
void add_new_pairs(block_search *self, size_t most_added, size_t trials, float loss_ratio);

#endif
