/* Finds the mesh (../common/mesh.h) of the renderer's frame: which polygons share which edges, and the clusters and
 * islands that follow from that. ../setup/plan.h calls ds3di_find_mesh before it plans any polygon. */
#ifndef DS3DI_RENDER_ENLARGED_MESH_H
#define DS3DI_RENDER_ENLARGED_MESH_H

#include "../common/polygon.h"
#include "../common/renderer.h"

#define DS3DI_WHOLE_PIXEL_BITS 0xFF80FF80U

/* A vertex's pair (x, y), and one of the two. */
DS3DI_INLINE uint32_t ds3di_position_of(const ds3di_mesh *mesh, const ds3d_vertex *vertex)
{
    return (vertex->x | (uint32_t)vertex->y << 16) & mesh->position_mask;
}
DS3DI_INLINE int32_t ds3di_along(uint32_t position, int axis) { return (int32_t)ds3di_bits(position, 16 * axis, 16); }

DS3DI_INLINE uint32_t ds3di_next_vertex(uint32_t k, uint32_t count) { return k + 1 < count ? k + 1 : 0; }

/* Twice the area of a triangle, which is positive if it runs clockwise on the screen. */
DS3DI_INLINE int64_t ds3di_signed_area(uint32_t a, uint32_t b, uint32_t c)
{
    return (int64_t)(ds3di_along(b, 0) - ds3di_along(a, 0)) * (ds3di_along(c, 1) - ds3di_along(a, 1)) -
           (int64_t)(ds3di_along(c, 0) - ds3di_along(a, 0)) * (ds3di_along(b, 1) - ds3di_along(a, 1));
}

DS3DI_INLINE bool ds3di_is_textured(const ds3d_renderer *renderer, const ds3d_polygon *polygon)
{
    return ds3di_texturing(&renderer->frame.registers) && ds3di_tex_format(polygon->texture) != DS3DI_TEXTURE_NONE;
}

/* ---- Groups ---- */

DS3DI_INLINE ds3di_group *ds3di_root(ds3di_group *groups, uint32_t index)
{
    while (groups[index].parent != index)
        index = groups[index].parent = groups[groups[index].parent].parent;
    return &groups[index];
}

DS3DI_INLINE void ds3di_widen_group(ds3di_group *group, int axis, int32_t least, int32_t greatest)
{
    group->least[axis] = ds3di_min(group->least[axis], least);
    group->greatest[axis] = ds3di_max(group->greatest[axis], greatest);
}

DS3DI_INLINE int32_t ds3di_group_size(const ds3di_group *group, int axis)
{
    return group->greatest[axis] - group->least[axis];
}

DS3DI_INLINE int32_t ds3di_group_length(const ds3di_group *group)
{
    return ds3di_max(ds3di_group_size(group, 0), ds3di_group_size(group, 1));
}

static void ds3di_unite(ds3di_group *groups, uint32_t one, uint32_t other)
{
    ds3di_group *root = ds3di_root(groups, one), *joining = ds3di_root(groups, other);

    if (root == joining)
        return;
    for (int axis = 0; axis < 2; axis++)
        ds3di_widen_group(root, axis, joining->least[axis], joining->greatest[axis]);
    root->amount =
        root->amount + joining->amount < DS3DI_PLENTY ? root->amount + joining->amount : (uint32_t)DS3DI_PLENTY;
    joining->parent = root->parent;
}

/* ---- One polygon ---- */

enum { DS3DI_FACET_OPAQUE, DS3DI_FACET_TRANSLUCENT, DS3DI_FACET_WIREFRAME, DS3DI_FACET_SHADOW, DS3DI_FACET_MASK };

