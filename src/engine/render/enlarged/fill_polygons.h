/* From a polygon of an enlarged frame to the outlines that are filled for it: one, or one for each edge of a
 * wireframe. Every back end calls ds3di_make_fill_polygon, and hands the result to segments.h. */
#ifndef DS3DI_RENDER_ENLARGED_FILL_POLYGONS_H
#define DS3DI_RENDER_ENLARGED_FILL_POLYGONS_H

#include "../common/polygon.h"
#include "../common/renderer.h"

DS3DI_INLINE int32_t ds3di_distance(int32_t a, int32_t b) { return a < b ? b - a : a - b; }

/* A frame's coordinate, in fine units. */
DS3DI_INLINE int32_t ds3di_fine(const ds3d_renderer *renderer, uint32_t coordinate)
{
    return (int32_t)(coordinate * renderer->config.scale * (DS3DI_FINE >> DS3D_SUBPIXEL_BITS));
}

/* The size of one of the console's pixels, in fine units. */
DS3DI_INLINE int32_t ds3di_native_pixel(const ds3d_renderer *renderer)
{
    return DS3DI_FINE * (int32_t)renderer->config.scale;
}

/* The first pixel whose centre is at or past a position. A pixel belongs to the polygon that holds its centre, so
 * polygons that share an edge leave no gap and do not overlap. */
DS3DI_INLINE int32_t ds3di_first_pixel(int32_t position) { return ds3di_shr(position + DS3DI_FINE / 2 - 1, 8); }
DS3DI_INLINE int32_t ds3di_pixel_center(int32_t pixel) { return pixel * DS3DI_FINE + DS3DI_FINE / 2; }

/* Takes a polygon's vertices as the fill polygon's points. A frame that is narrower than the picture is centred. */
static void ds3di_load_points(const ds3d_renderer *renderer, const ds3di_polygon_setup *setup, ds3di_fill_polygon *fill)
{
    const int32_t columns = (int32_t)renderer->config.extra_columns - (int32_t)renderer->frame.extra_columns;

    DS3DI_GIVEN(setup->vertex_count >= 2);
    fill->count = setup->vertex_count;
    fill->colors_vary = false;
    for (uint32_t k = 0; k < fill->count; k++) {
        const ds3d_vertex *vertex = &renderer->vertices[setup->first_vertex + k];
        const uint32_t position = renderer->enlarged->positions[setup->first_vertex + k];
        ds3di_point *point = &fill->points[k];

        point->at[0] = ds3di_fine(renderer, position & 0xFFFF) + columns * ds3di_native_pixel(renderer);
        point->at[1] = ds3di_fine(renderer, position >> 16);
        point->w = ds3di_max(vertex->w, 1) * 256;
        fill->colors_vary |= vertex->color != renderer->vertices[setup->first_vertex].color;
        point->z = (int32_t)vertex->depth;
        for (int c = DS3DI_RED; c <= DS3DI_BLUE; c++)
            point->value[c] = ds3di_vertex_channel(vertex, c) * 65536;
        point->value[DS3DI_S] = vertex->s * 65536;
        point->value[DS3DI_T] = vertex->t * 65536;
    }
}

/* The points with the least and the greatest position along an axis. */
static void ds3di_extremes(const ds3di_fill_polygon *fill, int axis, uint32_t *least, uint32_t *greatest)
{
    *least = *greatest = 0;
    for (uint32_t k = 1; k < fill->count; k++) {
        if (fill->points[k].at[axis] < fill->points[*least].at[axis])
            *least = k;
        if (fill->points[k].at[axis] > fill->points[*greatest].at[axis])
            *greatest = k;
    }
}

/* A polygon's greatest coordinate is usually the first texel of its neighbour in an atlas. The console stops a pixel
 * short of it, and an enlarged polygon stops a hair short. */
static void ds3di_keep_inside_atlas(ds3di_fill_polygon *fill)
{
    for (int c = DS3DI_S; c <= DS3DI_T; c++) {
        int32_t least = INT32_MAX, greatest = INT32_MIN;
        for (uint32_t k = 0; k < fill->count; k++) {
            least = ds3di_min(least, fill->points[k].value[c]);
            greatest = ds3di_max(greatest, fill->points[k].value[c]);
        }
        for (uint32_t k = 0; least < greatest && k < fill->count; k++)
            fill->points[k].value[c] -= fill->points[k].value[c] == greatest ? 256 : 0;
    }
}

/* ---- Sprites ---- */

/* Finds the box that a sprite fills, or half fills, and the values at its corners. `pixel` is a native pixel's size. */
static void ds3di_find_sprite_box(ds3di_fill_polygon *fill, int32_t pixel)
{
    uint32_t missing =
        0 ^ 1 ^ 2 ^ 3; /* XOR removes each corner that is there, and leaves the one that a triangle lacks */

    for (int axis = 0; axis < 2; axis++) {
        uint32_t least, greatest;
        ds3di_extremes(fill, axis, &least, &greatest);
        fill->sprite_origin[axis] = fill->points[least].at[axis] / pixel;
        fill->sprite_size[axis] = fill->points[greatest].at[axis] / pixel - fill->sprite_origin[axis];
    }
    for (uint32_t k = 0; k < fill->count; k++) {
        const ds3di_point *point = &fill->points[k];
        const uint32_t column = point->at[0] != fill->sprite_origin[0] * pixel,
                       row = point->at[1] != fill->sprite_origin[1] * pixel;
        for (int c = 0; c < DS3DI_VALUES; c++)
            fill->sprite_values[row][column][c] = point->value[c] / 65536;
        missing ^= 2 * row + column;
    }
    for (int c = 0; fill->count == 3 && c < DS3DI_VALUES; c++) {
        const uint32_t row = missing / 2, column = missing % 2;
        fill->sprite_values[row][column][c] = fill->sprite_values[row][!column][c] +
                                              fill->sprite_values[!row][column][c] -
                                              fill->sprite_values[!row][!column][c];
    }
}

