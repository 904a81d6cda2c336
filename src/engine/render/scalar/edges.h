/* The scalar back end's set-up: from a polygon and a row to a span. It follows sections 4 to 6 of rendering.md, and
 * keeps their symbols. strip.h calls ds3di_find_span, and the load model calls ds3di_find_edge. */
#ifndef DS3DI_RENDER_SCALAR_EDGES_H
#define DS3DI_RENDER_SCALAR_EDGES_H

#include "../common/polygon.h"
#include "../common/renderer.h"

/* What is interpolated, at one point. */
typedef struct {
    int32_t w, z;
    int32_t color[3]; /* nine bits */
    int32_t s, t;
} ds3di_values;

/* ---- Interpolation (6) ---- */

/* Position i of n, along an edge or across a span. */
typedef struct {
    int32_t i, n;
    int32_t f; /* the perspective factor, with q fraction bits */
    int q;
    bool linear;
} ds3di_interpolator;

DS3DI_INLINE ds3di_interpolator ds3di_edge_interpolator(int32_t i, int32_t n, int32_t w0, int32_t w1)
{
    const uint32_t u0 = (uint32_t)w0 / 2, u1 = (uint32_t)w1 / 2, e = w0 % 2 == 1 && w1 % 2 == 0;
    const uint32_t divisor = (uint32_t)i * (u0 + e) + (uint32_t)(n - i) * u1;
    const ds3di_interpolator interpolator = {i, n, divisor ? (int32_t)(512 * (uint32_t)i * u0 / divisor) : 0, 9,
                                             w0 == w1 && (w0 & 0x7E) == 0};
    return interpolator;
}

DS3DI_INLINE ds3di_interpolator ds3di_span_interpolator(int32_t i, int32_t n, int32_t w0, int32_t w1)
{
    const uint32_t divisor = (uint32_t)(i * w0 + (n - i) * w1);
    const ds3di_interpolator interpolator = {i, n, divisor ? (int32_t)(256 * (uint32_t)(i * w0) / divisor) : 0, 8,
                                             w0 == w1 && (w0 & 0x7F) == 0};
    return interpolator;
}

/* Colour, s, t or w. Both forms round down, also where the value falls. */
DS3DI_INLINE int32_t ds3di_interpolate(const ds3di_interpolator *at, int32_t v0, int32_t v1)
{
    if (!at->linear)
        return v0 + ds3di_shr((v1 - v0) * at->f, at->q);
    if (v0 == v1)
        return v0;
    return v0 + ((v1 - v0) * at->i - (v1 < v0 ? at->n - 1 : 0)) / at->n;
}

DS3DI_INLINE int32_t ds3di_w_mode_depth(const ds3di_interpolator *at, int32_t z0, int32_t z1)
{
    return z0 + (int32_t)ds3di_shr64((int64_t)(z1 - z0) * at->f, at->q);
}

/* Z mode ignores w. Along an edge it keeps every bit, and rounds down. */
static int32_t ds3di_z_mode_edge_depth(int32_t i, int32_t n, int32_t z0, int32_t z1)
{
    const uint32_t un = (uint32_t)n;
    return z0 < z1 ? z0 + (int32_t)((uint32_t)(z1 - z0) * (uint32_t)i / un)
                   : z1 + (int32_t)((uint32_t)(z0 - z1) * (uint32_t)(n - i) / un);
}

/* Across a span it takes equal, even steps, which are rounded towards zero. */
DS3DI_INLINE int32_t ds3di_z_mode_span_depth(int32_t i, int32_t n, int32_t z0, int32_t z1)
{
    return z0 + 2 * i * (ds3di_shr(z1 - z0, 1) / n);
}

/* ---- Edges (4) ---- */

enum { DS3DI_LEFT_CHAIN, DS3DI_RIGHT_CHAIN };

/* An edge, as it crosses one row. */
typedef struct {
    const ds3d_vertex *a, *b;
    int32_t g, h, j, m;
    int32_t d0, d1;      /* the run, as distances from a */
    int32_t left, right; /* the run, as columns */
    bool vertical, shallow, leftward;
} ds3di_edge;

/* The edge from a down to b, on row y (4.2, 4.3). */
static ds3di_edge ds3di_cross_row(const ds3d_vertex *a, const ds3d_vertex *b, int32_t y)
{
    const int32_t xa = ds3di_vertex_x(a), xb = ds3di_vertex_x(b);
    ds3di_edge edge;

    edge.a = a;
    edge.b = b;
    edge.h = a == b ? 1 : ds3di_vertex_y(b) - ds3di_vertex_y(a); /* a flat polygon's edges are single vertices */
    edge.g = xb < xa ? xa - xb : xb - xa;
    edge.j = y - ds3di_vertex_y(a);
    edge.m = edge.g == edge.h ? 1 << 18 : edge.g * ((1 << 18) / edge.h);
    edge.vertical = edge.g == 0;
    edge.shallow = edge.g > edge.h;
    edge.leftward = xb < xa;
    edge.d0 = edge.d1 = edge.j * edge.m >> 18;
    if (edge.shallow) {
        /* The nine dropped bits can leave a gap of one pixel between the runs of two rows, as on the console. */
        const int32_t start = edge.j * edge.m + (1 << 17);
        edge.d0 = start >> 18;
        edge.d1 = ((start / 512 * 512 + edge.m) >> 18) - 1;
    }
    edge.left = edge.leftward ? xa - 1 - edge.d1 : xa + edge.d0;
    edge.right = edge.left + edge.d1 - edge.d0;
    return edge;
}

