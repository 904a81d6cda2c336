/* Getting pixels, planes and whole textures out. */
#include "rig.h"

#include <string.h>

/* Every column of row 0 gets a colour of its own, through the rear bitmap. */
static void draw_ramp(rig *self)
{
    self->frame.registers.disp3dcnt |= DISP_REAR_BITMAP;
    for (size_t x = 0; x < DS3D_WIDTH; x++)
        fill_halfwords(self->texture[2] + 2 * x, 1, (unsigned)(0x8001 + 127 * x));
    rig_draw(self);
}

RIG_TEST(test_every_scroll_in_every_format, 0)
{
    static const size_t sizes[] = {[DS3D_FORMAT_6665] = 4, [DS3D_FORMAT_RGBA8888] = 4, [DS3D_FORMAT_RGB555] = 2};
    uint8_t plain[4 * DS3D_WIDTH], out[1 + 4 * DS3D_WIDTH + 1];

    draw_ramp(self);
    for (unsigned format = 0; format < COUNT(sizes); format++) {
        const size_t size = sizes[format];
        ds3d_copy_row(self->renderer, 0, 0, format, plain);
        for (uint32_t scroll = 0; scroll < 512; scroll++) {
            memset(out, 0xAA, sizeof out);
            ds3d_copy_row(self->renderer, 0, scroll | scroll << 9, format, out + 1);
            for (size_t x = 0; x < DS3D_WIDTH; x++) {
                const size_t column = (x + scroll) % 512;
                assert_memory_equal(out + 1 + x * size, column < 256 ? plain + column * size : (const uint8_t[4]){0},
                                    size);
            }
            assert_true(out[0] == 0xAA && out[1 + DS3D_WIDTH * size] == 0xAA);
        }
    }
}

RIG_TEST(test_formats_convert_as_documented, 0)
{
    static const struct {
        uint32_t clear_color, native;
        uint8_t rgba[4];
        uint16_t rgb555;
    } cases[] = {
        {0x000000, 0x00000000, {0, 0, 0, 0}, 0x0000},       {0x1F7FFF, 0x1F3F3F3F, {255, 255, 255, 255}, 0xFFFF},
        {0x007FFF, 0x003F3F3F, {255, 255, 255, 0}, 0x7FFF}, {0x010001, 0x01000003, {12, 0, 0, 8}, 0x8001},
        {0x104101, 0x10211103, {12, 69, 134, 132}, 0xC101},
    };
    uint32_t native[DS3D_WIDTH];
    uint8_t rgba[4 * DS3D_WIDTH];
    uint16_t rgb555[DS3D_WIDTH];

    for (size_t i = 0; i < COUNT(cases); i++) {
        self->frame.registers.clear_color = cases[i].clear_color;
        rig_draw(self);
        ds3d_copy_row(self->renderer, 191, 0, DS3D_FORMAT_6665, native);
        ds3d_copy_row(self->renderer, 191, 0, DS3D_FORMAT_RGBA8888, rgba);
        ds3d_copy_row(self->renderer, 191, 0, DS3D_FORMAT_RGB555, rgb555);
        assert_rows(self, 0, DS3D_HEIGHT, cases[i].native);
        assert_int_equal(native[255], cases[i].native);
        assert_memory_equal(rgba + 4 * 255, cases[i].rgba, 4);
        assert_int_equal(rgb555[255], cases[i].rgb555);
    }
}

/* The vector back ends convert rows with code of their own, and ds3d_decode_texture uses the plain rule. */
RIG_TEST(test_rows_convert_as_textures_do, 0)
{
    const uint32_t image = texture_image(FORMAT_DIRECT, 5, 0) | 2 * DS3D_TEXTURE_SLOT_SIZE / 8;
    uint8_t row[4 * DS3D_WIDTH], texels[8 * sizeof row];

    draw_ramp(self);
    for (unsigned format = DS3D_FORMAT_6665; format <= DS3D_FORMAT_RGB555; format++) {
        const size_t size = ds3d_decode_texture(&self->vram, image, 0, format, texels, sizeof texels);
        ds3d_copy_row(self->renderer, 0, 0, format, row);
        assert_memory_equal(row, texels, size / 8);
    }
}

