/* To give a command or a register another field, add a row to its array below. The text form, `ds3d inspect`, its JSON
 * and the page's editor then all have it. Stored texts name these fields and give them in this order, so rename and
 * move none. */
#include "commands.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/decimal.h"

/* clang-format off */
#define NUMBER(name, low, bits)                {name, GX_FIELD_NUMBER, 0, low, bits, 0, NULL}
#define FIXED(name, word, low, bits, fraction) {name, GX_FIELD_FIXED, word, low, bits, fraction, NULL}
#define FLAG(name, low)                        {name, GX_FIELD_FLAG, 0, low, 1, 0, NULL}
#define CHOICE(name, low, bits, labels)        {name, GX_FIELD_CHOICE, 0, low, bits, 0, labels}
#define COLOR(name, low)                       {name, GX_FIELD_COLOR, 0, low, 15, 0, NULL}
#define BITS(name, word, bits)                 {name, GX_FIELD_BITS, word, 0, bits, 0, NULL}

#define ELEMENT(name, word) FIXED(name, word, 0, 32, 12)
#define ROW3(row, word)     ELEMENT("m" #row "0", word), ELEMENT("m" #row "1", (word) + 1), ELEMENT("m" #row "2", (word) + 2)
#define ROW4(row)           ROW3(row, 4 * (row)), ELEMENT("m" #row "3", 4 * (row) + 3)
#define HALF(name, half)    FIXED(name, (half) / 2, (half) % 2 * 16, 16, 12)
#define VEC10(fraction)     FIXED("x", 0, 0, 10, fraction), FIXED("y", 0, 10, 10, fraction), FIXED("z", 0, 20, 10, fraction)
#define WORD(n)             BITS("w" #n, n, 32)
#define WORDS(a, b, c, d)   WORD(a), WORD(b), WORD(c), WORD(d)

#define LAYOUT(name, parameters, fields) {name, fields, sizeof(fields) / sizeof *(fields), parameters}
#define BARE(name)                       {name, NULL, 0, 0}
/* clang-format on */

static const char *const matrix_modes[] = {"projection", "position", "position_vector", "texture"};
static const char *const polygon_modes[] = {"modulate", "decal", "toon", "shadow"};
static const char *const depth_tests[] = {"less", "equal"};
static const char *const sizes[] = {"8", "16", "32", "64", "128", "256", "512", "1024"};
static const char *const formats[] = {"none", "a3i5", "pal4", "pal16", "pal256", "4x4", "a5i3", "direct"};
static const char *const texcoord_sources[] = {"none", "texcoord", "normal", "vertex"};
static const char *const primitives[] = {"triangles", "quads", "triangle_strip", "quad_strip"};
static const char *const sort_orders[] = {"auto", "manual"};
static const char *const depth_modes[] = {"z", "w"};

