/* Texture memory as hosts lend it, and when a frame counts as unchanged. */
#include "rig.h"

#include <string.h>

enum { OPAQUE = 0x8000, TEXELS = 8 * 8, DIRECT_BYTES = 2 * TEXELS };

static void expect(rig *self, unsigned result, uint32_t pixel)
{
    assert_int_equal(rig_draw(self), result);
    assert_rows(self, 0, DS3D_HEIGHT, pixel);
}

static void show_red_texture(rig *self, uint32_t offset)
{
    rig_add_textured(self, FORMAT_DIRECT, offset, 0);
    fill_halfwords(self->texture[0] + offset, TEXELS, OPAQUE | RED);
    expect(self, DS3D_FRAME_CHANGED, RED_PIXEL);
    expect(self, DS3D_FRAME_UNCHANGED, RED_PIXEL);
}

RIG_TEST(test_unreported_texels_are_found, 0)
{
    show_red_texture(self, 0x1000);
    fill_halfwords(self->texture[0] + 0x1000, TEXELS, OPAQUE | GREEN);
    expect(self, DS3D_FRAME_CHANGED, GREEN_PIXEL);
    fill_halfwords(self->texture[0] + 0x1000 + DIRECT_BYTES - 2, 1, OPAQUE | BLUE);
    assert_int_equal(rig_draw(self), DS3D_FRAME_CHANGED);
    assert_int_equal(rig_pixel(self, 7, 7), BLUE_PIXEL);
}

RIG_TEST(test_reported_texels_are_found, DS3D_REPORTS_DIRTY)
{
    show_red_texture(self, 0x1000);
    fill_halfwords(self->texture[0] + 0x1000, TEXELS, OPAQUE | GREEN);
    ds3d_mark_dirty(self->renderer, DS3D_TEXTURE_SPACE, 0x1000, DIRECT_BYTES);
    expect(self, DS3D_FRAME_CHANGED, GREEN_PIXEL);

    fill_halfwords(self->texture[0] + 0x1000, TEXELS, OPAQUE | BLUE);
    ds3d_mark_dirty(self->renderer, DS3D_TEXTURE_SPACE, 1, UINT32_MAX);
    expect(self, DS3D_FRAME_CHANGED, BLUE_PIXEL);

    ds3d_mark_dirty(self->renderer, DS3D_TEXTURE_SPACE, 0, UINT32_MAX);
    ds3d_mark_dirty(self->renderer, DS3D_PALETTE_SPACE, UINT32_MAX, UINT32_MAX);
    ds3d_mark_dirty(self->renderer, 99, 0, 1);
    expect(self, DS3D_FRAME_UNCHANGED, BLUE_PIXEL);
}

RIG_TEST(test_a_report_outlasts_frames_that_do_not_use_the_texture, DS3D_REPORTS_DIRTY)
{
    show_red_texture(self, 0);
    fill_halfwords(self->texture[0], TEXELS, OPAQUE | GREEN);
    ds3d_mark_dirty(self->renderer, DS3D_TEXTURE_SPACE, 0, DIRECT_BYTES);
    self->frame.polygon_count = 0;
    expect(self, DS3D_FRAME_CHANGED, 0);
    expect(self, DS3D_FRAME_UNCHANGED, 0);
    self->frame.polygon_count = 1;
    expect(self, DS3D_FRAME_CHANGED, GREEN_PIXEL);
}

/* Texels of zero take the first colour. The last palette that there can be ends with the last slot. */
static void change_palettes(rig *self)
{
    static const uint32_t formats[] = {FORMAT_PAL16, FORMAT_PAL256, FORMAT_4X4};
    uint8_t *first_color = self->palette[7] + DS3D_PALETTE_SLOT_SIZE - 16;

    for (size_t i = 0; i < COUNT(formats); i++) {
        self->frame.polygon_count = 0;
        rig_add_textured(self, formats[i], 0, 0x1FFF);
        for (int green = 0; green < 2; green++) {
            fill_halfwords(first_color, 1, green ? GREEN : RED);
            ds3d_mark_dirty(self->renderer, DS3D_PALETTE_SPACE, 8 * DS3D_PALETTE_SLOT_SIZE - 16, 2);
            expect(self, DS3D_FRAME_CHANGED, green ? GREEN_PIXEL : RED_PIXEL);
        }
    }
}

