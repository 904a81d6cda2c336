/* The renderer's load: timing.md, The renderer. */
#include <stdlib.h>

#include "rig.h"
#include "support/choices.h"

enum { UNDERFLOW = 1 << 12, TRIALS = 600 };

/* clang-format off */
#define COLUMN(width) VERTEX(-4096, 4096, 0), VERTEX(-4096, -4096, 0), VERTEX(32 * (width) - 4096, -4096, 0), VERTEX(32 * (width) - 4096, 4096, 0)
#define COLUMNS(count, width) BEGIN(QUADS, SOLID), REPEAT(count, 4), COLUMN(width), SHOW
#define LOAD(rdlines, late) READS(RDLINES_COUNT, 1, rdlines), READS(DISP3DCNT, 2, (late) * UNDERFLOW)

RULES(test_registers, 0,
    {"nothing is rendered before a swap", {VBLANK, VBLANK, LOAD(63, 0), SHOW, LOAD(63, 0), VBLANK, LOAD(46, 0)}},
    {"they tell of the frame that has just been shown", {COLUMNS(32, 64), COLUMNS(48, 64), LOAD(29, 0), SHOW, LOAD(0, 1),
        VBLANK, LOAD(46, 1)}},
    {"the flag remembers frames that nobody asked about", {COLUMNS(48, 64), SHOW, SHOW, SHOW, LOAD(46, 1),
        WRITE(DISP3DCNT, 2, 0), LOAD(46, 1), WRITE(DISP3DCNT + 1, 1, UNDERFLOW >> 8), LOAD(46, 0)}},
    {"a list that stays sets it again", {COLUMNS(48, 64), VBLANK, WRITE(DISP3DCNT, 2, UNDERFLOW), LOAD(0, 0), VBLANK, LOAD(0, 1)}},
    {"the renderer goes on without geometry power", {COLUMNS(32, 64), POWER(4), VBLANK, LOAD(29, 0)}},
    {"but not without its own, which drops the list", {COLUMNS(48, 64), POWER(8), VBLANK, LOAD(63, 0), POWER(12), VBLANK, LOAD(46, 0)}})
/* clang-format on */

static ds3d_budget budget_of(const ds3d_geometry *engine)
{
    ds3d_frame frame = {.size = sizeof frame};
    ds3d_budget budget = {.size = sizeof budget};

    ds3d_get_frame(engine, &frame);
    assert_true(ds3d_measure_frame(&frame, &budget));
    return budget;
}

static void assert_registers_follow(ds3d_geometry *engine, const ds3d_budget *budget)
{
    ds3d_write(engine, DISP3DCNT, 2, UNDERFLOW, NULL);
    ds3d_vblank(engine, NULL);
    assert_int_equal(ds3d_read(engine, DISP3DCNT, 2) & UNDERFLOW, budget->first_late_row < DS3D_HEIGHT ? UNDERFLOW : 0);
    assert_int_equal(ds3d_read(engine, RDLINES_COUNT, 1), budget->rdlines);
}

static void test_the_table_of_quads(void **state)
{
    static const struct {
        int count, width;
        uint32_t cycles, rdlines, first_late_row;
    } table[] = {{160, 4, 1920, 46, 192}, {180, 4, 2160, 42, 192}, {32, 64, 2304, 29, 192}, {200, 4, 2400, 20, 192},
                 {220, 4, 2640, 0, 182},  {48, 64, 3456, 0, 70},   {64, 128, 8704, 0, 14}};
    (void)state;
    for (unsigned rank = 0; ds3d_usable_backend(rank); rank++) {
        for (size_t k = 0; k < COUNT(table); k++) {
            ds3d_geometry *engine = new_engine(ds3d_usable_backend(rank), 0);
            run_rule(engine, &(rule){"columns", {COLUMNS(table[k].count, table[k].width)}}, NULL);

            const ds3d_budget budget = budget_of(engine);
            for (uint32_t y = 0; y < DS3D_HEIGHT; y++) {
                assert_int_equal(budget.cycles[y], table[k].cycles);
                assert_int_equal(budget.reached[y] < table[k].count, y >= table[k].first_late_row);
            }
            assert_int_equal(budget.rdlines, table[k].rdlines);
            assert_int_equal(budget.first_late_row, table[k].first_late_row);
            assert_registers_follow(engine, &budget);
            free(engine);
        }
    }
}

