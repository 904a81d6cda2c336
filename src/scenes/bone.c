/* A glass lantern attached to the last bone of an animated arm. The bones' matrices are kept on the matrix stack, as
 * a model's are. A shadow volume under the lantern darkens the floor and the steps, whatever their shape. The
 * translucent parts are sent from back to front, and the swap asks for that order to be kept. */
#include "shapes.h"

enum { GLOW_ADDRESS = 0, BONES = 3, WORLD_SLOT = 20, FIRST_BONE_SLOT, LANTERN_SLOT = FIRST_BONE_SLOT + BONES };
enum { SCENERY_ID = 1, ARM_ID, SHADOW_ID, BACK_GLASS_ID, GLOW_ID, FRONT_GLASS_ID, TILES = 10, DUSK = RGB(4, 4, 10) };

static const int32_t lengths[BONES] = {FX(1.6), FX(1.4), FX(0.8)};

static void set_up(const scene_host *host)
{
    host->write(host->user, GX_DISP3DCNT, TEXTURES_ON | BLENDING_ON | ANTIALIASING_ON);
    host->write(host->user, GX_CLEAR_COLOR, DUSK | 31 << 16);
    upload_glow(host, GLOW_ADDRESS);
}

static void set_material(ds3d_g3 *g3, uint16_t color, uint16_t specular)
{
    ds3d_g3_diffuse_ambient(g3, color, mix_colors(0, color, FX(0.3)), 0);
    ds3d_g3_specular_emission(g3, specular, 0, 1);
}

static void shade_smoothly(ds3d_g3 *g3, const int32_t point[3], const void *user)
{
    (void)user;
    ds3d_g3_normal(g3, point[0], point[1], point[2]);
}

static void set_lights(ds3d_g3 *g3)
{
    uint8_t shininess[128];

    for (int i = 0; i < 128; i++)
        shininess[i] = (uint8_t)(i * i * i * i >> 20);
    ds3d_g3_shininess(g3, shininess);
    ds3d_g3_light_vector(g3, 0, FX(-0.2), FX(-0.85), FX(-0.48));
    ds3d_g3_light_color(g3, 0, RGB(31, 29, 25));
    ds3d_g3_light_vector(g3, 1, FX(0.8), 0, FX(-0.6));
    ds3d_g3_light_color(g3, 1, RGB(6, 8, 14));
}

/* The tiles fade into the dusk, away from the middle. */
static void draw_floor(ds3d_g3 *g3)
{
    ds3d_g3_polygon_attr(g3, 0, DS3D_G3_MODULATE, DS3D_G3_CULL_BACK, SCENERY_ID, 31, 0);
    ds3d_g3_begin(g3, DS3D_G3_QUADS);
    for (int i = 0; i < 4 * TILES * TILES; i++) {
        const int column = i / 4 % TILES, row = i / 4 / TILES, corner = i % 4;
        const int x = column + (corner >= 2) - TILES / 2, z = row + (corner == 1 || corner == 2) - TILES / 2;
        const uint16_t color = (column + row) % 2 ? RGB(28, 25, 21) : RGB(17, 16, 20);
        ds3d_g3_color(g3, mix_colors(color, DUSK, clamp((x * x + z * z - 2) * ONE / 22, 0, ONE)));
        ds3d_g3_vertex10(g3, x * ONE, 0, z * ONE);
    }
    ds3d_g3_end(g3);
}

static void draw_scenery(ds3d_g3 *g3)
{
    static const extent steps[] = {{{FX(1.6), FX(0.09), FX(0.1)}, {FX(0.7), FX(0.09), FX(1)}},
                                   {{FX(1.95), FX(0.27), FX(0.1)}, {FX(0.35), FX(0.09), FX(1)}}};

    draw_floor(g3);
    ds3d_g3_polygon_attr(g3, 3, DS3D_G3_MODULATE, DS3D_G3_CULL_BACK, SCENERY_ID, 31, 0);
    set_material(g3, RGB(22, 12, 9), 0);
    draw_box(g3, &steps[0], 0);
    draw_box(g3, &steps[1], 0);
}

/* Stores each bone's matrix, and the lantern's, which hangs upright from the tip. Returns the lantern's height. */
static int32_t pose(ds3d_g3 *g3, int32_t phase, int32_t yaw)
{
    const int32_t bends[BONES] = {DEGREES(-12) + swing(phase, DEGREES(12)),
                                  DEGREES(-48) + swing(phase + TURN / 3, DEGREES(12)),
                                  DEGREES(-45) + swing(2 * phase, DEGREES(10))};
    int32_t tilt = 0, height = FX(0.3);

    ds3d_g3_translate(g3, FX(-1.4), height, 0);
    ds3d_g3_rotate_y(g3, yaw);
    for (unsigned bone = 0; bone < BONES; bone++) {
        ds3d_g3_rotate_z(g3, bends[bone]);
        ds3d_g3_store(g3, FIRST_BONE_SLOT + bone);
        ds3d_g3_translate(g3, 0, lengths[bone], 0);
        tilt += bends[bone];
        height += swing(tilt + TURN / 4, lengths[bone]);
    }
    ds3d_g3_rotate_z(g3, -tilt);
    ds3d_g3_translate(g3, 0, FX(-0.85), 0);
    ds3d_g3_store(g3, LANTERN_SLOT);
    return height - FX(0.85);
}

