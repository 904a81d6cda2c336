/* The renderer's load: how long a console takes over each row of a list (timing.md, The renderer).
 *
 * costs.h and kernels.h find the rows' costs, and schedule.h what follows from them. budget.h does so for a host's
 * frame, and meter.h for the registers. */

enum {
    DS3DI_POLYGON_ROW_CYCLES = 8, /* a polygon costs this on each of its rows, and a cycle a pixel, */
    DS3DI_SHORTEST_SPAN = 4,      /* of at least this many pixels; */
    DS3DI_BOTTOM_ROW_CYCLES = 4,  /* and this on the row below its last */
    DS3DI_MOST_RDLINES = 46,
    DS3DI_RESET_RDLINES = 63,
    DS3DI_UNKNOWN_RDLINES = 64
};

/* A *point* is a vertex's position in whole pixels: x in the low half, y in the high one. Vector code reads up to this
 * many past a polygon's last. */
enum { DS3DI_SPARE_POINTS = 8 };

/* Cycles for each row, and room for whole vectors. */
typedef struct {
    uint32_t at[DS3D_HEIGHT + 8];
} ds3di_row_costs;

/* What the load needs of a polygon that is drawn. */
typedef struct {
    uint16_t first_point;
    uint8_t count;
    uint8_t back;
    uint16_t top, bottom;
} ds3di_contour;

/* The state behind RDLINES_COUNT and DISP3DCNT bit 12. */
typedef struct {
    uint32_t rdlines; /* or DS3DI_UNKNOWN_RDLINES, until it is worked out from the last four fields */
    bool underflowed; /* DISP3DCNT bit 12 */
    bool has_list;    /* a swap has reached the renderer since the reset */
    bool knows_list;  /* the list that is shown has been rendered before, so `rdlines` and `is_late` describe it */
    bool is_late;

    /* The list that was rendered last, which a swap has replaced by the time that a program asks about it. */
    ds3di_row_costs ceilings; /* no row costs more */
    uint32_t contour_count;
    ds3di_contour contours[DS3D_MAX_POLYGONS];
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

/* The vector kernels leave rare polygons to these two of costs.h. */
DS3DI_NOINLINE ds3di_box ds3di_find_box(const uint32_t *points, uint32_t count);
DS3DI_NOINLINE void ds3di_add_spans_scalar(ds3di_row_costs *costs, const uint32_t *points, ds3di_contour contour);

/* Adds a polygon to the meter's contours, and to `steps`, which has the differences between the ceilings of
 * successive rows. A swapped row's span can reach a pixel beyond the box on each side (rendering.md, 5.1). */
DS3DI_INLINE void ds3di_note_contour(ds3di_contour *contour, uint32_t *steps, const ds3d_polygon *polygon,
                                     ds3di_box box)
{
    const uint32_t top = box.least >> 16, bottom = box.greatest >> 16, end = bottom + (top == bottom);
    const int32_t width = (uint16_t)(box.greatest - box.least);
    const uint32_t ceiling = DS3DI_POLYGON_ROW_CYCLES + (uint32_t)ds3di_max(width + 2, DS3DI_SHORTEST_SPAN);

    contour->first_point = polygon->first_vertex;
    contour->count = polygon->vertex_count;
    contour->back = polygon->flags & DS3D_POLYGON_BACK;
    contour->top = (uint16_t)top;
    contour->bottom = (uint16_t)bottom;
    steps[top] += ceiling;
    steps[end] -= ceiling - DS3DI_BOTTOM_ROW_CYCLES;
    steps[end + 1] -= DS3DI_BOTTOM_ROW_CYCLES;
}

DS3DI_INLINE bool ds3di_is_drawn(const ds3d_polygon *polygon, ds3di_box box)
{
    return !(polygon->flags & DS3D_POLYGON_HIDDEN) && box.greatest >> 16 <= DS3D_HEIGHT;
}
