/* Two renderers that get the same frames and must draw the same rows.
 *
 * The plain one is scalar, has one band, and is built anew for each reading of texture memory, so it remembers nothing.
 * Only while a pack is in use does it last, since a pack follows fades from earlier frames.
 * The fast one has any back end, bands and flags, keeps its caches, and renders in pieces. Scalar rows are what costs
 * time, so most frames are compared on a few rows near a vertex. */
#ifndef FUZZ_RIG_SCREENS_H
#define FUZZ_RIG_SCREENS_H

#include "block.h"
#include "slots.h"
#include "support/choices.h"

/* All zero until the first reset. */
typedef struct screens {
    ds3d_config config; /* the fast one's */
    ds3d_renderer *plain, *fast;
    unsigned width, height;
    unsigned rows;    /* how many to compare */
    uint32_t pack;    /* which texture pack, or 0 */
    bool plain_lasts; /* it has had every frame since that pack was set */
    slots slots;
    choices whims;
    block memory[2];
} screens;

/* Builds a renderer in memory of exactly the size that it asks for. */
ds3d_renderer *build_renderer(block *memory, const ds3d_config *config);

/* Takes nine bytes of choices. No frame is compared on more than `most_rows`. */
void screens_reset(screens *self, choices *from, unsigned most_rows);

void screens_upload(screens *self, unsigned space, uint32_t offset, const uint8_t *bytes, size_t size);

/* Returns false if both refuse the frame. At times it changes texture memory in mid-frame. */
bool screens_show(screens *self, const ds3d_frame *frame);

/* The frame that an engine has latched, which must be valid. */
void screens_show_latched(screens *self, const ds3d_geometry *geometry);

#endif
