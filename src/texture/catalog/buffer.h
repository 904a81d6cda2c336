/* Where a texture's bytes lie. A "buffer" holds a file, or something unpacked from one. A "location" lists ranges of
 * buffers, and is read and written as one string of bytes. The readers in containers/ and traces/ make them, and
 * replace/ edits through them. */
#ifndef TEXTURE_CATALOG_BUFFER_H
#define TEXTURE_CATALOG_BUFFER_H

#include "base/blob.h"

/* How a buffer is stored in its parent. */
typedef enum wrapping {
    WRAP_NONE,    /* it is a file */
    WRAP_PACKED,  /* LZ, Huffman or run-length data */
    WRAP_NARC,    /* a member */
    WRAP_ROM,     /* a part of a ROM, which may be BLZ-packed */
    WRAP_EMBEDDED /* amid data of unknown layout, such as a game's private header, so it cannot grow */
} wrapping;

/* Each byte of a buffer has a byte of marks beside it, for the flags of replace/shared_bytes.h. */
typedef enum buffer_layer { CONTENTS, MARKS } buffer_layer;

/* A ROM unpacks to more than is worth holding, so a buffer with a parent need not hold its contents: `contents.data`
 * is then null, and buffer_view takes them from the parent. */
typedef struct buffer {
    blob contents;
    uint8_t *marks; /* null until some are written */
    struct buffer *parent;
    wrapping wrapping;
    size_t at, stored_size;      /* the range of the parent that it comes from */
    blob (*unpack)(blob stored); /* gives the contents from that range; null if they are stored plain */
    unsigned member;             /* its number in a NARC, or among a ROM's parts */
    char *label;                 /* what a ROM's part is called, safe to print */
    unsigned ordinal;            /* of a Nitro file: how many the scan had met with it; otherwise 0 */
    bool is_borrowed;            /* the contents are a mapped ROM, which is neither written nor freed */
    bool changed;                /* its contents, so it must be packed into its parent again */

    struct buffer *kept;                         /* of a buffer that a walk passes: its copy in a catalog, if any */
    struct buffer *changed_child, *next_changed; /* while repacking: the list of what has changed in it */
} buffer;

/* The contents, for reading. They last until this buffer or one around it is left or changed. */
blob buffer_view(buffer *self);

/* The contents, which the buffer holds from now on, for writing. */
blob buffer_hold(buffer *self);

/* Frees what was unpacked to reach a buffer, unless it has changed or `next`, which may be null, needs it too. */
void buffer_leave(buffer *self, const buffer *next);

/* Where a buffer lies in its file, such as "data/town.narc, member 3, unpacked". Empty for the file itself. */
typedef struct place {
    char text[400];
} place;

place buffer_place(const buffer *self);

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
