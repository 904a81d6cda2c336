/* A file's bytes go in, and the textures, palettes and materials in it go into a catalog, through any wrappers that
 * layers.h opens. What gives none is noted there too. files/ calls it.
 *
 * docs/nitro-containers.md has the layouts, and the steps for adding a kind of container. */
#ifndef TEXTURE_CONTAINERS_CONTAINER_H
#define TEXTURE_CONTAINERS_CONTAINER_H

#include "layers.h"
#include "texture/catalog/catalog.h"

/* Fills a catalog from a walk, which its user starts with `visitor`. */
typedef struct container_scan {
    layer_visitor visitor;
    catalog *into;
    failure *why; /* gets the cause if the scan ends the walk */
    unsigned nitro_files;

    /* Also gets each stretch that may hold a texture, once the catalog has what is in it. May be null. */
    void (*watch)(void *user, catalog *into, extent bytes);
    void *watch_user;
} container_scan;

/* `self` must stay where it is. */
void container_scan_start(container_scan *self, catalog *into, failure *why);

/* Walks a file that is no ROM. Damage to what surely is a container fails it; in a ROM, that is only noted. */
bool container_scan_file(container_scan *self, buffer *file);

/* Both in one, for a file that must hold a container. */
bool catalog_scan(catalog *self, buffer *file, failure *why);

/* Takes only the materials of the models in a file, which stays the caller's. Several files add up. */
bool catalog_add_materials(catalog *self, blob file, failure *why);

/* After those: chooses the palettes and the names. */
void catalog_finish(catalog *self);

#endif
