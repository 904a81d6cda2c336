/* The widescreen list. With identity matrices, a column is 32 units of x, and x = 0 is column 128 + EXTRA. */
#include <stdlib.h>
#include <string.h>

#include "rig.h"
#include "support/choices.h"

enum { EXTRA = 64, SUBPIXELS = 1 << DS3D_SUBPIXEL_BITS, FAR_CLIPS = 1 << 12, KEEPS_DOTS = 1 << 13 };

#define TRIANGLE_AT(x) VERTEX(x, 0, 0), VERTEX((x) + 320, 0, 0), VERTEX(x, 320, 0)

/* A quad beside the screen, which the top and the bottom both cut. */
#define SIX_CORNERS VERTEX(4200, 0, 0), VERTEX(5000, -5000, 0), VERTEX(5800, 0, 0), VERTEX(5000, 5000, 0)

static const rule rules[] = {
    {"a new engine shows an empty wide frame", {WIDE(POLYGONS, 0, 0, 0), WIDE(EXTRA_COLUMNS, 0, 0, EXTRA)}},
    {"a polygon in view is shifted",
     {BEGIN(0, SOLID), TRIANGLE_AT(33), SHOW, FRAME(FINE_X, 0, 0, 129 * SUBPIXELS + 4), FRAME(EXTRA_COLUMNS, 0, 0, 0),
      WIDE(FINE_X, 0, 0, (129 + EXTRA) * SUBPIXELS + 4), WIDE(Y, 0, 0, 96)}},
    {"one that crosses the screen's side stays whole",
     {BEGIN(0, SOLID), TRIANGLE_AT(4000), SHOW, FRAME(CORNERS, 0, 0, 4), WIDE(CORNERS, 0, 0, 3),
      WIDE(X, 0, 0, 253 + EXTRA), WIDE(X, 0, 1, 263 + EXTRA)}},
    {"those in the extra columns appear, and take no RAM",
     {BEGIN(0, SOLID), TRIANGLE_AT(-5120), TRIANGLE_AT(5120), TRIANGLE_AT(6200), TRIANGLE_AT(-6500), COUNTS(0, 0), SHOW,
      FRAME(POLYGONS, 0, 0, 0), WIDE(POLYGONS, 0, 0, 2), WIDE(X, 0, 0, 32), WIDE(X, 1, 0, 352)}},
    {"the wide planes clip",
     {BEGIN(1, SOLID), DO(TEXCOORD, 0), VERTEX(-12288, 2048, 0), VERTEX(-12288, 0, 0), DO(TEXCOORD, 1024),
      VERTEX(12288, 0, 0), VERTEX(12288, 2048, 0), SHOW, WIDE(CORNERS, 0, 0, 4), WIDE(FINE_X, 0, 0, 0),
      WIDE(S, 0, 0, 256), WIDE(FINE_X, 0, 1, 384 * SUBPIXELS), WIDE(S, 0, 1, 768)}},
    {"facing counts there", {BEGIN(0, ATTR_BACK), TRIANGLE_AT(5120), SHOW, WIDE(POLYGONS, 0, 0, 0)}},
    {"the far plane counts there",
     {BEGIN(0, SOLID), VERTEX(5120, 0, 0), VERTEX(5440, 0, 0), VERTEX(5120, 320, 8192), BEGIN(0, SOLID | FAR_CLIPS),
      VERTEX(5120, 0, 0), VERTEX(5440, 0, 0), VERTEX(5120, 320, 8192), SHOW, WIDE(POLYGONS, 0, 0, 1),
      WIDE(CORNERS, 0, 0, 4)}},
    {"the 1-dot rule counts there",
     {WRITE(0x04000610, 2, 0), BEGIN(0, SOLID), REPEAT(3, 1), VERTEX(5120, 0, 0), BEGIN(0, SOLID | KEEPS_DOTS),
      REPEAT(3, 1), VERTEX(-5120, 0, 0), SHOW, WIDE(POLYGONS, 0, 0, 1), WIDE(X, 0, 0, 32)}},
    {"lighting reaches them",
     {DO(SPE_EMI, RGB555(1, 2, 3) << 16), BEGIN(0, SOLID), DO(NORMAL, 0), TRIANGLE_AT(5120), SHOW,
      WIDE(RGB, 0, 2, RGB555(1, 2, 3))}},
    {"the list is sorted",
     {BEGIN(0, SOLID), TRIANGLE_AT(0), VERTEX(5120, 999, 0), VERTEX(5440, 999, 0), VERTEX(5120, 2000, 0), SHOW,
      WIDE(NUMBER, 0, 0, 1), WIDE(NUMBER, 1, 0, 0)}},
    {"a narrow viewport is not widened",
     {BEGIN(0, SOLID), DO(VIEWPORT, 0xBF7F0000), TRIANGLE_AT(4000), TRIANGLE_AT(5120), SHOW, WIDE(POLYGONS, 0, 0, 1),
      WIDE(CORNERS, 0, 0, 4), WIDE(X, 0, 1, 128 + EXTRA)}},
    {"a viewport that lacks its last column is widened, at its own scale",
     {BEGIN(0, SOLID), DO(VIEWPORT, 0xBFFE0000), VERTEX(0, 0, 0), VERTEX(5120, 0, 0), VERTEX(0, 320, 0), SHOW,
      WIDE(CORNERS, 0, 0, 3), WIDE(FINE_X, 0, 0, 255 * SUBPIXELS / 2 + EXTRA * SUBPIXELS),
      WIDE(FINE_X, 0, 1, 255 * SUBPIXELS * 9 / 8 + EXTRA * SUBPIXELS)}},
    {"so is one that lacks its first",
     {BEGIN(0, SOLID), DO(VIEWPORT, 0xBFFF0001), TRIANGLE_AT(-5120), SHOW,
      WIDE(FINE_X, 0, 0, (1 + EXTRA) * SUBPIXELS - 255 * SUBPIXELS / 8)}},
    {"its planes are at the wide sides, 191.5 and 192.5 of 382.5 columns from its middle; s rounds outwards",
     {BEGIN(0, SOLID), DO(VIEWPORT, 0xBFFE0000), VERTEX(0, 320, 0), VERTEX(0, 0, 0), DO(TEXCOORD, 1000),
      VERTEX(-12288, 0, 0), DO(TEXCOORD, 0), VERTEX(0, 320, 0), VERTEX(0, 0, 0), DO(TEXCOORD, 1000),
      VERTEX(12288, 0, 0), SHOW, WIDE(FINE_X, 0, 2, 0), WIDE(S, 0, 2, 501), WIDE(FINE_X, 1, 2, 384 * SUBPIXELS),
      WIDE(S, 1, 2, 504)}},
    {"one that lacks two columns at a side is not",
     {BEGIN(0, SOLID), DO(VIEWPORT, 0xBFFD0000), TRIANGLE_AT(5120), DO(VIEWPORT, 0xBFFF0002), TRIANGLE_AT(5120), SHOW,
      WIDE(POLYGONS, 0, 0, 0)}},
    {"a level line from side to side is stretched, and a slanting one is not",
     {BEGIN(0, SOLID), VERTEX(-4096, 4096, 0), REPEAT(2, 1), VERTEX(4096, 4096, 0), VERTEX(-4096, 4096, 0),
      REPEAT(2, 1), VERTEX(4096, -4096, 0), SHOW, WIDE(X, 0, 0, 0), WIDE(X, 1, 0, EXTRA)}},
    {"a sheet that fills the wide view is not stretched",
     {BEGIN(1, SOLID), DO(TEXCOORD, 0), VERTEX(-12288, 4096, 0), VERTEX(-12288, -4096, 0), DO(TEXCOORD, 1024),
      VERTEX(12288, -4096, 0), VERTEX(12288, 4096, 0), SHOW, WIDE(FINE_X, 0, 0, 0), WIDE(S, 0, 0, 256)}},
    {"nor is one that fills a narrow viewport",
     {BEGIN(1, SOLID), DO(VIEWPORT, 0xBF7F0000), VERTEX(-4096, 4096, 0), VERTEX(-4096, -4096, 0),
      VERTEX(4096, -4096, 0), VERTEX(4096, 4096, 0), SHOW, WIDE(X, 0, 0, EXTRA), WIDE(X, 0, 2, 128 + EXTRA)}},
    {"the half of a stretched sheet that misses the screen does not show as well",
     {BEGIN(0, SOLID), VERTEX(-4096, -28672, 0), VERTEX(7168, -28672, 0), VERTEX(7168, 4096, 0), SHOW,
      FRAME(POLYGONS, 0, 0, 0), WIDE(POLYGONS, 0, 0, 0)}},
    {"the depth mode follows", {DO(SWAP_BUFFERS, 2), VBLANK, SHOW, WIDE(FRAME_FLAGS, 0, 0, DS3D_FRAME_W_DEPTH)}},
    {"a full native list has as many polygons beside it",
     {BEGIN(0, SOLID), REPEAT(2048, 6), TRIANGLE_AT(0), TRIANGLE_AT(5120), SHOW, WIDE(EXTRA_COLUMNS, 0, 0, EXTRA),
      WIDE(POLYGONS, 0, 0, 4096), WIDE(NUMBER, 4095, 0, 4095), WIDE(X, 4095, 0, 352)}},
    {"more than that leave room for all that the console draws",
     {BEGIN(0, SOLID), REPEAT(5000, 3), TRIANGLE_AT(5120), REPEAT(2048, 3), TRIANGLE_AT(0), SHOW,
      WIDE(POLYGONS, 0, 0, 4096), WIDE(X, 2047, 0, 352), WIDE(X, 2048, 0, 128 + EXTRA), TRIANGLE_AT(5120), SHOW,
      WIDE(POLYGONS, 0, 0, 1)}},
    {"so do their vertices, of which 8,192 fit, and what crosses the screen's side is still widened",
     {BEGIN(1, SOLID), REPEAT(2000, 4), SIX_CORNERS, BEGIN(0, SOLID), REPEAT(2048, 3), VERTEX(0, 0, 0),
      VERTEX(4000, 0, 0), VERTEX(0, 320, 0), SHOW, WIDE(POLYGONS, 0, 0, 8192 / 6 + 2048), BEGIN(1, SOLID),
      REPEAT(2000, 4), SIX_CORNERS, BEGIN(0, SOLID), TRIANGLE_AT(4000), SHOW, WIDE(X, 0, 1, 263 + EXTRA)}},
    {"what finds the native RAM full is left out, and what lies beside the screen still shows",
     {BEGIN(0, SOLID), REPEAT(2049, 3), TRIANGLE_AT(0), TRIANGLE_AT(4000), TRIANGLE_AT(5120), SHOW,
      WIDE(POLYGONS, 0, 0, 2049), WIDE(X, 2048, 0, 352)}},
    {"after a load, the list that is shown is the native one, shifted",
     {BEGIN(0, SOLID), TRIANGLE_AT(4000), TRIANGLE_AT(5120), SHOW, RELOAD, WIDE(EXTRA_COLUMNS, 0, 0, EXTRA),
      WIDE(POLYGONS, 0, 0, 1), WIDE(CORNERS, 0, 0, 4), WIDE(Y, 0, 0, 96)}},
    {"what follows a load is widened",
     {RELOAD, BEGIN(0, SOLID), TRIANGLE_AT(5120), SHOW, WIDE(EXTRA_COLUMNS, 0, 0, EXTRA), WIDE(X, 0, 0, 352)}},
    {"so is the rest of a list, which is sorted among the loaded polygons",
     {BEGIN(0, SOLID), TRIANGLE_AT(0), TRIANGLE_AT(-5120), RELOAD, VERTEX(5120, 999, 0), VERTEX(5440, 999, 0),
      VERTEX(5120, 2000, 0), VERTEX(-5120, -999, 0), VERTEX(-4800, -999, 0), VERTEX(-5120, -2000, 0), SHOW,
      WIDE(POLYGONS, 0, 0, 3), WIDE(X, 0, 0, 352), WIDE(X, 1, 0, 128 + EXTRA), WIDE(X, 2, 0, 32)}},
    {"so is the rest of a strip",
     {BEGIN(2, SOLID), VERTEX(0, 0, 0), VERTEX(0, 320, 0), VERTEX(320, 0, 0), RELOAD, VERTEX(5120, 320, 0), SHOW,
      WIDE(POLYGONS, 0, 0, 2), WIDE(CORNERS, 1, 0, 3), WIDE(X, 1, 2, 352)}},
    {"so is what waits behind a swap",
     {BEGIN(0, SOLID), TRIANGLE_AT(0), DO(SWAP_BUFFERS, 2), TRIANGLE_AT(5120), RELOAD, VBLANK,
      WIDE(X, 0, 0, 128 + EXTRA), WIDE(FRAME_FLAGS, 0, 0, 0), SHOW, WIDE(X, 0, 0, 352),
      WIDE(FRAME_FLAGS, 0, 0, DS3D_FRAME_W_DEPTH)}},
    {"a wide state has both lists",
     {BEGIN(0, SOLID), TRIANGLE_AT(5120), SHOW, TRIANGLE_AT(-5120), RELOAD_WIDE, WIDE(X, 0, 0, 352), SHOW,
      WIDE(X, 0, 0, 32)}},
    {"switching rendering off empties it",
     {BEGIN(0, SOLID), TRIANGLE_AT(5120), SHOW, POWER(8), WIDE(POLYGONS, 0, 0, 0)}},
};