/* For a sprite that a texture pack replaces, which is sampled smoothly. The console shows the whole of the texel at
 * the box's top left corner, so the coordinates move to where that texel begins. */
static void ds3di_align_sprite_to_texels(ds3di_fill_polygon *fill)
{
    for (int c = DS3DI_S; c <= DS3DI_T; c++) {
        const int32_t first = fill->sprite_values[0][0][c];
        const int32_t shift = (fill->sprite_values[1][1][c] < first ? 16 : 0) - (int32_t)((uint32_t)first % 16);
        for (uint32_t k = 0; k < fill->count; k++)
            fill->points[k].value[c] =
                ds3di_clamp(fill->points[k].value[c] / 65536 + shift, INT16_MIN, INT16_MAX) * 65536;
    }
}

/* ---- Lines ---- */

/* Replaces the outline by a quad that runs from its point a to its point b, and is one native pixel thick. */
static void ds3di_thicken_edge(ds3di_fill_polygon *fill, uint32_t a, uint32_t b, int32_t pixel)
{
    ds3di_point from = fill->points[a], to = fill->points[b];
    const int32_t lengths[2] = {ds3di_distance(from.at[0], to.at[0]), ds3di_distance(from.at[1], to.at[1])};
    const int along = lengths[1] > lengths[0], across = !along;
    uint32_t least, greatest;

    /* The console draws a line along an axis in the pixels after it, but keeps a wireframe's far side inside. */
    ds3di_extremes(fill, across, &least, &greatest);
    const int32_t limit = fill->points[greatest].at[across];
    const bool far_side =
        lengths[across] == 0 && from.at[across] == limit && limit - fill->points[least].at[across] >= pixel;
    const int32_t offset = far_side ? pixel : ds3di_min(lengths[across], pixel) / 2;

    if (lengths[along] < pixel) /* a dot */
        (from.at[along] < to.at[along] ? &to : &from)->at[along] += pixel - lengths[along];
    from.at[across] -= offset;
    to.at[across] -= offset;
    fill->points[0] = fill->points[3] = from;
    fill->points[1] = fill->points[2] = to;
    fill->points[2].at[across] += pixel;
    fill->points[3].at[across] += pixel;
    fill->count = 4;
}

/* The same for a polygon with no area, between its two ends. */
static void ds3di_thicken_line(ds3di_fill_polygon *fill, int32_t pixel)
{
    uint32_t least[2], greatest[2];

    for (int axis = 0; axis < 2; axis++)
        ds3di_extremes(fill, axis, &least[axis], &greatest[axis]);
    const int axis = least[0] == greatest[0];
    ds3di_thicken_edge(fill, least[axis], greatest[axis], pixel);
}

/* ---- A polygon's fill polygons ---- */

DS3DI_INLINE uint32_t ds3di_style_of(const ds3d_renderer *renderer, uint32_t number)
{
    return renderer->enlarged->styles[renderer->plan.polygon[number]];
}

DS3DI_INLINE uint32_t ds3di_fill_polygon_count(const ds3d_renderer *renderer, uint32_t number)
{
    return ds3di_style_of(renderer, number) == DS3DI_STYLE_WIREFRAME ? renderer->plan.setups[number].vertex_count : 1;
}

/* Makes fill polygon `which` of the polygon with this number, with both walkers at its top. */
static void ds3di_make_fill_polygon(const ds3d_renderer *renderer, uint32_t number, uint32_t which,
                                    ds3di_fill_polygon *fill)
{
    const ds3di_polygon_setup *setup = &renderer->plan.setups[number];
    const ds3di_material *material = &renderer->plan.materials[setup->material];
    const uint32_t style = ds3di_style_of(renderer, number);
    const int32_t pixel = ds3di_native_pixel(renderer);
    uint32_t top_vertex, lowest;

    ds3di_load_points(renderer, setup, fill);
    fill->textured = material->texture != 0;
    fill->is_line = style >= DS3DI_STYLE_LINE;
    fill->is_sprite =
        style == DS3DI_STYLE_SPRITE && !renderer->enlarged->packs.replacements[setup->material].picture.rgba;
    fill->smooths_edges = ds3di_antialiasing(&renderer->frame.registers) && material->kind == DS3DI_KIND_ORDINARY &&
                          ds3di_polygon_alpha(material->attr) == 31;
    if (style == DS3DI_STYLE_SPRITE)
        ds3di_find_sprite_box(fill, pixel);
    if (style == DS3DI_STYLE_SPRITE && !fill->is_sprite)
        ds3di_align_sprite_to_texels(fill);
    if (material->texture)
        ds3di_keep_inside_atlas(fill);
    if (style == DS3DI_STYLE_LINE)
        ds3di_thicken_line(fill, pixel);
    if (style == DS3DI_STYLE_WIREFRAME)
        ds3di_thicken_edge(fill, which, (which + 1) % fill->count, pixel);

    ds3di_extremes(fill, 1, &top_vertex, &lowest);
    fill->top = fill->points[top_vertex].at[1];
    fill->bottom = fill->points[lowest].at[1];
    for (int chain = 0; chain < 2; chain++) {
        fill->walkers[chain].b = top_vertex;
        fill->walkers[chain].bottom = fill->top;
    }
}

#endif
