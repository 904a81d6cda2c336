/* Finds new pairs greedily. Blocks with a large error each make a "proposal": the colours that would suit them best.
 * A proposal's "gain" is the error that it would save over all blocks, and a pair's "loss" is the error that
 * dropping it would add. The proposals that gain most take empty slots, or those of the pairs with the least loss. */
#include "new_pairs.h"

#include "exact_mix.h"
#include "texture/search/sampling.h"

#define MOST_PUSH 0.7f    /* how far outside its outer clusters a first guess may lie, in their distance */
#define FLOOR_SHARE 0.5f  /* a block that has made a proposal is picked again about half as often */
#define THIRD_CHOICE 0.5f /* a guess at how much worse a block's third choice is than its second */

typedef struct proposal {
    uint16_t colors[4];
    unsigned mode;  /* for opaque blocks; those with transparency take 0 for 2, and 1 for 3 */
    bool is_exact;  /* it shows the block that made it without error */
    match *matches; /* the blocks that it would improve */
    size_t match_count;
    float gain; /* for each pair that it needs */
} proposal;

typedef struct proposal_pool {
    ARRAY(proposal) proposals;
    float *errors;     /* the blocks', with the proposals accepted so far */
    float *losses;     /* by pair: the error that dropping it would add */
    ranked *droppable; /* the pairs that may be dropped, cheapest first */
    size_t droppable_count, next_droppable;
} proposal_pool;

static size_t pairs_of(const proposal *self) { return mode_mixes(self->mode) ? 1 : 2; }
static unsigned mode_for(const proposal *self, bool has_transparency)
{
    return has_transparency ? self->mode % 2 : self->mode;
}

static void make_palettes(const block_search *search, const proposal *self, block_palette palettes[TREE_COUNT])
{
    for (int k = 0; k < TREE_COUNT; k++)
        block_palette_init(&palettes[k], &search->table, self->colors, mode_for(self, k == TRANSPARENT_TREE));
}

/* Fits a proposal to some blocks, and updates their errors. Returns whether it moved. */
static bool refine(const block_search *search, proposal *self, match *matches, size_t count)
{
    pair_sums sums[2];
    block_palette palettes[TREE_COUNT];
    bool moved = false;

    memset(sums, 0, sizeof sums);
    make_palettes(search, self, palettes);
    for (size_t i = 0; i < count; i++) {
        const block *one = &search->blocks[matches[i].block];
        add_to_sums(sums, one, &palettes[one->has_transparency], mode_for(self, one->has_transparency));
    }
    for (size_t pair = 0; pair < pairs_of(self); pair++)
        moved |= fit_pair(self->colors + 2 * pair, &sums[pair], &search->table);
    if (moved)
        make_palettes(search, self, palettes);
    for (size_t i = 0; i < count; i++) {
        const block *one = &search->blocks[matches[i].block];
        matches[i].error = block_error(one, &palettes[one->has_transparency]);
    }
    return moved;
}

/* Takes colours from a block's clusters. A mix starts from the outer two, pushed apart at random so that the block
 * does not always propose the same. Four plain colours are split into pairs in a random one of three ways. */
static proposal first_guess(block_search *search, const block *one, unsigned mode)
{
    static const int orders[3][4] = {{0, 3, 1, 2}, {0, 2, 1, 3}, {1, 3, 2, 0}};
    const int *order = orders[mode_mixes(mode) || one->has_transparency ? 0 : (int)(3 * next_random(&search->random))];
    proposal self = {.mode = mode};

    for (size_t k = 0; k < 2 * pairs_of(&self); k++) {
        const float *own = one->centroids[order[k]], *other = one->centroids[order[k ^ 1]];
        const float chance = (float)next_random(&search->random);
        const float push = mode_mixes(mode) ? chance * chance * chance * MOST_PUSH : 0;
        float rgb[3];
        for (int c = 0; c < 3; c++)
            rgb[c] = own[c] + push * (own[c] - other[c]);
        self.colors[k] = nearest_color(search->model, rgb);
    }
    return self;
}

static proposal fit_to_block(block_search *search, uint32_t number, unsigned mode, float *error)
{
    proposal self = first_guess(search, &search->blocks[number], mode);
    match own = {number, 0};

    if (refine(search, &self, &own, 1))
        refine(search, &self, &own, 1);
    *error = own.error;
    self.is_exact = own.error == 0;
    return self;
}

