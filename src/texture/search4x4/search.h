/* Chooses the palette and the block indices of a 4x4 texture, for texture_encode, which then picks each texel's
 * code. */
#ifndef TEXTURE_SEARCH4X4_SEARCH_H
#define TEXTURE_SEARCH4X4_SEARCH_H

#include "texture/search/job.h"

/* Sets the entries that the job does not lock, and the index of every block that it does not keep. `weights` has a
 * byte for each texel: how much its error counts, or 0 if it is kept or invisible. */
void search_4x4_palette(texture *out, const encode_job *job, const uint8_t *weights);

#endif
