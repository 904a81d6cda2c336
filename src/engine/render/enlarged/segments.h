/* Cuts one row of a fill polygon into segments, which every back end then shades and writes like spans.
 * ds3di_cut_row is the way in. As on the console, values go along the two edges and then across the row, which
 * decides how a quad that is not flat looks. */
#ifndef DS3DI_RENDER_ENLARGED_SEGMENTS_H
#define DS3DI_RENDER_ENLARGED_SEGMENTS_H

#include "edge_walkers.h"
#include "fill_polygons.h"

/* What has to be interpolated with perspective: the values [first, end), which are constants, and depth in W mode. */
typedef struct {
    int first, end;
    bool w_depth;
} ds3di_varying;

enum { DS3DI_FACTOR_BITS = 18 };

/* The perspective factor at `distance` of `length` on the screen, with DS3DI_FACTOR_BITS (rendering.md, 6.1). */
DS3DI_INLINE int64_t ds3di_fine_factor(int32_t w0, int32_t w1, int32_t distance, int32_t length)
{
    const uint64_t near_part = (uint64_t)distance * (uint64_t)w0,
                   far_part = (uint64_t)(length - distance) * (uint64_t)w1;
    return (int64_t)((near_part << DS3DI_FACTOR_BITS) / (near_part + far_part));
}

DS3DI_INLINE int32_t ds3di_part_way(int32_t from, int32_t to, int64_t factor)
{
    return (int32_t)(from + ds3di_shr64(((int64_t)to - from) * factor, DS3DI_FACTOR_BITS));
}

/* The point from which values go across the row. A smoothed shallow edge draws far past the centre line's crossing,
 * so it gives the outer end of its run. */
DS3DI_INLINE void ds3di_crossing_point(ds3di_point *point, const ds3di_fill_polygon *fill,
                                       const ds3di_edge_crossing *crossing, int32_t y, bool right,
                                       ds3di_varying varying)
{
    const ds3di_edge_walker *walker = crossing->walker;
    const ds3di_point *a = &fill->points[walker->a], *b = &fill->points[walker->b];

    DS3DI_GIVEN(varying.first == 0 || varying.first == DS3DI_S);
    DS3DI_GIVEN(varying.end == 0 || varying.end == DS3DI_VALUES);
    point->at[0] = crossing->x;
    if (fill->smooths_edges && walker->breadth >= 2 * DS3DI_FINE) {
        y = ds3di_clamp(y + ((walker->x_slope > 0) == right ? DS3DI_FINE / 2 : -DS3DI_FINE / 2), walker->top,
                        walker->bottom);
        point->at[0] = ds3di_x_at(fill, walker, y);
    }
    point->z = a->z + (int32_t)ds3di_shr64(walker->z_slope * (y - walker->top), 24);
    point->w = 1;
    if (varying.first == varying.end && !varying.w_depth)
        return;

    const int64_t f = ds3di_fine_factor(a->w, b->w, y - walker->top, walker->bottom - walker->top);
    point->w = ds3di_part_way(a->w, b->w, f);
    point->z = varying.w_depth ? ds3di_part_way(a->z, b->z, f) : point->z;
    DS3DI_UNROLL
    for (int c = varying.first; c < varying.end; c++)
        point->value[c] = ds3di_part_way(a->value[c], b->value[c], f);
}

/* The length, a power of two, of the longest segments in which a straight line strays from the perspective by less
 * than a quarter of a pixel: length^2 |w1 - w0| <= min(w0, w1) * the row's width. */
DS3DI_INLINE int32_t ds3di_segment_length(const ds3di_point *ends)
{
    const int64_t allowance = (int64_t)ds3di_min(ends[0].w, ends[1].w) * (ends[1].at[0] - ends[0].at[0]);
    const int64_t change = (int64_t)ds3di_distance(ends[0].w, ends[1].w) * DS3DI_FINE;
    int32_t length = DS3DI_LONGEST_SEGMENT;

    for (int32_t longer = 2 * DS3DI_SHORTEST_SEGMENT; longer <= DS3DI_LONGEST_SEGMENT; longer *= 2)
        length >>= change * longer * longer > allowance;
    return length;
}

/* How far a pixel is from one end of the row to the other, with DS3DI_FACTOR_BITS: for values, and for depth. */
typedef struct {
    int64_t f, of_depth;
} ds3di_progress;

/* A pixel whose centre lies outside the polygon takes the values of its edge. `inverse_length` is 2^40 over the
 * row's. */
