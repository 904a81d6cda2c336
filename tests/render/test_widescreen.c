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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_most_polygons_are_all_drawn),
        cmocka_unit_test(test_a_wide_frame_has_limits_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
