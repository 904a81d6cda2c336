/* Texture coordinates, vertices, and their assembly into polygons (geometry.md, sections of those names). commands.h
 * passes in the parameters of TEXCOORD, NORMAL, BEGIN_VTXS and the vertex commands. Clip-space vertices come out, in
 * the ring of ds3di_assembly, from which finish.h takes each complete polygon. */
#ifndef DS3DI_GEOMETRY_VERTICES_H
#define DS3DI_GEOMETRY_VERTICES_H

#include "kernels.h"
#include "lighting.h"
#include "matrices.h"

/* ---- Texture coordinates ---- */

/* s (axis 0) or t of the row (s, t, 1, 1) times the texture matrix, in the low 16 bits. */
DS3DI_INLINE uint32_t ds3di_transform_texcoord(const ds3di_matrix *matrix, uint32_t given, int axis)
{
    /* Only bits 12 to 27 count, so the sum may wrap. */
    const uint32_t *column = (const uint32_t *)&matrix->at[axis];
    return ((uint32_t)ds3di_half(given, 0) * column[0] + (uint32_t)ds3di_half(given, 1) * column[4] + column[8] +
            column[12]) >>
           12;
}

DS3DI_INLINE void ds3di_set_texcoord(ds3d_geometry *gx, uint32_t given)
{
    const ds3di_matrix *matrix = &gx->matrices.current[DS3DI_MTX_TEXTURE];
    uint32_t effective = given;
    if (DS3DI_UNLIKELY(gx->matrices.texgen == DS3DI_TEXGEN_TEXCOORD))
        effective =
            ds3di_halves(ds3di_transform_texcoord(matrix, given, 0), ds3di_transform_texcoord(matrix, given, 1));
    gx->given_texcoord = given;
    gx->texcoord = effective;
}

/* The given pair, moved by a normal or a position times the texture matrix. */
DS3DI_INLINE uint32_t ds3di_generate_texcoord(const ds3d_geometry *gx, int32_t x, int32_t y, int32_t z, int shift)
{
    const ds3di_matrix *matrix = &gx->matrices.current[DS3DI_MTX_TEXTURE];
    return ds3di_halves(gx->given_texcoord + (uint32_t)(ds3di_dot3(x, y, z, matrix, 0) >> shift),
                        (gx->given_texcoord >> 16) + (uint32_t)(ds3di_dot3(x, y, z, matrix, 1) >> shift));
}

DS3DI_INLINE void ds3di_set_normal(ds3d_geometry *gx, uint32_t normal)
{
    if (DS3DI_UNLIKELY(gx->matrices.texgen == DS3DI_TEXGEN_NORMAL))
        gx->texcoord =
            ds3di_generate_texcoord(gx, ds3di_vec10(normal, 0), ds3di_vec10(normal, 1), ds3di_vec10(normal, 2), 21);
    gx->color = DS3DI_UNLIT | normal;
}

/* ---- Vertices ---- */

DS3DI_INLINE bool ds3di_is_vertex(uint32_t code) { return code >= DS3DI_VTX_16 && code <= DS3DI_VTX_DIFF; }

/* Where a vertex command moves the current vertex. VTX_10's values are times 64, and VTX_DIFF's sums wrap. */
DS3DI_INLINE ds3di_position ds3di_next_position(ds3di_position from, uint32_t code, const uint32_t *parameters)
{
    const uint32_t word = parameters[0], xy = (uint32_t)from, z = (uint32_t)(from >> 32);

    if (code == DS3DI_VTX_16)
        return ds3di_make_position(word, parameters[1]);
    if (code == DS3DI_VTX_XY)
        return ds3di_make_position(word, z);
    if (code == DS3DI_VTX_10)
        return ds3di_make_position(ds3di_bits(word, 0, 10) << 6 | ds3di_bits(word, 10, 10) << 22, word >> 20 << 6);
    if (code == DS3DI_VTX_XZ)
        return ds3di_make_position(ds3di_halves(word, xy >> 16), word >> 16);
    if (code == DS3DI_VTX_YZ)
        return ds3di_make_position(ds3di_halves(xy, word), word >> 16);
    return ds3di_make_position(
        ds3di_halves(xy + (uint32_t)ds3di_vec10(word, 0), (xy >> 16) + (uint32_t)ds3di_vec10(word, 1)),
        z + (uint32_t)ds3di_vec10(word, 2));
}

