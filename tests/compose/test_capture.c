/* Display capture: what the guest gets, where the shadow shows, when it goes, and its states. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host.h"
#include "support/test.h"

enum { SCALE = 3, SCALE_Y = 2, EXTRA = 5, SIDE = SCALE * EXTRA, WIDTH = SCALE * DS3D_WIDTH + 2 * SIDE };
enum { HEIGHT = SCALE_Y * DS3D_HEIGHT, SHOWS_3D = SHOWS_LAYERS | BG0_IS_3D | LAYER_ON };

/* Of the enlarged 3D layer, in RGB555. No two pixels near each other are alike, and none is like the exact layer's. */
static uint16_t fine_color(size_t x, size_t y) { return (uint16_t)(0x8000 | (x % 128 | y % 128 << 7)); }
static uint16_t exact_color(size_t x, size_t y) { return (uint16_t)(0xC000 | (x % 128 | y % 128 << 7)); }

static uint32_t widened(uint32_t color)
{
    return (color & 31) << 1 | (color >> 5 & 31) << 9 | (color >> 10 & 31) << 17 | (color >> 15) * 31 << 24;
}

static host *new_host(void)
{
    host *to = host_new((ds3d_config){.scale = SCALE, .scale_y = SCALE_Y, .extra_columns = EXTRA}, 0);

    for (size_t at = 0; at < (size_t)WIDTH * HEIGHT; at++)
        to->shown.pixels[at] = widened(fine_color(at % WIDTH, at / WIDTH));
    for (size_t at = 0; at < (size_t)DS3D_WIDTH * DS3D_HEIGHT; at++)
        to->exact.pixels[at] = widened(exact_color(at % DS3D_WIDTH, at / DS3D_WIDTH));
    return to;
}

/* A frame that nobody sees. */
static void capture(host *to, uint32_t dispcapcnt)
{
    to->line.dispcnt = SHOWS_3D | (to->line.dispcnt & 3 * READ_BANK);
    to->line.dispcapcnt = CAPTURES | dispcapcnt;
    for (to->line.y = 0; to->line.y < DS3D_HEIGHT; to->line.y++)
        ds3d_compose_line(to->compositor, &to->line, NULL, 0, 0);
    to->line.dispcapcnt = 0;
}

static void show_line(host *to, uint32_t y)
{
    to->line.y = y;
    host_draw_bitmaps(to);
    host_compose(to, DS3D_FORMAT_RGB555);
}

static uint16_t shown(const host *from, size_t x, size_t row)
{
    uint16_t color;
    memcpy(&color, (const char *)from->rows + 2 * (row * WIDTH + x), sizeof color);
    return color;
}

static void assert_sharp(host *to)
{
    for (uint32_t y = 0; y < DS3D_HEIGHT; y++) {
        to->line.affine[0].y = to->line.affine[1].y = (int32_t)(256 * y);
        show_line(to, y);
        for (size_t at = 0; at < (size_t)WIDTH * SCALE_Y; at++)
            assert_int_equal(shown(to, at % WIDTH, at / WIDTH),
                             fine_color(at % WIDTH, (size_t)y * SCALE_Y + at / WIDTH));
    }
}

static void lay_out_sprites(host *to)
{
    for (size_t k = 0; k < 12; k++) {
        host_set_halfword(to->oam, 4 * k, (uint32_t)(0x0C00 | k / 4 * 64));
        host_set_halfword(to->oam, 4 * k + 1, (uint32_t)(0xC000 | k % 4 * 64));
        host_set_halfword(to->oam, 4 * k + 2, (uint32_t)(0xF000 | (k / 4 * 256 + k % 4 * 8)));
    }
}

static void show_as_background(host *to, size_t bank)
{
    to->line.dispcnt = SHOWS_LAYERS | 5 | LAYER_ON << DS3D_BG2;
    to->line.vramcnt[bank] = TO_BG_A;
    to->line.bgcnt[DS3D_BG2] = DIRECT_BITMAP | BITMAP_256;
}

