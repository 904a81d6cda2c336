/* The index of block_tree.h. A block's key has six axes: the RGB of its dark half (clusters 0 and 1) and of its
 * light half (2 and 3). Blocks are sorted into the order of a k-d tree over the keys, so that neighbours are alike.
 * A query then has three stages:
 *
 * 1. A "box" bounds the keys of 16 blocks. The four boxes of a node are tested at once.
 * 2. A "group" has the clusters of 4 blocks, which are tested at once.
 * 3. A block that passes both is compared texel by texel. */
#include "block_tree.h"

#include "texture/search/sampling.h"

enum { GROUP = 4, BOX = 16, NODE = 64 };

struct group {
    points clusters[CLUSTERS];
    float limits[GROUP];
};

/* Four boxes, one in each lane. `low` and `high` are by half, channel and lane. `strictness` is by half and lane:
 * the least weight / limit of the box's blocks, so none can match if squared distance × strictness reaches 1. */
struct node {
    float low[2][3][4], high[2][3][4], strictness[2][4];
};

static float half_weight(const block *self, size_t half)
{
    return self->cluster_weights[2 * half] + self->cluster_weights[2 * half + 1];
}

static float half_centroid(const block *self, size_t half, size_t channel)
{
    const size_t k = 2 * half;

    if (!(half_weight(self, half) > 0))
        return self->centroids[k][channel];
    return (self->cluster_weights[k] * self->centroids[k][channel] +
            self->cluster_weights[k + 1] * self->centroids[k + 1][channel]) /
           half_weight(self, half);
}

/* Sorts into a k-d tree's order. Each range is split across its axis of greatest variance, at a power of two, so
 * that groups and boxes are subtrees. */
/* NOLINTNEXTLINE(misc-no-recursion): the ranges halve */
static void sort_kd(ranked *order, size_t count, const float (*keys)[6])
{
    size_t widest = 0, half = GROUP;
    float most = 0;

    if (count <= GROUP)
        return;
    for (size_t axis = 0; axis < 6; axis++) {
        float mean = 0, scatter = 0;
        for (size_t i = 0; i < count; i++)
            mean += keys[order[i].item][axis];
        mean /= (float)count;
        for (size_t i = 0; i < count; i++)
            scatter += (keys[order[i].item][axis] - mean) * (keys[order[i].item][axis] - mean);
        if (scatter > most) {
            most = scatter;
            widest = axis;
        }
    }
    for (size_t i = 0; i < count; i++)
        order[i].key = keys[order[i].item][widest];
    sort_ranked(order, count);
    while (2 * half < count)
        half *= 2;
    sort_kd(order, half, keys);
    sort_kd(order + half, count - half, keys);
}

static void reorder(block *blocks, uint32_t *tags, size_t count)
{
    ranked *order = ALLOCATE(ranked, count);
    float(*keys)[6] = allocate_items(count, sizeof *keys);
    block *old_blocks = allocate_copy(blocks, count * sizeof *blocks);
    uint32_t *old_tags = allocate_copy(tags, count * sizeof *tags);

    for (size_t i = 0; i < count; i++) {
        order[i].item = (uint32_t)i;
        for (size_t axis = 0; axis < 6; axis++)
            keys[i][axis] = half_centroid(&blocks[i], axis / 3, axis % 3);
    }
    sort_kd(order, count, (const float(*)[6])keys);
    for (size_t i = 0; i < count; i++) {
        blocks[i] = old_blocks[order[i].item];
        tags[i] = old_tags[order[i].item];
    }
    free(order);
    free(keys);
    free(old_blocks);
    free(old_tags);
}

static void add_to_tree(block_tree *self, size_t i, const block *one)
{
    struct node *node = &self->nodes[i / NODE];
    const size_t box = i % NODE / BOX;

    for (size_t k = 0; k < CLUSTERS; k++)
        set_point(&self->groups[i / GROUP].clusters[k], i % GROUP, one->centroids[k], one->cluster_weights[k]);
    for (size_t axis = 0; axis < 6; axis++) {
        const float key = half_centroid(one, axis / 3, axis % 3);
        float *low = &node->low[axis / 3][axis % 3][box], *high = &node->high[axis / 3][axis % 3][box];
        *low = i % BOX ? MIN(*low, key) : key;
        *high = i % BOX ? MAX(*high, key) : key;
    }
}

