/* Priority, windows, effects, display modes and formats, against values worked out from docs/hardware/display.md. */
#include <stdlib.h>
#include <string.h>

#include "host.h"
#include "support/test.h"

#define SIX(red, green, blue) ((uint32_t)(red) | (uint32_t)(green) << 8 | (uint32_t)(blue) << 16)
#define FIVE(red, green, blue) (0x8000 | (red) | (green) << 5 | (blue) << 10)

enum { BG0 = 1, BG1 = 2, BG2 = 4, BG3 = 8, OBJ = 16, BACKDROP = 32, EFFECTS = 32, SECOND = 256 };
enum { BLEND = 1 << 6, BRIGHTER = 2 << 6, DARKER = 3 << 6, MASTER_UP = 1 << 14, MASTER_DOWN = 2 << 14 };

/* The 3D layer is (41, 21, 63). */
static const uint16_t colors[DS3D_LAYERS] = {FIVE(1, 1, 1), FIVE(10, 20, 31), FIVE(30, 3, 0), FIVE(7, 7, 7),
                                             FIVE(0, 31, 16)};
enum { BACKDROP_COLOR = FIVE(4, 8, 12) };

typedef struct {
    const char *name;
    uint32_t six_bits, five_bits; /* the result; the second is in RGB555, with DS3D_FIVE_BIT_EFFECTS */
    uint32_t layers, more_dispcnt, alpha_3d;
    uint16_t priorities[4], bldcnt, bldalpha, bldy, master_bright;
    uint8_t obj_attributes, hidden; /* by the window */
} example;

