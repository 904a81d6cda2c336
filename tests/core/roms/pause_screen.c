/* Captures list 2, and from then on shows that at half brightness, as a bitmap background. The lists go on unseen. */
#include "console.h"

enum { PAUSED_LIST = 2, TO_BACKGROUNDS = 0x81 };

static void pause(void)
{
    IO8(VRAMCNT_A) = TO_BACKGROUNDS;
    IO32(DISPCNT) = 0x10405;
    IO16(BG0CNT + 4) = 0x4084; /* BG2: a direct-colour bitmap of 256 x 256 */
    IO16(BG2PA) = IO16(BG2PA + 6) = 0x100;
    IO16(BLDCNT) = 0xC4;
    IO16(BLDY) = 8;
}

void run(void)
{
    IO8(VRAMCNT_A) = TO_CPU;
    for (unsigned n = 0;; n++) {
        send_tiles_and_wedge(n);
        wait_for_line(192);
        if (n == PAUSED_LIST)
            IO32(DISPCAPCNT) = CAPTURE_SCREEN;
        else if (n == PAUSED_LIST + 1)
            pause();
    }
}
