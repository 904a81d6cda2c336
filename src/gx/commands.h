/* The one table of the geometry commands and rendering registers: their names, parameter counts and fields. The text
 * form, the inspector and the page all read it. The engine and ds3d_g3.h stand alone, and tests/gx holds them to it. */
#ifndef GX_COMMANDS_H
#define GX_COMMANDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "codes.h"

typedef enum gx_field_type {
    GX_FIELD_NUMBER, /* unsigned */
    GX_FIELD_FIXED,  /* signed, with `fraction` bits after the point */
    GX_FIELD_FLAG,
    GX_FIELD_CHOICE,  /* `labels` names every value */
    GX_FIELD_COLOR,   /* RGB555, red lowest */
    GX_FIELD_ADDRESS, /* stored in units of 8 bytes, and shown in bytes */
    GX_FIELD_BITS     /* best read in hexadecimal */
} gx_field_type;

/* It takes `bits` bits, from bit `low` up, of parameter number `word`. */
typedef struct gx_field {
    const char *name; /* lower case, with no spaces */
    gx_field_type type;
    uint8_t word, low, bits, fraction;
    const char *const *labels;
} gx_field;

/* A command or a register. Its fields are in the order in which the text form has them. */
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

/* How many parameters follow a command word of GXFIFO, whose bytes are up to four codes. */
unsigned gx_packed_parameter_count(uint32_t command_word);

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

/* A field's bits within its word. */
static inline uint32_t gx_field_mask(const gx_field *field) { return UINT32_MAX >> (32 - field->bits) << field->low; }

/* Whether a choice is a texture's width or height, whose labels are the numbers 8 << bits. */
bool gx_field_is_size(const gx_field *field);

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
