#include "shelf.h"

enum { GROUP = 4, BOX = 16, RACK = 64 };

struct group {
    points clusters[CLUSTERS];
    float limits[GROUP];
};

/* Four boxes of blocks, one to a lane: where their dark and light halves lie, and the least of weight / limit. */
struct rack {
    float low[2][3][4], high[2][3][4], strictness[2][4];
};

static float half_mass(const block *self, size_t half) { return self->masses[2 * half] + self->masses[2 * half + 1]; }

static float half_middle(const block *self, size_t half, size_t channel)
{
    const size_t k = 2 * half;

    if (!(half_mass(self, half) > 0))
        return self->middles[k][channel];
    return (self->masses[k] * self->middles[k][channel] + self->masses[k + 1] * self->middles[k + 1][channel]) /
           half_mass(self, half);
}

/* A k-d tree's order. Each part is split across its widest axis, at a power of two. */
/* NOLINTNEXTLINE(misc-no-recursion): the parts halve */
static void arrange(ranked *order, size_t count, const float (*places)[6])
{
    size_t widest = 0, half = GROUP;
    float most = 0;

    if (count <= GROUP)
        return;
    for (size_t axis = 0; axis < 6; axis++) {
        float mean = 0, scatter = 0;
        for (size_t i = 0; i < count; i++)
            mean += places[order[i].item][axis];
        mean /= (float)count;
        for (size_t i = 0; i < count; i++)
            scatter += (places[order[i].item][axis] - mean) * (places[order[i].item][axis] - mean);
        if (scatter > most) {
            most = scatter;
            widest = axis;
        }
    }
    for (size_t i = 0; i < count; i++)
        order[i].key = places[order[i].item][widest];
    sort_ranked(order, count);
    while (2 * half < count)
        half *= 2;
    arrange(order, half, places);
    arrange(order + half, count - half, places);
}

static void reorder(block *blocks, uint32_t *tags, size_t count)
{
    ranked *order = NEW(ranked, count);
    float(*places)[6] = new_array(count, sizeof *places);
    block *old_blocks = copy_of(blocks, count * sizeof *blocks);
    uint32_t *old_tags = copy_of(tags, count * sizeof *tags);

    for (size_t i = 0; i < count; i++) {
        order[i].item = (uint32_t)i;
        for (size_t axis = 0; axis < 6; axis++)
            places[i][axis] = half_middle(&blocks[i], axis / 3, axis % 3);
    }
    arrange(order, count, (const float(*)[6])places);
    for (size_t i = 0; i < count; i++) {
        blocks[i] = old_blocks[order[i].item];
        tags[i] = old_tags[order[i].item];
    }
    free(order);
    free(places);
    free(old_blocks);
    free(old_tags);
}

static void shelve(shelf *self, size_t i, const block *one)
{
    struct rack *rack = &self->racks[i / RACK];
    const size_t box = i % RACK / BOX;

    for (size_t k = 0; k < CLUSTERS; k++)
        set_point(&self->groups[i / GROUP].clusters[k], i % GROUP, one->middles[k], one->masses[k]);
    for (size_t axis = 0; axis < 6; axis++) {
        const float place = half_middle(one, axis / 3, axis % 3);
        float *low = &rack->low[axis / 3][axis % 3][box], *high = &rack->high[axis / 3][axis % 3][box];
        *low = i % BOX ? MIN(*low, place) : place;
        *high = i % BOX ? MAX(*high, place) : place;
    }
}

/* The places past the last block have a limit of 0, which nothing beats. */
void shelf_init(shelf *self, block *blocks, uint32_t *tags, size_t first, size_t count)
{
    const size_t racks = (count + RACK - 1) / RACK;

    *self = (shelf){first, count, NEW(struct rack, racks), NEW(struct group, racks * RACK / GROUP)};
    reorder(blocks + first, tags + first, count);
    for (size_t i = 0; i < count; i++)
        shelve(self, i, &blocks[first + i]);
}

void shelf_free(shelf *self)
{
    free(self->racks);
    free(self->groups);
}

void shelf_lower_limit(shelf *self, size_t number, float limit)
{
    const size_t i = number - self->first;

    self->groups[i / GROUP].limits[i % GROUP] = limit;
}

void shelf_set_limits(shelf *self, const block *blocks, const float *limits)
{
    for (size_t i = 0; i < self->count; i++) {
        const size_t number = self->first + i;
        shelf_lower_limit(self, number, limits[number]);
        for (size_t half = 0; half < 2; half++) {
            float *least = &self->racks[i / RACK].strictness[half][i % RACK / BOX];
            const float strictness = half_mass(&blocks[number], half) / MAX(limits[number], 1);
            *least = i % BOX ? MIN(*least, strictness) : strictness;
        }
    }
}

/* A bit for each box that is near enough. No look lies outside the swatch's own box, and the measure of error is
 * at least 3r² + 4g² + 2b². */
static int near_boxes(const struct rack *rack, const swatch *colors)
{
    static const float scales[3] = {3, 4, 2};
    lanes total = LANES(setzero)();

    for (int half = 0; half < 2; half++) {
        lanes error = LANES(setzero)();
        for (int c = 0; c < 3; c++) {
            const lanes below = LANES(sub)(LANES(set1)(colors->low[c]), LANES(loadu)(rack->high[half][c]));
            const lanes above = LANES(sub)(LANES(loadu)(rack->low[half][c]), LANES(set1)(colors->high[c]));
            const lanes gap = LANES(max)(LANES(max)(below, above), LANES(setzero)());
            error = LANES(add)(error, LANES(mul)(LANES(mul)(gap, gap), LANES(set1)(scales[c])));
        }
        total = LANES(add)(total, LANES(mul)(error, LANES(loadu)(rack->strictness[half])));
    }
    return LANES(movemask)(LANES(cmplt)(total, LANES(set1)(1)));
}

/* A bit for each block whose clusters are near enough. The outer two rule most blocks out. */
static int near_blocks(const struct group *group, const swatch *colors)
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

size_t shelf_find(const shelf *self, const block *blocks, const swatch *given, match *matches)
{
    const swatch colors = *given; /* so that it stays in registers while matches are stored */
    size_t found = 0;

    for (size_t rack = 0; rack * RACK < self->count; rack++) {
        for (int boxes = near_boxes(&self->racks[rack], &colors); boxes; boxes &= boxes - 1) {
            const size_t start = rack * RACK + lowest_bit(boxes) * BOX;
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
