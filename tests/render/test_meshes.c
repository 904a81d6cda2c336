/* Moving meshes, through the geometry engine, never show the background between their polygons. */
#include <stdlib.h>
#include <string.h>

#include "canvas.h"
#include "support/command_list.h"

enum { STEPS = 3, EXTRA = 21, WHITE_PIXEL = 0x1F3F3F3F };

static command_list list;

static void load_matrix(unsigned mode, const int32_t matrix[16])
{
    list_add(&list, MTX_MODE, mode);
    list_add_words(&list, MTX_LOAD_4X4, (const uint32_t *)matrix);
}

static void start_list(const int32_t projection[16], const int32_t position[16], uint32_t texture)
{
    list_clear(&list);
    list_add(&list, VIEWPORT, FULL_VIEWPORT);
    load_matrix(MATRIX_PROJECTION, projection);
    load_matrix(MATRIX_POSITION, position);
    list_add(&list, POLYGON_ATTR, SOLID | ATTR_FRONT | ATTR_CLIP_FAR | ATTR_KEEP_DOTS);
    list_add(&list, TEXIMAGE_PARAM, texture);
    list_add(&list, COLOR, WHITE);
}

/* Tiles in the plane z = 0, every third as two triangles. */
static void add_floor(void)
{
    enum { TILE = 1100, HALF = 14 };
    static const int corners[][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};

    for (int tile = 0; tile < 4 * HALF * HALF; tile++) {
        const bool split = tile % 3 == 0;
        list_add(&list, BEGIN_VTXS, split ? TRIANGLES : QUADS);
        for (int k = split ? 4 : 0; k < (split ? 10 : 4); k++)
            list_add_vertex(&list, (tile % (2 * HALF) - HALF + corners[k][0]) * TILE,
                            (tile / (2 * HALF) - HALF + corners[k][1]) * TILE, 0);
    }
}

/* A cube whose faces are cut into many small quads. */
static void add_cube(void)
{
    enum { CUTS = 12, STEP = 2 * 3600 / CUTS };

    list_add(&list, BEGIN_VTXS, QUADS);
    for (int quad = 0; quad < 6 * CUTS * CUTS; quad++) {
        const int face = quad / (CUTS * CUTS), axis = face / 2, sign = face % 2 ? 1 : -1;
        for (int k = 0; k < 4; k++) {
            int32_t at[3];
            at[axis] = sign * 3600;
            at[(axis + 1) % 3] = sign * ((quad % CUTS + (k == 1 || k == 2)) * STEP - 3600);
            at[(axis + 2) % 3] = (quad / CUTS % CUTS + (k >= 2)) * STEP - 3600;
            list_add_vertex(&list, at[0], at[1], at[2]);
        }
    }
}

static canvas *draw_list(unsigned scale, unsigned step)
{
    canvas *c = canvas_start(DISP_TEXTURES | (step % 2 ? DISP_ANTIALIASING : 0), scale);
    c->config.extra_columns = scale == 1 || step == 2 ? EXTRA : 0;
    const size_t size = ds3d_geometry_size(&c->config);
    ds3d_geometry *geometry = ds3d_geometry_init(size ? malloc(size) : NULL, size, &c->config);
    const ds3d_registers registers = c->frame.registers;

    list_add(&list, SWAP_BUFFERS, 0);
    ds3d_write_fifo(geometry, list.words, list.count, NULL, NULL);
    ds3d_vblank(geometry, NULL);
    ds3d_get_wide_frame(geometry, &c->frame);
    assert_int_equal(c->frame.extra_columns, c->config.extra_columns);
    c->frame.registers = registers;
    c->fastest_only = step != 1 || scale > 3;
    memset(c->texture, 0xFF, 128);
    canvas_draw(c);
    free(geometry);
    return c;
}

static void expect_covered(const canvas *c, unsigned left, unsigned top, unsigned right, unsigned bottom)
{
    for (unsigned y = top; y < bottom; y++)
        for (unsigned x = left; x < right; x++)
            if (canvas_pixel(c, x, y) != WHITE_PIXEL)
                fail_msg("at scale %u, (%u, %u) is 0x%08X", (unsigned)c->config.scale, x, y,
                         (unsigned)canvas_pixel(c, x, y));
}

static const int32_t perspective[16] = {6000, 0, 0, 0, 0, 8000, 0, 0, 0, 0, -4200, -ONE, 0, 0, -2000, 0};

static void test_a_tiled_floor_in_perspective(void **state)
{
    (void)state;
    for (unsigned i = 0; i < DS3D_MAX_SCALE * STEPS; i++) {
        const int32_t t = (int32_t)i, position[16] = {4000, 90 * t, 0,   0, -90 * t, 3500,   -1800, 0,
                                                      0,    0,      ONE, 0, 37 * t,  11 * t, -7000, ONE};
        start_list(perspective, position, 0);
        add_floor();
        const canvas *c = draw_list(i / STEPS + 1, i % STEPS);
        expect_covered(c, 0, 0, c->width, c->height);
    }
}

/* Textured and orthographic, most of these tiles count as 2D art, and the triangles that the border cuts do not. */
static void test_a_scrolling_tile_map(void **state)
{
    static const int32_t flat[16] = {1500, 0, 0, 0, 0, 2000, 0, 0, 0, 0, ONE, 0, 0, 0, 0, ONE};
    (void)state;
    for (unsigned i = 0; i < DS3D_MAX_SCALE * STEPS; i++) {
        const int32_t t = (int32_t)i, position[16] = {ONE, 0, 0, 0, 0, ONE, 0, 0, 0, 0, ONE, 0, 37 * t, 23 * t, 0, ONE};
        start_list(flat, position, texture_image(FORMAT_DIRECT, 0, 0));
        add_floor();
        const canvas *c = draw_list(i / STEPS + 1, i % STEPS);
        expect_covered(c, 0, 0, c->width, c->height);
    }
}

/* However the cube is turned, it hides the square round the picture's centre that its inner sphere does. */
static void test_a_closed_mesh(void **state)
{
    (void)state;
    for (unsigned i = 0; i < DS3D_MAX_SCALE * STEPS; i++) {
        const int32_t t = 60 * (int32_t)i, position[16] = {3300,  t,    2400, 0, 1400 - t, 3300, -1900,  0,
                                                           -1900, 2400, 2700, 0, t / 9,    0,    -16000, ONE};
        const unsigned scale = i / STEPS + 1;
        start_list(perspective, position, 0);
        add_cube();
        const canvas *c = draw_list(scale, i % STEPS);
        expect_covered(c, c->width / 2 - 24 * scale, 72 * scale, c->width / 2 + 24 * scale, 120 * scale);
        assert_int_not_equal(canvas_pixel(c, 0, 0), WHITE_PIXEL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_a_tiled_floor_in_perspective),
                                       cmocka_unit_test(test_a_scrolling_tile_map),
                                       cmocka_unit_test(test_a_closed_mesh)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
