/* The rules of geometry.md. */
#include "rig.h"

#define CLIP(row, column, want) READS(CLIPMTX_RESULT + 16 * (row) + 4 * (column), 4, want)

/* Stores a triangle, and checks its first vertex. */
#define GIVES(part, want) FRONT_TRIANGLE, SHOW, FRAME(part, 0, 0, want)

/* clang-format off */
RULES(test_matrices, 0,
    {"the operand multiplies from the left", {DO(MTX_SCALE, 2 * ONE, ONE, ONE), DO(MTX_TRANS, 5), CLIP(3, 0, 10)}},
    {"the clip matrix is position times projection", {DO(MTX_SCALE, 3 * ONE), DO(MTX_MODE, 1), DO(MTX_TRANS, 5), CLIP(3, 0, 15)}},
    {"a sum is shifted once, downwards", {DO(MTX_LOAD_4X3, 1, -1, 0, 1), DO(MTX_MULT_3X3, 2048, 2048), CLIP(0, 0, 1),
        CLIP(0, 1, -1), CLIP(3, 3, ONE)}},
    {"products wrap", {DO(MTX_SCALE, 0x40000001), DO(MTX_MULT_4X4, 4 * ONE), CLIP(0, 0, 4), CLIP(3, 3, 0)}},
    {"scaling spares the vector matrix", {DO(MTX_MODE, 2), DO(MTX_MULT_4X3, 2 * ONE), DO(MTX_SCALE, 3 * ONE),
        CLIP(0, 0, 6 * ONE), READS(VECMTX_RESULT, 4, 2 * ONE)}},
    {"slots start as zeros, and mode 1 restores both", {DO(MTX_MODE, 1), DO(MTX_RESTORE, 3), READS(VECMTX_RESULT, 4, 0)}},
    {"a pop can be negative", {DO(MTX_MODE, 2), DO(MTX_TRANS, 7), DO(MTX_STORE, 2), DO(MTX_IDENTITY), DO(MTX_POP, 62),
        CLIP(3, 0, 7), STATUS(0x9F00, 0x200)}},
    {"slot 31 is an error", {DO(MTX_MODE, 1), REPEAT(31, 1), DO(MTX_PUSH), STATUS(STACK_ERROR, 0), DO(MTX_PUSH), STATUS(0x9F00, STACK_ERROR)}},
    {"acknowledging spares the position pointer", {DO(MTX_POP), DO(MTX_MODE, 1), DO(MTX_PUSH), STATUS(0xBF00, 0xA100),
        WRITE(GXSTAT + 1, 1, 0x80), STATUS(0xBF00, 0x100)}})

#define WHITE_LIGHT(direction) DO(LIGHT_COLOR, 0x7FFF), DO(LIGHT_VECTOR, direction), BEGIN(TRIANGLES, SOLID | 1)

RULES(test_lighting, 0,
    {"the page's example", {WHITE_LIGHT(TENS(0, -307, -409)), DO(DIF_AMB, HALVES(16, 4)), DO(SPE_EMI, HALVES(20 << 5, 3 << 10)),
        DO(NORMAL, TENS(0, 100, 500)), GIVES(RGB, RGB555(17, 18, 3))}},
    {"no light leaves the emission", {BEGIN(TRIANGLES, SOLID), DO(COLOR, 9), DO(SPE_EMI, HALVES(0, 77)), DO(NORMAL), GIVES(RGB, 77)}},
    {"DIF_AMB can set the colour", {BEGIN(TRIANGLES, SOLID), DO(DIF_AMB, 0x8123), GIVES(RGB, 0x123)}},
    {"sums saturate", {WHITE_LIGHT(0), DO(DIF_AMB, HALVES(0, 31)), DO(SPE_EMI, HALVES(0, 31)), DO(NORMAL), GIVES(RGB, 31)}},
    {"entry 0 lights what faces away", {WHITE_LIGHT(TENS(0, 0, 511)), DO(SHININESS, 128), DO(SPE_EMI, 0x8000 | 31),
        DO(NORMAL, TENS(0, 0, 511)), GIVES(RGB, 31 * 256 * 31 >> 14)}},
    {"a negative diffuse level wraps", {WHITE_LIGHT(TENS(-511, -511, -511)), DO(DIF_AMB, 1), DO(NORMAL, TENS(511, 511, 511)), GIVES(RGB, 31)}},
    {"later changes leave a lit colour alone", {WHITE_LIGHT(0), DO(DIF_AMB, HALVES(0, 16)), DO(NORMAL), VERTEX(0, 0, 0),
        DO(LIGHT_COLOR, 0), VERTEX(9, 0, 0), DO(NORMAL), VERTEX(0, 9, 0), SHOW, FRAME(RGB, 0, 0, 15), FRAME(RGB, 0, 1, 15), FRAME(RGB, 0, 2, 0)}},
    {"so does switching the light off", {WHITE_LIGHT(0), DO(DIF_AMB, HALVES(0, 16)), DO(NORMAL), BEGIN(TRIANGLES, SOLID), GIVES(RGB, 15)}},
    {"pending attributes switch on no light", {WHITE_LIGHT(0), DO(POLYGON_ATTR, 0), DO(DIF_AMB, HALVES(0, 16)), DO(NORMAL), GIVES(RGB, 15)}})

