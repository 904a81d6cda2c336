/* Looks in a ROM, or any file, for the textures that traces draw with, byte for byte. Those that lie there in no
 * container join its catalog, under their hashes. files/rom_source.c calls it for --with, and docs/roms.md has the
 * rules. */
#ifndef TEXTURE_TRACES_DRAWN_SEARCH_H
#define TEXTURE_TRACES_DRAWN_SEARCH_H

#include "base/failure.h"
#include "base/search.h"
#include "number_set.h"
#include "trace_walk.h"

enum { MOST_COPIES = 64, MOST_SOUGHT = 20000, SOUGHT_LIMIT_MIB = 128 };

typedef enum find_outcome {
    FOUND_NOWHERE,
    FOUND_RAW,          /* the catalog has it under its hash */
    FOUND_IN_CONTAINER, /* and under its name there, if it is a whole texture */
    FOUND_TOO_OFTEN     /* its bytes are so common, as a blank texture's are, that they tell nothing */
} find_outcome;

typedef struct found_piece {
    extent bytes;
    size_t score; /* of a palette: how many bytes other than 0 agree with video memory, from its start */
} found_piece;

typedef struct sought_texture {
    uint64_t hash;
    texture drawn;       /* its palette goes on as video memory does, beyond what it uses */
    size_t palette_size; /* what it uses, in bytes */
    ARRAY(found_piece) hits[PIECE_COUNT];

    /* After drawn_search_finish. */
    find_outcome outcome;
    uint64_t places, palette_places; /* how often its texels and its palette were found */
    size_t texture_number;           /* in the catalog, or SIZE_MAX */
} sought_texture;

/* All zero is an empty one. */
typedef struct drawn_search {
    ARRAY(sought_texture) textures;
    number_set hashes;
    size_t size;    /* of their pieces */
    search *finder; /* texture k has the needles from k * PIECE_COUNT on */
} drawn_search;

void drawn_search_free(drawn_search *self);

/* First: takes a texture to look for, unless it has that one. Fails past the limits above. */
bool drawn_search_add(drawn_search *self, const drawn_texture *drawn, failure *why);

/* Then: as a container_scan's `watch`, with the search as its user. */
void drawn_search_watch(void *user, catalog *into, extent bytes);

/* Last, after catalog_finish: decides where each texture lies, and adds the raw ones. */
void drawn_search_finish(drawn_search *self, catalog *into);

/* The texture with the hash that a name stands for, or null. */
const sought_texture *drawn_search_find(const drawn_search *self, const char *name);

/* The texture of a container that a hit of the texels is, or null. */
const stored_texture *texture_at_hit(const catalog *in, const sought_texture *one, extent hit);

/* Gives every copy of a raw texture the texels that the catalog's now has. */
void drawn_search_spread(const sought_texture *one, const catalog *in);

#endif