static const gx_field mtx_mode[] = {CHOICE("mode", 0, 2, matrix_modes)};
static const gx_field mtx_pop[] = {FIXED("count", 0, 0, 6, 0)};
static const gx_field mtx_slot[] = {NUMBER("slot", 0, 5)};
static const gx_field mtx_4x4[] = {ROW4(0), ROW4(1), ROW4(2), ROW4(3)};
static const gx_field mtx_4x3[] = {ROW3(0, 0), ROW3(1, 3), ROW3(2, 6), ROW3(3, 9)};
static const gx_field mtx_3x3[] = {ROW3(0, 0), ROW3(1, 3), ROW3(2, 6)};
static const gx_field mtx_xyz[] = {ELEMENT("x", 0), ELEMENT("y", 1), ELEMENT("z", 2)};
static const gx_field color[] = {COLOR("color", 0)};
static const gx_field direction[] = {VEC10(9)};
static const gx_field texcoord[] = {FIXED("s", 0, 0, 16, 4), FIXED("t", 0, 16, 16, 4)};
static const gx_field vtx_16[] = {HALF("x", 0), HALF("y", 1), HALF("z", 2)};
static const gx_field vtx_10[] = {VEC10(6)};
static const gx_field vtx_xy[] = {HALF("x", 0), HALF("y", 1)};
static const gx_field vtx_xz[] = {HALF("x", 0), HALF("z", 1)};
static const gx_field vtx_yz[] = {HALF("y", 0), HALF("z", 1)};
static const gx_field vtx_diff[] = {VEC10(12)};
static const gx_field polygon_attr[] = {
    NUMBER("alpha", 16, 5),
    NUMBER("id", 24, 6),
    CHOICE("mode", 4, 2, polygon_modes),
    FLAG("light0", 0),
    FLAG("light1", 1),
    FLAG("light2", 2),
    FLAG("light3", 3),
    FLAG("back", 6),
    FLAG("front", 7),
    FLAG("depth_write", 11),
    FLAG("far_clip", 12),
    FLAG("one_dot", 13),
    CHOICE("depth_test", 14, 1, depth_tests),
    FLAG("fog", 15),
};
enum { TEXIMAGE_ADDRESS, TEXIMAGE_FORMAT, TEXIMAGE_WIDTH, TEXIMAGE_HEIGHT };
static const gx_field teximage_param[] = {
    [TEXIMAGE_ADDRESS] = {"address", GX_FIELD_ADDRESS, 0, 0, 16, 0, NULL},
    [TEXIMAGE_FORMAT] = CHOICE("format", 26, 3, formats),
    [TEXIMAGE_WIDTH] = CHOICE("width", 20, 3, sizes),
    [TEXIMAGE_HEIGHT] = CHOICE("height", 23, 3, sizes),
    FLAG("repeat_s", 16),
    FLAG("repeat_t", 17),
    FLAG("flip_s", 18),
    FLAG("flip_t", 19),
    FLAG("transparent0", 29),
    CHOICE("transform", 30, 2, texcoord_sources),
};
static const gx_field pltt_base[] = {BITS("base", 0, 13)};
static const gx_field dif_amb[] = {COLOR("diffuse", 0), COLOR("ambient", 16), FLAG("set_color", 15)};
static const gx_field spe_emi[] = {COLOR("specular", 0), COLOR("emission", 16), FLAG("shininess", 15)};
static const gx_field light_vector[] = {NUMBER("light", 30, 2), VEC10(9)};
static const gx_field light_color[] = {NUMBER("light", 30, 2), COLOR("color", 0)};
static const gx_field shininess[] = {
    WORDS(0, 1, 2, 3),     WORDS(4, 5, 6, 7),     WORDS(8, 9, 10, 11),   WORDS(12, 13, 14, 15),
    WORDS(16, 17, 18, 19), WORDS(20, 21, 22, 23), WORDS(24, 25, 26, 27), WORDS(28, 29, 30, 31),
};
static const gx_field begin_vtxs[] = {CHOICE("primitive", 0, 2, primitives)};
static const gx_field swap_buffers[] = {CHOICE("sort", 0, 1, sort_orders), CHOICE("depth", 1, 1, depth_modes)};
static const gx_field viewport[] = {NUMBER("x1", 0, 8), NUMBER("y1", 8, 8), NUMBER("x2", 16, 8), NUMBER("y2", 24, 8)};
static const gx_field box_test[] = {HALF("x", 0),     HALF("y", 1),      HALF("z", 2),
                                    HALF("width", 3), HALF("height", 4), HALF("depth", 5)};

