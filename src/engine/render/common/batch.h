/* What the stages of the vector renderer hand to each other; ../vector/kernels.h shows them in order. Real polygons
 * are a few rows tall, so the rows of many are gathered into a *batch*, and the arrays below have an element for
 * each of those rows. Set-up then runs with a row in each lane, over full vectors. Symbols such as i, h and f are
 * those of rendering.md, and "pair" means two 16-bit halves (low, high). */
#ifndef DS3DI_RENDER_COMMON_BATCH_H
#define DS3DI_RENDER_COMMON_BATCH_H

#include "../../base/compiler.h"

enum {
    DS3DI_BATCH_ROWS = 208,
    DS3DI_BATCH_ROOM = DS3DI_BATCH_ROWS + 64 /* listing a polygon writes up to two strips' worth past its end */
};

/* A batch, as rows.inc.h lists it. */
typedef struct {
    uint8_t edges[2]
                 [DS3DI_BATCH_ROOM]; /* of the left and the right chain: vertex numbers a + 16 b, within the polygon */
    uint8_t y[DS3DI_BATCH_ROOM];
    uint8_t polygon[DS3DI_BATCH_ROOM];    /* an index into `setups` */
    uint32_t setups[DS3DI_BATCH_ROWS][4]; /* a copy of each polygon's ds3di_polygon_setup */
    uint32_t count, polygon_count;
    uint32_t traits; /* those that any of the polygons has */
} ds3di_rows;

/* The same rows in whole words, each with its own copy of what it needs from its polygon. */
typedef struct {
    uint32_t vertices[2][2][DS3DI_BATCH_ROWS]; /* by chain, then a or b: a byte offset into the renderer's vertices */
    uint32_t y[DS3DI_BATCH_ROWS];
    uint32_t top_bottom[DS3DI_BATCH_ROWS], material_traits[DS3DI_BATCH_ROWS]; /* pairs, from the set-up */
    uint32_t id_fog[DS3DI_BATCH_ROWS];
} ds3di_row_lanes;

/* A ds3d_vertex as four words: the pair (x, y), the depth, and the pairs (w, colour) and (s, t). */
enum { DS3DI_VERTEX_XY, DS3DI_VERTEX_DEPTH, DS3DI_VERTEX_W_COLOR, DS3DI_VERTEX_S_T };

/* The values at vertices a and b of each row's edge. edges.inc.h uses this for one chain at a time. */
typedef struct {
    uint32_t i[DS3DI_BATCH_ROWS], h[DS3DI_BATCH_ROWS]; /* the row is at position i of h, from a to b */
    uint32_t inverse_h[DS3DI_BATCH_ROWS];              /* a float */
    uint32_t w0[DS3DI_BATCH_ROWS], w1[DS3DI_BATCH_ROWS], z0[DS3DI_BATCH_ROWS], z1[DS3DI_BATCH_ROWS];
    uint32_t colors[DS3DI_BATCH_ROWS], s[DS3DI_BATCH_ROWS], t[DS3DI_BATCH_ROWS]; /* pairs (a's, b's); RGB555 */
} ds3di_edge_ends;

/* Where one chain crosses each row, and the values there: what edges.inc.h gives spans.inc.h. */
typedef struct {
    uint32_t x[DS3DI_BATCH_ROWS];   /* the run's leftmost column on the left chain, and its rightmost on the right */
    uint32_t run[DS3DI_BATCH_ROWS]; /* its length less one */
    uint32_t vertical[DS3DI_BATCH_ROWS]; /* a mask */
    uint32_t ramp[DS3DI_BATCH_ROWS]; /* the pair (start, step) of an opening part's edge info, with 5 fraction bits */
    uint32_t a[DS3DI_BATCH_ROWS], b[DS3DI_BATCH_ROWS]; /* the edge's vertices: pairs (x, y) in whole pixels */
    uint32_t w[DS3DI_BATCH_ROWS], z[DS3DI_BATCH_ROWS];
    uint32_t rb[DS3DI_BATCH_ROWS], g[DS3DI_BATCH_ROWS]; /* pairs (red, blue) and (green, 0), of nine bits each */
    uint32_t st[DS3DI_BATCH_ROWS];                      /* the pair (s, t), in sixteenths of a texel */
} ds3di_crossings;

/* The attributes that are interpolated across a span, as three pairs: (red, blue), (green, alpha) and (s, t). */
enum { DS3DI_RB, DS3DI_GA, DS3DI_ST };

/* Each row's span: what spans.inc.h gives the pixel stages. Position i counts from the span's first pixel, whether that
 * is drawn or not. */