static const example examples[] = {
    {"the backdrop", SIX(8, 16, 24), FIVE(4, 8, 12), .layers = 0},
    {"3D keeps its sixth bit", SIX(41, 21, 63), FIVE(20, 10, 31), .layers = BG0, .alpha_3d = 31},
    {"3D of alpha 0 is transparent", SIX(20, 40, 62), FIVE(10, 20, 31), .layers = BG0 | BG1},
    {"3D is solid over what is no target", SIX(41, 21, 63), FIVE(20, 10, 31), .layers = BG0 | BG1, .alpha_3d = 1},
    {"the lower priority is in front", SIX(14, 14, 14), FIVE(7, 7, 7), .layers = 15, .alpha_3d = 31,
     .priorities = {3, 2, 2, 1}},
    {"then the lower background", SIX(20, 40, 62), FIVE(10, 20, 31), .layers = 14},
    {"and a sprite before those", SIX(0, 62, 32), FIVE(0, 31, 16), .layers = BG1 | OBJ, .priorities = {0, 2},
     .obj_attributes = 2},
    {"but not before a lower one", SIX(20, 40, 62), FIVE(10, 20, 31), .layers = BG1 | OBJ, .obj_attributes = 1},
    {"a window hides 3D", SIX(60, 6, 0), FIVE(30, 3, 0), .layers = BG0 | BG1 | BG2, .alpha_3d = 31,
     .hidden = BG0 | BG1},
    {"3D blends by its alpha, in any mode", SIX(25, 35, 62), FIVE(12, 17, 31), .layers = BG0 | BG1, .alpha_3d = 7,
     .bldcnt = BG1 * SECOND},
    {"whatever the window, and then does not fade", SIX(25, 35, 62), FIVE(12, 17, 31), .layers = BG0 | BG1,
     .alpha_3d = 7, .bldcnt = BG0 | DARKER | BG1 * SECOND, .bldy = 16, .hidden = EFFECTS},
    {"with the backdrop too", SIX(25, 19, 44), FIVE(12, 9, 21), .layers = BG0, .alpha_3d = 15,
     .bldcnt = BACKDROP * SECOND},
    {"3D as a second target", SIX(20, 22, 43), FIVE(10, 10, 21), .layers = BG0 | BG1, .alpha_3d = 3, .priorities = {1},
     .bldcnt = BG1 | BLEND | BG0 * SECOND, .bldalpha = 6 | 5 << 8},
    {"only the next layer is a target", SIX(20, 40, 62), FIVE(10, 20, 31), .layers = 14,
     .bldcnt = BG1 | BLEND | BG3 * SECOND, .bldalpha = 0x808},
    {"a sum stops at white, and 31 is 16", SIX(63, 46, 62), FIVE(31, 23, 31), .layers = BG1 | BG2,
     .bldcnt = BG1 | BLEND | BG2 * SECOND, .bldalpha = 0x1F1F},
    {"a window stops a blend", SIX(20, 40, 62), FIVE(10, 20, 31), .layers = BG1 | BG2,
     .bldcnt = BG1 | BLEND | BG2 * SECOND, .bldalpha = 0x808, .hidden = EFFECTS},
    {"the second target is taken before its own effect", SIX(10, 51, 47), FIVE(5, 25, 23), .layers = BG1 | OBJ,
     .bldcnt = BG1 | DARKER | BG1 * SECOND, .bldalpha = 0x808, .bldy = 16, .obj_attributes = DS3D_OBJ_SEMITRANSPARENT},
    {"a bitmap sprite has its own weight", SIX(15, 46, 55), FIVE(7, 22, 27), .layers = BG1 | OBJ,
     .bldcnt = BG1 * SECOND, .obj_attributes = 4 * DS3D_OBJ_ALPHA},
    {"with no target it fades", SIX(0, 31, 16), FIVE(0, 16, 8), .layers = OBJ, .bldcnt = OBJ | DARKER, .bldy = 8,
     .obj_attributes = 4 * DS3D_OBJ_ALPHA},
    {"brighter", SIX(48, 34, 63), FIVE(23, 16, 31), .layers = BG0, .alpha_3d = 31, .bldcnt = BG0 | BRIGHTER, .bldy = 5},
    {"darker", SIX(6, 11, 17), FIVE(3, 6, 9), .bldcnt = BACKDROP | DARKER, .bldy = 5},
    {"only for a first target", SIX(41, 21, 63), FIVE(20, 10, 31), .layers = BG0, .alpha_3d = 31,
     .bldcnt = BG1 | DARKER, .bldy = 5},
    {"master brightness up", SIX(25, 30, 36), FIVE(12, 15, 17), .master_bright = MASTER_UP | 5},
    {"and down, after the effect", SIX(4, 7, 11), FIVE(3, 5, 7), .bldcnt = BACKDROP | DARKER, .bldy = 5,
     .master_bright = MASTER_DOWN | 5},
    {"its fourth mode does nothing", SIX(8, 16, 24), FIVE(4, 8, 12), .master_bright = MASTER_UP | MASTER_DOWN | 16},
    {"a display that is off is white", SIX(63, 63, 63), FIVE(31, 31, 31), .layers = BG1, .more_dispcnt = SHOWS_LAYERS},
    {"so is a forced blank", SIX(63, 63, 63), FIVE(31, 31, 31), .layers = BG1, .more_dispcnt = FORCED_BLANK,
     .bldcnt = BACKDROP | DARKER, .bldy = 16},
    {"main memory", SIX(14, 14, 14), FIVE(7, 7, 7), .layers = BG1, .more_dispcnt = SHOWS_LAYERS ^ SHOWS_FIFO},
    {"BG0 is 2D unless it is 3D", SIX(2, 2, 2), FIVE(1, 1, 1), .layers = BG0, .more_dispcnt = BG0_IS_3D,
     .alpha_3d = 31},
};

static void set_up(host *to, const example *given)
{
    ds3d_line *line = &to->line;

    line->dispcnt = (SHOWS_LAYERS | BG0_IS_3D | given->layers * LAYER_ON) ^ given->more_dispcnt;
    memcpy(line->bgcnt, given->priorities, sizeof line->bgcnt);
    line->bldcnt = given->bldcnt;
    line->bldalpha = given->bldalpha;
    line->bldy = given->bldy;
    line->master_bright = given->master_bright;
    line->backdrop = BACKDROP_COLOR;
    line->window = given->hidden ? to->window : NULL;
    memset(to->window, 0x3F & ~given->hidden, DS3D_WIDTH);
    memset(to->obj_attributes, given->obj_attributes, DS3D_WIDTH);
    for (size_t x = 0; x < DS3D_WIDTH; x++) {
        to->fifo[x] = colors[DS3D_BG3] & 0x7FFF;
        for (size_t k = 0; k < DS3D_LAYERS; k++)
            to->layers[k][x] = colors[k];
    }
    for (size_t x = 0; x < to->width * to->config.scale_y; x++)
        to->shown.pixels[x] = SIX(41, 21, 63) | given->alpha_3d << 24;
}

