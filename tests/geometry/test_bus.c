/* The rules of registers.md. */
#include "rig.h"

/* clang-format off */
RULES(test_registers, 0,
    {"reset values", {READS(GXSTAT, 4, 0x06000000), READS(0x04000320, 1, 63), READS(CLIPMTX_RESULT + 20, 4, ONE),
        READS(VECMTX_RESULT + 16, 4, ONE), FRAME(FRAME_CLEAR_COLOR, 0, 0, 0x3F000000), FRAME(FRAME_CLEAR_DEPTH, 0, 0, 0x7FFF)}},
    {"narrow reads", {READS(GXSTAT + 3, 1, 6), READS(GXSTAT + 2, 2, 0x600), READS(CLIPMTX_RESULT + 1, 1, 0x10)}},
    {"odd widths and alignments read 0", {READS(GXSTAT, 3, 0), READS(GXSTAT, 8, 0), READS(GXSTAT + 3, 2, 0), READS(GXSTAT + 2, 4, 0)}},
    {"write-only and unlisted addresses read 0", {READS(CLEAR_COLOR, 4, 0), READS(REGISTERS_END, 4, 0), READS(0x600, 4, 0)}},
    {"DISP3DCNT keeps its settings only", {WRITE(DISP3DCNT, 4, -1), READS(DISP3DCNT, 4, 0x4FFF),
        WRITE(DISP3DCNT + 1, 1, 1), READS(DISP3DCNT, 2, 0x01FF)}},
    {"narrow writes change their own bytes", {WRITE(CLEAR_COLOR + 1, 1, 0x1234), WRITE(TOON_TABLE + 62, 2, -1),
        WRITE(FOG_TABLE + 5, 1, 0xFF), VBLANK, FRAME(FRAME_CLEAR_COLOR, 0, 0, 0x3F003400), FRAME(FRAME_TOON, 31, 0, 0x7FFF),
        FRAME(FRAME_TOON, 30, 0, 0), FRAME(FRAME_FOG, 5, 0, 127), FRAME(FRAME_FOG, 4, 0, 0)}},
    {"a wide write covers the neighbour, and waits for the vblank", {WRITE(CLEAR_DEPTH, 4, 0xABCD8001),
        FRAME(FRAME_CLEAR_DEPTH, 0, 0, 0x7FFF), VBLANK, FRAME(FRAME_CLEAR_DEPTH, 0, 0, 0xABCD0001)}},
    {"the alpha reference needs its switch", {WRITE(ALPHA_TEST_REF, 1, 9), VBLANK, FRAME(FRAME_ALPHA_REF, 0, 0, 0),
        WRITE(DISP3DCNT, 2, DISP_ALPHA_TEST), VBLANK, FRAME(FRAME_ALPHA_REF, 0, 0, 9)}},
    {"ports take only words", {WRITE(GXFIFO + 4 * SWAP_BUFFERS, 2, 0), WRITE(GXFIFO + 4 * SWAP_BUFFERS + 1, 4, 0), STATUS(BUSY, 0)}},
    {"interrupt conditions", {SIGNALS(DS3D_DMA), WRITE(GXSTAT + 3, 1, 0x40), SIGNALS(DS3D_DMA | DS3D_IRQ),
        WRITE(GXSTAT, 2, 0), SIGNALS(DS3D_DMA | DS3D_IRQ), WRITE(GXSTAT, 4, 0xC0000000), SIGNALS(DS3D_DMA)}})

RULES(test_power, 0,
    {"geometry off ignores writes", {POWER(4), DO(SWAP_BUFFERS), WRITE(GXSTAT, 4, 1 << 30), WRITE(DISP3DCNT, 2, 1),
        READS(GXSTAT, 4, 0x06000000), READS(DISP3DCNT, 2, 1)}},
    {"geometry off keeps a swap waiting", {DO(SWAP_BUFFERS), POWER(4), VBLANK, STATUS(BUSY, BUSY), POWER(12), VBLANK, STATUS(BUSY, 0)}},
    {"rendering off resets only the renderer's copy", {WRITE(CLEAR_COLOR, 4, 5), BEGIN(TRIANGLES, SOLID), FRONT_TRIANGLE, SHOW,
        POWER(8), FRAME(POLYGONS, 0, 0, 0), FRAME(FRAME_CLEAR_COLOR, 0, 0, 0x3F000000), WRITE(CLEAR_COLOR, 4, 6),
        POWER(12), VBLANK, FRAME(FRAME_CLEAR_COLOR, 0, 0, 5)}},
    {"rendering off loses a swapped list", {POWER(8), BEGIN(TRIANGLES, SOLID), FRONT_TRIANGLE, SHOW, COUNTS(0, 0),
        POWER(12), VBLANK, FRAME(POLYGONS, 0, 0, 0)}})

