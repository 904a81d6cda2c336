/* Draws the toon scene's dialogue box, and makes its texture. */
#include "dialogue.h"

#include "shapes.h"

enum { ADDRESS = 0x1000, PALETTE = 0x200, STRIDE = 128, WIDTH = 112, HEIGHT = 20, ZOOM = 2 };
enum { CLEAR, PAPER, BORDER, LETTER };

/* Three by five texels: an octal digit for each row, from the top. */
static unsigned glyph(char character)
{
    static const uint16_t letters[26] = {025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227,
                                         011152, 055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655,
                                         034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247};

    if (character >= 'A' && character <= 'Z')
        return letters[character - 'A'];
    return character == '!' ? 022202 : character == '.' ? 000002 : 0;
}

static void print_line(uint8_t *texels, int top, const char *text)
{
    for (int left = 6; *text && left + 6 < WIDTH; text++, left += 4)
        for (int bit = 0; bit < 15; bit++)
            if (glyph(*text) >> (14 - bit) & 1)
                texels[(top + bit / 3) * STRIDE + left + bit % 3] = LETTER;
}

void upload_dialogue(const scene_host *host, const char *first_line, const char *second_line)
{
    static const uint16_t palette[] = {0, RGB(3, 4, 12), RGB(31, 26, 12), WHITE};
    uint8_t texels[STRIDE * HEIGHT] = {CLEAR};

    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const int sides = (x == 0 || x == WIDTH - 1) + (y == 0 || y == HEIGHT - 1);
            texels[y * STRIDE + x] = sides == 0 ? PAPER : sides == 1 ? BORDER : CLEAR;
        }
    }
    print_line(texels, 4, first_line);
    print_line(texels, 11, second_line);
    host->texture(host->user, ADDRESS, texels, sizeof texels);
    host->palette(host->user, PALETTE, palette, sizeof palette / sizeof *palette);
}

/* A unit is 64 pixels, from the middle of the screen. */
void draw_dialogue(ds3d_g3 *g3)
{
    const int32_t pixel = ONE / 64;

    ds3d_g3_ortho_w(g3, -128 * pixel, 128 * pixel, -96 * pixel, 96 * pixel, 0, ONE, 3 * ONE);
    ds3d_g3_matrix_mode(g3, DS3D_G3_POSITION_VECTOR);
    ds3d_g3_identity(g3);
    ds3d_g3_translate(g3, 0, -72 * pixel, 0);
    ds3d_g3_tex_image_param(g3, DS3D_G3_PAL256, DS3D_G3_TEXGEN_NONE, STRIDE, HEIGHT, DS3D_G3_COLOR0_TRANSPARENT,
                            ADDRESS);
    ds3d_g3_palette_base(g3, PALETTE, DS3D_G3_PAL256);
    ds3d_g3_polygon_attr(g3, 0, DS3D_G3_MODULATE, DS3D_G3_CULL_BACK, 4, 31, 0);
    ds3d_g3_color(g3, WHITE);
    draw_sprite(g3, WIDTH * ZOOM / 2 * pixel, HEIGHT * ZOOM / 2 * pixel, WIDTH * ONE, HEIGHT * ONE);
}
