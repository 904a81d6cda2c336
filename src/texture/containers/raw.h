/* Adds a texture without a header to a catalog, from the format, size and offsets that the user gives.
 * files/source.c calls it. */
#ifndef TEXTURE_CONTAINERS_RAW_H
#define TEXTURE_CONTAINERS_RAW_H

#include "base/failure.h"
#include "texture/catalog/catalog.h"

/* Each piece lies at an offset, in bytes, in a buffer. The palette's buffer may be null. */
typedef struct raw_layout {
    texture_desc desc;
    buffer *buffers[PIECE_COUNT];
    size_t offsets[PIECE_COUNT];
    size_t colors;            /* the room that the user gives the palette; 0 if that is not known */
    size_t palette_file_size; /* in bytes, of its colours, if it has a file of its own; else 0 */
} raw_layout;

bool catalog_add_raw(catalog *self, const raw_layout *layout, const char *name, failure *why);

#endif
