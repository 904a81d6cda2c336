/* RDLINES_COUNT and DISP3DCNT bit 12, which tell a program how the renderer fared with the last frame.
 *
 * Few programs ask, and exact costs take a walk down every edge. So the vertical blank only copies the list's positions
 * and finds a ceiling for each row, from the polygons' widths. That nearly always shows that no row was late, which
 * cannot wait, since bit 12 must remember every frame. Exact costs are left until RDLINES_COUNT is read. */

static void ds3di_reset_meter(ds3di_load_meter *meter)
{
    memset(meter, 0, offsetof(ds3di_load_meter, ceilings));
    meter->rdlines = DS3DI_RESET_RDLINES;
}

static void ds3di_note_new_list(ds3di_load_meter *meter)
{
    meter->has_list = true;
    meter->knows_list = false;
}

/* Only the rows on which the ceilings make the renderer lose ground need their exact costs. */
DS3DI_NOINLINE void ds3di_settle_meter(ds3di_load_meter *meter, uint32_t backend)
{
    ds3di_row_costs costs = {{0}};
    ds3di_schedule schedule;

    ds3di_find_schedule(&meter->ceilings, &schedule);
    for (const ds3di_contour *one = meter->contours; one < meter->contours + meter->contour_count; one++)
        if (one->top < schedule.end_row && one->bottom >= schedule.first_row)
            ds3di_add_polygon_costs(&costs, meter->points + one->first_point, *one, backend);
    ds3di_find_schedule(&costs, &schedule);
    meter->rdlines = schedule.rdlines;
    meter->is_late = schedule.first_late_pair < DS3DI_PAIRS;
}

DS3DI_NOINLINE void ds3di_estimate_list(ds3d_geometry *gx)
{
    ds3di_load_meter *meter = &gx->meter;
    ds3d_frame list;
    ds3di_schedule schedule;
    uint32_t *ceilings = meter->ceilings.at;

    list.size = sizeof list;
    ds3d_get_frame(gx, &list);
    memset(&meter->ceilings, 0, sizeof meter->ceilings);
    DS3DI_DISPATCH(gx->backend, ds3di_outline_list, meter, ceilings, &list);
    for (size_t y = 1; y < DS3D_HEIGHT; y++)
        ceilings[y] += ceilings[y - 1];
    ds3di_find_schedule(&meter->ceilings, &schedule);
    meter->rdlines = schedule.rdlines == DS3DI_MOST_RDLINES ? DS3DI_MOST_RDLINES : DS3DI_UNKNOWN_RDLINES;
    meter->is_late = false;
    meter->knows_list = true;
    if (schedule.first_late_pair < DS3DI_PAIRS)
        ds3di_settle_meter(meter, gx->backend);
}

/* At the start of line 192, before a swap: the list that is shown has been rendered once more. */
static void ds3di_end_rendering(ds3d_geometry *gx)
{
    if (gx->meter.has_list && !gx->meter.knows_list)
        ds3di_estimate_list(gx);
    gx->meter.underflowed |= gx->meter.is_late;
}

/* The value follows from the engine's state, so keeping it changes nothing that a caller can see. */
static uint32_t ds3di_read_rdlines(const ds3d_geometry *gx)
{
    if (gx->meter.rdlines == DS3DI_UNKNOWN_RDLINES)
        ds3di_settle_meter((ds3di_load_meter *)&gx->meter, gx->backend);
    return gx->meter.rdlines;
}