#define TEXGEN(mode) BEGIN(TRIANGLES, SOLID), DO(TEXIMAGE_PARAM, (mode##LL) << 30), DO(MTX_MODE, 3)

RULES(test_texture_coordinates, 0,
    {"mode 0 ignores the matrix", {TEXGEN(0), DO(MTX_SCALE), DO(TEXCOORD, HALVES(5, -6)), GIVES(T, -6)}},
    {"mode 1", {TEXGEN(1), DO(MTX_LOAD_4X3, 2 * ONE, 0, 0, 0, 0, 0, ONE, 0, 0, 3 * ONE), DO(TEXCOORD, 5), GIVES(S, 14)}},
    {"mode 2", {TEXGEN(2), DO(MTX_SCALE, 1 << 20), DO(TEXCOORD, 5), DO(NORMAL, TENS(-9, 0, 0)), GIVES(S, 0)}},
    {"mode 3", {TEXGEN(3), DO(MTX_SCALE, 1 << 20), DO(TEXCOORD, 5), GIVES(S, 5), FRAME(S, 0, 1, 5 + 128)}})

#define ZIGZAG(third) VERTEX(0, 0, 0), VERTEX(0, 500, 0), VERTEX(third, 0, 0), VERTEX(500, 500, 0), VERTEX(900, 0, 0), \
    VERTEX(900, 500, 0), VERTEX(1300, 0, 0)

RULES(test_assembly, 0,
    {"short vertex commands", {BEGIN(QUADS, SOLID), DO(VTX_10, TENS(-32, 0, 0)), DO(VTX_YZ, HALVES(2048, 0)), DO(VTX_XZ, 1024),
        DO(VTX_DIFF, TENS(16, -512, 0)), SHOW, FRAME(X, 0, 1, 64), FRAME(Y, 0, 2, 48), FRAME(FINE_X, 0, 3, 160 * 128 + 64), FRAME(Y, 0, 3, 60)}},
    {"a strip shares vertices", {BEGIN(TRIANGLE_STRIP, SOLID), ZIGZAG(500), COUNTS(5, 7)}},
    {"clipping breaks the link", {BEGIN(TRIANGLE_STRIP, SOLID), ZIGZAG(5000), COUNTS(5, 16)}},
    {"a quad strip", {BEGIN(QUAD_STRIP, SOLID), ZIGZAG(500), COUNTS(2, 6)}},
    {"odd triangles keep their facing", {BEGIN(TRIANGLE_STRIP, ATTR_BACK), ZIGZAG(500), COUNTS(5, 7), SHOW, FRAME(FLAGS, 1, 0, DS3D_POLYGON_BACK)}},
    {"only BEGIN_VTXS forgets vertices", {BEGIN(TRIANGLES, SOLID), VERTEX(0, 0, 0), DO(BEGIN_VTXS), VERTEX(0, 0, 0), VERTEX(0, 0, 0),
        DO(END_VTXS), COUNTS(0, 0), VERTEX(0, 0, 0), COUNTS(1, 3)}},
    {"shared vertices outlast a swap and a viewport", {BEGIN(TRIANGLE_STRIP, SOLID), FRONT_TRIANGLE, SHOW, DO(VIEWPORT, 0xBF7F0000),
        VERTEX(2048, 2048, 0), COUNTS(1, 1), SHOW, FRAME(X, 0, 0, 128), FRAME(X, 0, 1, 192), FRAME(X, 0, 2, 96)}},
    {"culling spares lines", {BEGIN(TRIANGLES, 0), FRONT_TRIANGLE, COUNTS(0, 0), VERTEX(0, 0, 0), VERTEX(0, 0, 0), VERTEX(9, 9, 0), COUNTS(1, 3)}})

