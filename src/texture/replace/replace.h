/* Replaces one texture or palette of a catalog: a picture or colours go in, and the catalog's buffers come out
 * edited. It limits the edit to what other textures and palettes can bear, and refuses one that would change them.
 * `ds3d texture replace` and `replace-palette` call it. */
#ifndef TEXTURE_REPLACE_REPLACE_H
#define TEXTURE_REPLACE_REPLACE_H

#include "base/failure.h"
#include "shared_bytes.h"
#include "texture/edit/edit.h"

typedef struct replace_job {
    const stored_texture *target;  /* in a trace's catalog, the first */
    const stored_palette *palette; /* the one that the picture shows; null if the texture has none */
    picture *picture;              /* no larger than the texture. If it lacks alpha, it gets the texture's. */
    encode_options options;
    palette_rule rule;
    bool afresh;        /* encode every texel again, edited or not */
    bool is_opaque;     /* a picture without alpha is meant so */
    bool change_shared; /* other textures may change with it, and its own colours under other palettes */
} replace_job;

typedef struct replace_result {
    size_t edited_texels;
    size_t changed_bytes[PIECE_COUNT];
    bool made_zero_transparent, has_other_palettes;
    bool kept_shared_entries; /* some entries were locked, since others need them */
    bool kept_block_colors;   /* as in edit_result */
    texture_error error;
    changed_others others;
    rgba *decoded; /* of the new texture, for the caller to free */
} replace_result;

/* After a failure of either, the catalog's contents are not to be saved. */
bool catalog_replace(catalog *self, const replace_job *job, replace_result *result, failure *why);

/* Gives the first entries of the job's palette these RGB555 colours. The textures that use it change with it, but a
 * second name for its bytes counts as shared. */
bool catalog_replace_palette(catalog *self, const replace_job *job, blob colors, replace_result *result, failure *why);

#endif
