/* What docs/enlarging.md promises of single polygons. */
#include <stdlib.h>
#include <string.h>

#include "canvas.h"

static unsigned lit_in_row(const canvas *c, unsigned y) { return canvas_count(c, y, y + 1); }

static void test_a_quarter_pixel_is_one_pixel_at_4x(void **state)
{
    (void)state;
    for (unsigned whole_pixels = 0; whole_pixels < 2; whole_pixels++) {
        for (unsigned quarters = 0; quarters <= 4; quarters++) {
            canvas *c = canvas_start(0, 4);
            c->config.flags |= whole_pixels ? DS3D_WHOLE_PIXELS : 0;
            canvas_add_box(c, (const int[]){0, 0, 10, 10}, 0, WHITE, SOLID);
            c->vertices[2].x = c->vertices[3].x = (uint16_t)(10 * SUB + quarters * SUB / 4);
            c->vertices[1].y = c->vertices[2].y = c->vertices[2].x;
            canvas_draw(c);
            const unsigned side = 40 + (whole_pixels ? quarters / 4 * 4 : quarters);
            assert_int_equal(lit_in_row(c, 0), side);
            assert_int_equal(canvas_count(c, 0, c->height), side * side);
        }
    }
}

static void test_on_whole_pixels_a_frame_changes_only_by_them(void **state)
{
    static const unsigned results[] = {DS3D_FRAME_CHANGED, DS3D_FRAME_UNCHANGED, DS3D_FRAME_UNCHANGED,
                                       DS3D_FRAME_CHANGED};
    static const uint16_t xs[] = {10 * SUB + 1, 10 * SUB + 1, 11 * SUB - 1, 11 * SUB};
    canvas *c = canvas_start(0, 2);

    (void)state;
    c->config.flags |= DS3D_WHOLE_PIXELS;
    void *memory = malloc(ds3d_renderer_size(&c->config));
    ds3d_renderer *renderer = ds3d_renderer_init(memory, ds3d_renderer_size(&c->config), &c->config);
    canvas_add_box(c, (const int[]){0, 0, 10, 10}, 0, WHITE, SOLID);
    for (size_t i = 0; i < COUNT(xs); i++) {
        c->vertices[2].x = xs[i];
        assert_int_equal(ds3d_begin_frame(renderer, &c->frame), results[i]);
        ds3d_render_rows(renderer, 0, 0, ds3d_picture_height(renderer));
    }
    free(memory);
}

static void test_lines_and_dots_keep_their_thickness(void **state)
{
    static const struct {
        const char *rule;
        int from[2], to[2];
        unsigned native_pixels;
    } cases[] = {
        {"a dot", {9, 9}, {9, 9}, 1},
        {"a level line", {9, 9}, {29, 9}, 20},
        {"an upright line", {9, 9}, {9, 29}, 20},
        {"a diagonal", {9, 9}, {29, 29}, 20},
        {"a shallow line", {49, 9}, {9, 19}, 40},
        {"a steep line", {9, 9}, {19, 49}, 40},
    };
    (void)state;
    for (size_t i = 0; i < COUNT(cases); i++) {
        for (unsigned scale = 1; scale <= 5; scale += 2) {
            const ds3d_vertex to = vertex_at(cases[i].to[0], cases[i].to[1], 0);
            canvas *c = canvas_start(0, scale);
            canvas_add(c, (const ds3d_vertex[]){vertex_at(cases[i].from[0], cases[i].from[1], 0), to, to}, 3, SOLID);
            canvas_draw(c);
            assert_rule(cases[i].rule, canvas_count(c, 0, c->height), cases[i].native_pixels * scale * scale);
        }
    }
}

static void test_a_wireframe_keeps_its_thickness(void **state)
{
    (void)state;
    for (unsigned scale = 1; scale <= 4; scale++) {
        canvas *c = canvas_start(0, scale);
        canvas_add_box(c, (const int[]){8, 8, 40, 40}, 0, WHITE, 0);
        canvas_draw(c);
        assert_int_equal(canvas_count(c, 0, c->height), (32 * 32 - 30 * 30) * scale * scale);
    }
}

