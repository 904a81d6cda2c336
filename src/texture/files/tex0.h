/* The headers of a Nitro file and of its TEX0 block (docs/nitro-containers.md). */
#ifndef TEXTURE_FILES_TEX0_H
#define TEXTURE_FILES_TEX0_H

enum { FILE_MARK_AT = 4, FILE_SIZE_AT = 8, FILE_TABLE_AT = 0x0C, FILE_BLOCK_COUNT_AT = 0x0E, FILE_HEADER_SIZE = 16 };
enum { BLOCK_SIZE_AT = 4 };

/* Sizes are 16 bits and count units. The areas' offsets are 32 bits and the dictionaries' 16. */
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

#endif
