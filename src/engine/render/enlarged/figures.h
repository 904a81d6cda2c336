/* From a polygon and its place in the mesh to its *figure*: the corners that are drawn for it, and how far it must
 * grow to show. The console draws every polygon at least a pixel thick, and lines and dots are made that way. So what
 * is thinner grows to that, by as much as its whole cluster lacks. shapes.h calls ds3di_make_figure. */
#ifndef DS3DI_RENDER_ENLARGED_FIGURES_H
#define DS3DI_RENDER_ENLARGED_FIGURES_H

#include "mesh.h"

typedef struct {
    int32_t at[2]; /* x and y, in the frame's units */
    int32_t z;
    int32_t st[2];
    uint32_t w, color;
} ds3di_corner;

typedef struct {
    ds3di_corner corners[DS3DI_MAX_POLYGON_VERTICES];
    uint32_t count;
    int32_t growth; /* on each side, in the frame's units: across if the facet is tall, and otherwise up and down */
    ds3di_facet facet;
    bool on_grid; /* every corner is on one of the console's whole pixels, as those of 2D art are */
    uint32_t least_w, greatest_w;
    bool dot;        /* it is a box of one native pixel */
    bool lies_above; /* it is a line along a face's edge, and has been brought in front of that face */
} ds3di_figure;

/* An orthographic matrix misses whole pixels by up to this much, in the frame's units. */
enum { DS3DI_GRID_TOLERANCE = 7 };

DS3DI_INLINE bool ds3di_is_on_grid(int32_t coordinate)
{
    return (uint32_t)(coordinate + DS3DI_GRID_TOLERANCE) % DS3DI_NATIVE_PIXEL <= 2 * DS3DI_GRID_TOLERANCE;
}

static void ds3di_load_corners(const ds3d_renderer *renderer, const ds3d_polygon *polygon, ds3di_figure *figure)
{
    bool on_grid = true;
    uint32_t least_w = UINT32_MAX, greatest_w = 0;

    DS3DI_GIVEN(polygon->vertex_count >= 2);
    figure->count = polygon->vertex_count;
    for (uint32_t k = 0; k < figure->count; k++) {
        const ds3d_vertex *vertex = &renderer->vertices[polygon->first_vertex + k];
        const uint32_t at = ds3di_position_of(&renderer->enlarged->mesh, vertex);
        const ds3di_corner corner = {{ds3di_along(at, 0), ds3di_along(at, 1)},
                                     (int32_t)vertex->depth,
                                     {vertex->s, vertex->t},
                                     vertex->w ? vertex->w : 1U,
                                     vertex->color};
        figure->corners[k] = corner;
        least_w = corner.w < least_w ? corner.w : least_w;
        greatest_w = corner.w > greatest_w ? corner.w : greatest_w;
        on_grid &= ds3di_is_on_grid(corner.at[0]);
        on_grid &= ds3di_is_on_grid(corner.at[1]);
    }
    figure->on_grid = on_grid;
    figure->least_w = least_w;
    figure->greatest_w = greatest_w;
}

static void ds3di_bring_forward(ds3di_figure *figure, int32_t distance)
{
    for (uint32_t k = 0; k < figure->count; k++)
        figure->corners[k].z = ds3di_max(figure->corners[k].z - distance, 0);
}

/* ---- Dots ---- */

/* With anti-aliasing, the ends of a flat polygon cover nothing unless they are marked (rendering.md, 5.3). */
static bool ds3di_console_hides_dot(const ds3d_registers *registers, const ds3di_figure *figure,
                                    const ds3di_group *cluster)
{
    return ds3di_antialiasing(registers) && !ds3di_edge_marking(registers) &&
           figure->facet.kind != DS3DI_FACET_TRANSLUCENT &&
           cluster->least[1] / DS3DI_NATIVE_PIXEL == cluster->greatest[1] / DS3DI_NATIVE_PIXEL;
}

/* A box round the cluster's centre, with the values of vertex 0 as on the console. On the grid it fills the console's
 * own pixel. */
static void ds3di_make_dot(ds3di_figure *figure, const ds3di_group *cluster)
{
    const ds3di_corner first = figure->corners[0];

    for (uint32_t k = 0; k < 4; k++) {
        figure->corners[k] = first;
        for (int axis = 0; axis < 2; axis++) {
            const int32_t least = cluster->least[axis];
            const int32_t start = figure->on_grid ? least : (least + cluster->greatest[axis] - DS3DI_NATIVE_PIXEL) / 2;
            figure->corners[k].at[axis] = start + (int32_t)((k + 1 - (uint32_t)axis) / 2 % 2) * DS3DI_NATIVE_PIXEL;
        }
    }
    figure->count = 4;
    figure->facet.shared = figure->facet.exact = figure->facet.seamless = figure->facet.clustered = 0;
    figure->facet.clockwise = figure->dot = true;
}

