/* ds3d_g3.h against the hardware's parameter layouts, and against the same mathematics in floating point. */
#include <math.h>

#include "ds3d_g3.h"
#include "support/test.h"

#define FX DS3D_G3_FX
#define ONE DS3D_G3_ONE
#define RADIANS(angle) ((angle)*acos(-1) / 32768)

/* The list so far must be these words. */
#define EXPECT(...) expect_words((const uint32_t[]){__VA_ARGS__}, COUNT(((const uint32_t[]){__VA_ARGS__})))

static uint32_t words[64];
static ds3d_g3 list, *const g3 = &list;

static int start(void **state)
{
    (void)state;
    ds3d_g3_init(g3, words, COUNT(words));
    return 0;
}

static void expect_words(const uint32_t *want, size_t count)
{
    assert_int_equal(ds3d_g3_finish(g3), count);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(words[i], want[i]);
}

/* The list must select a matrix mode and load these elements, each to the nearest 4096th or within `slack` more. */
static void expect_matrix(unsigned mode, const double *want, size_t count, double slack)
{
    assert_int_equal(ds3d_g3_finish(g3), 2 + count);
    assert_int_equal(words[0], count == 16 ? 0x1610 : 0x1710);
    assert_int_equal(words[1], mode);
    for (size_t i = 0; i < count; i++)
        if (fabs((int32_t)words[2 + i] - want[i] * ONE) > 0.501 + slack)
            fail_msg("element %zu is %f, not %f", i, (int32_t)words[2 + i] / 4096.0, want[i]);
}

static void test_four_codes_share_a_word(void **state)
{
    (void)state;
    ds3d_g3_matrix_mode(g3, DS3D_G3_POSITION_VECTOR);
    ds3d_g3_identity(g3);
    ds3d_g3_push(g3);
    ds3d_g3_pop(g3, -1);
    ds3d_g3_store(g3, 30);
    ds3d_g3_restore(g3, 7);
    EXPECT(0x12111510, 2, 0x3F, 0x1413, 30, 7);
}

static void test_a_full_list_reports_the_room_that_it_needs(void **state)
{
    (void)state;
    words[3] = words[5] = 0xAAAA;
    ds3d_g3_init(g3, words, 3);
    for (int i = 0; i < 5; i++)
        ds3d_g3_color(g3, 1);
    assert_int_equal(ds3d_g3_finish(g3), 7);
    assert_int_equal(words[3], 0xAAAA);
    assert_int_equal(words[5], 0xAAAA);

    ds3d_g3_init(g3, NULL, 0);
    ds3d_g3_vertex(g3, 0, 0, 0);
    assert_int_equal(ds3d_g3_finish(g3), 3);
}

static void test_vertex_forms(void **state)
{
    (void)state;
    ds3d_g3_vertex(g3, FX(1), FX(-1), FX(-0.5));
    ds3d_g3_vertex10(g3, FX(1), FX(-8), 33);
    ds3d_g3_vertex_diff(g3, 1, -1, -512);
    EXPECT(0x282423, 0xF0001000, 0xF800, 64 | 0x200 << 10 | 1 << 20, 1 | 0x3FF << 10 | 0x200 << 20);
    ds3d_g3_vertex_xy(g3, -1, 2);
    ds3d_g3_vertex_xz(g3, 3, 4);
    ds3d_g3_vertex_yz(g3, 5, 6);
    ds3d_g3_end(g3);
    EXPECT(0x41272625, 0x0002FFFF, 0x00040003, 0x00060005);
}

static void test_attributes_and_textures(void **state)
{
    (void)state;
    ds3d_g3_polygon_attr(g3, 5, DS3D_G3_TOON, DS3D_G3_CULL_BACK, 63, 16, DS3D_G3_FOG | DS3D_G3_CLIP_FAR);
    ds3d_g3_begin(g3, DS3D_G3_QUAD_STRIP);
    ds3d_g3_viewport(g3, 1, 2, 255, 191);
    ds3d_g3_swap_buffers(g3, DS3D_G3_W_DEPTH);
    EXPECT(0x50604029, 0x3F1090A5, 3, 0xBFFF0201, 2);
    ds3d_g3_tex_image_param(g3, DS3D_G3_PAL16, DS3D_G3_TEXGEN_NORMAL, 1024, 20,
                            DS3D_G3_REPEAT_T | DS3D_G3_FLIP_T | DS3D_G3_COLOR0_TRANSPARENT, 0x20008);
    ds3d_g3_palette_base(g3, 0x100, DS3D_G3_PAL4);
    ds3d_g3_palette_base(g3, 0x100, DS3D_G3_PAL16);
    ds3d_g3_tex_coord(g3, FX(1.5), FX(-2));
    EXPECT(0x222B2B2A, 0xAD7A4001, 0x20, 0x10, 0xFFE00018);
}

