/* After an edit, packs a catalog's changed buffers into their parents again, each in the form in which it was found.
 * files/save.c calls it. */
#ifndef TEXTURE_CONTAINERS_REPACK_H
#define TEXTURE_CONTAINERS_REPACK_H

#include "base/failure.h"
#include "texture/catalog/catalog.h"

/* A ROM itself stays as it is, with its changed parts listed from its `changed_child` on, for rom/rebuild.h. No
 * location is valid afterwards. */
bool catalog_repack(catalog *self, failure *why);

#endif
