/* A spatial index of blocks: given four colours, it finds the blocks that they show with less error than each
 * block's limit, without trying all. assignment.c and new_pairs.c query it. */
#ifndef TEXTURE_SEARCH4X4_BLOCK_TREE_H
#define TEXTURE_SEARCH4X4_BLOCK_TREE_H

#include "block.h"

typedef struct block_tree {
    size_t first, count;  /* its blocks, within an array of all */
    struct node *nodes;   /* the bounding boxes of 64 blocks each */
    struct group *groups; /* the clusters of four blocks each */
} block_tree;

/* A block, by its number in the whole array, and its error with the colours that were looked up. */
typedef struct match {
    uint32_t block;
    float error;
} match;

/* Indexes blocks[first] to blocks[first + count - 1]. It reorders them, and `tags` along with them. */
void block_tree_init(block_tree *self, block *blocks, uint32_t *tags, size_t first, size_t count);
void block_tree_free(block_tree *self);

/* Sets the error that a match must beat, for each block of the whole array. */
void block_tree_set_limits(block_tree *self, const block *blocks, const float *limits);

/* Lowers one block's limit. */
void block_tree_lower_limit(block_tree *self, size_t number, float limit);

/* Lists matches, and returns their number; `matches` needs room for one more. It judges by clusters first, and so
 * may overlook a block that is only just within its limit. */
size_t block_tree_find(const block_tree *self, const block *blocks, const block_palette *colors, match *matches);

#endif
