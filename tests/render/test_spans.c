/* Edges, spans and interpolation, with the worked values of rendering.md, sections 4 to 6. */
#include "canvas.h"

/* Over black, anti-aliasing leaves white with coverage c as this red. */
static uint32_t red_of_coverage(uint32_t c) { return c ? 63 * (c + 1) / 32 : 0; }

static void test_shallow_coverage(void **state)
{
    static const struct {
        const char *rule;
        int g, h, leftward, j, first, count;
        uint32_t coverage[3];
    } cases[] = {
        {"a rightward ramp", 20, 7, 0, 2, 6, 3, {8, 19, 31}},
        {"a leftward ramp", 20, 7, 1, 2, 11, 3, {0, 11, 23}},
        {"the inverse slope rounds up", 241, 192, 0, 92, 115, 2, {0, 26}},
        {"a rightward start in the wrong row is turned", 118, 105, 0, 101, 113, 2, {0, 28}},
        {"a leftward one too", 80, 32, 1, 2, 72, 3, {0, 12, 25}},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        canvas *c = canvas_start(DISP_ANTIALIASING, 1);
        const int g = cases[i].g, h = cases[i].h, leftward = cases[i].leftward;
        const ds3d_vertex v[4] = {vertex_at(leftward ? g : 0, 0, 0), vertex_at(leftward ? 0 : g, h, 0),
                                  vertex_at(256, h, 0), vertex_at(256, 0, 0)};
        canvas_add(c, v, 4, SOLID);
        canvas_draw(c);
        for (int k = 0; k < cases[i].count; k++)
            assert_rule(cases[i].rule, canvas_pixel(c, (unsigned)(cases[i].first + k), (unsigned)cases[i].j) & 63,
                        red_of_coverage(cases[i].coverage[k]));
    }
}

static void test_steep_coverage(void **state)
{
    static const uint32_t coverage[10] = {4, 14, 23, 31, 11, 20, 31, 7, 17, 27};
    const ds3d_vertex v[4] = {vertex_at(3, 0, 0), vertex_at(0, 10, 0), vertex_at(20, 10, 0), vertex_at(20, 0, 0)};
    canvas *c = canvas_start(DISP_ANTIALIASING, 1);

    (void)state;
    canvas_add(c, v, 4, SOLID);
    canvas_draw(c);
    for (unsigned j = 0; j < 10; j++)
        assert_rule("3 x 10, leftward", canvas_pixel(c, 2 - j * 3 / 10, j) & 63, red_of_coverage(coverage[j]));
}

static void test_a_line_can_have_a_gap(void **state)
{
    const ds3d_vertex v[3] = {vertex_at(0, 0, 0), vertex_at(69, 49, 0), vertex_at(69, 49, 0)};
    canvas *c = canvas_start(0, 1);

    (void)state;
    canvas_add(c, v, 3, 0);
    canvas_draw(c);
    assert_int_equal(canvas_count(c, 36, 39), 3);
    assert_int_equal(canvas_pixel(c, 51, 36) & canvas_pixel(c, 52, 37) & canvas_pixel(c, 54, 38),
                     PIXEL(63, 63, 63, 31));
}

