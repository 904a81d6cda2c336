/* Shows bank A, and in every frame captures to it a quarter of the new picture and three quarters of the old. */
#include "console.h"

void run(void)
{
    IO8(VRAMCNT_A) = TO_CPU;
    IO32(DISPCNT) = 0x20108;
    for (unsigned n = 0;; n++) {
        send_tiles_and_wedge(n);
        wait_for_line(192);
        IO32(DISPCAPCNT) = CAPTURE_SCREEN | 2 << 29 | 12 << 8 | 4;
    }
}