/* Transforms a vertex into the ring. It goes field by field, since a wide load of what was just stored in parts
 * would stall the processor. */
DS3DI_INLINE ds3di_clip_vertex *ds3di_add_vertex(ds3d_geometry *gx, ds3di_position position, uint32_t backend)
{
    ds3di_clip_vertex *vertex =
        (ds3di_clip_vertex *)(void *)((char *)gx->assembly.recent + gx->assembly.submitted++ % 4 * sizeof *vertex);
    gx->position = vertex->position = position;
    vertex->color = gx->color;
    DS3DI_DISPATCH(backend, ds3di_transform, vertex->clip, &gx->matrices, position);
    vertex->texcoord = gx->texcoord;
    return vertex;
}

/* The same for a vertex that may have to form the clip matrix, or to make texture coordinates. */
DS3DI_NOINLINE void ds3di_add_any_vertex(ds3d_geometry *gx, ds3di_position position)
{
    const bool generates = gx->matrices.texgen == DS3DI_TEXGEN_VERTEX;

    ds3di_form_clip_matrix(gx);
    gx->matrices.is_plain = gx->matrices.is_split && !generates;

    ds3di_clip_vertex *vertex = ds3di_add_vertex(gx, position, ds3di_transforming_backend(gx));
    if (generates)
        vertex->texcoord = ds3di_generate_texcoord(gx, ds3di_coordinate(position, 0), ds3di_coordinate(position, 1),
                                                   ds3di_coordinate(position, 2), 24);
}

/* Returns whether the vertex completes a polygon. */
DS3DI_INLINE bool ds3di_submit_vertex(ds3d_geometry *gx, ds3di_position position, uint32_t backend)
{
    if (DS3DI_LIKELY(gx->matrices.is_plain))
        ds3di_add_vertex(gx, position, backend);
    else
        ds3di_add_any_vertex(gx, position);
    return --gx->assembly.missing == 0;
}

/* ---- Assembly ---- */

DS3DI_INLINE uint32_t ds3di_primitive_vertices(uint32_t primitive) { return 3 + (primitive & 1); }
DS3DI_INLINE bool ds3di_is_strip(uint32_t primitive) { return primitive >= DS3DI_TRIANGLE_STRIP; }

/* A polygon is sorted as translucent if its alpha is from 1 to 30, or its texture's format is A3I5 or A5I3. */
DS3DI_INLINE void ds3di_choose_group(ds3d_geometry *gx)
{
    const uint32_t formats_with_alpha = 1U << DS3DI_TEXTURE_A3I5 | 1U << DS3DI_TEXTURE_A5I3;
    const uint32_t translucent =
        (ds3di_attr_alpha(gx->attributes) - 1 < 30) | (formats_with_alpha >> ds3di_tex_format(gx->teximage_param) & 1);
    gx->group_flag = translucent * DS3D_POLYGON_TRANSLUCENT;
}

DS3DI_INLINE void ds3di_set_texture(ds3d_geometry *gx, uint32_t parameter)
{
    gx->teximage_param = parameter;
    ds3di_set_texgen(&gx->matrices, ds3di_tex_coordinate_mode(parameter));
    ds3di_choose_group(gx);
}

DS3DI_NOINLINE void ds3di_set_attributes(ds3d_geometry *gx, uint32_t attributes)
{
    gx->attributes = attributes;
    ds3di_choose_group(gx);
    if (DS3DI_UNLIKELY(ds3di_attr_lights(attributes) != gx->lighting.enabled))
        ds3di_switch_lights(gx, ds3di_attr_lights(attributes));
}

