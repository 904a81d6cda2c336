/* Makes a texture show an edited picture of itself, changing as little as it can. */
#ifndef TEXTURE_EDIT_H
#define TEXTURE_EDIT_H

#include "encode.h"
#include "picture.h"

/* What may become of a palette. */
typedef enum palette_rule {
    PALETTE_FREE,
    PALETTE_KEPT,   /* the picture is matched to it */
    PALETTE_UNSAVED /* likewise, since it has nowhere to go, but an edit of the palette itself is refused */
} palette_rule;

/* Whether an entry could take entry 0's place in all of the texture's other palettes. */
typedef enum vacancy { VACANCY_TWIN, VACANCY_FREE, VACANCY_NONE } vacancy;

typedef struct edit_job {
    const picture *source;
    const rgba *picture; /* that at the texture's stored size */
    encode_options options;
    palette_rule rule;
    const bool *locked; /* entries that others need. An edit of the palette itself changes them even so. */
    size_t reach;       /* the entries that texels may show */
    bool afresh;        /* encode every texel again, edited or not */
    bool may_hide_zero; /* the shape's flag may be set */

    bool has_other_palettes;
    bool spares_other_palettes; /* unedited texels must keep their look under those */
    uint8_t vacancies[256];
} edit_job;

typedef struct edit_result {
    unsigned zero_moved_to; /* the entry that took over entry 0's texels, or 0 */
    bool spared_blocks;     /* partly painted 4x4 blocks kept their colours, for the other palettes' sake */
} edit_result;

/* The picture at the texture's stored size, for the caller to free. What lies outside it looks as it did. */
rgba *complete_picture(const picture *from, const texture *old, color_model model);

/* A picture with the texture's indices gives it its indices and its entries. Any other goes by colour: texels that
 * look as they do in the picture keep their look, except within an edited 4x4 block, and entries change only if no
 * such texel shows them, and only if that brings the result closer. */
bool texture_edit(texture *self, const edit_job *job, edit_result *result, failure *why);

#endif
