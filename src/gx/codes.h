/* The geometry commands' codes and the registers' addresses (docs/hardware/registers.md), for every tool and test.
 * It needs no C library, so the test ROMs use it too. commands.h has each one's name and fields. */
#ifndef GX_CODES_H
#define GX_CODES_H

#include <stdbool.h>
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

enum { GX_MAX_PARAMETERS = 32 };

/* Addresses on the ARM9's bus. */
enum {
    GX_DISP3DCNT = 0x04000060,
    GX_RDLINES_COUNT = 0x04000320,
    GX_EDGE_COLOR = 0x04000330,
    GX_ALPHA_TEST_REF = 0x04000340,
    GX_CLEAR_COLOR = 0x04000350,
    GX_CLEAR_DEPTH = 0x04000354,
    GX_CLRIMAGE_OFFSET = 0x04000356,
    GX_FOG_COLOR = 0x04000358,
    GX_FOG_OFFSET = 0x0400035C,
    GX_FOG_TABLE = 0x04000360,
    GX_TOON_TABLE = 0x04000380,
    GX_GXFIFO = 0x04000400,
    GX_GXSTAT = 0x04000600,
    GX_RAM_COUNT = 0x04000604,
    GX_DISP_1DOT_DEPTH = 0x04000610
};

/* The parameters of MTX_MODE and of BEGIN_VTXS. */
enum { GX_MATRIX_PROJECTION, GX_MATRIX_POSITION, GX_MATRIX_POSITION_VECTOR, GX_MATRIX_TEXTURE };
enum { GX_TRIANGLES, GX_QUADS, GX_TRIANGLE_STRIP, GX_QUAD_STRIP };

enum { GX_SETS_COLOR = 1 << 15 }; /* the flag of DIF_AMB that makes the diffuse colour the vertex colour too */

/* The address of a command's own port. Those of the codes below GX_MTX_MODE are GXFIFO and its mirrors. */
static inline uint32_t gx_port(uint32_t code) { return GX_GXFIFO + 4 * code; }
static inline bool gx_is_vertex(uint32_t code) { return code >= GX_VTX_16 && code <= GX_VTX_DIFF; }

/* Whether it chooses the current matrix, or copies one to or from a stack. */
static inline bool gx_moves_matrix(uint32_t code) { return code >= GX_MTX_MODE && code <= GX_MTX_RESTORE; }

/* Whether it acts on the matrix that MTX_MODE has chosen. */
static inline bool gx_changes_matrix(uint32_t code) { return code >= GX_MTX_PUSH && code <= GX_MTX_TRANS; }

#endif
