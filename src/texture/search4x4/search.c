/* The outer loop of the 4x4 encoder: pixels in, palette and block indices out. Start reading at search_4x4_palette.
 *
 * A block's index addresses the palette in "pairs" of entries. Modes 1 and 3 use one pair, and modes 0 and 2 use two
 * in a row. Any block may use any pair, so the search is for pairs that many blocks can share. Each round:
 *
 * 1. adds new pairs, in empty slots or in place of the least useful (new_pairs.h);
 * 2. lets every block choose its best pair and mode (search_choices in assignment.h);
 * 3. moves each pair's colours to suit the blocks that chose it (refit_pairs, likewise).
 *
 * Rounds first grow the palette to its limit, and then replace pairs. block.h has the arithmetic, and block_tree.h
 * finds the blocks that a pair suits without trying all. */
#include "search.h"

#include "new_pairs.h"
#include "texture/search/sampling.h"

enum { MOST_TRIALS = 2048, SMALL_PICTURE_ROUNDS = 20, HALF_ROUNDS_BLOCKS = 600 };

/* The `loss_ratio` of add_new_pairs in the first round of replacing. It falls towards 1 in the last. */
#define FIRST_LOSS_RATIO 6.0f

/* A block of the picture with its invisible texels zeroed, so that equal ones compare equal. */
typedef struct picture_block {
    rgba rgb[16];
    uint8_t weights[16];
    uint32_t number; /* in the texture, row by row */
} picture_block;

static int compare_content(const picture_block *a, const picture_block *b)
{
    return memcmp(a, b, offsetof(picture_block, number));
}

static bool source_has_transparency(const picture_block *self) { return memchr(self->weights, 0, 16) != NULL; }

static int compare_sources(const void *a, const void *b)
{
    const int order = source_has_transparency(a) - source_has_transparency(b);
    return order ? order : compare_content(a, b);
}

/* Lists the blocks that have a texel to encode, opaque ones first and equal ones together. Returns their number. */
static size_t list_sources(texture_desc desc, const rgba *pixels, const uint8_t *weights, picture_block *sources)
{
    size_t count = 0;

    for (size_t number = 0; number < texel_count(desc) / 16; number++) {
        picture_block one = {.number = (uint32_t)number};
        bool visible = false;
        for (unsigned position = 0; position < 16; position++) {
            const size_t texel = texel_of(desc, number, position);
            one.weights[position] = weights[texel];
            one.rgb[position] = weights[texel] ? pixels[texel] : (rgba){.alpha = 0};
            visible |= weights[texel] > 0;
        }
        if (visible)
            sources[count++] = one;
    }
    qsort(sources, count, sizeof *sources, compare_sources);
    return count;
}

static size_t count_copies(const picture_block *sources, size_t first, size_t count)
{
    size_t end = first + 1;

    while (end < count && compare_content(&sources[first], &sources[end]) == 0)
        end++;
    return end - first;
}

/* Makes one `block` of each set of equal sources. Returns, for each block, where its set starts in `sources`. */
static uint32_t *load_blocks(block_search *self, const picture_block *sources, size_t count)
{
    uint32_t *firsts = ALLOCATE(uint32_t, count);
    size_t opaque = 0;

    self->blocks = ALLOCATE(block, count);
    for (size_t first = 0, copies; first < count; first += copies) {
        copies = count_copies(sources, first, count);
        firsts[self->block_count] = (uint32_t)first;
        block_init(&self->blocks[self->block_count++], sources[first].rgb, sources[first].weights, copies);
        opaque += !source_has_transparency(&sources[first]);
    }
    block_tree_init(&self->trees[OPAQUE_TREE], self->blocks, firsts, 0, opaque);
    block_tree_init(&self->trees[TRANSPARENT_TREE], self->blocks, firsts, opaque, self->block_count - opaque);
    self->assignments = ALLOCATE(assignment, self->block_count);
    self->error_floors = ALLOCATE(float, self->block_count);
    self->matches = ALLOCATE(match, self->block_count + 1);
    for (size_t i = 0; i < self->block_count; i++) {
        self->assignments[i] = (assignment){.best = NO_CHOICE, .second = NO_CHOICE};
        self->error_floors[i] = self->blocks[i].cluster_error;
    }
    return firsts;
}

/* A new palette starts with one live pair, and an edited one with all. Returns how many pairs may change. */
static size_t load_palette(block_search *self, const texture *from, const encode_job *job)
{
    size_t unlocked = 0;

    self->pair_count = MIN(palette_colors(from), MAX_4X4_COLORS) / 2;
    if (!job->locked)
        self->pair_count = MIN(self->pair_count, 2 * self->block_count + 1);
    self->colors = ALLOCATE(uint16_t, 2 * self->pair_count);
    self->slots = ALLOCATE(pair_slot, self->pair_count);
    self->palettes = ALLOCATE(block_palette, 4 * self->pair_count);
    for (size_t pair = 0; pair < self->pair_count; pair++) {
        const bool locked = job_locks(job, 2 * pair) || job_locks(job, 2 * pair + 1);
        self->slots[pair] =
            (pair_slot){.live = job->locked || pair == 0, .locked = locked, .changed = true, .is_stale = true};
        for (size_t entry = 2 * pair; entry < 2 * pair + 2; entry++)
            self->colors[entry] = palette_color(from, entry);
        unlocked += !locked;
    }
    return unlocked;
}

static void choose_and_refit(block_search *self)
{
    search_choices(self);
    refit_pairs(self);
}

