/* Walks a fill polygon's two chains down an enlarged picture, and finds where they cross a row and how they cover
 * its pixels. segments.h calls these. Every x and y is in fine units. */
#ifndef DS3DI_RENDER_ENLARGED_EDGE_WALKERS_H
#define DS3DI_RENDER_ENLARGED_EDGE_WALKERS_H

#include "fill_polygons.h"

/* Moves a chain on to the edge that crosses y. Rows must come from the top down. Edges always run downwards, so the
 * polygons on both sides of one get the same positions from it. */
static void ds3di_advance_walker(ds3di_fill_polygon *fill, int chain, int32_t y)
{
    const uint32_t step = chain ? fill->count - 1 : 1;
    ds3di_edge_walker *walker = &fill->walkers[chain];

    do {
        walker->a = walker->b;
        walker->b = walker->a + step < fill->count ? walker->a + step : walker->a + step - fill->count;
    } while (fill->points[walker->b].at[1] <= y);

    const ds3di_point *a = &fill->points[walker->a], *b = &fill->points[walker->b];
    const int32_t height = b->at[1] - a->at[1];
    walker->top = a->at[1];
    walker->bottom = b->at[1];
    walker->x_slope = (int64_t)(b->at[0] - a->at[0]) * (1 << 24) / height;
    walker->z_slope = (int64_t)(b->z - a->z) * (1 << 24) / height;
    walker->breadth = ds3di_clamp(ds3di_distance(a->at[0], b->at[0]) * DS3DI_FINE / height, DS3DI_FINE, 1 << 20);
    walker->inverse_breadth = (1 << 26) / walker->breadth;
    walker->first_pixel = ds3di_shr(ds3di_min(a->at[0], b->at[0]), 8);
    walker->end_pixel = ds3di_shr(ds3di_max(a->at[0], b->at[0]) + DS3DI_FINE - 1, 8);
}

/* An edge where it crosses the centre line of a row. */
typedef struct {
    const ds3di_edge_walker *walker;
    int32_t x;
    int32_t first, end; /* the pixels that it covers in part */
} ds3di_edge_crossing;

/* The x of a walker's edge at y. */
DS3DI_INLINE int32_t ds3di_x_at(const ds3di_fill_polygon *fill, const ds3di_edge_walker *walker, int32_t y)
{
    return fill->points[walker->a].at[0] + (int32_t)ds3di_shr64(walker->x_slope * (y - walker->top), 24);
}

/* The crossing at x. Only a smoothed edge covers any pixel in part. */
DS3DI_INLINE ds3di_edge_crossing ds3di_find_crossing(const ds3di_fill_polygon *fill, const ds3di_edge_walker *walker,
                                                     int32_t x)
{
    ds3di_edge_crossing crossing = {walker, x, ds3di_first_pixel(x), ds3di_first_pixel(x)};

    if (fill->smooths_edges) {
        crossing.first = ds3di_max(ds3di_first_pixel(x - (walker->breadth >> 1) + 1), walker->first_pixel);
        crossing.end = ds3di_min(ds3di_first_pixel(x + (walker->breadth >> 1)), walker->end_pixel);
    }
    return crossing;
}

/* Sets the coverage of a part that starts at `pixel`: the share of that pixel which lies right of the edge, in
 * 1024ths, and how it grows from one pixel to the next. */
DS3DI_INLINE void ds3di_set_ramp(ds3di_segment *segment, int part, const ds3di_edge_crossing *crossing, int32_t pixel)
{
    const int64_t offset = ds3di_pixel_center(pixel) - crossing->x;

    segment->ramp[part] =
        ds3di_clamp(512 + (int32_t)ds3di_shr64(offset * crossing->walker->inverse_breadth, 16), 0, 1023);
    segment->ramp_step[part] = crossing->end - crossing->first > 1 ? crossing->walker->inverse_breadth >> 8 : 0;
}

/* Divides a segment into its opening, middle and closing parts. */
DS3DI_INLINE void ds3di_set_parts(ds3di_segment *segment, const ds3di_edge_crossing *left,
                                  const ds3di_edge_crossing *right)
{
    segment->opening_end = ds3di_clamp(left->end - segment->x, 0, segment->count);
    segment->closing_first = ds3di_clamp(right->first - segment->x, segment->opening_end, segment->count);
    segment->ramp[0] = segment->ramp[1] = segment->ramp_step[0] = segment->ramp_step[1] = 0;
    if (segment->opening_end > 0)
        ds3di_set_ramp(segment, 0, left, segment->x);
    if (segment->closing_first < segment->count)
        ds3di_set_ramp(segment, 1, right, segment->x + segment->closing_first);
}

/* Edge marking stays a native pixel thick, so every pixel within that distance of the outline has a side. This finds
 * the stretch [first, end) that has none. */
DS3DI_INLINE void ds3di_find_inside(const ds3d_renderer *renderer, const ds3di_edge_crossing *left,
                                    const ds3di_edge_crossing *right, int32_t y, int32_t *first, int32_t *end)
{
    const int32_t scale = (int32_t)renderer->config.scale, pixel = ds3di_native_pixel(renderer);
    const bool near_corner = y - ds3di_max(left->walker->top, right->walker->top) < pixel ||
                             ds3di_min(left->walker->bottom, right->walker->bottom) - y <= pixel;

    *first = ds3di_first_pixel(left->x + left->walker->breadth * scale);
    *end = near_corner ? *first : ds3di_first_pixel(right->x - right->walker->breadth * scale);
}

#endif