static void test_antialiasing_gives_the_covered_share(void **state)
{
    canvas *c = canvas_start(DISP_ANTIALIASING, 2);

    (void)state;
    canvas_add_box(c, (const int[]){4, 4, 20, 20}, 0, WHITE, SOLID);
    c->vertices[0].x = c->vertices[1].x = 4 * SUB + SUB / 8; /* a quarter of an enlarged pixel */
    c->vertices[2].x = c->vertices[3].x = 20 * SUB + SUB / 8;
    canvas_draw(c);
    assert_in_range(canvas_pixel(c, 8, 20) & 63, 47 - 2, 47 + 2);
    assert_in_range(canvas_pixel(c, 40, 20) & 63, 16 - 2, 16 + 2);
    assert_int_equal(lit_in_row(c, 20), 33);
}

static uint16_t numbered_texel(unsigned u, unsigned v) { return (uint16_t)(0x8000 | (u % 31 + 1) | (v % 31 + 1) << 5); }

static uint32_t fill_numbered(canvas *c, uint32_t width_field)
{
    const unsigned width = 8U << width_field;

    for (unsigned at = 0; at < width * 32; at++)
        put_halfword(c->texture, 2 * (size_t)at, numbered_texel(at % width, at / width));
    return texture_image(FORMAT_DIRECT, width_field, 2);
}

static unsigned column_shown(const canvas *c, unsigned x, unsigned y) { return (canvas_pixel(c, x, y) & 63) / 2 - 1; }
static unsigned row_shown(const canvas *c, unsigned x, unsigned y) { return (canvas_pixel(c, x, y) >> 8 & 63) / 2 - 1; }

/* The console's factor has 256 values, so it would show this texture in steps of many texels. */
static void test_perspective_holds_across_the_widest_span(void **state)
{
    canvas *c = canvas_start(DISP_TEXTURES, 8);

    (void)state;
    canvas_add_box(c, (const int[]){0, 0, 256, 2}, 0, WHITE, SOLID)->texture = fill_numbered(c, 5);
    c->vertices[2].w = c->vertices[3].w = 4 * ONE;
    canvas_draw(c);
    for (unsigned x = 0; x < c->width; x++) {
        const double share = (x + 0.5) / c->width, texel = 256 * share / (share + 4 * (1 - share));
        const unsigned shown = column_shown(c, x, 0);
        if (shown != (unsigned)(texel + 0.15) % 31 && shown != (unsigned)(texel > 0.15 ? texel - 0.15 : 0) % 31)
            fail_msg("column %u shows texel %u of 31, and not %.2f", x, shown, texel);
    }
}

/* A part of an atlas, as a quad and as two triangles, flipped or not. */
static void add_sprite(canvas *c, bool halves, bool flipped)
{
    ds3d_polygon *quad = canvas_add_box(c, (const int[]){5, 7, 13, 15}, 0, WHITE, SOLID);

    quad->texture = fill_numbered(c, 2);
    for (int k = 0; k < 4; k++) {
        ds3d_vertex *v = &c->vertices[k];
        v->s = (int16_t)(flipped ? 16 * 16 - 1 - v->s : 8 * 16 + v->s);
        v->t = (int16_t)(8 * 16 + v->t);
    }
    if (halves) {
        quad->vertex_count = 3;
        canvas_add(c, (const ds3d_vertex[]){c->vertices[0], c->vertices[2], c->vertices[3]}, 3, SOLID)->texture =
            quad->texture;
    }
}

static void move_all(canvas *c, unsigned right, unsigned down)
{
    for (unsigned k = 0; k < c->frame.vertex_count; k++) {
        c->vertices[k].x = (uint16_t)(c->vertices[k].x + right);
        c->vertices[k].y = (uint16_t)(c->vertices[k].y + down);
    }
}