/* Follows a chain from the top vertex to its edge on row y (4.1, 4.4). */
static ds3di_edge ds3di_find_edge(const ds3d_vertex *vertices, const ds3di_polygon_setup *setup, int chain, int32_t y)
{
    const uint32_t last = setup->vertex_count - 1U;
    const bool ascending = (chain == DS3DI_LEFT_CHAIN) != ds3di_faces_back(setup);
    uint32_t a, b = setup->top_vertex;

    if (setup->top == setup->bottom) {
        uint32_t ends[2];
        ds3di_flat_ends(vertices, setup->vertex_count, &ends[DS3DI_LEFT_CHAIN], &ends[DS3DI_RIGHT_CHAIN]);
        return ds3di_cross_row(&vertices[ends[chain]], &vertices[ends[chain]], y);
    }
    do {
        a = b;
        b = ascending ? (a == last ? 0 : a + 1) : (a == 0 ? last : a - 1);
    } while (ds3di_vertex_y(&vertices[b]) <= y);
    return ds3di_cross_row(&vertices[a], &vertices[b], y);
}

static ds3di_values ds3di_edge_values(const ds3di_edge *edge, int chain, bool w_depth)
{
    const ds3d_vertex *a = edge->a, *b = edge->b;
    const bool outward = edge->g >= edge->h && edge->leftward == (chain == DS3DI_LEFT_CHAIN);
    const ds3di_interpolator at = ds3di_edge_interpolator(edge->j + outward, edge->h, a->w, b->w);
    ds3di_values values;

    values.w = ds3di_interpolate(&at, a->w, b->w);
    values.z = w_depth ? ds3di_w_mode_depth(&at, (int32_t)a->depth, (int32_t)b->depth)
                       : ds3di_z_mode_edge_depth(at.i, at.n, (int32_t)a->depth, (int32_t)b->depth);
    for (int c = 0; c < 3; c++)
        values.color[c] = ds3di_interpolate(&at, ds3di_vertex_channel(a, c), ds3di_vertex_channel(b, c));
    values.s = ds3di_interpolate(&at, a->s, b->s);
    values.t = ds3di_interpolate(&at, a->t, b->t);
    return values;
}

/* ---- Spans (5) ---- */

enum { DS3DI_OPENING, DS3DI_MIDDLE, DS3DI_CLOSING };

/* The opening, middle or closing part of a span. Its coverage is min(31, (ramp + k * step) / 32), or 31 minus that
 * if it is `inverted`, where k counts the opaque pixels that it has written so far. */
typedef struct {
    int32_t first, end; /* positions in the span */
    int32_t ramp, step;
    bool inverted;
    bool drawn;
    uint8_t side;
} ds3di_part;

typedef struct {
    int32_t x0, n;        /* its first column, and its length */
    ds3di_values ends[2]; /* on the opening and the closing edge */
    ds3di_part parts[3];
    const struct ds3di_segment *segment; /* in an enlarged picture this gives the values, in place of the ends */
} ds3di_scalar_span;

static int32_t ds3di_steep_coverage(const ds3di_edge *edge)
{
    const int32_t p = edge->j * edge->m % (1 << 18) / 512;
    const bool leaves_column = edge->g != edge->h && p + edge->m / 512 >= 512;
    return leaves_column ? 31 : (p + edge->m / 1024) / 16;
}

static void ds3di_set_shallow_coverage(ds3di_part *part, const ds3di_edge *edge)
{
    const int32_t u = ((edge->h << 19) + edge->g - 1) / edge->g;
    const int32_t v = (edge->leftward ? edge->d1 * u + (u + 1) / 2 : edge->d0 * u + u / 2) / 512;

    part->ramp = edge->leftward ? 1023 - v % 1024 : v % 1024;
    if (v / 1024 != edge->j && edge->d1 > edge->d0)
        part->ramp = 1023 - part->ramp;
    part->step = u / 512;
}

