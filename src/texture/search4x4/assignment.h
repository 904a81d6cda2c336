/* The state of a 4x4 search: the palette so far, and which pair and mode each block is assigned. Its functions
 * reassign blocks after the palette changes, and refit the palette to the blocks. search.c and new_pairs.c call
 * them. */
#ifndef TEXTURE_SEARCH4X4_ASSIGNMENT_H
#define TEXTURE_SEARCH4X4_ASSIGNMENT_H

#include "block_tree.h"

/* A block's index while searching: 4 × its first pair + its mode. */
typedef uint32_t choice;

#define NO_CHOICE UINT32_MAX
#define NO_CHOICE_ERROR 1e18f

static inline choice make_choice(size_t pair, unsigned mode) { return (choice)(4 * pair + mode); }
static inline unsigned choice_mode(choice self) { return self % 4; }
static inline size_t first_pair(choice self) { return self / 4; }
static inline size_t last_pair(choice self) { return self / 4 + !mode_mixes(choice_mode(self)); }
static inline bool uses_pair(choice self, size_t pair) { return first_pair(self) <= pair && pair <= last_pair(self); }

/* A block's best choice, and the best that shares no pair with that. The difference between their errors is what
 * dropping one of the best's pairs would cost. */
typedef struct assignment {
    choice best, second;
    float error, second_error;
} assignment;

/* The state of one pair of the palette. */
typedef struct pair_slot {
    bool live;              /* it has colours, which blocks may choose */
    bool locked;            /* its colours must stay as they are, and where they are */
    bool changed;           /* its colours, since the last search_choices */
    bool has_new_neighbour; /* since then another pair follows it, which matters in modes 0 and 2 */
    bool is_stale;          /* its block_palettes must be made again */
} pair_slot;

/* Blocks with transparent texels have a tree of their own, since they can use only modes 0 and 1. A block's
 * has_transparency is its tree's number. */
enum { OPAQUE_TREE, TRANSPARENT_TREE, TREE_COUNT };

typedef struct block_search {
    color_model model;
    level_table table;
    uint64_t random;

    size_t block_count;
    block *blocks;
    assignment *assignments;
    float *error_floors; /* by block: an estimate of the least error that it can have */
    block_tree trees[TREE_COUNT];
    match *matches; /* scratch for block_tree_find */

    size_t pair_count;
    uint16_t *colors; /* two for each pair */
    pair_slot *slots;
    block_palette *palettes; /* by choice */
} block_search;

/* Whether a choice's pairs are all live. NO_CHOICE is not. */
bool is_live(const block_search *self, choice which);

/* Sets the limits of both trees to the blocks' errors, or to their second errors. */
void set_limits(block_search *self, bool second);

/* Brings the block palettes and the errors up to date with the colours. A block that is left without a second choice
 * tries those of its neighbours in the tree. */
void review_choices(block_search *self);

/* After review_choices, lets every block try the choices that are new or changed. */
void search_choices(block_search *self);

/* Fits each unlocked pair to the blocks whose best choice uses it, and reviews the choices. */
void refit_pairs(block_search *self);

double total_error(const block_search *self);

size_t count_live(const block_search *self);

/* Closes the gaps between live pairs, as far as locked ones allow. The choices need a review afterwards. */
void pack_pairs(block_search *self);

#endif
