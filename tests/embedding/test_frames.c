/* Frames that a host fills in, and the structs that start with their size. */
#include "rig.h"

#include <stdlib.h>
#include <string.h>

#include "support/choices.h"

RIG_TEST(test_a_frame_made_by_hand_is_drawn, 0)
{
    rig_add_rectangle(self, 10, 20, 30, 40, RED);
    rig_add_rectangle(self, 25, 35, 50, 60, GREEN);
    assert_int_equal(rig_draw(self), DS3D_FRAME_CHANGED);
    for (unsigned y = 0; y < DS3D_HEIGHT; y++)
        for (unsigned x = 0; x < DS3D_WIDTH; x++)
            assert_int_equal(rig_pixel(self, x, y), x - 25 < 25 && y - 35 < 25   ? GREEN_PIXEL
                                                    : x - 10 < 20 && y - 20 < 20 ? RED_PIXEL
                                                                                 : 0);
}

enum { FAULT_COUNT = 9 };

static void spoil(rig *self, int fault)
{
    switch (fault) {
    case 0: self->frame.polygon_count = DS3D_MAX_POLYGONS + 1; break;
    case 1: self->frame.vertex_count = DS3D_MAX_VERTICES + 1; break;
    case 2: self->frame.vertex_count = 3; break;
    case 3: self->frame.polygons = NULL; break;
    case 4: self->frame.vertices = NULL; break;
    case 5: self->polygons[0].vertex_count = 1; break;
    case 6: self->polygons[0].vertex_count = 11; break;
    case 7: self->polygons[0].first_vertex = UINT16_MAX; break;
    default: self->vertices[3].depth = 1 << 24; break;
    }
}

RIG_TEST(test_an_invalid_frame_is_refused_and_the_last_one_stays, 0)
{
    for (int i = 0; i < 3; i++)
        rig_add_rectangle(self, 0, 0, DS3D_WIDTH, DS3D_HEIGHT, RED);
    rig_draw(self);

    const rig good = *self;
    for (int fault = 0; fault < FAULT_COUNT; fault++) {
        self->vertices[8].color = GREEN;
        spoil(self, fault);
        assert_int_equal(rig_draw(self), DS3D_FRAME_INVALID);
        ds3d_render_rows(self->renderer, 0, 0, DS3D_HEIGHT);
        assert_rows(self, 0, DS3D_HEIGHT, RED_PIXEL);
        *self = good;
        assert_int_equal(rig_draw(self), DS3D_FRAME_UNCHANGED);
    }
    assert_int_equal(ds3d_begin_frame(self->renderer, NULL), DS3D_FRAME_INVALID);
}

/* Valid, but nothing that a geometry engine would make. Half of the frames keep their vertices near the screen. */
static void fill_with_garbage(rig *self, choices *from)
{
    const bool near_screen = one_in(from, 2);

    choose_bytes(from, (uint8_t *)self->polygons, sizeof self->polygons);
    choose_bytes(from, (uint8_t *)self->vertices, sizeof self->vertices);
    choose_bytes(from, (uint8_t *)&self->frame.registers, sizeof self->frame.registers);
    self->frame.flags = choose_up_to(from, 1);
    self->frame.polygon_count = COUNT(self->polygons);
    self->frame.vertex_count = COUNT(self->vertices);
    for (size_t i = 0; i < COUNT(self->polygons); i++) {
        self->polygons[i].vertex_count = (uint8_t)(2 + choose_up_to(from, 8));
        self->polygons[i].first_vertex = (uint16_t)choose_up_to(from, COUNT(self->vertices) - 10);
    }
    for (size_t i = 0; i < COUNT(self->vertices); i++) {
        self->vertices[i].depth &= 0xFFFFFF;
        if (near_screen)
            self->vertices[i].y %= 193 << DS3D_SUBPIXEL_BITS;
    }
}

