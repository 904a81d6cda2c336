/* Keeps each block's two best choices up to date as the palette changes; see assignment.h. */
#include "assignment.h"

bool is_live(const block_search *self, choice which)
{
    return last_pair(which) < self->pair_count && self->slots[first_pair(which)].live &&
           self->slots[last_pair(which)].live;
}

static bool overlap(choice a, choice b) { return first_pair(a) <= last_pair(b) && first_pair(b) <= last_pair(a); }

/* Takes a choice as the best or the second, if it is good enough. Those two never share a pair. */
static void offer(assignment *current, choice offered, float error)
{
    if (error < current->error) {
        if (!overlap(offered, current->best)) {
            current->second = current->best;
            current->second_error = current->error;
        } else if (overlap(offered, current->second)) {
            current->second = NO_CHOICE; /* its error stays, as an estimate */
        }
        current->best = offered;
        current->error = error;
    } else if (error < current->second_error && !overlap(offered, current->best)) {
        current->second = offered;
        current->second_error = error;
    }
}

static void try_choice(block_search *self, size_t number, choice offered)
{
    assignment *current = &self->assignments[number];

    if (offered != current->best && offered != current->second && is_live(self, offered))
        offer(current, offered, block_error(&self->blocks[number], &self->palettes[offered]));
}

static void review_tree(block_search *self, const block_tree *blocks)
{
    const size_t end = blocks->first + blocks->count;

    for (size_t i = blocks->first; i < end; i++) {
        const assignment old = self->assignments[i];
        self->assignments[i] = (assignment){NO_CHOICE, NO_CHOICE, NO_CHOICE_ERROR, NO_CHOICE_ERROR};
        try_choice(self, i, old.best);
        try_choice(self, i, old.second);
    }
    for (size_t i = blocks->first; i < end; i++) {
        /* XOR with 1 to 15 visits the other blocks of the same box of 16, the most alike first. */
        for (size_t step = 1; step < 16 && self->assignments[i].second == NO_CHOICE; step++) {
            const size_t other = blocks->first + ((i - blocks->first) ^ step);
            if (other < end) {
                try_choice(self, i, self->assignments[other].best);
                try_choice(self, i, self->assignments[other].second);
            }
        }
    }
}

void review_choices(block_search *self)
{
    for (choice which = 0; which < 4 * self->pair_count; which++)
        if (is_live(self, which) && (self->slots[first_pair(which)].is_stale || self->slots[last_pair(which)].is_stale))
            block_palette_init(&self->palettes[which], &self->table, self->colors + 2 * first_pair(which),
                               choice_mode(which));
    for (size_t pair = 0; pair < self->pair_count; pair++)
        self->slots[pair].is_stale = false;
    for (int k = 0; k < TREE_COUNT; k++)
        review_tree(self, &self->trees[k]);
}

void set_limits(block_search *self, bool second)
{
    float *limits = ALLOCATE(float, self->block_count);

    for (size_t i = 0; i < self->block_count; i++)
        limits[i] = second ? self->assignments[i].second_error : self->assignments[i].error;
    for (int k = 0; k < TREE_COUNT; k++)
        block_tree_set_limits(&self->trees[k], self->blocks, limits);
    free(limits);
}

static void offer_to_tree(block_search *self, block_tree *blocks, choice offered)
{
    const size_t count = block_tree_find(blocks, self->blocks, &self->palettes[offered], self->matches);

    for (const match *found = self->matches; found < self->matches + count; found++) {
        offer(&self->assignments[found->block], offered, found->error);
        block_tree_lower_limit(blocks, found->block, self->assignments[found->block].second_error);
    }
}

static bool is_new(const block_search *self, choice which)
{
    const pair_slot first = self->slots[first_pair(which)], last = self->slots[last_pair(which)];
    return first.changed || last.changed || (first.has_new_neighbour && !mode_mixes(choice_mode(which)));
}

/* An opaque block has no use for mode 0, whose colours mode 2 has too. */
void search_choices(block_search *self)
{
    set_limits(self, true);
    for (choice which = 0; which < 4 * self->pair_count; which++) {
        if (!is_live(self, which) || !is_new(self, which))
            continue;
        if (choice_mode(which) > 0)
            offer_to_tree(self, &self->trees[OPAQUE_TREE], which);
        if (choice_mode(which) < 2)
            offer_to_tree(self, &self->trees[TRANSPARENT_TREE], which);
    }
    for (size_t pair = 0; pair < self->pair_count; pair++)
        self->slots[pair].changed = self->slots[pair].has_new_neighbour = false;
}

void refit_pairs(block_search *self)
{
    pair_sums *sums = ALLOCATE(pair_sums, self->pair_count);

    for (size_t i = 0; i < self->block_count; i++) {
        const choice best = self->assignments[i].best;
        if (best != NO_CHOICE)
            add_to_sums(&sums[first_pair(best)], &self->blocks[i], &self->palettes[best], choice_mode(best));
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
        total += self->assignments[i].error;
    return total;
}

size_t count_live(const block_search *self)
{
    size_t live = 0;

    for (size_t pair = 0; pair < self->pair_count; pair++)
        live += self->slots[pair].live;
    return live;
}

/* `new_slots` says where each live pair goes. A choice is lost if its two pairs are no longer in a row. */
static choice moved_choice(const block_search *self, choice old, const size_t *new_slots)
{
    if (!is_live(self, old) || new_slots[last_pair(old)] > new_slots[first_pair(old)] + 1)
        return NO_CHOICE;
    return make_choice(new_slots[first_pair(old)], choice_mode(old));
}

static void move_pairs(block_search *self, const size_t *new_slots)
{
    uint16_t *colors = allocate_copy(self->colors, 2 * self->pair_count * sizeof *colors);
    pair_slot *slots = ALLOCATE(pair_slot, self->pair_count);

    for (assignment *current = self->assignments; current < self->assignments + self->block_count; current++) {
        current->best = moved_choice(self, current->best, new_slots);
        current->second = moved_choice(self, current->second, new_slots);
    }
    for (size_t pair = 0; pair < self->pair_count; pair++) {
        if (!self->slots[pair].live)
            continue;
        memcpy(self->colors + 2 * new_slots[pair], colors + 2 * pair, 2 * sizeof *colors);
        slots[new_slots[pair]] = self->slots[pair];
        slots[new_slots[pair]].is_stale = true;
    }
    for (size_t pair = 0; pair < self->pair_count; pair++) {
        const choice with_next = make_choice(pair, 2);
        if (self->slots[pair].live && (!is_live(self, with_next) || new_slots[pair + 1] != new_slots[pair] + 1))
            slots[new_slots[pair]].has_new_neighbour = true;
    }
    free(self->slots);
    free(colors);
    self->slots = slots;
}

void pack_pairs(block_search *self)
{
    size_t *new_slots = ALLOCATE(size_t, self->pair_count), next = 0;

    for (size_t pair = 0; pair < self->pair_count; pair++) {
        /* A pair stays beside a locked neighbour, since blocks may use the two together. */
        const bool stays = self->slots[pair].locked || (pair + 1 < self->pair_count && self->slots[pair + 1].locked);
        if (self->slots[pair].live) {
            new_slots[pair] = stays ? pair : next;
            next = new_slots[pair] + 1;
        }
    }
    move_pairs(self, new_slots);
    free(new_slots);
}
