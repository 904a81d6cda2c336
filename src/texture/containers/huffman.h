/* The BIOS's Huffman packing, for packing.c. docs/nitro-containers.md has the format. */
#ifndef TEXTURE_CONTAINERS_HUFFMAN_H
#define TEXTURE_CONTAINERS_HUFFMAN_H

#include "base/blob.h"
#include "base/failure.h"

/* The types. The low digit is the number of bits in a symbol. */
enum { HUFFMAN_4 = 0x24, HUFFMAN_8 = 0x28 };

/* As run_length_unpack. */
size_t huffman_unpack(blob packed, size_t size, blob *out, failure *why);

blob huffman_pack(blob plain, unsigned type);

#endif