/* The lanes past the last block have a limit of 0, which nothing beats. */
void block_tree_init(block_tree *self, block *blocks, uint32_t *tags, size_t first, size_t count)
{
    const size_t nodes = (count + NODE - 1) / NODE;

    *self = (block_tree){first, count, ALLOCATE(struct node, nodes), ALLOCATE(struct group, nodes * NODE / GROUP)};
    reorder(blocks + first, tags + first, count);
    for (size_t i = 0; i < count; i++)
        add_to_tree(self, i, &blocks[first + i]);
}

void block_tree_free(block_tree *self)
{
    free(self->nodes);
    free(self->groups);
}

void block_tree_lower_limit(block_tree *self, size_t number, float limit)
{
    const size_t i = number - self->first;

    self->groups[i / GROUP].limits[i % GROUP] = limit;
}

void block_tree_set_limits(block_tree *self, const block *blocks, const float *limits)
{
    for (size_t i = 0; i < self->count; i++) {
        const size_t number = self->first + i;
        block_tree_lower_limit(self, number, limits[number]);
        for (size_t half = 0; half < 2; half++) {
            float *least = &self->nodes[i / NODE].strictness[half][i % NODE / BOX];
            const float strictness = half_weight(&blocks[number], half) / MAX(limits[number], 1);
            *least = i % BOX ? MIN(*least, strictness) : strictness;
        }
    }
}

/* A bit for each box that may hold a match. It bounds the error from below: no colour lies outside the palette's own
 * box, and 3r² + 5g² - 2gb + 3b² = 3r² + 4g² + 2b² + (g - b)². */
static int near_boxes(const struct node *node, const block_palette *colors)
{
    static const float scales[3] = {3, 4, 2};
    lanes total = LANES(setzero)();

    for (int half = 0; half < 2; half++) {
        lanes error = LANES(setzero)();
        for (int c = 0; c < 3; c++) {
            const lanes below = LANES(sub)(LANES(set1)(colors->low[c]), LANES(loadu)(node->high[half][c]));
            const lanes above = LANES(sub)(LANES(loadu)(node->low[half][c]), LANES(set1)(colors->high[c]));
            const lanes gap = LANES(max)(LANES(max)(below, above), LANES(setzero)());
            error = LANES(add)(error, LANES(mul)(LANES(mul)(gap, gap), LANES(set1)(scales[c])));
        }
        total = LANES(add)(total, LANES(mul)(error, LANES(loadu)(node->strictness[half])));
    }
    return LANES(movemask)(LANES(cmplt)(total, LANES(set1)(1)));
}

/* A bit for each block whose clusters are within its limit. The darkest and the lightest rule most blocks out. */
static int near_blocks(const struct group *group, const block_palette *colors)
{
    const lanes limits = LANES(loadu)(group->limits);
    lanes error = LANES(add)(points_error(&group->clusters[0], colors), points_error(&group->clusters[3], colors));

    if (!LANES(movemask)(LANES(cmplt)(error, limits)))
        return 0;
    error = LANES(add)(error, points_error(&group->clusters[1], colors));
    error = LANES(add)(error, points_error(&group->clusters[2], colors));
    return LANES(movemask)(LANES(cmplt)(error, limits));
}

static size_t lowest_bit(int bits) { return (size_t)__builtin_ctz((unsigned)bits); }

size_t block_tree_find(const block_tree *self, const block *blocks, const block_palette *given, match *matches)
{
    const block_palette colors = *given; /* so that it stays in registers while matches are stored */
    size_t found = 0;

    /* The inner loops go through the set bits of a mask: `bits &= bits - 1` clears the lowest. */
    for (size_t node = 0; node * NODE < self->count; node++) {
        for (int boxes = near_boxes(&self->nodes[node], &colors); boxes; boxes &= boxes - 1) {
            const size_t start = node * NODE + lowest_bit(boxes) * BOX;
            int near = 0;
            for (int k = 0; k < BOX / GROUP; k++)
                near |= near_blocks(&self->groups[start / GROUP + (size_t)k], &colors) << GROUP * k;
            for (; near; near &= near - 1) {
                const size_t i = start + lowest_bit(near);
                const float error = block_error(&blocks[self->first + i], &colors);
                matches[found] = (match){(uint32_t)(self->first + i), error};
                found += error < self->groups[i / GROUP].limits[i % GROUP];
            }
        }
    }
    return found;
}
