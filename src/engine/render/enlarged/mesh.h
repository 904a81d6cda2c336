/* Finds the mesh (../common/mesh.h) of the renderer's frame: which polygons share which edges, and the clusters and
 * islands that follow from that. ../setup/plan.h calls ds3di_find_mesh before it plans any polygon. */
#ifndef DS3DI_RENDER_ENLARGED_MESH_H
#define DS3DI_RENDER_ENLARGED_MESH_H

#include "facets.h"

#define DS3DI_WHOLE_PIXEL_BITS 0xFF80FF80U /* of a pair (x, y) */

/* Whether two positions are less than `reach` apart on both axes. That is a power of two. */
DS3DI_INLINE bool ds3di_are_near(uint32_t one, uint32_t other, uint32_t reach)
{
    return ((one - other + reach * 0x10001) & ~((2 * reach - 1) * 0x10001)) == 0;
}

/* An edge is in one bucket whichever way it runs. A long one goes by whole pixels, so that a rounding
 * seldom moves it to another. */
DS3DI_INLINE uint32_t ds3di_bucket_of(uint32_t from, uint32_t to, uint32_t bits)
{
    const bool one_way = ds3di_are_near(from, to, 2 * DS3DI_NATIVE_PIXEL),
               other_way = ds3di_are_near(to, from, 2 * DS3DI_NATIVE_PIXEL);
    const uint32_t mask = DS3DI_WHOLE_PIXEL_BITS | (0 - (uint32_t)(one_way & other_way));

    return ds3di_hash_words((from & mask) + (to & mask), (from ^ to) & mask, (int)bits);
}

/* No search goes further back in a bucket than this. An edge that is missed goes unshared, which is safe. */
enum { DS3DI_EDGE_PROBES = 8 };

/* Whether a texture's coordinate is the same at both ends of two edges that run against each other, but for whole
 * repeats. If they are tiles in that way, the island has no end, and `tiled` is set. */
DS3DI_INLINE bool ds3di_runs_on(uint32_t param, int axis, const ds3d_vertex *const *ours,
                                const ds3d_vertex *const *theirs, bool *tiled)
{
    const int32_t gap = ds3di_texel_of(ours[0], axis) - ds3di_texel_of(theirs[1], axis);
    const int32_t other_gap = ds3di_texel_of(ours[1], axis) - ds3di_texel_of(theirs[0], axis);
    const uint32_t period =
        ds3di_tex_repeats(param, axis) ? 16 * ds3di_tex_size(param, axis) << ds3di_tex_mirrors(param, axis) : 0;

    *tiled = gap != 0;
    return (gap == other_gap) & (((uint32_t)gap & (period - 1)) == 0);
}

/* If a texture runs across the edge between two polygons, unites their islands. */
DS3DI_INLINE void ds3di_join_islands(ds3di_group *islands, uint32_t param, uint32_t one, uint32_t other,
                                     const ds3d_vertex *const *ours, const ds3d_vertex *const *theirs)
{
    bool tiled[2];
    const bool across = ds3di_runs_on(param, 0, ours, theirs, &tiled[0]),
               down = ds3di_runs_on(param, 1, ours, theirs, &tiled[1]);

    if (!(across & down))
        return;

    ds3di_group *root = ds3di_unite(islands, other, one);
    for (int axis = 0; axis < 2 && tiled[0] | tiled[1]; axis++)
        if (tiled[axis])
            ds3di_widen_group(root, axis, INT16_MIN, INT16_MAX);
}

/* A thin polygon is part of what lies along its side, but not of what it only stands on, as an aerial does. */
DS3DI_INLINE bool ds3di_lies_against(const ds3di_facet *facet, int32_t edge_length)
{
    return !facet->thin || edge_length >= 2 * DS3DI_NATIVE_PIXEL || facet->length < 4 * DS3DI_NATIVE_PIXEL;
}

static void ds3di_join_clusters(ds3di_mesh *mesh, const ds3di_mesh_edge *edge, const ds3di_mesh_edge *other,
                                bool same_attributes)
{
    ds3di_facet *ours = &mesh->facets[edge->name / 16], *theirs = &mesh->facets[other->name / 16];
    const int32_t length = ds3di_max(ds3di_abs(ds3di_along(edge->ends[0], 0) - ds3di_along(edge->ends[1], 0)),
                                     ds3di_abs(ds3di_along(edge->ends[0], 1) - ds3di_along(edge->ends[1], 1)));

    if (ds3di_lies_against(ours, length) && ds3di_lies_against(theirs, length) &&
        (same_attributes || !(ours->hairline || theirs->hairline))) {
        ds3di_unite(mesh->clusters, other->name / 16U, edge->name / 16U);
        ours->clustered |= (uint16_t)(1U << edge->name % 16);
        theirs->clustered |= (uint16_t)(1U << other->name % 16);
    }
}