/* Fills empty slots, about quadrupling the palette in each round, until it is full or new pairs no longer help. */
static void grow(block_search *self, const encode_options *options)
{
    for (size_t live; (live = count_live(self)) < self->pair_count;) {
        const size_t added = MIN(2 + 3 * live, MOST_TRIALS / 2);
        const double before = total_error(self);
        report_round(options, (unsigned)live, 2 * (unsigned)self->pair_count);
        add_new_pairs(self, added, MAX(added, 16), 0);
        choose_and_refit(self);
        if (count_live(self) <= live + live / 64 && total_error(self) >= before * 0.9)
            break;
    }
}

/* Replacing pairs can raise the error, even after refitting, so the best palette so far is kept aside. */
typedef struct snapshot {
    double error;
    uint16_t *colors;
    pair_slot *slots;
    assignment *assignments;
} snapshot;

static void free_snapshot(snapshot *best)
{
    free(best->colors);
    free(best->slots);
    free(best->assignments);
}

static void keep_if_best(const block_search *self, snapshot *best)
{
    const double error = total_error(self);

    if (best->colors && error >= best->error)
        return;
    free_snapshot(best);
    *best = (snapshot){error, allocate_copy(self->colors, 2 * self->pair_count * sizeof *self->colors),
                       allocate_copy(self->slots, self->pair_count * sizeof *self->slots),
                       allocate_copy(self->assignments, self->block_count * sizeof *self->assignments)};
}

static void restore(block_search *self, const snapshot *best)
{
    memcpy(self->colors, best->colors, 2 * self->pair_count * sizeof *self->colors);
    memcpy(self->assignments, best->assignments, self->block_count * sizeof *self->assignments);
    for (size_t pair = 0; pair < self->pair_count; pair++) {
        self->slots[pair] = best->slots[pair];
        self->slots[pair].changed = self->slots[pair].is_stale = true;
    }
    review_choices(self);
}

/* Small pictures get more rounds: they cost little, and each pair matters more. */
static unsigned count_rounds(const block_search *self, unsigned effort)
{
    return rounds_for(
        effort, 1 + (unsigned)(SMALL_PICTURE_ROUNDS * HALF_ROUNDS_BLOCKS / (self->block_count + HALF_ROUNDS_BLOCKS)));
}

static void replace_pairs(block_search *self, const encode_options *options)
{
    const unsigned rounds = count_rounds(self, options->effort);
    snapshot best = {0};

    keep_if_best(self, &best);
    for (unsigned round = 0; round < rounds && best.error > 0; round++) {
        const float left = 1 - (float)round / (float)rounds;
        const size_t trials = MIN(16 + count_live(self) / 4, MOST_TRIALS);
        report_round(options, rounds + round, 2 * rounds);
        add_new_pairs(self, self->pair_count, trials, 1 + (FIRST_LOSS_RATIO - 1) * left);
        choose_and_refit(self);
        keep_if_best(self, &best);
    }
    restore(self, &best);
    free_snapshot(&best);
}

static void drop_unused(block_search *self)
{
    for (size_t pair = 0; pair < self->pair_count; pair++)
        self->slots[pair].live = self->slots[pair].locked;
    for (const assignment *current = self->assignments; current < self->assignments + self->block_count; current++)
        self->slots[first_pair(current->best)].live = self->slots[last_pair(current->best)].live = true;
}

static void optimise(block_search *self, const encode_options *options)
{
    refit_pairs(self);
    grow(self, options);
    replace_pairs(self, options);
    choose_and_refit(self);
    search_choices(self);
}

static void store_index(texture *out, size_t number, choice best)
{
    set_block_index(out, number, (block_index){2 * first_pair(best), choice_mode(best)});
}

static void free_search(block_search *self)
{
    for (int k = 0; k < TREE_COUNT; k++)
        block_tree_free(&self->trees[k]);
    free(self->blocks);
    free(self->assignments);
    free(self->error_floors);
    free(self->matches);
    free(self->colors);
    free(self->slots);
    free(self->palettes);
    free(self);
}

void search_4x4_palette(texture *out, const encode_job *job, const uint8_t *weights)
{
    block_search *self = ALLOCATE(block_search, 1);
    picture_block *sources = ALLOCATE(picture_block, texel_count(out->desc) / 16);
    const size_t count = list_sources(out->desc, job->pixels, weights, sources);
    uint32_t *firsts = load_blocks(self, sources, count);
    const size_t unlocked = load_palette(self, out, job);

    self->model = job->options.model;
    level_table_init(&self->table, self->model);
    review_choices(self);
    search_choices(self);
    if (unlocked > 0 && count > 0)
        optimise(self, &job->options);
    drop_unused(self);
    if (!job->locked)
        pack_pairs(self);

    for (size_t entry = 0; entry < 2 * self->pair_count; entry++)
        if (self->slots[entry / 2].live)
            set_palette_color(out, entry, self->colors[entry]);
    /* Wholly invisible blocks were not searched. They get mode 1, which has a transparent code. */
    for (size_t number = 0; number < texel_count(out->desc) / 16; number++)
        if (!job_keeps(job, texel_of(out->desc, number, 0)))
            store_index(out, number, make_choice(0, 1));
    for (size_t i = 0; i < self->block_count; i++)
        for (size_t k = count_copies(sources, firsts[i], count); k > 0; k--)
            store_index(out, sources[firsts[i] + k - 1].number, self->assignments[i].best);
    free(sources);
    free(firsts);
    free_search(self);
}
