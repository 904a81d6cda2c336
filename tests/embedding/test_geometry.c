/* The geometry engine as a host's bus and scheduler meet it. tests/geometry has the hardware's own rules. */
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#include "ds3d.h"
#include "support/choices.h"
#include "support/hardware.h"

enum { RENDERING_POWER = 1 << 2, GEOMETRY_POWER = 1 << 3, RAM_COUNT = GXSTAT + 4, QUEUE_ENTRIES = 260 };

static ds3d_geometry *new_engine(uint32_t flags)
{
    const ds3d_config config = {.size = sizeof config, .flags = flags};

    return ds3d_geometry_init(malloc(ds3d_geometry_size(&config)), ds3d_geometry_size(&config), &config);
}

static ds3d_geometry *copy_of(const ds3d_geometry *geometry)
{
    return memcpy(malloc(ds3d_geometry_size(NULL)), geometry, ds3d_geometry_size(NULL));
}

static unsigned send(ds3d_geometry *geometry, uint32_t code, uint32_t word)
{
    return ds3d_write(geometry, GXFIFO + 4 * code, 4, word, NULL);
}

/* In VTX_10's units, 64 is the edge of the view. */
static void send_triangle(ds3d_geometry *geometry, uint32_t alpha, int32_t right)
{
    send(geometry, VIEWPORT, FULL_VIEWPORT);
    send(geometry, POLYGON_ATTR, ATTR_FRONT | attr_alpha(alpha));
    send(geometry, BEGIN_VTXS, TRIANGLES);
    send(geometry, COLOR, 0x1234);
    send(geometry, VTX_10, three_tens(0, 32, 0));
    send(geometry, VTX_10, three_tens(0, -32, 0));
    send(geometry, VTX_10, three_tens(right, 0, 0));
}

static ds3d_frame swap(ds3d_geometry *geometry)
{
    ds3d_frame frame = {.size = sizeof frame};

    send(geometry, SWAP_BUFFERS, 0);
    ds3d_vblank(geometry, NULL);
    ds3d_get_frame(geometry, &frame);
    return frame;
}

static void test_reads_and_stray_writes_change_no_byte(void **state)
{
    static const uint32_t strays[] = {0,          0x04000000, 0x04000064, 0x04000304,
                                      0x040006A4, 0x04001400, 0x14000400, UINT32_MAX};
    ds3d_geometry *geometry = new_engine(DS3D_TIMED);

    (void)state;
    memset(geometry, 0, ds3d_geometry_size(NULL)); /* so that what it never writes can be compared too */
    ds3d_geometry_init(geometry, ds3d_geometry_size(NULL),
                       &(ds3d_config){.size = sizeof(ds3d_config), .flags = DS3D_TIMED});
    send(geometry, MTX_IDENTITY, 0);
    send_triangle(geometry, 31, 32);

    ds3d_geometry *before = copy_of(geometry);
    for (unsigned width = 0; width <= 8; width++) {
        for (uint32_t address = 0x04000000; address < 0x04000800; address++) {
            const bool works = (width == 1 || width == 2 || width == 4) && address % width == 0;
            assert_true(ds3d_read(geometry, address, width) == 0 || works);
            if (!works)
                ds3d_write(geometry, address, width, UINT32_MAX, NULL);
        }
        for (size_t i = 0; i < COUNT(strays); i++) {
            assert_int_equal(ds3d_read(geometry, strays[i], width), 0);
            ds3d_write(geometry, strays[i], width, UINT32_MAX, NULL);
        }
    }
    assert_memory_equal(geometry, before, ds3d_geometry_size(NULL));
    free(before);
    free(geometry);
}

static void test_a_stall_keeps_64_entries_and_stops_a_burst(void **state)
{
    static const uint32_t nops[2 * QUEUE_ENTRIES] = {0};
    ds3d_geometry *geometry = new_engine(0);
    size_t taken;

    (void)state;
    send(geometry, MTX_MODE, MATRIX_POSITION);
    send(geometry, SWAP_BUFFERS, 0);
    assert_int_equal(ds3d_write_fifo(geometry, nops, COUNT(nops), &taken, NULL), DS3D_STALL);
    assert_int_equal(taken, QUEUE_ENTRIES + 1);
    assert_int_equal(ds3d_write_fifo(geometry, nops, 1, &taken, NULL), DS3D_STALL);
    assert_int_equal(taken, 0);
    assert_int_equal(ds3d_next_event(geometry), DS3D_NEVER);

    for (int held = 1; held < 63; held++)
        send(geometry, END_VTXS, 0);
    for (int i = 0; i < 5; i++) /* only the first of them fits */
        assert_int_equal(send(geometry, MTX_PUSH, 0), DS3D_STALL);
    assert_int_equal(ds3d_vblank(geometry, NULL), DS3D_DMA);
    assert_int_equal(ds3d_read(geometry, GXSTAT, 4) >> 8 & 31, 1);
    free(geometry);
}