/* For two edges that run against each other. */
DS3DI_INLINE void ds3di_share_edge(ds3d_renderer *renderer, const ds3di_mesh_edge *edge, const ds3di_mesh_edge *other)
{
    ds3di_mesh *mesh = &renderer->enlarged->mesh;
    const uint32_t index = edge->name / 16U, other_index = other->name / 16U;
    ds3di_facet *facet = &mesh->facets[index], *other_facet = &mesh->facets[other_index];
    const ds3d_polygon *polygon = &renderer->polygons[index], *neighbour = &renderer->polygons[other_index];
    const ds3d_vertex *ours[2] = {&renderer->vertices[edge->vertices[0]], &renderer->vertices[edge->vertices[1]]};
    const ds3d_vertex *theirs[2] = {&renderer->vertices[other->vertices[0]], &renderer->vertices[other->vertices[1]]};

    if (facet->kind != other_facet->kind || index == other_index)
        return;

    const bool same_attributes = polygon->attributes == neighbour->attributes, thin = facet->thin | other_facet->thin;
    const bool textured = ds3di_is_textured(renderer, polygon);
    const bool exact = (edge->ends[0] == other->ends[1]) & (edge->ends[1] == other->ends[0]);
    const bool seamless = (textured == ds3di_is_textured(renderer, neighbour)) & same_attributes &
                          (ours[0]->color == theirs[1]->color) & (ours[1]->color == theirs[0]->color);
    const uint64_t truths = (uint64_t)1 << DS3DI_SHARED | (uint64_t)exact << DS3DI_EXACT |
                            (uint64_t)seamless << DS3DI_SEAMLESS | (uint64_t)(same_attributes & !thin) << DS3DI_INNER;

    facet->edges |= truths << edge->name % 16;
    other_facet->edges |= truths << other->name % 16;
    if (textured && polygon->texture == neighbour->texture && polygon->palette == neighbour->palette)
        ds3di_join_islands(mesh->islands, polygon->texture, index, other_index, ours, theirs);
    if (thin)
        ds3di_join_clusters(mesh, edge, other, same_attributes);
}

/* From an edge's start to another vertex: x, y and depth. */
static void ds3di_find_offset(const ds3d_vertex *start, const ds3d_vertex *end, int64_t *offset)
{
    offset[0] = end->x - start->x;
    offset[1] = end->y - start->y;
    offset[2] = (int64_t)end->depth - start->depth;
}

/* Where a model turns its back and both sides are drawn, two edges run the same way. Past them the hidden face would
 * run on in front of the other, so its edge counts as shared, and has no fringe. */
static void ds3di_fold_edge(ds3d_renderer *renderer, const ds3di_mesh_edge *edge, const ds3di_mesh_edge *other)
{
    const ds3di_mesh_edge *both[2] = {edge, other};
    const ds3d_vertex *start = &renderer->vertices[edge->vertices[0]];
    int64_t along[3], inwards[2][3], behind = 0;

    ds3di_find_offset(start, &renderer->vertices[edge->vertices[1]], along);
    for (int k = 0; k < 2; k++) {
        const ds3d_polygon *polygon = &renderer->polygons[both[k]->name / 16];
        ds3di_find_offset(start,
                          &renderer->vertices[polygon->first_vertex + (both[k]->name % 16 + 2) % polygon->vertex_count],
                          inwards[k]);
    }
    for (int k = 0; k < 3; k++) /* the triple product: positive if the other face lies deeper */
        behind += along[k] * (inwards[0][(k + 1) % 3] * inwards[1][(k + 2) % 3] -
                              inwards[0][(k + 2) % 3] * inwards[1][(k + 1) % 3]);

    const uint32_t hidden = both[behind > 0]->name;
    if (behind != 0)
        renderer->enlarged->mesh.facets[hidden / 16].edges |=
            ((uint64_t)1 << DS3DI_SHARED | (uint64_t)1 << DS3DI_EXACT | (uint64_t)1 << DS3DI_SEAMLESS) << hidden % 16;
}

