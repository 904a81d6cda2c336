/* Draws no 3D. Its lower screen's backdrop shows the buttons that the ARM9 can read: a bit for each, red lowest. */
#include "console.h"

enum { KEYINPUT = 0x04000130, DISPCNT_B = 0x04001000, BACKDROP_B = 0x05000400 };

void run(void)
{
    IO32(DISPCNT) = IO32(DISPCNT_B) = 0x10000;
    for (;;)
        IO16(BACKDROP_B) = ~IO16(KEYINPUT) & 0x3FF;
}
