/* Decides, while an enlarged frame is planned, each polygon's style and where its vertices stand. ../setup/plan.h
 * calls ds3di_snap_vertices for the frame, and then ds3di_find_enlarged_rows for each polygon. */
#ifndef DS3DI_RENDER_ENLARGED_STYLES_H
#define DS3DI_RENDER_ENLARGED_STYLES_H

#include "fill_polygons.h"

/* The bits of a packed position that are not fractions of a native pixel. */
#define DS3DI_WHOLE_POSITION 0xFF80FF80U

DS3DI_INLINE uint32_t ds3di_packed_position(const ds3d_vertex *vertex) { return vertex->x | (uint32_t)vertex->y << 16; }

/* Equal but for the rounding of a clipped edge. */
DS3DI_INLINE bool ds3di_aligned(int32_t a, int32_t b)
{
    return a >> DS3D_SUBPIXEL_BITS == b >> DS3D_SUBPIXEL_BITS && ds3di_distance(a, b) <= 8;
}

/* Whether three vertices, in this order, make a right angle along the screen's axes. */
static bool ds3di_square_corner(const ds3d_vertex *a, const ds3d_vertex *corner, const ds3d_vertex *b)
{
    const bool across_then_down = ds3di_aligned(a->y, corner->y) && ds3di_aligned(corner->x, b->x);
    const bool down_then_across = ds3di_aligned(a->x, corner->x) && ds3di_aligned(corner->y, b->y);
    return (across_then_down || down_then_across) && ds3di_vertex_x(a) != ds3di_vertex_x(b) &&
           ds3di_vertex_y(a) != ds3di_vertex_y(b);
}

/* Whether a box's diagonal shows one texel for each pixel, give or take one. */
static bool ds3di_texel_for_pixel(const ds3d_vertex *a, const ds3d_vertex *b)
{
    const int32_t width = 16 * ds3di_distance(ds3di_vertex_x(a), ds3di_vertex_x(b));
    const int32_t height = 16 * ds3di_distance(ds3di_vertex_y(a), ds3di_vertex_y(b));
    return ds3di_distance(width, ds3di_distance(a->s, b->s)) <= 16 &&
           ds3di_distance(height, ds3di_distance(a->t, b->t)) <= 16;
}

/* A *sprite* is a textured box along the screen's axes, or half of one, at one depth. It is drawn either
 * orthographically, so that w is a power of two, or texel for pixel. A billboard in a 3D scene is neither, and keeps
 * moving smoothly. */
static bool ds3di_is_sprite(const ds3d_vertex *v, uint32_t count)
{
    const ds3d_vertex *from = NULL, *to = NULL;
    uint32_t corners = 0;

    if (count != 3 && count != 4)
        return false;
    for (uint32_t k = 1; k < count; k++)
        if (v[k].w != v[0].w || v[k].depth != v[0].depth || (count == 3 && v[k].color != v[0].color))
            return false;
    for (uint32_t k = 0; k < count; k++) {
        if (ds3di_square_corner(&v[k], &v[(k + 1) % count], &v[(k + 2) % count])) {
            from = &v[k];
            to = &v[(k + 2) % count];
            corners++;
        }
    }
    return corners == (count == 3 ? 1U : 4U) && ((v[0].w & (v[0].w - 1)) == 0 || ds3di_texel_for_pixel(from, to));
}

/* The console draws a polygon with no area as a line or a dot. */
static bool ds3di_has_no_area(const uint32_t *positions, uint32_t count)
{
    int64_t along[2] = {0, 0};

    for (uint32_t k = 1; k < count; k++) {
        const int64_t dx = (int64_t)(positions[k] & 0xFFFF) - (positions[0] & 0xFFFF);
        const int64_t dy = (int64_t)(positions[k] >> 16) - (positions[0] >> 16);
        if (dx * along[1] != dy * along[0])
            return false;
        if (dx != 0 || dy != 0) {
            along[0] = dx;
            along[1] = dy;
        }
    }
    return true;
}