static void draw_arm(ds3d_g3 *g3)
{
    static const extent base = {{FX(-1.4), FX(0.09), 0}, {FX(0.5), FX(0.09), FX(0.5)}};
    static const extent rod = {{0, FX(0.7), 0}, {FX(0.025), FX(0.2), FX(0.025)}};
    static const extent cap = {{0, FX(0.5), 0}, {FX(0.24), FX(0.1), FX(0.24)}};

    ds3d_g3_polygon_attr(g3, 3, DS3D_G3_MODULATE, DS3D_G3_CULL_BACK, ARM_ID, 31, 0);
    for (unsigned bone = 0; bone < BONES; bone++) {
        const int32_t thickness = FX(0.15) - (int32_t)bone * FX(0.04), ball = thickness * 7 / 4;
        const extent limb = {{0, lengths[bone] / 2, 0}, {thickness, lengths[bone] / 2, thickness}};
        const extent joint = {{0, 0, 0}, {ball, ball, ball}};
        ds3d_g3_restore(g3, FIRST_BONE_SLOT + bone);
        set_material(g3, RGB(31, 21, 3), RGB(8, 8, 6));
        draw_box(g3, &limb, 0);
        set_material(g3, RGB(12, 13, 17), WHITE);
        draw_sphere(g3, &joint, 6, shade_smoothly, NULL);
    }
    ds3d_g3_restore(g3, LANTERN_SLOT);
    draw_box(g3, &rod, 0);
    draw_sphere(g3, &cap, 5, shade_smoothly, NULL);
    ds3d_g3_restore(g3, WORLD_SLOT);
    draw_box(g3, &base, 0);
}

/* The volume is a tall ellipsoid that is sunk halfway into the floor. Its back faces, with ID 0, mark the pixels where
 * they are hidden. Its front faces then darken those of the marked pixels where they are not. */
static void draw_shadow(ds3d_g3 *g3, int32_t height)
{
    const extent volume = {{0, -height, 0}, {FX(0.62), height, FX(0.62)}};

    ds3d_g3_color(g3, RGB(0, 1, 5));
    ds3d_g3_polygon_attr(g3, 0, DS3D_G3_SHADOW, DS3D_G3_CULL_FRONT, 0, 17, 0);
    draw_sphere(g3, &volume, 8, NULL, NULL);
    ds3d_g3_polygon_attr(g3, 0, DS3D_G3_SHADOW, DS3D_G3_CULL_BACK, SHADOW_ID, 17, 0);
    draw_sphere(g3, &volume, 8, NULL, NULL);
}

static void draw_lantern(ds3d_g3 *g3, int32_t yaw)
{
    static const extent globe = {{0, 0, 0}, {FX(0.52), FX(0.52), FX(0.52)}};

    set_material(g3, RGB(8, 27, 29), WHITE);
    ds3d_g3_polygon_attr(g3, 3, DS3D_G3_MODULATE, DS3D_G3_CULL_FRONT, BACK_GLASS_ID, 12, 0);
    draw_sphere(g3, &globe, 9, shade_smoothly, NULL);

    ds3d_g3_push(g3);
    ds3d_g3_rotate_y(g3, -yaw);
    bind_glow(g3, GLOW_ADDRESS);
    ds3d_g3_polygon_attr(g3, 0, DS3D_G3_MODULATE, DS3D_G3_CULL_NONE, GLOW_ID, 31, 0);
    ds3d_g3_color(g3, RGB(31, 29, 16));
    draw_sprite(g3, FX(0.6), FX(0.6), GLOW_SIZE * ONE, GLOW_SIZE * ONE);
    unbind_texture(g3);
    ds3d_g3_pop(g3, 1);

    ds3d_g3_polygon_attr(g3, 3, DS3D_G3_MODULATE, DS3D_G3_CULL_BACK, FRONT_GLASS_ID, 8, 0);
    draw_sphere(g3, &globe, 9, shade_smoothly, NULL);
}

static void draw(ds3d_g3 *g3, int32_t phase)
{
    static const int32_t eye[3] = {FX(-1.2), FX(3.1), FX(5.4)}, target[3] = {0, FX(1.2), 0}, up[3] = {0, ONE, 0};
    const int32_t yaw = DEGREES(-10) + swing(phase, DEGREES(25));

    ds3d_g3_viewport(g3, 0, 0, 255, 191);
    ds3d_g3_perspective(g3, DEGREES(42), SCREEN_ASPECT, ONE, FX(30));
    ds3d_g3_look_at(g3, eye, target, up);
    ds3d_g3_store(g3, WORLD_SLOT);
    set_lights(g3);
    draw_scenery(g3);

    const int32_t height = pose(g3, phase, yaw);
    draw_arm(g3);
    ds3d_g3_restore(g3, LANTERN_SLOT);
    draw_shadow(g3, height);
    draw_lantern(g3, yaw);
    ds3d_g3_swap_buffers(g3, DS3D_G3_MANUAL_SORT);
}

const scene scene_bone = {"bone", "a glass lantern on an animated arm, with a shadow volume", set_up, draw};
