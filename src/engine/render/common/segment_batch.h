/* What the vector stages of an enlarged picture hand to each other, beside the arrays of batch.h that they share with
 * the console's. Each has an element for each row of a batch, in the units of ../scalar/segments.h. */
#ifndef DS3DI_RENDER_COMMON_SEGMENT_BATCH_H
#define DS3DI_RENDER_COMMON_SEGMENT_BATCH_H

#include "batch.h"

/* A batch holds the first segment of each of its rows. The further ones of a polygon go after them, a set at a time. */
enum { DS3DI_FURTHER_SEGMENTS = DS3DI_BATCH_ROWS - 32 };

/* One chain's crossings: what crossings.inc.h gives segments.inc.h. */
typedef struct {
    uint32_t x[DS3DI_BATCH_ROWS], fringe_x[DS3DI_BATCH_ROWS];
    uint32_t along[DS3DI_BATCH_ROWS], z[DS3DI_BATCH_ROWS], w[DS3DI_BATCH_ROWS];
    uint32_t st[2][DS3DI_BATCH_ROWS];     /* the edge's pairs, until the values replace them */
    uint32_t colors[2][DS3DI_BATCH_ROWS]; /* pairs (red, blue) and (green, 0) */
    uint32_t ramp[DS3DI_BATCH_ROWS], beyond[DS3DI_BATCH_ROWS];
    uint32_t near_corner[DS3DI_BATCH_ROWS]; /* a mask */
} ds3di_chain_lanes;

typedef struct {
    ds3di_chain_lanes chains[2];
    uint32_t segment_length[DS3DI_BATCH_ROWS];

    /* How far across its row a segment's first and last pixel are: on the screen, and with perspective. */
    uint32_t along[2][DS3DI_BATCH_ROWS], f[2][DS3DI_BATCH_ROWS];

    /* What segments.inc.h gives shading. The rest of a segment is in ds3di_spans. */
    uint32_t goes_on[DS3DI_BATCH_ROWS]; /* a mask: the row has another segment */
    uint32_t x[DS3DI_BATCH_ROWS], w[DS3DI_BATCH_ROWS], inverse[DS3DI_BATCH_ROWS];
    uint32_t bend[DS3DI_BATCH_ROWS];
    uint32_t tints[2][DS3DI_BATCH_ROWS];        /* at the first pixel: a tint's two pairs, with eight fraction bits */
    uint32_t tint_changes[2][DS3DI_BATCH_ROWS]; /* twice the way to the last */
    uint32_t st[2][DS3DI_BATCH_ROWS], st_steps[2][DS3DI_BATCH_ROWS], st_curves[2][DS3DI_BATCH_ROWS];
} ds3di_segment_lanes;

#endif
