/* Files and what is wrapped in them, and the places in those where a texture's bytes lie. */
#ifndef TEXTURE_FILES_PART_H
#define TEXTURE_FILES_PART_H

#include "lz.h"

/* How a part is kept in its parent. */
typedef enum wrapping {
    WRAP_NONE, /* it is a file */
    WRAP_LZ,
    WRAP_NARC
} wrapping;

/* Beside each byte is one for notes. */
typedef enum layer { CONTENTS, MARKS } layer;

typedef struct part {
    blob contents;
    uint8_t *marks; /* null until some are written */
    struct part *parent;
    wrapping wrapping;
    unsigned member; /* its number in a NARC */
    bool changed;
} part;

/* Puts a changed part back into its parent, in the form in which it was found. */
bool part_repack(part *self, failure *why);

/* Bytes in a row. Those of a null part read as zero and cannot be written. */
typedef struct extent {
    part *part;
    size_t at, size;
} extent;

/* A string of bytes that may be scattered. */
typedef struct site {
    extent *extents;
    size_t count, size;
} site;

void site_add(site *self, part *in, size_t at, size_t size);
bool sites_overlap(const site *a, const site *b);

/* The caller frees the bytes. */
blob site_read(const site *self, layer which);

/* Writes `from` to the site's start, and notes which parts that changes. */
void site_write(const site *self, layer which, blob from);

#endif