/* The picture holds add_sprite's texels and nothing else, as blocks from the pixel (left, top) on. */
static void assert_blocks(const canvas *c, unsigned left, unsigned top, bool flipped)
{
    const unsigned across = c->width / DS3D_WIDTH, down = c->height / DS3D_HEIGHT;

    assert_int_equal(canvas_count(c, 0, c->height), 64 * across * down);
    for (unsigned y = 0; y < 8 * down; y++) {
        for (unsigned x = 0; x < 8 * across; x++) {
            assert_int_equal(column_shown(c, left + x, top + y), flipped ? 15 - x / across : 8 + x / across);
            assert_int_equal(row_shown(c, left + x, top + y), 8 + y / down);
        }
    }
}

static void test_2d_art_is_whole_blocks(void **state)
{
    (void)state;
    for (unsigned variant = 0; variant < 8; variant++) {
        const unsigned scale = 2 + variant % 7;
        canvas *c = canvas_start(DISP_TEXTURES | (variant & 4 ? DISP_ANTIALIASING : 0), scale);
        add_sprite(c, variant & 1, variant & 2);
        move_all(c, 5, 3); /* as an orthographic matrix misses the grid */
        canvas_draw(c);
        assert_blocks(c, 5 * scale, 7 * scale, variant & 2);
    }
}

static void test_2d_art_glides(void **state)
{
    (void)state;
    for (unsigned variant = 0; variant < 4; variant++) {
        canvas *c = canvas_start(DISP_TEXTURES, 4);
        add_sprite(c, variant & 1, variant & 2);
        move_all(c, 3 * SUB / 4, SUB / 4);
        canvas_draw(c);
        assert_blocks(c, 5 * 4 + 3, 7 * 4 + 1, variant & 2);
    }
}

static void test_unequal_scales(void **state)
{
    static const unsigned scales[][2] = {{4, 3}, {1, 2}, {8, 1}};

    (void)state;
    for (size_t i = 0; i < COUNT(scales); i++) {
        canvas *c = canvas_start(DISP_TEXTURES, scales[i][0]);
        c->config.scale_y = scales[i][1];
        add_sprite(c, true, false);
        canvas_draw(c);
        assert_true(c->width == DS3D_WIDTH * scales[i][0] && c->height == DS3D_HEIGHT * scales[i][1]);
        assert_blocks(c, 5 * scales[i][0], 7 * scales[i][1], false);
    }
}

static void test_outlines_have_the_thickness_asked_for(void **state)
{
    (void)state;
    for (unsigned outline = 0; outline <= DS3D_MAX_SCALE; outline++) {
        const unsigned inside = 80 - 2 * (outline ? outline : 4);
        canvas *c = canvas_start(DISP_EDGE_MARKING, 4);
        c->config.outline = outline;
        canvas_add_box(c, (const int[]){8, 8, 28, 28}, 0, WHITE, SOLID | 1 << 24); /* its outline is black */
        canvas_draw(c);
        assert_int_equal(canvas_count(c, 0, c->height), inside * inside);
    }
}

static ds3d_vertex corner(double x, double y, uint32_t depth, uint16_t color)
{
    ds3d_vertex made = vertex_at(0, 0, depth);

    made.x = (uint16_t)(x * SUB);
    made.y = (uint16_t)(y * SUB);
    made.color = color;
    return made;
}

static unsigned count_reddish(const canvas *c)
{
    unsigned count = 0;

    for (size_t at = 0; at < (size_t)c->width * c->height; at++)
        count += (c->pixels[at] & 63) != 0;
    return count;
}

