/* A set of 64-bit numbers, with a 64-bit note for each. The walk and the edit of a trace keep what they have seen in
 * it. */
#ifndef TEXTURE_TRACES_NUMBER_SET_H
#define TEXTURE_TRACES_NUMBER_SET_H

#include "base/blob.h"

typedef struct number_set {
    void *tree;
} number_set;

/* Adds a number if it is new, and returns its note, which starts as 0. */
uint64_t *set_note(number_set *set, uint64_t number);

/* Returns whether it is new. */
static inline bool set_add(number_set *set, uint64_t number) { return (*set_note(set, number))++ == 0; }

void set_clear(number_set *set);

#endif
