/* Tells which of a container's palettes an edited picture was exported with, and in which colour model, by counting
 * the pixels that match under each. `ds3d texture replace` calls it before catalog_replace. */
#ifndef TEXTURE_REPLACE_IDENTIFY_PALETTE_H
#define TEXTURE_REPLACE_IDENTIFY_PALETTE_H

#include "base/failure.h"
#include "replace.h"

typedef struct picture_clues {
    bool knows_model;              /* the user gave the colour model, so no other is tried */
    const stored_palette *favored; /* the palette to take unless the colours say otherwise; may be null */
} picture_clues;

/* Sets the job's palette, unless it has one, and its model. Fails if the picture is of another size than the texture,
 * or is a recolouring that could be of several palettes. */
bool identify_palette(const catalog *self, replace_job *job, picture_clues clues, failure *why);

#endif
