/* Two geometry engines that get the same input and must agree on everything.
 *
 * The plain one is scalar, takes a word at a time and is never disturbed. The fast one has any back end, takes bursts,
 * gets its time in pieces, and is now and then saved and restored, or moved. */
#ifndef FUZZ_RIG_ENGINES_H
#define FUZZ_RIG_ENGINES_H

#include "block.h"
#include "ds3d.h"
#include "support/choices.h"

typedef struct witness {
    ds3d_observer observer;
    const ds3d_observer *hook; /* the observer, or null */
    uint64_t digest;           /* of the events so far */
} witness;

/* All zero until the first reset. */
typedef struct engines {
    ds3d_config config; /* the fast one's */
    ds3d_geometry *plain, *fast, *spare;
    witness plain_witness, fast_witness;
    choices whims;
    uint32_t calm; /* the fast one is disturbed after one call in this many */
    block memory[3], states[2], burst;
} engines;

/* Mostly a vector back end. */
unsigned choose_backend(choices *from);

/* None, half of the time. */
unsigned choose_extra_columns(choices *from);

/* Takes four bytes of choices. */
void engines_reset(engines *self, choices *from, bool timed, unsigned extra_columns);

void engines_write(engines *self, uint32_t address, unsigned width, uint32_t value);
void engines_read(const engines *self, uint32_t address, unsigned width);
void engines_run(engines *self, uint32_t cycles);
void engines_set_power(engines *self, uint32_t powcnt1);
void engines_vblank(engines *self);

/* Returns how many words they took. */
size_t engines_write_fifo(engines *self, const uint32_t *words, size_t count);

/* Returns the result of ds3d_load, and requires that a refusal changed nothing. */
unsigned engines_load(engines *self, const void *state, size_t size);

/* Compares registers, frames, inspections and states. The plain engine's state is then in `states[0]`. */
void engines_compare(engines *self);

#endif
