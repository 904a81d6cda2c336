/* Texture formats and addressing (textures.md), and what shading makes of a texel (rendering.md, 8.1). */
#include "canvas.h"

static const int box[4] = {0, 0, 32, 8};

/* Without blending, a white polygon shows its texels as they are. */
static canvas *start_textured(uint32_t param, uint32_t attributes, uint16_t color)
{
    canvas *c = canvas_start(DISP_TEXTURES, 1);

    c->frame.registers.clear_color = 0;
    canvas_add_box(c, box, 0, color, attributes)->texture = param;
    return c;
}

static void test_formats(void **state)
{
    static const struct {
        const char *rule;
        uint32_t format, flags;
        uint16_t first_bytes, descriptor;
        uint32_t want[4];
    } cases[] = {
        /* clang-format off */
        {"A3I5 widens its alpha", FORMAT_A3I5, 0, 0xE140, 0, {PIXEL(63, 0, 0, 9), PIXEL(0, 3, 0, 31), 0, 0}},
        {"four colours start at the low bits", FORMAT_PAL4, 0, 0x1B, 0, {PIXEL(3, 3, 3, 31), PIXEL(0, 0, 63, 31), PIXEL(0, 3, 0, 31), PIXEL(63, 0, 0, 31)}},
        {"index 0 can be clear", FORMAT_PAL16, TEXTURE_ZERO_CLEAR, 0x0210, 0, {0, PIXEL(0, 3, 0, 31), PIXEL(0, 0, 63, 31), 0}},
        {"256 colours", FORMAT_PAL256, TEXTURE_ZERO_CLEAR, 0x0302, 0, {PIXEL(0, 0, 63, 31), PIXEL(3, 3, 3, 31), 0, 0}},
        {"A5I3", FORMAT_A5I3, 0, 0xF90A, 0, {PIXEL(0, 0, 63, 1), PIXEL(0, 3, 0, 31), 0, 0}},
        {"direct colour needs bit 15", FORMAT_DIRECT, 0, 0x8001, 0, {PIXEL(3, 0, 0, 31), 0, 0, 0}},
        {"4x4 mode 0", FORMAT_4X4, 0, 0xE4, 0x0000, {PIXEL(63, 0, 0, 31), PIXEL(0, 3, 0, 31), PIXEL(0, 0, 63, 31), 0}},
        {"4x4 mode 1 does not widen", FORMAT_4X4, 0, 0xE4, 0x4000, {PIXEL(62, 0, 0, 31), PIXEL(0, 2, 0, 31), PIXEL(31, 1, 0, 31), 0}},
        {"4x4 mode 2", FORMAT_4X4, 0, 0xE4, 0x8000, {PIXEL(63, 0, 0, 31), PIXEL(0, 3, 0, 31), PIXEL(0, 0, 63, 31), PIXEL(3, 3, 3, 31)}},
        {"4x4 mode 3 mixes in eighths", FORMAT_4X4, 0, 0xE4, 0xC000, {PIXEL(62, 0, 0, 31), PIXEL(0, 2, 0, 31), PIXEL(38, 0, 0, 31), PIXEL(23, 1, 0, 31)}},
        /* clang-format on */
    };
    static const uint16_t palette[4] = {RED, 1 << 5, BLUE, 0x0421};
    (void)state;
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        const uint32_t size = i % 2 ? 7 : 0; /* 1024 x 1024 texels are too many for the cache */
        canvas *c = start_textured(texture_image(cases[i / 2].format, size, size) | cases[i / 2].flags, SOLID, WHITE);
        put_halfword(c->texture, 0, cases[i / 2].first_bytes);
        put_halfword(c->texture, DS3D_TEXTURE_SLOT_SIZE, cases[i / 2].descriptor);
        for (size_t k = 0; k < 4; k++)
            put_halfword(c->palette, 2 * k, palette[k]);
        canvas_draw(c);
        for (unsigned x = 0; x < 4; x++)
            assert_rule(cases[i / 2].rule, canvas_pixel(c, x, 0), cases[i / 2].want[x]);
    }
}

static void test_wrapping(void **state)
{
    static const int columns[6] = {-2, -1, 0, 7, 8, 9};
    static const struct {
        const char *rule;
        uint32_t bits, want[6];
    } cases[] = {
        {"clamp", 0, {0, 0, 0, 7, 7, 7}},
        {"mirror alone clamps", 1 << 18, {0, 0, 0, 7, 7, 7}},
        {"repeat", 1 << 16, {6, 7, 0, 7, 0, 1}},
        {"repeat and mirror", 1 << 16 | 1 << 18, {1, 0, 0, 7, 7, 6}},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        canvas *c = start_textured(texture_image(FORMAT_DIRECT, 0, 0) | cases[i].bits, SOLID, WHITE);
        for (size_t k = 0; k < 4; k++)
            c->vertices[k].s = (int16_t)(c->vertices[k].s - 2 * 16);
        for (size_t u = 0; u < 8; u++)
            put_halfword(c->texture, 2 * u, 0x8000U | (unsigned)u);
        canvas_draw(c);
        for (size_t k = 0; k < 6; k++)
            assert_rule(cases[i].rule, (canvas_pixel(c, (unsigned)(columns[k] + 2), 0) & 63) / 2, cases[i].want[k]);
    }
}

static void test_shading(void **state)
{
    static const struct {
        const char *rule;
        uint32_t attributes;
        uint8_t texel_alpha;
        uint32_t want;
    } cases[] = {
        /* The texel is (41, 0, 63) and the vertex colour (21, 63, 0). */
        {"modulation multiplies", SOLID, 31, PIXEL(14, 0, 0, 31)},
        {"alphas too", 15 << 16, 15, PIXEL(14, 0, 0, 7)},
        {"an opaque decal is the texel", SOLID | ATTR_DECAL, 31, PIXEL(41, 0, 63, 31)},
        {"a clear one is the vertex colour", SOLID | ATTR_DECAL, 0, PIXEL(21, 63, 0, 31)},
        {"others mix in 32nds that add up to 31", SOLID | ATTR_DECAL, 8, PIXEL(25, 45, 15, 31)},
        {"a wireframe ignores the texel's alpha", 0, 0, PIXEL(14, 0, 0, 31)},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        canvas *c = start_textured(texture_image(FORMAT_A5I3, 0, 0), cases[i].attributes, 10 | GREEN);
        c->texture[0] = (uint8_t)(cases[i].texel_alpha << 3);
        put_halfword(c->palette, 0, 20 | BLUE);
        canvas_draw(c);
        assert_rule(cases[i].rule, canvas_pixel(c, 0, 0), cases[i].want);
    }
}

/* Twelve images of 64K texels overfill the cache. */
static void test_more_textures_than_the_cache_holds(void **state)
{
    canvas *c = canvas_start(DISP_TEXTURES, 1);

    (void)state;
    for (unsigned k = 0; k < 12; k++) {
        const int strip[4] = {0, (int)k, 8, (int)k + 1};
        canvas_add_box(c, strip, 0, WHITE, SOLID)->texture = texture_image(FORMAT_DIRECT, 5, 5) | k;
        put_halfword(c->texture, 8 * (size_t)k, 0x8001 + k);
    }
    canvas_draw(c);
    for (unsigned k = 0; k < 12; k++)
        assert_int_equal(canvas_pixel(c, 0, k), PIXEL(2 * k + 3, 0, 0, 31));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_formats), cmocka_unit_test(test_wrapping),
                                       cmocka_unit_test(test_shading),
                                       cmocka_unit_test(test_more_textures_than_the_cache_holds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
