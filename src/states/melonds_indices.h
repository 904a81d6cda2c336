/* A state of melonDS 0.9.5 lacks the length of the list on screen, and has each vertex index divided by 64. This works
 * both out again, for melonds_list.c (docs/formats/melonds.md, Version 9 lacks the list on screen). */
#ifndef STATES_MELONDS_INDICES_H
#define STATES_MELONDS_INDICES_H

#include "melonds_ram.h"

/* Returns the polygons of a bank in the order sent, for the caller to free; null if memory is short. The last ones can
 * be left over from an older list. */
melonds_entry *melonds_rebuild_indices(const melonds_ram *ram, uint32_t bank, size_t *count);

#endif
