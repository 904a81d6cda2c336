/* The game of docs/rom-hacking.md: a signpost, a windmill and a dialogue box. Its data comes by each way that a real
 * game's does. The sign is a file of the ROM, the cameras and the box's list lie in the program, the tower's colour is
 * a constant in the code, and the sails' matrix and list are made anew in each frame. */
#include "console.h"

enum { CARD_CONTROL = 0x040001A0, CARD_TRANSFER = 0x040001A4, CARD_COMMAND = 0x040001A8, CARD_DATA = 0x04100010 };
enum { HEADER = 0x027FFE00, FILE_BUFFER = 0x02100000, BANK_F = 0x06890000, BLOCK = 0x200 };

#define XY(x, y) ((uint32_t)(uint16_t)(int)((x)*ONE) | (uint32_t)(uint16_t)(int)((y)*ONE) << 16)
#define FOUR_CORNERS (VTX_XY * 0x01010101U)

/* 40 degrees from top to bottom. */
static const volatile int32_t projection[16] = {8440, 0, 0, 0, 0, 11254, 0, 0, 0, 0, -4361, -4096, 0, 0, -4229, 0};
static const volatile int32_t camera[12] = {4096, 0, 0, 0, 4034, 711, 0, -711, 4034, 0, -3000, -18000};

static const uint32_t box[] = {
    POLYGON_ATTR | TEXIMAGE_PARAM << 8 | BEGIN_VTXS << 16 | COLOR << 24,
    ATTR_FRONT | 31 << 16 | 5 << 24,
    0,
    QUADS,
    RGB(3, 4, 14),
    VTX_XZ,
    XY(0, -1),
    BEGIN_VTXS,
    QUADS,
    FOUR_CORNERS,
    XY(-0.9, -0.55),
    XY(-0.9, -0.9),
    XY(0.9, -0.9),
    XY(0.9, -0.55),
};

/* ---- The sign ---- */

static void read_card(uint32_t offset, uint32_t size)
{
    for (uint32_t done = 0; done < size; done += BLOCK) {
        IO16(CARD_CONTROL) = 0x8000;
        IO8(CARD_COMMAND) = 0xB7;
        for (unsigned i = 1; i < 8; i++)
            IO8(CARD_COMMAND + i) = (uint8_t)(i < 5 ? (offset + done) >> (32 - 8 * i) : 0);
        IO32(CARD_TRANSFER) = 0xA1586000;
        for (uint32_t at = 0; at < BLOCK; at += 4) {
            while (!(IO32(CARD_TRANSFER) >> 23 & 1))
                continue;
            IO32(FILE_BUFFER + done + at) = IO32(CARD_DATA);
        }
    }
}

static void copy_words(uint32_t to, uint32_t from, uint32_t bytes)
{
    for (uint32_t at = 0; at < bytes; at += 4)
        IO32(to + at) = IO32(from + at);
}

/* File 0 is village.nsbtx, whose first texture and first palette are the sign's. */
static void load_sign(void)
{
    read_card(IO32(HEADER + 0x48), BLOCK);
    read_card(IO32(FILE_BUFFER), IO32(FILE_BUFFER + 4) - IO32(FILE_BUFFER));

    const uint32_t block = FILE_BUFFER + IO32(FILE_BUFFER + 16);
    IO8(VRAMCNT_A) = IO8(VRAMCNT_A + 5) = TO_CPU;
    copy_words(BANK_A, block + IO32(block + 0x14), 8U * IO16(block + 0x0C));
    copy_words(BANK_F, block + IO32(block + 0x38), 8U * IO16(block + 0x30));
    IO8(VRAMCNT_A) = IO8(VRAMCNT_A + 5) = 0x83;
}

static void send_sign(void)
{
    PORT(TEXIMAGE_PARAM) = texture_image(FORMAT_PAL16, 4, 3) | TEXTURE_ZERO_CLEAR;
    PORT(COLOR) = RGB(31, 31, 31);
    for (int corner = 0; corner < 4; corner++) {
        const bool right = corner >= 2, low = corner == 1 || corner == 2;
        PORT(TEXCOORD) = two_halves(right * 128 * 16, low * 64 * 16);
        PORT(VTX_16) = two_halves((right ? 1 : -7) * ONE / 4, (low ? 1 : 5) * ONE / 4);
        PORT(VTX_16) = ONE / 4;
    }
    PORT(TEXIMAGE_PARAM) = 0;
}