const gx_layout gx_layouts[GX_CODES + 1] = {
    [GX_NOP] = BARE("NOP"),
    [GX_MTX_MODE] = LAYOUT("MTX_MODE", 1, mtx_mode),
    [GX_MTX_PUSH] = BARE("MTX_PUSH"),
    [GX_MTX_POP] = LAYOUT("MTX_POP", 1, mtx_pop),
    [GX_MTX_STORE] = LAYOUT("MTX_STORE", 1, mtx_slot),
    [GX_MTX_RESTORE] = LAYOUT("MTX_RESTORE", 1, mtx_slot),
    [GX_MTX_IDENTITY] = BARE("MTX_IDENTITY"),
    [GX_MTX_LOAD_4X4] = LAYOUT("MTX_LOAD_4x4", 16, mtx_4x4),
    [GX_MTX_LOAD_4X3] = LAYOUT("MTX_LOAD_4x3", 12, mtx_4x3),
    [GX_MTX_MULT_4X4] = LAYOUT("MTX_MULT_4x4", 16, mtx_4x4),
    [GX_MTX_MULT_4X3] = LAYOUT("MTX_MULT_4x3", 12, mtx_4x3),
    [GX_MTX_MULT_3X3] = LAYOUT("MTX_MULT_3x3", 9, mtx_3x3),
    [GX_MTX_SCALE] = LAYOUT("MTX_SCALE", 3, mtx_xyz),
    [GX_MTX_TRANS] = LAYOUT("MTX_TRANS", 3, mtx_xyz),
    [GX_COLOR] = LAYOUT("COLOR", 1, color),
    [GX_NORMAL] = LAYOUT("NORMAL", 1, direction),
    [GX_TEXCOORD] = LAYOUT("TEXCOORD", 1, texcoord),
    [GX_VTX_16] = LAYOUT("VTX_16", 2, vtx_16),
    [GX_VTX_10] = LAYOUT("VTX_10", 1, vtx_10),
    [GX_VTX_XY] = LAYOUT("VTX_XY", 1, vtx_xy),
    [GX_VTX_XZ] = LAYOUT("VTX_XZ", 1, vtx_xz),
    [GX_VTX_YZ] = LAYOUT("VTX_YZ", 1, vtx_yz),
    [GX_VTX_DIFF] = LAYOUT("VTX_DIFF", 1, vtx_diff),
    [GX_POLYGON_ATTR] = LAYOUT("POLYGON_ATTR", 1, polygon_attr),
    [GX_TEXIMAGE_PARAM] = LAYOUT("TEXIMAGE_PARAM", 1, teximage_param),
    [GX_PLTT_BASE] = LAYOUT("PLTT_BASE", 1, pltt_base),
    [GX_DIF_AMB] = LAYOUT("DIF_AMB", 1, dif_amb),
    [GX_SPE_EMI] = LAYOUT("SPE_EMI", 1, spe_emi),
    [GX_LIGHT_VECTOR] = LAYOUT("LIGHT_VECTOR", 1, light_vector),
    [GX_LIGHT_COLOR] = LAYOUT("LIGHT_COLOR", 1, light_color),
    [GX_SHININESS] = LAYOUT("SHININESS", 32, shininess),
    [GX_BEGIN_VTXS] = LAYOUT("BEGIN_VTXS", 1, begin_vtxs),
    [GX_END_VTXS] = BARE("END_VTXS"),
    [GX_SWAP_BUFFERS] = LAYOUT("SWAP_BUFFERS", 1, swap_buffers),
    [GX_VIEWPORT] = LAYOUT("VIEWPORT", 1, viewport),
    [GX_BOX_TEST] = LAYOUT("BOX_TEST", 3, box_test),
    [GX_POS_TEST] = LAYOUT("POS_TEST", 2, vtx_16),
    [GX_VEC_TEST] = LAYOUT("VEC_TEST", 1, direction),
};

static const gx_field disp3dcnt[] = {
    FLAG("textures", 0),       FLAG("highlight", 1),    FLAG("alpha_test", 2),     FLAG("blending", 3),
    FLAG("antialiasing", 4),   FLAG("edge_marking", 5), FLAG("fog_alpha_only", 6), FLAG("fog", 7),
    NUMBER("fog_shift", 8, 4), FLAG("rear_bitmap", 14),
};
static const gx_field alpha_test_ref[] = {NUMBER("alpha", 0, 5)};
static const gx_field clear_color[] = {COLOR("color", 0), NUMBER("alpha", 16, 5), NUMBER("id", 24, 6), FLAG("fog", 15)};
static const gx_field depth[] = {BITS("depth", 0, 15)};
static const gx_field clrimage_offset[] = {NUMBER("x", 0, 8), NUMBER("y", 8, 8)};
static const gx_field fog_color[] = {COLOR("color", 0), NUMBER("alpha", 16, 5)};
static const gx_field density[] = {NUMBER("density", 0, 7)};

const gx_register gx_registers[GX_REGISTERS] = {
    {LAYOUT("DISP3DCNT", 1, disp3dcnt), GX_DISP3DCNT, 2, 1},
    {LAYOUT("ALPHA_TEST_REF", 1, alpha_test_ref), GX_ALPHA_TEST_REF, 1, 1},
    {LAYOUT("CLEAR_COLOR", 1, clear_color), GX_CLEAR_COLOR, 4, 1},
    {LAYOUT("CLEAR_DEPTH", 1, depth), GX_CLEAR_DEPTH, 2, 1},
    {LAYOUT("CLRIMAGE_OFFSET", 1, clrimage_offset), GX_CLRIMAGE_OFFSET, 2, 1},
    {LAYOUT("FOG_COLOR", 1, fog_color), GX_FOG_COLOR, 4, 1},
    {LAYOUT("FOG_OFFSET", 1, depth), GX_FOG_OFFSET, 2, 1},
    {LAYOUT("EDGE_COLOR", 1, color), GX_EDGE_COLOR, 2, 8},
    {LAYOUT("FOG_TABLE", 1, density), GX_FOG_TABLE, 1, 32},
    {LAYOUT("TOON_TABLE", 1, color), GX_TOON_TABLE, 2, 32},
};