DS3DI_INLINE ds3di_progress ds3di_progress_at(const ds3di_point *ends, int32_t pixel, int64_t inverse_length,
                                              ds3di_varying varying)
{
    const int32_t length = ds3di_max(ends[1].at[0] - ends[0].at[0], 1);
    const int32_t distance = ds3di_clamp(ds3di_pixel_center(pixel) - ends[0].at[0], 0, length);
    ds3di_progress progress;

    progress.f = progress.of_depth = distance * inverse_length >> (40 - DS3DI_FACTOR_BITS);
    if (varying.first != varying.end || varying.w_depth)
        progress.f = ds3di_fine_factor(ends[0].w, ends[1].w, distance, length);
    progress.of_depth = varying.w_depth ? progress.f : progress.of_depth;
    return progress;
}

/* At -Og, gcc cannot tell that only the values that vary are read from the ends. Setting the others would cost 1%. */
#if defined(DS3DI_GCC)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

/* Sets a segment's starts and steps, for progress that goes from `from` to `to` in 2^24 / `reciprocal` pixels.
 * Everything rounds towards the row's start, so no pixel's value leaves the range between the two ends. */
DS3DI_INLINE void ds3di_set_steps(ds3di_segment *segment, const ds3di_fill_polygon *fill, const ds3di_point *ends,
                                  ds3di_progress from, ds3di_progress to, int64_t reciprocal, ds3di_varying varying)
{
    const int64_t pace = (to.f - from.f) * reciprocal >> 12,
                  depth_pace = (to.of_depth - from.of_depth) * reciprocal >> 12;
    const int64_t rise = ends[1].z - ends[0].z;

    segment->first_x = 0;
    segment->z = ends[0].z + (int32_t)(rise * from.of_depth / (1 << DS3DI_FACTOR_BITS));
    segment->z_step = rise * depth_pace / (1 << 14);
    DS3DI_UNROLL
    for (int c = 0; c < DS3DI_VALUES; c++) {
        const bool varies = c >= varying.first && c < varying.end;
        const int64_t first = varies ? ends[0].value[c] : fill->points[0].value[c],
                      change = varies ? ends[1].value[c] - first : 0;
        segment->start[c] = (uint32_t)(first + change * from.f / (1 << DS3DI_FACTOR_BITS));
        segment->step[c] = (uint32_t)(change * pace / (1 << 30));
    }
}

#if defined(DS3DI_GCC)
#pragma GCC diagnostic pop
#endif

/* Gives a row's segments their values, which are exact at each segment's ends. */
DS3DI_INLINE void ds3di_fill_smooth_row(const ds3d_renderer *renderer, const ds3di_fill_polygon *fill,
                                        const ds3di_point *ends, ds3di_segment *segments, uint32_t count,
                                        ds3di_varying varying)
{
    const int64_t inverse_length = (INT64_C(1) << 40) / ds3di_max(ends[1].at[0] - ends[0].at[0], 1);
    ds3di_progress from = ds3di_progress_at(ends, segments[0].x, inverse_length, varying);

    for (uint32_t k = 0; k < count; k++) {
        const int32_t reach = segments[k].count - (k + 1 == count); /* to the next one's first pixel, or to the last */
        const ds3di_progress to = ds3di_progress_at(ends, segments[k].x + reach, inverse_length, varying);
        ds3di_set_steps(&segments[k], fill, ends, from, to, renderer->enlarged->reciprocals[reach], varying);
        from = to;
    }
}

DS3DI_INLINE int64_t ds3di_floor_divide(int64_t dividend, int32_t divisor)
{
    return dividend == 0 ? 0 : (dividend - (dividend < 0 ? divisor - 1 : 0)) / divisor;
}

/* A sprite takes the values of the console's linear interpolator at each native pixel (rendering.md, 6.2 and 14.3). */
static void ds3di_fill_sprite_row(const ds3d_renderer *renderer, const ds3di_fill_polygon *fill, int32_t y,
                                  ds3di_segment *segments, uint32_t count)
{
    const int32_t scale = (int32_t)renderer->config.scale, j = y / scale - fill->sprite_origin[1];

    for (int c = 0; c < DS3DI_VALUES; c++) {
        int64_t ends[2];
        for (int side = 0; side < 2; side++) {
            const int64_t top = fill->sprite_values[0][side][c];
            ends[side] = top + ds3di_floor_divide((fill->sprite_values[1][side][c] - top) * j, fill->sprite_size[1]);
        }
        segments[0].start[c] = (uint32_t)(ends[0] * 65536);
        segments[0].step[c] =
            (uint32_t)(ds3di_floor_divide((ends[1] - ends[0]) * 65536, fill->sprite_size[0]) + (ends[0] != ends[1]));
    }
    for (uint32_t k = 0; k < count; k++) {
        for (int c = 0; c < DS3DI_VALUES; c++) {
            segments[k].start[c] = segments[0].start[c];
            segments[k].step[c] = segments[0].step[c];
        }
        segments[k].first_x = (uint32_t)(DS3DI_SPRITE_XS + segments[k].x - fill->sprite_origin[0] * scale);
        segments[k].z = fill->points[0].z;
        segments[k].z_step = 0;
    }
}

