#include "state.h"

bool is_live(const block_search *self, choice which)
{
    return last_pair(which) < self->pair_count && self->slots[first_pair(which)].live &&
           self->slots[last_pair(which)].live;
}

static bool overlap(choice a, choice b) { return first_pair(a) <= last_pair(b) && first_pair(b) <= last_pair(a); }

static void offer(standing *held, choice offered, float error)
{
    if (error < held->error) {
        if (!overlap(offered, held->best)) {
            held->second = held->best;
            held->second_error = held->error;
        } else if (overlap(offered, held->second)) {
            held->second = NO_CHOICE; /* its error stays, as an estimate */
        }
        held->best = offered;
        held->error = error;
    } else if (error < held->second_error && !overlap(offered, held->best)) {
        held->second = offered;
        held->second_error = error;
    }
}

static void try_choice(block_search *self, size_t number, choice offered)
{
    standing *held = &self->standings[number];

    if (offered != held->best && offered != held->second && is_live(self, offered))
        offer(held, offered, block_error(&self->blocks[number], &self->swatches[offered]));
}

static void review_shelf(block_search *self, const shelf *blocks)
{
    const size_t end = blocks->first + blocks->count;

    for (size_t i = blocks->first; i < end; i++) {
        const standing old = self->standings[i];
        self->standings[i] = (standing){NO_CHOICE, NO_CHOICE, NO_CHOICE_ERROR, NO_CHOICE_ERROR};
        try_choice(self, i, old.best);
        try_choice(self, i, old.second);
    }
    for (size_t i = blocks->first; i < end; i++) {
        for (size_t step = 1; step < 16 && self->standings[i].second == NO_CHOICE; step++) {
            const size_t other = blocks->first + ((i - blocks->first) ^ step);
            if (other < end) {
                try_choice(self, i, self->standings[other].best);
                try_choice(self, i, self->standings[other].second);
            }
        }
    }
}

void review_choices(block_search *self)
{
    for (choice which = 0; which < 4 * self->pair_count; which++)
        if (is_live(self, which) && (self->slots[first_pair(which)].is_stale || self->slots[last_pair(which)].is_stale))
            swatch_init(&self->swatches[which], &self->table, self->colors + 2 * first_pair(which), choice_mode(which));
    for (size_t pair = 0; pair < self->pair_count; pair++)
        self->slots[pair].is_stale = false;
    for (int k = 0; k < SHELF_COUNT; k++)
        review_shelf(self, &self->shelves[k]);
}

void set_limits(block_search *self, bool second)
{
    float *limits = NEW(float, self->block_count);

    for (size_t i = 0; i < self->block_count; i++)
        limits[i] = second ? self->standings[i].second_error : self->standings[i].error;
    for (int k = 0; k < SHELF_COUNT; k++)
        shelf_set_limits(&self->shelves[k], self->blocks, limits);
    free(limits);
}

static void offer_to_shelf(block_search *self, shelf *blocks, choice offered)
{
    const size_t count = shelf_find(blocks, self->blocks, &self->swatches[offered], self->matches);

    for (const match *found = self->matches; found < self->matches + count; found++) {
        offer(&self->standings[found->block], offered, found->error);
        shelf_lower_limit(blocks, found->block, self->standings[found->block].second_error);
    }
}

static bool is_new(const block_search *self, choice which)
{
    const pair_slot first = self->slots[first_pair(which)], last = self->slots[last_pair(which)];
    return first.changed || last.changed || (first.has_new_link && !mode_mixes(choice_mode(which)));
}

/* A solid block has no use for mode 0, whose colours mode 2 has too. */
void search_choices(block_search *self)
{
    set_limits(self, true);
    for (choice which = 0; which < 4 * self->pair_count; which++) {
        if (!is_live(self, which) || !is_new(self, which))
            continue;
        if (choice_mode(which) > 0)
            offer_to_shelf(self, &self->shelves[SOLID], which);
        if (choice_mode(which) < 2)
            offer_to_shelf(self, &self->shelves[WITH_HOLES], which);
    }
    for (size_t pair = 0; pair < self->pair_count; pair++)
        self->slots[pair].changed = self->slots[pair].has_new_link = false;
}

void refit_pairs(block_search *self)
{
    pair_sums *sums = NEW(pair_sums, self->pair_count);

    for (size_t i = 0; i < self->block_count; i++) {
        const choice best = self->standings[i].best;
        if (best != NO_CHOICE)
            add_to_sums(&sums[first_pair(best)], &self->blocks[i], &self->swatches[best], choice_mode(best));
    }
    for (size_t pair = 0; pair < self->pair_count; pair++) {
        pair_slot *slot = &self->slots[pair];
        if (slot->live && !slot->locked && fit_pair(self->colors + 2 * pair, &sums[pair], &self->table))
            slot->changed = slot->is_stale = true;
    }
    free(sums);
    review_choices(self);
}

double total_error(const block_search *self)
{
    double total = 0;

    for (size_t i = 0; i < self->block_count; i++)
        total += self->standings[i].error;
    return total;
}

size_t count_live(const block_search *self)
{
    size_t live = 0;

    for (size_t pair = 0; pair < self->pair_count; pair++)
        live += self->slots[pair].live;
    return live;
}

static choice moved_choice(const block_search *self, choice old, const size_t *places)
{
    if (!is_live(self, old) || places[last_pair(old)] > places[first_pair(old)] + 1)
        return NO_CHOICE;
    return make_choice(places[first_pair(old)], choice_mode(old));
}

static void move_pairs(block_search *self, const size_t *places)
{
    uint16_t *colors = copy_of(self->colors, 2 * self->pair_count * sizeof *colors);
    pair_slot *slots = NEW(pair_slot, self->pair_count);

    for (standing *held = self->standings; held < self->standings + self->block_count; held++) {
        held->best = moved_choice(self, held->best, places);
        held->second = moved_choice(self, held->second, places);
    }
    for (size_t pair = 0; pair < self->pair_count; pair++) {
        if (!self->slots[pair].live)
            continue;
        memcpy(self->colors + 2 * places[pair], colors + 2 * pair, 2 * sizeof *colors);
        slots[places[pair]] = self->slots[pair];
        slots[places[pair]].is_stale = true;
    }
    for (size_t pair = 0; pair < self->pair_count; pair++) {
        const choice link = make_choice(pair, 2);
        if (self->slots[pair].live && (!is_live(self, link) || places[pair + 1] != places[pair] + 1))
            slots[places[pair]].has_new_link = true;
    }
    free(self->slots);
    free(colors);
    self->slots = slots;
}

void pack_pairs(block_search *self)
{
    size_t *places = NEW(size_t, self->pair_count), next = 0;

    for (size_t pair = 0; pair < self->pair_count; pair++) {
        /* A pair stays beside a locked neighbour, since blocks may use the two together. */
        const bool stays = self->slots[pair].locked || (pair + 1 < self->pair_count && self->slots[pair + 1].locked);
        if (self->slots[pair].live) {
            places[pair] = stays ? pair : next;
            next = places[pair] + 1;
        }
    }
    move_pairs(self, places);
    free(places);
}