static void test_lights_materials_and_tests(void **state)
{
    uint8_t table[128];

    (void)state;
    ds3d_g3_normal(g3, ONE, -ONE, FX(0.5));
    ds3d_g3_light_vector(g3, 3, 0, 0, -ONE);
    ds3d_g3_light_color(g3, 2, DS3D_G3_RGB(1, 2, 3));
    EXPECT(0x333221, 0x1FF | 0x200 << 10 | 0x100 << 20, 0xE0000000, 0x80000C41);
    ds3d_g3_diffuse_ambient(g3, 0x1234, 0x4321, 1);
    ds3d_g3_specular_emission(g3, 0xFFFF, 0xFFFF, 0);
    EXPECT(0x3130, 0x43219234, 0x7FFF7FFF);
    ds3d_g3_box_test(g3, 1, 2, 3, 4, 5, 6);
    ds3d_g3_position_test(g3, 7, 8, -1);
    ds3d_g3_vector_test(g3, 8, 0, 0);
    EXPECT(0x727170, 0x20001, 0x40003, 0x60005, 0x80007, 0xFFFF, 1);

    for (size_t i = 0; i < sizeof table; i++)
        table[i] = (uint8_t)(2 * i);
    ds3d_g3_shininess(g3, table);
    assert_int_equal(ds3d_g3_finish(g3), 33);
    assert_int_equal(words[0], 0x34);
    assert_int_equal(words[32], 0xFEFCFAF8);
}