DS3DI_INLINE uint32_t ds3di_facet_kind(uint32_t attr)
{
    if (ds3di_attr_mode(attr) == DS3DI_MODE_SHADOW)
        return ds3di_attr_id(attr) ? DS3DI_FACET_SHADOW : DS3DI_FACET_MASK;
    return ds3di_wireframe(attr)         ? DS3DI_FACET_WIREFRAME
           : ds3di_attr_alpha(attr) < 31 ? DS3DI_FACET_TRANSLUCENT
                                         : DS3DI_FACET_OPAQUE;
}

/* Starts a polygon's facet, and makes it a cluster and an island of its own. Returns whether it has any area. */
static bool ds3di_measure_facet(ds3di_mesh *mesh, const ds3d_polygon *polygon, const ds3d_vertex *vertices,
                                uint32_t index)
{
    ds3di_group cluster = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}, 0, index}, island = cluster;
    ds3di_facet facet = {0,     0,     0,     0,    0, 0, 1, (uint8_t)ds3di_facet_kind(polygon->attributes),
                         false, false, false, false};
    const uint32_t first = ds3di_position_of(mesh, vertices);
    uint32_t last = first;
    int64_t turning = 0, area = 0, largest = 0;

    for (uint32_t k = 0; k < polygon->vertex_count; k++) {
        const uint32_t at = ds3di_position_of(mesh, &vertices[k]);
        const int64_t triangle = ds3di_signed_area(first, last, at), size = ds3di_abs64(triangle);
        turning += triangle;
        area += size;
        facet.apex = (uint8_t)(size > largest ? k : facet.apex);
        largest = size > largest ? size : largest;
        ds3di_widen_group(&cluster, 0, ds3di_along(at, 0), ds3di_along(at, 0));
        ds3di_widen_group(&cluster, 1, ds3di_along(at, 1), ds3di_along(at, 1));
        ds3di_widen_group(&island, 0, vertices[k].s, vertices[k].s);
        ds3di_widen_group(&island, 1, vertices[k].t, vertices[k].t);
        last = at;
    }

    const int64_t length = ds3di_group_length(&cluster);
    facet.length = (uint16_t)length;
    facet.clockwise = turning >= 0;
    facet.tall = ds3di_group_size(&cluster, 1) > ds3di_group_size(&cluster, 0);
    facet.thin = area <= 2 * length * (DS3DI_NATIVE_PIXEL - 1);
    facet.hairline = area <= 2 * length * (DS3DI_NATIVE_PIXEL / 32) && length >= DS3DI_NATIVE_PIXEL;
    cluster.amount = facet.thin ? (uint32_t)area : (uint32_t)DS3DI_PLENTY;
    island.amount = 1;
    mesh->facets[index] = facet;
    mesh->clusters[index] = cluster;
    mesh->islands[index] = island;
    return area != 0;
}

/* ---- Edges ---- */

/* An edge of a polygon, running clockwise round it. */
typedef struct {
    const ds3d_vertex *from, *to;
    uint32_t polygon, bit;
} ds3di_mesh_edge;

DS3DI_INLINE ds3di_mesh_edge ds3di_edge_of(const ds3d_renderer *renderer, uint32_t index, uint32_t k)
{
    const ds3d_polygon *polygon = &renderer->polygons[index];
    const ds3d_vertex *vertices = &renderer->vertices[polygon->first_vertex];
    const uint32_t next = ds3di_next_vertex(k, polygon->vertex_count);
    const bool clockwise = renderer->enlarged->mesh.facets[index].clockwise;
    const ds3di_mesh_edge edge = {&vertices[clockwise ? k : next], &vertices[clockwise ? next : k], index, 1U << k};
    return edge;
}

/* An edge lies in one of this many slots, whichever way it runs. One that finds no room goes unshared, which is safe.
 */
enum { DS3DI_EDGE_PROBES = 8 };

/* Whether two positions are less than `reach` apart on both axes. That is a power of two. */
DS3DI_INLINE bool ds3di_are_near(uint32_t one, uint32_t other, uint32_t reach)
{
    return ((one - other + reach * 0x10001) & ~((2 * reach - 1) * 0x10001)) == 0;
}

