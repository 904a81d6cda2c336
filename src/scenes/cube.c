/* A lit, textured cube over rippling water, under a skybox. The cube's texture is a quarter of a face, flipped on both
 * axes, and is swapped for another halfway through. The texture matrix scrolls the clouds and the water. */
#include "cube_textures.h"
#include "shapes.h"

enum { REPEAT = DS3D_G3_REPEAT_S | DS3D_G3_REPEAT_T, FLIP = REPEAT | DS3D_G3_FLIP_S | DS3D_G3_FLIP_T };
enum { WATER_RINGS = 16, WATER_SECTORS = 24, HAZE = RGB(31, 27, 22), ZENITH = RGB(8, 16, 29) };

static void set_up(const scene_host *host)
{
    host->write(host->user, GX_DISP3DCNT, TEXTURES_ON | BLENDING_ON | ANTIALIASING_ON);
    host->write(host->user, GX_CLEAR_COLOR, RGB(1, 9, 17) | 31 << 16);
    upload_cube_textures(host);
}

/* In coordinate mode 1, a translation of 16 moves the texture by one texel. */
static void scroll_texture(ds3d_g3 *g3, int32_t s, int32_t t)
{
    ds3d_g3_matrix_mode(g3, DS3D_G3_TEXTURE);
    ds3d_g3_identity(g3);
    ds3d_g3_translate(g3, 16 * s, 16 * t, 0);
    ds3d_g3_matrix_mode(g3, DS3D_G3_POSITION_VECTOR);
}

static void bind(ds3d_g3 *g3, unsigned format, const cube_texture *texture, uint32_t flags)
{
    ds3d_g3_tex_image_param(g3, format, DS3D_G3_TEXGEN_TEXCOORD, texture->width, texture->height, flags,
                            texture->address);
    ds3d_g3_palette_base(g3, texture->palette, format);
}

/* Four walls and a lid. Decal mode lays the clouds over the gradient of the vertex colours. */
static void draw_skybox(ds3d_g3 *g3, int32_t phase)
{
    static const extent box = {{0, 0, 0}, {FX(24), FX(10), FX(24)}};
    static const int32_t corners[4][2] = {{-ONE, -ONE}, {ONE, -ONE}, {ONE, ONE}, {-ONE, ONE}};

    push_extent(g3, &box);
    scroll_texture(g3, phase / (TURN / ONE) * (int32_t)clouds.width, 0);
    bind(g3, DS3D_G3_A5I3, &clouds, DS3D_G3_REPEAT_S);
    ds3d_g3_polygon_attr(g3, 0, DS3D_G3_DECAL, DS3D_G3_CULL_NONE, 1, 31, DS3D_G3_CLIP_FAR);
    ds3d_g3_begin(g3, DS3D_G3_QUAD_STRIP);
    for (int i = 0; i <= 4; i++) {
        ds3d_g3_color(g3, ZENITH);
        ds3d_g3_tex_coord(g3, i * FX(384), 0);
        ds3d_g3_vertex(g3, corners[i % 4][0], ONE, corners[i % 4][1]);
        ds3d_g3_color(g3, HAZE);
        ds3d_g3_tex_coord(g3, i * FX(384), FX(64));
        ds3d_g3_vertex_xy(g3, corners[i % 4][0], 0);
    }
    ds3d_g3_begin(g3, DS3D_G3_QUADS);
    ds3d_g3_color(g3, ZENITH);
    ds3d_g3_tex_coord(g3, 0, 0);
    for (int i = 0; i < 4; i++)
        ds3d_g3_vertex(g3, corners[i][0], ONE, corners[i][1]);
    ds3d_g3_end(g3);
    ds3d_g3_pop(g3, 1);
}

static void draw_cube(ds3d_g3 *g3, int32_t phase, unsigned cull)
{
    static const extent box = {{0, 0, 0}, {FX(0.75), FX(0.75), FX(0.75)}};
    const cube_texture *face = phase < TURN / 2 ? &crate : &tile;

    scroll_texture(g3, 0, 0);
    bind(g3, DS3D_G3_PAL256, face, FLIP);
    ds3d_g3_polygon_attr(g3, 3, DS3D_G3_MODULATE, cull, 2, 31, 0);
    ds3d_g3_push(g3);
    ds3d_g3_translate(g3, 0, FX(1.2) + swing(2 * phase, FX(0.08)), 0);
    ds3d_g3_rotate_x(g3, DEGREES(20));
    ds3d_g3_rotate_y(g3, DEGREES(35) + phase / 2);
    draw_box(g3, &box, 2 * ONE * (int32_t)face->width);
    ds3d_g3_pop(g3, 1);
}

