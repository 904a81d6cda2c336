/* Even lists go to the upper screen and odd ones to the lower. Each is captured while it is shown, and the other engine
 * shows the capture in the next frame: from bank C as a bitmap background, and from bank D as sprites. */
#include "console.h"

enum { DISPCNT_B = 0x04001000, BG2CNT_B = 0x0400100C, BG2PA_B = 0x04001020, OAM_B = 0x07000400 };
enum { BANK_C = 2, BANK_D = 3, TO_ENGINE_B = 0x84 };

static void set_up_engine_b(void)
{
    IO16(BG2CNT_B) = 0x4084; /* a direct-colour bitmap of 256 x 256 */
    IO16(BG2PA_B) = IO16(BG2PA_B + 6) = 0x100;
    for (unsigned sprite = 0; sprite < 128; sprite++) { /* twelve bitmaps of 64 x 64, and the rest switched off */
        const unsigned x = sprite % 4, y = sprite / 4;
        IO16(OAM_B + 8 * sprite) = (uint16_t)(sprite < 12 ? 0x0C00 | 64 * y : 0x0200);
        IO16(OAM_B + 8 * sprite + 2) = (uint16_t)(0xC000 | 64 * x);
        IO16(OAM_B + 8 * sprite + 4) = (uint16_t)(0xF000 | (256 * y + 8 * x) % 1024);
    }
}

/* Even frames capture the 3D layer alone, and odd ones the whole screen. */
static void aim(bool upper)
{
    const uint32_t captured = upper ? BANK_C : BANK_D, shown = upper ? BANK_D : BANK_C;

    IO16(POWCNT1) = upper ? 0x820F : 0x020F;
    IO8(VRAMCNT_A + captured) = TO_CPU;
    IO8(VRAMCNT_A + shown) = TO_ENGINE_B;
    IO32(DISPCNT_B) = upper ? 0x11025 : 0x10405;
    IO32(DISPCAPCNT) = CAPTURE_SCREEN | (uint32_t)upper << 24 | captured << 16;
}

void run(void)
{
    set_up_engine_b();
    for (unsigned n = 0;; n++) {
        unsigned count;
        const uint32_t *list = pack_tiles(n, &count);

        start_dma(list, count, DMA_WHEN_FIFO_LOW);
        wait_for_line(192);
        aim(n % 2 == 0);
    }
}
