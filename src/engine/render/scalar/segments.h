/* The scalar back end's set-up for an enlarged picture: from a shape and a row to segments, and from a segment to a
 * pixel's values. strip.h calls these. As on the console, values go along the two edges and then across the row, which
 * decides how a quad that is not flat looks. Every x and y is in fine units, unless it is called a column or a row. */
#ifndef DS3DI_RENDER_SCALAR_SEGMENTS_H
#define DS3DI_RENDER_SCALAR_SEGMENTS_H

#include "../common/polygon.h"
#include "../common/renderer.h"

/* ---- Fractions ---- */

/* part / whole with 20 bits, for 0 <= part <= whole < 2^30. */
DS3DI_INLINE int32_t ds3di_fraction(int32_t part, int32_t whole)
{
    return (int32_t)(((int64_t)part << 20) / ds3di_max(whole, 1)) << 10;
}

/* The same for any part, and a whole below 2^28. It is limited to -1/2 to 3/2. */
DS3DI_INLINE int32_t ds3di_outer_fraction(int32_t part, int32_t whole)
{
    return 2 * (ds3di_fraction(ds3di_clamp(2 * part + whole, 0, 4 * whole), 4 * whole) - DS3DI_WHOLE / 4);
}

/* value * fraction, rounded down. The value must be within 2^30 of zero. */
DS3DI_INLINE int32_t ds3di_times(int32_t value, int32_t fraction)
{
    return (int32_t)ds3di_shr64((int64_t)value * fraction, 30);
}

DS3DI_INLINE int32_t ds3di_between(int32_t from, int32_t to, int32_t fraction)
{
    return from + ds3di_times(to - from, fraction);
}

/* a * b / 2^15, rounded to the nearest. Colours are mixed this way, by the top 14 bits of a fraction. */
DS3DI_INLINE int32_t ds3di_short_times(int32_t a, int32_t b) { return ds3di_shr(a * b + 0x4000, 15); }

DS3DI_INLINE int32_t ds3di_color_between(int32_t from, int32_t to, int32_t fraction)
{
    return from + ds3di_short_times(2 * (to - from), ds3di_shr(fraction, 16));
}

/* ---- Crossings ---- */

/* Where one chain crosses the centre line of a row. */
typedef struct {
    const uint32_t *place, *shade, *rest; /* the edge's records */
    int32_t along, x;                     /* how far down the edge, as a fraction, and there: the values' *anchor* */
    int32_t fringe_along, fringe_x;       /* the same for its fringe */
    int32_t beyond;                       /* how far the row lies above or below the whole fringe, up to a pixel */
    bool near_corner;                     /* it may be the edge's first or last row, and the shape has sides */
    int32_t z, w, st[2], color[3];
} ds3di_chain_crossing;

/* The y at which a row takes a fringe that is moved by `down`. No row beyond the console's first and last can show that
 * an edge cuts them, so a fringe that faces out of the picture runs straight through these. */
static int32_t ds3di_fringe_center(const ds3d_renderer *renderer, int32_t row, int32_t down)
{
    const int32_t native_row = DS3DI_FINE * (int32_t)renderer->config.scale_y, center = ds3di_pixel_center(row);
    return down > 0   ? ds3di_min(center, (DS3D_HEIGHT - 1) * native_row)
           : down < 0 ? ds3di_max(center, native_row)
                      : center;
}

static ds3di_chain_crossing ds3di_cross_chain(const ds3d_renderer *renderer, uint32_t edge, int32_t row)
{
    const ds3di_enlargement *enlarged = renderer->enlarged;
    ds3di_chain_crossing at;

    while (enlarged->end_rows[edge] <= row)
        edge++;
    memset(&at, 0, sizeof at);
    at.place = enlarged->edges[DS3DI_EDGE_PLACE][edge];
    at.shade = enlarged->edges[DS3DI_EDGE_SHADE][edge];
    at.rest = enlarged->edges[DS3DI_EDGE_REST][edge];

    const int32_t x = ds3di_s32(at.place[DS3DI_EDGE_X]), dx = ds3di_s32(at.place[DS3DI_EDGE_DX]);
    const int32_t height = ds3di_s32(at.place[DS3DI_EDGE_HEIGHT]);
    const int32_t y = ds3di_pixel_center(row) - ds3di_s32(at.place[DS3DI_EDGE_Y]);
    const int32_t down = ds3di_half(at.rest[DS3DI_EDGE_SHIFT], 1);
    const int32_t fringe_y = ds3di_fringe_center(renderer, row, down) - ds3di_s32(at.place[DS3DI_EDGE_Y]) - down;
    const int32_t within = ds3di_clamp(fringe_y, 0, height);

    at.along = ds3di_fraction(ds3di_clamp(y, 0, height), height);
    at.x = x + ds3di_times(dx, at.along);
    at.fringe_along = ds3di_fraction(within, height);
    at.fringe_x = x + ds3di_times(dx, at.fringe_along) + ds3di_half(at.rest[DS3DI_EDGE_SHIFT], 0);
    at.beyond = ds3di_min(ds3di_abs(fringe_y - within), DS3DI_FINE);
    at.near_corner = at.rest[DS3DI_EDGE_RAMP] &&
                     (ds3di_min(y, fringe_y) < DS3DI_FINE || height - ds3di_max(y, fringe_y) <= DS3DI_FINE);
    return at;
}