static void test_the_guest_gets_the_exact_picture_and_every_way_of_showing_it_is_sharp(void **state)
{
    static const struct {
        uint32_t bank, engine, dispcnt;
        uint8_t vramcnt;
        uint16_t bgcnt;
    } ways[] = {
        {1, 0, SHOWS_BANK | READ_BANK, TO_LCDC, 0},
        {0, 0, SHOWS_LAYERS | 5 | LAYER_ON << DS3D_BG2, TO_BG_A, 0},
        {3, 0, SHOWS_LAYERS | 3 | LAYER_ON << DS3D_BG3, TO_BG_A | 2 << 3, 16 << 8},
        {2, 1, SHOWS_LAYERS | 5 | LAYER_ON << DS3D_BG3, TO_ENGINE_B, 8 << 8},
        {1, 0, SHOWS_LAYERS | SPRITES_256_WIDE | LAYER_ON << DS3D_OBJ, TO_OBJ_A, 0},
        {3, 1, SHOWS_LAYERS | SPRITES_256_WIDE | LAYER_ON << DS3D_OBJ, TO_ENGINE_B, 0},
    };

    (void)state;
    for (size_t k = 0; k < COUNT(ways); k++) {
        host *to = new_host();
        capture(to, FULL_SIZE | ways[k].bank * WRITE_BANK | (k % 2 ? TAKES_3D : 0));
        for (size_t at = 0; at < DS3D_BANK_SIZE / 2; at++)
            assert_int_equal(host_halfword(to->banks[ways[k].bank], at),
                             at / DS3D_WIDTH < DS3D_HEIGHT ? exact_color(at % DS3D_WIDTH, at / DS3D_WIDTH) : 0);

        to->line.engine = ways[k].engine;
        to->line.dispcnt = ways[k].dispcnt;
        to->line.vramcnt[ways[k].bank] = ways[k].vramcnt;
        to->line.bgcnt[DS3D_BG2] = to->line.bgcnt[DS3D_BG3] = DIRECT_BITMAP | BITMAP_256 | ways[k].bgcnt;
        lay_out_sprites(to);
        assert_sharp(to);
        assert_true(host_reload(to, 0));
        assert_sharp(to);
        host_free(to);
    }
}

/* Even a write that changes nothing, since the shadow may hold what the guest means to cover. */
static void test_a_write_drops_just_its_pixels(void **state)
{
    host *to = new_host();

    (void)state;
    capture(to, FULL_SIZE);
    host_set_halfword(to->banks[0], 7 * 256 + 20, 0x801F);
    ds3d_drop_capture(to->compositor, 0, 2 * (7 * 256 + 20) + 1, 2);
    ds3d_drop_capture(to->compositor, 1, 0, UINT32_MAX);
    ds3d_drop_capture(to->compositor, 4, 0, UINT32_MAX);
    ds3d_drop_capture(to->compositor, 0, DS3D_BANK_SIZE - 2, UINT32_MAX);
    show_as_background(to, 0);
    to->line.affine[0].y = 7 * 256;
    show_line(to, 7);
    for (size_t x = 0; x < WIDTH; x++) {
        const size_t column = (x - SIDE) / SCALE;
        assert_int_equal(shown(to, x, 1), column == 20   ? 0x801F
                                          : column == 21 ? exact_color(21, 7)
                                                         : fine_color(x, 15));
    }
    host_free(to);
}

static void test_a_capture_s_holes_are_sharp(void **state)
{
    host *to = new_host();

    (void)state;
    to->exact.pixels[10] = to->shown.pixels[SIDE + 30] = to->shown.pixels[SIDE + 34] = 0;
    capture(to, FULL_SIZE | TAKES_3D);
    to->line.backdrop = 0x1234;
    for (int as_sprites = 0; as_sprites < 2; as_sprites++) {
        show_as_background(to, 0);
        if (as_sprites) {
            to->line.dispcnt = SHOWS_LAYERS | SPRITES_256_WIDE | LAYER_ON << DS3D_OBJ;
            to->line.vramcnt[0] = TO_OBJ_A;
            lay_out_sprites(to);
        }
        show_line(to, 0);
        for (size_t x = 0; x < WIDTH; x++)
            assert_int_equal(shown(to, x, 0), x == SIDE + 30 || x == SIDE + 34 ? 0x9234 : fine_color(x, 0));
    }
    host_free(to);
}

static void test_scrolled_mirrored_and_shrunk(void **state)
{
    host *to = new_host();

    (void)state;
    capture(to, FULL_SIZE);
    show_as_background(to, 0);
    to->line.affine[0] = (ds3d_affine){40 * 256, 9 * 256, 256, 0, 0, 256};
    show_line(to, 0);
    assert_int_equal(shown(to, SIDE + 7, 1), fine_color(SIDE + 40 * SCALE + 7, 19));

    to->line.affine[0] = (ds3d_affine){255 * 256, 9 * 256, -256, 0, 0, -256};
    show_line(to, 0);
    for (size_t x = SIDE; x < WIDTH - SIDE; x++)
        assert_int_equal(shown(to, x, 1), fine_color(WIDTH - 1 - x, 18));

    to->line.affine[0] = (ds3d_affine){0, 9 * 256, 3 * 256, 0, 0, 3 * 256};
    show_line(to, 3);
    for (size_t x = 0; x < 250; x++)
        assert_int_equal(shown(to, SIDE + x, 1), fine_color(SIDE + 3 * x + 1, 18 + 4));
    host_free(to);
}

/* Rows of 128 pixels follow each other, and the offset wraps within the bank. */
static void test_a_narrow_capture(void **state)
{
    host *to = new_host();

    (void)state;
    capture(to, 3 << 18);
    assert_int_equal(host_halfword(to->banks[0], 0xC000 + 5 * 128 + 9), exact_color(9, 5));
    show_as_background(to, 0);
    to->line.bgcnt[DS3D_BG2] = DIRECT_BITMAP | 6 << 8;
    to->line.affine[0].y = 5 * 256;
    show_line(to, 5);
    for (size_t x = 0; x < WIDTH; x++)
        assert_int_equal(shown(to, x, 0), x - SIDE < (size_t)128 * SCALE ? fine_color(x, 10) : 0x8000);

    to->line.vramcnt[0] = TO_LCDC;
    capture(to, FULL_SIZE | 3 << 18);
    assert_int_equal(host_halfword(to->banks[0], 9), exact_color(9, 64));
    host_free(to);
}

