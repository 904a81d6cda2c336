/* The tools' table of commands and registers, against the two headers that cannot include it: the engine and
 * ds3d_g3.h. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ds3d.h"
#include "ds3d_g3.h"
#include "gx/commands.h"
#include "support/hardware.h"
#include "support/test.h"

#define FX DS3D_G3_FX
#define RGB DS3D_G3_RGB

static ds3d_geometry *new_engine(void)
{
    return ds3d_geometry_init(malloc(ds3d_geometry_size(NULL)), ds3d_geometry_size(NULL), NULL);
}

/* ---- The engine ---- */

typedef struct sighting {
    uint32_t code, count, parameter_count;
} sighting;

static void note_command(void *user, const ds3d_event *event, const ds3d_geometry *geometry)
{
    sighting *seen = user;

    (void)geometry;
    if (event->kind == DS3D_EVENT_COMMAND && event->command == seen->code) {
        seen->count++;
        seen->parameter_count = event->parameter_count;
    }
}

static void test_the_engine_runs_each_code_after_as_many_parameters(void **state)
{
    (void)state;
    for (uint32_t code = 1; code < 256; code++) {
        ds3d_geometry *engine = new_engine();
        sighting seen = {.code = code};
        const ds3d_observer observer = {note_command, &seen};
        unsigned sent = 0;

        ds3d_write(engine, GX_GXFIFO, 4, code, &observer);
        for (; seen.count == 0 && sent <= GX_MAX_PARAMETERS; sent++)
            ds3d_write(engine, GX_GXFIFO, 4, 0, &observer);
        if (sent != gx_parameter_count(code) || seen.parameter_count != sent)
            fail_msg("code 0x%02X ran after %u parameters, and the table has %u", code, sent, gx_parameter_count(code));
        free(engine);
    }
}

static uint32_t value_at(const ds3d_registers *registers, size_t offset, unsigned size)
{
    const void *at = (const uint8_t *)registers + offset;
    return size == 1 ? *(const uint8_t *)at : size == 2 ? *(const uint16_t *)at : *(const uint32_t *)at;
}

static uint32_t all_fields(const gx_layout *layout)
{
    uint32_t bits = 0;

    for (size_t i = 0; i < layout->field_count; i++)
        bits |= gx_field_mask(&layout->fields[i]);
    return bits;
}

static void test_the_engine_latches_each_field_of_each_register(void **state)
{
    static const struct {
        const char *name;
        size_t offset;
        unsigned size, count; /* of the member of ds3d_registers */
    } members[GX_REGISTERS] = {
        {"DISP3DCNT", offsetof(ds3d_registers, disp3dcnt), 2, 1},
        {"ALPHA_TEST_REF", offsetof(ds3d_registers, alpha_test_ref), 2, 1},
        {"CLEAR_COLOR", offsetof(ds3d_registers, clear_color), 4, 1},
        {"CLEAR_DEPTH", offsetof(ds3d_registers, clear_depth), 2, 1},
        {"CLRIMAGE_OFFSET", offsetof(ds3d_registers, clrimage_offset), 2, 1},
        {"FOG_COLOR", offsetof(ds3d_registers, fog_color), 4, 1},
        {"FOG_OFFSET", offsetof(ds3d_registers, fog_offset), 2, 1},
        {"EDGE_COLOR", offsetof(ds3d_registers, edge_color), 2, 8},
        {"FOG_TABLE", offsetof(ds3d_registers, fog_table), 1, 32},
        {"TOON_TABLE", offsetof(ds3d_registers, toon_table), 2, 32},
    };

    (void)state;
    for (size_t i = 0; i < GX_REGISTERS; i++) {
        const gx_register *which = &gx_registers[i];
        const unsigned last = which->count - 1U;
        ds3d_geometry *engine = new_engine();
        ds3d_frame frame = {.size = sizeof frame};

        assert_string_equal(which->layout.name, members[i].name);
        assert_int_equal(which->count, members[i].count);
        ds3d_write(engine, GX_DISP3DCNT, 2, DISP_ALPHA_TEST, NULL); /* or a frame's ALPHA_TEST_REF is 0 */
        ds3d_write(engine, which->address + last * which->size, which->size, UINT32_MAX, NULL);
        ds3d_vblank(engine, NULL);
        ds3d_get_frame(engine, &frame);

        const uint32_t kept =
            value_at(&frame.registers, members[i].offset + (size_t)last * members[i].size, members[i].size);
        if (kept != all_fields(&which->layout))
            fail_msg("%s keeps 0x%X, and its fields make 0x%X", members[i].name, kept, all_fields(&which->layout));
        free(engine);
    }
}

