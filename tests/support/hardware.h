/* The names of docs/hardware/registers.md, for code that plays the part of a DS program. */
#ifndef SUPPORT_HARDWARE_H
#define SUPPORT_HARDWARE_H

#include <stdint.h>

enum {
    DISP3DCNT = 0x04000060,
    RDLINES_COUNT = 0x04000320,
    EDGE_COLOR = 0x04000330,
    ALPHA_TEST_REF = 0x04000340,
    CLEAR_COLOR = 0x04000350,
    CLEAR_DEPTH = 0x04000354, /* CLRIMAGE_OFFSET is its upper half */
    FOG_COLOR = 0x04000358,
    FOG_OFFSET = 0x0400035C,
    FOG_TABLE = 0x04000360,
    TOON_TABLE = 0x04000380,
    GXFIFO = 0x04000400,
    GXSTAT = 0x04000600,
    DISP_1DOT_DEPTH = 0x04000610,
    REGISTERS_END = 0x040006A4
};

enum {
    DISP_TEXTURES = 1 << 0,
    DISP_HIGHLIGHT = 1 << 1,
    DISP_ALPHA_TEST = 1 << 2,
    DISP_BLENDING = 1 << 3,
    DISP_ANTIALIASING = 1 << 4,
    DISP_EDGE_MARKING = 1 << 5,
    DISP_FOG = 1 << 7,
    DISP_REAR_BITMAP = 1 << 14
};

enum {
    MTX_MODE = 0x10,
    MTX_PUSH,
    MTX_POP,
    MTX_STORE,
    MTX_RESTORE,
    MTX_IDENTITY,
    MTX_LOAD_4X4,
    MTX_LOAD_4X3,
    MTX_MULT_4X4,
    MTX_MULT_4X3,
    MTX_MULT_3X3,
    MTX_SCALE,
    MTX_TRANS,
    COLOR = 0x20,
    NORMAL,
    TEXCOORD,
    VTX_16,
    VTX_10,
    VTX_XY,
    VTX_XZ,
    VTX_YZ,
    VTX_DIFF,
    POLYGON_ATTR,
    TEXIMAGE_PARAM,
    PLTT_BASE,
    DIF_AMB = 0x30,
    SPE_EMI,
    LIGHT_VECTOR,
    LIGHT_COLOR,
    SHININESS,
    BEGIN_VTXS = 0x40,
    END_VTXS,
    SWAP_BUFFERS = 0x50,
    VIEWPORT = 0x60,
    BOX_TEST = 0x70,
    POS_TEST,
    VEC_TEST
};

enum { MATRIX_PROJECTION, MATRIX_POSITION, MATRIX_POSITION_AND_VECTOR, MATRIX_TEXTURE };
enum { TRIANGLES, QUADS, TRIANGLE_STRIP, QUAD_STRIP };
enum { ONE = 4096 };

#define FULL_VIEWPORT 0xBFFF0000U

enum {
    ATTR_DECAL = 1 << 4,
    ATTR_TOON = 2 << 4,
    ATTR_SHADOW = 3 << 4, /* also the mask of the mode */
    ATTR_BACK = 1 << 6,
    ATTR_FRONT = 1 << 7,
    ATTR_WRITE_DEPTH = 1 << 11,
    ATTR_CLIP_FAR = 1 << 12,
    ATTR_KEEP_DOTS = 1 << 13,
    ATTR_DEPTH_EQUAL = 1 << 14,
    ATTR_FOG = 1 << 15
};

static inline uint32_t attr_alpha(uint32_t alpha) { return alpha << 16; }
static inline uint32_t attr_id(uint32_t id) { return id << 24; }

enum { FORMAT_A3I5 = 1, FORMAT_PAL4, FORMAT_PAL16, FORMAT_PAL256, FORMAT_4X4, FORMAT_A5I3, FORMAT_DIRECT };
enum { TEXTURE_REPEAT = 3 << 16, TEXTURE_ZERO_CLEAR = 1 << 29 };

/* The image is 8 << `width` by 8 << `height` texels. */
static inline uint32_t texture_image(uint32_t format, uint32_t width, uint32_t height)
{
    return format << 26 | height << 23 | width << 20;
}

static inline uint32_t texture_format(uint32_t param) { return param >> 26 & 7; }

/* Where an image's texels, 4x4 descriptors and colours start. */
static inline uint32_t image_start(uint32_t param) { return 8 * (param & 0xFFFF); }
static inline uint32_t descriptors_start(uint32_t param)
{
    return (image_start(param) < 0x40000 ? 0x20000 : 0x30000) + image_start(param) % 0x20000 / 2;
}
static inline uint32_t palette_start(uint32_t param, uint32_t pltt_base)
{
    return (pltt_base & 0x1FFF) * (texture_format(param) == FORMAT_PAL4 ? 8 : 16);
}

static inline uint32_t two_halves(int32_t low, int32_t high) { return ((uint32_t)low & 0xFFFF) | (uint32_t)high << 16; }

static inline uint32_t three_tens(int32_t x, int32_t y, int32_t z)
{
    return ((uint32_t)x & 1023) | ((uint32_t)y & 1023) << 10 | ((uint32_t)z & 1023) << 20;
}

#endif