static void test_rules(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT(rules); i++) {
        for (unsigned rank = 0; ds3d_usable_backend(rank); rank++) {
            ds3d_geometry *engine = new_wide_engine(ds3d_usable_backend(rank), 0, EXTRA);
            ds3d_geometry *restored = new_wide_engine(ds3d_usable_backend(rank), 0, EXTRA);
            run_rule(engine, &rules[i], NULL);
            run_rule_reloading(restored, &rules[i]);
            if (!same_wide_state(engine, restored))
                fail_msg("%s: saving and loading changed the outcome", rules[i].name);
            free(engine);
            free(restored);
        }
    }
}

static void test_size_and_moving(void **state)
{
    static const rule draw = {"draw", {BEGIN(0, SOLID), TRIANGLE_AT(5120)}},
                      show = {"show", {SHOW, WIDE(X, 0, 0, 352)}};
    const ds3d_config config = {.size = sizeof config, .extra_columns = EXTRA};
    const size_t size = ds3d_geometry_size(&config);
    ds3d_geometry *engine = new_wide_engine(DS3D_BACKEND_BEST, 0, EXTRA), *moved = malloc(size);
    (void)state;
    assert_null(ds3d_geometry_init(moved, ds3d_geometry_size(NULL), &config));
    run_rule(engine, &draw, NULL);
    memcpy(moved, engine, size);
    memset(engine, 0xEE, size);
    run_rule(moved, &show, NULL);
    free(engine);
    free(moved);
}

