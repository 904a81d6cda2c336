/* The CPU writes every command itself, to the ports and to GXFIFO in turn, and reads results back at every width. */
#include "console.h"

enum { RAM_COUNT = 0x04000604, POS_RESULT = 0x04000620 };

static void send_tile(unsigned number, unsigned n)
{
    PORT(COLOR) = tile_color(number, n);
    if (number % 2)
        IO32(GXFIFO) = VTX_XY * 0x01010101U;
    for (unsigned corner = 0; corner < 4; corner++)
        IO32(number % 2 ? GXFIFO + 4 * corner : GXFIFO + 4 * VTX_XY) = tile_corner(number, corner);
}

void run(void)
{
    for (unsigned n = 0;; n++) {
        PORT(BEGIN_VTXS) = QUADS;
        for (unsigned number = 0; number < TILES; number++)
            send_tile(number, n);
        PORT(POS_TEST) = n & 0xFFF;
        PORT(POS_TEST) = 0;
        while (IO8(GXSTAT + 3) & ENGINE_BUSY >> 24)
            continue;
        if (IO16(RAM_COUNT) != TILES || IO16(RAM_COUNT + 2) != 4 * TILES || IO32(POS_RESULT) != (n & 0xFFF))
            fail();
        PORT(SWAP_BUFFERS) = 0;
        wait_for_line(192);
    }
}
