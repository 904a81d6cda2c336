/* The depth test, writing, shadows and the finishing passes (rendering.md, 7 to 10). Every rule holds at every scale.
 */
#include <string.h>

#include "canvas.h"

enum { NEAR = 0x1000, FAR = 0x8000, MOST_LAYERS = 4, SHADOW_MASK = ATTR_SHADOW | 15 << 16 };

typedef struct layer {
    uint16_t color; /* 0 ends the list */
    uint32_t depth, attributes;
    bool back;
} layer;

static const int box[4] = {8, 8, 40, 40};
static const unsigned scales[] = {1, 3};

static void add_layer(canvas *c, layer each)
{
    ds3d_polygon *polygon = canvas_add_box(c, box, each.depth, each.color, each.attributes);
    ds3d_vertex *v = &c->vertices[polygon->first_vertex], second = v[1];

    if (each.back) {
        polygon->flags = DS3D_POLYGON_BACK;
        v[1] = v[3];
        v[3] = second;
    }
}

#define ID(id) ((uint32_t)(id) << 24)
#define ALPHA(alpha) ((uint32_t)(alpha) << 16)

static void test_layers(void **state)
{
    static const struct {
        const char *rule;
        uint16_t disp3dcnt;
        layer layers[MOST_LAYERS];
        uint32_t want;
    } cases[] = {
        /* clang-format off */
        {"the nearer wins", 0, {{RED, FAR, SOLID, 0}, {GREEN, NEAR, SOLID, 0}, {BLUE, FAR, SOLID, 0}}, PIXEL(0, 63, 0, 31)},
        {"at equal depth the earlier wins", 0, {{RED, FAR, SOLID, 0}, {GREEN, FAR, SOLID, 0}}, PIXEL(63, 0, 0, 31)},
        {"unless it faces back", 0, {{RED, FAR, SOLID, 1}, {GREEN, FAR, SOLID, 0}}, PIXEL(0, 63, 0, 31)},
        {"and the later does not", 0, {{RED, FAR, SOLID, 1}, {GREEN, FAR, SOLID, 1}}, PIXEL(63, 0, 0, 31)},
        {"equal allows 511", 0, {{RED, FAR, SOLID, 0}, {GREEN, FAR + 511, SOLID | ATTR_DEPTH_EQUAL, 0}}, PIXEL(0, 63, 0, 31)},
        {"but not 512", 0, {{RED, FAR, SOLID, 0}, {GREEN, FAR - 512, SOLID | ATTR_DEPTH_EQUAL, 0}}, PIXEL(63, 0, 0, 31)},
        {"blending weighs a + 1 against 31 - a", DISP_BLENDING, {{RED, FAR, SOLID, 0}, {GREEN, NEAR, ALPHA(7), 0}}, PIXEL(47, 15, 0, 31)},
        {"without it the colour replaces", 0, {{RED, FAR, SOLID, 0}, {GREEN, NEAR, ALPHA(7), 0}}, PIXEL(0, 63, 0, 31)},
        {"one ID merges once", DISP_BLENDING, {{RED, FAR, ALPHA(15), 0}, {GREEN, NEAR, ALPHA(15), 0}}, PIXEL(31, 0, 0, 31)},
        {"another ID merges again", DISP_BLENDING, {{RED, FAR, ALPHA(15), 0}, {GREEN, NEAR, ALPHA(15) | ID(1), 0}}, PIXEL(15, 31, 0, 31)},
        {"an opaque pixel forgets the ID", DISP_BLENDING, {{RED, FAR, ALPHA(15), 0}, {BLUE, FAR, SOLID, 0}, {GREEN, NEAR, ALPHA(15), 0}}, PIXEL(0, 31, 31, 31)},
        {"a merge leaves the depth", 0, {{RED, NEAR, ALPHA(15), 0}, {GREEN, FAR, SOLID, 0}}, PIXEL(0, 63, 0, 31)},
        {"unless it is asked not to", 0, {{RED, NEAR, ALPHA(15) | ATTR_WRITE_DEPTH, 0}, {GREEN, FAR, SOLID, 0}}, PIXEL(63, 0, 0, 31)},
        {"an alpha equal to the reference is dropped", DISP_ALPHA_TEST, {{RED, NEAR, ALPHA(10), 0}}, PIXEL(0, 0, 0, 31)},
        {"one above it is not", DISP_ALPHA_TEST, {{RED, NEAR, ALPHA(11), 0}}, PIXEL(63, 0, 0, 31)},
        {"toon takes the table's entry for red", 0, {{RED, NEAR, SOLID | ATTR_TOON, 0}}, PIXEL(0, 0, 21, 31)},
        {"highlight adds it to grey", DISP_HIGHLIGHT, {{15, NEAR, SOLID | ATTR_TOON, 0}}, PIXEL(31, 31, 52, 31)},
        {"a shadow needs a mask", 0, {{RED, FAR, SOLID, 0}, {GREEN, NEAR, SHADOW_MASK | ID(1), 0}}, PIXEL(63, 0, 0, 31)},
        {"that lies behind", 0, {{RED, FAR, SOLID, 0}, {BLUE, FAR + 1, SHADOW_MASK, 0}, {GREEN, NEAR, SHADOW_MASK | ID(1), 0}}, PIXEL(0, 63, 0, 31)},
        {"and not in front", 0, {{RED, FAR, SOLID, 0}, {BLUE, NEAR, SHADOW_MASK, 0}, {GREEN, NEAR, SHADOW_MASK | ID(1), 0}}, PIXEL(63, 0, 0, 31)},
        {"it spares its own ID", 0, {{RED, FAR, SOLID | ID(1), 0}, {BLUE, FAR + 1, SHADOW_MASK, 0}, {GREEN, NEAR, SHADOW_MASK | ID(1), 0}}, PIXEL(63, 0, 0, 31)},
        {"a later mask serves a shadow two rows down", 0, {{RED, FAR, SOLID, 0}, {GREEN, NEAR, SHADOW_MASK | ID(1), 0}, {BLUE, FAR + 1, SHADOW_MASK, 0}}, PIXEL(0, 63, 0, 31)},
        /* clang-format on */
    };
    (void)state;
    for (size_t i = 0; i < COUNT(cases) * COUNT(scales); i++) {
        const unsigned scale = scales[i % COUNT(scales)];
        const size_t number = i / COUNT(scales);
        canvas *c = canvas_start(cases[number].disp3dcnt, scale);
        c->frame.registers.alpha_test_ref = 10;
        c->frame.registers.toon_table[31] = c->frame.registers.toon_table[15] = 10 << 10;
        for (size_t k = 0; k < MOST_LAYERS && cases[number].layers[k].color; k++)
            add_layer(c, cases[number].layers[k]);
        canvas_draw(c);
        assert_rule(cases[number].rule, canvas_pixel(c, 20 * scale, 20 * scale), cases[number].want);
    }
}