/* Values reach a fringe by running on past the edge, so a polygon's depths and texels do not depend on its fringes. On
 * a row that is too short to tell how they run, by `length`, they are taken from the edge's nearest point instead,
 * and run on for no more than half of that length. */
static void ds3di_find_values(ds3di_chain_crossing *at, int32_t length, bool w_depth)
{
    if (ds3di_abs(at->fringe_x - at->x) > length / 2) {
        at->along = at->fringe_along;
        at->x = at->fringe_x - ds3di_clamp(ds3di_half(at->rest[DS3DI_EDGE_SHIFT], 0), -(length / 2), length / 2);
    }

    const uint32_t ws = at->shade[DS3DI_EDGE_W], colors = at->shade[DS3DI_EDGE_COLORS];
    const int32_t w0 = (int32_t)(ws & 0xFFFF) << DS3DI_W_BITS, w1 = (int32_t)(ws >> 16) << DS3DI_W_BITS;
    const int32_t passed = ds3di_times(w0, at->along);
    const int32_t f = ds3di_fraction(passed, passed + ds3di_times(w1, DS3DI_WHOLE - at->along));

    at->w = ds3di_between(w0, w1, f);
    at->z =
        ds3di_s32(at->shade[DS3DI_EDGE_Z]) + ds3di_times(ds3di_s32(at->shade[DS3DI_EDGE_DZ]), w_depth ? f : at->along);
    for (int k = 0; k < 2; k++)
        at->st[k] = ds3di_between(ds3di_half(at->rest[DS3DI_EDGE_S + k], 0) * (1 << DS3DI_ST_BITS),
                                  ds3di_half(at->rest[DS3DI_EDGE_S + k], 1) * (1 << DS3DI_ST_BITS), f);
    for (int c = 0; c < 3; c++)
        at->color[c] =
            ds3di_color_between(256 * (int32_t)ds3di_channel(ds3di_widen(colors), c) + DS3DI_COLOR_BASE,
                                256 * (int32_t)ds3di_channel(ds3di_widen(colors >> 16), c) + DS3DI_COLOR_BASE, f);
}

/* A row of a shape. Where its polygon is twisted, the left chain's crossing lies to the right. */
typedef struct {
    ds3di_chain_crossing chains[2];
    bool twisted;
    int32_t first, end;     /* the columns within its fringes, on the picture or not */
    int32_t length;         /* from one anchor to the other */
    int32_t segment_length; /* in pixels */
} ds3di_shape_row;

static void ds3di_cross_shape(const ds3d_renderer *renderer, uint32_t number, int32_t y, ds3di_shape_row *row)
{
    const ds3di_shape *shape = &renderer->enlarged->shapes[number];
    ds3di_chain_crossing *left = &row->chains[0], *right = &row->chains[1];

    *left = ds3di_cross_chain(renderer, (uint32_t)shape->first_edge + shape->chains[0], y);
    *right = ds3di_cross_chain(renderer, (uint32_t)shape->first_edge + shape->chains[1], y);

    const int32_t true_length = ds3di_abs(right->x - left->x);
    ds3di_find_values(left, true_length, ds3di_w_depth(renderer));
    ds3di_find_values(right, true_length, ds3di_w_depth(renderer));
    row->twisted = left->fringe_x > right->fringe_x;
    row->first = ds3di_first_pixel(ds3di_min(left->fringe_x, right->fringe_x));
    row->end = ds3di_first_pixel(ds3di_max(left->fringe_x, right->fringe_x));
    row->length = ds3di_max(ds3di_abs(right->x - left->x), 1);

    /* Over a short segment w changes by at most a quarter, and over a long one by little more than an eighth. A
     * parabola then strays by less than a quarter of a pixel. */
    const int32_t room = ds3di_times(ds3di_min(left->w, right->w), row->length << 8);
    const int32_t share = ds3di_fraction(room, ds3di_max(ds3di_abs(right->w - left->w) / 8, room));
    const int32_t length = ds3di_min(share >> 21, (share >> 22) + 32) & -DS3DI_SHORTEST_SEGMENT;
    row->segment_length = ds3di_clamp(length, DS3DI_SHORTEST_SEGMENT, DS3DI_LONGEST_SEGMENT);
}