RIG_TEST(test_unreported_palettes_are_found, 0) { change_palettes(self); }
RIG_TEST(test_reported_palettes_are_found, DS3D_REPORTS_DIRTY) { change_palettes(self); }

RIG_TEST(test_block_descriptors_in_another_slot_are_found, 0)
{
    rig_add_textured(self, FORMAT_4X4, 0, 0);
    fill_halfwords(self->palette[0], 2, RED);
    fill_halfwords(self->palette[0] + 0x2000, 2, BLUE);
    expect(self, DS3D_FRAME_CHANGED, RED_PIXEL);
    fill_halfwords(self->texture[1], 4, 0x2000 / 4);
    expect(self, DS3D_FRAME_CHANGED, BLUE_PIXEL);
}

RIG_TEST(test_the_rear_bitmap_changes_a_frame_with_no_polygons, 0)
{
    self->frame.registers.disp3dcnt |= DISP_REAR_BITMAP;
    fill_halfwords(self->texture[2], DS3D_TEXTURE_SLOT_SIZE / 2, OPAQUE | RED);
    expect(self, DS3D_FRAME_CHANGED, RED_PIXEL);
    expect(self, DS3D_FRAME_UNCHANGED, RED_PIXEL);
    fill_halfwords(self->texture[2], DS3D_TEXTURE_SLOT_SIZE / 2, OPAQUE | GREEN);
    expect(self, DS3D_FRAME_CHANGED, GREEN_PIXEL);

    /* The depths are 0, which hides any polygon. */
    rig_add_rectangle(self, 0, 0, DS3D_WIDTH, DS3D_HEIGHT, BLUE);
    expect(self, DS3D_FRAME_CHANGED, GREEN_PIXEL);
    fill_halfwords(self->texture[3], DS3D_TEXTURE_SLOT_SIZE / 2, 0x7FFF);
    expect(self, DS3D_FRAME_CHANGED, BLUE_PIXEL);
}

RIG_TEST(test_memory_that_the_frame_does_not_use_changes_nothing, 0)
{
    show_red_texture(self, 0);
    memset(self->texture[0] + 0x1000, 0x55, DS3D_TEXTURE_SLOT_SIZE - 0x1000);
    memset(self->texture[2], 0x55, DS3D_TEXTURE_SLOT_SIZE);
    memset(self->palette[0], 0x55, DS3D_PALETTE_SLOT_SIZE);
    expect(self, DS3D_FRAME_UNCHANGED, RED_PIXEL);
}

/* Every field is some picture's only difference from the last. */
RIG_TEST(test_any_register_polygon_or_vertex_changes_the_frame, 0)
{
    const struct {
        void *start;
        size_t size;
    } parts[] = {{&self->frame.flags, sizeof self->frame.flags},
                 {&self->frame.registers, sizeof self->frame.registers},
                 {self->polygons, offsetof(ds3d_polygon, first_vertex)},
                 {&self->polygons[0].flags, 1},
                 {self->vertices, 4 * sizeof *self->vertices}};

    rig_add_rectangle(self, 0, 0, 8, 8, RED);
    for (size_t i = 0; i < COUNT(parts); i++)
        for (uint8_t *byte = parts[i].start, *end = byte + parts[i].size; byte < end; byte++) {
            rig_draw(self);
            assert_int_equal(rig_draw(self), DS3D_FRAME_UNCHANGED);
            *byte ^= 1;
            assert_int_not_equal(ds3d_begin_frame(self->renderer, &self->frame), DS3D_FRAME_UNCHANGED);
            *byte ^= 1;
        }
}

