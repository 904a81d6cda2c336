/* What the test ROMs share. Each is the ARM9's whole program, and needs no SDK and no BIOS file.
 *
 * A ROM sends its list n so that frame n + 1 shows it. ../pictures.py says what that must look like. A ROM that finds
 * the console misbehaving calls fail(), after which no picture is right. */
#ifndef ROMS_CONSOLE_H
#define ROMS_CONSOLE_H

#include <stdbool.h>
#include <stdint.h>

#include "../../support/hardware.h"

/* NOLINTBEGIN(performance-no-int-to-ptr): hardware lies at fixed addresses */
#define IO8(address) (*(volatile uint8_t *)(uintptr_t)(address))
#define IO16(address) (*(volatile uint16_t *)(uintptr_t)(address))
#define IO32(address) (*(volatile uint32_t *)(uintptr_t)(address))
/* NOLINTEND(performance-no-int-to-ptr) */

#define PORT(code) IO32(GXFIFO + 4 * (code))
#define RGB(red, green, blue) ((uint32_t)(((red)&31) | ((green)&31) << 5 | ((blue)&31) << 10))

enum {
    DISPCNT = 0x04000000,
    VCOUNT = 0x04000006,
    BG0CNT = 0x04000008,
    BG0HOFS = 0x04000010,
    BG2PA = 0x04000020,
    BLDCNT = 0x04000050,
    BLDY = 0x04000054,
    DISPCAPCNT = 0x04000064,
    DMA0_SOURCE = 0x040000B0,
    DMA0_TARGET = 0x040000B4,
    DMA0_CONTROL = 0x040000B8,
    VRAMCNT_A = 0x04000240,
    POWCNT1 = 0x04000304,
    BACKDROP = 0x05000000,
    BANK_A = 0x06800000
};

/* A value of VRAMCNT, and one of DISPCAPCNT that takes the whole screen to bank A. */
enum { TO_CPU = 0x80 };
#define CAPTURE_SCREEN 0x80300000U

enum { FIFO_FULL = 1 << 24, FIFO_LOW = 1 << 25, ENGINE_BUSY = 1 << 27 };
enum { DMA_AT_ONCE = 0, DMA_WHEN_FIFO_LOW = 7 };
enum { TILE_COLUMNS = 16, TILE_ROWS = 12, TILES = TILE_COLUMNS * TILE_ROWS };

/* Each ROM defines it. The 3D layer is on the upper screen by then, and its matrices are the identity. */
void run(void);

void fail(void);
void wait_for_line(unsigned line);

/* VTX_XY's parameter for a pixel's top left corner. */
uint32_t corner_at(int x, int y);

/* Of tile `number` in list `n`. */
uint32_t tile_color(unsigned number, unsigned n);
uint32_t tile_corner(unsigned number, unsigned corner);

/* Returns all tiles as packed commands, with SWAP_BUFFERS last. They last until the call after the next. */
const uint32_t *pack_tiles(unsigned n, unsigned *word_count);

/* Sends those, and in the last row of tiles a white wedge, whose slope shows whether a picture is enlarged. */
void send_tiles_and_wedge(unsigned n);

void start_dma(const uint32_t *words, unsigned count, unsigned mode);
bool dma_runs(void);

#endif