/* ---- ds3d_g3.h ---- */

static uint32_t words[1 + GX_MAX_PARAMETERS];
static ds3d_g3 list, *const g3 = &list;
static bool covered[GX_CODES];

/* The list so far must be one command, which the table reads as `want`. */
static void expect(const char *want)
{
    const size_t count = ds3d_g3_finish(g3);
    const gx_layout *layout = gx_command_layout(words[0]);
    char text[512];

    assert_non_null(layout->name);
    assert_int_equal(count, 1 + layout->parameter_count);
    int length = snprintf(text, sizeof text, "%s", layout->name);
    for (size_t i = 0; i < layout->field_count; i++)
        length += snprintf(text + length, sizeof text - (size_t)length, " %s",
                           gx_format_field(&layout->fields[i], words + 1).text);
    assert_string_equal(text, want);
    covered[words[0]] = true;
    ds3d_g3_init(g3, words, COUNT(words));
}

#define EXPECT(call, want) (ds3d_g3_##call, expect(want))

static void expect_matrix_commands(void)
{
    int32_t m[16];

    for (int i = 0; i < 16; i++)
        m[i] = DS3D_G3_ONE * (i + 1);
    EXPECT(matrix_mode(g3, DS3D_G3_POSITION_VECTOR), "MTX_MODE position_vector");
    EXPECT(push(g3), "MTX_PUSH");
    EXPECT(pop(g3, -3), "MTX_POP -3");
    EXPECT(store(g3, 30), "MTX_STORE 30");
    EXPECT(restore(g3, 17), "MTX_RESTORE 17");
    EXPECT(identity(g3), "MTX_IDENTITY");
    EXPECT(load44(g3, m), "MTX_LOAD_4x4 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16");
    EXPECT(load43(g3, m), "MTX_LOAD_4x3 1 2 3 4 5 6 7 8 9 10 11 12");
    EXPECT(mult44(g3, m), "MTX_MULT_4x4 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16");
    EXPECT(mult43(g3, m), "MTX_MULT_4x3 1 2 3 4 5 6 7 8 9 10 11 12");
    EXPECT(mult33(g3, m), "MTX_MULT_3x3 1 2 3 4 5 6 7 8 9");
    EXPECT(scale(g3, FX(1), FX(-2), FX(0.5)), "MTX_SCALE 1 -2 0.5");
    EXPECT(translate(g3, FX(1), FX(-2), FX(0.5)), "MTX_TRANS 1 -2 0.5");
}