#define PAST_FAR VERTEX(0, 0, 5000), VERTEX(2048, 0, 0), VERTEX(0, 2048, 0)

RULES(test_clipping, 0,
    {"the page's example", {BEGIN(TRIANGLES, SOLID), DO(COLOR, 31), VERTEX(6000, 1000, 2000), DO(COLOR, 31 << 5), DO(TEXCOORD, 1000),
        VERTEX(-1000, 3000, 0), DO(COLOR, 31 << 10), DO(TEXCOORD, HALVES(0, -500)), VERTEX(0, -2500, -1000), SHOW,
        FRAME(CORNERS, 0, 0, 4), FRAME(X, 0, 0, 256), FRAME(Y, 0, 0, 59), FRAME(RGB, 0, 0, RGB555(23, 9, 0)), FRAME(S, 0, 0, 272),
        FRAME(DEPTH, 0, 0, 11369984), FRAME(W, 0, 0, 4096), FRAME(X, 0, 1, 96), FRAME(DEPTH, 0, 2, 6340096), FRAME(Y, 0, 3, 98),
        FRAME(RGB, 0, 3, RGB555(22, 0, 10)), FRAME(T, 0, 3, -158), FRAME(DEPTH, 0, 3, 10534400)}},
    {"the far plane drops or clips", {BEGIN(TRIANGLES, SOLID), PAST_FAR, COUNTS(0, 0), BEGIN(TRIANGLES, SOLID | ATTR_CLIP_FAR), PAST_FAR, COUNTS(1, 4)}},
    {"four planes cut a diamond to eight corners", {BEGIN(QUADS, SOLID), VERTEX(6000, 0, 0), VERTEX(0, 6000, 0), VERTEX(-6000, 0, 0),
        VERTEX(0, -6000, 0), COUNTS(1, 8)}},
    {"shared vertices can be all that is left", {SET_W((1 << 24) + 1), BEGIN(TRIANGLE_STRIP, SOLID),
        REPEAT(3, 1), VERTEX(9, 0, 0), SET_W(ONE), VERTEX(5000, 0, 0), COUNTS(2, 3 + 2)}})

RULES(test_storing, 0,
    {"polygon RAM fills", {BEGIN(TRIANGLE_STRIP, SOLID), REPEAT(2050, 1), DO(VTX_10), COUNTS(2048, 2050), READS(DISP3DCNT, 2, 0),
        DO(VTX_10), COUNTS(2049, 2050), SHOW, COUNTS(0, 0), READS(DISP3DCNT, 2, 1 << 13), WRITE(DISP3DCNT, 2, 1 << 13), READS(DISP3DCNT, 2, 0)}},
    {"a smaller polygon may still fit", {BEGIN(TRIANGLES, SOLID), REPEAT(9, 1), DO(VTX_10), DO(BEGIN_VTXS, QUADS), REPEAT(6136, 1), DO(VTX_10),
        COUNTS(1537, 6141), READS(DISP3DCNT, 2, 1 << 13), DO(BEGIN_VTXS, TRIANGLES), FRONT_TRIANGLE, COUNTS(1538, 6144)}},
    {"the count has twelve bits", {BEGIN(TRIANGLE_STRIP, SOLID), REPEAT(4099, 1), DO(VTX_10), COUNTS(1, 2050)}},
    {"Z depth rounds down, from 0 to 32767 steps", {BEGIN(TRIANGLES, SOLID), VERTEX(0, 0, -4096), VERTEX(2048, 0, -4095), VERTEX(0, 2048, 4096), SHOW,
        FRAME(DEPTH, 0, 0, 0), FRAME(DEPTH, 0, 1, 3 * 512), FRAME(DEPTH, 0, 2, 32767 * 512)}},
    {"distant dots", {WRITE(DISP_1DOT_DEPTH, 2, 7), WRITE(DISP_1DOT_DEPTH, 1, 8), BEGIN(TRIANGLES, SOLID), REPEAT(3, 1), DO(VTX_10), COUNTS(0, 0),
        WRITE(DISP_1DOT_DEPTH, 2, 8), REPEAT(3, 1), DO(VTX_10), COUNTS(1, 3)}},
    {"w = 0 hides", {SET_W(0), BEGIN(TRIANGLES, SOLID), REPEAT(3, 1), DO(VTX_10), SHOW, FRAME(FLAGS, 0, 0, DS3D_POLYGON_HIDDEN), FRAME(DEPTH, 0, 0, 0x7FFE00)}},
    {"W depth starts after its swap", {SET_W(0x12345), BEGIN(TRIANGLES, SOLID), DO(SWAP_BUFFERS, 2), VBLANK, FRAME(FRAME_FLAGS, 0, 0, 0),
        GIVES(W, 0x1234), FRAME(DEPTH, 0, 0, 0x12340), FRAME(FRAME_FLAGS, 0, 0, DS3D_FRAME_W_DEPTH)}},
    {"a small w is shifted up", {SET_W(2049), BEGIN(TRIANGLES, SOLID), GIVES(W, 2049 * 16)}})

