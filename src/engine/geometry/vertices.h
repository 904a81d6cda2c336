/* Texture coordinates, vertices, and their assembly into polygons (geometry.md, sections of those names). */

/* ---- Texture coordinates ---- */

enum { DS3DI_TEXGEN_NONE, DS3DI_TEXGEN_TEXCOORD, DS3DI_TEXGEN_NORMAL, DS3DI_TEXGEN_VERTEX };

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

DS3DI_INLINE ds3di_position ds3di_position_10(uint32_t parameter)
{
    return ds3di_make_position(ds3di_bits(parameter, 0, 10) << 6 | ds3di_bits(parameter, 10, 10) << 22,
                               ds3di_bits(parameter, 20, 10) << 6);
}

DS3DI_INLINE ds3di_position ds3di_moved_position(ds3di_position from, uint32_t parameter)
{
    return ds3di_make_position(ds3di_halves(from.xy + (uint32_t)ds3di_vec10(parameter, 0),
                                            (from.xy >> 16) + (uint32_t)ds3di_vec10(parameter, 1)),
                               from.z + (uint32_t)ds3di_vec10(parameter, 2));
}

/* Whether the next vertex needs more than ds3di_add_vertex. */
DS3DI_INLINE bool ds3di_vertex_is_unusual(const ds3d_geometry *gx)
{
    return DS3DI_UNLIKELY(gx->matrices.clip_stale) ||
           DS3DI_UNLIKELY(ds3di_tex_coordinate_mode(gx->teximage_param) == DS3DI_TEXGEN_VERTEX);
}

/* Field by field: a wide copy of what was just stored in parts would stall. */
DS3DI_INLINE ds3di_corner *ds3di_add_vertex(ds3d_geometry *gx, uint32_t xy, uint32_t z, uint32_t backend)
{
    ds3di_corner *corner = &gx->assembly.recent[gx->assembly.submitted++ & 3];
    gx->position.xy = corner->position.xy = xy;
    corner->color = gx->color;
    DS3DI_DISPATCH(backend, ds3di_transform, corner, &gx->matrices.clip, xy, z);
    gx->position.z = corner->position.z = z;
    corner->texcoord = gx->texcoord;
    return corner;
}

DS3DI_NOINLINE void ds3di_add_any_vertex(ds3d_geometry *gx, uint32_t xy, uint32_t z)
{
    if (gx->matrices.clip_stale)
        ds3di_form_clip_matrix(gx);
    ds3di_corner *corner = ds3di_add_vertex(gx, xy, z, gx->backend);
    if (ds3di_tex_coordinate_mode(gx->teximage_param) == DS3DI_TEXGEN_VERTEX)
        corner->texcoord = ds3di_generate_texcoord(gx, ds3di_half(xy, 0), ds3di_half(xy, 1), ds3di_half(z, 0), 24);
}

/* Returns whether the vertex completes a polygon. */
DS3DI_INLINE bool ds3di_submit_vertex(ds3d_geometry *gx, ds3di_position position, uint32_t backend)
{
    if (ds3di_vertex_is_unusual(gx))
        ds3di_add_any_vertex(gx, position.xy, position.z);
    else
        ds3di_add_vertex(gx, position.xy, position.z, backend);
    return --gx->assembly.missing == 0;
}

/* ---- Assembly ---- */

DS3DI_INLINE uint32_t ds3di_primitive_corners(uint32_t primitive) { return 3 + (primitive & 1); }
DS3DI_INLINE bool ds3di_is_strip(uint32_t primitive) { return primitive >= DS3DI_TRIANGLE_STRIP; }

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
        ds3di_settle_lighting(gx);
    assembly->primitive = parameter & 3;
    assembly->missing = ds3di_primitive_corners(assembly->primitive);
    assembly->odd = false;
    assembly->linked = false;
    gx->attributes = gx->pending_attributes;
    ds3di_choose_group(gx);
    ds3di_set_lighting_input(&gx->lighting, &gx->lighting.enabled, ds3di_attr_lights(gx->attributes));
}

/* What differs between the primitive types, and between the even and the odd triangles of a strip. */
typedef struct {
    uint8_t offsets[4][4]; /* of the corners within the ring, for each value of its next place */
    uint32_t count, next_missing;
    uint16_t handed_on[2]; /* the corners that the next polygon of a strip shares */
    bool strip, next_odd;
} ds3di_polygon_shape;

/* From the age of each corner: 1 is the newest vertex. */
/* clang-format off */
#define DS3DI_OFFSET(next, age) ((4 + (next) - (age)) % 4 * sizeof(ds3di_corner))
#define DS3DI_RING(n, a, b, c, d) {DS3DI_OFFSET(n, a), DS3DI_OFFSET(n, b), DS3DI_OFFSET(n, c), DS3DI_OFFSET(n, d)}
#define DS3DI_AGES(a, b, c, d) \
    {DS3DI_RING(0, a, b, c, d), DS3DI_RING(1, a, b, c, d), DS3DI_RING(2, a, b, c, d), DS3DI_RING(3, a, b, c, d)}
/* clang-format on */

/* A triangle repeats its last corner. */
static const ds3di_polygon_shape ds3di_shapes[5] = {
    {DS3DI_AGES(3, 2, 1, 1), 3, 3, {0, 0}, false, false}, /* triangles */
    {DS3DI_AGES(4, 3, 2, 1), 4, 4, {0, 0}, false, false}, /* quads */
    {DS3DI_AGES(3, 2, 1, 1), 3, 1, {2, 1}, true, true},   /* triangle strip, even */
    {DS3DI_AGES(4, 3, 1, 2), 4, 2, {3, 2}, true, false},  /* quad strip */
    {DS3DI_AGES(2, 3, 1, 1), 3, 1, {0, 2}, true, false},  /* triangle strip, odd */
};

DS3DI_INLINE void ds3di_find_corners(const ds3di_assembly *assembly, const ds3di_polygon_shape *shape,
                                     const ds3di_corner **corners)
{
    const uint8_t *offsets = shape->offsets[assembly->submitted & 3];
    DS3DI_UNROLL
    for (size_t i = 0; i < 4; i++)
        corners[i] = (const ds3di_corner *)(const void *)((const char *)assembly->recent + offsets[i]);
}

/* Finds the polygon that is complete, and starts the next. */
DS3DI_INLINE const ds3di_polygon_shape *ds3di_take_polygon(ds3di_assembly *assembly, const ds3di_corner **corners)
{
    const ds3di_polygon_shape *shape = &ds3di_shapes[assembly->primitive + 2U * assembly->odd];
    ds3di_find_corners(assembly, shape, corners);
    assembly->missing = shape->next_missing;
    assembly->odd = shape->next_odd;
    return shape;
}