/* Rings spread out from under the cube. The mesh is an eighth of its real size, since a vertex reaches only 8. */
static void water_vertex(ds3d_g3 *g3, int ring, int sector, int32_t phase)
{
    const int32_t radius = ring < 12 ? ring * ONE / 24 : ONE / 2 << (ring - 12), angle = sector * TURN / WATER_SECTORS;
    const int32_t x = swing(angle, radius - radius / 16), z = swing(angle + TURN / 4, radius - radius / 16);
    const int32_t ripple = swing(ring * TURN / 3 - 3 * phase, clamp(12 - ring, 0, 12) * ONE / 12);

    ds3d_g3_color(g3, mix_colors(mix_colors(RGB(10, 23, 28), WHITE, FX(0.3) + ripple * 3 / 10), WHITE,
                                 clamp(ring - 11, 0, 4) * ONE / 4));
    ds3d_g3_tex_coord(g3, 120 * x + 2 * ripple, 120 * z + 2 * ripple);
    ds3d_g3_vertex(g3, x, ripple / 100, z);
}

static void draw_water(ds3d_g3 *g3, int32_t phase)
{
    static const extent sea = {{0, 0, 0}, {FX(8), FX(8), FX(8)}};

    push_extent(g3, &sea);
    scroll_texture(g3, phase / (TURN / ONE) * (int32_t)water.width, 0);
    bind(g3, DS3D_G3_PAL256, &water, REPEAT);
    ds3d_g3_polygon_attr(g3, 0, DS3D_G3_MODULATE, DS3D_G3_CULL_NONE, 3, 21, DS3D_G3_CLIP_FAR);
    for (int ring = 0; ring < WATER_RINGS; ring++) {
        ds3d_g3_begin(g3, DS3D_G3_QUAD_STRIP);
        for (int sector = 0; sector <= WATER_SECTORS; sector++) {
            water_vertex(g3, ring, sector, phase);
            water_vertex(g3, ring + 1, sector, phase);
        }
        ds3d_g3_end(g3);
    }
    ds3d_g3_pop(g3, 1);
}

static void draw(ds3d_g3 *g3, int32_t phase)
{
    static const int32_t eye[3] = {0, FX(1.5), FX(4.4)}, target[3] = {0, FX(0.85), 0}, up[3] = {0, ONE, 0};

    ds3d_g3_viewport(g3, 0, 0, 255, 191);
    ds3d_g3_perspective_w(g3, DEGREES(52), SCREEN_ASPECT, FX(0.5), FX(100), FX(2));
    ds3d_g3_look_at(g3, eye, target, up);
    ds3d_g3_light_vector(g3, 0, FX(0.55), FX(-0.6), FX(-0.58));
    ds3d_g3_light_color(g3, 0, RGB(31, 29, 25));
    ds3d_g3_light_vector(g3, 1, FX(-0.8), FX(0.6), 0);
    ds3d_g3_light_color(g3, 1, RGB(4, 8, 13));
    ds3d_g3_diffuse_ambient(g3, RGB(27, 27, 27), RGB(10, 10, 10), 0);
    draw_skybox(g3, phase);
    draw_cube(g3, phase, DS3D_G3_CULL_BACK);

    /* The reflection is the cube upside down, which turns its faces inside out. */
    ds3d_g3_push(g3);
    ds3d_g3_scale(g3, ONE, -ONE, ONE);
    draw_cube(g3, phase, DS3D_G3_CULL_FRONT);
    ds3d_g3_pop(g3, 1);

    draw_water(g3, phase);
    ds3d_g3_swap_buffers(g3, DS3D_G3_MANUAL_SORT);
}

const scene scene_cube = {"cube", "a lit, textured cube over rippling water, under a skybox", set_up, draw};
