/* For the import of a folder, whose pictures were all exported before any went back in: tells whether one was edited,
 * and brings it up to date with the edits of others that share its bytes. files/import.c calls it. */
#ifndef TEXTURE_EDIT_REBASE_H
#define TEXTURE_EDIT_REBASE_H

#include "base/picture.h"
#include "texture/format/texture.h"

/* Whether a picture differs from a texture: in how it looks, or, if it has the texture's indices, in an index or in
 * an entry, even a spare one. */
bool is_picture_edited(const picture *from, const texture *old, color_model model);

/* Makes a picture that was exported from `old` show `now` wherever it was not edited. Returns false if it was painted
 * with an entry that has changed since. */
bool rebase_picture(picture *self, const texture *old, const texture *now, color_model model);

#endif
