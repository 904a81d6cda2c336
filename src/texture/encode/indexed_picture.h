/* Copies an indexed picture's indices and palette straight into a texture, with no search, so that their order
 * survives an editor; and tells whether that is safe. new_texture.c, edit/ and replace/identify_palette.c call it. */
#ifndef TEXTURE_ENCODE_INDEXED_PICTURE_H
#define TEXTURE_ENCODE_INDEXED_PICTURE_H

#include "base/picture.h"
#include "encode.h"

typedef enum index_match {
    INDICES_UNUSABLE, /* it has no indices that fit, or an editor has put its palette in another order */
    INDICES_FOREIGN,  /* its indices fit, but it is another picture */
    INDICES_SAME      /* it has most of the texture's indices, or most of its palette */
} index_match;

/* How a picture's indices relate to the texel values of the texture that it is to replace. */
index_match match_indices(const picture *from, const texture *old, color_model model);

/* Whether pixels of one colour lie mostly where texels of one entry do, as they would after a change of palette. */
bool is_recoloring(const picture *from, const texture *old);

/* Gives a texture the picture's indices and entries. Returns false, with the texture partly changed, if that would
 * not show the picture: its alpha does not go with its indices, or it shows an entry from `entry_limit` on. */
bool take_indices(texture *self, const picture *from, color_model model, size_t entry_limit);

/* For a new texture, whose palette may be fixed. Returns false, and changes nothing, if the picture does not fit. */
bool encode_indices(texture *self, const picture *from, color_model model, bool fixed_palette);

#endif
