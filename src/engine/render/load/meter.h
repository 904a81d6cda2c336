/* RDLINES_COUNT and DISP3DCNT bit 12, which tell a program how the renderer fared with the last frame. The
 * geometry engine holds the meter, and calls these at a reset, a vertical blank, a swap and a read.
 *
 * Few programs ask, and exact costs take a walk down every edge. So the vertical blank only copies the list's positions
 * and finds a ceiling for each row, from the polygons' widths. That nearly always shows that no row was late, which
 * cannot wait, since bit 12 must remember every frame. Exact costs are left until RDLINES_COUNT is read. */
#ifndef DS3DI_RENDER_LOAD_METER_H
#define DS3DI_RENDER_LOAD_METER_H

#include "../../base/backends.h"
#include "costs.h"
#include "kernels.h"
#include "schedule.h"
#include "types.h"

static void ds3di_reset_meter(ds3di_load_meter *meter)
{
    memset(meter, 0, offsetof(ds3di_load_meter, outlines));
    meter->rdlines = DS3DI_RESET_RDLINES;
}

static void ds3di_note_new_list(ds3di_load_meter *meter)
{
    meter->has_list = true;
    meter->knows_list = false;
}

/* Works out the exact result. Only the rows on which the ceilings make the renderer lose ground need their costs. */
DS3DI_NOINLINE void ds3di_settle_meter(ds3di_load_meter *meter, uint32_t backend)
{
    ds3di_row_costs costs = {{0}};
    ds3di_schedule schedule;

    for (size_t next = 0; next < meter->outline_count;) {
        ds3di_load_outline batch[DS3DI_OUTLINE_BATCH];
        size_t count = 0;
        for (; next < meter->outline_count && count < DS3DI_OUTLINE_BATCH; next++) {
            const ds3di_load_outline one = batch[count] = meter->outlines[next];
            count += (one.top < meter->end_row) & (one.bottom >= meter->first_row);
        }
        DS3DI_DISPATCH(backend, ds3di_add_costs, &costs, meter->points, batch, count);
    }
    ds3di_find_schedule(&costs, &schedule);
    meter->rdlines = schedule.rdlines;
    meter->is_late = schedule.first_late_pair < DS3DI_PAIRS;
}

/* Copies the list's outlines to the meter, and adds up each row's ceiling. Returns the highest. */
static uint32_t ds3di_find_ceilings(ds3di_load_meter *meter, const ds3d_frame *list, uint32_t backend,
                                    ds3di_row_costs *ceilings)
{
    ds3di_ceiling_steps steps;
    uint32_t level = 0, highest = 0;

    memset(&steps, 0, sizeof steps);
    DS3DI_DISPATCH(backend, ds3di_find_outlines, meter, &steps, list);
    for (size_t y = 0; y < DS3D_HEIGHT; y++) {
        level += steps.starts[y] - (uint32_t)steps.ends[y];

        const uint32_t ceiling = level + DS3DI_BOTTOM_ROW_CYCLES * (uint32_t)(steps.ends[y] >> 32);
        ceilings->at[y] = ceiling;
        highest = ceiling > highest ? ceiling : highest;
    }
    return highest;
}

/* Settles whether any row of a new list is late, and RDLINES_COUNT too if the ceilings alone can tell. */
DS3DI_NOINLINE void ds3di_estimate_list(ds3di_load_meter *meter, const ds3d_frame *list, uint32_t backend)
{
    ds3di_row_costs ceilings;
    ds3di_schedule schedule;

    meter->rdlines = DS3DI_MOST_RDLINES;
    meter->is_late = false;
    meter->knows_list = true;
    if (2 * ds3di_find_ceilings(meter, list, backend, &ceilings) + DS3DI_PAIR_CYCLES <=
        2 * DS3DI_LINE_CYCLES) /* it keeps pace with the display */
        return;
    ds3di_find_schedule(&ceilings, &schedule);
    meter->first_row = schedule.first_row;
    meter->end_row = schedule.end_row;
    if (schedule.first_late_pair < DS3DI_PAIRS)
        ds3di_settle_meter(meter, backend);
    else if (schedule.rdlines < DS3DI_MOST_RDLINES)
        meter->rdlines = DS3DI_UNKNOWN_RDLINES;
}

/* At the start of line 192, before a swap: the list that is shown has been rendered once more. */
static void ds3di_end_rendering(ds3di_load_meter *meter, const ds3d_frame *list, uint32_t backend)
{
    if (meter->has_list && !meter->knows_list)
        ds3di_estimate_list(meter, list, backend);
    meter->underflowed |= meter->is_late;
}

/* The value follows from the engine's state, so keeping it changes nothing that a caller can see. */
static uint32_t ds3di_read_rdlines(const ds3di_load_meter *meter, uint32_t backend)
{
    if (meter->rdlines == DS3DI_UNKNOWN_RDLINES)
        ds3di_settle_meter((ds3di_load_meter *)meter, backend);
    return meter->rdlines;
}

#endif
