/* Which polygons the wide list stretches over the extra columns (docs/enlarging.md, Widescreen). */
#include <stdlib.h>

#include "rig.h"

enum { EXTRA = 43, SUBPIXELS = 1 << DS3D_SUBPIXEL_BITS, WIDE_WIDTH = DS3D_WIDTH + 2 * EXTRA };
enum { AS_TRIANGLES, AS_QUAD, AS_TRIANGLE_STRIP, AS_QUAD_STRIP }; /* BEGIN_VTXS's parameter */
enum { TEXTURED = 7 << 26, SHORT_VIEWPORT = 1, SEEN_IN_PERSPECTIVE = 2, LEANS_BACK = 4 };

typedef struct box {
    const char *name;
    int left, top, right, bottom; /* in pixels of a full viewport */
    bool is_cover;
    unsigned traits;
    int across[2], down[2]; /* the texels by which s and t change */
} box;

static const box boxes[] = {
    {"the whole screen", 0, 0, 256, 192, true, 0, {0}, {0}},
    {"0 to 255", 0, 0, 255, 191, true, 0, {0}, {0}},
    {"two columns short at each side", 2, 0, 254, 192, true, 0, {0}, {0}},
    {"a column over", -1, -1, 257, 193, true, 0, {0}, {0}},
    {"oversized", -20, -30, 276, 222, true, 0, {0}, {0}},
    {"oversized to the right and downwards", 0, 0, 1000, 800, true, 0, {0}, {0}},
    {"in perspective", -13, -10, 269, 202, true, SEEN_IN_PERSPECTIVE, {0}, {0}},
    {"in a short viewport", 0, 0, 255, 191, true, SHORT_VIEWPORT, {0}, {0}},
    {"a letterbox bar", 0, 168, 256, 192, true, 0, {0}, {0}},
    {"a bar that slides in", 0, -20, 255, 4, true, 0, {0}, {0}},
    {"a small texture", 0, 0, 256, 192, true, TEXTURED, {8, 0}, {0, 8}},
    {"a texture that changes downwards", 0, 0, 256, 192, true, TEXTURED, {1, 0}, {0, 192}},
    {"the same, turned", 0, 0, 256, 192, true, TEXTURED, {0, 1}, {192, 0}},
    {"coordinates without a texture", 0, 0, 256, 192, true, 0, {256, 0}, {0, 192}},

    {"a picture", 0, 0, 256, 192, false, TEXTURED, {256, 0}, {0, 192}},
    {"a small picture", 0, 0, 256, 192, false, TEXTURED, {16, 0}, {0, 16}},
    {"a turned picture", 0, 0, 256, 192, false, TEXTURED, {0, 256}, {8, 0}},
    {"a panel", 4, 0, 252, 192, false, 0, {0}, {0}},
    {"half of the screen", 0, 0, 128, 192, false, 0, {0}, {0}},
    {"a post at one side", 255, 0, 257, 192, false, 0, {0}, {0}},
    {"a wall that ends beside the screen", -20, 50, 276, 150, false, SEEN_IN_PERSPECTIVE, {0}, {0}},
    {"a slope", -20, -30, 276, 222, false, SEEN_IN_PERSPECTIVE | LEANS_BACK, {0}, {0}},
};

static void put(ds3d_geometry *engine, unsigned code, uint32_t word)
{
    ds3d_write(engine, GXFIFO + 4 * code, 4, word, NULL);
}

/* A vertex's z is its w in perspective. */
static ds3d_geometry *start(unsigned traits, unsigned primitive)
{
    static const rule perspective = {"perspective",
                                     {DO(MTX_LOAD_4X4, ONE, 0, 0, 0, 0, ONE, 0, 0, 0, 0, 0, ONE, 0, 0, 0, 0)}};
    ds3d_geometry *engine = new_wide_engine(DS3D_BACKEND_BEST, 0, EXTRA);

    if (traits & SEEN_IN_PERSPECTIVE)
        run_rule(engine, &perspective, NULL);
    put(engine, VIEWPORT, traits & SHORT_VIEWPORT ? 0xBFFE0001 : FULL_VIEWPORT);
    put(engine, POLYGON_ATTR, SOLID);
    put(engine, TEXIMAGE_PARAM, traits & TEXTURED);
    put(engine, BEGIN_VTXS, primitive);
    return engine;
}

static void put_vertex(ds3d_geometry *engine, int column, int row, int w)
{
    put(engine, VTX_16, two_halves((column - 128) * w / 128, (96 - row) * w / 96));
    put(engine, VTX_16, (uint32_t)w);
}

static ds3d_frame show(ds3d_geometry *engine)
{
    ds3d_frame frame = {.size = sizeof frame};

    put(engine, SWAP_BUFFERS, 0);
    ds3d_vblank(engine, NULL);
    ds3d_get_wide_frame(engine, &frame);
    return frame;
}

/* The area of all its polygons, in pixels. */
static double area_of(const ds3d_frame *frame)
{
    int64_t area = 0;

    for (const ds3d_polygon *polygon = frame->polygons; polygon < frame->polygons + frame->polygon_count; polygon++) {
        const ds3d_vertex *vertices = frame->vertices + polygon->first_vertex;
        int64_t twice = 0;
        for (unsigned i = 0, last = polygon->vertex_count - 1U; i < polygon->vertex_count; last = i++)
            twice += (int64_t)vertices[last].x * vertices[i].y - (int64_t)vertices[i].x * vertices[last].y;
        area += llabs(twice);
    }
    return (double)area / (2 * SUBPIXELS * SUBPIXELS);
}

