/* BG1 lies over the tiles, and changes every four lists. It is a white bar with a dot below it, and then all white. */
#include "console.h"

enum { TILE_DATA = 0x06000000, MAP = 0x06000800 };

void run(void)
{
    IO8(VRAMCNT_A) = 0x81;
    IO32(DISPCNT) = 0x10308;
    IO16(BG0CNT) = 1;
    IO16(BG0CNT + 2) = 1 << 8;
    IO16(BACKDROP + 2) = RGB(31, 31, 31);
    for (unsigned row = 0; row < 8; row++)
        IO32(TILE_DATA + 32 + 4 * row) = 0x11111111;
    for (unsigned n = 0;; n++) {
        send_tiles_and_wedge(n);
        wait_for_line(192);
        for (unsigned cell = 0; cell < 32 * 24; cell++)
            IO16(MAP + 2 * cell) = n & 4 || cell < 32 || cell == 32 * 10;
    }
}
