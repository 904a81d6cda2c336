/* From a polygon and its place in the mesh to its *figure*: the corners that are drawn for it, and how far it must
 * grow to show. The console draws every polygon at least a pixel thick, and lines and dots are made that way. So what
 * is thinner grows to that, by as much as its whole cluster lacks. shapes.h calls ds3di_make_figure. */
#ifndef DS3DI_RENDER_ENLARGED_FIGURES_H
#define DS3DI_RENDER_ENLARGED_FIGURES_H

#include "mesh.h"

typedef struct {
    ds3d_vertex *corners; /* among the enlargement's */
    uint32_t count;
    int32_t growth; /* on each side, in the frame's units: across if the facet is tall, and otherwise up and down */
    ds3di_facet facet;
    bool on_grid; /* every corner is on one of the console's whole pixels, as those of 2D art are */
    uint32_t least_w, greatest_w;
    bool one_color;
    bool dot;        /* it is a box of one native pixel */
    bool lies_above; /* it is a line along a face's edge, and has been brought in front of that face */
} ds3di_figure;

DS3DI_INLINE uint16_t *ds3di_coordinate_of(ds3d_vertex *vertex, int axis) { return axis ? &vertex->y : &vertex->x; }

DS3DI_INLINE void ds3di_load_corners(const ds3d_renderer *renderer, const ds3d_polygon *polygon, ds3di_figure *figure,
                                     uint32_t count)
{
    const ds3d_vertex *vertices = &renderer->vertices[polygon->first_vertex];
    ds3d_vertex *corners = renderer->enlarged->corners + renderer->enlarged->edge_count;
    const uint32_t color = vertices[0].color;
    uint32_t positions = 0, colors = 0;
    int32_t least_w = INT32_MAX, greatest_w = 0;

    DS3DI_UNROLL
    for (uint32_t k = 0; k < count; k++) {
        memcpy(&corners[k], &vertices[k], sizeof *corners);
        least_w = ds3di_min(vertices[k].w, least_w);
        greatest_w = ds3di_max(vertices[k].w, greatest_w);
        colors |= vertices[k].color ^ color;
        positions |= ds3di_position_of(&vertices[k]) + (DS3DI_GRID_TOLERANCE - 1) * 0x10001;
    }
    figure->corners = corners;
    figure->count = count;
    figure->least_w = (uint32_t)least_w;
    figure->greatest_w = (uint32_t)greatest_w;
    figure->one_color = colors == 0;
    figure->on_grid = (positions & (DS3DI_NATIVE_PIXEL - 2 * DS3DI_GRID_TOLERANCE) * 0x10001) == 0;
}

static void ds3di_bring_forward(const ds3di_figure *figure, int32_t distance)
{
    for (uint32_t k = 0; k < figure->count; k++)
        figure->corners[k].depth = (uint32_t)ds3di_max((int32_t)figure->corners[k].depth - distance, 0);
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
    const ds3d_vertex first = figure->corners[0];

    for (uint32_t k = 0; k < 4; k++) {
        figure->corners[k] = first;
        for (int axis = 0; axis < 2; axis++) {
            const int32_t least = cluster->least[axis];
            const int32_t start = figure->on_grid ? least : (least + cluster->greatest[axis] - DS3DI_NATIVE_PIXEL) / 2;
            *ds3di_coordinate_of(&figure->corners[k], axis) = (uint16_t)ds3di_clamp(
                start + (int32_t)((k + 1 - (uint32_t)axis) / 2 % 2) * DS3DI_NATIVE_PIXEL, 0, UINT16_MAX);
        }
    }
    figure->count = 4;
    figure->facet.edges = figure->facet.clustered = 0;
    figure->least_w = figure->greatest_w;
    figure->facet.clockwise = figure->dot = figure->one_color = true;
}

/* ---- Lines ---- */

/* How much a face's depth can change within a native pixel. */
static int32_t ds3di_depth_slope(const ds3d_renderer *renderer, uint32_t index)
{
    const ds3di_mesh *mesh = &renderer->enlarged->mesh;
    const ds3d_vertex *a = &renderer->vertices[renderer->polygons[index].first_vertex];
    const ds3d_vertex *c = a + mesh->facets[index].apex, *b = c - 1;
    const int64_t area = ds3di_abs64(ds3di_span_of(a->x, b->x, c->x, a->y, b->y, c->y));
    const int32_t to_b = (int32_t)b->depth - (int32_t)a->depth, to_c = (int32_t)c->depth - (int32_t)a->depth;
    const int64_t rise = ds3di_abs64(ds3di_span_of(0, to_b, to_c, a->y, b->y, c->y)) +
                         ds3di_abs64(ds3di_span_of(0, to_b, to_c, a->x, b->x, c->x));
    const int64_t slope = rise * DS3DI_NATIVE_PIXEL / (area + 1), range = ds3di_abs64(to_b) + ds3di_abs64(to_c);

    return (int32_t)(slope < range ? slope : range);
}

