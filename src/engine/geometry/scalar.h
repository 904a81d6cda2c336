/* The kernels of the geometry engine in plain C, as geometry.md gives their formulas. They are the scalar back end, and
 * the standard that kernels.inc.h must equal. This folder's other files call them through DS3DI_DISPATCH.
 *
 *     multiply     a command's operand and a matrix -> their product
 *     form_clip    the position and projection matrices -> the clip matrix
 *     transform    a position and the clip matrix -> clip coordinates
 *     classify     four clip-space vertices -> their outcodes
 *     light        the normals of four vertices -> their colours
 *     project      four clip-space vertices -> four ds3d_vertex */
#ifndef DS3DI_GEOMETRY_SCALAR_H
#define DS3DI_GEOMETRY_SCALAR_H

#include "../base/fields.h"
#include "types.h"

/* ---- Matrices ---- */

static const ds3di_matrix ds3di_identity = {
    {DS3DI_ONE, 0, 0, 0, 0, DS3DI_ONE, 0, 0, 0, 0, DS3DI_ONE, 0, 0, 0, 0, DS3DI_ONE}};

/* The elements that a multiplying command gives, row by row. The rest are those of the identity. */
static void ds3di_fill_operand(ds3di_matrix *matrix, uint32_t code, const int32_t *elements)
{
    const int columns = code == DS3DI_MTX_MULT_4X4 ? 4 : 3, first_row = code == DS3DI_MTX_TRANS ? 3 : 0;
    *matrix = ds3di_identity;
    for (int i = 0; i < ds3di_parameter_counts[code]; i++)
        matrix->at[code == DS3DI_MTX_SCALE ? 5 * i : 4 * (first_row + i / columns) + i % columns] = elements[i];
}

/* One element of a row times a matrix. The sum is shifted once, and wraps. */
DS3DI_INLINE int32_t ds3di_row_product(const int32_t *row, const ds3di_matrix *matrix, size_t column)
{
    uint64_t sum = 0;
    for (size_t k = 0; k < 4; k++)
        sum += (uint64_t)((int64_t)row[k] * matrix->at[4 * k + column]);
    return ds3di_s32((uint32_t)(sum >> 12));
}

/* out = operand x matrix. The two may be the same. */
static void ds3di_multiply_scalar(ds3di_matrix *out, const ds3di_matrix *matrix, uint32_t code, const int32_t *elements)
{
    const ds3di_matrix old = *matrix;
    ds3di_matrix left;
    ds3di_fill_operand(&left, code, elements);
    for (size_t i = 0; i < 16; i++)
        out->at[i] = ds3di_row_product(&left.at[i / 4 * 4], &old, i % 4);
}

/* Returns whether this back end's transform can take the result. The scalar one takes any. */
static bool ds3di_form_clip_scalar(ds3di_matrices *matrices)
{
    ds3di_multiply_scalar(&matrices->clip, &matrices->current[DS3DI_MTX_PROJECTION], DS3DI_MTX_MULT_4X4,
                          matrices->current[DS3DI_MTX_POSITION].at);
    return true;
}

DS3DI_NOINLINE void ds3di_transform_scalar(int32_t *clip, const ds3di_matrices *matrices, ds3di_position position)
{
    const int32_t point[4] = {ds3di_coordinate(position, 0), ds3di_coordinate(position, 1),
                              ds3di_coordinate(position, 2), DS3DI_ONE};
    for (size_t c = 0; c < 4; c++)
        clip[c] = ds3di_row_product(point, &matrices->clip, c);
}

/* ---- Outcodes ---- */

DS3DI_INLINE uint32_t ds3di_plane_mask(int plane) { return 1U << 4 * plane; }

/* The outcode's two bits for one axis: that of `plane` if the value is too high, and the next if it is too low. */
DS3DI_INLINE uint32_t ds3di_axis_outcode(int plane, int32_t value, int32_t low, int32_t high)
{
    return ds3di_plane_mask(plane) * (value > high) | ds3di_plane_mask(plane + 1) * (value < low);
}

