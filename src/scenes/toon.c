/* A two-tone toon figure, as in the DS's cel-shaded games:
 * - the toon table cuts the light into two tones, and a texture of colour swatches gives each part its hue;
 * - the outline is an inverted hull: each part again, larger and dark, with only its back faces;
 * - a depth offset pushes the hull away, so that parts which touch have no line between them;
 * - occlusion is baked into the vertices, as their diffuse colour on the figure and their plain colour on the ice;
 * - the projection swings between perspective and orthographic. */
#include "dialogue.h"
#include "shapes.h"

enum { NAVY, CREAM, ORANGE, RED, INK, SWATCH_COUNT };
enum { SWATCH_ADDRESS = 0, SWATCH_PALETTE = 0, EYE_DISTANCE = 5 * ONE, ICE_SECTORS = 24 };

typedef struct part {
    extent where;
    int roll; /* in degrees, about its centre */
    int swatch, rings;
    int outlined, mirrored, waves;
} part;

static const part parts[] = {
    {{{0, FX(0.78), 0}, {FX(0.72), FX(0.76), FX(0.62)}}, 0, NAVY, 9, 1, 0, 0},                 /* body */
    {{{0, FX(0.72), FX(0.22)}, {FX(0.58), FX(0.6), FX(0.52)}}, 0, CREAM, 8, 0, 0, 0},          /* belly */
    {{{0, FX(1.75), 0}, {FX(0.64), FX(0.56), FX(0.56)}}, 0, NAVY, 9, 1, 0, 0},                 /* head */
    {{{FX(0.17), FX(1.74), FX(0.28)}, {FX(0.35), FX(0.37), FX(0.36)}}, 0, CREAM, 8, 0, 1, 0},  /* cheek */
    {{{FX(0.23), FX(1.82), FX(0.61)}, {FX(0.065), FX(0.1), FX(0.05)}}, 0, INK, 4, 0, 1, 0},    /* eye */
    {{{0, FX(1.64), FX(0.66)}, {FX(0.16), FX(0.08), FX(0.2)}}, 0, ORANGE, 5, 0, 0, 0},         /* beak */
    {{{0, FX(1.3), FX(0.02)}, {FX(0.66), FX(0.15), FX(0.62)}}, 0, RED, 6, 1, 0, 0},            /* scarf */
    {{{FX(0.33), FX(1.02), FX(0.66)}, {FX(0.13), FX(0.3), FX(0.08)}}, 12, RED, 4, 1, 0, 0},    /* its end */
    {{{FX(0.84), FX(0.92), 0}, {FX(0.42), FX(0.14), FX(0.22)}}, -40, NAVY, 5, 1, 1, 1},        /* flipper */
    {{{FX(0.33), FX(0.07), FX(0.36)}, {FX(0.24), FX(0.09), FX(0.34)}}, 0, ORANGE, 4, 1, 1, 0}, /* foot */
};

static void set_up(const scene_host *host)
{
    static const uint16_t hues[SWATCH_COUNT] = {RGB(8, 13, 25), RGB(31, 31, 29), RGB(31, 21, 3), RGB(30, 6, 7),
                                                RGB(2, 2, 6)};
    uint8_t swatches[8 * 8];

    for (size_t i = 0; i < sizeof swatches; i++)
        swatches[i] = (uint8_t)(i % 8);
    host->texture(host->user, SWATCH_ADDRESS, swatches, sizeof swatches);
    host->palette(host->user, SWATCH_PALETTE, hues, SWATCH_COUNT);
    upload_dialogue(host, "HELLO! WHAT A FINE DAY", "FOR DEBUGGING.");
    host->write(host->user, GX_DISP3DCNT, TEXTURES_ON | BLENDING_ON | ANTIALIASING_ON);
    for (uint32_t pair = 0; pair < 16; pair++)
        host->write(host->user, GX_TOON_TABLE + 4 * pair, (pair < 6 ? RGB(19, 19, 25) : WHITE) * 0x10001u);
}

/* The two projections agree at the figure's distance, so it keeps its size. The offset moves depth and nothing else. */
static void project(ds3d_g3 *g3, int32_t phase, int32_t depth_offset)
{
    const int32_t half_height = FX(1.8), half_width = FX(2.4), flatness = (ONE - ds3d_g3_cos(phase)) / 2;
    int32_t blend[16], flat[16];

    ds3d_g3_frustum_matrix(blend, -half_width / 5, half_width / 5, -half_height / 5, half_height / 5, EYE_DISTANCE / 5,
                           FX(16), ONE);
    ds3d_g3_ortho_matrix(flat, -half_width, half_width, -half_height, half_height, ONE, FX(16), EYE_DISTANCE);
    for (int i = 0; i < 16; i++)
        blend[i] = mix(blend[i], flat[i], flatness);
    blend[14] += depth_offset;
    ds3d_g3_matrix_mode(g3, DS3D_G3_PROJECTION);
    ds3d_g3_load44(g3, blend);
    ds3d_g3_matrix_mode(g3, DS3D_G3_POSITION_VECTOR);
}

