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
    if (ds3di_tex_coordinate_mode(gx->teximage_param) == DS3DI_TEXGEN_TEXCOORD)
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
    if (ds3di_tex_coordinate_mode(gx->teximage_param) == DS3DI_TEXGEN_NORMAL)
        gx->texcoord =
            ds3di_generate_texcoord(gx, ds3di_vec10(normal, 0), ds3di_vec10(normal, 1), ds3di_vec10(normal, 2), 21);
    gx->color = DS3DI_UNLIT;
    gx->normal = normal;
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

DS3DI_INLINE void ds3di_transform_position(ds3d_geometry *gx, ds3di_corner *corner, ds3di_position position)
{
    if (DS3DI_UNLIKELY(gx->matrices.clip_stale))
        ds3di_form_clip_matrix(gx);
    DS3DI_DISPATCH(gx->backend, ds3di_transform, corner, &gx->matrices.clip, position.xy, position.z);
}

/* Returns whether the vertex completes a polygon. */
DS3DI_INLINE bool ds3di_submit_vertex(ds3d_geometry *gx, ds3di_position position)
{
    ds3di_corner *corner = &gx->assembly.recent[gx->assembly.submitted++ & 3];
    gx->position = corner->position = position;
    corner->color = (uint16_t)gx->color;
    corner->normal = gx->normal;
    corner->texcoord = gx->texcoord;
    if (DS3DI_UNLIKELY(ds3di_tex_coordinate_mode(gx->teximage_param) == DS3DI_TEXGEN_VERTEX))
        corner->texcoord = ds3di_generate_texcoord(gx, ds3di_half(position.xy, 0), ds3di_half(position.xy, 1),
                                                   ds3di_half(position.z, 0), 24);
    ds3di_transform_position(gx, corner, position);
    return --gx->assembly.missing == 0;
}

/* ---- Assembly ---- */

DS3DI_INLINE uint32_t ds3di_primitive_corners(uint32_t primitive) { return 3 + (primitive & 1); }
DS3DI_INLINE bool ds3di_is_strip(uint32_t primitive) { return primitive >= DS3DI_TRIANGLE_STRIP; }

static void ds3di_begin_vertices(ds3d_geometry *gx, uint32_t parameter)
{
    ds3di_assembly *assembly = &gx->assembly;
    if (ds3di_attr_lights(gx->pending_attributes) != gx->lighting.enabled)
        ds3di_settle_lighting(gx);
    assembly->primitive = parameter & 3;
    assembly->missing = ds3di_primitive_corners(assembly->primitive);
    assembly->odd = false;
    assembly->linked = false;
    gx->attributes = gx->pending_attributes;
    ds3di_set_lighting_input(&gx->lighting, &gx->lighting.enabled, ds3di_attr_lights(gx->attributes));
}

/* What differs between the primitive types, and between the even and the odd triangles of a strip. */
typedef struct {
    uint8_t ages[4];      /* of each corner: 1 is the newest vertex. A triangle repeats its last. */
    uint8_t handed_on[2]; /* the corners that the next polygon of a strip shares */
    uint8_t next_missing;
    bool next_odd;
} ds3di_polygon_shape;

DS3DI_INLINE const ds3di_polygon_shape *ds3di_next_shape(const ds3di_assembly *assembly)
{
    static const ds3di_polygon_shape shapes[5] = {
        {{3, 2, 1, 1}, {0, 0}, 3, false}, /* triangles */
        {{4, 3, 2, 1}, {0, 0}, 4, false}, /* quads */
        {{3, 2, 1, 1}, {2, 1}, 1, true},  /* triangle strip, even */
        {{4, 3, 1, 2}, {3, 2}, 2, false}, /* quad strip */
        {{2, 3, 1, 1}, {0, 2}, 1, false}, /* triangle strip, odd */
    };
    return &shapes[assembly->primitive + 2U * assembly->odd];
}

DS3DI_INLINE const ds3di_corner *ds3di_recent_corner(const ds3di_assembly *assembly, uint32_t age)
{
    return &assembly->recent[(assembly->submitted - age) & 3];
}