/* ---- The rest ---- */

static void send_matrix(uint32_t mode, uint32_t code, const volatile int32_t *matrix, unsigned count)
{
    PORT(MTX_MODE) = mode;
    for (unsigned i = 0; i < count; i++)
        PORT(code) = (uint32_t)matrix[i];
}

static void send_list(const uint32_t *words, unsigned count)
{
    start_dma(words, count, DMA_WHEN_FIFO_LOW);
    while (dma_runs())
        continue;
}

static void send_ground_and_tower(void)
{
    PORT(POLYGON_ATTR) = ATTR_FRONT | ATTR_BACK | attr_alpha(31);
    PORT(VTX_XY) = 0; /* for the height of the vertices that follow */
    PORT(BEGIN_VTXS) = QUADS;
    for (int cell = 0; cell < 14 * 6; cell++) {
        const int x = cell % 14 - 7, z = cell / 14 - 3;
        PORT(COLOR) = (x + z) & 1 ? RGB(9, 21, 7) : RGB(13, 25, 9);
        for (int corner = 0; corner < 4; corner++)
            PORT(VTX_XZ) = two_halves((x + corner / 2) * ONE, (z + (corner == 1 || corner == 2)) * ONE);
    }
    PORT(COLOR) = RGB(24, 21, 17);
    PORT(VTX_16) = XY(1.2, 1.5);
    PORT(VTX_16) = (uint16_t)-ONE;
    PORT(VTX_XY) = XY(1.0, 0);
    PORT(VTX_XY) = XY(1.8, 0);
    PORT(VTX_XY) = XY(1.6, 1.5);
}

static void send_sails(void)
{
    static int32_t cosine = ONE * 16, sine;
    static volatile uint32_t list[16];

    cosine -= sine / 64;
    sine += cosine / 64;
    PORT(MTX_TRANS) = 14 * ONE / 10;
    PORT(MTX_TRANS) = 14 * ONE / 10;
    PORT(MTX_TRANS) = 0;
    for (unsigned i = 0; i < 9; i++)
        PORT(MTX_MULT_3X3) = (uint32_t)(i == 0 || i == 4 ? cosine / 16
                                        : i == 1         ? sine / 16
                                        : i == 3         ? -sine / 16
                                        : i == 8         ? ONE
                                                         : 0);

    list[0] = COLOR | VTX_XZ << 8 | BEGIN_VTXS << 16;
    list[1] = RGB(27, 6, 5);
    list[2] = XY(0, -0.9);
    list[3] = QUADS;
    for (unsigned sail = 0; sail < 2; sail++) {
        list[4 + 5 * sail] = FOUR_CORNERS;
        for (int corner = 0; corner < 4; corner++) {
            const int along = (corner >= 2 ? 7 : -7) * ONE / 10,
                      across = (corner == 1 || corner == 2 ? 1 : -1) * ONE / 12;
            list[5 + 5 * sail + (unsigned)corner] = sail ? two_halves(along, across) : two_halves(across, along);
        }
    }
    send_list((const uint32_t *)list, 14);
}

void run(void)
{
    load_sign();
    IO16(DISP3DCNT) = DISP_TEXTURES | DISP_BLENDING;
    IO32(CLEAR_COLOR) = attr_alpha(31) | RGB(17, 24, 31);
    for (;;) {
        send_matrix(MATRIX_PROJECTION, MTX_LOAD_4X4, projection, 16);
        send_matrix(MATRIX_POSITION_AND_VECTOR, MTX_LOAD_4X3, camera, 12);
        send_ground_and_tower();
        send_sign();
        send_sails();
        for (uint32_t mode = 0; mode <= MATRIX_POSITION; mode++) {
            PORT(MTX_MODE) = mode;
            PORT(MTX_IDENTITY) = 0;
        }
        send_list(box, sizeof box / sizeof *box);
        PORT(SWAP_BUFFERS) = 0;
        wait_for_line(192);
    }
}