/* Points 0 and 1 have s = 0, which so marks what lies on the edge between them. */
static void send_triangle(ds3d_geometry *engine, int32_t (*points)[3], const int *order)
{
    for (int i = 0; i < 3; i++) {
        const int32_t *point = points[order[i]];
        ds3d_write(engine, GXFIFO + 4 * TEXCOORD, 4, order[i] < 2 ? 0 : 0x7FFF, NULL);
        ds3d_write(engine, GXFIFO + 4 * VTX_16, 4, two_halves(point[0], point[1]), NULL);
        ds3d_write(engine, GXFIFO + 4 * VTX_16, 4, two_halves(point[2], 0), NULL);
    }
}

/* How many vertices of that edge another polygon lacks. Crossings of the native sides do not count in a wider frame. */
static unsigned count_lacking(const ds3d_frame *from, size_t index, const ds3d_frame *in, size_t other, unsigned *seen)
{
    const ds3d_polygon *a = &from->polygons[index], *b = &in->polygons[other];
    const unsigned shift = (in->extra_columns - from->extra_columns) * SUBPIXELS;
    unsigned lacking = 0;
    for (const ds3d_vertex *v = from->vertices + a->first_vertex, *end = v + a->vertex_count; v < end; v++) {
        bool found = false;
        if (v->s != 0 || (shift && (v->x <= SUBPIXELS || v->x >= (DS3D_WIDTH - 1) * SUBPIXELS)))
            continue;
        for (size_t i = b->first_vertex; i < b->first_vertex + b->vertex_count; i++)
            found |= in->vertices[i].x == v->x + shift && in->vertices[i].y == v->y;
        lacking += !found;
        ++*seen;
    }
    return lacking;
}