RIG_TEST(test_any_valid_frame_gives_one_picture_on_every_back_end, 0)
{
    enum { FRAMES = 60 };
    static uint32_t first_pictures[FRAMES][PIXELS];
    const bool is_first = ds3d_renderer_backend(self->renderer) == ds3d_usable_backend(0);
    choices from = choices_from_seed(1);

    for (size_t slot = 0; slot < 4; slot++)
        choose_bytes(&from, self->texture[slot], DS3D_TEXTURE_SLOT_SIZE);
    for (size_t slot = 0; slot < 8; slot++)
        choose_bytes(&from, self->palette[slot], DS3D_PALETTE_SLOT_SIZE);
    for (size_t i = 0; i < FRAMES; i++) {
        fill_with_garbage(self, &from);
        assert_int_equal(rig_draw(self), DS3D_FRAME_CHANGED);
        if (is_first)
            memcpy(first_pictures[i], ds3d_get_row(self->renderer, 0), sizeof *first_pictures);
        if (memcmp(first_pictures[i], ds3d_get_row(self->renderer, 0), sizeof *first_pictures) != 0)
            fail_msg("frame %zu differs on %s", i, ds3d_backend_name(ds3d_renderer_backend(self->renderer)));
    }
}

/* A struct as an older or a newer host has it: exactly `size` bytes, of which those that `whole` lacks are 0xAA. */
static void *resized(const void *whole, size_t whole_size, size_t size)
{
    uint8_t *bytes = malloc(size);

    memset(bytes, 0xAA, size);
    memcpy(bytes, whole, size < whole_size ? size : whole_size);
    memcpy(bytes, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    return bytes;
}

RIG_TEST(test_a_frame_of_another_size_is_read, 0)
{
    self->frame.registers.clear_color = attr_alpha(31) | RED;
    self->frame.registers.fog_color = attr_alpha(31) | GREEN;
    self->frame.registers.disp3dcnt = DISP_REAR_BITMAP;

    ds3d_frame *older = resized(&self->frame, sizeof self->frame, offsetof(ds3d_frame, registers.disp3dcnt));
    assert_int_equal(ds3d_begin_frame(self->renderer, older), DS3D_FRAME_CHANGED);
    ds3d_render_rows(self->renderer, 0, 0, DS3D_HEIGHT);
    assert_rows(self, 0, DS3D_HEIGHT, RED_PIXEL);
    free(older);

    rig_draw(self);
    ds3d_frame *newer = resized(&self->frame, sizeof self->frame, sizeof self->frame + 64);
    assert_int_equal(ds3d_begin_frame(self->renderer, newer), DS3D_FRAME_UNCHANGED);
    free(newer);
}

static void test_a_configuration_of_another_size_is_read(void **state)
{
    const ds3d_config config = {.size = sizeof config, .bands = 4};
    ds3d_config *older = resized(&config, sizeof config, offsetof(ds3d_config, bands));
    ds3d_config *newer = resized(&config, sizeof config, sizeof config + 64);

    (void)state;
    assert_true(ds3d_renderer_size(&config) > ds3d_renderer_size(NULL));
    assert_int_equal(ds3d_renderer_size(older), ds3d_renderer_size(NULL));
    assert_int_equal(ds3d_renderer_size(newer), ds3d_renderer_size(&config));
    assert_int_equal(ds3d_renderer_size(&(ds3d_config){0}), ds3d_renderer_size(NULL));
    free(older);
    free(newer);
}

static void test_a_struct_without_its_size_is_whole(void **state)
{
    const ds3d_config config = {.scale = 4, .extra_columns = 8};
    const size_t renderer_size = ds3d_renderer_size(&config), geometry_size = ds3d_geometry_size(&config);
    void *memory = malloc(renderer_size);
    ds3d_renderer *renderer = ds3d_renderer_init(memory, renderer_size, &config);
    ds3d_geometry *geometry = ds3d_geometry_init(malloc(geometry_size), geometry_size, &config);
    ds3d_frame frame = {0};
    ds3d_inspection inspection = {0};
    ds3d_context context = {0};
    ds3d_budget budget = {0};

    (void)state;
    assert_int_equal(ds3d_picture_width(renderer), 4 * (DS3D_WIDTH + 16));
    ds3d_get_wide_frame(geometry, &frame);
    assert_int_equal(frame.extra_columns, 8);
    assert_int_equal(frame.registers.clear_depth, 0x7FFF);
    frame.polygon_count = DS3D_MAX_WIDE_POLYGONS + 1;
    assert_int_equal(ds3d_begin_frame(renderer, &frame), DS3D_FRAME_INVALID);
    ds3d_inspect(geometry, &inspection);
    assert_int_equal(inspection.clip[15], 4096);

    ds3d_restore(geometry, &(ds3d_inspection){.pltt_base = 5});
    ds3d_inspect(geometry, &inspection);
    assert_int_equal(inspection.pltt_base, 5);
    ds3d_set_context(geometry, &(ds3d_context){.box_result = 1});
    ds3d_get_context(geometry, &context);
    assert_int_equal(context.box_result, 1);
    assert_false(ds3d_measure_frame(&frame, &budget));
    assert_true(ds3d_measure_frame(&(ds3d_frame){0}, &budget));
    assert_int_equal(budget.first_late_row, DS3D_HEIGHT);
    free(memory);
    free(geometry);
}

static void test_a_bad_configuration_or_block_is_refused(void **state)
{
    static const ds3d_config refused[] = {{.size = sizeof *refused, .backend = 99},
                                          {.size = sizeof *refused, .flags = 1U << 31},
                                          {.size = sizeof *refused, .bands = DS3D_MAX_BANDS + 1}};
    const size_t renderer_size = ds3d_renderer_size(NULL), geometry_size = ds3d_geometry_size(NULL);
    char *memory = malloc(renderer_size + geometry_size);

    (void)state;
    for (size_t i = 0; i < COUNT(refused); i++) {
        assert_int_equal(ds3d_renderer_size(&refused[i]) + ds3d_geometry_size(&refused[i]), 0);
        assert_null(ds3d_renderer_init(memory, renderer_size, &refused[i]));
        assert_null(ds3d_geometry_init(memory, geometry_size, &refused[i]));
    }
    assert_null(ds3d_renderer_init(memory, renderer_size - 1, NULL));
    assert_null(ds3d_renderer_init(NULL, renderer_size, NULL));
    assert_null(ds3d_geometry_init(memory, geometry_size - 1, NULL));
    assert_null(ds3d_geometry_init(memory + 4, geometry_size, NULL));
    assert_null(ds3d_geometry_init(NULL, geometry_size, NULL));
    free(memory);
}

static void get_frame(const ds3d_geometry *geometry, void *out) { ds3d_get_frame(geometry, out); }
static void inspect(const ds3d_geometry *geometry, void *out) { ds3d_inspect(geometry, out); }

static void check_output_sizes(const ds3d_geometry *geometry, void (*fill)(const ds3d_geometry *, void *), size_t size)
{
    uint8_t *whole = resized("", 0, size), *older = resized("", 0, size / 16 * 8), *newer = resized("", 0, size + 8);

    fill(geometry, whole);
    fill(geometry, older);
    fill(geometry, newer);
    assert_memory_equal(older, &(uint32_t){(uint32_t)size / 16 * 8}, 4);
    assert_memory_equal(older + 4, whole + 4, size / 16 * 8 - 4);
    assert_memory_equal(newer + 4, whole + 4, size - 4);
    assert_memory_equal(newer + size, "\xAA\xAA\xAA\xAA\xAA\xAA\xAA\xAA", 8);
    assert_int_equal(whole[4], 0);
    free(whole);
    free(older);
    free(newer);
}

static void test_outputs_of_another_size_are_filled(void **state)
{
    ds3d_geometry *geometry = ds3d_geometry_init(malloc(ds3d_geometry_size(NULL)), ds3d_geometry_size(NULL), NULL);

    (void)state;
    check_output_sizes(geometry, get_frame, sizeof(ds3d_frame));
    check_output_sizes(geometry, inspect, sizeof(ds3d_inspection));
    free(geometry);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_frame_made_by_hand_is_drawn),
        cmocka_unit_test(test_an_invalid_frame_is_refused_and_the_last_one_stays),
        cmocka_unit_test(test_any_valid_frame_gives_one_picture_on_every_back_end),
        cmocka_unit_test(test_a_frame_of_another_size_is_read),
        cmocka_unit_test(test_a_configuration_of_another_size_is_read),
        cmocka_unit_test(test_a_struct_without_its_size_is_whole),
        cmocka_unit_test(test_a_bad_configuration_or_block_is_refused),
        cmocka_unit_test(test_outputs_of_another_size_are_filled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
