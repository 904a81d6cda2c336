/* Decides which palettes each texture of a container is drawn with, for catalog_finish. A container does not say,
 * but a model does, and names usually do. docs/textures.md, Exporting, lists the rules. */
#ifndef TEXTURE_CATALOG_PAIRING_H
#define TEXTURE_CATALOG_PAIRING_H

#include "catalog.h"

/* What `list` and `export` print for each rule. */
extern const char *const pairing_texts[PAIRING_COUNT];

/* Sets `palettes` and `pairing` in each texture, and `is_paired` and `is_surely_paired` in each palette. */
void pair_palettes(catalog *self);

#endif