/* ---- Segments ---- */

typedef struct ds3di_segment {
    int32_t x, count;   /* its first column, and its length */
    int32_t inverse;    /* how far one pixel takes it from the first to the last, as a fraction */
    int32_t bend;       /* of 2^14. Perspective makes such a distance v into v + bend v (1 - v). */
    int32_t z, z_curve; /* see ds3di_segment_depth */
    uint32_t z_step;
    int32_t color[3], last_color[3];
    uint32_t st[2], st_steps[2], st_curves[2]; /* pixel i has st + i (step + i curve), in 2^20ths of a texel */
    int32_t w;                                 /* at the first pixel */
    int32_t opening_end, closing_first;        /* its parts, as in a native span */
    int32_t coverage[2], coverage_steps[2];    /* of those two at pixel 0, in 1024ths; the closing part's falls */
    bool middle_has_side;
} ds3di_segment;

/* How far across a row a pixel is: on the screen, and with perspective. `weight` goes with 1 / w. */
typedef struct {
    int32_t along, f, weight;
} ds3di_progress;

static ds3di_progress ds3di_progress_at(const ds3di_shape_row *row, int32_t column)
{
    const ds3di_chain_crossing *left = &row->chains[0], *right = &row->chains[1];
    const int32_t distance = ds3di_pixel_center(column) - left->x;
    const int32_t along = ds3di_outer_fraction(left->x > right->x ? -distance : distance, row->length);
    const int32_t passed = ds3di_times(left->w, along);
    const int32_t weight =
        ds3di_max(passed + ds3di_times(right->w, DS3DI_WHOLE - along), ds3di_min(left->w, right->w) / 2);
    const ds3di_progress progress = {along, ds3di_outer_fraction(passed, weight), weight};
    return progress;
}

/* `z` are those of the first and the last pixel. The mean step rounds towards zero, so that no pixel goes past the
 * last. */
static void ds3di_set_segment_depths(const int32_t *z, int32_t bend, int32_t steps, ds3di_segment *segment)
{
    const int32_t mean = ds3di_times(z[1] - z[0], segment->inverse) + (z[1] < z[0]),
                  excess = ds3di_times(mean, bend * 65536);
    const bool curves = ds3di_abs(excess) < DS3DI_STEEPEST_CURVE && ds3di_min(z[0], z[1]) > DS3DI_CURVE_MARGIN &&
                        ds3di_max(z[0], z[1]) < (int32_t)DS3DI_WHOLE - DS3DI_CURVE_MARGIN;

    segment->z = z[0] >> DS3DI_Z_BITS;
    segment->z_curve = curves ? -ds3di_times(excess * (2 << DS3DI_CURVE_BITS), segment->inverse) : 0;
    segment->z_step = 2 * (uint32_t)mean - (uint32_t)ds3di_shr(steps * segment->z_curve, DS3DI_CURVE_BITS);
}

static void ds3di_set_segment_values(const ds3di_shape_row *row, bool w_depth, ds3di_segment *segment)
{
    const ds3di_chain_crossing *left = &row->chains[0], *right = &row->chains[1];
    const int32_t steps = ds3di_max(segment->count - 1, 0);
    const ds3di_progress ends[2] = {ds3di_progress_at(row, segment->x), ds3di_progress_at(row, segment->x + steps)};
    const int32_t halfway = ds3di_fraction(ends[1].weight, ends[0].weight + ends[1].weight);
    int32_t z[2];

    segment->bend = ds3di_clamp(ds3di_shr(halfway - DS3DI_WHOLE / 2 + (1 << 13), 14), -(1 << 14), 1 << 14);
    segment->w = ds3di_between(left->w, right->w, ds3di_clamp(ends[0].f, 0, DS3DI_WHOLE));
    for (int k = 0; k < 2; k++)
        z[k] = ds3di_clamp(ds3di_between(left->z, right->z, w_depth ? ends[k].f : ends[k].along), 0, DS3DI_WHOLE - 1) &
               -(1 << DS3DI_Z_BITS);
    ds3di_set_segment_depths(z, w_depth ? segment->bend : 0, steps, segment);
    for (int c = 0; c < 3; c++) {
        segment->color[c] = ds3di_clamp(ds3di_color_between(left->color[c], right->color[c], ends[0].f), 0, 0x3FFF);
        segment->last_color[c] =
            ds3di_clamp(ds3di_color_between(left->color[c], right->color[c], ends[1].f), 0, 0x3FFF);
    }
    for (int k = 0; k < 2; k++) {
        const int32_t first = ds3di_between(left->st[k], right->st[k], ends[0].f);
        const int32_t mean = ds3di_times(ds3di_between(left->st[k], right->st[k], ends[1].f) - first, segment->inverse);
        const int32_t excess = 16 * ds3di_clamp(ds3di_times(mean, segment->bend * 65536), -DS3DI_MOST_EXCESS,
                                                DS3DI_MOST_EXCESS); /* of the first step */
        segment->st[k] = 16 * (uint32_t)first + DS3DI_TEXEL_NUDGE;
        segment->st_curves[k] = 0 - (uint32_t)ds3di_times(excess, segment->inverse);
        segment->st_steps[k] = 16 * (uint32_t)mean - (uint32_t)steps * segment->st_curves[k];
    }
}

