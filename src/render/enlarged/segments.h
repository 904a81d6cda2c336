/* From a facet and a row to segments. As on the console, values go along the two edges and then across the row, which
 * decides how a quad that is not flat looks. */

enum { DS3DI_FACTOR_BITS = 18 };

/* The depth and values at `distance` of `length` on the screen from a to b. Returns the perspective factor. */
DS3DI_INLINE int64_t ds3di_point_between(ds3di_point *point, const ds3di_point *a, const ds3di_point *b,
                                         int32_t distance, int32_t length, bool w_depth)
{
    const uint64_t near_part = (uint64_t)distance * (uint64_t)a->w,
                   far_part = (uint64_t)(length - distance) * (uint64_t)b->w;
    const int64_t f = (int64_t)((near_part << DS3DI_FACTOR_BITS) / (near_part + far_part)), rise = b->z - a->z;

    point->z = a->z + (int32_t)(w_depth ? ds3di_shr64(rise * f, DS3DI_FACTOR_BITS) : rise * distance / length);
    DS3DI_UNROLL
    for (int c = 0; c < DS3DI_VALUES; c++)
        point->value[c] =
            (int32_t)(a->value[c] + ds3di_shr64(((int64_t)b->value[c] - a->value[c]) * f, DS3DI_FACTOR_BITS));
    return f;
}

/* ---- Edges ---- */

/* An edge where it crosses the centre line of a row. */
typedef struct {
    const ds3di_point *a, *b;
    int32_t x;
    int32_t breadth;    /* how far it moves in one row, but at least a pixel */
    int32_t first, end; /* the pixels that it covers in part */
} ds3di_border;

/* Edges always run downwards, so the polygons on both sides of one get the same position. */
DS3DI_INLINE int32_t ds3di_x_at(const ds3di_point *a, const ds3di_point *b, int32_t y)
{
    return a->at[0] + (int32_t)((int64_t)(b->at[0] - a->at[0]) * (y - a->at[1]) / (b->at[1] - a->at[1]));
}

DS3DI_INLINE ds3di_border ds3di_find_border(const ds3di_facet *facet, uint32_t step, int32_t y, bool needs_breadth)
{
    uint32_t k = facet->lead;
    ds3di_border border;

    do {
        border.a = &facet->corners[k];
        k = k + step < facet->count ? k + step : k + step - facet->count;
        border.b = &facet->corners[k];
    } while (border.b->at[1] <= y);

    const int32_t xa = border.a->at[0], xb = border.b->at[0], height = border.b->at[1] - border.a->at[1];
    border.x = ds3di_x_at(border.a, border.b, y);
    border.breadth = DS3DI_FINE;
    if (needs_breadth && ds3di_distance(xa, xb) > height)
        border.breadth = ds3di_min(ds3di_distance(xa, xb) * DS3DI_FINE / height, DS3DI_WIDEST * DS3DI_FINE);
    border.first = border.end = ds3di_first_pixel(border.x);
    if (facet->smooths_edges) {
        border.first = ds3di_max(ds3di_first_pixel(border.x - border.breadth / 2 + 1), ds3di_shr(ds3di_min(xa, xb), 8));
        border.end = ds3di_min(ds3di_first_pixel(border.x + border.breadth / 2),
                               ds3di_shr(ds3di_max(xa, xb) + DS3DI_FINE - 1, 8));
    }
    return border;
}

/* The point from which values go across the row. A smoothed shallow edge draws far past the centre line's crossing,
 * so it gives the outer end of its run. */
DS3DI_INLINE void ds3di_border_point(ds3di_point *point, const ds3di_border *border, int32_t y, bool right,
                                     bool w_depth)
{
    const ds3di_point *a = border->a, *b = border->b;

    point->at[0] = border->x;
    if (border->end - border->first > 1) {
        y = ds3di_clamp(y + ((b->at[0] > a->at[0]) == right ? DS3DI_FINE / 2 : -DS3DI_FINE / 2), a->at[1], b->at[1]);
        point->at[0] = ds3di_x_at(a, b, y);
    }
    const int64_t f = ds3di_point_between(point, a, b, y - a->at[1], b->at[1] - a->at[1], w_depth);
    point->w = a->w + (int32_t)ds3di_shr64((b->w - a->w) * f, DS3DI_FACTOR_BITS);
}

