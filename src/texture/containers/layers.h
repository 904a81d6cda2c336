/* Peels a file: through packing, NARC archives and a game's private headers, down to stretches of plain bytes, which
 * go to a visitor. Only the layers around the present stretch are in memory. container.c fills a catalog with it, and
 * rom/walk.c calls it for each part of a ROM. */
#ifndef TEXTURE_CONTAINERS_LAYERS_H
#define TEXTURE_CONTAINERS_LAYERS_H

#include "base/failure.h"
#include "texture/catalog/buffer.h"

enum { MOST_WRAPPERS = 6 };

typedef enum stretch_kind {
    STRETCH_UNKNOWN,
    STRETCH_NITRO, /* a BTX0 or BMD0 file, at the start of its buffer */
    STRETCH_FRAME  /* a header, a table or padding */
} stretch_kind;

/* The buffers that a visitor gets last only for the call. Either function ends the walk by returning false. */
typedef struct layer_visitor {
    bool (*stretch)(void *user, extent bytes, stretch_kind kind);

    /* A wrapper that cannot be opened. Its bytes then come as an unknown stretch. */
    bool (*damage)(void *user, const buffer *in, const char *cause);
    void *user;

    /* The bytes that the layers may yet add up to, since a small file can unpack to any size, and many members can
     * claim the same bytes. A walk that exceeds it ends with `is_exhausted` set. */
    uint64_t budget;
    bool is_exhausted;
} layer_visitor;

/* Whether a file starts as a Nitro file or a NARC does, plain or packed. */
bool is_container(blob file);

bool walk_layers(buffer *file, layer_visitor *visitor);

/* Takes bytes from the budget, if it has them. */
bool spend(layer_visitor *visitor, size_t size);

#endif
