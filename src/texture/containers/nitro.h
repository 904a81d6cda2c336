/* Nitro files, BTX0 (.nsbtx) and BMD0 (.nsbmd): the offsets of their header fields, their reader, which container.c
 * calls, and the making of room in one for --separate. docs/nitro-containers.md has the layouts. */
#ifndef TEXTURE_CONTAINERS_NITRO_H
#define TEXTURE_CONTAINERS_NITRO_H

#include "base/failure.h"
#include "texture/catalog/catalog.h"

enum { FILE_MARK_AT = 4, FILE_SIZE_AT = 8, FILE_TABLE_AT = 0x0C, FILE_BLOCK_COUNT_AT = 0x0E, FILE_HEADER_SIZE = 16 };
enum { BLOCK_SIZE_AT = 4 };

/* Offsets of fields in a TEX0 block. Sizes are 16 bits and count units of 8 bytes. Offsets count bytes from the
 * block's start, in 32 bits for the areas and 16 for the dictionaries. PLAIN is the texels of all formats but 4x4,
 * CODES those of 4x4, and COLORS the palettes. */
enum {
    UNIT = 8,
    TEX0_PLAIN_SIZE = 0x0C,
    TEX0_TEXTURES_AT = 0x0E,
    TEX0_PLAIN_AT = 0x14,
    TEX0_CODES_SIZE = 0x1C, /* the area of indices is half as large */
    TEX0_CODES_AT = 0x24,
    TEX0_INDICES_AT = 0x28,
    TEX0_COLORS_SIZE = 0x30,
    TEX0_PALETTES_AT = 0x34,
    TEX0_COLORS_AT = 0x38,
    TEX0_HEADER_SIZE = 0x3C
};

/* Adds the file's textures, palettes and materials to the catalog. */
bool scan_nitro(catalog *self, buffer *in, failure *why);

/* Makes the container larger, so that a texture shares its texels with no other, and the palette, which may be null,
 * its bytes with no other name. The locations in the catalog follow. */
bool catalog_separate(catalog *self, const stored_texture *tex, const stored_palette *palette, failure *why);

#endif
