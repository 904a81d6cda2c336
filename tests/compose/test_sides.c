/* What the extra columns show of the 2D layers. */
#include <string.h>

#include "host.h"
#include "support/test.h"

enum { EXTRA = 10, BLACK = 0, RED = 0x3E, GREEN = 0x3E00, BLUE = 0x3E0000, WHITE = 0x3F3F3F };

/* Green 3D, behind BG1 and the sprites, over a blue backdrop. */
static host *new_host(uint32_t layers)
{
    host *to = host_new((ds3d_config){.scale = 1, .extra_columns = EXTRA}, 0);

    for (size_t at = 0; at < to->width * DS3D_HEIGHT; at++)
        to->shown.pixels[at] = GREEN | 31U << 24;
    to->line.dispcnt |= BG0_IS_3D | layers * LAYER_ON;
    to->line.bgcnt[DS3D_BG0] = 1;
    to->line.backdrop = 31 << 10;
    return to;
}

static void fill(host *to, size_t layer, uint16_t pixel)
{
    for (size_t x = 0; x < DS3D_WIDTH; x++)
        to->layers[layer][x] = pixel;
}

static uint32_t sides_at(host *to, uint32_t y)
{
    to->line.y = y;
    host_compose(to, DS3D_FORMAT_6665);
    for (size_t x = 0; x < EXTRA; x++) {
        assert_int_equal(to->rows[x], to->rows[0]);
        assert_int_equal(to->rows[to->width - 1 - x], to->rows[0]);
    }
    return to->rows[0] & 0xFFFFFF;
}

static void test_the_backdrop_and_brightness_cover_them(void **state)
{
    host *to = new_host(0);

    (void)state;
    assert_int_equal(sides_at(to, 0), BLUE);
    to->line.dispcnt |= LAYER_ON;
    assert_int_equal(sides_at(to, 0), GREEN);
    to->line.bldcnt = 1 | 3 << 6;
    to->line.bldy = 16;
    assert_int_equal(sides_at(to, 0), BLACK);
    to->line.master_bright = 1 << 14 | 16;
    assert_int_equal(sides_at(to, 0), WHITE);
    host_free(to);
}

static void test_a_flat_layer_goes_on_at_once_with_its_effect(void **state)
{
    (void)state;
    for (size_t layer = DS3D_BG1; layer <= DS3D_OBJ; layer += 3) {
        host *to = new_host(1 | 1U << layer);
        assert_int_equal(sides_at(to, 0), GREEN);
        fill(to, layer, 0x801F);
        assert_int_equal(sides_at(to, 0), RED);
        to->line.bldcnt = (uint16_t)(1 << layer | 1 << 6 | 1 << 8);
        to->line.bldalpha = 16 | 16 << 8;
        assert_int_equal(sides_at(to, 1), RED | GREEN);
        host_free(to);
    }
}

static void test_a_layer_with_holes_stays_centred_even_on_its_flat_lines(void **state)
{
    host *to = new_host(3);

    (void)state;
    to->layers[DS3D_BG1][0] = 0x801F;
    assert_int_equal(sides_at(to, 100), GREEN);
    assert_int_equal(to->rows[EXTRA] & 0xFFFFFF, RED);
    assert_int_equal(to->rows[EXTRA + 1] & 0xFFFFFF, GREEN);
    fill(to, DS3D_BG1, 0x801F);
    assert_int_equal(sides_at(to, 101), GREEN);

    /* That is remembered for a frame, through a load, and for this screen alone. */
    assert_true(host_reload(to, 0));
    assert_int_equal(sides_at(to, 0), GREEN);
    to->line.screen = 1;
    assert_int_equal(sides_at(to, 0), RED);
    to->line.screen = 0;
    assert_int_equal(sides_at(to, 0), RED);
    host_free(to);
}

static void test_a_picture_has_black_bars_that_fade_with_it(void **state)
{
    host *to = new_host(2);

    (void)state;
    fill(to, DS3D_BG1, 0x801F);
    to->layers[DS3D_BG1][100] = 0x8001;
    assert_int_equal(sides_at(to, 0), BLACK);
    fill(to, DS3D_BG1, 0x801F);
    assert_int_equal(sides_at(to, 1), BLACK);
    to->line.bldcnt = 2 | 2 << 6;
    to->line.bldy = 16;
    assert_int_equal(sides_at(to, 2), WHITE);
    host_free(to);
}

static void test_a_window_that_is_a_pixel_short_covers_them(void **state)
{
    host *to = new_host(1);

    (void)state;
    to->line.window = to->window;
    memset(to->window, 1, DS3D_WIDTH - 1);
    assert_int_equal(sides_at(to, 0), GREEN);
    memset(to->window, 0, DS3D_WIDTH);
    memset(to->window + 8, 1, DS3D_WIDTH - 16);
    assert_int_equal(sides_at(to, 0), BLUE);
    host_free(to);
}

static void test_a_scroll_that_hides_the_layer_hides_them(void **state)
{
    host *to = new_host(1);

    (void)state;
    to->line.bg0hofs = 256;
    assert_int_equal(sides_at(to, 0), BLUE);
    host_free(to);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_backdrop_and_brightness_cover_them),
        cmocka_unit_test(test_a_flat_layer_goes_on_at_once_with_its_effect),
        cmocka_unit_test(test_a_layer_with_holes_stays_centred_even_on_its_flat_lines),
        cmocka_unit_test(test_a_picture_has_black_bars_that_fade_with_it),
        cmocka_unit_test(test_a_window_that_is_a_pixel_short_covers_them),
        cmocka_unit_test(test_a_scroll_that_hides_the_layer_hides_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