/* A long edge goes by whole pixels, so that a rounding seldom moves it to other slots. */
DS3DI_INLINE uint16_t *ds3di_first_slot(ds3di_mesh *mesh, uint32_t from, uint32_t to)
{
    const bool is_short = ds3di_are_near(from < to ? from : to, from < to ? to : from, 2 * DS3DI_NATIVE_PIXEL);
    const uint32_t mask = is_short ? UINT32_MAX : DS3DI_WHOLE_PIXEL_BITS;

    return &mesh->slots[ds3di_hash_words((from & mask) + (to & mask), (from ^ to) & mask, (int)mesh->slot_bits)];
}

DS3DI_INLINE ds3di_mesh_edge ds3di_edge_in_slot(const ds3d_renderer *renderer, uint32_t slot)
{
    return ds3di_edge_of(renderer, (slot - 1) / 16, (slot - 1) % 16);
}

/* Whether the texture runs on along one axis from the edge `one` to `other`, which is the same edge reversed. That is
 * 1 if the coordinates are equal, 2 if they are whole repeats apart, and 0 if it does not. */
DS3DI_INLINE uint32_t ds3di_continuity(uint32_t param, int axis, const ds3di_mesh_edge *one,
                                       const ds3di_mesh_edge *other)
{
    const int32_t gap = axis ? one->from->t - other->to->t : one->from->s - other->to->s;
    const int32_t other_gap = axis ? one->to->t - other->from->t : one->to->s - other->from->s;
    const uint32_t period = 16 * ds3di_tex_size(param, axis) << ds3di_tex_mirrors(param, axis);

    if (gap != other_gap)
        return 0;
    return gap == 0 ? 1 : ds3di_tex_repeats(param, axis) && ((uint32_t)gap & (period - 1)) == 0 ? 2 : 0;
}

/* If one texture runs across the edge, unites the islands and returns true. */
static bool ds3di_join_islands(ds3d_renderer *renderer, const ds3di_mesh_edge *one, const ds3di_mesh_edge *other)
{
    const ds3d_polygon *ours = &renderer->polygons[one->polygon], *theirs = &renderer->polygons[other->polygon];
    const uint32_t along[2] = {ds3di_continuity(ours->texture, 0, one, other),
                               ds3di_continuity(ours->texture, 1, one, other)};
    ds3di_group *islands = renderer->enlarged->mesh.islands;

    if (ours->texture != theirs->texture || ours->palette != theirs->palette || !along[0] || !along[1])
        return false;
    ds3di_unite(islands, other->polygon, one->polygon);
    for (int axis = 0; axis < 2; axis++)
        if (along[axis] == 2) /* tiles: the island has no end */
            ds3di_widen_group(ds3di_root(islands, one->polygon), axis, INT16_MIN, INT16_MAX);
    return true;
}

/* A thin polygon is part of what lies along its side, but not of what it only stands on, as an aerial does. */
DS3DI_INLINE bool ds3di_lies_against(const ds3di_facet *facet, int32_t edge_length)
{
    return !facet->thin || edge_length >= 2 * DS3DI_NATIVE_PIXEL || facet->length < 4 * DS3DI_NATIVE_PIXEL;
}

