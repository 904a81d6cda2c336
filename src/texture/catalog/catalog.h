/* The textures and palettes of a container, a ROM, a trace or raw data: their names, where their bytes lie, and which
 * go together. The readers in containers/ and traces/ fill a catalog. The subcommands list it, and load textures from
 * it; replace/ edits its buffers in place. */
#ifndef TEXTURE_CATALOG_CATALOG_H
#define TEXTURE_CATALOG_CATALOG_H

#include "buffer.h"
#include "texture/format/texture.h"

enum { STORED_NAME_SIZE = 16, NAME_SIZE = 112, CATALOG_LIMIT_MIB = 1024, CATALOG_MOST_ENTRIES = 1000000 };

/* A name as a container has it, which may hold any bytes. */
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

typedef struct stored_palette {
    char name[NAME_SIZE]; /* safe as part of a file name */
    stored_name stored;
    location where;         /* all its room: up to the next palette, used or not */
    bool four_colors;       /* it is flagged as being for FORMAT_PAL4 */
    bool is_surely_paired;  /* a material or a name pairs some texture with it */
    bool is_paired;         /* that, or a guess */
    bool has_unknown_users; /* in raw data, where nothing says what else uses it */
    bool is_fixed;          /* a copy from a trace, since its place in the file is not known */
    size_t entry_at;        /* in a container: the offset of its dictionary entry in the buffer */
} stored_palette;

typedef struct stored_texture {
    char name[NAME_SIZE]; /* safe as a file name; only the versions of a trace's texture have the same */
    stored_name stored;
    texture_desc desc;
    unsigned picture_width, picture_height; /* the artist's picture, at the top left */
    location where[PALETTE];                /* texels and indices */
    location param;                         /* its TEXIMAGE_PARAM, if that is stored and can change */
    size_t colors_needed;                   /* the highest entry that it shows, plus 1 */
    size_t block_at;                        /* in a container: the offset of its TEX0 block in the buffer */
    bool can_grow;                          /* that block is laid out as catalog_separate needs */

    /* Palettes by their numbers in the catalog. */
    size_t first_palette, end_palette; /* those in its container */
    ARRAY(size_t) palettes;            /* those that it is known or guessed to use, likeliest first */
    pairing pairing;
} stored_texture;

/* A model's material, which pairs a texture with a palette by their names. */
typedef struct material {
    stored_name texture, palette;
    unsigned ordinal; /* of the model's buffer; 0 for one in another file */
    unsigned number;  /* among the materials, while they are sorted */
} material;

/* Bytes of a trace's edited texture that another texture, with this hash, shows too. */
typedef struct other_use {
    uint64_t hash;
    extent bytes;
} other_use;

/* Bytes that gave no textures: a container that is damaged, or data in none. */
typedef struct skipped_data {
    char *place;
    char *cause; /* null if they are in no container */
    size_t at, size;
} skipped_data;

typedef struct catalog {
    ARRAY(buffer *) buffers; /* each after its parent */
    ARRAY(stored_texture) textures;
    ARRAY(stored_palette) palettes;
    ARRAY(material) materials;
    ARRAY(other_use) other_uses;
    ARRAY(skipped_data) skipped;         /* what is in no container only if `lists_unknown` is set */
    size_t damaged_count, unknown_count; /* of places, listed or not */
    bool lists_unknown;
    size_t budget; /* of bytes that may be unpacked */
    bool is_trace, is_raw;
} catalog;

static inline catalog catalog_new(void) { return (catalog){.budget = (size_t)CATALOG_LIMIT_MIB << 20}; }
void catalog_free(catalog *self);

/* The catalog owns the contents from then on. A whole file has no parent. */
buffer *catalog_add_buffer(catalog *self, blob contents, buffer *parent, wrapping wrapping);

/* The catalog's copy of a buffer that a walk is passing, and of those around it. It holds no contents yet. */
buffer *catalog_keep(catalog *self, buffer *passing);

/* Removes all but the first textures and palettes. */
void catalog_truncate(catalog *self, size_t textures, size_t palettes);

/* The first palette that it is paired with, or null. */
const stored_palette *usual_palette(const catalog *self, const stored_texture *tex);

/* A palette in the texture's container, or null. */
const stored_palette *find_palette(const catalog *self, const stored_texture *tex, const char *name);

/* Whether a palette is long enough for a texture. */
static inline bool palette_holds(const stored_palette *palette, const stored_texture *tex)
{
    return tex->desc.format != FORMAT_DIRECT && palette->where.size / 2 >= MAX(tex->colors_needed, 1);
}

/* Whether it also has the flag that goes with the texture's format. */
static inline bool palette_suits(const stored_palette *palette, const stored_texture *tex)
{
    return palette_holds(palette, tex) && palette->four_colors == (tex->desc.format == FORMAT_PAL4);
}

bool is_paired_with(const catalog *self, const stored_texture *tex, const stored_palette *palette);

/* The buffer of the Nitro file that a texture is in; null for one that is raw or a trace's. */
static inline buffer *nitro_file_of(const stored_texture *tex)
{
    return tex->param.size > 0 ? tex->param.extents.at[0].buffer : NULL;
}

/* The buffer that its first texel is in; null if a trace has it nowhere. */
static inline buffer *buffer_of(const stored_texture *tex) { return tex->where[TEXELS].extents.at[0].buffer; }

/* The textures of a Nitro file, or with null those that are in none. Only they can share bytes with each other. */
typedef struct texture_range {
    stored_texture *at;
    size_t count;
} texture_range;

texture_range textures_in(const catalog *self, const buffer *nitro_file);

/* Where a piece lies. With a null palette, that piece is empty. */
const location *piece_location(const stored_texture *tex, const stored_palette *palette, piece which);

/* As used_colors, for the texels and indices at where[TEXELS] and where[INDICES]. */
bool *read_used_colors(texture_desc desc, const location *where);

/* A copy of the texture, with as much of the palette as it can address. With no palette it gets a ramp of greys. */
texture load_texture(const stored_texture *from, const stored_palette *palette);

/* ---- For the readers of each kind of file ---- */

/* Adds a texture whose `desc` and `where` are set, and works out the colours that it needs. The result is valid
 * until the next is added. */
stored_texture *catalog_add_texture(catalog *self, stored_texture added);

/* Adds a palette that belongs to one texture alone. */
void catalog_add_own_palette(catalog *self, stored_texture *tex, location where, pairing how);

#endif
