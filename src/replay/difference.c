/* Draws the three panels, widening 6-bit channels to 8 bits. */
#include "difference.h"

#include "trace/format.h"

/* Puts pixel number `at` of a frame into one of the three panels, opaque. */
static void put_pixel(rgba_image image, unsigned panel, size_t at, uint32_t pixel)
{
    uint8_t *out = image.bytes + 4 * (at / DS3D_WIDTH * image.width + (size_t)panel * DS3D_WIDTH + at % DS3D_WIDTH);

    for (int channel = 0; channel < 3; channel++)
        out[channel] = (uint8_t)((pixel >> 8 * channel & 63) * 255 / 63);
    out[3] = 255;
}

rgba_image draw_difference(const uint32_t *expected, const uint32_t *actual)
{
    const rgba_image image = rgba_image_new(3 * DS3D_WIDTH, DS3D_HEIGHT);

    for (size_t at = 0; at < TRACE_PIXELS; at++) {
        put_pixel(image, 0, at, expected[at]);
        put_pixel(image, 1, at, actual[at]);
        /* A quarter of each 6-bit channel, or magenta. */
        put_pixel(image, 2, at, expected[at] == actual[at] ? actual[at] >> 2 & 0x0F0F0F : 0x3F003F);
    }
    return image;
}
