/* ds3d_render_rows and ds3d_probe_pixel: from the plan to finished rows. A band has its back end draw *strips* of up
 * to 32 rows into its ring, and finish each row once its neighbours are there too.
 *
 * Bands cannot wait for each other, so each draws again what it needs from outside its range: the rows that edge
 * marking looks at, and those that a stencil comes down through. */
#ifndef DS3DI_RENDER_BANDS_H
#define DS3DI_RENDER_BANDS_H

#include "../base/backends.h"
#include "scalar/finish.h"
#include "scalar/strip.h"
#include "vector/kernels.h"

/* In an enlarged picture, finding a row's seeds looks this far above and below it. */
enum { DS3DI_SEED_REACH = 2 };

/* How many rows above and below it a row's finishing looks at. */
static int32_t ds3di_marking_reach(const ds3d_renderer *renderer)
{
    if (!ds3di_edge_marking(&renderer->frame.registers))
        return 0;
    return renderer->enlarged ? ds3di_outline_reach(renderer, 1) + DS3DI_SEED_REACH : 1;
}

/* Makes a band ready to finish `row` next. It will start drawing far enough above for the stencil to be known. */
static void ds3di_restart_band(const ds3d_renderer *renderer, ds3di_band *band, unsigned backend, int32_t row)
{
    const uint8_t *rows = renderer->plan.rows;
    int32_t start = ds3di_max(row - ds3di_marking_reach(renderer), 0);

    while ((rows[start] | rows[start + 1]) & DS3DI_ROW_INHERITS) /* rows 0 and 1 never do */
        start--;
    band->next_row = row;
    band->drawn_to = start;
    band->seeded_to = ds3di_max(row - ds3di_outline_reach(renderer, 1), 0);
    if (backend == DS3D_BACKEND_SCALAR)
        ds3di_restart_scalar_band(renderer, &band->scalar, start);
    else
        ds3di_restart_vector_band(&band->vector);
}

/* The strip ends where the ring is full, or before a row that needs the finished stencil of another row in it. */
static int32_t ds3di_strip_end(const ds3d_renderer *renderer, const ds3di_band *band, int32_t limit)
{
    const int32_t reach = ds3di_marking_reach(renderer);
    const int32_t looked_at = renderer->enlarged && reach
                                  ? ds3di_min(band->seeded_to - DS3DI_SEED_REACH, band->next_row)
                                  : band->next_row - reach;
    const int32_t end = ds3di_min(ds3di_min(ds3di_max(looked_at, 0), band->drawn_to) + DS3DI_RING_ROWS, limit);

    if (renderer->plan.has_shadows)
        for (int32_t y = band->drawn_to + 2; y < end; y++)
            if (renderer->plan.rows[y] & DS3DI_ROW_INHERITS)
                return y;
    return end;
}

/* Lists the polygons that reach the next strip, which ends by row `limit`, and has the back end draw them. */
static void ds3di_draw_next_strip(const ds3d_renderer *renderer, ds3di_band *band, unsigned backend, int32_t limit)
{
    const ds3di_plan *plan = &renderer->plan;
    const int32_t first = band->drawn_to, end = ds3di_strip_end(renderer, band, limit);
    uint32_t count = 0;

    for (size_t block = 0; block * DS3DI_BLOCK_POLYGONS < plan->setup_count; block++) {
        if (plan->block_rows[block][0] >= end || plan->block_rows[block][1] <= first)
            continue;
        DS3DI_UNROLL
        for (size_t k = 0; k < DS3DI_BLOCK_POLYGONS; k++) {
            const size_t number = block * DS3DI_BLOCK_POLYGONS + k;
            band->active[count] = (uint16_t)number;

            /* Keeps it if first_row < end && first < end_row: then both differences are negative. */
            count += (uint32_t)((plan->first_row[number] - end) & (first - plan->end_row[number])) >> 31;
        }
    }
    band->active_count = count;
    DS3DI_DISPATCH_WIDE(backend, ds3di_draw_strip, renderer, band, first, end);
    band->drawn_to = end;
}

void ds3d_render_rows(ds3d_renderer *renderer, unsigned band_number, unsigned first, unsigned count)
{
    const unsigned height = (unsigned)renderer->height, backend = renderer->config.backend;
    if (band_number >= renderer->config.bands || first >= height || count == 0)
        return;

    ds3di_band *band = renderer->bands[band_number];
    const int32_t end = (int32_t)(count < height - first ? first + count : height),
                  reach = ds3di_marking_reach(renderer);
    const bool goes_on = band->next_row == (int32_t)first;

    /* A host that asks row by row gets whole strips drawn ahead, which is far cheaper. */
    const int32_t limit = goes_on && count < 8 ? renderer->height : ds3di_min(end + reach, renderer->height);

    if (!goes_on)
        ds3di_restart_band(renderer, band, backend, (int32_t)first);
    for (; band->next_row < end; band->next_row++) {
        while (band->drawn_to <= ds3di_min(band->next_row + reach, renderer->height - 1))
            ds3di_draw_next_strip(renderer, band, backend, limit);
        if (renderer->enlarged && reach)
            for (; band->seeded_to <= ds3di_min(band->next_row + reach - DS3DI_SEED_REACH, renderer->height - 1);
                 band->seeded_to++)
                DS3DI_DISPATCH_WIDE(backend, ds3di_find_seeds, renderer, band, band->seeded_to);
        if (renderer->kept_depths)
            DS3DI_DISPATCH_WIDE(backend, ds3di_keep_planes, renderer, band, band->next_row);
        DS3DI_DISPATCH_WIDE(backend, ds3di_finish_row, renderer, band, band->next_row);
        renderer->row_rendered[band->next_row] = 1;
    }
}

/* Only the scalar back end can say what became of each pixel. So it draws the row again, in band 0's memory. */
size_t ds3d_probe_pixel(ds3d_renderer *renderer, unsigned x, unsigned y, ds3d_hit *hits, size_t limit)
{
    ds3di_band *band = renderer->bands[0];
    ds3di_probe probe = {x, y, hits, hits ? limit : 0, 0};

    if (x >= (unsigned)renderer->width || y >= (unsigned)renderer->height)
        return 0;
    band->scalar.probe = &probe;
    ds3di_restart_band(renderer, band, DS3D_BACKEND_SCALAR, (int32_t)y);
    while (band->drawn_to <= (int32_t)y)
        ds3di_draw_next_strip(renderer, band, DS3D_BACKEND_SCALAR, (int32_t)y + 1);
    band->scalar.probe = NULL;
    band->next_row = -1;
    band->vector.serial = 0; /* the ID planes now hold other data */
    return probe.count;
}

#endif
