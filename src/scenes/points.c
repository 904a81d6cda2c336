/* A rotating 6 x 6 x 6 cube of points. The DS has no point primitive: a point is a triangle with three equal vertices.
 * A sprite that faces the eye gives each one a glow. */
#include "shapes.h"

enum { SIDE = 6, SPACING = ONE / 2, GLOW_ADDRESS = 0 };

static void set_up(const scene_host *host)
{
    host->write(host->user, GX_DISP3DCNT, TEXTURES_ON | BLENDING_ON);
    host->write(host->user, GX_CLEAR_COLOR, RGB(1, 1, 4) | 31 << 16);
    upload_glow(host, GLOW_ADDRESS);
}

static void draw_point(ds3d_g3 *g3)
{
    unbind_texture(g3);
    ds3d_g3_polygon_attr(g3, 0, DS3D_G3_MODULATE, DS3D_G3_CULL_NONE, 0, 31, DS3D_G3_KEEP_DOTS);
    ds3d_g3_begin(g3, DS3D_G3_TRIANGLES);
    ds3d_g3_color(g3, WHITE);
    ds3d_g3_vertex10(g3, 0, 0, 0);
    ds3d_g3_vertex_diff(g3, 0, 0, 0);
    ds3d_g3_vertex_diff(g3, 0, 0, 0);
    ds3d_g3_end(g3);
}

/* Translucent polygons with one ID do not blend with each other, so the IDs differ. */
static void draw_glow(ds3d_g3 *g3, uint16_t color, unsigned id)
{
    bind_glow(g3, GLOW_ADDRESS);
    ds3d_g3_polygon_attr(g3, 0, DS3D_G3_MODULATE, DS3D_G3_CULL_NONE, id, 31, 0);
    ds3d_g3_color(g3, color);
    ds3d_g3_translate(g3, 0, 0, FX(-0.02));
    draw_sprite(g3, FX(0.17), FX(0.17), GLOW_SIZE * ONE, GLOW_SIZE * ONE);
}

static int32_t coordinate(int step) { return (2 * step + 1 - SIDE) * SPACING / 2; }

static void draw(ds3d_g3 *g3, int32_t phase)
{
    static const int32_t eye[3] = {0, 0, FX(7.4)}, target[3] = {0, FX(-0.15), 0}, up[3] = {0, ONE, 0};
    const int32_t yaw = DEGREES(22) + phase, pitch = DEGREES(30) + swing(phase, DEGREES(8));

    ds3d_g3_viewport(g3, 0, 0, 255, 191);
    ds3d_g3_perspective(g3, DEGREES(34), SCREEN_ASPECT, FX(0.5), FX(40));
    ds3d_g3_look_at(g3, eye, target, up);
    ds3d_g3_rotate_x(g3, pitch);
    ds3d_g3_rotate_y(g3, yaw);
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const int x = i % SIDE, y = i / SIDE % SIDE, z = i / (SIDE * SIDE);
        ds3d_g3_push(g3);
        ds3d_g3_translate(g3, coordinate(x), coordinate(y), coordinate(z));
        draw_point(g3);
        ds3d_g3_rotate_y(g3, -yaw);
        ds3d_g3_rotate_x(g3, -pitch);
        draw_glow(g3, RGB(6 + 5 * x, 6 + 5 * y, 6 + 5 * z), (unsigned)i % 64);
        ds3d_g3_pop(g3, 1);
    }
    ds3d_g3_swap_buffers(g3, 0);
}

const scene scene_points = {"points", "a rotating 6x6x6 cube of points", set_up, draw};
