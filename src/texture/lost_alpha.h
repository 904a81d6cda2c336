/* Gives a picture that was saved without alpha the transparency of the texture that it was made from. */
#ifndef TEXTURE_LOST_ALPHA_H
#define TEXTURE_LOST_ALPHA_H

#include "picture.h"
#include "texture.h"

/* Fails where the picture leaves it open which pixels are to be transparent. */
bool restore_alpha(picture *self, const texture *old, color_model model, failure *why);

#endif