static void test_what_a_polygon_costs(void **state)
{
    enum { SUB = 1 << DS3D_SUBPIXEL_BITS };
    const ds3d_vertex vertices[] = {{.x = 0, .y = 10 * SUB},
                                    {.x = 0, .y = 14 * SUB},
                                    {.x = 8 * SUB, .y = 14 * SUB},
                                    {.x = 40 * SUB, .y = 14 * SUB}};
    const ds3d_polygon polygons[] = {{.vertex_count = 3},                    /* spans of 2, 4, 6 and 8 pixels */
                                     {.first_vertex = 1, .vertex_count = 3}, /* flat, and 40 pixels long */
                                     {.vertex_count = 4, .flags = DS3D_POLYGON_HIDDEN}};
    const uint32_t cycles[] = {0, 12, 12, 14, 16, 4 + 48, 0};
    ds3d_frame frame = {sizeof frame, 0, COUNT(polygons), COUNT(vertices), polygons, .vertices = vertices};
    ds3d_budget budget = {.size = sizeof budget};
    (void)state;
    assert_true(ds3d_measure_frame(&frame, &budget));
    assert_memory_equal(budget.cycles + 9, cycles, sizeof cycles);
    frame.vertex_count--;
    assert_false(ds3d_measure_frame(&frame, &budget));
    assert_false(ds3d_measure_frame(NULL, &budget));
}

static void show_copies(ds3d_geometry *engine, const step *corners, uint32_t count)
{
    const rule list = {"copies",
                       {BEGIN(QUADS, SOLID), REPEAT(count, 4), corners[0], corners[1], corners[2], corners[3], SHOW}};
    run_rule(engine, &list, NULL);
}

/* Enough copies of one polygon to use up about half of the renderer's lead, so that a wrong pixel often shows. */
static uint32_t telling_count(const ds3d_budget *of_one)
{
    uint32_t total = 0, rows = 0;

    for (size_t y = 0; y < DS3D_HEIGHT; y++) {
        total += of_one->cycles[y];
        rows += of_one->cycles[y] > 0;
    }
    return total ? (2130 * rows + 50000) / total % 600 + 1 : 1;
}

/* The registers come from ceilings and from vector code, and ds3d_measure_frame from the scalar renderer's spans. */
static void test_any_polygon_costs_the_same_on_every_back_end(void **state)
{
    unsigned telling = 0;
    (void)state;
    for (unsigned rank = 0; ds3d_usable_backend(rank); rank++) {
        ds3d_geometry *engine = new_engine(ds3d_usable_backend(rank), 0);
        choices from = choices_from_seed(rank);
        for (int trial = 0; trial < TRIALS; trial++) {
            const int32_t x = choose_signed(&from, 4000), y = choose_signed(&from, 4000);
            const uint32_t width = 32U << choose_up_to(&from, 8), height = 64U << choose_up_to(&from, 6);
            step corners[4];
            for (int k = 0; k < 4; k++) {
                const int32_t across = one_in(&from, 3) ? 0 : choose_signed(&from, width);
                const int32_t down = one_in(&from, 4) ? 0 : choose_signed(&from, height);
                corners[k] = (step)VERTEX(x + across, y + down, 0);
            }
            show_copies(engine, corners, 1);
            ds3d_budget budget = budget_of(engine);
            show_copies(engine, corners, telling_count(&budget));
            budget = budget_of(engine);
            assert_registers_follow(engine, &budget);
            telling += budget.rdlines > 0 && budget.rdlines < 46;
        }
        free(engine);
    }
    assert_true(telling > TRIALS / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_registers),
        cmocka_unit_test(test_the_table_of_quads),
        cmocka_unit_test(test_what_a_polygon_costs),
        cmocka_unit_test(test_any_polygon_costs_the_same_on_every_back_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
