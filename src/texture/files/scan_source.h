/* Fills the catalog of a source that is a container or a ROM, with the models of --materials and the textures of
 * --with. source.c calls it. */
#ifndef TEXTURE_FILES_SCAN_SOURCE_H
#define TEXTURE_FILES_SCAN_SOURCE_H

#include "source.h"

/* Reports each damaged container that it passes over. */
bool source_scan(texture_source *self);

#endif