/* The share of a pixel that lies right of an edge, in 1024ths, and how it grows from one pixel to the next. */
DS3DI_INLINE void ds3di_set_ramp(ds3di_segment *segment, int part, const ds3di_border *border, int32_t pixel)
{
    const int32_t offset = ds3di_pixel_center(pixel) - border->x;

    segment->ramp_step[part] = border->end - border->first > 1 ? 1024 * DS3DI_FINE / border->breadth : 0;
    segment->ramp[part] =
        ds3di_clamp(512 + (border->breadth == DS3DI_FINE ? 4 * offset : offset * 1024 / border->breadth), 0, 1023);
}

DS3DI_INLINE void ds3di_set_parts(ds3di_segment *segment, const ds3di_border *left, const ds3di_border *right)
{
    segment->opening_end = ds3di_clamp(left->end - segment->x, 0, segment->count);
    segment->closing_first = ds3di_clamp(right->first - segment->x, segment->opening_end, segment->count);
    segment->ramp[0] = segment->ramp[1] = segment->ramp_step[0] = segment->ramp_step[1] = 0;
    if (segment->opening_end > 0)
        ds3di_set_ramp(segment, 0, left, segment->x);
    if (segment->closing_first < segment->count)
        ds3di_set_ramp(segment, 1, right, segment->x + segment->closing_first);
}

/* ---- Values across a row ---- */

/* The longest segments in which a straight line strays from the perspective by less than a quarter of a pixel. */
DS3DI_INLINE int32_t ds3di_segment_length(const ds3di_point *ends)
{
    const int64_t allowance = (int64_t)ds3di_min(ends[0].w, ends[1].w) * (ends[1].at[0] - ends[0].at[0]) / DS3DI_FINE;
    const int64_t change = ds3di_distance(ends[0].w, ends[1].w);
    int32_t length = DS3DI_LONGEST_SEGMENT;

    while (length > DS3DI_SHORTEST_SEGMENT && change * length * length > allowance)
        length /= 2;
    return length;
}

/* A pixel whose centre lies outside the facet takes the values of its edge. */
DS3DI_INLINE void ds3di_point_in_row(ds3di_point *point, const ds3di_point *ends, int32_t pixel, bool w_depth)
{
    const int32_t length = ds3di_max(ends[1].at[0] - ends[0].at[0], 1);
    ds3di_point_between(point, &ends[0], &ends[1], ds3di_clamp(ds3di_pixel_center(pixel) - ends[0].at[0], 0, length),
                        length, w_depth);
}

/* Steps round towards zero, so no pixel's value leaves the range between the two points. */
DS3DI_INLINE void ds3di_set_steps(ds3di_segment *segment, const ds3di_point *from, const ds3di_point *to,
                                  int64_t reciprocal)
{
    segment->first_x = 0;
    segment->z = from->z;
    segment->z_step = (to->z - from->z) * reciprocal / 256;
    DS3DI_UNROLL
    for (int c = 0; c < DS3DI_VALUES; c++) {
        segment->start[c] = (uint32_t)from->value[c];
        segment->step[c] = (uint32_t)(((int64_t)to->value[c] - from->value[c]) * reciprocal / (1 << 24));
    }
}

static void ds3di_fill_smooth_row(const ds3d_renderer *renderer, const ds3di_point *ends, ds3di_segment *segments,
                                  uint32_t count)
{
    const bool w_depth = ds3di_w_depth(renderer);
    ds3di_point points[2];

    ds3di_point_in_row(&points[0], ends, segments[0].x, w_depth);
    for (uint32_t k = 0; k < count; k++) {
        const int32_t reach = segments[k].count - (k + 1 == count); /* to the next one's first pixel, or to the last */
        ds3di_point_in_row(&points[(k + 1) % 2], ends, segments[k].x + reach, w_depth);
        ds3di_set_steps(&segments[k], &points[k % 2], &points[(k + 1) % 2], renderer->enlarged->reciprocals[reach]);
    }
}

DS3DI_INLINE int64_t ds3di_floor_divide(int64_t dividend, int32_t divisor)
{
    return dividend == 0 ? 0 : (dividend - (dividend < 0 ? divisor - 1 : 0)) / divisor;
}

