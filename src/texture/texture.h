/* A texture as the console stores it, and its look. */
#ifndef TEXTURE_TEXTURE_H
#define TEXTURE_TEXTURE_H

#include "color.h"

/* As in TEXIMAGE_PARAM. */
typedef enum texture_format {
    FORMAT_NONE,
    FORMAT_A3I5,
    FORMAT_PAL4,
    FORMAT_PAL16,
    FORMAT_PAL256,
    FORMAT_4X4,
    FORMAT_A5I3,
    FORMAT_DIRECT,
    FORMAT_COUNT
} texture_format;

typedef struct format_facts {
    const char *name;
    unsigned bits;       /* of a texel */
    unsigned colors;     /* the palette entries that it can reach */
    unsigned alpha_bits; /* in a texel, above its entry */
} format_facts;

extern const format_facts formats[FORMAT_COUNT];

enum { MIN_SIDE = 8, MAX_SIDE = 1024, PARAM_HIDES_ZERO = 1 << 29 };

typedef struct texture_shape {
    texture_format format;
    unsigned width, height;
    bool hides_zero; /* entry 0 is transparent */
} texture_shape;

/* A texture is up to three strings of bytes. Only the 4x4 format has indices, one for each block. */
typedef enum piece { TEXELS, INDICES, PALETTE, PIECE_COUNT } piece;

typedef struct texture {
    texture_shape shape;
    blob pieces[PIECE_COUNT];
} texture;

static inline bool can_hide_zero(texture_format format) { return format >= FORMAT_PAL4 && format <= FORMAT_PAL256; }
static inline bool is_indexed(texture_format format) { return format != FORMAT_4X4 && format != FORMAT_DIRECT; }
static inline bool is_side(size_t side) { return side >= MIN_SIDE && side <= MAX_SIDE && !(side & (side - 1)); }
static inline size_t texel_count(texture_shape shape) { return (size_t)shape.width * shape.height; }

texture_shape shape_of_param(uint32_t param);

/* In bytes; for the palette, all that the format can reach. */
size_t piece_size(texture_shape shape, piece which);

/* All zero. */
texture texture_new(texture_shape shape, size_t colors);
texture texture_copy(const texture *from);
void texture_free(texture *self);

static inline size_t palette_colors(const texture *self) { return self->pieces[PALETTE].size / 2; }

/* Entries past the palette's end are black. */
static inline uint16_t palette_color(const texture *self, size_t entry)
{
    return u16_at(self->pieces[PALETTE], 2 * entry) & 0x7FFF;
}

/* The first entry from `first` on that has a colour, or the palette's length. */
size_t find_entry(const texture *self, size_t first, unsigned color);

/* Leaves the entry's unused top bit alone. */
void set_palette_color(texture *self, size_t entry, unsigned color);

/* The stored bits of a texel, counted row by row. In the 4x4 format they are its code. */
unsigned texel_value(const texture *self, size_t texel);
void set_texel_value(texture *self, size_t texel, unsigned value);

/* The 4x4 block that a texel is in, and the texel at place 0 to 15 of a block. */
static inline size_t block_of(texture_shape shape, size_t texel)
{
    return texel / shape.width / 4 * (shape.width / 4) + texel % shape.width / 4;
}

static inline size_t texel_of(texture_shape shape, size_t block, unsigned place)
{
    return (block / (shape.width / 4) * 4 + place / 4) * shape.width + block % (shape.width / 4) * 4 + place % 4;
}

/* Block modes 1 and 3 mix a pair of entries, and 0 and 2 list up to four. Code 3 is transparent in 0 and 1. */
static inline bool mode_mixes(unsigned mode) { return mode % 2 != 0; }
static inline unsigned mode_colors(unsigned mode) { return mode < 2 ? 3 : 4; }

/* The look of a code in a block whose palette entries start with `colors`. */
rgba code_look(color_model model, const uint16_t colors[4], unsigned mode, unsigned code);

/* Likewise for the block that a texel is in. */
rgba block_look(const texture *self, color_model model, size_t texel, unsigned code);

/* The look of a texel value in an indexed format. */
rgba value_look(const texture *self, color_model model, unsigned value);

/* Returns how many entries a texel shows, from `*first` on: none if it is invisible. Not for direct colour. */
size_t shown_entries(const texture *self, size_t texel, size_t *first);

/* Sets used[entry] for what the visible texels show, of all or of those that `among` marks. `used` has a place for
 * all that the format can reach. Returns the highest such entry plus 1. Either array may be null. */
size_t mark_used_colors(const texture *self, const bool *among, bool *used);

/* Those marks for all texels, in an array that any format can reach into, for the caller to free. */
bool *used_colors(const texture *self);

/* The caller frees the texels. Invisible ones keep their colour. */
rgba *texture_decode(const texture *self, color_model model);

#endif