static void update_gain(proposal *self, const float *errors)
{
    float gain = 0;

    for (const match *found = self->matches; found < self->matches + self->match_count; found++)
        gain += MAX(errors[found->block] - found->error, 0);
    self->gain = gain / (float)pairs_of(self);
}

/* Finds the blocks that a proposal would improve, fits it to them, and adds it to the pool. */
static void submit(block_search *search, proposal_pool *pool, proposal self)
{
    block_palette palettes[TREE_COUNT];

    make_palettes(search, &self, palettes);
    for (int k = 0; k < TREE_COUNT; k++)
        self.match_count +=
            block_tree_find(&search->trees[k], search->blocks, &palettes[k], search->matches + self.match_count);
    if (self.match_count == 0)
        return;
    self.matches = allocate_copy(search->matches, self.match_count * sizeof *self.matches);
    if (self.match_count > 1 && !self.is_exact)
        refine(search, &self, self.matches, self.match_count);
    update_gain(&self, pool->errors);
    ARRAY_APPEND(pool->proposals, self);
}

/* Submits an exact mix if there is one. Otherwise it submits the better of modes 1 (`halves`) and 3 (`mixed`), and
 * mode 2 (`listed`) too if that is better still. */
static void propose_for(block_search *search, proposal_pool *pool, uint32_t number)
{
    float halves_error, mixed_error = NO_CHOICE_ERROR, listed_error;
    const proposal halves = fit_to_block(search, number, 1, &halves_error);
    const proposal mixed =
        search->blocks[number].has_transparency ? halves : fit_to_block(search, number, 3, &mixed_error);
    const proposal listed = fit_to_block(search, number, 2, &listed_error);

    proposal exact = {.is_exact = true};
    if (listed_error > 0 &&
        find_exact_mix(&search->blocks[number], &search->table, search->model, exact.colors, &exact.mode)) {
        submit(search, pool, exact);
        search->error_floors[number] = 0;
        return;
    }
    submit(search, pool, halves_error < mixed_error ? halves : mixed);
    mixed_error = MIN(mixed_error, halves_error);
    if (listed_error < mixed_error && search->pair_count > 1)
        submit(search, pool, listed);
    search->error_floors[number] = FLOOR_SHARE * MIN(MIN(mixed_error, listed_error), pool->errors[number]);
}

static void gather_proposals(block_search *search, proposal_pool *pool, size_t trials)
{
    float *shares = ALLOCATE(float, search->block_count);
    uint32_t *picked = ALLOCATE(uint32_t, trials);

    for (size_t i = 0; i < search->block_count; i++) {
        pool->errors[i] = search->assignments[i].error;
        shares[i] = MAX(pool->errors[i] - search->error_floors[i], 0);
    }
    set_limits(search, false);

    const size_t count = pick_weighted(shares, search->block_count, trials, &search->random, picked);
    for (size_t k = 0; k < count; k++)
        propose_for(search, pool, picked[k]);
    free(shares);
    free(picked);
}

static void add_loss(proposal_pool *pool, choice used, float loss)
{
    for (size_t pair = first_pair(used); used != NO_CHOICE && pair <= last_pair(used); pair++)
        pool->losses[pair] += loss;
}

static void rank_droppable(const block_search *search, proposal_pool *pool)
{
    for (const assignment *current = search->assignments; current < search->assignments + search->block_count;
         current++)
        add_loss(pool, current->best, current->second_error - current->error);
    for (size_t pair = 0; pair < search->pair_count; pair++)
        if (search->slots[pair].live && !search->slots[pair].locked)
            pool->droppable[pool->droppable_count++] = (ranked){pool->losses[pair], (uint32_t)pair};
    sort_ranked(pool->droppable, pool->droppable_count);
}

/* Blocks that used the pair now depend on their other choice, whose loss grows. */
static void drop_pair(block_search *search, proposal_pool *pool, size_t pair)
{
    search->slots[pair].live = false;
    for (const assignment *current = search->assignments; current < search->assignments + search->block_count;
         current++) {
        if (uses_pair(current->best, pair))
            add_loss(pool, current->second, THIRD_CHOICE * current->second_error);
        else if (uses_pair(current->second, pair))
            add_loss(pool, current->best, THIRD_CHOICE * current->second_error);
    }
}

