/* Where a texture's bytes lie. A "buffer" holds a file, or something unpacked from one. A "location" lists ranges of
 * buffers, and is read and written as one string of bytes. The readers in containers/ and traces/ make them, and
 * replace/ edits through them. */
#ifndef TEXTURE_CATALOG_BUFFER_H
#define TEXTURE_CATALOG_BUFFER_H

#include "base/blob.h"

/* How a buffer is stored in its parent. */
typedef enum wrapping {
    WRAP_NONE, /* it is a file */
    WRAP_LZ,
    WRAP_NARC
} wrapping;

/* Each byte of a buffer has a byte of marks beside it, for the flags of replace/shared_bytes.h. */
typedef enum buffer_layer { CONTENTS, MARKS } buffer_layer;

typedef struct buffer {
    blob contents;
    uint8_t *marks; /* null until some are written */
    struct buffer *parent;
    wrapping wrapping;
    unsigned member; /* its number in a NARC */
    bool changed;    /* its contents, so it must be packed into its parent again */
} buffer;

/* A range of bytes. Those of a null buffer read as zero and cannot be written. */
typedef struct extent {
    buffer *buffer;
    size_t at, size;
} extent;

/* A string of `size` bytes, which may be scattered: in a trace, a texture can wrap around video memory. */
typedef struct location {
    ARRAY(extent) extents;
    size_t size;
} location;

/* Appends a range, and merges it with the last if it follows that. */
void location_add(location *self, buffer *in, size_t at, size_t size);
bool locations_overlap(const location *a, const location *b);

/* The caller frees the bytes. */
blob location_read(const location *self, buffer_layer which);

/* Writes `from` to the location's start, and sets `changed` in the buffers whose contents that alters. */
void location_write(const location *self, buffer_layer which, blob from);

#endif
