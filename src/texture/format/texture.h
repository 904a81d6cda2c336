/* A texture in memory, in any of the console's seven formats: access to its texels and palette, and decoding to
 * pixels. The encoders write through it, and the catalog loads into it. docs/hardware/textures.md has the formats.
 *
 * A texel's "value" is its stored bits:
 *
 *     pal4, pal16, pal256   a palette entry, in 2, 4 or 8 bits
 *     a3i5, a5i3            an entry in the low 5 or 3 bits, and alpha above: entry + alpha step * colors
 *     4x4                   a 2-bit "code", which picks one of its block's four colours
 *     direct                an RGB555 colour, with bit 15 set if it is visible */
#ifndef TEXTURE_FORMAT_TEXTURE_H
#define TEXTURE_FORMAT_TEXTURE_H

#include "color.h"

/* Numbered as in bits 26-28 of TEXIMAGE_PARAM. */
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

typedef struct format_info {
    unsigned bits;       /* of a texel */
    unsigned colors;     /* the palette entries that it can address; in 4x4, 2 * 0x3FFF + 4 */
    unsigned alpha_bits; /* in a texel, above its entry */
} format_info;

extern const format_info formats[FORMAT_COUNT];

/* As --format takes it, such as "pal16". */
const char *name_of_format(texture_format format);

enum { MIN_SIDE = 8, MAX_SIDE = 1024, PARAM_ZERO_TRANSPARENT = 1 << 29 };

/* What TEXIMAGE_PARAM says of a texture, apart from its address and how it is mapped. */
typedef struct texture_desc {
    texture_format format;
    unsigned width, height;
    bool zero_transparent; /* entry 0 is transparent; only if has_transparency_flag(format) */
} texture_desc;

/* A texture is stored in up to three "pieces". Only the 4x4 format has INDICES: 16 bits for each block. PALETTE has
 * 16 bits for each entry, and may be shorter than the format can address. */
typedef enum piece { TEXELS, INDICES, PALETTE, PIECE_COUNT } piece;

typedef struct texture {
    texture_desc desc;
    blob pieces[PIECE_COUNT];
} texture;

static inline bool has_transparency_flag(texture_format format)
{
    return format >= FORMAT_PAL4 && format <= FORMAT_PAL256;
}
static inline bool is_indexed(texture_format format) { return format != FORMAT_4X4 && format != FORMAT_DIRECT; }
static inline bool is_side(size_t side) { return side >= MIN_SIDE && side <= MAX_SIDE && !(side & (side - 1)); }
static inline size_t texel_count(texture_desc desc) { return (size_t)desc.width * desc.height; }

texture_desc desc_of_param(uint32_t param);

/* In bytes; for the palette, all that the format can address. */
size_t piece_size(texture_desc desc, piece which);

/* A texture of zero bytes throughout, whose palette has `colors` entries. */
texture texture_new(texture_desc desc, size_t colors);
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

/* The 4x4 block that a texel is in, and the texel at position 0 to 15 of a block. All three count row by row. */
static inline size_t block_of(texture_desc desc, size_t texel)
{
    return texel / desc.width / 4 * (desc.width / 4) + texel % desc.width / 4;
}

static inline size_t texel_of(texture_desc desc, size_t block, unsigned position)
{
    return (block / (desc.width / 4) * 4 + position / 4) * desc.width + block % (desc.width / 4) * 4 + position % 4;
}

/* A 4x4 block's index. It is stored as first_entry / 2 in bits 0-13, and the mode in bits 14-15. */
typedef struct block_index {
    size_t first_entry; /* always even */
    unsigned mode;
} block_index;

static inline block_index block_index_of(const texture *self, size_t block)
{
    const unsigned stored = u16_at(self->pieces[INDICES], 2 * block);
    return (block_index){2 * (size_t)(stored & 0x3FFF), stored >> 14};
}

/* The index of the block that a texel is in. */
static inline block_index block_index_at(const texture *self, size_t texel)
{
    return block_index_of(self, block_of(self->desc, texel));
}

static inline void set_block_index(texture *self, size_t block, block_index index)
{
    put_number(self->pieces[INDICES].data + 2 * block, index.first_entry / 2 | index.mode << 14, 2);
}

/* The four entries from a block's first on. Its mode may use fewer. */
static inline void read_block_colors(const texture *self, block_index index, uint16_t colors[4])
{
    for (size_t k = 0; k < 4; k++)
        colors[k] = palette_color(self, index.first_entry + k);
}

/* What each code shows, where a, b, c and d are the block's entries:
 *
 *     mode   code 0   code 1   code 2          code 3
 *     0      a        b        c               transparent
 *     1      a        b        (a + b) / 2     transparent
 *     2      a        b        c               d
 *     3      a        b        (5a + 3b) / 8   (3a + 5b) / 8 */
static inline bool mode_mixes(unsigned mode) { return mode % 2 != 0; }
static inline unsigned mode_colors(unsigned mode) { return mode < 2 ? 3 : 4; }

/* The pixel for a code, in a block whose entries are `colors`. */
rgba code_to_rgba(color_model model, const uint16_t colors[4], unsigned mode, unsigned code);

/* Likewise for the block that a texel is in. */
rgba block_code_to_rgba(const texture *self, color_model model, size_t texel, unsigned code);

/* The pixel for a texel value in an indexed format. */
rgba value_to_rgba(const texture *self, color_model model, unsigned value);

/* Returns how many entries a texel shows, from `*first` on: none if it is invisible. Not for direct colour. */
size_t shown_entries(const texture *self, size_t texel, size_t *first);

/* Sets used[entry] for each entry that a visible texel shows, of all texels or of those that `among` marks. `used`
 * must be as long as the format can address. Returns the highest such entry plus 1. Either array may be null. */
size_t mark_used_colors(const texture *self, const bool *among, bool *used);

/* Those marks for all texels, in an array that is long enough for any format. The caller frees it. */
bool *used_colors(const texture *self);

/* The texture as pixels, row by row, for the caller to free. Invisible ones keep their colour. */
rgba *texture_decode(const texture *self, color_model model);

#endif
