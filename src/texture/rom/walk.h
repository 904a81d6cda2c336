/* Goes through a ROM, and gives a visitor each stretch of its bytes in its most unpacked form: the header and tables,
 * the programs, overlays, files and members of archives, and whatever lies between. Only the layers around the present
 * stretch are in memory. `ds3d find` and the catalog of a ROM are made with it; files/rom_file.h opens one. */
#ifndef TEXTURE_ROM_WALK_H
#define TEXTURE_ROM_WALK_H

#include "rom.h"
#include "texture/containers/layers.h"

/* A ROM's layers may add up to this many times its size, and 1 GiB. */
enum { ROM_BUDGET_FACTOR = 8 };

typedef struct rom_stretch {
    blob bytes;
    place place;   /* safe to print, such as "data/town.narc, member 3, unpacked" */
    size_t offset; /* of the first byte within that place */

    bool is_plain;     /* the ROM holds the bytes as they are, ... */
    size_t rom_offset; /* ... from this offset on */
    uint32_t address;  /* where the first byte is loaded, in a program or an overlay; otherwise 0 */
} rom_stretch;

typedef struct rom_visitor {
    bool (*stretch)(void *user, const rom_stretch *stretch); /* false ends the walk */

    /* A wrapper that cannot be opened, whose bytes then come as they are stored. May be null. */
    void (*damage)(void *user, const char *place, const char *cause);
    void *user;
} rom_visitor;

/* Returns false if the ROM unpacks to more than the limit, or, with an empty cause, if the visitor did. */
bool rom_walk(const rom_image *rom, const rom_visitor *visitor, failure *why);

/* The same for a visitor that wants the buffers, whose outermost is `root`. A budget of 0 becomes the usual one. */
bool rom_walk_layers(const rom_image *rom, buffer *root, layer_visitor *visitor, failure *why);

/* Where a range of such a buffer lies. */
rom_stretch rom_locate(const rom_image *rom, extent range);

#endif