/* Gives both engines the same IRQ condition, and up to a whole queue of the same entries. */
static void send_to_both(ds3d_geometry *one, ds3d_geometry *other, choices *from)
{
    static const uint8_t codes[] = {MTX_IDENTITY, MTX_PUSH, COLOR,    NORMAL,   VTX_10,
                                    VTX_16,       BOX_TEST, END_VTXS, MTX_TRANS};
    const uint32_t condition = choose_up_to(from, 3) << 30;

    assert_int_equal(ds3d_write(one, GXSTAT, 4, condition, NULL), ds3d_write(other, GXSTAT, 4, condition, NULL));
    for (uint32_t count = choose_up_to(from, 320); count > 0; count--) {
        const uint32_t code = CHOOSE_FROM(from, codes), word = choose_word(from);
        assert_int_equal(send(one, code, word), send(other, code, word));
    }
}

static void test_run_until_stops_at_the_cycle_of_a_change(void **state)
{
    ds3d_geometry *runner = new_engine(DS3D_TIMED), *stepper = new_engine(DS3D_TIMED);
    choices from = choices_from_seed(3);
    unsigned stopped_by = 0, ran_out = 0;

    (void)state;
    for (int round = 0; round < 200; round++) {
        send_to_both(runner, stepper, &from);
        for (int call = 0; call < 6; call++) {
            const unsigned awaited = choose_up_to(&from, DS3D_IRQ | DS3D_DMA | DS3D_STALL);
            const unsigned before = ds3d_signals(runner);
            const uint32_t limit = choose_up_to(&from, 3000);
            uint32_t steps = 0, spent;

            for (; steps < limit && !((ds3d_signals(stepper) ^ before) & awaited); steps++)
                ds3d_run(stepper, 1, NULL);
            assert_int_equal(ds3d_run_until(runner, awaited, limit, &spent, NULL), ds3d_signals(stepper));
            assert_int_equal(spent, steps);
            assert_int_equal(ds3d_read(runner, GXSTAT, 4), ds3d_read(stepper, GXSTAT, 4));
            stopped_by |= (ds3d_signals(runner) ^ before) & awaited;
            ran_out += spent == limit;
        }
    }
    assert_int_equal(stopped_by, DS3D_IRQ | DS3D_DMA | DS3D_STALL);
    assert_true(ran_out > 0);
    free(runner);
    free(stepper);
}

/* A host that sleeps until the deadline must see each change of a signal in the same cycle as one that steps. */
static void test_no_signal_changes_before_the_deadline(void **state)
{
    ds3d_geometry *sleeper = new_engine(DS3D_TIMED), *stepper = new_engine(DS3D_TIMED);
    choices from = choices_from_seed(2);
    unsigned changed = 0;

    (void)state;
    for (int round = 0; round < 60; round++) {
        send_to_both(sleeper, stepper, &from);
        for (uint32_t cycles; (cycles = ds3d_next_event(sleeper)) != DS3D_NEVER;) {
            const unsigned signals = ds3d_signals(sleeper);
            assert_true(cycles >= 1);
            for (uint32_t cycle = 1; cycle < cycles; cycle++)
                assert_int_equal(ds3d_run(stepper, 1, NULL), signals);
            assert_int_equal(ds3d_run(sleeper, cycles, NULL), ds3d_run(stepper, 1, NULL));
            assert_int_equal(ds3d_read(sleeper, GXSTAT, 4), ds3d_read(stepper, GXSTAT, 4));
            changed |= signals ^ ds3d_signals(sleeper);
        }
        const unsigned signals = ds3d_signals(sleeper);
        assert_int_equal(ds3d_run(sleeper, UINT32_MAX, NULL), signals);
        assert_int_equal(ds3d_run(stepper, UINT32_MAX, NULL), signals);
    }
    assert_int_equal(changed, DS3D_IRQ | DS3D_DMA | DS3D_STALL);
    free(sleeper);
    free(stepper);
}