static void expect_polygon_commands(void)
{
    EXPECT(color(g3, RGB(31, 2, 17)), "COLOR 31,2,17");
    EXPECT(tex_coord(g3, FX(-3), FX(100.5)), "TEXCOORD -3 100.5");
    EXPECT(vertex(g3, FX(1), FX(-2), FX(0.5)), "VTX_16 1 -2 0.5");
    EXPECT(vertex10(g3, FX(1), FX(-2), FX(0.5)), "VTX_10 1 -2 0.5");
    EXPECT(vertex_xy(g3, FX(1), FX(-2)), "VTX_XY 1 -2");
    EXPECT(vertex_xz(g3, FX(1), FX(-2)), "VTX_XZ 1 -2");
    EXPECT(vertex_yz(g3, FX(1), FX(-2)), "VTX_YZ 1 -2");
    EXPECT(vertex_diff(g3, FX(0.0625), FX(-0.125), 1), "VTX_DIFF 0.0625 -0.125 0.0002");
    EXPECT(polygon_attr(g3, 5, DS3D_G3_TOON, DS3D_G3_CULL_BACK, 42, 20, DS3D_G3_CLIP_FAR | DS3D_G3_DEPTH_EQUAL),
           "POLYGON_ATTR 20 42 toon 1 0 1 0 0 1 0 1 0 equal 0");
    EXPECT(polygon_attr(g3, 3, DS3D_G3_DECAL, DS3D_G3_CULL_FRONT, 1, 31, DS3D_G3_WRITE_DEPTH | DS3D_G3_FOG),
           "POLYGON_ATTR 31 1 decal 1 1 0 0 1 0 1 0 0 less 1");
    EXPECT(
        tex_image_param(g3, DS3D_G3_A5I3, DS3D_G3_TEXGEN_NORMAL, 16, 256, DS3D_G3_REPEAT_S | DS3D_G3_FLIP_T, 0x41008),
        "TEXIMAGE_PARAM 0x41008 a5i3 16 256 1 0 0 1 0 normal");
    EXPECT(palette_base(g3, 0x12340, DS3D_G3_PAL16), "PLTT_BASE 0x1234");
    EXPECT(begin(g3, DS3D_G3_TRIANGLE_STRIP), "BEGIN_VTXS triangle_strip");
    EXPECT(end(g3), "END_VTXS");
}

static void expect_lighting_commands(void)
{
    uint8_t table[128];
    char want[512] = "SHININESS";

    EXPECT(normal(g3, FX(0.5), FX(-1), FX(0.25)), "NORMAL 0.5 -1 0.25");
    EXPECT(diffuse_ambient(g3, RGB(1, 2, 3), RGB(4, 5, 31), 1), "DIF_AMB 1,2,3 4,5,31 1");
    EXPECT(specular_emission(g3, RGB(1, 2, 3), RGB(4, 5, 31), 1), "SPE_EMI 1,2,3 4,5,31 1");
    EXPECT(light_vector(g3, 2, FX(0.5), FX(-1), FX(0.25)), "LIGHT_VECTOR 2 0.5 -1 0.25");
    EXPECT(light_color(g3, 1, RGB(31, 2, 17)), "LIGHT_COLOR 1 31,2,17");
    for (size_t i = 0; i < COUNT(table); i++)
        table[i] = (uint8_t)i;
    for (unsigned i = 0; i < COUNT(table); i += 4)
        snprintf(want + strlen(want), sizeof want - strlen(want), " 0x%02X%02X%02X%02X", i + 3, i + 2, i + 1, i);
    EXPECT(shininess(g3, table), want);
}

static void test_the_table_reads_what_g3_writes(void **state)
{
    (void)state;
    ds3d_g3_init(g3, words, COUNT(words));
    expect_matrix_commands();
    expect_polygon_commands();
    expect_lighting_commands();
    EXPECT(swap_buffers(g3, DS3D_G3_W_DEPTH), "SWAP_BUFFERS auto w");
    EXPECT(viewport(g3, 1, 2, 255, 191), "VIEWPORT 1 2 255 191");
    EXPECT(box_test(g3, FX(1), FX(-2), FX(3), FX(4), FX(5), FX(6)), "BOX_TEST 1 -2 3 4 5 6");
    EXPECT(position_test(g3, FX(1), FX(-2), FX(0.5)), "POS_TEST 1 -2 0.5");
    EXPECT(vector_test(g3, FX(0.5), FX(-1), FX(0.25)), "VEC_TEST 0.5 -1 0.25");
    for (uint32_t code = GX_MTX_MODE; code < GX_CODES; code++)
        if (gx_command_layout(code)->name && !covered[code])
            fail_msg("%s has no case", gx_command_layout(code)->name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_engine_runs_each_code_after_as_many_parameters),
        cmocka_unit_test(test_the_engine_latches_each_field_of_each_register),
        cmocka_unit_test(test_the_table_reads_what_g3_writes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
