/* Sends the vertices of the solids that the scenes share. */
#include "shapes.h"

void push_extent(ds3d_g3 *g3, const extent *where)
{
    ds3d_g3_push(g3);
    ds3d_g3_translate(g3, where->center[0], where->center[1], where->center[2]);
    ds3d_g3_scale(g3, where->radius[0], where->radius[1], where->radius[2]);
}

void draw_box(ds3d_g3 *g3, const extent *where, int32_t texels)
{
    /* Each face's normal, and the directions that are right and up as seen from outside. */
    static const int32_t faces[6][3][3] = {
        {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, 1, 0}}, {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
        {{-1, 0, 0}, {0, 0, 1}, {0, 1, 0}}, {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},  {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
    };

    push_extent(g3, where);
    ds3d_g3_begin(g3, DS3D_G3_QUADS);
    for (int face = 0; face < 6; face++) {
        const int32_t *out = faces[face][0], *right = faces[face][1], *up = faces[face][2];
        ds3d_g3_normal(g3, out[0] * ONE, out[1] * ONE, out[2] * ONE);
        for (int corner = 0; corner < 4; corner++) {
            const int32_t x = corner == 1 || corner == 2 ? ONE : -ONE, y = corner < 2 ? -ONE : ONE;
            if (texels != 0)
                ds3d_g3_tex_coord(g3, x > 0 ? texels : 0, y > 0 ? 0 : texels);
            ds3d_g3_vertex10(g3, out[0] * ONE + right[0] * x + up[0] * y, out[1] * ONE + right[1] * x + up[1] * y,
                             out[2] * ONE + right[2] * x + up[2] * y);
        }
    }
    ds3d_g3_end(g3);
    ds3d_g3_pop(g3, 1);
}

void draw_sphere(ds3d_g3 *g3, const extent *where, int rings, sphere_shader *shader, const void *user)
{
    push_extent(g3, where);
    for (int ring = 0; ring < rings; ring++) {
        ds3d_g3_begin(g3, DS3D_G3_QUAD_STRIP);
        for (int i = 0; i < 4 * rings + 2; i++) {
            const int32_t down = (ring + i % 2) * (TURN / 2) / rings, around = i / 2 * (TURN / 2) / rings;
            const int32_t width = ds3d_g3_sin(down);
            const int32_t point[3] = {swing(around, width), ds3d_g3_cos(down), swing(around + TURN / 4, width)};
            if (shader)
                shader(g3, point, user);
            ds3d_g3_vertex(g3, point[0], point[1], point[2]);
        }
        ds3d_g3_end(g3);
    }
    ds3d_g3_pop(g3, 1);
}

void draw_sprite(ds3d_g3 *g3, int32_t half_width, int32_t half_height, int32_t s, int32_t t)
{
    ds3d_g3_begin(g3, DS3D_G3_QUADS);
    ds3d_g3_tex_coord(g3, 0, 0);
    ds3d_g3_vertex(g3, -half_width, half_height, 0);
    ds3d_g3_tex_coord(g3, 0, t);
    ds3d_g3_vertex_xy(g3, -half_width, -half_height);
    ds3d_g3_tex_coord(g3, s, t);
    ds3d_g3_vertex_xy(g3, half_width, -half_height);
    ds3d_g3_tex_coord(g3, s, 0);
    ds3d_g3_vertex_xy(g3, half_width, half_height);
    ds3d_g3_end(g3);
}

void draw_backdrop(ds3d_g3 *g3, uint16_t top, uint16_t bottom)
{
    ds3d_g3_matrix_mode(g3, DS3D_G3_PROJECTION);
    ds3d_g3_identity(g3);
    ds3d_g3_matrix_mode(g3, DS3D_G3_POSITION_VECTOR);
    ds3d_g3_identity(g3);
    unbind_texture(g3);
    ds3d_g3_polygon_attr(g3, 0, DS3D_G3_MODULATE, DS3D_G3_CULL_BACK, 63, 31, 0);
    ds3d_g3_begin(g3, DS3D_G3_QUADS);
    ds3d_g3_color(g3, top);
    ds3d_g3_vertex(g3, ONE, ONE, ONE - 1);
    ds3d_g3_vertex_xy(g3, -ONE, ONE);
    ds3d_g3_color(g3, bottom);
    ds3d_g3_vertex_xy(g3, -ONE, -ONE);
    ds3d_g3_vertex_xy(g3, ONE, -ONE);
    ds3d_g3_end(g3);
}

void upload_glow(const scene_host *host, uint32_t address)
{
    static const uint16_t palette[] = {WHITE};
    uint8_t texels[GLOW_SIZE * GLOW_SIZE];

    for (int i = 0; i < GLOW_SIZE * GLOW_SIZE; i++) {
        const int x = 2 * (i % GLOW_SIZE) + 1 - GLOW_SIZE, y = 2 * (i / GLOW_SIZE) + 1 - GLOW_SIZE;
        const int alpha = clamp(7200 / (x * x + y * y + 130) - 6, 0, 31);
        texels[i] = (uint8_t)(alpha << 3);
    }
    host->texture(host->user, address, texels, sizeof texels);
    host->palette(host->user, 0, palette, 1);
}

void bind_glow(ds3d_g3 *g3, uint32_t address)
{
    ds3d_g3_tex_image_param(g3, DS3D_G3_A5I3, DS3D_G3_TEXGEN_NONE, GLOW_SIZE, GLOW_SIZE, 0, address);
    ds3d_g3_palette_base(g3, 0, DS3D_G3_A5I3);
}

void unbind_texture(ds3d_g3 *g3) { ds3d_g3_tex_image_param(g3, DS3D_G3_NO_TEXTURE, DS3D_G3_TEXGEN_NONE, 8, 8, 0, 0); }

uint16_t mix_colors(uint16_t from, uint16_t to, int32_t share)
{
    return RGB(mix(from & 31, to & 31, share), mix(from >> 5 & 31, to >> 5 & 31, share),
               mix(from >> 10, to >> 10, share));
}
