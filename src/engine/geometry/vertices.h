/* Texture coordinates, vertices, and their assembly into polygons (geometry.md, sections of those names). commands.h
 * passes in the parameters of TEXCOORD, NORMAL, BEGIN_VTXS and the vertex commands. Clip-space vertices come out, in
 * the ring of ds3di_assembly, from which finish.h takes each complete polygon. */
#ifndef DS3DI_GEOMETRY_VERTICES_H
#define DS3DI_GEOMETRY_VERTICES_H

#include "kernels.h"
#include "lighting.h"
#include "matrices.h"

/* ---- Texture coordinates ---- */

enum { DS3DI_TEXGEN_NONE, DS3DI_TEXGEN_TEXCOORD, DS3DI_TEXGEN_NORMAL, DS3DI_TEXGEN_VERTEX };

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
    if (DS3DI_UNLIKELY(gx->matrices.moves_texcoords) &&
        ds3di_tex_coordinate_mode(gx->teximage_param) == DS3DI_TEXGEN_TEXCOORD)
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
    if (DS3DI_UNLIKELY(ds3di_tex_coordinate_mode(gx->teximage_param) == DS3DI_TEXGEN_NORMAL))
        gx->texcoord =
            ds3di_generate_texcoord(gx, ds3di_vec10(normal, 0), ds3di_vec10(normal, 1), ds3di_vec10(normal, 2), 21);
    gx->color = DS3DI_UNLIT | normal;
}

/* ---- Vertices ---- */

/* Only the low 16 bits of `z` count. */
DS3DI_INLINE ds3di_position ds3di_make_position(uint32_t xy, uint32_t z)
{
    const ds3di_position position = {xy, z & 0xFFFF};
    return position;
}

/* VTX_10's position: each 10-bit value times 64. */
DS3DI_INLINE ds3di_position ds3di_position_10(uint32_t parameter)
{
    return ds3di_make_position(ds3di_bits(parameter, 0, 10) << 6 | ds3di_bits(parameter, 10, 10) << 22,
                               ds3di_bits(parameter, 20, 10) << 6);
}

/* VTX_DIFF's position: each 10-bit value is added, and the sum wraps to 16 bits. */
DS3DI_INLINE ds3di_position ds3di_moved_position(ds3di_position from, uint32_t parameter)
{
    return ds3di_make_position(ds3di_halves(from.xy + (uint32_t)ds3di_vec10(parameter, 0),
                                            (from.xy >> 16) + (uint32_t)ds3di_vec10(parameter, 1)),
                               from.z + (uint32_t)ds3di_vec10(parameter, 2));
}

/* Whether the next vertex needs ds3di_add_any_vertex: to form the clip matrix, or to make texture coordinates. */
DS3DI_INLINE bool ds3di_vertex_needs_matrix_work(const ds3d_geometry *gx)
{
    return DS3DI_UNLIKELY(gx->matrices.clip_stale) ||
           DS3DI_UNLIKELY(ds3di_tex_coordinate_mode(gx->teximage_param) == DS3DI_TEXGEN_VERTEX);
}

/* Transforms a vertex into the ring. It goes field by field, since a wide load of what was just stored in parts
 * would stall the processor. */
DS3DI_INLINE ds3di_clip_vertex *ds3di_add_vertex(ds3d_geometry *gx, uint32_t xy, uint32_t z, uint32_t backend)
{
    ds3di_clip_vertex *vertex = &gx->assembly.recent[gx->assembly.submitted++ & 3];
    gx->position.xy = vertex->position.xy = xy;
    vertex->color = gx->color;
    DS3DI_DISPATCH(backend, ds3di_transform, vertex, &gx->matrices.clip, xy, z);
    gx->position.z = vertex->position.z = z;
    vertex->texcoord = gx->texcoord;
    return vertex;
}

DS3DI_NOINLINE void ds3di_add_any_vertex(ds3d_geometry *gx, uint32_t xy, uint32_t z)
{
    if (gx->matrices.clip_stale)
        ds3di_form_clip_matrix(gx);
    ds3di_clip_vertex *vertex = ds3di_add_vertex(gx, xy, z, gx->backend);
    if (ds3di_tex_coordinate_mode(gx->teximage_param) == DS3DI_TEXGEN_VERTEX)
        vertex->texcoord = ds3di_generate_texcoord(gx, ds3di_half(xy, 0), ds3di_half(xy, 1), ds3di_half(z, 0), 24);
}

