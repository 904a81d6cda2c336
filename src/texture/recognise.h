/* Tells which of a container's palettes an edited picture shows, and in which colour model. */
#ifndef TEXTURE_RECOGNISE_H
#define TEXTURE_RECOGNISE_H

#include "replace.h"

typedef struct picture_clues {
    bool knows_model;              /* the job's is the picture's */
    const stored_palette *favored; /* the palette to take unless the colours say otherwise; may be null */
} picture_clues;

/* Sets the job's palette, unless it has one, and its model. Fails if the picture is of another size than the texture,
 * or is a recolouring that could be of several palettes. */
bool recognise_picture(const catalog *self, replace_job *job, picture_clues clues, failure *why);

#endif
