/* From a polygon of an enlarged frame to its shape (../common/enlarged.h): its figure's edges with their fringes, in a
 * left and a right chain, and the rows that each edge has. ../setup/plan.h calls ds3di_make_shape. */
#ifndef DS3DI_RENDER_ENLARGED_SHAPES_H
#define DS3DI_RENDER_ENLARGED_SHAPES_H

#include "coordinates.h"
#include "fringes.h"

/* A frame's coordinate, in fine units. A frame that is narrower than the picture is centred. */
DS3DI_INLINE int32_t ds3di_fine(const ds3d_renderer *renderer, int axis, int32_t coordinate)
{
    const int32_t columns = (int32_t)renderer->config.extra_columns - (int32_t)renderer->frame.extra_columns;
    return (coordinate + (axis ? 0 : columns * DS3DI_NATIVE_PIXEL)) * ds3di_fine_per_unit(renderer, axis);
}

/* A figure with the fringe of the edge that starts at each corner. */
typedef struct {
    ds3di_figure figure;
    ds3di_fringe fringes[DS3DI_MAX_POLYGON_VERTICES];
    uint32_t top, bottom; /* the corners where both chains start, and end */
    int32_t first_row, end_row;
} ds3di_contour;

/* Fills in the rest from the figure, which is in fine units afterwards. */
DS3DI_INLINE void ds3di_trace_contour(const ds3d_renderer *renderer, ds3di_contour *contour)
{
    ds3di_figure *figure = &contour->figure;
    const int32_t left = ds3di_fine(renderer, 0, 0), across = ds3di_fine_per_unit(renderer, 0),
                  down = ds3di_fine_per_unit(renderer, 1);
    int64_t least = INT64_MAX, greatest = INT64_MIN;
    int32_t reach[2] = {INT32_MAX, INT32_MIN};

    ds3di_find_fringes(renderer, figure, contour->fringes, reach);
    for (uint32_t k = 0; k < figure->count; k++) {
        int32_t *at = figure->corners[k].at;
        const int64_t key = ((int64_t)at[1] * (1 << 20) + at[0]) * 16 + k;
        least = key < least ? key : least;
        greatest = key > greatest ? key : greatest;
        at[0] = left + at[0] * across;
        at[1] *= down;
    }
    contour->top = (uint32_t)((uint64_t)least % 16);
    contour->bottom = (uint32_t)((uint64_t)greatest % 16);
    contour->first_row = ds3di_max(ds3di_first_pixel(ds3di_min(reach[0], figure->corners[contour->top].at[1])), 0);
    contour->end_row =
        ds3di_min(ds3di_first_pixel(ds3di_max(reach[1], figure->corners[contour->bottom].at[1])), renderer->height);
}

/* An edge that does not descend has only rows of its fringe. It is one unit high, and on the side of them that makes
 * them reach its outer end. */
DS3DI_INLINE void ds3di_store_edge(ds3di_enlargement *enlarged, size_t at, const ds3di_corner *a, const ds3di_corner *b,
                                   const ds3di_fringe *fringe, bool right)
{
    const int32_t height = b->at[1] - a->at[1];
    uint32_t *place = enlarged->edges[DS3DI_EDGE_PLACE][at], *shade = enlarged->edges[DS3DI_EDGE_SHADE][at];
    uint32_t *rest = enlarged->edges[DS3DI_EDGE_REST][at];

    place[DS3DI_EDGE_X] = (uint32_t)a->at[0];
    place[DS3DI_EDGE_DX] = (uint32_t)(b->at[0] - a->at[0]);
    place[DS3DI_EDGE_Y] = (uint32_t)(a->at[1] - ((height <= 0) & (fringe->down < 0)));
    place[DS3DI_EDGE_HEIGHT] = (uint32_t)ds3di_max(height, 1);
    shade[DS3DI_EDGE_Z] = (uint32_t)a->z << DS3DI_Z_BITS;
    shade[DS3DI_EDGE_DZ] = (uint32_t)(b->z - a->z) << DS3DI_Z_BITS;
    shade[DS3DI_EDGE_W] = ds3di_halves(a->w, b->w);
    shade[DS3DI_EDGE_COLORS] = ds3di_halves(a->color, b->color);
    rest[DS3DI_EDGE_S] = ds3di_halves((uint32_t)a->st[0], (uint32_t)b->st[0]);
    rest[DS3DI_EDGE_T] = ds3di_halves((uint32_t)a->st[1], (uint32_t)b->st[1]);
    rest[DS3DI_EDGE_SHIFT] = ds3di_halves((uint32_t)((2 * right - 1) * fringe->across), (uint32_t)fringe->down);
    rest[DS3DI_EDGE_RAMP] = fringe->ramp;
}

