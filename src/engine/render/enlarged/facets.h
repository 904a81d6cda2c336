/* The parts of the mesh (../common/mesh.h): what one polygon's vertices say of it, and the groups that polygons form.
 * mesh.h joins them. */
#ifndef DS3DI_RENDER_ENLARGED_FACETS_H
#define DS3DI_RENDER_ENLARGED_FACETS_H

#include "../common/polygon.h"
#include "../common/renderer.h"

/* Calls an inlined function with a count of vertices as its last argument, which for triangles and quads is a constant.
 */
#define DS3DI_WITH_COUNT(count, function, ...)                                                                         \
    ((count) == 4 ? function(__VA_ARGS__, 4) : (count) == 3 ? function(__VA_ARGS__, 3) : function(__VA_ARGS__, count))

/* A vertex's pair (x, y), and one of the two. */
DS3DI_INLINE uint32_t ds3di_position_of(const ds3d_vertex *vertex) { return vertex->x | (uint32_t)vertex->y << 16; }
DS3DI_INLINE int32_t ds3di_along(uint32_t position, int axis) { return (int32_t)ds3di_bits(position, 16 * axis, 16); }

DS3DI_INLINE uint32_t ds3di_next_vertex(uint32_t k, uint32_t count) { return k + 1 < count ? k + 1 : 0; }

/* A vertex's s (0) or t. */
DS3DI_INLINE int32_t ds3di_texel_of(const ds3d_vertex *vertex, int which) { return which ? vertex->t : vertex->s; }

/* Twice the signed area of a triangle in the plane of two quantities, given both at its three corners. */
DS3DI_INLINE int64_t ds3di_span_of(int32_t a0, int32_t a1, int32_t a2, int32_t b0, int32_t b1, int32_t b2)
{
    return (int64_t)(a1 - a0) * (b2 - b0) - (int64_t)(a2 - a0) * (b1 - b0);
}

/* The same on the screen, where it is positive if the triangle runs clockwise. */
DS3DI_INLINE int64_t ds3di_signed_area(uint32_t a, uint32_t b, uint32_t c)
{
    return ds3di_span_of(ds3di_along(a, 0), ds3di_along(b, 0), ds3di_along(c, 0), ds3di_along(a, 1), ds3di_along(b, 1),
                         ds3di_along(c, 1));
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

/* Returns the root of both. */
DS3DI_INLINE ds3di_group *ds3di_unite(ds3di_group *groups, uint32_t one, uint32_t other)
{
    ds3di_group *root = ds3di_root(groups, one), *joining = ds3di_root(groups, other);

    if (root == joining)
        return root;
    for (int axis = 0; axis < 2; axis++)
        ds3di_widen_group(root, axis, joining->least[axis], joining->greatest[axis]);
    root->amount =
        root->amount + joining->amount < DS3DI_PLENTY ? root->amount + joining->amount : (uint32_t)DS3DI_PLENTY;
    joining->parent = root->parent;
    return root;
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
DS3DI_INLINE bool ds3di_measure_facet(ds3di_mesh *mesh, const ds3d_polygon *polygon, const ds3d_vertex *vertices,
                                      uint32_t index, uint32_t count)
{
    ds3di_group cluster = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}, 0, index}, island = cluster;
    ds3di_facet facet = {0, 0, 0, 1, (uint8_t)ds3di_facet_kind(polygon->attributes), false, false, false, false, false};
    const uint32_t first = ds3di_position_of(vertices);
    uint32_t last = first;
    int64_t turning = 0, area = 0, largest = 0;

    DS3DI_UNROLL
    for (uint32_t k = 0; k < count; k++) {
        const uint32_t at = ds3di_position_of(&vertices[k]);
        const int64_t triangle = k < 2 ? 0 : ds3di_signed_area(first, last, at), size = ds3di_abs64(triangle);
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
    facet.below_screen = (cluster.greatest[1] / DS3DI_NATIVE_PIXEL > DS3D_HEIGHT) |
                         (cluster.least[1] / DS3DI_NATIVE_PIXEL == DS3D_HEIGHT);
    facet.thin = area <= 2 * length * (DS3DI_NATIVE_PIXEL - 1);
    facet.hairline = area <= 2 * length * (DS3DI_NATIVE_PIXEL / 32) && length >= DS3DI_NATIVE_PIXEL;
    cluster.amount = facet.thin ? (uint32_t)area : (uint32_t)DS3DI_PLENTY;
    island.amount = 1;
    mesh->facets[index] = facet;
    mesh->clusters[index] = cluster;
    mesh->islands[index] = island;
    return area != 0;
}

#endif