static void remap(rig *self)
{
    show_red_texture(self, 0);
    fill_halfwords(self->texture[1], TEXELS, OPAQUE | GREEN);
    fill_halfwords(self->texture[2], TEXELS, OPAQUE | GREEN);

    const struct {
        const uint8_t *slot;
        unsigned result;
        uint32_t pixel;
    } steps[] = {{self->texture[1], DS3D_FRAME_CHANGED, GREEN_PIXEL},
                 {self->texture[2], DS3D_FRAME_UNCHANGED, GREEN_PIXEL},
                 {NULL, DS3D_FRAME_CHANGED, 0},
                 {self->texture[3], DS3D_FRAME_UNCHANGED, 0},
                 {self->texture[0], DS3D_FRAME_CHANGED, RED_PIXEL}};
    for (size_t i = 0; i < COUNT(steps); i++) {
        self->vram.texture[0] = steps[i].slot;
        ds3d_set_vram(self->renderer, &self->vram);
        expect(self, steps[i].result, steps[i].pixel);
    }
    ds3d_set_vram(self->renderer, NULL);
    expect(self, DS3D_FRAME_CHANGED, 0);
}

RIG_TEST(test_remapping_counts_by_content, 0) { remap(self); }
RIG_TEST(test_remapping_needs_no_report, DS3D_REPORTS_DIRTY) { remap(self); }

RIG_TEST(test_a_null_palette_is_black, 0)
{
    rig_add_textured(self, FORMAT_PAL256, 0, 0);
    fill_halfwords(self->palette[0], 1, RED);
    self->vram.palette[0] = NULL;
    ds3d_set_vram(self->renderer, &self->vram);
    expect(self, DS3D_FRAME_CHANGED, BLACK_PIXEL);
}

RIG_TEST(test_a_texture_runs_from_one_slot_into_the_next, 0)
{
    ds3d_polygon *polygon = rig_add_textured(self, FORMAT_DIRECT, 0, 0);

    for (uint32_t slot = 0; slot < 4; slot++) {
        polygon->texture = (polygon->texture & ~0xFFFFU) | ((slot + 1) * DS3D_TEXTURE_SLOT_SIZE - TEXELS) / 8;
        fill_halfwords(self->texture[slot] + DS3D_TEXTURE_SLOT_SIZE - TEXELS, TEXELS / 2, OPAQUE | RED);
        fill_halfwords(self->texture[(slot + 1) % 4], TEXELS / 2, OPAQUE | BLUE);
        rig_draw(self);
        assert_rows(self, 0, 4, RED_PIXEL);
        assert_rows(self, 4, 8, BLUE_PIXEL);
    }
}

/* Sixteen images of a million texels each, at different addresses. */
RIG_TEST(test_a_frame_may_name_more_texels_than_any_cache_holds, 0)
{
    for (int i = 0; i < RIG_POLYGONS; i++)
        rig_add_rectangle(self, 0, 12 * i, DS3D_WIDTH, 12 * i + 12, WHITE)->texture =
            texture_image(FORMAT_PAL4, 7, 7) | (uint32_t)i;
    fill_halfwords(self->palette[0], 1, RED);
    fill_halfwords(self->palette[0] + 6, 1, BLUE);
    expect(self, DS3D_FRAME_CHANGED, RED_PIXEL);
    memset(self->texture[0], 0xFF, DS3D_TEXTURE_SLOT_SIZE);
    expect(self, DS3D_FRAME_CHANGED, BLUE_PIXEL);
}

/* Row by row is the case in which the renderer draws ahead. */
static void change_in_mid_frame(rig *self)
{
    static const uint16_t colors[] = {RED, GREEN, BLUE};
    static const uint32_t pixels[] = {RED_PIXEL, GREEN_PIXEL, BLUE_PIXEL};

    rig_add_textured(self, FORMAT_DIRECT, 0, 0);
    for (unsigned step = 1; step <= 64; step *= 4) {
        ds3d_begin_frame(self->renderer, &self->frame);
        for (unsigned part = 0; part < 3; part++) {
            fill_halfwords(self->texture[0], TEXELS, OPAQUE | colors[part]);
            ds3d_mark_dirty(self->renderer, DS3D_TEXTURE_SPACE, 0, DIRECT_BYTES);
            assert_int_equal(ds3d_update_vram(self->renderer), DS3D_FRAME_CHANGED);
            for (unsigned y = 64 * part; y < 64 * part + 64; y += step)
                ds3d_render_rows(self->renderer, 0, y, step);
        }
        for (unsigned part = 0; part < 3; part++)
            assert_rows(self, 64 * part, 64 * part + 64, pixels[part]);
    }
    expect(self, DS3D_FRAME_CHANGED, BLUE_PIXEL); /* nothing has changed since, but the upper rows are stale */
    assert_int_equal(ds3d_update_vram(self->renderer), DS3D_FRAME_UNCHANGED);
}