RULES(test_queue, 0,
    {"codes wait for earlier parameters", {PACKED(0x00111510), STATUS(0x1F00, 0), PACKED(2), STATUS(0x1F00, 0x100)}},
    {"zero codes are skipped, and invalid ones take no word", {PACKED(0x1100FF00), STATUS(1 << 13, 1 << 13)}},
    {"a zero word is one entry", {DO(SWAP_BUFFERS), REPEAT(5, 1), PACKED(0), STATUS(FIFO_LEVEL, 1 << 16)}},
    {"ports do not disturb an open word", {PACKED(POS_TEST), PACKED(7), DO(MTX_MODE, 1), STATUS(TEST_BUSY | BUSY, TEST_BUSY),
        PACKED(9), READS(POS_RESULT + 8, 4, 9), STATUS(TEST_BUSY, 0)}},
    {"abandoned words go to the next long command", {PORT(MTX_TRANS, 5), PORT(POS_TEST, 6), READS(POS_RESULT, 4, 5),
        READS(POS_RESULT + 8, 4, 6)}},
    {"260 entries fit", {DO(SWAP_BUFFERS), REPEAT(131, 1), DO(END_VTXS), SIGNALS(DS3D_DMA), DO(END_VTXS), SIGNALS(0),
        REPEAT(128, 1), DO(END_VTXS), SIGNALS(0), STATUS(FIFO_LEVEL, 256 << 16), DO(MTX_PUSH), SIGNALS(DS3D_STALL),
        STATUS(STACK_BUSY | FIFO_LEVEL, 256 << 16), VBLANK, SIGNALS(DS3D_DMA), STATUS(1 << 13, 1 << 13)}},
    {"the 325th entry is lost", {DO(SWAP_BUFFERS), REPEAT(323, 1), DO(END_VTXS), DO(VEC_TEST, 1), DO(VEC_TEST, 2),
        STATUS(TEST_BUSY, 0), VBLANK, READS(VEC_RESULT, 2, 8)}},
    {"a second swap waits for its own vblank", {DO(SWAP_BUFFERS), DO(SWAP_BUFFERS), DO(MTX_PUSH), VBLANK,
        STATUS(BUSY | STACK_BUSY, BUSY | STACK_BUSY), VBLANK, STATUS(BUSY | STACK_BUSY, 0)}})

#define BUSY_FOR(cycles) TICK((cycles) - 1), STATUS(BUSY, BUSY), TICK(1), STATUS(BUSY, 0)

RULES(test_timing, DS3D_TIMED,
    {"MTX_IDENTITY", {DO(MTX_IDENTITY), BUSY_FOR(19)}},
    {"a product in mode 2", {DO(MTX_MODE, 2), DO(MTX_MULT_3X3), BUSY_FOR(1 + 65)}},
    {"BOX_TEST", {DO(BOX_TEST), TICK(256), STATUS(TEST_BUSY, TEST_BUSY), TICK(1), STATUS(TEST_BUSY, 0)}},
    {"a box outside", {DO(BOX_TEST, 0x2000, HALVES(0, 1024), HALVES(1024, 1024)), BUSY_FOR(103)}},
    {"a box with one face inside and four cut", {DO(BOX_TEST, 0xE00, HALVES(0, 1024), HALVES(1024, 1024)), BUSY_FOR(103 + (77 + 4 * 293) / 3)}},
    {"a box with three cut and three outside", {BEGIN(TRIANGLES, 1 << 12), TICK(3), DO(BOX_TEST, 0, HALVES(0, 8192), HALVES(8192, 8192)), BUSY_FOR(103 + 293)}},
    {"a clipped triangle's setup", {BEGIN(TRIANGLES, SOLID), TICK(3), VERTEX(0, 0, 0), VERTEX(8192, 0, 0), VERTEX(0, 2048, 0),
        BUSY_FOR(5 + 5 + 2 + 16 + 8 * 4 + 24 * 2)}},
    {"it has no open slot", {BEGIN(TRIANGLES, SOLID), TICK(3), VERTEX(8192, 0, 0), VERTEX(8192, 2048, 0), VERTEX(0, 0, 0), DO(VTX_10),
        BUSY_FOR(5 + 5 + 2 + 16 + 8 * 3 + 24 * 2 + 1 + 7)}},
    {"MTX_PUSH", {DO(MTX_PUSH), TICK(16), STATUS(STACK_BUSY, STACK_BUSY), TICK(1), STATUS(STACK_BUSY, 0)}},
    {"the vertex delay", {DO(VTX_10), BUSY_FOR(1 + 7)}},
    {"the lighting delay", {DO(NORMAL), BUSY_FOR(2 + 7)}},
    {"a plain command pays the lighting delay", {DO(NORMAL), DO(TEXCOORD), BUSY_FOR(2 + 8)}},
    {"a late command waits for the vertex", {DO(VTX_10), DO(LIGHT_COLOR), BUSY_FOR(4 + 5 + 1)}},
    {"a triangle's setup", {BEGIN(TRIANGLES, SOLID), TICK(3), FRONT_TRIANGLE, BUSY_FOR(5 + 5 + 2 + 26)}},
    {"a swap stops the clock", {DO(SWAP_BUFFERS), TICK(1000), NEXT_EVENT(DS3D_NEVER), VBLANK, BUSY_FOR(392)}},
    {"so does the power bit", {DO(MTX_IDENTITY), POWER(4), TICK(1000), POWER(12), BUSY_FOR(19)}},
    {"refills move two entries", {DO(MTX_IDENTITY), REPEAT(8, 1), DO(TEXCOORD), TICK(19), STATUS(FIFO_LEVEL, 4 << 16),
        TICK(1), STATUS(FIFO_LEVEL, 2 << 16)}},
    {"the DMA request returns", {DO(MTX_IDENTITY), REPEAT(132, 1), DO(TEXCOORD), NEXT_EVENT(20), TICK(19), SIGNALS(0),
        TICK(1), SIGNALS(DS3D_DMA), NEXT_EVENT(DS3D_NEVER)}},
    {"any count is valid", {DO(MTX_IDENTITY), TICK(UINT32_MAX), TICK(UINT32_MAX), DO(MTX_IDENTITY), BUSY_FOR(19)}})
/* clang-format on */

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_registers),
        cmocka_unit_test(test_power),
        cmocka_unit_test(test_queue),
        cmocka_unit_test(test_timing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
