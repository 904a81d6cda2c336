/* Plays a trace without rendering it, and shows a visitor each texture that it draws with. Only the console's texture
 * and palette memory is held, so the trace may be of any length. */
#ifndef TEXTURE_FILES_TRACE_WALK_H
#define TEXTURE_FILES_TRACE_WALK_H

#include "catalog.h"
#include "trace/reader.h"

/* Here palette memory follows texture memory. A byte's origin is its address until something is uploaded there, and
 * from then on VIDEO_BYTES plus the uploaded byte's offset in the trace. */
enum { VIDEO_BYTES = TRACE_TEXTURE_BYTES + TRACE_PALETTE_BYTES };

static inline uint64_t upload_origin(const trace_record *upload) { return VIDEO_BYTES + upload->offset + 12; }

typedef struct drawn_texture {
    uint64_t hash, frame;
    bool is_repeat; /* of an earlier one with this hash */
    texture_shape shape;
    uint32_t address, palette_address;
    site places[PIECE_COUNT]; /* in that memory; of the palette, all that the format can reach */
    const uint64_t *origins;  /* for each byte of that memory */
} drawn_texture;

typedef struct trace_visitor {
    /* Called when a texture is first drawn, and again after each upload to its bytes. False ends the walk. */
    bool (*texture)(void *user, const drawn_texture *drawn);
    void *user;
    void (*progress)(void *progress_user, uint64_t frame); /* may be null */
    void *progress_user;
} trace_visitor;

/* Returns false if the visitor did. An error in the trace stays with the reader. */
bool trace_walk(trace_reader *reader, const trace_visitor *visitor);

/* Adds a copy of it, with a part for each piece. */
stored_texture *catalog_add_drawn(catalog *self, const drawn_texture *drawn);

void name_by_hash(char out[NAME_SIZE], uint64_t hash);

#endif