/* Returns whether the vertex completes a polygon. */
DS3DI_INLINE bool ds3di_submit_vertex(ds3d_geometry *gx, ds3di_position position, uint32_t backend)
{
    if (ds3di_vertex_needs_matrix_work(gx))
        ds3di_add_any_vertex(gx, position.xy, position.z);
    else
        ds3di_add_vertex(gx, position.xy, position.z, backend);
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

DS3DI_NOINLINE void ds3di_begin_vertices(ds3d_geometry *gx, uint32_t parameter)
{
    ds3di_assembly *assembly = &gx->assembly;
    if (ds3di_attr_lights(gx->pending_attributes) != gx->lighting.enabled)
        ds3di_resolve_lighting(gx);
    assembly->primitive = parameter & 3;
    assembly->missing = ds3di_primitive_vertices(assembly->primitive);
    assembly->odd = false;
    assembly->linked = false;
    gx->attributes = gx->pending_attributes;
    ds3di_choose_group(gx);
    ds3di_set_lighting_input(&gx->lighting, &gx->lighting.enabled, ds3di_attr_lights(gx->attributes));
}

/* A *topology* is what differs between the primitive types, and between the even and the odd triangles of a strip. */
typedef struct {
    uint8_t offsets[4][4];   /* [the ring's next index][vertex]: where that vertex is in the ring, in bytes */
    uint32_t count;          /* 3 or 4 vertices */
    uint32_t next_missing;   /* how many more the next polygon needs */
    uint16_t shared_next[2]; /* the vertices that the next polygon of a strip shares */
    bool strip, next_odd;
} ds3di_topology;

DS3DI_STATIC_ASSERT(ring_offsets_fit_bytes, 3 * sizeof(ds3di_clip_vertex) <= UINT8_MAX);

/* A topology's `offsets`, from the *age* of each vertex: 1 for the newest, 2 for the one before, and so on. */
/* clang-format off */
#define DS3DI_OFFSET(next, age) ((4 + (next) - (age)) % 4 * sizeof(ds3di_clip_vertex))
#define DS3DI_RING(n, a, b, c, d) {DS3DI_OFFSET(n, a), DS3DI_OFFSET(n, b), DS3DI_OFFSET(n, c), DS3DI_OFFSET(n, d)}
#define DS3DI_AGES(a, b, c, d) \
    {DS3DI_RING(0, a, b, c, d), DS3DI_RING(1, a, b, c, d), DS3DI_RING(2, a, b, c, d), DS3DI_RING(3, a, b, c, d)}
/* clang-format on */

/* A triangle repeats its last vertex. */
static const ds3di_topology ds3di_topologies[5] = {
    {DS3DI_AGES(3, 2, 1, 1), 3, 3, {0, 0}, false, false}, /* triangles */
    {DS3DI_AGES(4, 3, 2, 1), 4, 4, {0, 0}, false, false}, /* quads */
    {DS3DI_AGES(3, 2, 1, 1), 3, 1, {2, 1}, true, true},   /* triangle strip, even */
    {DS3DI_AGES(4, 3, 1, 2), 4, 2, {3, 2}, true, false},  /* quad strip */
    {DS3DI_AGES(2, 3, 1, 1), 3, 1, {0, 2}, true, false},  /* triangle strip, odd */
};

DS3DI_INLINE void ds3di_find_vertices(const ds3di_assembly *assembly, const ds3di_topology *topology,
                                      const ds3di_clip_vertex **vertices)
{
    const uint8_t *offsets = topology->offsets[assembly->submitted & 3];
    DS3DI_UNROLL
    for (size_t i = 0; i < 4; i++)
        vertices[i] = (const ds3di_clip_vertex *)(const void *)((const char *)assembly->recent + offsets[i]);
}

/* The age of a vertex in the ring. */
static uint32_t ds3di_vertex_age(const ds3di_assembly *assembly, const ds3di_clip_vertex *vertex)
{
    return (assembly->submitted - 1 - (uint32_t)(vertex - assembly->recent)) % 4 + 1;
}

/* Finds the polygon that is complete, and starts the next. */
DS3DI_INLINE const ds3di_topology *ds3di_take_polygon(ds3di_assembly *assembly, const ds3di_clip_vertex **vertices)
{
    const ds3di_topology *topology = &ds3di_topologies[assembly->primitive + 2U * assembly->odd];
    ds3di_find_vertices(assembly, topology, vertices);
    assembly->missing = topology->next_missing;
    assembly->odd = topology->next_odd;
    return topology;
}

#endif
