/* What docs/enlarging.md promises of DS3D_FILTER_TEXTURES. test_packs.c has the packs' levels. */
#include "canvas.h"

enum { SCALE = 4, ZOOM = 4, TEXEL = SCALE * ZOOM, SIDE = 32, OPAQUE = 0x8000, REPEATS = 3 << 16 };

static canvas *start(uint16_t (*texel)(unsigned u, unsigned v))
{
    canvas *c = canvas_start(DISP_TEXTURES, SCALE);

    c->config.flags |= DS3D_FILTER_TEXTURES;
    for (unsigned at = 0; at < SIDE * SIDE; at++)
        put_halfword(c->texture, 2 * (size_t)at, texel(at % SIDE, at / SIDE));
    return c;
}

/* Shows the texels within `box` where the whole texture, magnified, would have them. */
static ds3d_polygon *add_part(canvas *c, const int box[4])
{
    ds3d_polygon *quad =
        canvas_add_box(c, (const int[]){ZOOM * box[0], ZOOM * box[1], ZOOM * box[2], ZOOM * box[3]}, 0, WHITE, SOLID);

    quad->texture = texture_image(FORMAT_DIRECT, 2, 2);
    for (ds3d_vertex *v = &c->vertices[quad->first_vertex]; v < &c->vertices[c->frame.vertex_count]; v++) {
        v->s = (int16_t)(v->x / SUB / ZOOM * 16);
        v->t = (int16_t)(v->y / SUB / ZOOM * 16);
    }
    return quad;
}

static uint16_t stripes(unsigned u, unsigned v) { return (uint16_t)(OPAQUE | (u % 2 ? RED : 0) | (v % 2 ? GREEN : 0)); }

/* Between two texels' centres, for stripes of 0 and 63. */
static void assert_ramp(unsigned got, unsigned pixel)
{
    const unsigned halves = (2 * pixel + 1 + 3 * TEXEL) % (4 * TEXEL),
                   rise = halves < 2 * TEXEL ? halves : 4 * TEXEL - halves;

    assert_in_range(2 * TEXEL * (got + 2), 63 * rise, 63 * rise + 8 * TEXEL);
}

/* Also from one polygon to the next, and from one repeat to the next. */
static void test_magnified_texels_blend_evenly(void **state)
{
    canvas *c = start(stripes);

    (void)state;
    add_part(c, (const int[]){0, 0, 16, 40})->texture |= REPEATS;
    add_part(c, (const int[]){16, 0, 40, 40})->texture |= REPEATS;
    canvas_draw(c);
    for (unsigned k = TEXEL / 2; k < 39 * TEXEL; k++) {
        assert_ramp(canvas_pixel(c, k, 100) & 63, k);
        assert_ramp(canvas_pixel(c, 100, k) >> 8 & 63, k);
    }
}

static uint16_t green_cell(unsigned u, unsigned v) { return OPAQUE | (u / 8 == 1 && v / 8 == 1 ? GREEN : RED); }

static void test_nothing_bleeds_in_from_an_atlas(void **state)
{
    (void)state;
    for (unsigned turned = 0; turned < 2; turned++) {
        canvas *c = start(green_cell);
        add_part(c, (const int[]){8, 8, 16, 16});
        c->vertices[0].x = (uint16_t)(c->vertices[0].x + 700 * turned);
        c->vertices[2].y = (uint16_t)(c->vertices[2].y + 900 * turned);
        canvas_draw(c);
        assert_true(canvas_count(c, 0, c->height) >= 64 * TEXEL * TEXEL);
        for (size_t at = 0; at < (size_t)c->width * c->height; at++)
            assert_true(c->pixels[at] == PIXEL(0, 63, 0, 31) || c->pixels[at] == PIXEL(0, 0, 0, 31));
    }
}

static uint16_t green_on_clear_red(unsigned u, unsigned v) { return u / 8 == 1 && v / 8 == 1 ? OPAQUE | GREEN : RED; }

/* It keeps its size, but for the rounding of its corners. */
static void test_a_cut_out_has_no_halo(void **state)
{
    canvas *c = start(green_on_clear_red);

    (void)state;
    add_part(c, (const int[]){0, 0, SIDE, SIDE});
    canvas_draw(c);
    assert_in_range(canvas_count(c, 0, c->height), 63 * TEXEL * TEXEL, 64 * TEXEL * TEXEL);
    for (size_t at = 0; at < (size_t)c->width * c->height; at++)
        assert_true(c->pixels[at] == PIXEL(0, 63, 0, 31) || c->pixels[at] == PIXEL(0, 0, 0, 31));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_magnified_texels_blend_evenly),
        cmocka_unit_test(test_nothing_bleeds_in_from_an_atlas),
        cmocka_unit_test(test_a_cut_out_has_no_halo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
