/* A 4x4 palette in the making, and what each block takes from it. */
#ifndef TEXTURE_BLOCKS_STATE_H
#define TEXTURE_BLOCKS_STATE_H

#include "shelf.h"

/* What a block's index says: 4 × its first pair + its mode. */
typedef uint32_t choice;

#define NO_CHOICE UINT32_MAX
#define NO_CHOICE_ERROR 1e18f

static inline choice make_choice(size_t pair, unsigned mode) { return (choice)(4 * pair + mode); }
static inline unsigned choice_mode(choice self) { return self % 4; }
static inline size_t first_pair(choice self) { return self / 4; }
static inline size_t last_pair(choice self) { return self / 4 + !mode_mixes(choice_mode(self)); }
static inline bool uses_pair(choice self, size_t pair) { return first_pair(self) <= pair && pair <= last_pair(self); }

/* A block's best choice, and the best that shares no pair with it. The gap is what losing a pair would cost. */
typedef struct standing {
    choice best, second;
    float error, second_error;
} standing;

typedef struct pair_slot {
    bool live, locked;
    bool changed, has_new_link; /* since the last search_choices; the link is that to the next pair */
    bool is_stale;              /* its swatches */
} pair_slot;

enum { SOLID, WITH_HOLES, SHELF_COUNT };

typedef struct block_search {
    color_model model;
    level_table table;
    uint64_t random;

    size_t block_count;
    block *blocks;
    standing *standings;
    float *floors; /* the least error that each block can hope for */
    shelf shelves[SHELF_COUNT];
    match *matches; /* scratch for shelf_find */

    size_t pair_count;
    uint16_t *colors; /* two for each pair */
    pair_slot *slots;
    swatch *swatches; /* by choice */
} block_search;

/* Whether a choice's pairs are all there. */
bool is_live(const block_search *self, choice which);

/* Sets the limits of both shelves to the blocks' errors, or to their second errors. */
void set_limits(block_search *self, bool second);

/* Brings the swatches and errors up to date with the palette, and lets each block try what its neighbours chose. */
void review_choices(block_search *self);

/* After review_choices, lets every block try the choices that are new or changed. */
void search_choices(block_search *self);

/* Moves the pairs to where they serve their blocks best, and reviews the choices. */
void refit_pairs(block_search *self);

double total_error(const block_search *self);

/* Adds the most useful new pairs: up to `most_added` in empty slots, and others in place of pairs whose loss is
 * less than `boldness` times their gain. Reviews the choices. */
void trade_pairs(block_search *self, size_t most_added, size_t trials, float boldness);

size_t count_live(const block_search *self);

/* Closes the gaps between live pairs, as far as locked ones allow. The choices need a review afterwards. */
void pack_pairs(block_search *self);

#endif