/* The side and coverage of the opening or closing part, which come from the part's own edge. */
static ds3di_part ds3di_edge_part(const ds3di_edge *edge, bool closing, bool swapped)
{
    ds3di_part part = {0, 0, 0, 0, false, true, (uint8_t)(closing ? DS3DI_SIDE_RIGHT : DS3DI_SIDE_LEFT)};

    if (edge->vertical) {
        part.inverted = !swapped && edge->a != edge->b; /* the ends of a flat polygon cover nothing */
    } else if (edge->shallow) {
        ds3di_set_shallow_coverage(&part, edge);
        part.inverted = closing;
        part.side = (uint8_t)(edge->leftward != closing ? DS3DI_SIDE_TOP : DS3DI_SIDE_BOTTOM);
    } else {
        part.ramp = 32 * ds3di_steep_coverage(edge);
        part.inverted = edge->leftward == closing;
    }
    return part;
}

static ds3di_part ds3di_middle_part(const ds3di_polygon_setup *setup, uint32_t attr, int32_t y)
{
    const int side = y == setup->top ? DS3DI_SIDE_TOP : y == setup->bottom - 1 ? DS3DI_SIDE_BOTTOM : DS3DI_SIDE_NONE;
    const ds3di_part part = {0, 0, 0, 0, true, side != DS3DI_SIDE_NONE || !ds3di_wireframe(attr), (uint8_t)side};
    return part;
}

DS3DI_INLINE bool ds3di_same_position(const ds3d_vertex *a, const ds3d_vertex *b)
{
    return ds3di_vertex_x(a) == ds3di_vertex_x(b) && ds3di_vertex_y(a) == ds3di_vertex_y(b);
}

/* Decides whether the opening and closing parts are drawn (5.2). `edges` are the left chain's and the right one's. */
static void ds3di_apply_fill_rules(ds3di_scalar_span *span, const ds3di_edge *edges, bool swapped, bool last_row)
{
    const ds3di_edge *opening = &edges[swapped], *closing = &edges[!swapped];
    const bool base_row = last_row && ds3di_vertex_x(opening->b) != ds3di_vertex_x(closing->b);
    const bool line_row = ds3di_same_position(opening->a, closing->a) && ds3di_same_position(opening->b, closing->b);

    span->parts[DS3DI_OPENING].drawn = !opening->shallow || opening->leftward || base_row || line_row;
    span->parts[DS3DI_CLOSING].drawn =
        closing->shallow ? !closing->leftward || base_row : edges[DS3DI_RIGHT_CHAIN].vertical;
}

/* The span's end on the right chain (5.1). That on the left chain is its run's leftmost pixel. */
DS3DI_INLINE int32_t ds3di_right_end(const ds3di_edge *left, const ds3di_edge *right)
{
    return right->right - (right->vertical && right->right != 0 && !(left->vertical && left->left == right->right));
}

static void ds3di_find_span(ds3di_scalar_span *span, const ds3d_renderer *renderer, const ds3di_polygon_setup *setup,
                            int32_t y)
{
    const ds3d_vertex *vertices = &renderer->vertices[setup->first_vertex];
    const uint32_t attr = renderer->plan.materials[setup->material].attr;
    const ds3di_edge edges[2] = {ds3di_find_edge(vertices, setup, DS3DI_LEFT_CHAIN, y),
                                 ds3di_find_edge(vertices, setup, DS3DI_RIGHT_CHAIN, y)};
    const ds3di_edge *left = &edges[DS3DI_LEFT_CHAIN], *right = &edges[DS3DI_RIGHT_CHAIN];
    const int32_t xl = left->left, xr = ds3di_right_end(left, right);
    const bool swapped = xl > xr;

    span->segment = NULL;
    span->x0 = ds3di_min(xl, xr);
    span->n = ds3di_max(xl, xr) + 1 - span->x0;
    span->ends[swapped] = ds3di_edge_values(left, DS3DI_LEFT_CHAIN, ds3di_w_depth(renderer));
    span->ends[!swapped] = ds3di_edge_values(right, DS3DI_RIGHT_CHAIN, ds3di_w_depth(renderer));

    ds3di_part *parts = span->parts;
    parts[DS3DI_OPENING] = ds3di_edge_part(&edges[swapped], false, swapped);
    parts[DS3DI_MIDDLE] = ds3di_middle_part(setup, attr, y);
    parts[DS3DI_CLOSING] = ds3di_edge_part(&edges[!swapped], true, swapped);

    /* A swapped row keeps only the innermost pixel of each run. */
    const int32_t l0 = swapped ? 1 : left->d1 - left->d0 + 1, l1 = swapped ? 1 : right->d1 - right->d0 + 1;
    parts[DS3DI_OPENING].end = parts[DS3DI_MIDDLE].first = ds3di_min(l0, span->n);
    parts[DS3DI_MIDDLE].end = parts[DS3DI_CLOSING].first = ds3di_max(parts[DS3DI_OPENING].end, span->n - l1);
    parts[DS3DI_CLOSING].end = span->n;
    if (!ds3di_draws_all_edges(&renderer->frame.registers, attr))
        ds3di_apply_fill_rules(span, edges, swapped, y == setup->bottom - 1);
}

#endif
