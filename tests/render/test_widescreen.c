/* What a renderer does for extra columns (docs/enlarging.md, Widescreen). */
#include <stdlib.h>

#include "canvas.h"

enum { EXTRA = 43, SCALE = 2, OPAQUE = 0x8000 };

static canvas *start_wide(uint16_t disp3dcnt)
{
    canvas *c = canvas_start(disp3dcnt, SCALE);
    c->config.extra_columns = c->frame.extra_columns = EXTRA;
    return c;
}

/* Each has its own texture, and so its own material and its own place in the cache. */
static void test_the_most_polygons_are_all_drawn(void **state)
{
    canvas *c = start_wide(DISP_TEXTURES);

    (void)state;
    for (unsigned k = 0; k < DS3D_MAX_WIDE_POLYGONS; k++) {
        const int x = (int)k % 64 * 5, y = (int)k / 64 * 3;
        canvas_add_box(c, (const int[]){x, y, x + 4, y + 2}, 0, WHITE, SOLID)->texture =
            texture_image(FORMAT_DIRECT, 0, 0) | 16 * k;
        for (unsigned texel = 0; texel < 64; texel++)
            put_halfword(c->texture, 128 * k + 2 * texel, OPAQUE | 1 << 14 | k);
    }
    canvas_draw(c);
    assert_int_equal(canvas_count(c, 0, c->height), DS3D_MAX_WIDE_POLYGONS * 8 * SCALE * SCALE);
    for (unsigned k = 0; k < DS3D_MAX_WIDE_POLYGONS; k++) {
        const uint32_t pixel = canvas_pixel(c, k % 64 * 5 * SCALE, k / 64 * 3 * SCALE);
        assert_int_equal((pixel >> 1 & 31) | (pixel >> 9 & 31) << 5 | (pixel >> 17 & 15) << 10, k);
    }
}

static unsigned begin(const canvas *c)
{
    const size_t size = ds3d_renderer_size(&c->config);
    void *memory = malloc(size);
    const unsigned result = ds3d_begin_frame(ds3d_renderer_init(memory, size, &c->config), &c->frame);

    free(memory);
    return result;
}

/* Dots gain edges, so these make the most that a frame can have. */
static void test_a_wide_frame_has_limits_of_its_own(void **state)
{
    canvas *c = start_wide(0);
    ds3d_vertex corners[10];

    (void)state;
    for (int k = 0; k < DS3D_MAX_WIDE_POLYGONS; k++) {
        for (int i = 0; i < 10; i++)
            corners[i] = vertex_at(k % 64 * 5 + (i > 4) * 2, k / 64 * 3 + (i > 2 && i < 8) * 2, 0);
        canvas_add(c, corners, k % 8 < 3 ? 10 : 2, SOLID);
    }
    assert_int_equal(c->frame.vertex_count, DS3D_MAX_WIDE_VERTICES);
    canvas_draw(c);
    assert_int_equal(canvas_pixel(c, 63 * 5 * SCALE, 63 * 3 * SCALE), PIXEL(63, 63, 63, 31));

    c->config.extra_columns = 0;
    assert_int_equal(begin(c), DS3D_FRAME_CHANGED);
    c->polygons[3].vertex_count++;
    assert_int_equal(begin(c), DS3D_FRAME_INVALID);
    c->polygons[3].vertex_count--;
    c->frame.extra_columns = 0;
    assert_int_equal(begin(c), DS3D_FRAME_INVALID);
}

enum { REAR_COLORS = 2 * DS3D_TEXTURE_SLOT_SIZE, REAR_DEPTHS = 3 * DS3D_TEXTURE_SLOT_SIZE };
enum { FLAT, HILL, TILES, RAMP, HALVES, HIDDEN_RAMP };

/* From 0 to 31. */
static unsigned level_at(unsigned pattern, unsigned x, unsigned y)
{
    switch (pattern) {
    case FLAT: return 9;
    case HILL: return (x < 128 ? x : 256 - x) / 5 + y / 64;
    case TILES: return (x ^ y) & 32 ? 31 : 0;
    case RAMP: return x / 8;
    case HALVES: return x < 128 ? 0 : 31;
    default: return y < DS3D_HEIGHT ? 0 : x / 8;
    }
}

static void test_only_a_bitmap_without_a_seam_repeats(void **state)
{
    static const struct {
        const char *rule;
        unsigned colors, depths;
        bool repeats;
    } cases[] = {{"one colour", FLAT, FLAT, true},
                 {"a panorama", HILL, HILL, true},
                 {"tiles", TILES, FLAT, true},
                 {"a picture", RAMP, FLAT, false},
                 {"two halves", HALVES, FLAT, false},
                 {"a seam in the depths", FLAT, RAMP, false},
                 {"a seam that scrolling would show", HIDDEN_RAMP, FLAT, false}};

    (void)state;
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        const unsigned colors = cases[i / 2].colors, depths = cases[i / 2].depths, scroll = i % 2 * 100;
        canvas *c = start_wide(DISP_REAR_BITMAP);
        c->frame.registers.clear_color = 31 << 16 | BLUE;
        c->frame.registers.clear_depth = 0;
        c->frame.registers.clrimage_offset = (uint16_t)scroll;
        for (unsigned at = 0; at < 256 * 256; at++) {
            put_halfword(c->texture, REAR_COLORS + 2 * at, OPAQUE | level_at(colors, at % 256, at / 256));
            put_halfword(c->texture, REAR_DEPTHS + 2 * at, 1000 * level_at(depths, at % 256, at / 256));
        }
        canvas_add_box(c, (const int[]){0, 100, 256 + 2 * EXTRA, 110}, 0xFFF000, GREEN, SOLID);
        canvas_draw(c);

        for (unsigned x = 0; x < c->width; x++) {
            const unsigned column = x / SCALE - EXTRA, red = level_at(colors, (column + scroll) % 256, 0);
            const bool shows = column < 256 || cases[i / 2].repeats;
            assert_rule(cases[i / 2].rule, canvas_pixel(c, x, 0),
                        shows ? PIXEL(2 * red + (red > 0), 0, 0, 31) : PIXEL(0, 0, 63, 31));
            assert_rule(cases[i / 2].rule, canvas_pixel(c, x, 105 * SCALE) == PIXEL(0, 63, 0, 31), !shows);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_most_polygons_are_all_drawn),
        cmocka_unit_test(test_a_wide_frame_has_limits_of_its_own),
        cmocka_unit_test(test_only_a_bitmap_without_a_seam_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