static int within(int value, int least, int most) { return value < least ? least : value > most ? most : value; }

static void check_box(const box *shape, unsigned primitive)
{
    /* Bit 0 of a corner is set on the right, and bit 1 at the bottom. */
    static const char *const orders[] = {"023031", "0231", "0213", "0213"};
    ds3d_geometry *engine = start(shape->traits, primitive);

    for (const char *corner = orders[primitive]; *corner; corner++) {
        const int right = *corner & 1, low = *corner >> 1 & 1;
        const int w =
            shape->traits & SEEN_IN_PERSPECTIVE ? (shape->traits & LEANS_BACK && low ? 6000 : 9000) + right : ONE;
        put(engine, TEXCOORD,
            two_halves(16 * (right * shape->across[0] + low * shape->down[0]),
                       16 * (right * shape->across[1] + low * shape->down[1])));
        put_vertex(engine, right ? shape->right : shape->left, low ? shape->bottom : shape->top, w);
    }

    const ds3d_frame frame = show(engine);
    const double width = area_of(&frame) / (within(shape->bottom, 0, DS3D_HEIGHT) - within(shape->top, 0, DS3D_HEIGHT));
    const double wanted = shape->is_cover ? WIDE_WIDTH : shape->right - shape->left;
    if (width < wanted * 0.995 || width > wanted * 1.005)
        fail_msg("%s, as primitive %u: %.2f columns wide, not %.0f", shape->name, primitive, width, wanted);
    free(engine);
}

static void test_boxes(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT(boxes); i++)
        for (unsigned primitive = AS_TRIANGLES; primitive <= AS_QUAD_STRIP; primitive++)
            check_box(&boxes[i], primitive);
}

static void test_a_strip_of_bands_is_stretched_throughout(void **state)
{
    (void)state;
    for (unsigned primitive = AS_TRIANGLE_STRIP; primitive <= AS_QUAD_STRIP; primitive++) {
        ds3d_geometry *engine = start(0, primitive);
        for (int vertex = 0; vertex < 10; vertex++)
            put_vertex(engine, vertex % 2 * 255, vertex / 2 * 48, ONE);
        const ds3d_frame frame = show(engine);
        assert_true(area_of(&frame) == WIDE_WIDTH * DS3D_HEIGHT);
        free(engine);
    }
}

static void test_one_large_triangle_covers_all(void **state)
{
    ds3d_geometry *engine = start(0, AS_TRIANGLES);

    (void)state;
    put_vertex(engine, 0, 0, ONE);
    put_vertex(engine, 512, 0, ONE);
    put_vertex(engine, 0, 384, ONE);
    const ds3d_frame frame = show(engine);
    assert_true(area_of(&frame) == WIDE_WIDTH * DS3D_HEIGHT);
    free(engine);
}

static void put_sheet(ds3d_geometry *engine, uint32_t attributes, uint32_t texture, int right, int z)
{
    put(engine, POLYGON_ATTR, attributes);
    put(engine, TEXIMAGE_PARAM, texture);
    put(engine, BEGIN_VTXS, AS_TRIANGLE_STRIP);
    for (int corner = 0; corner < 4; corner++) {
        put(engine, TEXCOORD, two_halves(corner / 2 * 16 * 256, corner % 2 * 16 * 192));
        put(engine, VTX_16, two_halves(corner / 2 * 32 * right - ONE, ONE - corner % 2 * 2 * ONE));
        put(engine, VTX_16, two_halves(z, 0));
    }
}

static void test_a_backdrop_behind_a_whole_picture_stays_centred(void **state)
{
    enum { FAINT = ATTR_FRONT | ATTR_BACK | 16 << 16 };
    static const struct {
        uint32_t picture_attributes;
        int picture_width, picture_z, wanted;
    } cases[] = {{SOLID, 256, -99, DS3D_WIDTH},
                 {SOLID, 256, 99, WIDE_WIDTH},
                 {SOLID, 240, -99, WIDE_WIDTH},
                 {FAINT, 256, -99, WIDE_WIDTH}};

    (void)state;
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        ds3d_geometry *engine = start(0, AS_QUAD);
        for (size_t turn = 0; turn < 2; turn++) {
            if (turn == i % 2)
                put_sheet(engine, SOLID, 0, DS3D_WIDTH, 0);
            else
                put_sheet(engine, cases[i / 2].picture_attributes, TEXTURED, cases[i / 2].picture_width,
                          cases[i / 2].picture_z);
        }
        const ds3d_frame frame = show(engine);
        const int columns = cases[i / 2].wanted + cases[i / 2].picture_width;
        assert_true(area_of(&frame) == columns * DS3D_HEIGHT);
        free(engine);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_boxes),
        cmocka_unit_test(test_a_strip_of_bands_is_stretched_throughout),
        cmocka_unit_test(test_one_large_triangle_covers_all),
        cmocka_unit_test(test_a_backdrop_behind_a_whole_picture_stays_centred),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