DS3DI_INLINE void ds3di_begin_vertices(ds3d_geometry *gx, uint32_t parameter)
{
    ds3di_assembly *assembly = &gx->assembly;
    assembly->shape = assembly->primitive = parameter & 3;
    assembly->missing = ds3di_primitive_vertices(assembly->primitive);
    assembly->linked = false;
    if (gx->pending_attributes != gx->attributes)
        ds3di_set_attributes(gx, gx->pending_attributes);
}

/* A *topology* is what differs between the shapes, and between the places in the ring at which a polygon can end. */
typedef struct {
    uint8_t offsets[4];      /* where each vertex is in the ring, in bytes */
    uint16_t shared_next[2]; /* the vertices that the next polygon of a strip shares */
    uint8_t count;           /* 3 or 4 vertices */
    uint8_t next_missing;    /* how many more the next polygon needs */
    uint8_t next_shape;
    bool strip;
    uint8_t unused[4]; /* to 16 bytes */
} ds3di_topology;

/* A shape's four topologies, from the *age* of each vertex: 1 for the newest, 2 for the one before, and so on. */
/* clang-format off */
#define DS3DI_OFFSET(next, age) ((4 + (next) - (age)) % 4 * sizeof(ds3di_clip_vertex))
#define DS3DI_RING(n, a, b, c, d, ...) \
    {{DS3DI_OFFSET(n, a), DS3DI_OFFSET(n, b), DS3DI_OFFSET(n, c), DS3DI_OFFSET(n, d)}, __VA_ARGS__, {0}}
#define DS3DI_SHAPE(a, b, c, d, ...) \
    DS3DI_RING(0, a, b, c, d, __VA_ARGS__), DS3DI_RING(1, a, b, c, d, __VA_ARGS__), \
    DS3DI_RING(2, a, b, c, d, __VA_ARGS__), DS3DI_RING(3, a, b, c, d, __VA_ARGS__)

/* By 4 * shape + the ring's next index. A triangle repeats its last vertex. */
static const ds3di_topology ds3di_topologies[20] = {
    DS3DI_SHAPE(3, 2, 1, 1, {0, 0}, 3, 3, DS3DI_TRIANGLES, false),
    DS3DI_SHAPE(4, 3, 2, 1, {0, 0}, 4, 4, DS3DI_QUADS, false),
    DS3DI_SHAPE(3, 2, 1, 1, {2, 1}, 3, 1, DS3DI_ODD_TRIANGLE, true),
    DS3DI_SHAPE(4, 3, 1, 2, {3, 2}, 4, 2, DS3DI_QUAD_STRIP, true),
    DS3DI_SHAPE(2, 3, 1, 1, {0, 2}, 3, 1, DS3DI_TRIANGLE_STRIP, true),
};
/* clang-format on */

DS3DI_INLINE void ds3di_find_vertices(const ds3di_assembly *assembly, const ds3di_topology *topology,
                                      const ds3di_clip_vertex **vertices)
{
    DS3DI_UNROLL
    for (size_t i = 0; i < 4; i++)
        vertices[i] = (const ds3di_clip_vertex *)(const void *)((const char *)assembly->recent + topology->offsets[i]);
}

/* The age of a vertex in the ring. */
static uint32_t ds3di_vertex_age(const ds3di_assembly *assembly, const ds3di_clip_vertex *vertex)
{
    return (assembly->submitted - 1 - (uint32_t)(vertex - assembly->recent)) % 4 + 1;
}

/* Finds the polygon that is complete, and starts the next. */
DS3DI_INLINE const ds3di_topology *ds3di_take_polygon(ds3di_assembly *assembly, const ds3di_clip_vertex **vertices)
{
    const ds3di_topology *topology = &ds3di_topologies[4 * assembly->shape + assembly->submitted % 4];
    ds3di_find_vertices(assembly, topology, vertices);
    assembly->missing = topology->next_missing;
    assembly->shape = topology->next_shape;
    return topology;
}

#endif
