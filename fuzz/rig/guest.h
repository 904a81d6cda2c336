/* Any bytes as the steps of a DS program: bus accesses, packed words, time, power changes and vertical blanks.
 * fuzz/seeds.py writes traces in this form. */
#ifndef FUZZ_RIG_GUEST_H
#define FUZZ_RIG_GUEST_H

#include "engines.h"
#include "screens.h"

/* All zero until the first reset. */
typedef struct guest {
    engines engines;
    screens screens;
    choices screen_choices;
    bool has_screens;     /* they are built for the first frame that has polygons */
    unsigned frames_left; /* to render */
    long effort_left;     /* in words, roughly: a repeat must not make an input slow */
} guest;

/* Takes sixteen bytes of choices. */
void guest_reset(guest *self, choices *from);

/* Takes steps until the choices run out, or one of them says to stop. Then it compares the engines. */
void guest_run(guest *self, choices *from);

/* Renders a few rows of the latched frame. */
void guest_show(guest *self);

#endif
