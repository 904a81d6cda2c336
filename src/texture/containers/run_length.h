/* The BIOS's run-length packing, for packing.c. docs/nitro-containers.md has the format. */
#ifndef TEXTURE_CONTAINERS_RUN_LENGTH_H
#define TEXTURE_CONTAINERS_RUN_LENGTH_H

#include "base/blob.h"
#include "base/failure.h"

enum { RUN_LENGTH = 0x30 };

/* Appends to `out`, which is empty and has the room, until it has `size` bytes. Returns how many packed bytes that
 * took, or 0 if they are damaged. */
size_t run_length_unpack(blob packed, size_t size, blob *out, failure *why);

blob run_length_pack(blob plain);

#endif
