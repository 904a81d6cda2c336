/* The data of the load model, which estimates how long a console takes over each row of a polygon list (timing.md,
 * The renderer). It needs only the polygons' positions, and renders nothing.
 *
 *     positions -> each row's cost (costs.h, kernels.inc.h) -> late rows and RDLINES_COUNT (schedule.h)
 *
 * budget.h does that for a host's frame, and meter.h for the geometry engine's registers. */
#ifndef DS3DI_RENDER_LOAD_TYPES_H
#define DS3DI_RENDER_LOAD_TYPES_H

#include "../../base/arithmetic.h"

enum {
    DS3DI_POLYGON_ROW_CYCLES = 8, /* a polygon costs this on each of its rows, and a cycle a pixel, */
    DS3DI_SHORTEST_SPAN = 4,      /* of at least this many pixels; */
    DS3DI_BOTTOM_ROW_CYCLES = 4,  /* and this on the row below its last */
    DS3DI_MOST_RDLINES = 46,
    DS3DI_RESET_RDLINES = 63,
    DS3DI_UNKNOWN_RDLINES = 64
};

/* A *point* is a vertex's position in whole pixels: x in the low half, y in the high one. Vector code reads a few past
 * a polygon's last, and takes polygons in batches. */
enum { DS3DI_SPARE_POINTS = 4, DS3DI_OUTLINE_BATCH = 16, DS3DI_EDGE_ROOM = 10 * DS3DI_OUTLINE_BATCH + 8 };

/* Cycles for each row, and room for whole vectors. */
typedef struct {
    uint32_t at[DS3D_HEIGHT + 8];
} ds3di_row_costs;

/* What the model keeps of a polygon that is drawn. */
typedef struct {
    uint16_t first_point;
    uint8_t count, flags; /* these three as in ds3d_polygon */
    uint16_t top, bottom;
} ds3di_load_outline;

/* The state behind RDLINES_COUNT and DISP3DCNT bit 12. */
typedef struct {
    uint32_t rdlines; /* or DS3DI_UNKNOWN_RDLINES, until it is worked out from the last fields */
    bool underflowed; /* DISP3DCNT bit 12 */
    bool has_list;    /* a swap has reached the renderer since the reset */
    bool knows_list;  /* the list that is shown has been rendered before, so `rdlines` and `is_late` describe it */
    bool is_late;

    /* The list that was rendered last, which a swap has replaced by the time that a program asks about it. */
    uint32_t first_row, end_row; /* the rows whose exact costs matter */
    uint32_t outline_count;
    ds3di_load_outline outlines[DS3D_MAX_POLYGONS];
    uint32_t points[DS3D_MAX_VERTICES + DS3DI_SPARE_POINTS];
} ds3di_load_meter;

/* The least and the greatest x and y of a polygon, as two points. */
typedef struct {
    uint32_t least, greatest;
} ds3di_box;

DS3DI_INLINE uint32_t ds3di_point_of(const ds3d_vertex *vertex)
{
    return ds3di_halves((uint32_t)vertex->x >> DS3D_SUBPIXEL_BITS, (uint32_t)vertex->y >> DS3D_SUBPIXEL_BITS);
}

/* A polygon's *ceiling* is the most that one of its rows can cost, judging by its box. These are, by row, the sums
 * of the ceilings of the polygons that start there and of those that end there. The high half of `ends` counts its
 * polygons. */
typedef struct {
    uint32_t starts[DS3D_HEIGHT + 1];
    uint64_t ends[DS3D_HEIGHT + 2];
} ds3di_ceiling_steps;

DS3DI_INLINE void ds3di_add_ceiling(ds3di_ceiling_steps *steps, size_t top, size_t end, uint32_t ceiling)
{
    steps->starts[top] += ceiling;
    steps->ends[end] += (uint64_t)1 << 32 | ceiling;
}

DS3DI_INLINE bool ds3di_is_drawn(const ds3d_polygon *polygon, ds3di_box box)
{
    return !(polygon->flags & DS3D_POLYGON_HIDDEN) && box.greatest >> 16 <= DS3D_HEIGHT;
}

#endif