static void test_fog(void **state)
{
    static const struct {
        const char *rule;
        uint8_t before, after; /* the first table entry, and the rest */
        uint16_t disp3dcnt;
        uint32_t depth, want;
    } cases[] = {
        {"no density keeps the scene", 0, 0, 0, FAR, PIXEL(0, 0, 63, 31)},
        {"halves round down", 64, 64, 0, FAR, PIXEL(31, 0, 31, 15)},
        {"126 is not yet full fog", 126, 126, 0, FAR, PIXEL(62, 0, 0, 0)},
        {"127 is full fog", 127, 127, 0, FAR, PIXEL(63, 0, 0, 0)},
        {"entry 0 holds up to 2^19", 0, 64, 0, 1 << 19, PIXEL(0, 0, 63, 31)},
        {"and then leads to entry 1", 0, 64, 0, 3 << 18, PIXEL(15, 0, 47, 23)},
        {"the shift brings that nearer", 0, 64, 4 << 8, 3 << 14, PIXEL(15, 0, 47, 23)},
        {"a great shift starts the ramp again", 0, 64, 15 << 8, 1 << 19, PIXEL(0, 0, 63, 31)},
        {"it can change alpha alone", 64, 64, 1 << 6, FAR, PIXEL(0, 0, 63, 15)},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(cases) * COUNT(scales); i++) {
        const unsigned scale = scales[i % COUNT(scales)];
        const size_t number = i / COUNT(scales);
        canvas *c = canvas_start(DISP_FOG | cases[number].disp3dcnt, scale);
        c->frame.registers.fog_color = RED;
        memset(c->frame.registers.fog_table, cases[number].after, 32);
        c->frame.registers.fog_table[0] = cases[number].before;
        canvas_add_box(c, box, cases[number].depth, BLUE, SOLID | ATTR_FOG);
        canvas_draw(c);
        assert_rule(cases[number].rule, canvas_pixel(c, 20 * scale, 20 * scale), cases[number].want);
        assert_rule("the rear plane has no fog bit", canvas_pixel(c, 0, 0), PIXEL(0, 0, 0, 31));
    }
}

