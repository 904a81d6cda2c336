/* Indexed pictures, whose indices can be a texture's own: then the picture's palette is the texture's palette, and
 * its pixels are the texels, whatever colours they show. */
#ifndef TEXTURE_INDICES_H
#define TEXTURE_INDICES_H

#include "encode.h"
#include "picture.h"

typedef enum kinship {
    KIN_BY_COLOR, /* it has no indices that fit, or an editor has put its palette in another order */
    KIN_FOREIGN,  /* its indices fit, but it is another picture */
    KIN_SAME      /* it has most of the texture's indices, or most of its palette */
} kinship;

kinship picture_kinship(const picture *from, const texture *old, color_model model);

/* Whether pixels of one colour lie mostly where texels of one entry do, as they would after a change of palette. */
bool is_recoloring(const picture *from, const texture *old);

/* Gives a texture the picture's indices and entries. Returns false, with the texture part done, if that would not show
 * the picture: its alpha does not go with its indices, or it shows an entry from `reach` on. */
bool take_indices(texture *self, const picture *from, color_model model, size_t reach);

/* For a new texture, whose palette may be fixed. Returns false, and changes nothing, if the picture does not fit. */
bool encode_indices(texture *self, const picture *from, color_model model, bool fixed_palette);

#endif
