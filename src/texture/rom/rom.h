/* A ROM's bytes go in, and a list of its "parts" comes out: the programs, overlays, files and tables, and the gaps
 * between them. walk.c goes through the parts, and rebuild.c replaces some. docs/roms.md has the layout. */
#ifndef TEXTURE_ROM_ROM_H
#define TEXTURE_ROM_ROM_H

#include "base/blob.h"
#include "base/failure.h"

enum { ROM_LIMIT_MIB = 1024, MOST_FILES = 0xF000, MOST_DIRECTORIES = 0x1000 };

/* Offsets in the header. A program has its offset, entry, load address and size, and a table its offset and size. */
enum {
    ROM_UNIT_AT = 0x12,
    ROM_CAPACITY_AT = 0x14,
    ROM_ARM9_AT = 0x20,
    ROM_ARM7_AT = 0x30,
    ROM_NAMES_AT = 0x40,
    ROM_FILES_AT = 0x48,
    ROM_OVERLAYS_AT = 0x50, /* the ARM9's table, and then the ARM7's */
    ROM_BANNER_AT = 0x68,
    ROM_USED_SIZE_AT = 0x80,
    ROM_HEADER_SIZE_AT = 0x84,
    ROM_DSI_BOUNDARY_AT = 0x90,
    ROM_CRC_AT = 0x15E,
    ROM_LEAST_SIZE = 0x160,
    ROM_ARM9I_AT = 0x1C0,
    ROM_ARM7I_AT = 0x1D0,
    ROM_DSI_USED_SIZE_AT = 0x210,
    PROGRAM_ADDRESS_AT = 8,
    PROGRAM_SIZE_AT = 12
};

/* In an overlay's entry, the word at OVERLAY_PACKING_AT has the packed size in bits 0-23, and this flag. */
enum { OVERLAY_ENTRY_SIZE = 32, OVERLAY_PACKING_AT = 0x1C, OVERLAY_IS_PACKED = 1 << 24 };

enum { ARM9_PLAIN_START = 0x4000 }; /* bytes that are never packed */

typedef enum part_kind {
    PART_FILE, /* overlays too */
    PART_ARM9,
    PART_ARM9_FOOTER, /* 12 bytes that must follow it */
    PART_PROGRAM,     /* any other */
    PART_TABLE,       /* also the header and the banner */
    PART_SIGNATURE,   /* for Download Play, at the used size */
    PART_GAP
} part_kind;

typedef struct rom_part {
    part_kind kind;
    size_t at, size;
    const char *title;  /* of what is no file */
    size_t name_at;     /* a file's entry in the table of names, as an offset in the ROM; or 0 */
    unsigned directory; /* the number of the directory that has that entry */
    size_t overlay_at;  /* its entry in a table of overlays, as an offset in the ROM; or 0 */
    uint32_t address;   /* where a program or an overlay is loaded; otherwise 0 */
    bool is_packed;     /* with BLZ */
    bool is_shared;     /* another part has some of its bytes */
    size_t room;        /* from its start up to the next bytes in use, or to the end of the ROM */
} rom_part;

typedef struct rom_directory {
    size_t name_at; /* as a file's; 0 for the root, and for one that has not been reached */
    unsigned parent;
} rom_directory;

typedef struct rom_image {
    blob bytes;            /* borrowed */
    ARRAY(rom_part) parts; /* the files first, by their numbers */
    size_t file_count;
    rom_directory *directories;
    size_t packed_end_at; /* in a packed ARM9: the offset of the word that has the address of its end */
    bool is_for_dsi;      /* its header says so, and is long enough for those fields */
    uint8_t padding;      /* the byte that fills the gaps */
    size_t used_end;      /* only padding follows */
} rom_image;

/* A ROM has no tag, so this goes by the header's checksum. */
bool is_rom(blob file);
unsigned rom_header_crc(blob file);

/* Checks that every part lies inside the file. The image is to be freed even after a failure. */
bool rom_parse(rom_image *self, blob file, failure *why);
void rom_free(rom_image *self);

/* What a part is called, safe to print: "data/town.narc", "overlay 3", "ARM9". A long path loses its start. */
typedef struct part_label {
    char text[256];
} part_label;

part_label rom_label(const rom_image *self, const rom_part *part);

#endif