/* A model that is drawn from both sides, in either order and with two IDs. */
static void test_a_back_face_makes_no_rim(void **state)
{
    const ds3d_vertex faces[2][3] = {
        {corner(10.6, 40.6, 90000, GREEN), corner(40.6, 10.6, 90000, GREEN), corner(50.3, 50.3, 50000, GREEN)},
        {corner(40.6, 10.6, 90000, RED), corner(10.6, 40.6, 90000, RED), corner(35.3, 35.3, 130000, RED)}};

    (void)state;
    for (unsigned first = 0; first < 2; first++) {
        canvas *c = canvas_start(0, 4);
        for (unsigned k = first; k < first + 2; k++)
            canvas_add(c, faces[k % 2], 3, SOLID | k % 2 << 24)->flags = k % 2 ? DS3D_POLYGON_BACK : 0;
        canvas_draw(c);
        assert_true(canvas_count(c, 0, c->height) > 10000);
        assert_in_range(count_reddish(c), 0, 30 * 4 / 8); /* ties in depth, on the edge itself */
    }
}

/* Along a face's edge, a line of another colour shows. A face that is seen edge-on has no such thickness. */
static void test_an_edge_on_face_is_no_line(void **state)
{
    const ds3d_vertex face[3] = {corner(10.5, 20.5, 90000, GREEN), corner(50.5, 20.5, 90000, GREEN),
                                 corner(30, 50, 50000, GREEN)};
    const ds3d_vertex flat[2][3] = {
        {corner(10.5, 20.5, 90000, RED), corner(50.5, 20.5, 90000, RED), corner(50.5, 20.5, 90000, RED)},
        {corner(10.5, 20.5, 90000, RED), corner(50.5, 20.5, 90000, RED), corner(30, 20.5, 130000, RED)}};

    (void)state;
    for (unsigned edge_on = 0; edge_on < 2; edge_on++) {
        canvas *c = canvas_start(0, 4);
        canvas_add(c, flat[edge_on], 3, SOLID);
        canvas_add(c, face, 3, SOLID);
        canvas_draw(c);
        assert_int_equal(count_reddish(c), edge_on ? 0 : 40 * 4 * 4);
    }
}

static void test_a_turned_sprite_stays_inside_its_atlas(void **state)
{
    canvas *c = canvas_start(DISP_TEXTURES | DISP_ANTIALIASING, 6);

    (void)state;
    c->frame.registers.clear_color = 0; /* under an edge, a clear rear plane leaves the colour alone */
    add_sprite(c, false, false);
    move_all(c, 100, 50);
    c->vertices[0].x = (uint16_t)(c->vertices[0].x + 300);
    c->vertices[2].y = (uint16_t)(c->vertices[2].y + 300);
    canvas_draw(c);
    for (unsigned at = 0; at < 120 * 120; at++) {
        if (canvas_pixel(c, at % 120, at / 120) != 0) {
            assert_in_range(column_shown(c, at % 120, at / 120), 8, 15);
            assert_in_range(row_shown(c, at % 120, at / 120), 8, 15);
        }
    }
}

/* Three quads make an L, in the picture and in the texture. The edges round its notch slant, and so overhang. */
static void test_the_notch_of_an_island_does_not_bleed_in(void **state)
{
    canvas *c = canvas_start(DISP_TEXTURES, 6);

    (void)state;
    for (int part = 1; part < 4; part++) {
        const int x = 8 + part % 2 * 8, y = 8 + part / 2 * 8;
        canvas_add_box(c, (const int[]){x, y, x + 8, y + 8}, 0, WHITE, SOLID)->texture = fill_numbered(c, 2);
    }
    for (ds3d_vertex *v = c->vertices; v < c->vertices + c->frame.vertex_count; v++) {
        const int x = v->x / SUB, y = v->y / SUB;
        *v = (ds3d_vertex){(uint16_t)(v->x + 25 * y), (uint16_t)(v->y + 25 * x), 0, ONE, WHITE,
                           (int16_t)(16 * x),         (int16_t)(16 * y)};
    }
    canvas_draw(c);
    assert_true(canvas_count(c, 0, c->height) > 3 * 48 * 48);
    for (unsigned at = 0; at < 200 * 200; at++)
        if (canvas_pixel(c, at % 200, at / 200) != PIXEL(0, 0, 0, 31))
            assert_true(column_shown(c, at % 200, at / 200) >= 16 || row_shown(c, at % 200, at / 200) >= 16);
}