static void ds3di_share_edge(ds3d_renderer *renderer, const ds3di_mesh_edge *one, const ds3di_mesh_edge *other,
                             bool exact)
{
    ds3di_mesh *mesh = &renderer->enlarged->mesh;
    ds3di_facet *ours = &mesh->facets[one->polygon], *theirs = &mesh->facets[other->polygon];
    const ds3d_polygon *polygon = &renderer->polygons[one->polygon], *neighbour = &renderer->polygons[other->polygon];
    const bool same_attributes = polygon->attributes == neighbour->attributes;
    const bool same_texture = ds3di_is_textured(renderer, polygon) ? ds3di_join_islands(renderer, one, other)
                                                                   : !ds3di_is_textured(renderer, neighbour);
    const bool seamless = same_texture & same_attributes & (one->from->color == other->to->color) &
                          (one->to->color == other->from->color);

    ours->shared |= (uint16_t)one->bit;
    theirs->shared |= (uint16_t)other->bit;
    ours->exact |= (uint16_t)(exact * one->bit);
    theirs->exact |= (uint16_t)(exact * other->bit);
    ours->seamless |= (uint16_t)(seamless * one->bit);
    theirs->seamless |= (uint16_t)(seamless * other->bit);
    if (!ours->thin && !theirs->thin) {
        ours->inner |= (uint16_t)(same_attributes * one->bit);
        theirs->inner |= (uint16_t)(same_attributes * other->bit);
        return;
    }

    const int32_t length = ds3di_max(ds3di_abs(one->from->x - one->to->x), ds3di_abs(one->from->y - one->to->y));
    if (ds3di_lies_against(ours, length) && ds3di_lies_against(theirs, length) &&
        (same_attributes || !(ours->hairline || theirs->hairline))) {
        ds3di_unite(mesh->clusters, other->polygon, one->polygon);
        ours->clustered |= (uint16_t)one->bit;
        theirs->clustered |= (uint16_t)other->bit;
    }
}

/* Shares edge k of a polygon with the earlier ones that run the other way, and leaves it for later ones. More than two
 * polygons meet at an edge where a model has inner walls. */
DS3DI_INLINE void ds3di_match_edge(ds3d_renderer *renderer, uint32_t index, uint32_t k)
{
    ds3di_mesh *mesh = &renderer->enlarged->mesh;
    const ds3di_mesh_edge edge = ds3di_edge_of(renderer, index, k);
    const uint32_t from = ds3di_position_of(mesh, edge.from), to = ds3di_position_of(mesh, edge.to);
    uint16_t *slots = ds3di_first_slot(mesh, from, to);

    for (uint16_t *slot = slots; slot < slots + DS3DI_EDGE_PROBES && from != to; slot++) {
        if (!*slot) {
            *slot = (uint16_t)(16 * index + k + 1);
            return;
        }
        const ds3di_mesh_edge other = ds3di_edge_in_slot(renderer, *slot);
        const uint32_t start = ds3di_position_of(mesh, other.from), end = ds3di_position_of(mesh, other.to);
        if (ds3di_are_near(start, to, DS3DI_ROUNDING) && ds3di_are_near(end, from, DS3DI_ROUNDING) &&
            mesh->facets[other.polygon].kind == mesh->facets[index].kind && other.polygon != index)
            ds3di_share_edge(renderer, &edge, &other, start == to && end == from);
    }
}

static void ds3di_find_mesh(ds3d_renderer *renderer)
{
    ds3di_mesh *mesh = &renderer->enlarged->mesh;

    mesh->position_mask = renderer->config.flags & DS3D_WHOLE_PIXELS ? DS3DI_WHOLE_PIXEL_BITS : UINT32_MAX;
    for (mesh->slot_bits = 6; 1U << mesh->slot_bits < 16 * renderer->frame.polygon_count;)
        mesh->slot_bits++;
    memset(mesh->slots, 0, sizeof *mesh->slots * (((size_t)1 << mesh->slot_bits) + DS3DI_EDGE_PROBES));

    for (uint32_t index = 0; index < renderer->frame.polygon_count; index++) {
        const ds3d_polygon *polygon = &renderer->polygons[index];
        const bool has_area = ds3di_measure_facet(mesh, polygon, &renderer->vertices[polygon->first_vertex], index);

        /* A polygon with no area at all is a line, whatever it lies against. */
        if (polygon->flags & DS3D_POLYGON_HIDDEN || (!has_area && mesh->facets[index].hairline))
            continue;
        for (uint32_t k = 0; k < polygon->vertex_count; k++)
            ds3di_match_edge(renderer, index, k);
    }
}

#endif
