/* New pairs for the palette. Badly served blocks propose their own ideal colours, each proposal is weighed against
 * all blocks, and the best take empty slots or those of the pairs that would be missed least. */
#include "state.h"

#define MOST_PUSH 0.7f    /* how far beyond a block's outer clusters a mix may start, in their distance */
#define FLOOR_SHARE 0.5f  /* a block that has had its turn is picked again about half as often */
#define THIRD_CHOICE 0.5f /* a guess at how much worse a block's third choice is than its second */

typedef struct proposal {
    uint16_t colors[4];
    unsigned mode; /* for solid blocks; those with holes take its counterpart */
    bool is_exact; /* for the block that made it */
    match *matches;
    size_t match_count;
    float gain; /* for each pair that it needs */
} proposal;

typedef struct market {
    proposal *proposals;
    size_t count;
    float *errors;   /* the blocks', with the proposals accepted so far */
    float *losses;   /* by pair: the error that dropping it would add */
    ranked *victims; /* the pairs that may be dropped, cheapest first */
    size_t victim_count, next_victim;
} market;

static size_t pairs_of(const proposal *self) { return mode_mixes(self->mode) ? 1 : 2; }
static unsigned mode_for(const proposal *self, bool has_holes) { return has_holes ? self->mode % 2 : self->mode; }

static void make_swatches(const block_search *search, const proposal *self, swatch swatches[SHELF_COUNT])
{
    for (int k = 0; k < SHELF_COUNT; k++)
        swatch_init(&swatches[k], &search->table, self->colors, mode_for(self, k == WITH_HOLES));
}

/* Fits a proposal to some blocks, and updates their errors. Returns whether it moved. */
static bool refine(const block_search *search, proposal *self, match *matches, size_t count)
{
    pair_sums sums[2];
    swatch swatches[SHELF_COUNT];
    bool moved = false;

    memset(sums, 0, sizeof sums);
    make_swatches(search, self, swatches);
    for (size_t i = 0; i < count; i++) {
        const block *one = &search->blocks[matches[i].block];
        add_to_sums(sums, one, &swatches[one->has_holes], mode_for(self, one->has_holes));
    }
    for (size_t pair = 0; pair < pairs_of(self); pair++)
        moved |= fit_pair(self->colors + 2 * pair, &sums[pair], &search->table);
    if (moved)
        make_swatches(search, self, swatches);
    for (size_t i = 0; i < count; i++) {
        const block *one = &search->blocks[matches[i].block];
        matches[i].error = block_error(one, &swatches[one->has_holes]);
    }
    return moved;
}

/* Mixed colours start from the outer clusters, pushed apart by chance so that a block does not repeat itself. */
static proposal sketch(block_search *search, const block *one, unsigned mode)
{
    static const int orders[3][4] = {{0, 3, 1, 2}, {0, 2, 1, 3}, {1, 3, 2, 0}};
    const int *order = orders[mode_mixes(mode) || one->has_holes ? 0 : (int)(3 * next_random(&search->random))];
    proposal self = {.mode = mode};

    for (size_t k = 0; k < 2 * pairs_of(&self); k++) {
        const float *own = one->middles[order[k]], *other = one->middles[order[k ^ 1]];
        const float chance = (float)next_random(&search->random);
        const float push = mode_mixes(mode) ? chance * chance * chance * MOST_PUSH : 0;
        float look[3];
        for (int c = 0; c < 3; c++)
            look[c] = own[c] + push * (own[c] - other[c]);
        self.colors[k] = nearest_color(search->model, look);
    }
    return self;
}

static proposal fit_to_block(block_search *search, uint32_t number, unsigned mode, float *error)
{
    proposal self = sketch(search, &search->blocks[number], mode);
    match own = {number, 0};

    if (refine(search, &self, &own, 1))
        refine(search, &self, &own, 1);
    *error = own.error;
    self.is_exact = own.error == 0;
    return self;
}

static void weigh(proposal *self, const float *errors)
{
    float gain = 0;

    for (const match *found = self->matches; found < self->matches + self->match_count; found++)
        gain += MAX(errors[found->block] - found->error, 0);
    self->gain = gain / (float)pairs_of(self);
}

static void submit(block_search *search, market *offers, proposal self)
{
    swatch swatches[SHELF_COUNT];

    make_swatches(search, &self, swatches);
    for (int k = 0; k < SHELF_COUNT; k++)
        self.match_count +=
            shelf_find(&search->shelves[k], search->blocks, &swatches[k], search->matches + self.match_count);
    if (self.match_count == 0)
        return;
    self.matches = copy_of(search->matches, self.match_count * sizeof *self.matches);
    if (self.match_count > 1 && !self.is_exact)
        refine(search, &self, self.matches, self.match_count);
    weigh(&self, offers->errors);
    APPEND(offers->proposals, offers->count, self);
}

static void propose_for(block_search *search, market *offers, uint32_t number)
{
    float halves_error, mixed_error = NO_CHOICE_ERROR, listed_error;
    const proposal halves = fit_to_block(search, number, 1, &halves_error);
    const proposal mixed = search->blocks[number].has_holes ? halves : fit_to_block(search, number, 3, &mixed_error);
    const proposal listed = fit_to_block(search, number, 2, &listed_error);

    proposal exact = {.is_exact = true};
    if (listed_error > 0 &&
        find_exact_mix(&search->blocks[number], &search->table, search->model, exact.colors, &exact.mode)) {
        submit(search, offers, exact);
        search->floors[number] = 0;
        return;
    }
    submit(search, offers, halves_error < mixed_error ? halves : mixed);
    mixed_error = MIN(mixed_error, halves_error);
    if (listed_error < mixed_error && search->pair_count > 1)
        submit(search, offers, listed);
    search->floors[number] = FLOOR_SHARE * MIN(MIN(mixed_error, listed_error), offers->errors[number]);
}