/* -w <= value <= w, for a w from 1 to DS3DI_MAX_W. */
DS3DI_INLINE bool ds3di_is_within(int32_t value, uint32_t w) { return (uint32_t)value + w <= 2 * w; }

DS3DI_INLINE uint32_t ds3di_find_outcode(const int32_t *clip)
{
    const int32_t w = clip[3], minus_w = ds3di_s32(0 - (uint32_t)w);
    if ((uint32_t)w - 1 < DS3DI_MAX_W && ds3di_is_within(clip[0], (uint32_t)w) &&
        ds3di_is_within(clip[1], (uint32_t)w) && ds3di_is_within(clip[2], (uint32_t)w))
        return 0;
    return ds3di_axis_outcode(DS3DI_PLANE_FAR, clip[2], minus_w, w) |
           ds3di_axis_outcode(DS3DI_PLANE_TOP, clip[1], minus_w, w) |
           ds3di_axis_outcode(DS3DI_PLANE_RIGHT, clip[0], minus_w, w) |
           ds3di_axis_outcode(DS3DI_W_TOO_LARGE, w, 1, DS3DI_MAX_W);
}

DS3DI_NOINLINE uint32_t ds3di_classify_scalar(const ds3di_clip_vertex *const *vertices)
{
    uint32_t outcodes = 0;
    for (int i = 0; i < 4; i++)
        outcodes |= ds3di_find_outcode(vertices[i]->clip) << i;
    return outcodes;
}

/* ---- Lighting ---- */

/* One column of a three-component vector times a matrix, not yet shifted. */
DS3DI_INLINE uint64_t ds3di_dot3(int64_t x, int64_t y, int64_t z, const ds3di_matrix *matrix, int column)
{
    return (uint64_t)(x * matrix->at[column] + y * matrix->at[4 + column] + z * matrix->at[8 + column]);
}

/* One column of a vector of three 10-bit values times a matrix, not yet shifted: geometry.md's turn(p)[c]. */
DS3DI_INLINE uint64_t ds3di_direction_product(uint32_t parameter, const ds3di_matrix *matrix, int column)
{
    return ds3di_dot3(ds3di_vec10(parameter, 0), ds3di_vec10(parameter, 1), ds3di_vec10(parameter, 2), matrix, column);
}

/* The specular level, from 0 to 511: g in geometry.md, NORMAL. */
static int32_t ds3di_gloss_level(int32_t incidence, int32_t normal_z, int32_t specular_factor)
{
    const int32_t sum = ds3di_signed((uint32_t)(incidence + normal_z), 11);
    const int32_t q = sum * sum >> 10 & 1023;
    const int32_t e = ds3di_shr(q * specular_factor, 8) - 512;
    return e < 0 ? 0 : ds3di_clamp(ds3di_signed((uint32_t)e, 14), 0, 511);
}

/* Adds one light's share to the sums of red, green and blue, which have 14 fraction bits. */
static void ds3di_add_light(uint32_t *sums, const ds3di_lighting *lighting, int light, const int32_t *normal)
{
    int32_t incidence = 0;
    uint32_t level = 0, gloss = 0;
    for (int c = 0; c < 3; c++)
        incidence += ds3di_shr(lighting->direction[light][c] * normal[c], 9);
    if (incidence > 0) {
        level = (uint32_t)ds3di_signed((uint32_t)incidence, 11);
        gloss = (uint32_t)ds3di_gloss_level(incidence, normal[2], lighting->specular_factor[light]);
    }
    if (lighting->uses_shininess)
        gloss = 2U * lighting->shininess[gloss >> 2];

    for (int c = 0; c < 3; c++) {
        const uint32_t color = ds3di_rgb555_channel(lighting->color[light], c);
        sums[c] += ds3di_bits(ds3di_rgb555_channel(lighting->diffuse, c) * color * level, 0, 20);
        sums[c] +=
            (ds3di_rgb555_channel(lighting->specular, c) * gloss + ds3di_rgb555_channel(lighting->ambient, c) * 512) *
            color;
    }
}

