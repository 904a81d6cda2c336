#include "console.h"

void fail(void) { IO32(DISPCNT) = 0; /* a white screen */ }

void wait_for_line(unsigned line)
{
    while (IO16(VCOUNT) == line)
        continue;
    while (IO16(VCOUNT) != line)
        continue;
}

/* The viewport takes x from -1 to 1 onto 256 columns and y from 1 to -1 onto 192 rows, and rounds down. */
uint32_t corner_at(int x, int y)
{
    return two_halves(32 * x - ONE, ONE - (int32_t)((unsigned)y * 43691 + 1023) / 1024);
}

uint32_t tile_color(unsigned number, unsigned n) { return RGB(number + n, number / 8 + 3 * n, 31 - number / 16); }

/* 14 x 14 pixels in a cell of 16 x 16, anticlockwise from the top left. */
uint32_t tile_corner(unsigned number, unsigned corner)
{
    return corner_at((int)(number % TILE_COLUMNS * 16 + (corner >= 2 ? 15 : 1)),
                     (int)(number / TILE_COLUMNS * 16 + (corner == 1 || corner == 2 ? 15 : 1)));
}

const uint32_t *pack_tiles(unsigned n, unsigned *word_count)
{
    static uint32_t lists[2][7 * TILES + 4];
    uint32_t *list = lists[n % 2], *at = list;

    *at++ = BEGIN_VTXS;
    *at++ = QUADS;
    for (unsigned number = 0; number < TILES; number++) {
        *at++ = COLOR;
        *at++ = tile_color(number, n);
        *at++ = VTX_XY * 0x01010101U;
        for (unsigned corner = 0; corner < 4; corner++)
            *at++ = tile_corner(number, corner);
    }
    *at++ = SWAP_BUFFERS;
    *at++ = 0;
    *word_count = (unsigned)(at - list);
    return list;
}

/* Enabled, of words, to a fixed address. */
void start_dma(const uint32_t *words, unsigned count, unsigned mode)
{
    IO32(DMA0_SOURCE) = (uint32_t)(uintptr_t)words;
    IO32(DMA0_TARGET) = GXFIFO;
    IO32(DMA0_CONTROL) = 0x84400000 | mode << 27 | count;
}

void send_tiles_and_wedge(unsigned n)
{
    unsigned count;
    const uint32_t *list = pack_tiles(n, &count);

    PORT(BEGIN_VTXS) = TRIANGLES;
    PORT(COLOR) = RGB(31, 31, 31);
    PORT(VTX_16) = corner_at(0, 178);
    PORT(VTX_16) = (uint16_t)(-ONE / 2);
    PORT(VTX_XY) = corner_at(0, 190);
    PORT(VTX_XY) = corner_at(256, 190);
    PORT(VTX_XZ) = 0; /* back to the tiles' depth */
    start_dma(list, count, DMA_WHEN_FIFO_LOW);
}

bool dma_runs(void) { return IO32(DMA0_CONTROL) >> 31; }

/* start.s calls it. */
void boot(void)
{
    IO16(POWCNT1) = 0x820F;
    IO32(DISPCNT) = 0x10108;
    IO16(BACKDROP) = RGB(20, 0, 20);
    IO32(CLEAR_COLOR) = attr_alpha(31) | RGB(2, 4, 8);
    IO16(CLEAR_DEPTH) = 0x7FFF;
    for (uint32_t mode = 0; mode <= MATRIX_POSITION_AND_VECTOR; mode++) {
        PORT(MTX_MODE) = mode;
        PORT(MTX_IDENTITY) = 0;
    }
    PORT(VIEWPORT) = FULL_VIEWPORT;
    PORT(POLYGON_ATTR) = ATTR_FRONT | attr_alpha(31);
    run();
}
