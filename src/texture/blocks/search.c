/* The 4x4 search. The palette is a row of pairs, and any block may use any pair, or two in a row, in any mode. It is
 * grown and traded by trade.c, and between trades blocks choose again and pairs move to suit their blocks. */
#include "state.h"

enum { MOST_TRIALS = 2048, SMALL_PICTURE_TRADES = 20, MIDDLING_BLOCKS = 600 };

#define FIRST_BOLDNESS 6.0f /* it falls to 1 over the trades */

/* A block of the picture with its invisible texels zeroed, so that equal ones compare equal. */
typedef struct source_block {
    rgba looks[16];
    uint8_t weights[16];
    uint32_t number;
} source_block;

static int compare_content(const source_block *a, const source_block *b)
{
    return memcmp(a, b, offsetof(source_block, number));
}

static bool source_has_holes(const source_block *self) { return memchr(self->weights, 0, 16) != NULL; }

static int compare_sources(const void *a, const void *b)
{
    const int holes = source_has_holes(a) - source_has_holes(b);
    return holes ? holes : compare_content(a, b);
}

/* The blocks that show something, solid ones first and equal ones together. */
static size_t list_sources(texture_shape shape, const rgba *picture, const uint8_t *weights, source_block *sources)
{
    size_t count = 0;

    for (size_t number = 0; number < texel_count(shape) / 16; number++) {
        source_block one = {.number = (uint32_t)number};
        bool visible = false;
        for (unsigned place = 0; place < 16; place++) {
            const size_t texel = texel_of(shape, number, place);
            one.weights[place] = weights[texel];
            one.looks[place] = weights[texel] ? picture[texel] : (rgba){.alpha = 0};
            visible |= weights[texel] > 0;
        }
        if (visible)
            sources[count++] = one;
    }
    qsort(sources, count, sizeof *sources, compare_sources);
    return count;
}

static size_t count_copies(const source_block *sources, size_t first, size_t count)
{
    size_t end = first + 1;

    while (end < count && compare_content(&sources[first], &sources[end]) == 0)
        end++;
    return end - first;
}

/* Returns the first source of each block. */
static uint32_t *load_blocks(block_search *self, const source_block *sources, size_t count)
{
    uint32_t *firsts = NEW(uint32_t, count);
    size_t solid = 0;

    self->blocks = NEW(block, count);
    for (size_t first = 0, copies; first < count; first += copies) {
        copies = count_copies(sources, first, count);
        firsts[self->block_count] = (uint32_t)first;
        block_init(&self->blocks[self->block_count++], sources[first].looks, sources[first].weights, copies);
        solid += !source_has_holes(&sources[first]);
    }
    shelf_init(&self->shelves[SOLID], self->blocks, firsts, 0, solid);
    shelf_init(&self->shelves[WITH_HOLES], self->blocks, firsts, solid, self->block_count - solid);
    self->standings = NEW(standing, self->block_count);
    self->floors = NEW(float, self->block_count);
    self->matches = NEW(match, self->block_count + 1);
    for (size_t i = 0; i < self->block_count; i++) {
        self->standings[i] = (standing){.best = NO_CHOICE, .second = NO_CHOICE};
        self->floors[i] = self->blocks[i].spread;
    }
    return firsts;
}