static void test_fill_rules(void **state)
{
    static const struct {
        const char *rule;
        uint16_t disp3dcnt;
        uint32_t attributes;
        int corners[3][2];
        unsigned pixels;
    } cases[] = {
        {"a closing diagonal is left out", 0, SOLID, {{0, 0}, {0, 4}, {4, 4}}, 1 + 1 + 2 + 3},
        {"edge marking draws it", DISP_EDGE_MARKING, SOLID | 63U << 24, {{0, 0}, {0, 4}, {4, 4}}, 1 + 2 + 3 + 4},
        {"so does blending, for a translucent polygon", DISP_BLENDING, 16 << 16, {{0, 0}, {0, 4}, {4, 4}}, 10},
        {"but not without blending", 0, 16 << 16, {{0, 0}, {0, 4}, {4, 4}}, 7},
        {"a wireframe has a middle only on its first and last row", 0, 0, {{0, 0}, {0, 4}, {4, 4}}, 1 + 2 + 2 + 4},
        {"a point is one pixel", 0, SOLID, {{9, 9}, {9, 9}, {9, 9}}, 1},
        {"a flat polygon stops before its right end", 0, SOLID, {{3, 9}, {9, 9}, {5, 9}}, 6},
        {"row 192 is not drawn", 0, SOLID, {{3, 192}, {9, 192}, {5, 192}}, 0},
        {"a polygon that reaches below it is skipped", 0, SOLID, {{3, 100}, {3, 193}, {50, 150}}, 0},
        {"nothing wraps past column 255", 0, SOLID, {{250, 9}, {300, 9}, {260, 9}}, 6},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        canvas *c = canvas_start(cases[i].disp3dcnt, 1);
        ds3d_vertex v[3];
        for (int k = 0; k < 3; k++)
            v[k] = vertex_at(cases[i].corners[k][0], cases[i].corners[k][1], 0);
        canvas_add(c, v, 3, cases[i].attributes);
        canvas_draw(c);
        assert_rule(cases[i].rule, canvas_count(c, 0, DS3D_HEIGHT), cases[i].pixels);
    }
}

static void test_the_worked_triangle(void **state)
{
    static const uint32_t depths[6] = {0x280000, 0x24AAAC, 0x215558, 0x1E0004, 0x1AAAB0, 0x17555C};
    static const uint32_t reds[6] = {42, 45, 48, 51, 53, 55};
    const ds3d_vertex v[3] = {{10 * SUB, 0, 0x100000, 4096, 31, 0, 0},
                              {SUB, 4 * SUB, 0x400000, 8192, 0, 0, 0},
                              {13 * SUB, 4 * SUB, 0x200000, 6001, 15, 0, 0}};
    canvas *c = canvas_start(DISP_EDGE_MARKING, 1); /* draws every edge, and marks none: the IDs are equal */

    (void)state;
    canvas_add(c, v, 3, SOLID | attr_id(63));
    canvas_draw(c);
    for (unsigned k = 0; k < 6; k++) {
        assert_rule("depth", c->depths[DS3D_WIDTH + 5 + k], depths[k]);
        assert_rule("red", canvas_pixel(c, 5 + k, 1) & 63, reds[k]);
    }
}

/* Each of the vector back ends' interpolators meets its limits here: every length, up to the longest. */
static void test_spans_of_every_length(void **state)
{
    static const uint16_t ws[][2] = {{4096, 4096}, {4097, 4097}, {65535, 1}, {1, 65535}, {300, 0}, {0, 0}};
    (void)state;
    for (size_t i = 0; i < COUNT(ws) * 3; i++) {
        const int64_t w0 = ws[i / 3][0], w1 = ws[i / 3][1], shortest = 2 + (int64_t)(i % 3) * 170;
        canvas *c = canvas_start(0, 1);
        for (int y = 0; y < 170; y++) {
            ds3d_vertex v[3] = {vertex_at(0, y, 0), vertex_at((int)shortest + y, y, 0), vertex_at(0, y, 0)};
            v[0].w = v[2].w = (uint16_t)w0;
            v[1].w = (uint16_t)w1;
            v[1].color = 0;
            canvas_add(c, v, 3, SOLID);
        }
        canvas_draw(c);
        for (int64_t y = 0, n = shortest; y < 170; y++, n++) {
            for (int64_t x = 0; x < n && x < DS3D_WIDTH; x++) {
                const int64_t divisor = x * w0 + (n - x) * w1, f = divisor ? 256 * x * w0 / divisor : 0;
                const int64_t red = w0 == w1 && w0 % 128 == 0 ? 511 * (n - x) / n : 511 * (256 - f) / 256;
                assert_rule("red", canvas_pixel(c, (unsigned)x, (unsigned)y) & 63, (uint32_t)red / 8);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_shallow_coverage),      cmocka_unit_test(test_steep_coverage),
        cmocka_unit_test(test_a_line_can_have_a_gap), cmocka_unit_test(test_fill_rules),
        cmocka_unit_test(test_the_worked_triangle),   cmocka_unit_test(test_spans_of_every_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