/* The entry of the hash set that holds a position, or the free one where it would go. A free entry is all ones. */
static uint32_t *ds3di_find_sprite_vertex(ds3di_enlargement *enlarged, uint32_t position)
{
    uint32_t at = ds3di_hash_words(position, 0, 14);
    while (enlarged->sprite_vertices[at] != UINT32_MAX && enlarged->sprite_vertices[at] != position)
        at = (at + 1) % DS3DI_SPRITE_VERTICES;
    return &enlarged->sprite_vertices[at];
}

/* Gives each polygon the sprite or the smooth style, and collects the sprites' vertices. Returns whether there are
 * any. */
static bool ds3di_find_sprites(ds3d_renderer *renderer)
{
    ds3di_enlargement *enlarged = renderer->enlarged;
    bool any = false;

    for (uint32_t index = 0; index < renderer->frame.polygon_count; index++) {
        const ds3d_polygon *polygon = &renderer->polygons[index];
        const ds3d_vertex *vertices = &renderer->vertices[polygon->first_vertex];
        const bool sprite = ds3di_texturing(&renderer->frame.registers) &&
                            ds3di_tex_format(polygon->texture) != DS3DI_TEXTURE_NONE &&
                            !ds3di_wireframe(polygon->attributes) && ds3di_is_sprite(vertices, polygon->vertex_count);

        enlarged->styles[index] = sprite ? DS3DI_STYLE_SPRITE : DS3DI_STYLE_SMOOTH;
        if (sprite && !any)
            memset(enlarged->sprite_vertices, 0xFF, sizeof enlarged->sprite_vertices);
        any |= sprite;
        for (uint32_t k = 0; sprite && k < polygon->vertex_count; k++)
            *ds3di_find_sprite_vertex(enlarged, ds3di_packed_position(&vertices[k])) =
                ds3di_packed_position(&vertices[k]);
    }
    return any;
}

/* A sprite goes back to the whole pixels that the console gives it. So does every vertex that it shares with another
 * polygon, or a crack would open between them. */
static void ds3di_snap_vertices(ds3d_renderer *renderer)
{
    ds3di_enlargement *enlarged = renderer->enlarged;
    const bool any_sprite = ds3di_find_sprites(renderer), snaps_all = renderer->config.flags & DS3D_WHOLE_PIXELS;

    for (uint32_t k = 0; k < renderer->frame.vertex_count; k++) {
        const uint32_t position = ds3di_packed_position(&renderer->vertices[k]);
        const bool snaps = snaps_all || (any_sprite && *ds3di_find_sprite_vertex(enlarged, position) == position);
        enlarged->positions[k] = snaps ? position & DS3DI_WHOLE_POSITION : position;
    }
}

/* Settles a polygon's style, and finds the rows [first, end) on which it is active. */
static void ds3di_find_enlarged_rows(ds3d_renderer *renderer, uint32_t index, int32_t *first, int32_t *end)
{
    const ds3d_polygon *polygon = &renderer->polygons[index];
    const uint32_t *positions = renderer->enlarged->positions + polygon->first_vertex;
    uint8_t *style = &renderer->enlarged->styles[index];
    int32_t top = INT32_MAX, bottom = 0;

    if (ds3di_has_no_area(positions, polygon->vertex_count))
        *style = DS3DI_STYLE_LINE;
    else if (ds3di_wireframe(polygon->attributes))
        *style = DS3DI_STYLE_WIREFRAME;
    for (uint32_t k = 0; k < polygon->vertex_count; k++) {
        top = ds3di_min(top, ds3di_fine(renderer, positions[k] >> 16));
        bottom = ds3di_max(bottom, ds3di_fine(renderer, positions[k] >> 16));
    }

    const int32_t thickness = *style >= DS3DI_STYLE_LINE ? ds3di_native_pixel(renderer) : 0;
    *first = ds3di_max(ds3di_first_pixel(top - thickness), 0);
    *end = ds3di_min(ds3di_first_pixel(bottom + thickness), renderer->height);
}

#endif