static void test_shared_and_native_positions(void **state)
{
    static const int first[3] = {0, 1, 2}, second[3] = {1, 0, 3};
    static const rule begin = {
        "perspective",
        {DO(MTX_LOAD_4X4, 99 * ONE, 0, 0, 0, 0, 99 * ONE, 0, 0, 0, 0, 50 * ONE, 31 * ONE, 0, 0, 0, 77 * ONE),
         BEGIN(0, (ATTR_FRONT | ATTR_BACK | FAR_CLIPS | 1 << 16))}};
    static const rule show = {"in order", {DO(SWAP_BUFFERS, 1), VBLANK}};
    unsigned shared = 0, native_ones = 0;
    (void)state;
    for (unsigned seed = 0; seed < 2000; seed++) {
        choices from = choices_from_seed(seed);
        ds3d_geometry *engine = new_wide_engine(DS3D_BACKEND_BEST, 0, 1 + seed % 127);
        ds3d_frame native = {.size = sizeof native}, wide = native;
        int32_t points[4][3];
        for (int i = 0; i < 12; i++)
            points[i / 3][i % 3] = choose_signed(&from, 7000);
        run_rule(engine, &begin, NULL);
        ds3d_write(engine, GXFIFO + 4 * VIEWPORT, 4, FULL_VIEWPORT + seed % 2 - (seed / 2 % 2 << 16), NULL);
        send_triangle(engine, points, first);
        send_triangle(engine, points, second);
        run_rule(engine, &show, NULL);
        ds3d_get_frame(engine, &native);
        ds3d_get_wide_frame(engine, &wide);
        assert_true(wide.polygon_count >= native.polygon_count);
        if (wide.polygon_count == 2)
            assert_int_equal(count_lacking(&wide, 0, &wide, 1, &shared) + count_lacking(&wide, 1, &wide, 0, &shared),
                             0);
        if (native.polygon_count == 2)
            assert_int_equal(count_lacking(&native, 0, &wide, 0, &native_ones), 0);
        free(engine);
    }
    assert_true(shared > 1000 && native_ones > 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_rules),
        cmocka_unit_test(test_size_and_moving),
        cmocka_unit_test(test_shared_and_native_positions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
