/* Finds the pair behind a block that was decoded from a mixing mode, as in a picture that was exported from a 4x4
 * texture. Least squares alone can miss it by a step. new_pairs.c calls it. */
#ifndef TEXTURE_SEARCH4X4_EXACT_MIX_H
#define TEXTURE_SEARCH4X4_EXACT_MIX_H

#include "block.h"

/* Looks for a pair and a mixing mode that show a block with no error at all. Returns whether there are any. */
bool find_exact_mix(const block *self, const level_table *table, color_model model, uint16_t pair[2], unsigned *mode);

#endif
