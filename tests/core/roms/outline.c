/* A white rectangle whose edges are marked in red. */
#include "console.h"

void run(void)
{
    IO16(DISP3DCNT) = DISP_EDGE_MARKING;
    IO16(EDGE_COLOR) = RGB(31, 0, 0);
    PORT(POLYGON_ATTR) = ATTR_FRONT | ATTR_BACK | attr_alpha(31) | attr_id(1);
    PORT(COLOR) = RGB(31, 31, 31);
    for (;;) {
        PORT(BEGIN_VTXS) = QUADS;
        PORT(VTX_XY) = corner_at(64, 48);
        PORT(VTX_XY) = corner_at(64, 144);
        PORT(VTX_XY) = corner_at(192, 144);
        PORT(VTX_XY) = corner_at(192, 48);
        PORT(SWAP_BUFFERS) = 0;
        wait_for_line(192);
    }
}
