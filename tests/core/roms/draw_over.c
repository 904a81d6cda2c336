/* Captures list 0, shows bank A, and draws on it. Before the frame of list n it adds a line, in the negative of a pixel
 * that it reads back: by halfwords, by words and by DMA in turn. It also writes the wedge's left half over itself. */
#include "console.h"

static uint32_t pixel_at(unsigned x, unsigned y) { return BANK_A + 2 * (256 * y + x); }

static void draw_line(unsigned n)
{
    static uint32_t colors;
    const uint32_t start = pixel_at(32, 8 + 4 * (n % 32));

    colors = (IO16(pixel_at(4 + 16 * (n % 16), 4)) ^ 0x7FFFU) * 0x10001;
    for (unsigned x = 0; x < 64 && n % 3 == 0; x++)
        IO16(start + 2 * x) = (uint16_t)colors;
    for (unsigned x = 0; x < 64 && n % 3 == 1; x += 2)
        IO32(start + 2 * x) = colors;
    if (n % 3 == 2) {
        IO32(DMA0_SOURCE + 12) = (uint32_t)(uintptr_t)&colors;
        IO32(DMA0_TARGET + 12) = start;
        IO32(DMA0_CONTROL + 12) = 0x85000000 | 32; /* of words, from a fixed address */
    }
}

void run(void)
{
    IO8(VRAMCNT_A) = TO_CPU;
    send_tiles_and_wedge(0);
    wait_for_line(192);
    IO32(DISPCAPCNT) = CAPTURE_SCREEN;
    wait_for_line(192);
    IO32(DISPCNT) = 0x20000;
    for (unsigned y = 176; y < 192; y++)
        for (unsigned x = 0; x < 128; x++)
            IO16(pixel_at(x, y)) = IO16(pixel_at(x, y));
    for (unsigned n = 1;; n++) {
        draw_line(n);
        wait_for_line(192);
    }
}