/* Returns how many pairs may change. */
static size_t load_palette(block_search *self, const texture *from, const encode_job *job)
{
    size_t unlocked = 0;

    self->pair_count = MIN(palette_colors(from), MAX_4X4_COLORS) / 2;
    if (!job->locked)
        self->pair_count = MIN(self->pair_count, 2 * self->block_count + 1);
    self->colors = NEW(uint16_t, 2 * self->pair_count);
    self->slots = NEW(pair_slot, self->pair_count);
    self->swatches = NEW(swatch, 4 * self->pair_count);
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

static void settle(block_search *self)
{
    search_choices(self);
    refit_pairs(self);
}

static void grow(block_search *self, const encode_options *options)
{
    for (size_t live; (live = count_live(self)) < self->pair_count;) {
        const size_t added = MIN(2 + 3 * live, MOST_TRIALS / 2);
        const double before = total_error(self);
        note_round(options, (unsigned)live, 2 * (unsigned)self->pair_count);
        trade_pairs(self, added, MAX(added, 16), 0);
        settle(self);
        if (count_live(self) <= live + live / 64 && total_error(self) >= before * 0.9)
            break;
    }
}

/* A trade is a bet that refitting will pay for it, so the best palette so far is kept aside. */
typedef struct keepsake {
    double error;
    uint16_t *colors;
    pair_slot *slots;
    standing *standings;
} keepsake;

static void free_keepsake(keepsake *best)
{
    free(best->colors);
    free(best->slots);
    free(best->standings);
}

static void keep_if_best(const block_search *self, keepsake *best)
{
    const double error = total_error(self);

    if (best->colors && error >= best->error)
        return;
    free_keepsake(best);
    *best = (keepsake){error, copy_of(self->colors, 2 * self->pair_count * sizeof *self->colors),
                       copy_of(self->slots, self->pair_count * sizeof *self->slots),
                       copy_of(self->standings, self->block_count * sizeof *self->standings)};
}

static void restore(block_search *self, const keepsake *best)
{
    memcpy(self->colors, best->colors, 2 * self->pair_count * sizeof *self->colors);
    memcpy(self->standings, best->standings, self->block_count * sizeof *self->standings);
    for (size_t pair = 0; pair < self->pair_count; pair++) {
        self->slots[pair] = best->slots[pair];
        self->slots[pair].changed = self->slots[pair].is_stale = true;
    }
    review_choices(self);
}

/* Small pictures get more rounds: they cost little, and each pair matters more. */
static unsigned count_trades(const block_search *self, unsigned effort)
{
    return rounds_for(effort,
                      1 + (unsigned)(SMALL_PICTURE_TRADES * MIDDLING_BLOCKS / (self->block_count + MIDDLING_BLOCKS)));
}

static void trade(block_search *self, const encode_options *options)
{
    const unsigned rounds = count_trades(self, options->effort);
    keepsake best = {0};

    keep_if_best(self, &best);
    for (unsigned round = 0; round < rounds && best.error > 0; round++) {
        const float left = 1 - (float)round / (float)rounds;
        const size_t trials = MIN(16 + count_live(self) / 4, MOST_TRIALS);
        note_round(options, rounds + round, 2 * rounds);
        trade_pairs(self, self->pair_count, trials, 1 + (FIRST_BOLDNESS - 1) * left);
        settle(self);
        keep_if_best(self, &best);
    }
    restore(self, &best);
    free_keepsake(&best);
}

static void drop_unused(block_search *self)
{
    for (size_t pair = 0; pair < self->pair_count; pair++)
        self->slots[pair].live = self->slots[pair].locked;
    for (const standing *held = self->standings; held < self->standings + self->block_count; held++)
        self->slots[first_pair(held->best)].live = self->slots[last_pair(held->best)].live = true;
}

static void optimise(block_search *self, const encode_options *options)
{
    refit_pairs(self);
    grow(self, options);
    trade(self, options);
    settle(self);
    search_choices(self);
}

static void store_index(texture *out, size_t number, choice best)
{
    put_number(out->pieces[INDICES].data + 2 * number, first_pair(best) | choice_mode(best) << 14, 2);
}

static void free_search(block_search *self)
{
    for (int k = 0; k < SHELF_COUNT; k++)
        shelf_free(&self->shelves[k]);
    free(self->blocks);
    free(self->standings);
    free(self->floors);
    free(self->matches);
    free(self->colors);
    free(self->slots);
    free(self->swatches);
    free(self);
}

void search_blocks(texture *out, const encode_job *job, const uint8_t *weights)
{
    block_search *self = NEW(block_search, 1);
    source_block *sources = NEW(source_block, texel_count(out->shape) / 16);
    const size_t count = list_sources(out->shape, job->picture, weights, sources);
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
    for (size_t number = 0; number < texel_count(out->shape) / 16; number++)
        if (!job_keeps(job, texel_of(out->shape, number, 0)))
            store_index(out, number, make_choice(0, 1));
    for (size_t i = 0; i < self->block_count; i++)
        for (size_t k = count_copies(sources, firsts[i], count); k > 0; k--)
            store_index(out, sources[firsts[i] + k - 1].number, self->standings[i].best);
    free(sources);
    free(firsts);
    free_search(self);
}
