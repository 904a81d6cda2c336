/* Edits that change palette entries and leave the texels, so that the texture's other palettes still fit. */
#ifndef TEXTURE_RECOLOR_H
#define TEXTURE_RECOLOR_H

#include "texture.h"

/* In both, `kept` marks the texels that look as they do in the picture. */

/* Where all texels of an entry have gone to one colour that the palette lacks, the entry follows, and they count as
 * kept from then on. For the indexed formats. */
void recolor_entries(texture *self, const rgba *picture, color_model model, const bool *locked, bool *kept);

/* If other entries alone explain the whole edit, sets them and returns true. For every format with a palette. */
bool recolor_whole(texture *self, const rgba *picture, color_model model, const bool *kept);

#endif
