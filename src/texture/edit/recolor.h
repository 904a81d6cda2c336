/* Recognises an edit that only changes colours, and applies it to the palette. The texels stay, so the texture's
 * other palettes still fit. edit.c and replace/identify_palette.c call it. */
#ifndef TEXTURE_EDIT_RECOLOR_H
#define TEXTURE_EDIT_RECOLOR_H

#include "texture/format/texture.h"

/* In both, `pixels` is the edited picture at the texture's size, and `kept` marks its unedited texels. */

/* Where all texels of an entry have gone to one colour that the palette lacks, the entry follows, and they count as
 * kept from then on. For the indexed formats. */
void recolor_entries(texture *self, const rgba *pixels, color_model model, const bool *locked, bool *kept);

/* If a change of entries alone explains the whole edit, makes it and returns true. For every format with a palette. */
bool recolor_whole(texture *self, const rgba *pixels, color_model model, const bool *kept);

#endif
