/* Each needle has an "anchor": its most telling 8 bytes. The pass hashes the 8 bytes at each offset of the haystack,
 * and compares a whole needle only where it meets that needle's anchor.
 *
 * A needle that only repeats a pattern, such as a blank texture, has no telling bytes, and would be compared at every
 * offset of a ROM's padding. Its period settles a whole run of the pattern at once. See search.h. */
#include "search.h"

#include "minmax.h"

enum { ANCHOR = SEARCH_SHORTEST, FILTER_BITS = 16, TALLY_BITS = 22 };

/* A "position" counts the bytes of all haystacks so far, so that none needs resetting between them. */
typedef struct needle {
    blob bytes;
    size_t anchor_at;
    size_t period;      /* the least shift under which it agrees with itself; at most its size */
    size_t mismatch_at; /* where it last differed from a haystack, which is the first place to look next time */
    uint64_t due;       /* its anchor need not be looked at before this position */
    uint64_t count;
    struct needle *next; /* with the same anchor */
} needle;

/* A slot of a hash table with linear probing. It is free if it has no needles. */
typedef struct anchor {
    uint64_t word;
    uint64_t due; /* the least of its needles' */
    needle *needles;
} anchor;

struct search {
    ARRAY(needle) needles;
    size_t most_hits;
    uint64_t position; /* of the present haystack's first byte */
    anchor *anchors;   /* null before the first run */
    unsigned anchor_bits;
    bool filter[1 << FILTER_BITS]; /* whether any anchor has this hash */
};

static uint64_t word_at(const uint8_t *bytes)
{
    uint64_t word;

    memcpy(&word, bytes, sizeof word);
    return word;
}

static size_t hash_of(uint64_t word, unsigned bits) { return (size_t)(word * 0x9E3779B97F4A7C15U >> (64 - bits)); }

size_t common_length(const uint8_t *a, const uint8_t *b, size_t most)
{
    size_t length = 0;

    while (most - length >= 8 && word_at(a + length) == word_at(b + length))
        length += 8;
    while (length < most && a[length] == b[length])
        length++;
    return length;
}

search *search_new(size_t most_hits)
{
    search *self = ALLOCATE(search, 1);

    self->most_hits = most_hits;
    return self;
}

void search_free(search *self)
{
    if (!self)
        return;
    free(self->needles.at);
    free(self->anchors);
    free(self);
}

size_t search_add(search *self, blob bytes) { return ARRAY_APPEND(self->needles, (needle){.bytes = bytes}); }

uint64_t search_count(const search *self, size_t number) { return self->needles.at[number].count; }

/* ---- Preparing ---- */

/* By Knuth, Morris and Pratt: borders[i] is the length of the longest proper prefix that also ends at byte i. */
static size_t period_of(blob bytes)
{
    size_t *borders = ALLOCATE(size_t, bytes.size), border = 0;

    for (size_t i = 1; i < bytes.size; i++) {
        while (border > 0 && bytes.data[i] != bytes.data[border])
            border = borders[border - 1];
        border += bytes.data[i] == bytes.data[border];
        borders[i] = border;
    }
    free(borders);
    return bytes.size - border;
}

/* How many of a window's bytes occur earlier in it. */
static unsigned repeated_bytes(const uint8_t *window)
{
    uint64_t seen[4] = {0};
    unsigned count = 0;

    for (size_t i = 0; i < ANCHOR; i++) {
        count += seen[window[i] / 64] >> window[i] % 64 & 1;
        seen[window[i] / 64] |= (uint64_t)1 << window[i] % 64;
    }
    return count;
}

/* The best anchor is rare among the needles, by the tally of their windows' hashes, and has many different bytes. */
static size_t choose_anchor(blob bytes, const uint8_t *tally)
{
    unsigned least = UINT32_MAX;
    size_t best = 0;

    for (size_t at = 0; at + ANCHOR <= bytes.size && least > 0; at++) {
        unsigned cost = 0;
        for (unsigned count = tally[hash_of(word_at(bytes.data + at), TALLY_BITS)]; count > 1; count /= 2)
            cost += 2;
        cost += cost < least ? repeated_bytes(bytes.data + at) : 0;
        if (cost < least) {
            least = cost;
            best = at;
        }
    }
    return best;
}

static anchor *slot_of(const search *self, uint64_t word)
{
    size_t slot = hash_of(word, self->anchor_bits);

    while (self->anchors[slot].needles && self->anchors[slot].word != word)
        slot = (slot + 1) & (((size_t)1 << self->anchor_bits) - 1);
    return &self->anchors[slot];
}

