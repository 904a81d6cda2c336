/* Reads the members of a NARC archive by number, for layers.c, and replaces some, for repack.c.
 * docs/nitro-containers.md has the layout. */
#ifndef TEXTURE_CONTAINERS_NARC_H
#define TEXTURE_CONTAINERS_NARC_H

#include "base/blob.h"
#include "base/failure.h"

typedef struct narc {
    blob file;
    unsigned count;
    size_t table, members; /* the offsets of the first table entry and of the members' area */
} narc;

/* Checks the blocks, and that every member lies inside the file. */
bool narc_open(narc *self, blob file, failure *why);

/* The result points into the file. */
blob narc_member(const narc *self, unsigned number);

/* What follows the tables and is in no member, for the caller to free. The gaps point into the file. */
typedef ARRAY(blob) narc_gaps;
narc_gaps narc_find_gaps(const narc *self);

typedef struct narc_change {
    unsigned number;
    blob contents;
} narc_change;

/* Makes a new file with other contents for some members. Later members move if they must, and all else stays. */
bool narc_replace(const narc *self, const narc_change *changes, size_t count, blob *out, failure *why);

#endif
