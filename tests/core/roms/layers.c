/* Translucent 3D among every kind of 2D layer, with new priorities, windows, mosaic and effects in each frame. It has
 * no picture of its own to match: it is for comparing compositors. So it keeps to where DeSmuME's follows the
 * hardware's documents (docs/core.md): one second target, which is no first one, and with windows, a fade of every
 * layer over a backdrop that it cannot change. */
#include "console.h"

enum { WIN0H = 0x04000040, MOSAIC = 0x0400004C, BLDALPHA = 0x04000052, MASTER_BRIGHT = 0x0400006C };
enum { BACKGROUNDS = 0x06000000, SPRITES = 0x06400000, OAM = 0x07000000 };

static uint16_t next_random(void)
{
    static uint32_t state;

    state = state * 1664525 + 1013904223;
    return (uint16_t)(state >> 16);
}

/* Half of the words are 0, which is transparent in every format. */
static void fill(uint32_t address, uint32_t bytes)
{
    for (uint32_t at = 0; at < bytes; at += 4)
        IO32(address + at) = next_random() & 1 ? next_random() * 0x10003U : 0;
}

static void choose_sprites(void)
{
    for (unsigned k = 0; k < 128; k++) {
        const uint16_t first = next_random() & 0x7DFF;
        const bool turns = first & 0x100 && !(first & 0x800); /* DeSmuME has its own ideas of the other two modes */

        IO16(OAM + 8 * k) = (uint16_t)(k >= 40 ? 0x200 : turns ? first : first & ~0x100);
        IO16(OAM + 8 * k + 2) = next_random();
        IO16(OAM + 8 * k + 4) = next_random() & 0xFCFF;
        IO16(OAM + 8 * k + 6) = (uint16_t)(next_random() % 512 - 256);
    }
}

static void choose_effects(bool has_windows)
{
    const unsigned mode = next_random() % 4, second = 1U << next_random() % 7 & 63;

    IO16(BACKDROP) = has_windows && mode >= 2 ? (uint16_t)(mode == 2 ? 0x7FFF : 0) : next_random();
    if (has_windows && mode >= 2)
        IO16(BLDCNT) = (uint16_t)(mode << 6 | 63);
    else
        IO16(BLDCNT) = (uint16_t)(mode << 6 | second << 8 | (next_random() & 63 & ~second));
    IO16(BLDALPHA) = next_random();
    IO16(BLDY) = next_random() % 20;
    IO16(MASTER_BRIGHT) = next_random() % 4 ? 0 : next_random() & 0xC00F;
}

/* BG1 is tiles, BG2 turns in either of two ways, and BG3 is any extended kind. */
static void choose_layers(void)
{
    const uint32_t windows = next_random() & 1 ? next_random() & 0xE000 : 0;

    const uint32_t mode = 4 + (next_random() & 1), layers = next_random(), more_layers = next_random();
    IO32(DISPCNT) = 0x10018 | mode | ((layers | more_layers) & 0x1F60) | windows;
    for (unsigned k = 0; k < 4; k++) {
        IO16(BG0CNT + 2 * k) = next_random() & 0x63C7;
        IO32(BG0HOFS + 4 * k) = next_random() % 4 ? 0 : next_random() * 0x10001U;
    }
    for (unsigned k = 0; k < 8; k++)
        IO16(BG2PA + 16 * (k / 4) + 2 * (k % 4)) = (uint16_t)((k % 4 % 3 ? 0 : 256) + next_random() % 128 - 64);
    for (unsigned k = 0; k < 6; k++)
        IO16(WIN0H + 2 * k) = next_random();
    IO16(MOSAIC) = next_random() % 4 ? 0 : next_random() & 0x3333;
    choose_effects(windows != 0);
}

static void send_stripes(unsigned n)
{
    for (unsigned k = 0; k < 8; k++) {
        PORT(POLYGON_ATTR) = ATTR_FRONT | attr_alpha(3 + 4 * k);
        PORT(BEGIN_VTXS) = TRIANGLES;
        for (unsigned corner = 0; corner < 3; corner++) {
            PORT(COLOR) = next_random();
            PORT(VTX_XY) = corner_at((int)(32 * k + (corner == 2 ? 32 : 0)), corner ? 192 : (int)(n % 32));
        }
    }
    PORT(SWAP_BUFFERS) = 0;
}

void run(void)
{
    IO8(VRAMCNT_A) = 0x81;
    IO8(VRAMCNT_A + 1) = 0x82;
    IO32(CLEAR_COLOR) = 0;
    IO16(DISP3DCNT) = 8; /* alpha blending */
    fill(BACKGROUNDS, 0x10000);
    fill(SPRITES, 0x10000);
    for (uint32_t at = 0; at < 1024; at += 2)
        IO16(BACKDROP + at) = next_random();
    for (unsigned n = 0;; n++) {
        send_stripes(n);
        wait_for_line(192);
        choose_layers();
        choose_sprites();
    }
}
