/* A texture and an edited picture of it go in, and the texture comes out showing the picture, with as few bytes
 * changed as possible. It knows nothing of files: replace/replace.c works out what the edit may touch, and calls it. */
#ifndef TEXTURE_EDIT_EDIT_H
#define TEXTURE_EDIT_EDIT_H

#include "base/failure.h"
#include "base/picture.h"
#include "texture/encode/encode.h"

/* Whether an edit may change the palette. */
typedef enum palette_rule {
    PALETTE_FREE,   /* it may */
    PALETTE_KEPT,   /* the picture is matched to the palette as it is */
    PALETTE_UNSAVED /* likewise, since its file has no output; an edit of the palette itself is refused */
} palette_rule;

/* Whether an entry could take over entry 0's colour in the texture's other palettes, from best to worst: it has that
 * colour already, it may be changed, or it is missing or another texture needs it. */
typedef enum entry_status { ENTRY_EQUALS_ZERO, ENTRY_FREE, ENTRY_UNAVAILABLE } entry_status;

typedef struct edit_job {
    const picture *source;
    const rgba *pixels; /* the source at the texture's size, from complete_picture */
    encode_options options;
    palette_rule rule;
    const bool *locked;        /* entries that others need. An edit of the palette itself changes them even so. */
    size_t entry_limit;        /* texels may show only the entries below this */
    bool afresh;               /* encode every texel again, edited or not */
    bool may_set_transparency; /* desc.zero_transparent may be turned on */

    bool has_other_palettes;       /* the texture is also drawn with others, or its palette has a second name */
    bool preserves_other_palettes; /* unedited texels must keep their colours under those */
    uint8_t entry_statuses[256];   /* by entry: its worst entry_status in those palettes */
} edit_job;

typedef struct edit_result {
    unsigned zero_moved_to; /* the entry that took over entry 0's texels, or 0 */
    bool kept_block_colors; /* partly painted 4x4 blocks kept their colours, for the other palettes' sake */
} edit_result;

/* The picture's pixels at the texture's size, for the caller to free. Any that it lacks are the old texture's. */
rgba *complete_picture(const picture *from, const texture *old, color_model model);

/* A picture that has the texture's indices is copied by index. Any other goes by colour: unedited texels keep their
 * colour, except within an edited 4x4 block, and an entry changes only if no such texel shows it and the error
 * falls. */
bool texture_edit(texture *self, const edit_job *job, edit_result *result, failure *why);

#endif
