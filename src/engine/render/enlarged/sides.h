/* Where a facet's two chains cross a row of an enlarged picture. */

/* Moves a chain on to the edge that crosses y. Rows must come from the top down. Edges always run downwards, so the
 * polygons on both sides of one get the same positions from it. */
static void ds3di_advance_side(ds3di_facet *facet, int chain, int32_t y)
{
    const uint32_t step = chain ? facet->count - 1 : 1;
    ds3di_side *side = &facet->sides[chain];

    do {
        side->a = side->b;
        side->b = side->a + step < facet->count ? side->a + step : side->a + step - facet->count;
    } while (facet->corners[side->b].at[1] <= y);

    const ds3di_point *a = &facet->corners[side->a], *b = &facet->corners[side->b];
    const int32_t height = b->at[1] - a->at[1];
    side->top = a->at[1];
    side->bottom = b->at[1];
    side->x_slope = (int64_t)(b->at[0] - a->at[0]) * (1 << 24) / height;
    side->z_slope = (int64_t)(b->z - a->z) * (1 << 24) / height;
    side->breadth = ds3di_clamp(ds3di_distance(a->at[0], b->at[0]) * DS3DI_FINE / height, DS3DI_FINE, 1 << 20);
    side->inverse_breadth = (1 << 26) / side->breadth;
    side->first_pixel = ds3di_shr(ds3di_min(a->at[0], b->at[0]), 8);
    side->end_pixel = ds3di_shr(ds3di_max(a->at[0], b->at[0]) + DS3DI_FINE - 1, 8);
}

/* An edge where it crosses the centre line of a row. */
typedef struct {
    const ds3di_side *side;
    int32_t x;
    int32_t first, end; /* the pixels that it covers in part */
} ds3di_border;

DS3DI_INLINE int32_t ds3di_x_at(const ds3di_facet *facet, const ds3di_side *side, int32_t y)
{
    return facet->corners[side->a].at[0] + (int32_t)ds3di_shr64(side->x_slope * (y - side->top), 24);
}

DS3DI_INLINE ds3di_border ds3di_find_border(const ds3di_facet *facet, const ds3di_side *side, int32_t x)
{
    ds3di_border border = {side, x, ds3di_first_pixel(x), ds3di_first_pixel(x)};

    if (facet->smooths_edges) {
        border.first = ds3di_max(ds3di_first_pixel(x - (side->breadth >> 1) + 1), side->first_pixel);
        border.end = ds3di_min(ds3di_first_pixel(x + (side->breadth >> 1)), side->end_pixel);
    }
    return border;
}

/* The share of a pixel that lies right of an edge, in 1024ths, and how it grows from one pixel to the next. */
DS3DI_INLINE void ds3di_set_ramp(ds3di_segment *segment, int part, const ds3di_border *border, int32_t pixel)
{
    const int64_t offset = ds3di_pixel_center(pixel) - border->x;

    segment->ramp[part] = ds3di_clamp(512 + (int32_t)ds3di_shr64(offset * border->side->inverse_breadth, 16), 0, 1023);
    segment->ramp_step[part] = border->end - border->first > 1 ? border->side->inverse_breadth >> 8 : 0;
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

/* Edge marking stays a native pixel thick, so every pixel within that distance of the outline has a side. This finds
 * the stretch [first, end) that has none. */
DS3DI_INLINE void ds3di_find_inside(const ds3d_renderer *renderer, const ds3di_border *left, const ds3di_border *right,
                                    int32_t y, int32_t *first, int32_t *end)
{
    const int32_t scale = (int32_t)renderer->config.scale, pixel = ds3di_native_pixel(renderer);
    const bool near_corner = y - ds3di_max(left->side->top, right->side->top) < pixel ||
                             ds3di_min(left->side->bottom, right->side->bottom) - y <= pixel;

    *first = ds3di_first_pixel(left->x + left->side->breadth * scale);
    *end = near_corner ? *first : ds3di_first_pixel(right->x - right->side->breadth * scale);
}
