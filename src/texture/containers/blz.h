/* BLZ, the packing of a ROM's ARM9 program and overlays, which unpack backwards where they lie. rom/ calls it.
 * docs/roms.md has the format. */
#ifndef TEXTURE_CONTAINERS_BLZ_H
#define TEXTURE_CONTAINERS_BLZ_H

#include "base/blob.h"
#include "base/failure.h"

/* As much as the DSi's main memory holds. */
enum { BLZ_MAX_SIZE = 16 << 20 };

/* After a failure `out` has no data, and its size bounds the work that was done. */
bool blz_unpack(blob packed, blob *out, failure *why);

/* For a buffer's `unpack`: what has been unpacked once before. */
blob blz_unpack_again(blob packed);

/* Leaves at least the first `kept` bytes plain. The result has no data if packing would gain nothing. */
blob blz_pack(blob plain, size_t kept);

#endif