/* The colour that NORMAL gives. */
static uint32_t ds3di_lit_color(const ds3di_lighting *lighting, const ds3di_matrix *vector, uint32_t parameter)
{
    int32_t normal[3];
    uint32_t sums[3], color = 0;
    for (int c = 0; c < 3; c++) {
        normal[c] = ds3di_signed((uint32_t)(ds3di_direction_product(parameter, vector, c) >> 12), 11);
        sums[c] = ds3di_rgb555_channel(lighting->emission, c) << 14;
    }
    for (int light = 0; light < 4; light++)
        if (ds3di_bits(lighting->enabled, light, 1))
            ds3di_add_light(sums, lighting, light, normal);
    for (int c = 0; c < 3; c++)
        color |= (uint32_t)ds3di_min((int32_t)(sums[c] >> 14), 31) << 5 * c;
    return color;
}

/* Gives a colour to each of four vertices that is unlit. */
DS3DI_NOINLINE void ds3di_light_scalar(ds3di_clip_vertex *vertices, const ds3di_lighting *lighting,
                                       const ds3di_matrix *vector)
{
    for (int i = 0; i < 4; i++)
        if (vertices[i].color & DS3DI_UNLIT)
            vertices[i].color = ds3di_lit_color(lighting, vector, vertices[i].color);
}

/* ---- Projection ---- */

/* One screen coordinate with its fraction bits, before it wraps. `offset` is w + x or w - y. */
static uint32_t ds3di_screen_coordinate(uint32_t offset, uint32_t w, uint32_t origin, uint32_t size)
{
    const int halve = w > 0xFFFF;
    const uint32_t scaled = (offset >> halve) * size, divisor = 2 * (w >> halve);
    const uint32_t fraction = (scaled % divisor << DS3D_SUBPIXEL_BITS) / divisor;
    return (scaled / divisor + origin) << DS3D_SUBPIXEL_BITS | fraction;
}

/* The 24-bit depth in Z mode (geometry.md, 6. Storing). */
static uint32_t ds3di_z_depth(int32_t z, uint32_t w)
{
    const int64_t steps = w ? 32767 * ((int64_t)z + w) / (2 * (int64_t)w) : 16383;
    return (uint32_t)ds3di_clamp(ds3di_s32((uint32_t)steps * 512), 0, 0xFFFFFF);
}

static void ds3di_project_vertex(ds3d_vertex *out, const ds3di_clip_vertex *vertex, const ds3di_viewport *viewport,
                                 ds3di_depth_format format)
{
    const uint32_t w = (uint32_t)vertex->clip[3] & DS3DI_MAX_W;
    const int spare_bits = 24 - format.w_bits;
    uint32_t x = 0, y = 0;
    if (w) {
        x = ds3di_screen_coordinate(w + (uint32_t)vertex->clip[0], w, viewport->left, viewport->width);
        y = ds3di_screen_coordinate(w - (uint32_t)vertex->clip[1], w, viewport->top, viewport->height);
    }
    out->x = (uint16_t)ds3di_bits(x, 0, 9 + DS3D_SUBPIXEL_BITS);
    out->y = (uint16_t)ds3di_bits(y, 0, 8 + DS3D_SUBPIXEL_BITS);
    out->w = (uint16_t)(w << spare_bits >> 8);
    out->depth = format.w_depth ? (uint32_t)out->w << 8 >> spare_bits : ds3di_z_depth(vertex->clip[2], w);
    out->color = (uint16_t)vertex->color;
    out->s = (int16_t)ds3di_half(vertex->texcoord, 0);
    out->t = (int16_t)ds3di_half(vertex->texcoord, 1);
}

/* Makes the stored form of four vertices. */
DS3DI_NOINLINE void ds3di_project_scalar(ds3d_vertex *out, const ds3di_clip_vertex *const *vertices,
                                         const ds3di_viewport *viewport, ds3di_depth_format format)
{
    for (int i = 0; i < 4; i++)
        ds3di_project_vertex(&out[i], vertices[i], viewport, format);
}

#endif
