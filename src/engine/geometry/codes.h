/* The command codes, how many parameter words each takes, and a field that several parameters share (registers.md,
 * Commands). The decoder, the queue and the commands all read this table. */
#ifndef DS3DI_GEOMETRY_CODES_H
#define DS3DI_GEOMETRY_CODES_H

#include "../base/arithmetic.h"

enum {
    DS3DI_NOP = 0x00,
    DS3DI_MTX_MODE = 0x10,
    DS3DI_MTX_PUSH,
    DS3DI_MTX_POP,
    DS3DI_MTX_STORE,
    DS3DI_MTX_RESTORE,
    DS3DI_MTX_IDENTITY,
    DS3DI_MTX_LOAD_4X4,
    DS3DI_MTX_LOAD_4X3,
    DS3DI_MTX_MULT_4X4,
    DS3DI_MTX_MULT_4X3,
    DS3DI_MTX_MULT_3X3,
    DS3DI_MTX_SCALE,
    DS3DI_MTX_TRANS,
    DS3DI_COLOR = 0x20,
    DS3DI_NORMAL,
    DS3DI_TEXCOORD,
    DS3DI_VTX_16,
    DS3DI_VTX_10,
    DS3DI_VTX_XY,
    DS3DI_VTX_XZ,
    DS3DI_VTX_YZ,
    DS3DI_VTX_DIFF,
    DS3DI_POLYGON_ATTR,
    DS3DI_TEXIMAGE_PARAM,
    DS3DI_PLTT_BASE,
    DS3DI_DIF_AMB = 0x30,
    DS3DI_SPE_EMI,
    DS3DI_LIGHT_VECTOR,
    DS3DI_LIGHT_COLOR,
    DS3DI_SHININESS,
    DS3DI_BEGIN_VTXS = 0x40,
    DS3DI_END_VTXS,
    DS3DI_SWAP_BUFFERS = 0x50,
    DS3DI_VIEWPORT = 0x60,
    DS3DI_BOX_TEST = 0x70,
    DS3DI_POS_TEST,
    DS3DI_VEC_TEST
};

enum { DS3DI_MAX_PARAMETERS = 32 };

/* clang-format off */
static const uint8_t ds3di_parameter_counts[256] = {
    /* 00 */ 0, 0, 0, 0,  0, 0,  0,  0,  0,  0, 0, 0, 0, 0, 0, 0,
    /* 10 */ 1, 0, 1, 1,  1, 0, 16, 12, 16, 12, 9, 3, 3, 0, 0, 0,
    /* 20 */ 1, 1, 1, 2,  1, 1,  1,  1,  1,  1, 1, 1, 0, 0, 0, 0,
    /* 30 */ 1, 1, 1, 1, 32, 0,  0,  0,  0,  0, 0, 0, 0, 0, 0, 0,
    /* 40 */ 1, 0, 0, 0,  0, 0,  0,  0,  0,  0, 0, 0, 0, 0, 0, 0,
    /* 50 */ 1, 0, 0, 0,  0, 0,  0,  0,  0,  0, 0, 0, 0, 0, 0, 0,
    /* 60 */ 1, 0, 0, 0,  0, 0,  0,  0,  0,  0, 0, 0, 0, 0, 0, 0,
    /* 70 */ 3, 2, 1
};
/* clang-format on */

DS3DI_INLINE bool ds3di_is_push_or_pop(uint32_t code) { return code == DS3DI_MTX_PUSH || code == DS3DI_MTX_POP; }
DS3DI_INLINE bool ds3di_is_test(uint32_t code) { return code >= DS3DI_BOX_TEST && code <= DS3DI_VEC_TEST; }

/* Component 0, 1 or 2 of a vector of three signed 10-bit values, which lie in bits 0-9, 10-19 and 20-29. */
DS3DI_INLINE int32_t ds3di_vec10(uint32_t word, int index) { return ds3di_signed(word >> 10 * index, 10); }

#endif
