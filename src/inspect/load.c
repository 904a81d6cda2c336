/* Measures a frame's rows and ranks its polygons by cost, through ds3d_measure_frame (load.h). */
#include "load.h"

void inspect_measure_load(inspect_load *load, const ds3d_frame *frame)
{
    *load = (inspect_load){
        .budget = {.size = sizeof load->budget, .rdlines = INSPECT_FULL_LEAD, .first_late_row = DS3D_HEIGHT}};
    if (!ds3d_measure_frame(frame, &load->budget))
        return;
    load->polygon_count = frame->polygon_count;
    for (unsigned y = 0; y < DS3D_HEIGHT; y++) {
        load->cycles += load->budget.cycles[y];
        load->late_rows += inspect_row_is_late(load, y);
        if (load->budget.cycles[y] > load->budget.cycles[load->busiest_row])
            load->busiest_row = y;
    }
}

/* ---- The costliest polygons ---- */

static inspect_cost measure_polygon(const ds3d_frame *frame, uint32_t index)
{
    ds3d_polygon polygon = frame->polygons[index];
    const ds3d_frame alone = {.size = sizeof alone,
                              .polygon_count = 1,
                              .vertex_count = polygon.vertex_count,
                              .polygons = &polygon,
                              .vertices = frame->vertices + polygon.first_vertex};
    ds3d_budget budget = {.size = sizeof budget};
    inspect_cost cost = {.polygon = index};

    polygon.first_vertex = 0;
    ds3d_measure_frame(&alone, &budget);
    for (uint32_t y = 0; y < DS3D_HEIGHT; y++) {
        if (!budget.cycles[y])
            continue;
        cost.first_row = cost.cycles ? cost.first_row : y;
        cost.last_row = y;
        cost.cycles += budget.cycles[y];
    }
    return cost;
}

size_t inspect_rank_polygons(const ds3d_frame *frame, inspect_cost *costs, size_t limit)
{
    size_t count = 0;

    for (uint32_t index = 0; index < frame->polygon_count; index++) {
        const inspect_cost cost = measure_polygon(frame, index);
        size_t at = count;

        for (; at > 0 && costs[at - 1].cycles < cost.cycles; at--)
            if (at < limit)
                costs[at] = costs[at - 1];
        if (at < limit && cost.cycles) {
            costs[at] = cost;
            count += count < limit;
        }
    }
    return count;
}

/* ---- A bound (timing.md, The renderer) ---- */

enum {
    MOST_OVERHEAD = 8 + 4, /* a polygon's row costs no more than this and the width of its box */
    PAIR_OVERHEAD = 24,
    SAFE_BACKLOG = 40 * INSPECT_LINE_CYCLES /* less than the lead that the buffer gives the renderer */
};

/* `steps` holds the change in cost from each row to the next. */
static void add_box(int32_t *steps, const ds3d_vertex *vertices, unsigned count)
{
    int32_t left = INT32_MAX, top = INT32_MAX, right = 0, bottom = 0;

    for (const ds3d_vertex *vertex = vertices; vertex < vertices + count; vertex++) {
        const int32_t x = vertex->x >> DS3D_SUBPIXEL_BITS, y = vertex->y >> DS3D_SUBPIXEL_BITS;
        left = x < left ? x : left;
        right = x > right ? x : right;
        top = y < top ? y : top;
        bottom = y > bottom ? y : bottom;
    }
    if (top >= DS3D_HEIGHT)
        return;
    steps[top] += MOST_OVERHEAD + right - left;
    steps[bottom < DS3D_HEIGHT ? bottom + 1 : DS3D_HEIGHT] -= MOST_OVERHEAD + right - left;
}

bool inspect_may_be_late(const ds3d_frame *frame)
{
    int32_t steps[DS3D_HEIGHT + 1] = {0}, cost = 0, backlog = 0;

    for (const ds3d_polygon *polygon = frame->polygons; polygon < frame->polygons + frame->polygon_count; polygon++)
        add_box(steps, frame->vertices + polygon->first_vertex, polygon->vertex_count);
    for (size_t y = 0; y < DS3D_HEIGHT && backlog < SAFE_BACKLOG; y += 2) {
        const int32_t upper = cost + steps[y];
        cost = upper + steps[y + 1];
        backlog += 2 * (upper > cost ? upper : cost) + PAIR_OVERHEAD - 2 * INSPECT_LINE_CYCLES;
        backlog = backlog > 0 ? backlog : 0;
    }
    return backlog >= SAFE_BACKLOG;
}
