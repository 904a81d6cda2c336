/* The calls for which the interface promises that any argument is safe. */
#ifndef FUZZ_RIG_CALLS_H
#define FUZZ_RIG_CALLS_H

#include "screens.h"

/* One call, mostly on the fast renderer, whose later frames must be none the worse for it. */
void make_any_call(screens *pair, choices *from);

#endif
