/* A trace goes in, and a visitor is called with each texture that it draws with. The trace is played without
 * rendering, and only the console's texture and palette memory is held, so it may be of any length.
 * files/trace_source.c calls it. */
#ifndef TEXTURE_TRACES_TRACE_WALK_H
#define TEXTURE_TRACES_TRACE_WALK_H

#include "texture/catalog/catalog.h"
#include "trace/reader.h"

/* Here palette memory follows texture memory. A byte's "origin" says where in the trace it came from, so that an
 * edit can be written back there: VIDEO_BYTES plus its offset in the trace or, if nothing was uploaded, its address. */
enum { VIDEO_BYTES = TRACE_TEXTURE_BYTES + TRACE_PALETTE_BYTES };

/* The origin of an upload's first byte, which follows the record's 8-byte header and a 4-byte address. */
static inline uint64_t upload_origin(const trace_record *upload) { return VIDEO_BYTES + upload->offset + 12; }

typedef struct drawn_texture {
    uint64_t hash, frame;
    bool is_repeat; /* of an earlier one with this hash */
    texture_desc desc;
    uint32_t address, palette_address; /* in bytes, in texture and in palette memory */
    location where[PIECE_COUNT];       /* in that memory; of the palette, all that the format can address */
    const uint64_t *origins;           /* for each byte of that memory */
} drawn_texture;

/* Where a TEXIMAGE_PARAM with a format, and a PLTT_BASE, point in a buffer of VIDEO_BYTES. It has no hash or origins.
 */
drawn_texture drawn_texture_locate(buffer *memory, uint32_t param, uint32_t base);
void drawn_texture_free(drawn_texture *self);

typedef struct trace_visitor {
    /* Called when a texture is first drawn, and again after each upload to its bytes. False ends the walk. */
    bool (*texture)(void *user, const drawn_texture *drawn);
    void *user;
    void (*progress)(void *progress_user, uint64_t frame); /* may be null */
    void *progress_user;
} trace_visitor;

/* Returns false if the visitor did. An error in the trace stays with the reader. */
bool trace_walk(trace_reader *reader, const trace_visitor *visitor);

/* In bytes. A trace does not say how long a palette is, so it counts only as far as the texture uses it. */
size_t drawn_palette_size(texture_desc desc, size_t colors_needed);

/* Adds a copy of a drawn texture, with a buffer for each piece. */
stored_texture *catalog_add_drawn(catalog *self, const drawn_texture *drawn);

#endif
