/* The names and parameter layouts of the geometry commands and rendering registers, as plain data. */
#ifndef INSPECT_COMMANDS_H
#define INSPECT_COMMANDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    INSPECT_NOP = 0x00,
    INSPECT_MTX_MODE = 0x10,
    INSPECT_MTX_PUSH,
    INSPECT_MTX_POP,
    INSPECT_MTX_STORE,
    INSPECT_MTX_RESTORE,
    INSPECT_MTX_IDENTITY,
    INSPECT_MTX_LOAD_4X4,
    INSPECT_MTX_LOAD_4X3,
    INSPECT_MTX_MULT_4X4,
    INSPECT_MTX_MULT_4X3,
    INSPECT_MTX_MULT_3X3,
    INSPECT_MTX_SCALE,
    INSPECT_MTX_TRANS,
    INSPECT_COLOR = 0x20,
    INSPECT_NORMAL,
    INSPECT_TEXCOORD,
    INSPECT_VTX_16,
    INSPECT_VTX_10,
    INSPECT_VTX_XY,
    INSPECT_VTX_XZ,
    INSPECT_VTX_YZ,
    INSPECT_VTX_DIFF,
    INSPECT_POLYGON_ATTR,
    INSPECT_TEXIMAGE_PARAM,
    INSPECT_PLTT_BASE,
    INSPECT_DIF_AMB = 0x30,
    INSPECT_SPE_EMI,
    INSPECT_LIGHT_VECTOR,
    INSPECT_LIGHT_COLOR,
    INSPECT_SHININESS,
    INSPECT_BEGIN_VTXS = 0x40,
    INSPECT_END_VTXS,
    INSPECT_SWAP_BUFFERS = 0x50,
    INSPECT_VIEWPORT = 0x60,
    INSPECT_BOX_TEST = 0x70,
    INSPECT_POS_TEST,
    INSPECT_VEC_TEST,
    INSPECT_CODES /* one past the last that has a port */
};

enum {
    INSPECT_MAX_PARAMETERS = 32,
    INSPECT_SETS_COLOR = 1 << 15, /* of DIF_AMB */
    INSPECT_GXFIFO = 0x04000400,
    INSPECT_GXSTAT = 0x04000600,
    INSPECT_RAM_COUNT = 0x04000604,
    INSPECT_DISP_1DOT_DEPTH = 0x04000610
};

static inline uint32_t inspect_port(uint32_t code) { return INSPECT_GXFIFO + 4 * code; }
static inline bool inspect_is_vertex(uint32_t code) { return code >= INSPECT_VTX_16 && code <= INSPECT_VTX_DIFF; }

static inline bool inspect_moves_matrix(uint32_t code)
{
    return code >= INSPECT_MTX_MODE && code <= INSPECT_MTX_RESTORE;
}

static inline bool inspect_changes_matrix(uint32_t code)
{
    return code >= INSPECT_MTX_PUSH && code <= INSPECT_MTX_TRANS;
}

typedef enum inspect_field_type {
    INSPECT_FIELD_NUMBER, /* unsigned */
    INSPECT_FIELD_FIXED,  /* signed, with `fraction` bits after the point */
    INSPECT_FIELD_FLAG,
    INSPECT_FIELD_CHOICE,  /* `labels` names every value */
    INSPECT_FIELD_COLOR,   /* RGB555, red lowest */
    INSPECT_FIELD_ADDRESS, /* in bytes, of which the field counts eights */
    INSPECT_FIELD_BITS     /* best read in hexadecimal */
} inspect_field_type;

typedef struct inspect_field {
    const char *name; /* lower case, with no spaces */
    inspect_field_type type;
    uint8_t word, low, bits, fraction;
    const char *const *labels;
} inspect_field;

typedef struct inspect_layout {
    const char *name;
    const inspect_field *fields;
    uint8_t field_count;
    uint8_t parameter_count;
} inspect_layout;

extern const inspect_layout inspect_layouts[INSPECT_CODES + 1];

/* Any code has a layout. An invalid one has a null name, and no parameters. */
static inline const inspect_layout *inspect_command_layout(uint32_t code)
{
    return &inspect_layouts[code < INSPECT_CODES ? code : INSPECT_CODES];
}

static inline unsigned inspect_parameter_count(uint32_t code) { return inspect_command_layout(code)->parameter_count; }

/* A rendering register is one parameter of `size` bytes. A table is `count` of them, end to end. */
typedef struct inspect_register {
    inspect_layout layout;
    uint32_t address;
    uint8_t size, count;
} inspect_register;

enum { INSPECT_REGISTERS = 10 };
extern const inspect_register inspect_registers[INSPECT_REGISTERS];

const char *inspect_matrix_mode_name(unsigned mode);

/* The field of this name, or null. */
const inspect_field *inspect_find_field(const inspect_layout *layout, const char *name);

/* A field's bits as they stand, and as a number: sign-extended if it is fixed-point, in bytes if it is an address. */
uint32_t inspect_field_bits(const inspect_field *field, const uint32_t *parameters);
int64_t inspect_field_value(const inspect_field *field, const uint32_t *parameters);

typedef struct inspect_text {
    char text[48];
} inspect_text;

/* The shortest decimal that rounds back to the same fixed-point value. */
inspect_text inspect_format_fixed(int64_t value, unsigned fraction);

/* A field for people: "-0.5", "quads", "31,0,12" or "0x01000". */
inspect_text inspect_format_field(const inspect_field *field, const uint32_t *parameters);

/* Where the image and the palette of a TEXIMAGE_PARAM and a PLTT_BASE lie (textures.md, Parameters). */
typedef struct inspect_texture {
    unsigned format; /* 0 for none */
    const char *format_name;
    unsigned width, height;
    uint32_t address;
    bool has_palette;
    uint32_t palette_address;
} inspect_texture;

inspect_texture inspect_locate_texture(uint32_t teximage_param, uint32_t pltt_base);

#endif