RIG_TEST(test_unreported_memory_changes_between_rows, 0) { change_in_mid_frame(self); }
RIG_TEST(test_reported_memory_changes_between_rows, DS3D_REPORTS_DIRTY) { change_in_mid_frame(self); }

RIG_TEST(test_the_host_keeps_nothing_still_once_a_frame_has_begun, 0)
{
    rig_add_textured(self, FORMAT_DIRECT, 0, 0)->texture |= texture_image(0, 7, 7); /* too large to be cached */
    for (size_t slot = 0; slot < 4; slot++)
        fill_halfwords(self->texture[slot], DS3D_TEXTURE_SLOT_SIZE / 2, OPAQUE | RED);
    ds3d_begin_frame(self->renderer, &self->frame);
    for (size_t slot = 0; slot < 4; slot++)
        memset(self->texture[slot], 0xFF, DS3D_TEXTURE_SLOT_SIZE);
    memset(self->polygons, 0xFF, sizeof self->polygons);
    memset(self->vertices, 0xFF, sizeof self->vertices);
    memset(&self->frame, 0xFF, sizeof self->frame);
    ds3d_render_rows(self->renderer, 0, 0, DS3D_HEIGHT);
    assert_rows(self, 0, DS3D_HEIGHT, RED_PIXEL);
}

RIG_TEST(test_a_frame_is_unchanged_only_once_all_its_rows_are_rendered, 0)
{
    show_red_texture(self, 0);
    fill_halfwords(self->texture[0], TEXELS, OPAQUE | GREEN);
    assert_int_equal(ds3d_begin_frame(self->renderer, &self->frame), DS3D_FRAME_CHANGED);
    assert_int_equal(ds3d_begin_frame(self->renderer, &self->frame), DS3D_FRAME_CHANGED);
    assert_rows(self, 0, DS3D_HEIGHT, RED_PIXEL);
    ds3d_render_rows(self->renderer, 0, 0, DS3D_HEIGHT - 1);
    expect(self, DS3D_FRAME_CHANGED, GREEN_PIXEL);
    expect(self, DS3D_FRAME_UNCHANGED, GREEN_PIXEL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_unreported_texels_are_found),
        cmocka_unit_test(test_reported_texels_are_found),
        cmocka_unit_test(test_a_report_outlasts_frames_that_do_not_use_the_texture),
        cmocka_unit_test(test_unreported_palettes_are_found),
        cmocka_unit_test(test_reported_palettes_are_found),
        cmocka_unit_test(test_block_descriptors_in_another_slot_are_found),
        cmocka_unit_test(test_the_rear_bitmap_changes_a_frame_with_no_polygons),
        cmocka_unit_test(test_memory_that_the_frame_does_not_use_changes_nothing),
        cmocka_unit_test(test_any_register_polygon_or_vertex_changes_the_frame),
        cmocka_unit_test(test_remapping_counts_by_content),
        cmocka_unit_test(test_remapping_needs_no_report),
        cmocka_unit_test(test_a_null_palette_is_black),
        cmocka_unit_test(test_a_texture_runs_from_one_slot_into_the_next),
        cmocka_unit_test(test_a_frame_may_name_more_texels_than_any_cache_holds),
        cmocka_unit_test(test_unreported_memory_changes_between_rows),
        cmocka_unit_test(test_reported_memory_changes_between_rows),
        cmocka_unit_test(test_the_host_keeps_nothing_still_once_a_frame_has_begun),
        cmocka_unit_test(test_a_frame_is_unchanged_only_once_all_its_rows_are_rendered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