#define ROWS(top, bottom) VERTEX(0, top, 0), VERTEX(0, bottom, 0), VERTEX(500, top, 0)
#define ORDER(a, b, c) FRAME(NUMBER, 0, 0, a), FRAME(NUMBER, 1, 0, b), FRAME(NUMBER, 2, 0, c)
#define TWO_GLASS_AND_A_WALL BEGIN(TRIANGLES, SOLID), DO(TEXIMAGE_PARAM, FORMAT_A5I3 << 26), ROWS(0, -900), ROWS(900, 0), \
    DO(TEXIMAGE_PARAM, 0), ROWS(0, -2000)

RULES(test_sorting, 0,
    {"by bottom, then top", {BEGIN(TRIANGLES, SOLID), ROWS(3000, -900), ROWS(500, 0), ROWS(900, 0), SHOW, ORDER(2, 1, 0)}},
    {"then as sent", {BEGIN(TRIANGLES, SOLID), REPEAT(3, 3), ROWS(500, 0), SHOW, ORDER(0, 1, 2)}},
    {"translucent ones last", {TWO_GLASS_AND_A_WALL, SHOW, ORDER(2, 1, 0)}},
    {"as sent, on request", {TWO_GLASS_AND_A_WALL, DO(SWAP_BUFFERS, 1), VBLANK, ORDER(2, 0, 1)}})

#define BOX(from, size, seen) DO(BOX_TEST, HALVES(from, from), HALVES(from, size), HALVES(size, size)), STATUS(2, 2 * (seen))

RULES(test_tests, 0,
    {"POS_TEST sets the current vertex", {DO(POS_TEST, HALVES(2048, -3), 7), READS(POS_RESULT + 4, 4, -3), READS(POS_RESULT + 12, 4, ONE),
        BEGIN(TRIANGLES, SOLID), REPEAT(3, 1), DO(VTX_DIFF), SHOW, FRAME(X, 0, 0, 192)}},
    {"VEC_TEST spreads bit 12", {DO(MTX_MODE, 2), DO(MTX_MULT_3X3, 2 * ONE, 0, 0, 0, 4 * ONE, 0, 0, 0, ONE), DO(VEC_TEST, TENS(256, 256, -1)),
        READS(VEC_RESULT, 4, 0x2000F000), READS(VEC_RESULT + 4, 4, 0xFFF8)}},
    {"boxes inside, outside, across and around", {BOX(0, 100, 1), BOX(-9000, 100, 0), BOX(-5000, 5000, 1), BOX(-5000, 10000, 0)}})
/* clang-format on */

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_matrices), cmocka_unit_test(test_lighting), cmocka_unit_test(test_texture_coordinates),
        cmocka_unit_test(test_assembly), cmocka_unit_test(test_clipping), cmocka_unit_test(test_storing),
        cmocka_unit_test(test_sorting),  cmocka_unit_test(test_tests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
