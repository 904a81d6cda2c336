/* The names by which the user knows textures and palettes: safe as file names on any system, and distinct even where
 * case is not (docs/textures.md, Exporting). The readers of each kind of file make them, and files/ looks them up. */
#ifndef TEXTURE_CATALOG_NAMES_H
#define TEXTURE_CATALOG_NAMES_H

#include "base/failure.h"
#include "catalog.h"

/* Copies up to `most` bytes of a name, with unsafe ones as %XX. `out` needs room for 3 × most + 1. */
void make_safe_name(char *out, const char *name, size_t most);

/* Makes the names of a container's textures distinct, and those of the palettes within each Nitro file. */
void name_textures(catalog *self);

/* A texture by its name, with or without ".png", or by its stored name if that is unique; or null. */
const stored_texture *catalog_find(const catalog *self, const char *name, failure *why);

/* A trace's texture is named by its hash, in 16 hexadecimal digits. */
void name_by_hash(char out[NAME_SIZE], uint64_t hash);

/* Returns whether this is such a name, with or without ".png". */
bool read_hash(const char *name, uint64_t *hash);

#endif
