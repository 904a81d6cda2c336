/* Gives a picture that was saved without alpha the transparency of the texture that it was exported from. replace/
 * calls it before comparing the two. */
#ifndef TEXTURE_EDIT_RESTORE_ALPHA_H
#define TEXTURE_EDIT_RESTORE_ALPHA_H

#include "base/failure.h"
#include "base/picture.h"
#include "texture/format/texture.h"

/* Changes the picture. Fails if it does not show which pixels are to be transparent. */
bool restore_alpha(picture *self, const texture *old, color_model model, failure *why);

#endif