static void test_outlines_are_one_native_pixel_thick(void **state)
{
    (void)state;
    for (unsigned scale = 1; scale <= DS3D_MAX_SCALE; scale++) {
        canvas *c = canvas_start(DISP_EDGE_MARKING, scale);
        c->frame.registers.edge_color[1] = GREEN;
        canvas_add_box(c, box, FAR, 0, SOLID | ID(8));
        canvas_draw(c);
        assert_int_equal(canvas_count(c, 0, c->height), (32 * 32 - 30 * 30) * scale * scale);
        assert_int_equal(canvas_pixel(c, 9 * scale - 1, 20 * scale), PIXEL(0, 63, 0, 31));
    }
}

static void test_the_rear_bitmap_scrolls_and_wraps(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT(scales); i++) {
        const unsigned scale = scales[i];
        canvas *c = canvas_start(DISP_REAR_BITMAP, scale);
        c->frame.registers.clrimage_offset = 250 | 255 << 8;
        put_halfword(c->texture, 0x40000 + 512 * 2 + 2 * 4, 0x8000 | GREEN);
        put_halfword(c->texture, 0x60000 + 512 * 2 + 2 * 4, 5);
        canvas_draw(c);
        assert_int_equal(canvas_pixel(c, 11 * scale - 1, 4 * scale - 1), PIXEL(0, 63, 0, 31));
        assert_int_equal(canvas_pixel(c, 11 * scale, 3 * scale), 0);
        assert_int_equal(c->depths[3 * scale * c->width + 10 * scale], 5 * 512 + 511);
    }
}

/* 48 columns of 64 pixels are late from row 70 on. Then a pair of rows has time for 29 of them, which reach x = 92. */
static void test_late_rows_lack_their_last_polygons_on_request(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * COUNT(scales); i++) {
        const unsigned scale = scales[i / 2], damaged = i % 2;
        canvas *c = canvas_start(0, scale);
        c->config.flags |= damaged ? DS3D_DRAW_OVERLOAD : 0;
        for (int x = 0; x < 48; x++)
            canvas_add_box(c, (int[]){x, 0, x + 64, DS3D_HEIGHT}, FAR, RED, SOLID);
        canvas_draw(c);
        assert_int_equal(canvas_count(c, 69 * scale, 70 * scale), 111 * scale * scale);
        assert_int_equal(canvas_count(c, 72 * scale, 192 * scale), 120 * (damaged ? 92U : 111U) * scale * scale);
    }
}

/* Rows that are late between others that are not, with every writer. canvas_draw compares the back ends. */
static void test_late_rows_are_alike_on_every_back_end(void **state)
{
    static const uint32_t kinds[] = {SOLID, 0, ALPHA(9), SHADOW_MASK, SHADOW_MASK | ID(1)};
    (void)state;
    for (size_t i = 0; i < COUNT(scales); i++) {
        canvas *c = canvas_start(DISP_BLENDING | DISP_EDGE_MARKING, scales[i]);
        ds3d_budget budget = {.size = sizeof budget};
        c->config.flags |= DS3D_DRAW_OVERLOAD;
        for (int k = 0; k < 900; k++) {
            const int top = k < 800 ? k % 19 * 10 + k % 3 : k % 150, height = k < 800 ? 3 : 41;
            canvas_add_box(c, (int[]){k % 50, top, 250 - k % 70, top + height}, (uint32_t)(FAR - k % 77), (uint16_t)k,
                           kinds[k % 5]);
        }
        canvas_draw(c);
        assert_true(ds3d_measure_frame(&c->frame, &budget) && budget.first_late_row < 100);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_layers),
                                       cmocka_unit_test(test_fog),
                                       cmocka_unit_test(test_outlines_are_one_native_pixel_thick),
                                       cmocka_unit_test(test_late_rows_lack_their_last_polygons_on_request),
                                       cmocka_unit_test(test_late_rows_are_alike_on_every_back_end),
                                       cmocka_unit_test(test_the_rear_bitmap_scrolls_and_wraps)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
