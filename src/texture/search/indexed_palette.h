/* Chooses the palette of a texture in an indexed format, for texture_encode. */
#ifndef TEXTURE_SEARCH_INDEXED_PALETTE_H
#define TEXTURE_SEARCH_INDEXED_PALETTE_H

#include "job.h"

/* Sets the entries that the job does not lock, and leaves the texels. `weights` has a byte for each texel: how much
 * its error counts, or 0 if it is kept or invisible. */
void search_indexed_palette(texture *out, const encode_job *job, const uint8_t *weights);

#endif
