/* base/search.h finds what comparing every needle at every offset finds. */
#include "base/minmax.h"
#include "base/search.h"
#include "support/test.h"

enum { NEEDLES = 12, KEPT = 5, LONGEST = 64, HAYSTACK = 400 };

typedef struct hit_list {
    size_t count, offsets[KEPT];
} hit_list;

static void note_hit(void *user, size_t number, size_t offset)
{
    hit_list *list = (hit_list *)user + number;

    assert_true(list->count < KEPT);
    list->offsets[list->count++] = offset;
}

static size_t next_below(uint32_t *state, size_t limit)
{
    *state = *state * 1664525 + 1013904223;
    return (*state >> 8) % limit;
}

/* Runs of short patterns of three letters, which is where overlaps and near misses abound. */
static void fill(uint8_t *bytes, size_t size, uint32_t *state)
{
    for (size_t at = 0; at < size;) {
        const size_t period = 1 + next_below(state, 2) * next_below(state, 11), end = at + 1 + next_below(state, 90);
        for (const size_t start = at; at < MIN(end, size); at++)
            bytes[at] = at - start < period ? (uint8_t)next_below(state, 3) : bytes[at - period];
    }
}

static void it_agrees_with_comparing_everywhere(void **unused)
{
    (void)unused;
    for (uint32_t seed = 0; seed < 3000; seed++) {
        uint8_t haystacks[3][HAYSTACK];
        blob needles[NEEDLES];
        hit_list found[NEEDLES] = {{0}};
        uint32_t state = seed;
        search *finder = search_new(KEPT);

        for (size_t k = 0; k < 3; k++)
            fill(haystacks[k], HAYSTACK, &state);
        for (size_t k = 0; k < NEEDLES; k++) {
            needles[k].data = haystacks[k % 3] + next_below(&state, HAYSTACK - LONGEST + 1);
            needles[k].size = SEARCH_SHORTEST + next_below(&state, LONGEST - SEARCH_SHORTEST + 1);
            assert_int_equal(search_add(finder, needles[k]), k);
        }

        const size_t sizes[3] = {HAYSTACK, next_below(&state, 80), HAYSTACK};
        for (size_t k = 0; k < 3; k++)
            search_run(finder, (blob){haystacks[k], sizes[k]}, note_hit, found);
        for (size_t k = 0; k < NEEDLES; k++) {
            size_t count = 0;
            for (size_t h = 0; h < 3; h++)
                for (size_t at = 0; at + needles[k].size <= sizes[h]; at++)
                    if (memcmp(haystacks[h] + at, needles[k].data, needles[k].size) == 0 && count++ < KEPT)
                        assert_int_equal(found[k].offsets[count - 1], at);
            assert_int_equal(search_count(finder, k), count);
            assert_int_equal(found[k].count, MIN(count, KEPT));
        }
        search_free(finder);
    }
}

/* Comparing at every offset would take hours here. */
static void blank_needles_are_counted_in_blank_haystacks(void **unused)
{
    enum { SIZE = 16 << 20, NEEDLE = 512 << 10 };
    uint8_t *zeros = ALLOCATE(uint8_t, SIZE);
    hit_list found[3] = {{0}};
    search *finder = search_new(KEPT);

    (void)unused;
    zeros[SIZE / 2] = 1;
    search_add(finder, (blob){zeros, NEEDLE});
    search_add(finder, (blob){zeros + SIZE / 2 - NEEDLE + 1, NEEDLE});
    search_add(finder, (blob){zeros, SEARCH_SHORTEST - 1});
    search_run(finder, (blob){zeros, SIZE}, note_hit, found);
    assert_int_equal(search_count(finder, 0), SIZE - NEEDLE + 1 - NEEDLE);
    assert_int_equal(search_count(finder, 1), 1);
    assert_int_equal(found[1].offsets[0], SIZE / 2 - NEEDLE + 1);
    assert_int_equal(search_count(finder, 2), 0);
    search_free(finder);
    free(zeros);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_agrees_with_comparing_everywhere),
        cmocka_unit_test(blank_needles_are_counted_in_blank_haystacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