static void test_the_power_bits_act_apart(void **state)
{
    ds3d_geometry *geometry = new_engine(0);

    (void)state;
    ds3d_set_power(geometry, RENDERING_POWER);
    send_triangle(geometry, 31, 32);
    ds3d_write(geometry, FOG_COLOR, 4, 1, NULL);
    assert_int_equal(ds3d_read(geometry, RAM_COUNT, 2), 0);

    ds3d_set_power(geometry, GEOMETRY_POWER);
    send_triangle(geometry, 31, 32);
    ds3d_write(geometry, FOG_COLOR, 4, 2, NULL);
    assert_int_equal(ds3d_read(geometry, RAM_COUNT, 2), 1);

    ds3d_set_power(geometry, UINT32_MAX);
    const ds3d_frame frame = swap(geometry);
    assert_true(frame.polygon_count == 1 && frame.registers.fog_color == 1);
    free(geometry);
}

static void test_a_frame_is_readable_and_lasts_until_the_next_blank(void **state)
{
    ds3d_geometry *geometry = new_engine(0);
    ds3d_polygon polygons[2];
    ds3d_vertex vertices[7];

    (void)state;
    send_triangle(geometry, 10, 32);
    send_triangle(geometry, 31, 128);

    /* The opaque one is drawn first, and clipping has left it whole, with four vertices. */
    ds3d_frame frame = swap(geometry);
    assert_true(frame.polygon_count == COUNT(polygons) && frame.vertex_count == COUNT(vertices));
    assert_true(frame.polygons[0].number == 1 && frame.polygons[0].vertex_count == 4);
    assert_true(frame.polygons[1].flags == DS3D_POLYGON_TRANSLUCENT && frame.polygons[1].vertex_count == 3);
    assert_int_equal(frame.polygons[1].attributes, ATTR_FRONT | attr_alpha(10));
    const ds3d_vertex top = frame.vertices[frame.polygons[1].first_vertex];
    assert_true(top.x == 128 << DS3D_SUBPIXEL_BITS && top.y == 48 << DS3D_SUBPIXEL_BITS && top.color == 0x1234);

    memcpy(polygons, frame.polygons, sizeof polygons);
    memcpy(vertices, frame.vertices, sizeof vertices);
    ds3d_set_power(geometry, GEOMETRY_POWER);
    for (int i = 0; i < DS3D_MAX_POLYGONS + 10; i++)
        send_triangle(geometry, 20, 16);
    send(geometry, SWAP_BUFFERS, 0);
    assert_memory_equal(polygons, frame.polygons, sizeof polygons);
    assert_memory_equal(vertices, frame.vertices, sizeof vertices);
    ds3d_get_frame(geometry, &frame);
    assert_int_equal(frame.polygon_count, 0);
    free(geometry);
}

static void test_a_copy_owes_nothing_to_the_original(void **state)
{
    ds3d_geometry *original = new_engine(DS3D_TIMED);

    (void)state;
    send(original, MTX_IDENTITY, 0);
    send_triangle(original, 31, 32);
    send(original, SWAP_BUFFERS, 0);

    ds3d_geometry *copy = copy_of(original);
    memset(original, 0xFF, ds3d_geometry_size(NULL));
    free(original);
    ds3d_run(copy, 1000, NULL);

    const ds3d_frame frame = swap(copy);
    assert_int_equal(frame.polygon_count, 1);
    assert_int_equal(frame.vertices[2].x, 192 << DS3D_SUBPIXEL_BITS);
    free(copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_reads_and_stray_writes_change_no_byte),
        cmocka_unit_test(test_a_stall_keeps_64_entries_and_stops_a_burst),
        cmocka_unit_test(test_no_signal_changes_before_the_deadline),
        cmocka_unit_test(test_run_until_stops_at_the_cycle_of_a_change),
        cmocka_unit_test(test_the_power_bits_act_apart),
        cmocka_unit_test(test_a_frame_is_readable_and_lasts_until_the_next_blank),
        cmocka_unit_test(test_a_copy_owes_nothing_to_the_original),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