static void test_matrix_commands(void **state)
{
    static const int32_t m[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
    const uint32_t minus = (uint32_t)-ONE;

    (void)state;
    ds3d_g3_scale(g3, 1, 2, 3);
    ds3d_g3_translate(g3, 4, 5, -1);
    EXPECT(0x1C1B, 1, 2, 3, 4, 5, 0xFFFFFFFF);
    ds3d_g3_mult44(g3, m);
    EXPECT(0x18, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
    ds3d_g3_mult43(g3, m);
    EXPECT(0x19, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);

    /* A row is where its axis goes: y to z, z to x, and x to y. */
    ds3d_g3_rotate_x(g3, DS3D_G3_DEGREES(90));
    EXPECT(0x1A, ONE, 0, 0, 0, 0, ONE, 0, minus, 0);
    ds3d_g3_rotate_y(g3, DS3D_G3_DEGREES(90));
    EXPECT(0x1A, 0, 0, minus, 0, ONE, 0, ONE, 0, 0);
    ds3d_g3_rotate_z(g3, DS3D_G3_DEGREES(-270));
    EXPECT(0x1A, 0, ONE, 0, minus, 0, 0, 0, 0, ONE);
}

static void test_sines_are_the_nearest(void **state)
{
    (void)state;
    for (int32_t angle = -65536; angle <= 65536; angle++) {
        assert_true(fabs(ds3d_g3_sin(angle) - ONE * sin(RADIANS(angle))) < 0.5001);
        assert_true(fabs(ds3d_g3_cos(angle) - ONE * cos(RADIANS(angle))) < 0.5001);
    }
    assert_int_equal(ds3d_g3_mul(FX(-1.5), FX(2.5)), FX(-3.75));
    assert_int_equal(ds3d_g3_div(FX(1), FX(-3)), -1365);
    assert_int_equal(ds3d_g3_div(FX(1), 0), 0);
}

static void test_projections(void **state)
{
    const double cot = 1 / tan(RADIANS(5000));
    double perspective[16] = {cot / 1.25, 0, 0, 0, 0, cot, 0, 0, 0, 0, -1002 / 998.0, -1, 0, 0, -4000 / 998.0, 0};
    double frustum[16] = {1, 0, 0, 0, 0, 4 / 3.0, 0, 0, 0.5, -1 / 3.0, -1.5, -1, 0, 0, -5, 0};
    double ortho[16] = {2 / 256.0, 0, 0, 0, 0, -2 / 192.0, 0, 0, 0, 0, -0.25, 0, -1, 1, -1.5, 1};

    (void)state;
    ds3d_g3_perspective(g3, 10000, FX(1.25), FX(2), FX(1000));
    expect_matrix(DS3D_G3_PROJECTION, perspective, 16, 0);
    ds3d_g3_frustum(g3, FX(-1), FX(3), FX(-2), FX(1), FX(2), FX(10));
    expect_matrix(DS3D_G3_PROJECTION, frustum, 16, 0);
    ds3d_g3_ortho(g3, 0, FX(256), FX(192), 0, FX(2), FX(10));
    expect_matrix(DS3D_G3_PROJECTION, ortho, 16, 0);

    /* Scaling comes before rounding. */
    for (int i = 0; i < 16; i++) {
        perspective[i] *= 100;
        frustum[i] *= 100;
        ortho[i] *= 100;
    }
    ds3d_g3_perspective_w(g3, 10000, FX(1.25), FX(2), FX(1000), FX(100));
    expect_matrix(DS3D_G3_PROJECTION, perspective, 16, 0.01);
    ds3d_g3_frustum_w(g3, FX(-1), FX(3), FX(-2), FX(1), FX(2), FX(10), FX(100));
    expect_matrix(DS3D_G3_PROJECTION, frustum, 16, 0);
    ds3d_g3_ortho_w(g3, 0, FX(256), FX(192), 0, FX(2), FX(10), FX(100));
    expect_matrix(DS3D_G3_PROJECTION, ortho, 16, 0);
}

static void test_look_at(void **state)
{
    static const int32_t eye[3] = {FX(4), FX(4), 0}, target[3] = {0, FX(1), 0}, up[3] = {0, 7, 0};
    static const double want[12] = {0, -0.6, 0.8, 0, 0.8, 0.6, -1, 0, 0, 0, -0.8, -5.6};

    (void)state;
    ds3d_g3_look_at(g3, eye, target, up);
    expect_matrix(DS3D_G3_POSITION_VECTOR, want, 12, 2);
}

/* The lengths are what can be asserted. The sanitizers look for the rest. */
static void test_extreme_arguments_are_safe(void **state)
{
    static const int32_t values[] = {INT32_MIN, -1, 0, INT32_MAX};

    (void)state;
    for (unsigned choice = 0; choice < 1 << 18; choice += 7) {
        int32_t v[9];
        for (int i = 0; i < 9; i++)
            v[i] = values[choice >> 2 * i & 3];
        ds3d_g3_look_at(g3, v, v + 3, v + 6);
        ds3d_g3_frustum_w(g3, v[0], v[1], v[2], v[3], v[4], v[5], v[6]);
        assert_int_equal(ds3d_g3_finish(g3), 1 + 13 + 17);
        ds3d_g3_ortho_w(g3, v[0], v[1], v[2], v[3], v[4], v[5], v[6]);
        ds3d_g3_perspective_w(g3, v[0], v[1], v[2], v[3], v[4]);
        ds3d_g3_normal(g3, ds3d_g3_mul(v[0], v[1]), ds3d_g3_div(v[0], v[1]), ds3d_g3_cos(v[0]));
        assert_int_equal(ds3d_g3_finish(g3), 2 + 17 + 17 + 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(test_four_codes_share_a_word, start),
        cmocka_unit_test_setup(test_a_full_list_reports_the_room_that_it_needs, start),
        cmocka_unit_test_setup(test_vertex_forms, start),
        cmocka_unit_test_setup(test_attributes_and_textures, start),
        cmocka_unit_test_setup(test_lights_materials_and_tests, start),
        cmocka_unit_test_setup(test_matrix_commands, start),
        cmocka_unit_test_setup(test_sines_are_the_nearest, start),
        cmocka_unit_test_setup(test_projections, start),
        cmocka_unit_test_setup(test_look_at, start),
        cmocka_unit_test_setup(test_extreme_arguments_are_safe, start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