static void prepare(search *self)
{
    uint8_t *tally = ALLOCATE(uint8_t, 1 << TALLY_BITS);

    for (self->anchor_bits = 8; (size_t)1 << self->anchor_bits < 4 * self->needles.count;)
        self->anchor_bits++;
    self->anchors = ALLOCATE(anchor, (size_t)1 << self->anchor_bits);
    ARRAY_EACH (const needle, one, self->needles) {
        for (size_t at = 0; at + ANCHOR <= one->bytes.size; at++) {
            uint8_t *count = &tally[hash_of(word_at(one->bytes.data + at), TALLY_BITS)];
            *count = (uint8_t)MIN(*count + 1, UINT8_MAX);
        }
    }
    ARRAY_EACH (needle, one, self->needles) {
        if (one->bytes.size < ANCHOR)
            continue;
        one->period = period_of(one->bytes);
        one->anchor_at = choose_anchor(one->bytes, tally);

        const uint64_t word = word_at(one->bytes.data + one->anchor_at);
        anchor *slot = slot_of(self, word);
        one->next = slot->needles;
        *slot = (anchor){word, 0, one};
        self->filter[hash_of(word, FILTER_BITS)] = true;
    }
    free(tally);
}

/* ---- Searching ---- */

typedef struct pass {
    search *search;
    blob haystack;
    search_hit *hit;
    void *user;
    size_t run_period, run_from, run_end; /* what pattern_end found last, which many blank needles ask for in turn */
} pass;

/* The first offset from `from` on whose byte differs from the one a period before it, or the haystack's size. */
static size_t pattern_end(pass *self, size_t from, size_t period)
{
    const uint8_t *here = self->haystack.data + from;
    const bool joins_last = period == self->run_period && from <= self->run_end;
    const size_t unknown = joins_last ? self->run_from - MIN(from, self->run_from) : self->haystack.size - from;
    const size_t length = common_length(here, here - period, unknown);

    if (!joins_last || length < unknown)
        self->run_end = from + length;
    self->run_period = period;
    self->run_from = joins_last && unknown == 0 ? self->run_from : from;
    return self->run_end;
}

/* Compares a needle at an offset, and returns the next offset at which it could start. Where the haystack follows the
 * needle's pattern for `length` bytes and then breaks it, the hits among those are a period apart, and no other hit
 * can span both the break and the byte a period before it. */
static size_t try_needle(pass *self, needle *one, size_t start)
{
    const uint8_t *here = self->haystack.data + start;
    const size_t size = one->bytes.size, rest = self->haystack.size - start;

    if (size > rest)
        return self->haystack.size - one->anchor_at;
    if (one->period > size / 2 && here[one->mismatch_at] != one->bytes.data[one->mismatch_at])
        return start + 1;

    size_t length = common_length(here, one->bytes.data, size);
    if (length < size) {
        one->mismatch_at = length;
        return start + 1 + (length > one->period ? length - one->period : 0);
    }
    length = pattern_end(self, start + size, one->period) - start;

    const size_t hits = (length - size) / one->period + 1;
    for (size_t k = 0; k < hits && one->count + k < self->search->most_hits; k++)
        self->hit(self->user, (size_t)(one - self->search->needles.at), start + k * one->period);
    one->count += hits;
    return start + 1 + length - one->period;
}

/* Tries the needles whose anchor is at an offset, if any, and returns the next offset to look at. */
static size_t try_anchor(pass *self, size_t at)
{
    const uint8_t *here = self->haystack.data + at;
    const uint64_t base = self->search->position;
    anchor *slot = slot_of(self->search, word_at(here));

    if (slot->due <= base + at) {
        slot->due = base + self->haystack.size;
        for (needle *one = slot->needles; one; one = one->next) {
            if (one->due <= base + at) {
                const size_t start = at < one->anchor_at ? 0 : try_needle(self, one, at - one->anchor_at);
                one->due = base + MIN(start + one->anchor_at, self->haystack.size);
            }
            slot->due = MIN(slot->due, one->due);
        }
    }

    /* Within a run of one byte every window is this one, so nothing happens there until its needles are due. */
    const size_t idle = slot->needles ? (size_t)(slot->due - base) - at - 1 : SIZE_MAX;
    const size_t run = common_length(here, here + 1, MIN(self->haystack.size - at - ANCHOR, idle) + ANCHOR - 1);
    return at + 1 + (run >= ANCHOR ? run - (ANCHOR - 1) : 0);
}

void search_run(search *self, blob haystack, search_hit *hit, void *user)
{
    pass state = {self, haystack, hit, .user = user};

    if (self->needles.count == 0)
        return;
    if (!self->anchors)
        prepare(self);
    for (size_t at = 0; at + ANCHOR <= haystack.size;) {
        if (self->filter[hash_of(word_at(haystack.data + at), FILTER_BITS)])
            at = try_anchor(&state, at);
        else
            at++;
    }
    self->position += haystack.size;
}