static void test_extra_columns(void **state)
{
    (void)state;
    for (unsigned frame_extra = 0; frame_extra <= 43; frame_extra += 43) {
        canvas *c = canvas_start(0, 3);
        c->config.extra_columns = 43;
        c->frame.extra_columns = frame_extra;
        canvas_add_box(c, (const int[]){0, 0, 256 + 2 * (int)frame_extra, 1}, 0, WHITE, SOLID);
        canvas_draw(c);
        assert_int_equal(c->width, 3 * 342);
        assert_int_equal(lit_in_row(c, 0), 3 * (256 + 2 * frame_extra));
        assert_int_equal(canvas_pixel(c, 3 * 43 - 1, 0) & 63, frame_extra ? 63 : 0);
    }
}

enum { PACK_SIDE = 3 * 32 };

static void find_numbered(void *user, uint64_t hash, ds3d_picture *picture)
{
    static uint8_t rgba[PACK_SIDE][PACK_SIDE][4];

    for (unsigned at = 0; at < PACK_SIDE * PACK_SIDE; at++) {
        const unsigned u = at % PACK_SIDE, v = at / PACK_SIDE;
        memcpy(rgba[v][u], (const uint8_t[]){(uint8_t)(4 * u), (uint8_t)(4 * v), 255, v == 30 ? 127 : 128}, 4);
    }
    if (hash == *(const uint64_t *)user)
        *picture = (ds3d_picture){&rgba[0][0][0], PACK_SIDE, PACK_SIDE};
}

static void test_a_pack_replaces_a_texture_by_its_hash(void **state)
{
    (void)state;
    for (unsigned variant = 0; variant < 4; variant++) {
        canvas *c = canvas_start(DISP_TEXTURES, variant == 3 ? 1 : 3);
        add_sprite(c, false, variant == 1);
        uint64_t hash =
            ds3d_hash_texture(&(const ds3d_vram){.texture = {c->texture}}, c->polygons[0].texture, 0) + (variant == 2);
        c->pack = (ds3d_texture_pack){find_numbered, &hash};
        canvas_draw(c);
        if (variant >= 2) { /* another texture's hash, or scale 1 */
            assert_int_equal(column_shown(c, 5 * c->config.scale, 7 * c->config.scale), 8);
            continue;
        }
        for (unsigned at = 0; at < 24 * 24; at++) {
            const unsigned u = variant ? 47 - at % 24 : 24 + at % 24, v = 24 + at / 24;
            assert_int_equal(canvas_pixel(c, 15 + at % 24, 21 + at / 24),
                             v == 30 ? PIXEL(0, 0, 0, 31) : PIXEL(u, v, 63, 31));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_quarter_pixel_is_one_pixel_at_4x),
        cmocka_unit_test(test_on_whole_pixels_a_frame_changes_only_by_them),
        cmocka_unit_test(test_lines_and_dots_keep_their_thickness),
        cmocka_unit_test(test_a_wireframe_keeps_its_thickness),
        cmocka_unit_test(test_antialiasing_gives_the_covered_share),
        cmocka_unit_test(test_perspective_holds_across_the_widest_span),
        cmocka_unit_test(test_2d_art_is_whole_blocks),
        cmocka_unit_test(test_2d_art_glides),
        cmocka_unit_test(test_unequal_scales),
        cmocka_unit_test(test_outlines_have_the_thickness_asked_for),
        cmocka_unit_test(test_a_back_face_makes_no_rim),
        cmocka_unit_test(test_an_edge_on_face_is_no_line),
        cmocka_unit_test(test_a_turned_sprite_stays_inside_its_atlas),
        cmocka_unit_test(test_the_notch_of_an_island_does_not_bleed_in),
        cmocka_unit_test(test_extra_columns),
        cmocka_unit_test(test_a_pack_replaces_a_texture_by_its_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