const char *gx_matrix_mode_name(unsigned mode) { return matrix_modes[mode & 3]; }

unsigned gx_packed_parameter_count(uint32_t command_word)
{
    unsigned count = 0;

    for (; command_word != 0; command_word >>= 8)
        count += gx_parameter_count(command_word & 0xFF);
    return count;
}

bool gx_field_is_size(const gx_field *field) { return field->labels == sizes; }

const gx_field *gx_find_field(const gx_layout *layout, const char *name)
{
    for (size_t i = 0; i < layout->field_count; i++)
        if (strcmp(layout->fields[i].name, name) == 0)
            return &layout->fields[i];
    return NULL;
}

uint32_t gx_field_bits(const gx_field *field, const uint32_t *parameters)
{
    return (parameters[field->word] & gx_field_mask(field)) >> field->low;
}

int64_t gx_field_value(const gx_field *field, const uint32_t *parameters)
{
    const int64_t bits = gx_field_bits(field, parameters), sign = INT64_C(1) << (field->bits - 1);

    if (field->type == GX_FIELD_FIXED)
        return (bits ^ sign) - sign; /* bits < sign ? bits : bits - 2 * sign */
    return field->type == GX_FIELD_ADDRESS ? 8 * bits : bits;
}

gx_text gx_format_fixed(int64_t value, unsigned fraction)
{
    const uint64_t half = (UINT64_C(1) << fraction) / 2, size = (uint64_t)(value < 0 ? -value : value);
    uint64_t power = 1, decimal = (size + half) >> fraction;
    int digits = 0;
    gx_text out = {"-"};

    /* decimal / power is the value rounded to `digits` places. Add places until that reads back as the same bits,
     * which is when ((decimal << fraction) + power / 2) / power == size. */
    while ((decimal << fraction) + power / 2 - size * power >= power) {
        digits++;
        power *= 10;
        decimal = (size * power + half) >> fraction;
    }

    char *at = put_decimal(out.text + (value < 0), decimal / power, 1);
    if (digits > 0) {
        *at = '.';
        put_decimal(at + 1, decimal % power, digits);
    }
    return out;
}

static gx_text format_color(uint32_t bits)
{
    gx_text out = {""};
    char *at = out.text;

    for (int i = 0; i < 2; i++, bits >>= 5) {
        at = put_decimal(at, bits & 31, 1);
        *at++ = ',';
    }
    put_decimal(at, bits, 1);
    return out;
}

gx_text gx_format_field(const gx_field *field, const uint32_t *parameters)
{
    const uint32_t bits = gx_field_bits(field, parameters);
    gx_text out = {""};

    switch (field->type) {
    case GX_FIELD_FIXED: return gx_format_fixed(gx_field_value(field, parameters), field->fraction);
    case GX_FIELD_COLOR: return format_color(bits);
    case GX_FIELD_CHOICE: snprintf(out.text, sizeof out.text, "%s", field->labels[bits]); break;
    case GX_FIELD_ADDRESS: snprintf(out.text, sizeof out.text, "0x%05" PRIX32, 8 * bits); break;
    case GX_FIELD_BITS: snprintf(out.text, sizeof out.text, "0x%0*" PRIX32, (field->bits + 3) / 4, bits); break;
    default: put_decimal(out.text, bits, 1); break;
    }
    return out;
}

gx_texture gx_locate_texture(uint32_t param, uint32_t base)
{
    enum { FOUR_COLORS = 2, DIRECT = 7 };
    const unsigned format = gx_field_bits(&teximage_param[TEXIMAGE_FORMAT], &param);

    return (gx_texture){
        .format = format,
        .format_name = formats[format],
        .width = 8U << gx_field_bits(&teximage_param[TEXIMAGE_WIDTH], &param),
        .height = 8U << gx_field_bits(&teximage_param[TEXIMAGE_HEIGHT], &param),
        .address = (uint32_t)gx_field_value(&teximage_param[TEXIMAGE_ADDRESS], &param),
        .has_palette = format != 0 && format != DIRECT,
        .palette_address = gx_field_bits(&pltt_base[0], &base) * (format == FOUR_COLORS ? 8 : 16),
    };
}