typedef struct {
    uint32_t first[DS3DI_BATCH_ROWS], count[DS3DI_BATCH_ROWS]; /* the positions that are drawn */

    /* A stretch of whole vectors in which no pixel has a side. inner_end is 0 if there is none worth a loop. */
    uint32_t inner_first[DS3DI_BATCH_ROWS], inner_end[DS3DI_BATCH_ROWS];
    uint32_t pixel[DS3DI_BATCH_ROWS]; /* the index of the first drawn pixel in the planes */

    /* The pair (shader, material). Neighbours that share it are shaded in one *run*, and the word after the batch's
     * last span is like no other. */
    uint32_t shading[DS3DI_BATCH_ROWS + 16];
    uint32_t shaded_at[DS3DI_BATCH_ROWS]; /* the index of that pixel in ds3di_shaded, which shading fills in */

    /* The perspective factor is f = i * dividend / (divisor + i * divisor_step), or with DS3DI_ONE_W
     * i * one_w_step / 65536. float_dividend is a float a little above dividend. */
    uint32_t one_w_step[DS3DI_BATCH_ROWS];
    uint32_t dividend[DS3DI_BATCH_ROWS], float_dividend[DS3DI_BATCH_ROWS];
    uint32_t divisor[DS3DI_BATCH_ROWS], divisor_step[DS3DI_BATCH_ROWS];

    /* By DS3DI_RB, DS3DI_GA and DS3DI_ST, pairs of values v0 and of steps. Colours and alpha have three fraction bits,
     * and start 8 higher, which becomes a tint's 1. s and t are in sixteenths of a texel.
     *     quick interpolator   start + (f * step >> 9), with step = 2 (v1 - v0)
     *     slow interpolator    start + x * step + (x * fraction >> 16), with x = i on a linear span and f on another */
    uint32_t start[3][DS3DI_BATCH_ROWS], step[3][DS3DI_BATCH_ROWS];
    uint32_t fraction[3][DS3DI_BATCH_ROWS];
    uint32_t linear_length[DS3DI_BATCH_ROWS]; /* of a DS3DI_SLOW span: n if it is linear, otherwise 0 */

    /* The depth word is z_base + x * z_whole + (x * z_fraction >> 16 << 7), with x = f in W mode and i - first in Z
     * mode. z_base has the low seven bits of the middle part's pixels. In an enlarged picture z_fraction is a curve,
     * and the word is z_base + (i * (z_whole + (i * z_fraction >> DS3DI_CURVE_BITS)) & ~127). */
    uint32_t z_base[DS3DI_BATCH_ROWS], z_whole[DS3DI_BATCH_ROWS], z_fraction[DS3DI_BATCH_ROWS];

    /* With two layers only. Each word is a pair: the opening part's value, and the closing part's. */
    uint32_t bounds[DS3DI_BATCH_ROWS];    /* pixel k = i - first is in a part unless its half of (k, -k) exceeds this */
    uint32_t edge_info[DS3DI_BATCH_ROWS]; /* at the part's first pixel, with 5 fraction bits */
    uint32_t edge_info_steps[DS3DI_BATCH_ROWS]; /* added for each pixel that is written, not for each that is covered */
    uint32_t edge_flips[DS3DI_BATCH_ROWS]; /* edge info XOR this XOR the middle's low bits gives the part's low bits */
} ds3di_spans;

/* A *chunk* is as many of a batch's spans as fill this many pixels. It is shaded, and then written. */
enum { DS3DI_CHUNK_PIXELS = 1024, DS3DI_CHUNK_ROOM = DS3DI_CHUNK_PIXELS + DS3D_WIDTH + 32 };

/* Where the three regions of ds3di_shaded start. Spans are sorted into them by what the texel fetch must still do. */
enum {
    DS3DI_TINTED = 0,                     /* its colour is a texel's index: fetch it, and modulate it by the tint */
    DS3DI_UNTINTED = DS3DI_CHUNK_ROOM,    /* it is a texel's index: only fetch it */
    DS3DI_FINISHED = 2 * DS3DI_CHUNK_ROOM /* it is final */
};

/* A chunk's pixels: what shade.inc.h gives the writers. Each span follows the last without a gap, and overwrites what
 * its idle lanes left. A pixel's colour, in the end in DS3D_FORMAT_6665, is at its index. More lies at these distances:
 */
enum {
    DS3DI_FACTOR = 3 * DS3DI_CHUNK_ROOM,  /* f, which depth needs in W mode */
    DS3DI_TINT_RB = 6 * DS3DI_CHUNK_ROOM, /* the tint, in the first region only */
    DS3DI_TINT_GA = 7 * DS3DI_CHUNK_ROOM
};
typedef uint32_t ds3di_shaded[8 * DS3DI_CHUNK_ROOM];

/* The next free index in each region. */
typedef struct {
    size_t tinted, untinted, finished;
} ds3di_chunk;

DS3DI_INLINE ds3di_chunk ds3di_empty_chunk(void)
{
    const ds3di_chunk chunk = {DS3DI_TINTED, DS3DI_UNTINTED, DS3DI_FINISHED};
    return chunk;
}

DS3DI_INLINE size_t ds3di_chunk_pixels(const ds3di_chunk *chunk)
{
    return chunk->tinted + chunk->untinted + chunk->finished - ((size_t)DS3DI_UNTINTED + DS3DI_FINISHED);
}

#endif