static void test_the_second_source(void **state)
{
    host *to = new_host();

    (void)state;
    capture(to, FULL_SIZE);
    capture(to, FULL_SIZE | SOURCE_B | WRITE_BANK);
    assert_memory_equal(to->banks[0], to->banks[1], DS3D_BANK_SIZE);
    to->line.dispcnt = SHOWS_BANK | READ_BANK;
    assert_sharp(to);

    /* A quarter of red 31 and three quarters of what was there, in place. */
    for (size_t x = 0; x < WIDTH; x++)
        to->shown.pixels[x] = to->exact.pixels[x % DS3D_WIDTH] = widened(0x801F);
    capture(to, FULL_SIZE | BOTH_SOURCES | WRITE_BANK | 4 | 12 << 8);
    assert_int_equal(host_halfword(to->banks[1], 10), 0x8000 | 15 | 12 << 10);
    to->line.dispcnt = SHOWS_BANK | READ_BANK;
    show_line(to, 0);
    assert_int_equal(shown(to, 1, 0), 0x8000 | 9);
    assert_int_equal(shown(to, 30, 0), 0x8000 | 30);

    /* A source counts only with its alpha bit and a weight. */
    to->fifo[0] = 0x7FFF;
    to->fifo[1] = 0xFFFF;
    capture(to, FULL_SIZE | BOTH_SOURCES | TAKES_FIFO | 8 << 8);
    assert_int_equal(host_halfword(to->banks[0], 0), 0);
    assert_int_equal(host_halfword(to->banks[0], 1), 0x8000 | 16 * 0x421);
    host_free(to);
}

static void test_only_a_bank_in_lcdc_is_written(void **state)
{
    host *to = new_host();

    (void)state;
    to->line.vramcnt[0] = TO_BG_A;
    capture(to, FULL_SIZE);
    assert_int_equal(host_halfword(to->banks[0], 0), 0);
    host_free(to);
}

/* version-1.shadows has line 0 of the first capture below. */
static void test_states(void **state)
{
    static uint8_t stored[4096], saved[sizeof stored];
    host *to = new_host(), *other = host_new((ds3d_config){.scale = 2}, 0);
    FILE *file = fopen(*state, "rb");

    assert_non_null(file);
    const size_t length = fread(stored, 1, sizeof stored, file);
    fclose(file);
    to->line.dispcnt = SHOWS_3D;
    to->line.dispcapcnt = CAPTURES | FULL_SIZE;
    show_line(to, 0);
    assert_int_equal(ds3d_compositor_save(to->compositor, saved, sizeof saved), length);
    to->line.dispcnt = SHOWS_BANK;
    to->line.dispcapcnt = 0;

    const struct {
        size_t at, cut;
        uint8_t byte;
        unsigned result;
    } cases[] = {{0, 0, 'D', DS3D_LOADED},      {0, 0, 'X', DS3D_STATE_DAMAGED}, {0, 1, 'D', DS3D_STATE_DAMAGED},
                 {4, 0, 2, DS3D_STATE_TOO_NEW}, {9, 0, 1, DS3D_STATE_DAMAGED},   {33, 0, 4, DS3D_STATE_DAMAGED}};
    for (size_t k = 0; k < COUNT(cases); k++) {
        memcpy(saved, stored, length);
        saved[cases[k].at] = cases[k].byte;
        assert_int_equal(ds3d_compositor_load(to->compositor, stored, length), DS3D_LOADED);
        assert_int_equal(ds3d_compositor_load(to->compositor, saved, length - cases[k].cut), cases[k].result);
        show_line(to, 0);
        assert_int_equal(shown(to, SIDE + 4, 1), k == 0 ? fine_color(SIDE + 4, 1) : exact_color(1, 0));
    }
    assert_int_equal(ds3d_compositor_load(other->compositor, stored, length), DS3D_LOADED);
    assert_int_equal(ds3d_compositor_save(other->compositor, saved, sizeof saved), 32);
    host_free(to);
    host_free(other);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_guest_gets_the_exact_picture_and_every_way_of_showing_it_is_sharp),
        cmocka_unit_test(test_a_write_drops_just_its_pixels),
        cmocka_unit_test(test_a_capture_s_holes_are_sharp),
        cmocka_unit_test(test_scrolled_mirrored_and_shrunk),
        cmocka_unit_test(test_a_narrow_capture),
        cmocka_unit_test(test_the_second_source),
        cmocka_unit_test(test_only_a_bank_in_lcdc_is_written),
        cmocka_unit_test_prestate(test_states, argv[argc - 1]),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
