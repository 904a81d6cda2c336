/* Makes a texture show an edited picture of itself, changing as little as it can. */
#ifndef TEXTURE_EDIT_H
#define TEXTURE_EDIT_H

#include "encode.h"

typedef struct edit_job {
    const rgba *picture;
    encode_options options;
    const bool *locked; /* for each palette entry, whether it must stay */
    bool afresh;        /* encode every texel again, edited or not */
    bool may_hide_zero; /* the shape's flag may be set */
} edit_job;

/* How many texels look as they do in the picture. */
size_t count_unedited(const texture *self, const rgba *picture, color_model model);

/* Texels that look as they do in the picture keep their look, except within an edited 4x4 block. Palette entries
 * change only if no such texel shows them, and only if that brings the result closer. */
bool texture_edit(texture *self, const edit_job *job, failure *why);

#endif
