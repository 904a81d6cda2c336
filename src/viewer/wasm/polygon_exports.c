/* The exports that describe the polygons and textures of the frame in view. page/engine.js calls them. */
#include "viewer.h"

/* ---- Polygons ---- */

void EXPORT(drawn_polygon)(size_t index)
{
    put_object(page, NULL);
    describe_polygon(page, &viewer.frame, index, NULL);
    put_end(page);
}

void EXPORT(dropped_polygon)(inspect_index id)
{
    const inspect_polygon *polygon = &viewer.frame.list->polygons.at[id];

    put_object(page, NULL);
    describe_dropped(page, viewer.frame.list, polygon, NULL);
    put_text(page, "phrase", inspect_drop_phrase(polygon->drop_reason));
    put_end(page);
}

void EXPORT(costliest)(void) { describe_costliest(page, NULL, &viewer.frame, DESCRIBE_MOST_COSTS); }

int32_t EXPORT(shown_id)(size_t index) { return viewer.shown_ids[index]; }

/* The corners of a polygon of the picture, x and y in turn, in the console's pixels. */
void EXPORT(outline)(size_t index)
{
    const ds3d_polygon *polygon = &viewer.shown.polygons[index];

    put_array(page, NULL);
    for (size_t i = 0; i < polygon->vertex_count; i++) {
        put_fixed(page, NULL, viewer.shown.vertices[polygon->first_vertex + i].x, DS3D_SUBPIXEL_BITS);
        put_fixed(page, NULL, viewer.shown.vertices[polygon->first_vertex + i].y, DS3D_SUBPIXEL_BITS);
    }
    put_end(page);
}

/* Where a polygon's vertices fall before clipping, likewise; null for both if one is behind the eye. */
void EXPORT(source_corners)(inspect_index id)
{
    const inspect_polygon *polygon = &viewer.frame.list->polygons.at[id];
    const ds3d_inspection *state = &viewer.frame.list->states.at[polygon->state].engine;

    put_array(page, NULL);
    for (size_t i = 0; i < polygon->vertex_count; i++) {
        const int32_t *clip = polygon->vertices[i].source.clip;
        const int64_t w = clip[3];
        if (w <= 0) {
            put_null(page, NULL);
            put_null(page, NULL);
            continue;
        }
        put_fixed(page, NULL, (w + clip[0]) * state->viewport_width * 8 / w + 16 * state->viewport_left, 4);
        put_fixed(page, NULL, (w - clip[1]) * state->viewport_height * 8 / w + 16 * state->viewport_top, 4);
    }
    put_end(page);
}

/* ---- Textures ---- */

/* The same for all polygons with the same image: wrapping and the source of coordinates make no difference. */
double EXPORT(texture_key)(size_t index)
{
    enum { IMAGE_BITS = 0x3FF0FFFF };
    const ds3d_polygon *polygon = &viewer.frame.drawn.polygons[index];
    const gx_texture texture = gx_locate_texture(polygon->texture, polygon->palette);
    const uint64_t palette = texture.has_palette ? polygon->palette : 0;

    return texture.format ? (double)(palette << 32 | (polygon->texture & IMAGE_BITS)) : 0;
}

void EXPORT(texture_pixels)(size_t index, uint8_t *out, size_t size)
{
    const ds3d_polygon *polygon = &viewer.frame.drawn.polygons[index];
    ds3d_decode_texture(viewer.frame.vram, polygon->texture, polygon->palette, DS3D_FORMAT_RGBA8888, out, size);
}

uint64_t EXPORT(texture_hash)(size_t index)
{
    const ds3d_polygon *polygon = &viewer.frame.drawn.polygons[index];
    return ds3d_hash_texture(viewer.frame.vram, polygon->texture, polygon->palette);
}