/* 2D art takes the values of the console's linear interpolator at each native pixel (rendering.md, 6.2 and 14.3). */
static void ds3di_fill_art_row(const ds3d_renderer *renderer, const ds3di_facet *facet, int32_t y,
                               ds3di_segment *segments, uint32_t count)
{
    const int32_t scale = (int32_t)renderer->config.scale, j = y / scale - facet->art_origin[1];

    for (int c = 0; c < DS3DI_VALUES; c++) {
        int64_t ends[2];
        for (int side = 0; side < 2; side++) {
            const int64_t top = facet->art_values[0][side][c];
            ends[side] = top + ds3di_floor_divide((facet->art_values[1][side][c] - top) * j, facet->art_size[1]);
        }
        segments[0].start[c] = (uint32_t)(ends[0] * 65536);
        segments[0].step[c] =
            (uint32_t)(ds3di_floor_divide((ends[1] - ends[0]) * 65536, facet->art_size[0]) + (ends[0] != ends[1]));
    }
    for (uint32_t k = 0; k < count; k++) {
        for (int c = 0; c < DS3DI_VALUES; c++) {
            segments[k].start[c] = segments[0].start[c];
            segments[k].step[c] = segments[0].step[c];
        }
        segments[k].first_x = (uint32_t)(DS3DI_ART_XS + segments[k].x - facet->art_origin[0] * scale);
        segments[k].z = facet->corners[0].z;
        segments[k].z_step = 0;
    }
}

/* ---- A row ---- */

/* Edge marking stays a native pixel thick, so every pixel within that distance of the outline has a side. This finds
 * the stretch [first, end) that has none. */
DS3DI_INLINE void ds3di_find_inside(const ds3d_renderer *renderer, const ds3di_border *left, const ds3di_border *right,
                                    int32_t y, int32_t *first, int32_t *end)
{
    const int32_t scale = (int32_t)renderer->config.scale, pixel = ds3di_native_pixel(renderer);
    const bool near_corner = y - ds3di_max(left->a->at[1], right->a->at[1]) < pixel ||
                             ds3di_min(left->b->at[1], right->b->at[1]) - y <= pixel;

    *first = ds3di_first_pixel(left->x + left->breadth * scale);
    *end = near_corner ? *first : ds3di_first_pixel(right->x - right->breadth * scale);
}

/* Returns how many segments the facet has on a row, at most DS3DI_MOST_SEGMENTS. */
static uint32_t ds3di_cut_row(const ds3d_renderer *renderer, const ds3di_facet *facet, int32_t row,
                              ds3di_segment *segments)
{
    const int32_t y = ds3di_pixel_center(row);
    const bool marking = ds3di_edge_marking(&renderer->frame.registers),
               needs_breadth = marking || facet->smooths_edges;
    const bool art = facet->art;
    if (y < facet->top || y >= facet->bottom)
        return 0;

    const ds3di_border borders[2] = {ds3di_find_border(facet, 1, y, needs_breadth),
                                     ds3di_find_border(facet, facet->count - 1, y, needs_breadth)};
    const ds3di_border *left = &borders[borders[0].x > borders[1].x], *right = &borders[borders[0].x <= borders[1].x];
    const int32_t end = ds3di_min(right->end, renderer->width);
    int32_t x = ds3di_max(left->first, 0), inside_first = x, inside_end = end, length = DS3DI_LONGEST_SEGMENT;
    ds3di_point ends[2];
    uint32_t count = 0;

    if (x >= end)
        return 0;
    if (!art) {
        ds3di_border_point(&ends[0], left, y, false, ds3di_w_depth(renderer));
        ds3di_border_point(&ends[1], right, y, true, ds3di_w_depth(renderer));
        length = end - x > DS3DI_SHORTEST_SEGMENT ? ds3di_segment_length(ends) : length;
    }
    if (marking)
        ds3di_find_inside(renderer, left, right, y, &inside_first, &inside_end);
    if (inside_end <= inside_first || (marking && facet->stroke))
        inside_first = inside_end = end;

    for (; x < end; x += segments[count++].count) {
        const int32_t zone_end = ds3di_min(x < inside_first ? inside_first : x < inside_end ? inside_end : end, end);
        segments[count].x = x;
        segments[count].count = ds3di_min(zone_end - x, length);
        segments[count].sided = x < inside_first || x >= inside_end;
        ds3di_set_parts(&segments[count], left, right);
    }
    if (art)
        ds3di_fill_art_row(renderer, facet, row, segments, count);
    else
        ds3di_fill_smooth_row(renderer, ends, segments, count);
    return count;
}
