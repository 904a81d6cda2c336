/* The names of docs/hardware/registers.md, for code that plays the part of a DS program. */
#ifndef SUPPORT_HARDWARE_H
#define SUPPORT_HARDWARE_H

#include <stdint.h>

#include "../../src/gx/codes.h" /* by this path, the test ROMs find it too */

enum {
    DISP3DCNT = GX_DISP3DCNT,
    RDLINES_COUNT = GX_RDLINES_COUNT,
    EDGE_COLOR = GX_EDGE_COLOR,
    ALPHA_TEST_REF = GX_ALPHA_TEST_REF,
    CLEAR_COLOR = GX_CLEAR_COLOR,
    CLEAR_DEPTH = GX_CLEAR_DEPTH, /* CLRIMAGE_OFFSET is its upper half */
    FOG_COLOR = GX_FOG_COLOR,
    FOG_OFFSET = GX_FOG_OFFSET,
    FOG_TABLE = GX_FOG_TABLE,
    TOON_TABLE = GX_TOON_TABLE,
    GXFIFO = GX_GXFIFO,
    GXSTAT = GX_GXSTAT,
    DISP_1DOT_DEPTH = GX_DISP_1DOT_DEPTH,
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
    MTX_MODE = GX_MTX_MODE,
    MTX_PUSH = GX_MTX_PUSH,
    MTX_POP = GX_MTX_POP,
    MTX_STORE = GX_MTX_STORE,
    MTX_RESTORE = GX_MTX_RESTORE,
    MTX_IDENTITY = GX_MTX_IDENTITY,
    MTX_LOAD_4X4 = GX_MTX_LOAD_4X4,
    MTX_LOAD_4X3 = GX_MTX_LOAD_4X3,
    MTX_MULT_4X4 = GX_MTX_MULT_4X4,
    MTX_MULT_4X3 = GX_MTX_MULT_4X3,
    MTX_MULT_3X3 = GX_MTX_MULT_3X3,
    MTX_SCALE = GX_MTX_SCALE,
    MTX_TRANS = GX_MTX_TRANS,
    COLOR = GX_COLOR,
    NORMAL = GX_NORMAL,
    TEXCOORD = GX_TEXCOORD,
    VTX_16 = GX_VTX_16,
    VTX_10 = GX_VTX_10,
    VTX_XY = GX_VTX_XY,
    VTX_XZ = GX_VTX_XZ,
    VTX_YZ = GX_VTX_YZ,
    VTX_DIFF = GX_VTX_DIFF,
    POLYGON_ATTR = GX_POLYGON_ATTR,
    TEXIMAGE_PARAM = GX_TEXIMAGE_PARAM,
    PLTT_BASE = GX_PLTT_BASE,
    DIF_AMB = GX_DIF_AMB,
    SPE_EMI = GX_SPE_EMI,
    LIGHT_VECTOR = GX_LIGHT_VECTOR,
    LIGHT_COLOR = GX_LIGHT_COLOR,
    SHININESS = GX_SHININESS,
    BEGIN_VTXS = GX_BEGIN_VTXS,
    END_VTXS = GX_END_VTXS,
    SWAP_BUFFERS = GX_SWAP_BUFFERS,
    VIEWPORT = GX_VIEWPORT,
    BOX_TEST = GX_BOX_TEST,
    POS_TEST = GX_POS_TEST,
    VEC_TEST = GX_VEC_TEST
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
