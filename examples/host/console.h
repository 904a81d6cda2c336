/* The rest of a very small emulator: a scheduler, the interrupt flags, one DMA channel, VRAM and the screen. */
#ifndef HOST_CONSOLE_H
#define HOST_CONSOLE_H

#include "banks.h"
#include "game.h"
#include "gpu3d.h"

enum {
    REG_BG0HOFS = 0x04000010,
    REG_DISP3DCNT = 0x04000060,
    REG_IF = 0x04000214,
    REG_VRAMCNT = 0x04000240, /* a byte for each bank */
    REG_POWCNT1 = 0x04000304,
    REG_3D_FIRST = 0x04000320,
    REG_GXSTAT = 0x04000600,
    REG_3D_END = 0x040006A4
};

static inline bool console_is_3d_register(uint32_t address)
{
    return address - REG_DISP3DCNT < 4 || (address >= REG_3D_FIRST && address < REG_3D_END);
}

enum { IRQ_VBLANK = 1 << 0, IRQ_GXFIFO = 1 << 21 };

/* All that a snapshot holds besides the geometry engine. */
typedef struct machine {
    uint64_t now, next_line_at;
    unsigned line;
    uint64_t bus_free_at; /* when the CPU or the DMA channel can act again */
    uint32_t requests;    /* IF */
    uint32_t awaited;     /* the CPU sleeps until one of these is requested; 0 while it runs */
    uint32_t scroll;
    struct {
        const uint32_t *source;
        size_t words_left, burst_left;
    } dma;
    banks vram;
    game game;
} machine;

typedef struct console {
    machine state;
    gpu3d gpu;
    uint32_t screen[DS3D_HEIGHT][DS3D_WIDTH];
    uint64_t bursts, stalls, interrupts; /* counted for the summary */
} console;

/* Runs until a line next starts, and does what is due then. */
void console_run_to_line(console *self, unsigned line);

/* Hands the renderer the frame that the engine has latched. */
void console_start_rendering(console *self);

/* What the CPU can do. An access takes time, and a DMA transfer keeps the CPU off the bus until it is over. */
uint32_t console_read(console *self, uint32_t address, unsigned width);
void console_write(console *self, uint32_t address, unsigned width, uint32_t value);
void console_start_dma(console *self, const uint32_t *words, size_t count);

#endif
