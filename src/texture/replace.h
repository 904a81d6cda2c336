/* Replaces one texture of a catalog, in place, and looks after those that share its bytes. */
#ifndef TEXTURE_REPLACE_H
#define TEXTURE_REPLACE_H

#include "encode.h"
#include "files/catalog.h"

typedef struct replace_job {
    const stored_texture *target;
    const stored_palette *palette; /* the one that the picture shows; null to tell from the picture */
    const rgba *picture;           /* of the texture's stored size, or of its drawn size */
    unsigned width, height;
    encode_options options;
    bool knows_model; /* otherwise it is told from the picture too */
    bool afresh, keep_palette;
    bool change_shared; /* other textures may change with it */
} replace_job;

typedef struct replace_result {
    const stored_palette *palette;
    color_model model;
    size_t edited_texels;
    size_t changed_bytes[PIECE_COUNT];
    bool now_hides_zero;
    bool spared_palette; /* it kept entries that others need */
    texture_error error;
    char others[200]; /* the names of the textures that changed with it */
    rgba *looks;      /* of the new texture, for the caller to free */
} replace_result;

/* After a failure the catalog's contents are not to be saved. */
bool catalog_replace(catalog *self, const replace_job *job, replace_result *result, failure *why);

#endif