RIG_TEST(test_rows_go_to_the_hosts_buffer, 0)
{
    enum { PITCH = DS3D_WIDTH + 3, UNTOUCHED = 0x55555555 };
    static uint32_t buffer[1 + PITCH * DS3D_HEIGHT];

    self->frame.registers.clear_color = attr_alpha(31) | RED;
    rig_draw(self);
    memset(buffer, 0x55, sizeof buffer);
    assert_false(ds3d_set_output(self->renderer, buffer, DS3D_WIDTH - 1));
    assert_int_equal(rig_draw(self), DS3D_FRAME_UNCHANGED);

    assert_true(ds3d_set_output(self->renderer, buffer + 1, PITCH));
    assert_int_equal(rig_draw(self), DS3D_FRAME_CHANGED);
    assert_ptr_equal(ds3d_get_row(self->renderer, 2), buffer + 1 + 2 * PITCH);
    for (size_t at = 0; at < COUNT(buffer); at++)
        assert_int_equal(buffer[at], (at + PITCH - 1) % PITCH < DS3D_WIDTH ? RED_PIXEL : UNTOUCHED);

    assert_true(ds3d_set_output(self->renderer, NULL, 0));
    self->frame.registers.clear_color = attr_alpha(31) | BLUE;
    rig_draw(self);
    assert_rows(self, 0, DS3D_HEIGHT, BLUE_PIXEL);
    assert_int_equal(buffer[1], RED_PIXEL);
}

RIG_TEST(test_what_does_not_exist_is_left_alone, 0)
{
    uint32_t out[DS3D_WIDTH] = {1};

    rig_draw(self);
    assert_ptr_equal(ds3d_get_row(self->renderer, 191), ds3d_get_row(self->renderer, 0) + 191 * DS3D_WIDTH);
    assert_null(ds3d_get_row(self->renderer, DS3D_HEIGHT));
    ds3d_copy_row(self->renderer, DS3D_HEIGHT, 1, DS3D_FORMAT_6665, out);
    ds3d_copy_row(self->renderer, 0, 1, 99, out);
    assert_false(ds3d_copy_plane(self->renderer, 0, DS3D_PLANE_DEPTH, out));
    assert_int_equal(out[0], 1);

    self->frame.registers.clear_color = attr_alpha(31) | RED;
    ds3d_begin_frame(self->renderer, &self->frame);
    ds3d_render_rows(self->renderer, 1, 0, DS3D_HEIGHT);
    ds3d_render_rows(self->renderer, 0, DS3D_HEIGHT, 1);
    ds3d_render_rows(self->renderer, 0, 0, 0);
    ds3d_render_rows(self->renderer, 0, 100, UINT32_MAX);
    assert_rows(self, 0, 100, 0);
    assert_rows(self, 100, DS3D_HEIGHT, RED_PIXEL);
}

RIG_TEST(test_planes_hold_depths_and_ids, DS3D_KEEP_PLANES)
{
    /* At x = 0, 10 and 20: the rear plane, an opaque polygon, and a translucent one over that. */
    static const uint32_t expected[3][3] = {[DS3D_PLANE_DEPTH] = {0xFFFFFF, 0xFF000, 0xFF000},
                                            [DS3D_PLANE_OPAQUE_ID] = {5, 9, 9},
                                            [DS3D_PLANE_TRANSLUCENT_ID] = {DS3D_NO_ID, DS3D_NO_ID, 63}};
    uint32_t out[DS3D_WIDTH];

    self->frame.registers.clear_color = attr_id(5);
    rig_add_rectangle(self, 10, 0, 30, 8, RED)->attributes |= attr_id(9);
    rig_add_rectangle(self, 20, 0, 30, 8, GREEN)->attributes = attr_alpha(15) | attr_id(63);
    rig_draw(self);
    for (unsigned plane = 0; plane < 3; plane++) {
        assert_true(ds3d_copy_plane(self->renderer, 4, plane, out));
        for (size_t i = 0; i < 3; i++)
            assert_int_equal(out[10 * i], expected[plane][i]);
    }
    assert_false(ds3d_copy_plane(self->renderer, 4, 3, out));
    assert_false(ds3d_copy_plane(self->renderer, DS3D_HEIGHT, DS3D_PLANE_DEPTH, out));
}

