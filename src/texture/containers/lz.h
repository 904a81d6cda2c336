/* Packs and unpacks the console's LZ10 and LZ11 compression, for packing.c and for raw data with --lz.
 * docs/nitro-containers.md has the format. */
#ifndef TEXTURE_CONTAINERS_LZ_H
#define TEXTURE_CONTAINERS_LZ_H

#include "base/blob.h"
#include "base/failure.h"

typedef enum lz_form { LZ_NONE, LZ_10, LZ_11, LZ_TAGGED /* "LZ77", then LZ10 */ } lz_form;

enum { LZ_MAX_SIZE = 0xFFFFFF };

/* What the first bytes suggest. One byte is a weak signature, so look at what it unpacks to as well. */
lz_form lz_form_of(blob packed);

/* Unpacks the first `most` bytes, or all if there are fewer. Returns how many packed bytes that took, or 0 if they are
 * damaged. Then `out` has no data, and its size says how far the work had come. */
size_t lz_unpack(blob packed, size_t most, blob *out, failure *why);

/* Packs 1 to LZ_MAX_SIZE bytes, padded to a multiple of four. The BIOS can unpack them into video memory. */
blob lz_pack(blob plain, lz_form form);

typedef struct lz_copy {
    uint32_t length, distance; /* a length of 1 is a literal */
} lz_copy;

/* For each position, the item that starts the shortest packing of the rest, with no distance below `nearest`. The
 * caller frees them. */
lz_copy *lz_plan(blob plain, lz_form form, uint32_t nearest);

#endif
