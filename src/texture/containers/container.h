/* A file's bytes go in, and the textures, palettes and materials in it go into a catalog, through any LZ and NARC
 * wrappers. After an edit, the wrappers are packed again. files/ calls it.
 *
 * docs/nitro-containers.md has the layouts, and the steps for adding a kind of container. */
#ifndef TEXTURE_CONTAINERS_CONTAINER_H
#define TEXTURE_CONTAINERS_CONTAINER_H

#include "base/failure.h"
#include "texture/catalog/catalog.h"

/* Adds what is in a file, which is recognised by its contents alone. Each unwrapped layer becomes a buffer. */
bool catalog_scan(catalog *self, buffer *file, failure *why);

/* Takes only the materials of the models in a file, which stays the caller's. Several files add up. */
bool catalog_add_materials(catalog *self, blob file, failure *why);

/* After those two: chooses the palettes and the names. */
void catalog_finish(catalog *self);

/* Packs changed buffers into their parents, innermost first. No location is valid afterwards. */
bool catalog_repack(catalog *self, failure *why);

#endif