/* ---- Lines ---- */

/* How much a face's depth can change within a native pixel. */
static int32_t ds3di_depth_slope(const ds3d_renderer *renderer, uint32_t index)
{
    const ds3di_mesh *mesh = &renderer->enlarged->mesh;
    const ds3d_vertex *a = &renderer->vertices[renderer->polygons[index].first_vertex];
    const ds3d_vertex *c = a + mesh->facets[index].apex, *b = c - 1;
    const int64_t area = ds3di_abs64(
        ds3di_signed_area(ds3di_position_of(mesh, a), ds3di_position_of(mesh, b), ds3di_position_of(mesh, c)));
    const int64_t to_b = (int64_t)b->depth - a->depth, to_c = (int64_t)c->depth - a->depth;
    const int64_t rise = ds3di_abs64(to_b * (c->y - a->y) - to_c * (b->y - a->y)) +
                         ds3di_abs64(to_b * (c->x - a->x) - to_c * (b->x - a->x));
    const int64_t slope = rise * DS3DI_NATIVE_PIXEL / (area + 1), range = ds3di_abs64(to_b) + ds3di_abs64(to_c);

    return (int32_t)(slope < range ? slope : range);
}

/* On the console, a line along a face's edge has that edge's very pixels and depths. Here it is wider than the edge,
 * and would be half buried in the face. */
static void ds3di_lift_line(const ds3d_renderer *renderer, uint32_t index, ds3di_figure *figure)
{
    ds3di_mesh *mesh = &renderer->enlarged->mesh;
    int32_t lift = 0;

    for (uint32_t k = 0; k < figure->count; k++) {
        const ds3di_mesh_edge edge = ds3di_edge_of(renderer, index, k);
        const uint32_t from = ds3di_position_of(mesh, edge.from), to = ds3di_position_of(mesh, edge.to);
        const uint16_t *slots = ds3di_first_slot(mesh, from, to);

        for (const uint16_t *slot = slots; slot < slots + DS3DI_EDGE_PROBES && *slot; slot++) {
            const ds3di_mesh_edge other = ds3di_edge_in_slot(renderer, *slot);
            const uint32_t start = ds3di_position_of(mesh, other.from), end = ds3di_position_of(mesh, other.to);
            if (((start == from && end == to) || (start == to && end == from)) &&
                !mesh->facets[other.polygon].hairline) {
                lift = ds3di_max(lift, ds3di_depth_slope(renderer, other.polygon));
                figure->lies_above = true;
            }
        }
    }
    if (figure->lies_above)
        ds3di_bring_forward(figure, lift + 1);
}

static void ds3di_grow_figure(const ds3d_renderer *renderer, uint32_t index, ds3di_figure *figure)
{
    const ds3di_group *cluster = ds3di_root(renderer->enlarged->mesh.clusters, index);
    const int32_t length = ds3di_group_length(cluster);
    const int across = !figure->facet.tall;

    if (cluster->amount == DS3DI_PLENTY || figure->facet.kind >= DS3DI_FACET_SHADOW)
        return;
    if (length < DS3DI_NATIVE_PIXEL - DS3DI_GRID_TOLERANCE) {
        if (!ds3di_console_hides_dot(&renderer->frame.registers, figure, cluster))
            ds3di_make_dot(figure, cluster);
        return;
    }
    figure->growth = ds3di_max(DS3DI_NATIVE_PIXEL - (int32_t)cluster->amount / (2 * length), 0) / 2;
    if (figure->facet.hairline)
        ds3di_lift_line(renderer, index, figure);

    /* The console draws a line along an axis in the pixels after it. */
    if (figure->on_grid && ds3di_group_size(cluster, across) <= DS3DI_GRID_TOLERANCE)
        for (uint32_t k = 0; k < figure->count; k++)
            figure->corners[k].at[across] += DS3DI_NATIVE_PIXEL / 2;
}

static void ds3di_make_figure(const ds3d_renderer *renderer, uint32_t index, ds3di_figure *figure)
{
    figure->facet = renderer->enlarged->mesh.facets[index];
    figure->growth = 0;
    figure->dot = figure->lies_above = false;
    ds3di_load_corners(renderer, &renderer->polygons[index], figure);
    if (figure->facet.thin)
        ds3di_grow_figure(renderer, index, figure);

    /* A wireframe is drawn within its polygon, and so has the depths of the same polygon filled. This lets it win over
     * that in either order, and still pass the "equal" test. */
    if (figure->facet.kind == DS3DI_FACET_WIREFRAME)
        ds3di_bring_forward(figure, ds3di_equal_margin(ds3di_w_depth(renderer)) / 4);
}

#endif
