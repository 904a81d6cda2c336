/* The differential trial of the compositor, for the seeded test and the fuzzer. Three hosts get the same random lines,
 * captures and guest writes:
 *
 *     plain     enlarged, scalar and undisturbed
 *     rival     the same on a vector back end, saved and loaded now and then
 *     console   at the console's size
 *
 * The first two must give the same rows and states, and all three the same guest memory. Where the 3D layer is only the
 * console's in blocks, and no bitmap is turned or scaled, the enlarged screen must be the console's in blocks too. */
#ifndef COMPOSE_TRIAL_H
#define COMPOSE_TRIAL_H

#include "support/choices.h"

/* Returns what differed, or null. `sharp_lines` counts those that showed a shadow's detail. */
const char *compose_trial(choices *from, unsigned backend, unsigned *sharp_lines);

#endif
