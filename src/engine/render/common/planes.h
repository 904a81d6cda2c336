/* How the vector back ends store the pixels that they are drawing. Each screen position has an upper and a lower
 * pixel (rendering.md, 2), and each pixel is three words, kept in separate planes so that a vector loads
 * neighbouring pixels. The writers in ../vector fill the planes, and the finishing passes read them.
 *
 *     depth word    bits 7-30 depth   6 back   5 edge   0-4 edge info
 *     colour word   DS3D_FORMAT_6665, with the opaque ID and the fog bit in its spare bits
 *     ID word       bits 6-31 the strip's serial number   0-5 translucent ID */
#ifndef DS3DI_RENDER_COMMON_PLANES_H
#define DS3DI_RENDER_COMMON_PLANES_H

#include "../../base/compiler.h"

/* A band draws into a *ring* of rows, which is small enough to stay in the processor's cache. Row y is at y mod this.
 */
enum { DS3DI_RING_ROWS = 32 };

/* The depth word. One signed comparison is the whole depth test, ties included: a new pixel is tested with its low six
 * bits set, so at equal depth it is less than the stored word only if that has DS3DI_DEPTH_BACK and it has not. */
enum {
    DS3DI_DEPTH_SHIFT = 7,
    DS3DI_DEPTH_BACK = 64,
    DS3DI_DEPTH_EDGE = 32,      /* the pixel has a side */
    DS3DI_DEPTH_EDGE_INFO = 31, /* an edge pixel's coverage with anti-aliasing, and its side without */

    /* The sides. A closing part's is 31 minus what the same edge gives an opening part, just as its coverage is. */
    DS3DI_INFO_LEFT = 0,
    DS3DI_INFO_TOP = 1,
    DS3DI_INFO_BOTTOM = 30,
    DS3DI_INFO_RIGHT = 31
};

/* XORed into a pair (opening, closing) of edge info, this sets the edge bit in both, and takes the second from 31. */
#define DS3DI_PART_FLIPS 0x003F0020U

/* The colour word's spare bits: ID bits 0-1 are in 6-7, bit 2 is in 14, and bits 3-5, which choose the edge colour, are
 * in 29-31. */
#define DS3DI_COLOR_ID 0xE00040C0U
#define DS3DI_COLOR_FOG 0x00008000U

DS3DI_INLINE uint32_t ds3di_id_fog_bits(uint32_t id, bool fog)
{
    return id >> 3 << 29 | (id & 4) << 12 | (id & 3) << 6 | (fog ? DS3DI_COLOR_FOG : 0);
}

DS3DI_INLINE uint32_t ds3di_opaque_id_of(uint32_t word) { return word >> 29 << 3 | (word >> 12 & 4) | (word >> 6 & 3); }

/* The planes of the upper pixels or of the lower ones. An ID word with another strip's serial number means no
 * translucent ID. So that plane is never cleared, and opaque pixels can ignore it until the strip's first merge. */
typedef struct {
    uint32_t *depth, *color, *id;
} ds3di_layer;

/* Columns on either side of a row: a vector may overrun into them, and edge marking finds the screen's border there. */
enum { DS3DI_MARGIN = 8 };

/* The finishing passes take up to 64 pixels at a time. */
DS3DI_INLINE size_t ds3di_padded_width(size_t width) { return (width + 63) / 64 * 64; }

/* The planes lie in two blocks of rows, each with a spare row for edge marking. A row of a block holds a *line* of
 * four planes, margins included, so that a writer reaches all that it needs of a pixel from one address.
 *
 *     first block    upper depth | upper colour | lower depth | lower colour
 *     second block   upper ID    | lower ID     | stencil     | seeds */
enum { DS3DI_ROW_LINES = 4, DS3DI_BLOCK_LINES = DS3DI_ROW_LINES * (DS3DI_RING_ROWS + 1) };
enum { DS3DI_NATIVE_LINE = DS3D_WIDTH + 2 * DS3DI_MARGIN };

typedef struct {
    ds3di_layer upper, lower;
    uint32_t *stencil; /* a plane of DS3DI_STENCIL_ bits */
    uint32_t *seeds;   /* of an enlarged picture's outlines */
} ds3di_planes;

/* Every plane at the pixel whose upper depth word is `depth`, for lines of `line` words. */
DS3DI_INLINE ds3di_planes ds3di_planes_at(uint32_t *depth, size_t line)
{
    uint32_t *id = depth + DS3DI_BLOCK_LINES * line;
    const ds3di_planes planes = {
        {depth, depth + line, id}, {depth + 2 * line, depth + 3 * line, id + line}, id + 2 * line, id + 3 * line};
    return planes;
}

/* The two bits of a stencil entry (rendering.md, 9). */
enum { DS3DI_STENCIL_UPPER = 1, DS3DI_STENCIL_LOWER = 2 };

#endif