/* Little light reaches what is near the ice, or just under the scarf. */
static void shade_with_occlusion(ds3d_g3 *g3, const int32_t point[3], const void *user)
{
    const part *self = user;
    const int32_t height = self->where.center[1] + ds3d_g3_mul(point[1], self->where.radius[1]);
    const int32_t off_scarf = height < FX(1.15) ? FX(1.15) - height : height - FX(1.15);
    const int32_t open = self->swatch > CREAM ? 31 : clamp((height < off_scarf ? height : off_scarf) / 40, 6, 31);

    ds3d_g3_diffuse_ambient(g3, RGB(open, open, open), 0, 0);
    ds3d_g3_normal(g3, point[0], point[1], point[2]);
}

static void draw_part(ds3d_g3 *g3, const part *self, int32_t side, int32_t phase, int32_t swell)
{
    const int32_t *center = self->where.center, *radius = self->where.radius;
    const extent shape = {{0, 0, 0}, {radius[0] + swell, radius[1] + swell, radius[2] + swell}};
    const int32_t lift = self->waves && side < 0 ? DEGREES(75) + swing(4 * phase, DEGREES(15)) : 0;

    ds3d_g3_push(g3);
    ds3d_g3_translate(g3, side * center[0], center[1] + lift / 8, center[2]);
    ds3d_g3_rotate_z(g3, side * (DEGREES(self->roll) + lift));
    ds3d_g3_tex_coord(g3, (swell ? INK : self->swatch) * ONE + ONE / 2, 0);
    draw_sphere(g3, &shape, self->rings, swell ? NULL : shade_with_occlusion, self);
    ds3d_g3_pop(g3, 1);
}

/* With a swell it is the hull. */
static void draw_figure(ds3d_g3 *g3, int32_t phase, int32_t swell)
{
    for (const part *self = parts; self < parts + sizeof parts / sizeof *parts; self++)
        for (int32_t side = self->mirrored ? -1 : 1; side <= 1 && (!swell || self->outlined); side += 2)
            draw_part(g3, self, side, phase, swell);
}

static void draw_ice(ds3d_g3 *g3)
{
    static const struct {
        int32_t radius, height;
        uint16_t color;
    } rings[] = {
        {0, 0, RGB(8, 11, 20)},        {FX(0.6), 0, RGB(14, 18, 26)},          {FX(1.1), 0, RGB(27, 30, 31)},
        {FX(1.7), 0, RGB(31, 31, 31)}, {FX(1.72), FX(-0.03), RGB(17, 26, 30)}, {FX(1.6), FX(-0.3), RGB(8, 18, 27)}};

    ds3d_g3_polygon_attr(g3, 0, DS3D_G3_MODULATE, DS3D_G3_CULL_BACK, 1, 31, 0);
    for (size_t ring = 0; ring + 1 < sizeof rings / sizeof *rings; ring++) {
        ds3d_g3_begin(g3, DS3D_G3_QUAD_STRIP);
        for (int i = 0; i < 2 * ICE_SECTORS + 2; i++) {
            const size_t at = ring + (size_t)i % 2;
            const int32_t angle = i / 2 * TURN / ICE_SECTORS;
            ds3d_g3_color(g3, rings[at].color);
            ds3d_g3_vertex(g3, swing(angle, rings[at].radius), rings[at].height,
                           swing(angle + TURN / 4, rings[at].radius));
        }
        ds3d_g3_end(g3);
    }
}

static void draw(ds3d_g3 *g3, int32_t phase)
{
    static const int32_t eye[3] = {0, FX(2.0), FX(4.85)}, target[3] = {0, FX(0.75), 0}, up[3] = {0, ONE, 0};

    ds3d_g3_viewport(g3, 0, 0, 255, 191);
    draw_backdrop(g3, RGB(11, 22, 30), RGB(31, 26, 26));
    project(g3, phase, 0);
    ds3d_g3_look_at(g3, eye, target, up);
    ds3d_g3_light_vector(g3, 0, FX(0.5), FX(-0.45), FX(-0.74));
    ds3d_g3_light_color(g3, 0, WHITE);
    draw_ice(g3);

    ds3d_g3_rotate_y(g3, DEGREES(-12) + swing(phase, DEGREES(35)));
    ds3d_g3_tex_image_param(g3, DS3D_G3_PAL256, DS3D_G3_TEXGEN_NONE, 8, 8, 0, SWATCH_ADDRESS);
    ds3d_g3_palette_base(g3, SWATCH_PALETTE, DS3D_G3_PAL256);
    ds3d_g3_polygon_attr(g3, 1, DS3D_G3_TOON, DS3D_G3_CULL_BACK, 2, 31, 0);
    draw_figure(g3, phase, 0);

    project(g3, phase, FX(0.012));
    ds3d_g3_polygon_attr(g3, 0, DS3D_G3_MODULATE, DS3D_G3_CULL_FRONT, 3, 31, 0);
    ds3d_g3_color(g3, WHITE);
    draw_figure(g3, phase, FX(0.035));

    draw_dialogue(g3);
    ds3d_g3_swap_buffers(g3, 0);
}

const scene scene_toon = {"toon", "a two-tone figure with an outline, and a dialogue box", set_up, draw};
