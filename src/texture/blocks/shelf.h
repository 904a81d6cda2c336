/* Blocks in an order that keeps similar ones together, so that those which a swatch might suit are found quickly. */
#ifndef TEXTURE_BLOCKS_SHELF_H
#define TEXTURE_BLOCKS_SHELF_H

#include "block.h"

typedef struct shelf {
    size_t first, count;  /* its blocks, within an array of all */
    struct rack *racks;   /* the bounds of 64 blocks each */
    struct group *groups; /* the clusters of four blocks each */
} shelf;

/* A block that a swatch shows with less error than its limit. */
typedef struct match {
    uint32_t block;
    float error;
} match;

/* Reorders blocks[first] to blocks[first + count - 1], and `tags` along with them. */
void shelf_init(shelf *self, block *blocks, uint32_t *tags, size_t first, size_t count);
void shelf_free(shelf *self);

/* Sets the error that a match must beat, for each block of the whole array. */
void shelf_set_limits(shelf *self, const block *blocks, const float *limits);

/* Lowers one block's limit. */
void shelf_lower_limit(shelf *self, size_t number, float limit);

/* Lists matches, and returns their number. It judges by clusters first, and so may overlook a narrow one. */
size_t shelf_find(const shelf *self, const block *blocks, const swatch *colors, match *matches);

#endif
