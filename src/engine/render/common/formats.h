/* Converts pixels from DS3D_FORMAT_6665 to the formats that a host may ask for, in plain C. ds3d_copy_row and
 * ds3d_decode_texture call it. */
#ifndef DS3DI_RENDER_COMMON_FORMATS_H
#define DS3DI_RENDER_COMMON_FORMATS_H

#include "color.h"

/* The size of a pixel in a DS3D_FORMAT_, or 0 if there is no such format. */
static size_t ds3di_format_bytes(unsigned format)
{
    return format == DS3D_FORMAT_RGB555 ? 2 : format == DS3D_FORMAT_6665 || format == DS3D_FORMAT_RGBA8888 ? 4 : 0;
}

/* A colour c becomes 4 c + c / 16 and an alpha a becomes 8 a + a / 4, so the greatest of each is 255. */
DS3DI_INLINE void ds3di_store_rgba8888(uint8_t *out, uint32_t pixel)
{
    const uint32_t rgb = (pixel & DS3DI_RGB) << 2 | (pixel >> 4 & 0x030303);
    const uint32_t all = rgb | (pixel & DS3DI_ALPHA) << 3 | (pixel >> 2 & 0x07000000);
    const uint8_t bytes[4] = {(uint8_t)all, (uint8_t)(all >> 8), (uint8_t)(all >> 16), (uint8_t)(all >> 24)};
    memcpy(out, bytes, sizeof bytes);
}

DS3DI_INLINE void ds3di_store_rgb555(uint8_t *out, uint32_t pixel)
{
    const uint32_t rgb = (pixel >> 1 & 0x1F) | (pixel >> 4 & 0x3E0) | (pixel >> 7 & 0x7C00);
    const uint16_t halfword = (uint16_t)(rgb | (ds3di_alpha(pixel) ? 0x8000U : 0));
    memcpy(out, &halfword, sizeof halfword);
}

static void ds3di_convert_pixels_scalar(const uint32_t *pixels, size_t count, unsigned format, uint8_t *out)
{
    if (format == DS3D_FORMAT_6665)
        memcpy(out, pixels, 4 * count);
    else if (format == DS3D_FORMAT_RGBA8888)
        for (size_t x = 0; x < count; x++)
            ds3di_store_rgba8888(out + 4 * x, pixels[x]);
    else
        for (size_t x = 0; x < count; x++)
            ds3di_store_rgb555(out + 2 * x, pixels[x]);
}

#endif