/* Stores both chains: first the one along which the corners' numbers rise. As on the console, an edge that does not
 * descend is passed over. Near a corner, a row belongs to the edge whose fringe lies further out. */
DS3DI_INLINE void ds3di_store_chains(ds3di_enlargement *enlarged, const ds3di_contour *contour, ds3di_shape *shape)
{
    const ds3di_figure *figure = &contour->figure;
    const uint32_t count = figure->count, first = enlarged->edge_count;
    const uint32_t rising = contour->bottom - contour->top + (contour->bottom < contour->top ? count : 0);
    const bool clockwise = figure->facet.clockwise;
    uint32_t k = contour->top, previous = k ? k - 1 : count - 1;

    for (uint32_t passed = 0; passed < count; passed++) {
        const uint32_t next = ds3di_next_vertex(k, count), rises = 0 - (uint32_t)(passed < rising);
        const uint32_t lower = ds3di_mix_bits(rises, next, k),
                       at = first + ds3di_mix_bits(rises, passed, rising + count - 1 - passed);
        const int32_t below = contour->fringes[ds3di_mix_bits(rises, next, previous)].down;
        const int32_t y = figure->corners[lower].at[1] + ds3di_min(below, 0) +
                          (~ds3di_shr(below, 31) & ds3di_max(contour->fringes[k].down, 0));

        ds3di_store_edge(enlarged, at, &figure->corners[k + next - lower], &figure->corners[lower],
                         &contour->fringes[k], (rises & 1) == clockwise);
        enlarged->end_rows[at] = (int16_t)ds3di_first_pixel(y);
        previous = k;
        k = next;
    }
    enlarged->end_rows[first + rising - 1] = enlarged->end_rows[first + count - 1] = INT16_MAX;
    enlarged->edge_count = first + count;
    shape->first_edge = (uint16_t)first;
    shape->chains[clockwise] = 0;
    shape->chains[!clockwise] = (uint8_t)rising;
}

/* Perspective is left out where it would move nothing by a quarter of a pixel. */
DS3DI_INLINE bool ds3di_needs_perspective(const ds3d_renderer *renderer, const ds3di_figure *figure)
{
    const uint32_t scale = (uint32_t)ds3di_max((int32_t)renderer->config.scale, (int32_t)renderer->config.scale_y);
    return (uint64_t)(figure->greatest_w - figure->least_w) * figure->facet.length * scale >
           (uint64_t)figure->least_w * DS3DI_NATIVE_PIXEL;
}

/* Makes the shape for the plan's next number from the frame's polygon `index`, and finds its rows [first, end), of
 * which there may be none. Returns the POLYGON_ATTR to draw it with. */
static uint32_t ds3di_make_shape(ds3d_renderer *renderer, uint32_t index, int32_t *first, int32_t *end)
{
    const ds3d_polygon *polygon = &renderer->polygons[index];
    ds3di_enlargement *enlarged = renderer->enlarged;
    ds3di_shape *shape = &enlarged->shapes[renderer->plan.setup_count];
    ds3di_contour contour;
    const ds3di_figure *figure = &contour.figure;
    const bool textured = ds3di_is_textured(renderer, polygon);

    ds3di_make_figure(renderer, index, &contour.figure);
    shape->perspective =
        (textured || !figure->one_color || ds3di_w_depth(renderer)) && ds3di_needs_perspective(renderer, figure);
    for (uint32_t k = 0; !shape->perspective && k < figure->count; k++)
        contour.figure.corners[k].w = DS3DI_FLAT_W;
    shape->one_color = figure->one_color;
    shape->least = shape->greatest = 0;
    if (textured)
        ds3di_fit_texture(renderer, index, &contour.figure, shape);
    ds3di_trace_contour(renderer, &contour);
    *first = contour.first_row;
    *end = figure->facet.length || figure->dot ? contour.end_row : 0;
    if (*first >= *end)
        return 0;

    shape->hollow = figure->facet.kind == DS3DI_FACET_WIREFRAME && !figure->facet.thin;
    for (uint32_t k = 0; shape->hollow && k < figure->count; k++)
        enlarged->overhangs[renderer->plan.setup_count][k] = (int16_t)contour.fringes[k].hang;
    ds3di_store_chains(enlarged, &contour, shape);
    return polygon->attributes & ~(figure->lies_above ? (uint32_t)DS3DI_ATTR_DEPTH_EQUAL : 0);
}

static void ds3di_start_shapes(ds3d_renderer *renderer)
{
    ds3di_find_mesh(renderer);
    renderer->enlarged->edge_count = 0;
}

#endif
