/* The time that a console's renderer would need for a frame: its rows, and the polygons that cost most. All of it rests
 * on ds3d_measure_frame, and so is an estimate. */
#ifndef INSPECT_LOAD_H
#define INSPECT_LOAD_H

#include <stdbool.h>

#include "ds3d.h"

enum { INSPECT_LINE_CYCLES = 2130, INSPECT_FULL_LEAD = 46 };

typedef struct inspect_load {
    ds3d_budget budget;
    uint32_t polygon_count;
    uint32_t late_rows; /* how many lack a polygon */
    uint32_t busiest_row;
    uint64_t cycles; /* of all rows */
} inspect_load;

typedef struct inspect_cost {
    uint32_t polygon; /* its index in drawing order */
    uint32_t cycles;
    uint32_t first_row, last_row;
} inspect_cost;

/* A frame that the engine cannot measure counts as empty. */
void inspect_measure_load(inspect_load *load, const ds3d_frame *frame);

static inline bool inspect_row_is_late(const inspect_load *load, unsigned y)
{
    return load->budget.reached[y] < load->polygon_count;
}

/* Writes the `limit` costliest polygons, the dearest first and equals in drawing order, and returns how many. Polygons
 * that are never drawn are left out. */
size_t inspect_rank_polygons(const ds3d_frame *frame, inspect_cost *costs, size_t limit);

/* False only if no row can be late. It looks at bounding boxes alone, which is far quicker than measuring. */
bool inspect_may_be_late(const ds3d_frame *frame);

#endif