DS3DI_INLINE bool ds3di_is_fold(const ds3d_renderer *renderer, const ds3di_mesh_edge *edge,
                                const ds3di_mesh_edge *other)
{
    const ds3d_polygon *ours = &renderer->polygons[edge->name / 16], *theirs = &renderer->polygons[other->name / 16];
    return other->ends[0] == edge->ends[0] && other->ends[1] == edge->ends[1] &&
           (ours->flags ^ theirs->flags) & DS3D_POLYGON_BACK &&
           renderer->enlarged->mesh.facets[other->name / 16].kind == DS3DI_FACET_OPAQUE &&
           renderer->enlarged->mesh.facets[edge->name / 16].kind == DS3DI_FACET_OPAQUE;
}

/* Shares an edge with the earlier ones that run against it. More than two polygons meet where a model has inner walls.
 */
DS3DI_INLINE void ds3di_match_edge(ds3d_renderer *renderer, const ds3di_mesh_edge *edge)
{
    const ds3di_mesh_edge *other = edge;

    for (int probe = 0; probe < DS3DI_EDGE_PROBES && other->earlier; probe++) {
        other = &renderer->enlarged->mesh.edges[other->earlier];
        if (ds3di_are_near(other->ends[0], edge->ends[1], DS3DI_ROUNDING) &&
            ds3di_are_near(other->ends[1], edge->ends[0], DS3DI_ROUNDING))
            ds3di_share_edge(renderer, edge, other);
        else if (ds3di_is_fold(renderer, edge, other))
            ds3di_fold_edge(renderer, edge, other);
    }
}

typedef struct {
    uint32_t edges, followers;
} ds3di_mesh_counts;

/* Measures a polygon, and puts its edges in their buckets. Which of them are followers cannot be predicted, so they are
 * only listed here. */
DS3DI_INLINE void ds3di_add_facet(ds3d_renderer *renderer, uint32_t index, ds3di_mesh_counts *counts, uint32_t count)
{
    ds3di_mesh *mesh = &renderer->enlarged->mesh;
    const ds3d_polygon polygon = renderer->polygons[index];
    const ds3d_vertex *vertices = &renderer->vertices[polygon.first_vertex];
    const bool has_area = ds3di_measure_facet(mesh, &polygon, vertices, index, count);
    const uint32_t bits = mesh->bucket_bits;
    const size_t start = !mesh->facets[index].clockwise;

    /* A polygon with no area at all is a line, whatever it lies against. */
    if (polygon.flags & DS3D_POLYGON_HIDDEN || (!has_area && mesh->facets[index].hairline))
        return;
    DS3DI_UNROLL
    for (uint32_t k = 0; k < count; k++) {
        const uint32_t next = ds3di_next_vertex(k, count), from = ds3di_position_of(&vertices[k]),
                       to = ds3di_position_of(&vertices[next]);
        if (DS3DI_UNLIKELY(from == to))
            continue;

        uint16_t *bucket = &mesh->buckets[ds3di_bucket_of(from, to, bits)];
        const uint16_t earlier = *bucket;
        ds3di_mesh_edge *edge = &mesh->edges[++counts->edges];
        edge->ends[start] = from;
        edge->ends[start ^ 1] = to;
        edge->vertices[start] = (uint16_t)(polygon.first_vertex + k);
        edge->vertices[start ^ 1] = (uint16_t)(polygon.first_vertex + next);
        edge->name = (uint16_t)(16 * index + k);
        edge->earlier = earlier;
        mesh->followers[counts->followers] = *bucket = (uint16_t)counts->edges;
        counts->followers += earlier != 0;
    }
}

DS3DI_NOINLINE void ds3di_find_mesh(ds3d_renderer *renderer)
{
    const int32_t buckets = ds3di_min(16 * (int32_t)renderer->frame.polygon_count, DS3DI_EDGE_BUCKETS);
    ds3di_mesh_counts counts = {0, 0};
    ds3di_mesh *mesh = &renderer->enlarged->mesh;

    for (mesh->bucket_bits = 6; 1 << mesh->bucket_bits < buckets;)
        mesh->bucket_bits++;
    memset(mesh->buckets, 0, sizeof *mesh->buckets << mesh->bucket_bits);
    for (uint32_t index = 0; index < renderer->frame.polygon_count; index++)
        DS3DI_WITH_COUNT(renderer->polygons[index].vertex_count, ds3di_add_facet, renderer, index, &counts);
    for (uint32_t k = 0; k < counts.followers; k++)
        ds3di_match_edge(renderer, &mesh->edges[mesh->followers[k]]);
}

#endif
