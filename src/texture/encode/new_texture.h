/* Turns a whole picture into a new texture, for `ds3d texture encode`. */
#ifndef TEXTURE_ENCODE_NEW_TEXTURE_H
#define TEXTURE_ENCODE_NEW_TEXTURE_H

#include "base/picture.h"
#include "encode.h"

/* The shortest side of a texture that is at least this long. */
unsigned padded_side(unsigned side);

/* Extends a picture to such sides. The last row and column are repeated, which adds no colour and no seam. */
void pad_picture(picture *self);

/* In entries. For 4x4 these are ptexconv's limits: 256 up to 64x32, and 256 more for each doubling of the area. */
size_t default_palette_limit(texture_desc desc);

/* The texture has the picture's size, and a palette that is as long as allowed, or is fixed. An indexed picture
 * keeps its indices if they fit. A 4x4 palette that is not fixed is cut down to what is used. */
void encode_new_texture(texture *self, const picture *from, encode_options options, bool fixed_palette);

#endif
