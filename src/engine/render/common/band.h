/* A *band* is the scratch memory with which one thread renders rows. ../memory.h lays it out, ../bands.h drives it,
 * and the back ends draw in it. The scalar and the vector parts point into the same ring, and never use it at once. */
#ifndef DS3DI_RENDER_COMMON_BAND_H
#define DS3DI_RENDER_COMMON_BAND_H

#include "batch.h"
#include "enlarged.h"
#include "planes.h"
#include "segment_batch.h"

/* ---- The vector back ends ---- */

/* Outlines spread only from the blocks of pixels that hold a seed. A row of their flags has a spare one at the start,
 * and room for a vector at the end. */
enum { DS3DI_SEED_BLOCK = 16, DS3DI_SEED_BLOCKS = (int)DS3DI_WIDEST / DS3DI_SEED_BLOCK + 64 };

typedef struct {
    ds3di_spans spans;
    ds3di_crossings crossings[2]; /* of the left and the right chain */
    ds3di_edge_ends ends;
    ds3di_row_lanes lanes;
    ds3di_shaded shaded;
    ds3di_rows rows;
    ds3di_segment_lanes *segments; /* for an enlarged picture, */
    uint8_t *seeded;               /* with those flags for each row of the ring */
    ds3di_layer upper, lower;      /* as in ds3di_planes, at the start of the ring's first line */
    uint32_t *stencil, *seeds;
    int32_t first_row;                    /* of the present strip */
    uint32_t line, stride;                /* words in a line, and from one row of a plane to the next */
    uint32_t serial;                      /* of the present strip, times 64 as in an ID word */
    uint32_t row_serial[DS3DI_RING_ROWS]; /* of the strip that drew each row of the ring */
    uint32_t writer;                      /* of the batch */
    bool merged;                          /* the strip may hold translucent IDs */
} ds3di_vector_band;

/* VALIGNED reads every array before `rows`. A band starts on a cache line. */
DS3DI_STATIC_ASSERT(batch_arrays_are_whole_vectors, DS3DI_BATCH_ROWS % 16 == 0 && DS3DI_CHUNK_ROOM % 16 == 0);
DS3DI_STATIC_ASSERT(band_arrays_are_aligned, offsetof(ds3di_vector_band, shaded) % 64 == 0);

/* The index in a plane of column 0 of a row of the ring. */
DS3DI_INLINE size_t ds3di_ring_offset(const ds3di_vector_band *band, uint32_t ring_row)
{
    return (size_t)ring_row * band->stride + DS3DI_MARGIN;
}

/* Serial numbers start again long before they could wrap, and only while the ring holds nothing of use. */
static void ds3di_restart_vector_band(ds3di_vector_band *band)
{
    if (band->serial != 0 && band->serial < 0x80000000U)
        return;
    memset(band->upper.id, 0, sizeof(uint32_t) * DS3DI_RING_ROWS * band->stride); /* with the rest of its block */
    band->serial = 64;
}

/* ---- The scalar back end ---- */

enum { DS3DI_SIDE_NONE, DS3DI_SIDE_LEFT, DS3DI_SIDE_RIGHT, DS3DI_SIDE_TOP, DS3DI_SIDE_BOTTOM };

/* A stored pixel, with the fields of rendering.md, 2. */
typedef struct {
    uint32_t color;
    int32_t depth;
    uint8_t opaque_id, translucent_id;
    uint8_t side, coverage;
    bool back, fog;
    bool exists; /* only a lower pixel can be missing */
    uint8_t unused;
} ds3di_pixel;

/* The question of ds3d_probe_pixel, and its answers so far. */
typedef struct {
    uint32_t x, y;
    ds3d_hit *hits;
    size_t limit, count;
} ds3di_probe;

typedef struct {
    ds3di_pixel *upper, *lower; /* rings of rows */
    uint8_t *stencil;           /* two rows of DS3DI_STENCIL_ bits, as on the console */
    uint8_t *seeds;             /* for an enlarged picture, a ring of rows: opaque IDs with DS3DI_SEED_ bits */
    bool in_mask;               /* the last polygon was a mask (rendering.md, 9.1) */
    ds3di_probe *probe;         /* null but within ds3d_probe_pixel */
} ds3di_scalar_band;

/* ---- Both ---- */

typedef struct {
    ds3di_vector_band vector;
    ds3di_scalar_band scalar;
    uint16_t *active; /* the numbers of the polygons that reach the present strip */
    uint32_t active_count;
    uint32_t *spare_row; /* a row is finished here first if the picture's width is no multiple of 32; else null */
    int32_t next_row;    /* the next to finish; -1 if what the ring holds is of no use */
    int32_t drawn_to;    /* the first row that is not drawn yet */
    int32_t seeded_to;   /* and, for an enlarged picture's outlines, whose seeds are not found yet */
} ds3di_band;

#endif
