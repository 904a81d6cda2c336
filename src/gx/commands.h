/* The names and parameter layouts of the geometry commands and rendering registers, as plain data. */
#ifndef GX_COMMANDS_H
#define GX_COMMANDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GX_NOP = 0x00,
    GX_MTX_MODE = 0x10,
    GX_MTX_PUSH,
    GX_MTX_POP,
    GX_MTX_STORE,
    GX_MTX_RESTORE,
    GX_MTX_IDENTITY,
    GX_MTX_LOAD_4X4,
    GX_MTX_LOAD_4X3,
    GX_MTX_MULT_4X4,
    GX_MTX_MULT_4X3,
    GX_MTX_MULT_3X3,
    GX_MTX_SCALE,
    GX_MTX_TRANS,
    GX_COLOR = 0x20,
    GX_NORMAL,
    GX_TEXCOORD,
    GX_VTX_16,
    GX_VTX_10,
    GX_VTX_XY,
    GX_VTX_XZ,
    GX_VTX_YZ,
    GX_VTX_DIFF,
    GX_POLYGON_ATTR,
    GX_TEXIMAGE_PARAM,
    GX_PLTT_BASE,
    GX_DIF_AMB = 0x30,
    GX_SPE_EMI,
    GX_LIGHT_VECTOR,
    GX_LIGHT_COLOR,
    GX_SHININESS,
    GX_BEGIN_VTXS = 0x40,
    GX_END_VTXS,
    GX_SWAP_BUFFERS = 0x50,
    GX_VIEWPORT = 0x60,
    GX_BOX_TEST = 0x70,
    GX_POS_TEST,
    GX_VEC_TEST,
    GX_CODES /* one past the last that has a port */
};

enum {
    GX_MAX_PARAMETERS = 32,
    GX_SETS_COLOR = 1 << 15, /* of DIF_AMB */
    GX_GXFIFO = 0x04000400,
    GX_GXSTAT = 0x04000600,
    GX_RAM_COUNT = 0x04000604,
    GX_DISP_1DOT_DEPTH = 0x04000610
};

static inline uint32_t gx_port(uint32_t code) { return GX_GXFIFO + 4 * code; }
static inline bool gx_is_vertex(uint32_t code) { return code >= GX_VTX_16 && code <= GX_VTX_DIFF; }

static inline bool gx_moves_matrix(uint32_t code) { return code >= GX_MTX_MODE && code <= GX_MTX_RESTORE; }

static inline bool gx_changes_matrix(uint32_t code) { return code >= GX_MTX_PUSH && code <= GX_MTX_TRANS; }

typedef enum gx_field_type {
    GX_FIELD_NUMBER, /* unsigned */
    GX_FIELD_FIXED,  /* signed, with `fraction` bits after the point */
    GX_FIELD_FLAG,
    GX_FIELD_CHOICE,  /* `labels` names every value */
    GX_FIELD_COLOR,   /* RGB555, red lowest */
    GX_FIELD_ADDRESS, /* in bytes, of which the field counts eights */
    GX_FIELD_BITS     /* best read in hexadecimal */
} gx_field_type;

typedef struct gx_field {
    const char *name; /* lower case, with no spaces */
    gx_field_type type;
    uint8_t word, low, bits, fraction;
    const char *const *labels;
} gx_field;

typedef struct gx_layout {
    const char *name;
    const gx_field *fields;
    uint8_t field_count;
    uint8_t parameter_count;
} gx_layout;

extern const gx_layout gx_layouts[GX_CODES + 1];

/* Any code has a layout. An invalid one has a null name, and no parameters. */
static inline const gx_layout *gx_command_layout(uint32_t code)
{
    return &gx_layouts[code < GX_CODES ? code : GX_CODES];
}

static inline unsigned gx_parameter_count(uint32_t code) { return gx_command_layout(code)->parameter_count; }

/* A rendering register is one parameter of `size` bytes. A table is `count` of them, end to end. */
typedef struct gx_register {
    gx_layout layout;
    uint32_t address;
    uint8_t size, count;
} gx_register;

enum { GX_REGISTERS = 10 };
extern const gx_register gx_registers[GX_REGISTERS];

const char *gx_matrix_mode_name(unsigned mode);

/* The field of this name, or null. */
const gx_field *gx_find_field(const gx_layout *layout, const char *name);

/* A field's bits as they stand, and as a number: sign-extended if it is fixed-point, in bytes if it is an address. */
uint32_t gx_field_bits(const gx_field *field, const uint32_t *parameters);
int64_t gx_field_value(const gx_field *field, const uint32_t *parameters);

typedef struct gx_text {
    char text[48];
} gx_text;

/* The shortest decimal that rounds back to the same fixed-point value. */
gx_text gx_format_fixed(int64_t value, unsigned fraction);

/* A field for people: "-0.5", "quads", "31,0,12" or "0x01000". */
gx_text gx_format_field(const gx_field *field, const uint32_t *parameters);

/* Where the image and the palette of a TEXIMAGE_PARAM and a PLTT_BASE lie (textures.md, Parameters). */
typedef struct gx_texture {
    unsigned format; /* 0 for none */
    const char *format_name;
    unsigned width, height;
    uint32_t address;
    bool has_palette;
    uint32_t palette_address;
} gx_texture;

gx_texture gx_locate_texture(uint32_t teximage_param, uint32_t pltt_base);

#endif