/* Drops the next pair whose loss is below `price`. Returns false if there is none. */
static bool drop_one_below(block_search *search, proposal_pool *pool, float price)
{
    while (pool->next_droppable < pool->droppable_count && pool->droppable[pool->next_droppable].key < price) {
        const size_t pair = pool->droppable[pool->next_droppable++].item;
        if (pool->losses[pair] < price) {
            drop_pair(search, pool, pair);
            return true;
        }
    }
    return false;
}

/* Gains only fall as others are accepted, so a proposal that still leads after its gain is updated is the best. */
static proposal *best_proposal(proposal_pool *pool)
{
    for (;;) {
        proposal *best = NULL;
        for (size_t k = 0; k < pool->proposals.count; k++)
            if (pool->proposals.at[k].gain > (best ? best->gain : 0))
                best = &pool->proposals.at[k];
        if (!best)
            return NULL;

        const float before = best->gain;
        update_gain(best, pool->errors);
        if (best->gain >= before)
            return best;
    }
}

/* Returns the number of those accepted, which it lists. */
static size_t accept_proposals(block_search *search, proposal_pool *pool, size_t room, float loss_ratio,
                               proposal *accepted)
{
    size_t count = 0;

    for (proposal *best; (best = best_proposal(pool)) != NULL;) {
        const float price = loss_ratio * best->gain;
        best->gain = 0; /* so that it is not picked again */
        while (room < pairs_of(best) && drop_one_below(search, pool, price))
            room++;
        if (room == 0)
            break;
        if (room < pairs_of(best))
            continue;
        room -= pairs_of(best);
        for (const match *found = best->matches; found < best->matches + best->match_count; found++)
            pool->errors[found->block] = MIN(pool->errors[found->block], found->error);
        accepted[count++] = *best;
    }
    return count;
}

static void place_at(block_search *search, const proposal_pool *pool, const proposal *self, size_t pair)
{
    memcpy(search->colors + 2 * pair, self->colors, 2 * pairs_of(self) * sizeof *self->colors);
    for (size_t k = 0; k < pairs_of(self); k++)
        search->slots[pair + k] = (pair_slot){.live = true, .changed = true, .is_stale = true};
    for (const match *found = self->matches; found < self->matches + self->match_count; found++) {
        assignment *current = &search->assignments[found->block];
        if (found->error <= pool->errors[found->block]) {
            current->second = current->best == NO_CHOICE ? current->second : current->best;
            current->best = make_choice(pair, mode_for(self, search->blocks[found->block].has_transparency));
        }
    }
}

/* Those of two pairs go first, since they need two slots in a row. */
static void place_proposals(block_search *search, const proposal_pool *pool, const proposal *accepted, size_t count)
{
    for (size_t size = 2; size > 0; size--) {
        size_t pair = 0;
        for (const proposal *self = accepted; self < accepted + count; self++) {
            if (pairs_of(self) != size)
                continue;
            while (pair + size <= search->pair_count &&
                   (search->slots[pair].live || search->slots[pair + size - 1].live))
                pair++;
            if (pair + size > search->pair_count)
                break;
            place_at(search, pool, self, pair);
        }
    }
}

void add_new_pairs(block_search *search, size_t most_added, size_t trials, float loss_ratio)
{
    proposal_pool pool = {.errors = ALLOCATE(float, search->block_count),
                          .losses = ALLOCATE(float, search->pair_count),
                          .droppable = ALLOCATE(ranked, search->pair_count)};
    proposal *accepted = ALLOCATE(proposal, 2 * trials);
    size_t empty = 0;

    for (size_t pair = 0; pair < search->pair_count; pair++)
        empty += !search->slots[pair].live;
    gather_proposals(search, &pool, trials);
    rank_droppable(search, &pool);

    const size_t count = accept_proposals(search, &pool, MIN(empty, most_added), loss_ratio, accepted);
    pack_pairs(search);
    place_proposals(search, &pool, accepted, count);
    review_choices(search);

    for (size_t k = 0; k < pool.proposals.count; k++)
        free(pool.proposals.at[k].matches);
    free(pool.proposals.at);
    free(pool.errors);
    free(pool.losses);
    free(pool.droppable);
    free(accepted);
}
