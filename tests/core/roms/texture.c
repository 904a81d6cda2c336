/* A texture of 32 x 32 texels and 256 colours, repeated over a rectangle. Each vertical blank maps its banks to the
 * CPU, uploads a new row of texels and a new palette, and maps them back. */
#include "console.h"

enum { BANK_B = 0x06820000, BANK_F = 0x06890000, TO_SLOT_1 = 0x8B, SIDE = 32 };

static void upload_row(unsigned t, unsigned value)
{
    for (unsigned s = 0; s < SIDE; s += 2)
        IO16(BANK_B + SIDE * t + s) = (uint16_t)((s + value) % 32 | (s + 1 + value) % 32 << 8);
}

static void upload(unsigned n)
{
    IO8(VRAMCNT_A + 1) = IO8(VRAMCNT_A + 5) = TO_CPU;
    for (unsigned t = 0; t < SIDE && n == 0; t++)
        upload_row(t, 0);
    upload_row(n % SIDE, n);
    for (unsigned index = 0; index < 32; index++)
        IO16(BANK_F + 2 * index) = (uint16_t)RGB(index, n, 31 - index);
    IO8(VRAMCNT_A + 1) = IO8(VRAMCNT_A + 5) = TO_SLOT_1;
}

/* Half a texel in, so that no rounding can matter. */
static void send_corner(int x, int y)
{
    PORT(TEXCOORD) = two_halves(16 * x + 8, 16 * y + 8);
    PORT(VTX_XY) = corner_at(64 + x, 48 + y);
}

void run(void)
{
    IO16(DISP3DCNT) = DISP_TEXTURES;
    PORT(TEXIMAGE_PARAM) = texture_image(FORMAT_PAL256, 2, 2) | TEXTURE_REPEAT | 0x20000 / 8;
    PORT(PLTT_BASE) = 0x4000 / 16;
    PORT(COLOR) = RGB(31, 31, 31);
    for (unsigned n = 0;; n++) {
        PORT(BEGIN_VTXS) = QUADS;
        send_corner(0, 0);
        send_corner(0, 96);
        send_corner(128, 96);
        send_corner(128, 0);
        PORT(SWAP_BUFFERS) = 0;
        wait_for_line(192);
        upload(n);
    }
}
