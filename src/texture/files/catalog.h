/* The textures and palettes in a container, a trace or raw data: their names, their places and their pairing. */
#ifndef TEXTURE_FILES_CATALOG_H
#define TEXTURE_FILES_CATALOG_H

#include "../texture.h"
#include "part.h"

enum { STORED_NAME_SIZE = 16, NAME_SIZE = 112, CATALOG_LIMIT_MIB = 1024 };

typedef struct stored_name {
    char text[STORED_NAME_SIZE + 1];
} stored_name;

/* How a texture's palette was chosen, from the surest way down. */
typedef enum pairing {
    PAIRED_NEEDLESSLY, /* direct colour */
    PAIRED_BY_USER,
    PAIRED_BY_TRACE,
    PAIRED_BY_MATERIAL,
    PAIRED_BY_SUFFIX,
    PAIRED_BY_NAME,
    PAIRED_BY_STEM,
    PAIRED_AS_ONLY,
    PAIRED_BY_GUESS,
    PAIRED_WITH_GREYS, /* there is none that fits */
    PAIRING_COUNT
} pairing;

extern const char *const pairing_texts[PAIRING_COUNT];

typedef struct stored_palette {
    char name[NAME_SIZE]; /* safe as part of a file name */
    stored_name stored;
    site place; /* all its room */
    bool four_colors;
    bool is_claimed;        /* a material or a name pairs some texture with it */
    bool is_paired;         /* that, or a guess */
    bool has_unknown_users; /* in raw data */
    size_t entry_at;        /* in a container */
} stored_palette;

typedef struct stored_texture {
    char name[NAME_SIZE]; /* safe as a file name; only the versions of a trace's texture have the same */
    stored_name stored;
    texture_shape shape;
    unsigned drawn_width, drawn_height; /* the artist's picture, at the top left */
    site places[PALETTE];               /* texels and indices */
    site param;                         /* its TEXIMAGE_PARAM, if that is stored and can change */
    size_t colors_needed;
    size_t block_at; /* in a container: where its TEX0 block starts */
    bool can_grow;

    size_t first_palette, end_palette; /* those in its container */
    size_t *palettes, palette_count;   /* those that it is known or guessed to use, likeliest first */
    pairing pairing;
} stored_texture;

/* What a model's material says. */
typedef struct material {
    stored_name texture, palette;
    size_t part_number;
} material;

/* Bytes that another texture of a trace shows. */
typedef struct claim {
    uint64_t hash;
    extent bytes;
} claim;

typedef struct catalog {
    part **parts; /* each after its parent */
    stored_texture *textures;
    stored_palette *palettes;
    material *materials;
    claim *claims;
    size_t part_count, texture_count, palette_count, material_count, claim_count;
    size_t budget; /* of bytes that may yet be unpacked */
    bool is_trace, is_raw;
} catalog;

static inline catalog catalog_new(void) { return (catalog){.budget = (size_t)CATALOG_LIMIT_MIB << 20}; }
void catalog_free(catalog *self);

/* The catalog owns the contents from then on. A file has no parent. */
part *catalog_add_part(catalog *self, blob contents, part *parent, wrapping wrapping);

/* Finds what is in a container, by its contents alone. */
bool catalog_scan(catalog *self, part *file, failure *why);

/* Takes only the materials of the models in a file, which stays the caller's. Several files add up. */
bool catalog_borrow_materials(catalog *self, blob file, failure *why);

/* After those two: chooses the palettes and the names. */
void catalog_finish(catalog *self);

/* Makes the container larger, so that a texture shares its texels with no other, and the palette, which may be null,
 * its bytes with no other name. The places are void afterwards: repack, and scan the file again. */
bool catalog_separate(catalog *self, const stored_texture *of, const stored_palette *palette, failure *why);

/* Puts changed parts back into their files. The places are void afterwards. */
bool catalog_repack(catalog *self, failure *why);

/* By its name, with or without ".png", or by the name in its container if that is unique. */
const stored_texture *catalog_find(const catalog *self, const char *name, failure *why);

/* The first palette that it is paired with, or null. */
const stored_palette *usual_palette(const catalog *self, const stored_texture *of);

/* A palette in the texture's container, or null. */
const stored_palette *find_palette(const catalog *self, const stored_texture *of, const char *name);

static inline bool palette_holds(const stored_palette *palette, const stored_texture *of)
{
    return of->shape.format != FORMAT_DIRECT && palette->place.size / 2 >= MAX(of->colors_needed, 1);
}

/* It also has the flag that goes with the texture's format. */
static inline bool palette_suits(const stored_palette *palette, const stored_texture *of)
{
    return palette_holds(palette, of) && palette->four_colors == (of->shape.format == FORMAT_PAL4);
}

bool is_paired_with(const catalog *self, const stored_texture *of, const stored_palette *palette);

/* A copy of the texture, with as much of the palette as it can reach. With no palette it gets a ramp of greys. */
texture load_texture(const stored_texture *from, const stored_palette *palette);

/* ---- For the readers of each kind of file ---- */

/* Adds a texture whose shape and places are set, and works out the colours that it needs. */
stored_texture *catalog_add_texture(catalog *self, stored_texture added);

/* Adds a palette that belongs to one texture alone. */
void catalog_add_own_palette(catalog *self, stored_texture *of, site place, pairing how);

bool scan_nitro(catalog *self, part *in, failure *why);
void pair_palettes(catalog *self);

/* Writes at most 3 bytes for each of the first `most` of `name`. */
void make_safe_name(char *out, const char *name, size_t most);
void name_textures(catalog *self);

/* A texture without a header. Each piece lies at an offset in a part, and the palette's may be null. */
typedef struct raw_layout {
    texture_shape shape;
    part *parts[PIECE_COUNT];
    size_t offsets[PIECE_COUNT];
    size_t colors;            /* the room that the user gives the palette; 0 if that is not known */
    size_t palette_file_size; /* of its colours, if it has a file of its own; else 0 */
} raw_layout;

bool catalog_add_raw(catalog *self, const raw_layout *layout, const char *name, failure *why);

#endif
