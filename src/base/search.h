/* Looks for many byte strings, the "needles", in one pass over each "haystack", at any offset. `ds3d find` and
 * `ds3d texture --with` look for a frame's data in a ROM with it. */
#ifndef BASE_SEARCH_H
#define BASE_SEARCH_H

#include "blob.h"

enum { SEARCH_SHORTEST = 8 };

/* How many of the first bytes agree, of up to `most`. */
size_t common_length(const uint8_t *a, const uint8_t *b, size_t most);

typedef struct search search;

/* Of each needle, only the first `most_hits` hits are reported, over all haystacks together. */
search *search_new(size_t most_hits);
void search_free(search *self);

/* Adds a needle, before the first run, and returns its number, counting from 0. Its bytes stay the caller's, and must
 * last. One of fewer than SEARCH_SHORTEST bytes is never found. */
size_t search_add(search *self, blob bytes);

/* A needle's hits come in the order of their offsets, and may overlap. */
typedef void search_hit(void *user, size_t number, size_t offset);
void search_run(search *self, blob haystack, search_hit *hit, void *user);

/* How often a needle has been found so far, reported or not. */
uint64_t search_count(const search *self, size_t number);

#endif
