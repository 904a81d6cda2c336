/* Turns melonDS's records of the polygons on screen into ds3d's, for melonds.c. */
#ifndef STATES_MELONDS_LIST_H
#define STATES_MELONDS_LIST_H

#include "melonds_ram.h"
#include "shown_list.h"

/* `list` starts as all zero, and its registers stay so. */
bool melonds_read_list(const melonds_ram *ram, shown_list *list, failure *why);

#endif
