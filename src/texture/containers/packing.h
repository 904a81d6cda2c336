/* The packings that the console's BIOS reads, behind one interface: LZ, Huffman and run-length. Each starts with a
 * word that has its type in the low byte, and the unpacked size above. layers.c unpacks with it, and repack.c packs.
 * docs/nitro-containers.md has the formats. */
#ifndef TEXTURE_CONTAINERS_PACKING_H
#define TEXTURE_CONTAINERS_PACKING_H

#include "base/blob.h"
#include "base/failure.h"

enum { PACKED_MAX_SIZE = 0xFFFFFF };

/* Whether it starts with such a word. That is weak evidence, so look at what it unpacks to as well. */
bool looks_packed(blob stored);

/* As lz_unpack, for any of them. */
size_t unpack_any(blob stored, size_t most, blob *out, failure *why);

/* For a buffer's `unpack`: all of what has been unpacked once before. */
blob unpack_again(blob stored);

/* Packs 1 to PACKED_MAX_SIZE bytes in the way that `old` is packed, padded to a multiple of four. */
blob pack_like(blob old, blob plain);

#endif
