/* ds3d_measure_frame: the cost of each row of a host's frame, and the polygons that a console would have no time
 * for. The renderer's plan asks the same for DS3D_DRAW_OVERLOAD. */
#ifndef DS3DI_RENDER_LOAD_BUDGET_H
#define DS3DI_RENDER_LOAD_BUDGET_H

#include "../../base/backends.h"
#include "../../base/frame.h"
#include "../../base/sized.h"
#include "costs.h"
#include "kernels.h"
#include "schedule.h"
#include "types.h"

/* Adds the costs of one polygon of a valid frame, and returns its outline; one with no rows if it is not drawn. */
static ds3di_load_outline ds3di_add_frame_polygon(ds3di_row_costs *costs, const ds3d_frame *frame, uint32_t index,
                                                  uint32_t backend)
{
    const ds3d_polygon *polygon = &frame->polygons[index];
    uint32_t points[(int)DS3DI_MAX_POLYGON_VERTICES + DS3DI_SPARE_POINTS] = {0};
    ds3di_load_outline outline = {0, polygon->vertex_count, polygon->flags, 1, 0};

    for (uint32_t k = 0; k < polygon->vertex_count; k++)
        points[k] = ds3di_point_of(&frame->vertices[polygon->first_vertex + k]);

    const ds3di_box box = ds3di_find_box(points, polygon->vertex_count);
    if (ds3di_is_drawn(polygon, box)) {
        outline.top = (uint16_t)(box.least >> 16);
        outline.bottom = (uint16_t)(box.greatest >> 16);
        DS3DI_DISPATCH(backend, ds3di_add_costs, costs, points, &outline, 1);
    }
    return outline;
}

/* Goes through the list again, and stops each late row at the first polygon that does not fit. */
static void ds3di_stop_late_rows(const ds3d_frame *frame, uint32_t backend, const ds3di_schedule *schedule,
                                 ds3d_budget *out)
{
    ds3di_row_costs spent = {{0}};

    for (uint32_t index = 0; index < frame->polygon_count; index++) {
        const ds3di_load_outline outline = ds3di_add_frame_polygon(&spent, frame, index, backend);
        for (int32_t y = outline.top; y <= ds3di_min(outline.bottom, DS3D_HEIGHT - 1); y++)
            if ((int32_t)spent.at[y] > schedule->allowed[y / 2] && index < out->reached[y])
                out->reached[y] = (uint16_t)index;
    }
}

static void ds3di_find_budget(const ds3d_frame *frame, uint32_t backend, ds3d_budget *out)
{
    ds3di_row_costs costs = {{0}};
    ds3di_schedule schedule;

    for (uint32_t index = 0; index < frame->polygon_count; index++)
        ds3di_add_frame_polygon(&costs, frame, index, backend);
    ds3di_find_schedule(&costs, &schedule);
    memcpy(out->cycles, costs.at, sizeof out->cycles);
    for (size_t y = 0; y < DS3D_HEIGHT; y++)
        out->reached[y] = (uint16_t)frame->polygon_count;
    out->rdlines = schedule.rdlines;
    out->first_late_row = 2 * schedule.first_late_pair;
    if (out->first_late_row == DS3D_HEIGHT)
        return;
    ds3di_stop_late_rows(frame, backend, &schedule, out);

    const uint16_t *pair = out->reached + out->first_late_row;
    out->first_late_row += pair[0] == frame->polygon_count && pair[1] < frame->polygon_count;
}

int ds3d_measure_frame(const ds3d_frame *frame, ds3d_budget *out)
{
    ds3d_frame whole;
    ds3d_budget budget;

    ds3di_read_sized(&whole, sizeof whole, frame);
    if (!frame || !ds3di_frame_is_valid(&whole) || whole.extra_columns)
        return 0;
    budget.size = sizeof budget;
    ds3di_find_budget(&whole, DS3D_BACKEND_SCALAR, &budget);
    ds3di_write_sized(out, &budget, sizeof budget);
    return 1;
}

#endif
