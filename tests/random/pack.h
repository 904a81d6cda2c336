/* Texture packs with pictures of awkward sizes, each in an allocation of its own. */
#ifndef RANDOM_PACK_H
#define RANDOM_PACK_H

#include "ds3d.h"

/* A ds3d_texture_pack's `find`. `user` points to a uint32_t, which says which pack it is. */
void find_in_pack(void *user, uint64_t hash, ds3d_picture *picture);

#endif
