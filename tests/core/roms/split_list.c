/* List n stops after n of its words until the next frame has begun, so states are saved at every point of it: inside
 * matrices, strips and command words. It relies on a stack slot, a light and a material that were set only once. */
#include "console.h"

enum { PIXEL = 32 /* in x */ };

static uint32_t list[128];
static unsigned length;

static void add(uint32_t word) { list[length++] = word; }

/* The identity's first `columns` of each of `rows` rows, moved `right` pixels. */
static void add_matrix(unsigned rows, unsigned columns, uint32_t right)
{
    for (unsigned row = 0; row < rows; row++)
        for (unsigned column = 0; column < columns; column++)
            add(row == column ? ONE : row == 3 && column == 0 ? right * PIXEL : 0);
}

/* Of 32 pixels' height, and 16 across for each pair of vertices after the first. */
static void add_strip(uint32_t primitive, int top, int pairs)
{
    add(BEGIN_VTXS);
    add(primitive);
    for (int pair = 0; pair < pairs; pair++) {
        add(VTX_16 | VTX_XY << 8);
        add(corner_at(16 * pair, top));
        add(0);
        add(corner_at(16 * pair, top + 32));
    }
}

static void build_list(void)
{
    add(MTX_RESTORE | MTX_PUSH << 8 | MTX_MULT_4X3 << 16 | NORMAL << 24);
    add(7);
    add_matrix(4, 3, 20);
    add(three_tens(0, 0, 511));
    add_strip(TRIANGLE_STRIP, 16, 4);

    add(MTX_LOAD_4X4 | MTX_MULT_3X3 << 8 | MTX_TRANS << 16 | COLOR << 24);
    add_matrix(4, 4, 100);
    add_matrix(3, 3, 0);
    add(5 * PIXEL);
    add(0);
    add(0);
    add(RGB(0, 31, 0));
    add_strip(QUAD_STRIP, 64, 3);

    add(MTX_POP | MTX_SCALE << 8 | COLOR << 16);
    add(1);
    add(ONE / 2);
    add(ONE);
    add(ONE);
    add(RGB(0, 0, 31));
    add_strip(QUAD_STRIP, 112, 2);
    add(SWAP_BUFFERS);
    add(0);
}

void run(void)
{
    PORT(LIGHT_VECTOR) = three_tens(0, 0, -512);
    PORT(LIGHT_COLOR) = RGB(31, 31, 31);
    PORT(DIF_AMB) = RGB(31, 0, 0);
    PORT(SPE_EMI) = RGB(8, 0, 0) << 16; /* with the light, red saturates */
    PORT(POLYGON_ATTR) = ATTR_FRONT | attr_alpha(31) | 1;
    PORT(MTX_TRANS) = 10 * PIXEL;
    PORT(MTX_TRANS) = 0;
    PORT(MTX_TRANS) = 0;
    PORT(MTX_STORE) = 7;
    build_list();
    for (unsigned n = 0, cut = 0;; n++, cut = cut < length ? cut + 1 : 0) {
        for (unsigned at = 0; at <= length; at++) {
            if (at == cut)
                wait_for_line(10);
            if (at < length)
                IO32(GXFIFO) = list[at];
        }
        IO32(CLEAR_COLOR) = attr_alpha(31) | RGB(n, 4, 8);
        wait_for_line(200);
    }
}