/* ---- A row ---- */

/* Divides the pixels between two crossings into segments of at most `length`, and returns how many. */
DS3DI_INLINE uint32_t ds3di_divide_row(const ds3d_renderer *renderer, const ds3di_fill_polygon *fill,
                                       const ds3di_edge_crossing *left, const ds3di_edge_crossing *right, int32_t y,
                                       int32_t length, ds3di_segment *segments)
{
    const int32_t end = ds3di_min(right->end, renderer->width);
    int32_t x = ds3di_max(left->first, 0), inside_first = x, inside_end = end;
    uint32_t count = 0;

    if (ds3di_edge_marking(&renderer->frame.registers)) {
        ds3di_find_inside(renderer, left, right, y, &inside_first, &inside_end);
        if (inside_end - inside_first < 4 * (int32_t)renderer->config.scale || fill->is_line) /* not worth a segment */
            inside_first = inside_end = end;
    }
    do {
        const int32_t zone_end = ds3di_min(x < inside_first ? inside_first : x < inside_end ? inside_end : end, end);
        segments[count].x = x;
        segments[count].count = ds3di_min(zone_end - x, length);
        segments[count].has_side = x < inside_first || x >= inside_end;
        ds3di_set_parts(&segments[count], left, right);
        x += segments[count++].count;
    } while (x < end);
    return count;
}

DS3DI_INLINE uint32_t ds3di_cut_smooth_row(const ds3d_renderer *renderer, const ds3di_fill_polygon *fill,
                                           const ds3di_edge_crossing *left, const ds3di_edge_crossing *right, int32_t y,
                                           int first_value, int end_value, ds3di_segment *segments)
{
    const ds3di_varying varying = {first_value, end_value, ds3di_w_depth(renderer)};
    ds3di_point ends[2];

    ds3di_crossing_point(&ends[0], fill, left, y, false, varying);
    ds3di_crossing_point(&ends[1], fill, right, y, true, varying);

    const bool short_row = right->end - left->first <= DS3DI_SHORTEST_SEGMENT;
    const int32_t length = short_row ? (int32_t)DS3DI_SHORTEST_SEGMENT : ds3di_segment_length(ends);
    const uint32_t count = ds3di_divide_row(renderer, fill, left, right, y, length, segments);
    ds3di_fill_smooth_row(renderer, fill, ends, segments, count, varying);
    return count;
}

/* Returns how many segments the fill polygon has on a row, at most DS3DI_MOST_SEGMENTS. Rows must come from the top
 * down. */
static uint32_t ds3di_cut_row(const ds3d_renderer *renderer, ds3di_fill_polygon *fill, int32_t row,
                              ds3di_segment *segments)
{
    const int32_t y = ds3di_pixel_center(row);
    if (y < fill->top || y >= fill->bottom)
        return 0;
    if (fill->walkers[0].bottom <= y)
        ds3di_advance_walker(fill, 0, y);
    if (fill->walkers[1].bottom <= y)
        ds3di_advance_walker(fill, 1, y);

    const int32_t one = ds3di_x_at(fill, &fill->walkers[0], y), other = ds3di_x_at(fill, &fill->walkers[1], y);
    const ds3di_edge_crossing left = ds3di_find_crossing(fill, &fill->walkers[one > other], ds3di_min(one, other));
    const ds3di_edge_crossing right = ds3di_find_crossing(fill, &fill->walkers[one <= other], ds3di_max(one, other));

    if (ds3di_max(left.first, 0) >= ds3di_min(right.end, renderer->width))
        return 0;
    if (fill->is_sprite) {
        const uint32_t count = ds3di_divide_row(renderer, fill, &left, &right, y, DS3DI_LONGEST_SEGMENT, segments);
        ds3di_fill_sprite_row(renderer, fill, row, segments, count);
        return count;
    }
    if (fill->colors_vary)
        return ds3di_cut_smooth_row(renderer, fill, &left, &right, y, DS3DI_RED, DS3DI_VALUES, segments);
    if (fill->textured)
        return ds3di_cut_smooth_row(renderer, fill, &left, &right, y, DS3DI_S, DS3DI_VALUES, segments);
    return ds3di_cut_smooth_row(renderer, fill, &left, &right, y, 0, 0, segments);
}

#endif