/* Where the two parts overlap, they meet halfway. A twisted row has no coverage. */
static void ds3di_set_segment_parts(const ds3di_shape_row *row, bool marking, ds3di_segment *segment)
{
    int32_t limits[2];

    for (int closing = 0; closing < 2; closing++) {
        const ds3di_chain_crossing *at = &row->chains[closing != row->twisted];
        const uint32_t ramp = at->rest[DS3DI_EDGE_RAMP];
        const int32_t pixels = (int32_t)ds3di_bits(ramp, 0, 13),
                      step = row->twisted ? 0 : (int32_t)ds3di_bits(ramp, 13, 11);
        const int32_t outermost = closing ? row->end - 1 : row->first;
        const int32_t inset = ds3di_abs(ds3di_pixel_center(outermost) - at->fringe_x);
        const int32_t coverage = 8 * ds3di_signed(ramp >> 24, 8) + 4 * at->beyond + inset * step / DS3DI_FINE;

        limits[closing] =
            ds3di_clamp((closing ? row->end - pixels : row->first + pixels) - segment->x, 0, segment->count);
        segment->coverage[closing] = row->twisted ? 1023 : coverage + ds3di_abs(segment->x - outermost) * step;
        segment->coverage_steps[closing] = closing ? -step : step;
    }
    segment->opening_end = ds3di_min(limits[0], (limits[0] + limits[1]) / 2);
    segment->closing_first = ds3di_max(limits[1], (limits[0] + limits[1]) / 2);
    segment->middle_has_side = marking && (row->chains[0].near_corner || row->chains[1].near_corner);
}

/* Makes the row's segment that starts at column x. Returns false if none is left. */
static bool ds3di_make_segment(const ds3d_renderer *renderer, const ds3di_shape_row *row, int32_t x,
                               ds3di_segment *segment)
{
    segment->x = x;
    segment->count = ds3di_min(ds3di_min(row->end, renderer->width) - x, row->segment_length);
    if (segment->count <= 0)
        return false;
    segment->inverse = (int32_t)renderer->enlarged->inverses[segment->count];
    ds3di_set_segment_values(row, ds3di_w_depth(renderer), segment);
    ds3di_set_segment_parts(row, ds3di_edge_marking(&renderer->frame.registers), segment);
    return true;
}

/* ---- Pixel i of a segment ---- */

/* The step has seven fraction bits. Only in W mode is there a curve. */
DS3DI_INLINE int32_t ds3di_segment_depth(const ds3di_segment *segment, int32_t i)
{
    const uint32_t step = segment->z_step + (uint32_t)ds3di_shr(i * segment->z_curve, DS3DI_CURVE_BITS);
    return segment->z + ds3di_shr(ds3di_s32((uint32_t)i * step), 7);
}

/* Six bits in each channel. Within a segment, colours ignore perspective. */
DS3DI_INLINE uint32_t ds3di_segment_color(const ds3di_segment *segment, int32_t i)
{
    uint32_t color = 0;

    for (int c = 0; c < 3; c++)
        color |= (uint32_t)ds3di_color_between(segment->color[c], segment->last_color[c], i * segment->inverse) >>
                 8 << 8 * c;
    return color;
}

DS3DI_INLINE int32_t ds3di_segment_coordinate(const ds3di_segment *segment, int axis, int32_t i)
{
    return ds3di_s32(segment->st[axis] +
                     (uint32_t)i * (segment->st_steps[axis] + (uint32_t)i * segment->st_curves[axis]));
}

/* In 1024ths, for a pixel of the opening or the closing part. */
DS3DI_INLINE int32_t ds3di_segment_coverage(const ds3di_segment *segment, bool closing, int32_t i)
{
    return ds3di_clamp(segment->coverage[closing] + i * segment->coverage_steps[closing], 0, 1023);
}

#endif