/* Whether a line along a face's edge is only more of that face's model: a face seen edge-on, which has more than two
 * `corners` apart, or a seam of a strip, which has the face's colour. */
static bool ds3di_is_part_of_model(const ds3d_renderer *renderer, uint32_t index, uint32_t corners, uint32_t color,
                                   const ds3di_mesh_edge *edge)
{
    return renderer->polygons[index].attributes == renderer->polygons[edge->name / 16].attributes &&
           (corners > 2 || renderer->vertices[edge->vertices[0]].color == color ||
            renderer->vertices[edge->vertices[1]].color == color);
}

/* On the console, a line along a face's edge has that edge's very pixels and depths. Here it is wider than the edge,
 * and would be half buried in the face. So it is lifted, or if it is part of the model it is left out, by having no
 * length. */
static void ds3di_settle_line(const ds3d_renderer *renderer, uint32_t index, ds3di_figure *figure)
{
    const ds3di_mesh *mesh = &renderer->enlarged->mesh;
    const ds3d_vertex *vertices = figure->corners;
    uint32_t corners = 0;
    int32_t lift = 0;

    for (uint32_t k = 0; k < figure->count; k++)
        corners += ds3di_position_of(&vertices[k]) != ds3di_position_of(&vertices[ds3di_next_vertex(k, figure->count)]);
    for (uint32_t k = 0; k < figure->count; k++) {
        const uint32_t from = ds3di_position_of(&vertices[k]),
                       to = ds3di_position_of(&vertices[ds3di_next_vertex(k, figure->count)]);
        uint32_t next = mesh->buckets[ds3di_bucket_of(from, to, mesh->bucket_bits)];

        for (int probe = 0; probe < DS3DI_EDGE_PROBES && next; probe++, next = mesh->edges[next].earlier) {
            const uint32_t *ends = mesh->edges[next].ends, face = mesh->edges[next].name / 16U;
            if (!((ends[0] == from && ends[1] == to) || (ends[0] == to && ends[1] == from)) ||
                mesh->facets[face].hairline)
                continue;
            if (ds3di_is_part_of_model(renderer, index, corners, vertices[k].color, &mesh->edges[next]))
                figure->facet.length = 0;
            else if (!mesh->facets[face].thin)
                lift = ds3di_max(lift, ds3di_depth_slope(renderer, face) + 1);
        }
    }
    figure->lies_above = lift != 0;
    if (figure->lies_above)
        ds3di_bring_forward(figure, lift);
}

DS3DI_NOINLINE void ds3di_grow_figure(const ds3d_renderer *renderer, uint32_t index, ds3di_figure *figure)
{
    const ds3di_group *cluster = ds3di_root(renderer->enlarged->mesh.clusters, index);
    const int32_t length = ds3di_group_length(cluster);
    const int across = !figure->facet.tall;

    if (cluster->amount == DS3DI_PLENTY || figure->facet.kind >= DS3DI_FACET_SHADOW)
        return;
    if (length + DS3DI_GRID_TOLERANCE < DS3DI_NATIVE_PIXEL) {
        if (!ds3di_console_hides_dot(&renderer->frame.registers, figure, cluster))
            ds3di_make_dot(figure, cluster);
        return;
    }
    figure->growth = ds3di_max(DS3DI_NATIVE_PIXEL - (int32_t)cluster->amount / (2 * length), 0) / 2;
    if (figure->facet.hairline)
        ds3di_settle_line(renderer, index, figure);

    /* The console draws a line along an axis in the pixels after it. */
    if (figure->on_grid && ds3di_group_size(cluster, across) <= DS3DI_GRID_TOLERANCE)
        for (uint32_t k = 0; k < figure->count; k++) {
            uint16_t *at = ds3di_coordinate_of(&figure->corners[k], across);
            *at = (uint16_t)ds3di_min(*at + DS3DI_NATIVE_PIXEL / 2, UINT16_MAX);
        }
}

DS3DI_INLINE void ds3di_make_figure(const ds3d_renderer *renderer, uint32_t index, ds3di_figure *figure)
{
    figure->facet = renderer->enlarged->mesh.facets[index];
    figure->growth = 0;
    figure->dot = figure->lies_above = false;
    DS3DI_WITH_COUNT(renderer->polygons[index].vertex_count, ds3di_load_corners, renderer, &renderer->polygons[index],
                     figure);
    if (figure->facet.thin)
        ds3di_grow_figure(renderer, index, figure);

    /* A wireframe is drawn within its polygon, and so has the depths of the same polygon filled. This lets it win over
     * that in either order, and still pass the "equal" test. */
    if (figure->facet.kind == DS3DI_FACET_WIREFRAME)
        ds3di_bring_forward(figure, ds3di_equal_margin(ds3di_w_depth(renderer)) / 4);
}

#endif