/* The definition in docs/embedding.md. */
static uint64_t documented_hash(uint32_t width, uint32_t height, const uint32_t *texels)
{
    const size_t pairs = width * height / 2;
    uint64_t hash = 0;

    for (size_t i = 0; i < pairs + 2; i++) {
        const uint64_t low = i == 0 ? width : i <= pairs ? texels[2 * i - 2] : 0;
        const uint64_t high = i == 0 ? height : i <= pairs ? texels[2 * i - 1] : 0;
        hash = (hash ^ (low | high << 32)) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return hash;
}

/* One image of 16 x 8 texels, red but for a blue last one, in two formats at two addresses. */
RIG_TEST(test_textures_decode_and_hash_by_content, 0)
{
    const uint32_t direct = texture_image(FORMAT_DIRECT, 1, 0), indexed = texture_image(FORMAT_PAL256, 1, 0) | 0x4000;
    uint32_t texels[16 * 8] = {0};

    fill_halfwords(self->texture[0], 127, 0x8000 | RED);
    fill_halfwords(self->texture[0] + 2 * 127, 1, 0x8000 | BLUE);
    self->texture[1][127] = 1;
    fill_halfwords(self->palette[0] + 32, 1, RED);
    fill_halfwords(self->palette[0] + 34, 1, BLUE);

    assert_int_equal(ds3d_decode_texture(&self->vram, indexed, 2, DS3D_FORMAT_RGB555, NULL, 0), 2 * COUNT(texels));
    assert_int_equal(ds3d_decode_texture(&self->vram, indexed, 2, DS3D_FORMAT_6665, texels, sizeof texels - 1),
                     sizeof texels);
    assert_int_equal(texels[0], 0);
    assert_int_equal(ds3d_decode_texture(&self->vram, indexed, 2, DS3D_FORMAT_6665, texels, sizeof texels),
                     sizeof texels);
    assert_true(texels[0] == RED_PIXEL && texels[126] == RED_PIXEL && texels[127] == BLUE_PIXEL);

    const uint64_t hash = documented_hash(16, 8, texels);
    assert_int_equal(hash, 0x8CDAED4B5774E85AU); /* the documentation's example: users keep files under such names */
    assert_int_equal(ds3d_hash_texture(&self->vram, indexed, 2), hash);
    assert_int_equal(ds3d_hash_texture(&self->vram, direct | TEXTURE_REPEAT, 77), hash);
    assert_int_not_equal(ds3d_hash_texture(&self->vram, texture_image(FORMAT_DIRECT, 0, 1), 0), hash);
    assert_int_not_equal(ds3d_hash_texture(NULL, direct, 0), hash);
    assert_int_equal(ds3d_hash_texture(&self->vram, 0, 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_every_scroll_in_every_format),
        cmocka_unit_test(test_formats_convert_as_documented),
        cmocka_unit_test(test_rows_convert_as_textures_do),
        cmocka_unit_test(test_rows_go_to_the_hosts_buffer),
        cmocka_unit_test(test_what_does_not_exist_is_left_alone),
        cmocka_unit_test(test_planes_hold_depths_and_ids),
        cmocka_unit_test(test_textures_decode_and_hash_by_content),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
