/* NARC archives, whose members are known by number. */
#ifndef TEXTURE_FILES_NARC_H
#define TEXTURE_FILES_NARC_H

#include "../support.h"

typedef struct narc {
    blob file;
    unsigned count;
    size_t table, members; /* the offsets of the first table entry and of the members' area */
} narc;

/* Checks the blocks and every member's place. */
bool narc_open(narc *self, blob file, failure *why);

/* It points into the file. */
blob narc_member(const narc *self, unsigned number);

/* Makes a new file with other contents for one member. Later members move if they must, and all else stays. */
bool narc_replace(const narc *self, unsigned number, blob contents, blob *out, failure *why);

#endif