static void try_examples(ds3d_config config)
{
    host *six = host_new(config, 0), *five = host_new(config, DS3D_FIVE_BIT_EFFECTS);

    for (const example *each = examples; each < examples + COUNT(examples); each++) {
        uint16_t halfword;
        set_up(six, each);
        set_up(five, each);
        host_compose(five, DS3D_FORMAT_RGB555);
        memcpy(&halfword, (uint16_t *)five->rows + five->width * five->config.scale_y - 1, sizeof halfword);

        const uint32_t word = host_compose(six, DS3D_FORMAT_6665)[100];
        if (word != (each->six_bits | 31U << 24) || halfword != each->five_bits)
            fail_msg("%s, on %s: %08X and %04X", each->name, ds3d_backend_name(config.backend), word, halfword);
    }
    host_free(six);
    host_free(five);
}

static void test_examples(void **state)
{
    (void)state;
    for (unsigned rank = 0; ds3d_usable_backend(rank); rank++) {
        try_examples((ds3d_config){.backend = ds3d_usable_backend(rank), .scale = 1});
        try_examples((ds3d_config){.backend = ds3d_usable_backend(rank), .scale = 3, .scale_y = 2});
    }
}

/* An edge within a native pixel, under a window's edge. */
static void test_each_enlarged_pixel_has_its_own_priority(void **state)
{
    static const example given = {.layers = BG0 | BG1, .hidden = EFFECTS};
    host *to = host_new((ds3d_config){.scale = 2}, 0);

    (void)state;
    set_up(to, &given);
    to->window[11] = BG1;
    for (size_t x = 21; x < 26; x++)
        to->shown.pixels[to->width + x] |= 31U << 24;
    host_compose(to, DS3D_FORMAT_6665);
    for (size_t at = 0; at < 2 * to->width; at++) {
        const size_t x = at - to->width;
        assert_int_equal(to->rows[at] & 0xFFFFFF, x == 21 || x == 24 || x == 25 ? SIX(41, 21, 63) : SIX(20, 40, 62));
    }
    host_free(to);
}

static void test_formats(void **state)
{
    static const example given = {.layers = BG0, .alpha_3d = 31};
    static const uint8_t rgba[4] = {166, 85, 255, 255};
    host *to = host_new((ds3d_config){.scale = 1}, 0);
    uint16_t halfword;

    (void)state;
    set_up(to, &given);
    assert_memory_equal(host_compose(to, DS3D_FORMAT_RGBA8888), rgba, 4);
    assert_int_equal(host_compose(to, DS3D_FORMAT_XRGB8888)[0], 0xFFA655FF);
    assert_int_equal(host_compose(to, DS3D_FORMAT_XRGB8888 + 1)[0], 0xFFA655FF); /* unknown, so nothing is written */
    memcpy(&halfword, host_compose(to, DS3D_FORMAT_RGB565), sizeof halfword);
    assert_int_equal(halfword, 20 << 11 | 21 << 5 | 31);
    host_free(to);
}

static void test_what_is_missing_or_refused(void **state)
{
    static const example given = {.layers = 31, .alpha_3d = 31};
    const ds3d_config config = {.scale = 2};
    const size_t size = ds3d_compositor_size(&config);
    host *to = host_new(config, 0);

    (void)state;
    assert_int_equal(ds3d_compositor_size(&(ds3d_config){.scale = 9}), 0);
    assert_null(ds3d_compositor_init(NULL, size, &config, 0));
    assert_null(ds3d_compositor_init(to->memory, size - 1, &config, 0));
    assert_null(ds3d_compositor_init(to->memory, size, &config, 2));

    set_up(to, &given);
    to->line = (ds3d_line){.dispcnt = to->line.dispcnt,
                           .dispcapcnt = CAPTURES | BOTH_SOURCES,
                           .vramcnt = {TO_LCDC},
                           .backdrop = BACKDROP_COLOR,
                           .renderer = to->exact.renderer};
    for (size_t x = 0; x < DS3D_WIDTH; x++)
        to->exact.pixels[x] = 31U << 24;
    assert_int_equal(host_compose(to, DS3D_FORMAT_6665)[0] & 0xFFFFFF, SIX(8, 16, 24));
    to->line.y = DS3D_HEIGHT;
    to->line.backdrop = 0;
    ds3d_compose_line(to->compositor, NULL, to->rows, 4 * to->width, DS3D_FORMAT_6665);
    assert_int_equal(host_compose(to, DS3D_FORMAT_6665)[0] & 0xFFFFFF, SIX(8, 16, 24));
    host_free(to);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_examples),
        cmocka_unit_test(test_each_enlarged_pixel_has_its_own_priority),
        cmocka_unit_test(test_formats),
        cmocka_unit_test(test_what_is_missing_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