static void gather_proposals(block_search *search, market *offers, size_t trials)
{
    float *shares = NEW(float, search->block_count);
    uint32_t *picked = NEW(uint32_t, trials);

    for (size_t i = 0; i < search->block_count; i++) {
        offers->errors[i] = search->standings[i].error;
        shares[i] = MAX(offers->errors[i] - search->floors[i], 0);
    }
    set_limits(search, false);

    const size_t count = pick_by_share(shares, search->block_count, trials, &search->random, picked);
    for (size_t k = 0; k < count; k++)
        propose_for(search, offers, picked[k]);
    free(shares);
    free(picked);
}

static void add_loss(market *offers, choice used, float loss)
{
    for (size_t pair = first_pair(used); used != NO_CHOICE && pair <= last_pair(used); pair++)
        offers->losses[pair] += loss;
}

static void rank_victims(const block_search *search, market *offers)
{
    for (const standing *held = search->standings; held < search->standings + search->block_count; held++)
        add_loss(offers, held->best, held->second_error - held->error);
    for (size_t pair = 0; pair < search->pair_count; pair++)
        if (search->slots[pair].live && !search->slots[pair].locked)
            offers->victims[offers->victim_count++] = (ranked){offers->losses[pair], (uint32_t)pair};
    sort_ranked(offers->victims, offers->victim_count);
}

/* Blocks that counted on the pair now depend on their other choice, which becomes dearer to drop. */
static void drop_pair(block_search *search, market *offers, size_t pair)
{
    search->slots[pair].live = false;
    for (const standing *held = search->standings; held < search->standings + search->block_count; held++) {
        if (uses_pair(held->best, pair))
            add_loss(offers, held->second, THIRD_CHOICE * held->second_error);
        else if (uses_pair(held->second, pair))
            add_loss(offers, held->best, THIRD_CHOICE * held->second_error);
    }
}

static bool drop_one_below(block_search *search, market *offers, float price)
{
    while (offers->next_victim < offers->victim_count && offers->victims[offers->next_victim].key < price) {
        const size_t pair = offers->victims[offers->next_victim++].item;
        if (offers->losses[pair] < price) {
            drop_pair(search, offers, pair);
            return true;
        }
    }
    return false;
}

/* Gains only fall as others are accepted, so a proposal that leads after it is weighed again is the best. */
static proposal *best_proposal(market *offers)
{
    for (;;) {
        proposal *best = NULL;
        for (size_t k = 0; k < offers->count; k++)
            if (offers->proposals[k].gain > (best ? best->gain : 0))
                best = &offers->proposals[k];
        if (!best)
            return NULL;

        const float before = best->gain;
        weigh(best, offers->errors);
        if (best->gain >= before)
            return best;
    }
}

/* Returns the number of those accepted, which it lists. */
static size_t accept_proposals(block_search *search, market *offers, size_t room, float boldness, proposal *accepted)
{
    size_t count = 0;

    for (proposal *best; (best = best_proposal(offers)) != NULL;) {
        const float price = boldness * best->gain;
        best->gain = 0; /* it has had its turn */
        while (room < pairs_of(best) && drop_one_below(search, offers, price))
            room++;
        if (room == 0)
            break;
        if (room < pairs_of(best))
            continue;
        room -= pairs_of(best);
        for (const match *found = best->matches; found < best->matches + best->match_count; found++)
            offers->errors[found->block] = MIN(offers->errors[found->block], found->error);
        accepted[count++] = *best;
    }
    return count;
}

static void place_at(block_search *search, const market *offers, const proposal *self, size_t pair)
{
    memcpy(search->colors + 2 * pair, self->colors, 2 * pairs_of(self) * sizeof *self->colors);
    for (size_t k = 0; k < pairs_of(self); k++)
        search->slots[pair + k] = (pair_slot){.live = true, .changed = true, .is_stale = true};
    for (const match *found = self->matches; found < self->matches + self->match_count; found++) {
        standing *held = &search->standings[found->block];
        if (found->error <= offers->errors[found->block]) {
            held->second = held->best == NO_CHOICE ? held->second : held->best;
            held->best = make_choice(pair, mode_for(self, search->blocks[found->block].has_holes));
        }
    }
}

/* Those of two pairs go first, since they need two slots in a row. */
static void place_proposals(block_search *search, const market *offers, const proposal *accepted, size_t count)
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
            place_at(search, offers, self, pair);
        }
    }
}

void trade_pairs(block_search *search, size_t most_added, size_t trials, float boldness)
{
    market offers = {.errors = NEW(float, search->block_count),
                     .losses = NEW(float, search->pair_count),
                     .victims = NEW(ranked, search->pair_count)};
    proposal *accepted = NEW(proposal, 2 * trials);
    size_t empty = 0;

    for (size_t pair = 0; pair < search->pair_count; pair++)
        empty += !search->slots[pair].live;
    gather_proposals(search, &offers, trials);
    rank_victims(search, &offers);

    const size_t count = accept_proposals(search, &offers, MIN(empty, most_added), boldness, accepted);
    pack_pairs(search);
    place_proposals(search, &offers, accepted, count);
    review_choices(search);

    for (size_t k = 0; k < offers.count; k++)
        free(offers.proposals[k].matches);
    free(offers.proposals);
    free(offers.errors);
    free(offers.losses);
    free(offers.victims);
    free(accepted);
}
