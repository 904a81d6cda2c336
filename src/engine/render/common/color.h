/* The form in which colours travel through the renderer, DS3D_FORMAT_6665: a byte each for red, green, blue (six
 * bits) and alpha (five), from the lowest. These functions make it from the hardware's RGB555. */
#ifndef DS3DI_RENDER_COMMON_COLOR_H
#define DS3DI_RENDER_COMMON_COLOR_H

#include "../../base/arithmetic.h"

#define DS3DI_RGB 0x003F3F3FU
#define DS3DI_ALPHA 0x1F000000U

/* Channel 0 is red, and 3 is alpha. */
DS3DI_INLINE uint32_t ds3di_channel(uint32_t color, int channel) { return ds3di_bits(color, 8 * channel, 8); }
DS3DI_INLINE uint32_t ds3di_alpha(uint32_t color) { return color >> 24; }
DS3DI_INLINE uint32_t ds3di_with_alpha(uint32_t color, uint32_t alpha) { return (color & DS3DI_RGB) | alpha << 24; }

/* RGB555 with a byte for each channel. */
DS3DI_INLINE uint32_t ds3di_spread(uint32_t rgb555)
{
    return (rgb555 & 0x1F) | (rgb555 << 3 & 0x1F00) | (rgb555 << 6 & 0x1F0000);
}

/* Five bits to six in each channel: 0 stays 0, and any other c becomes 2c + 1. Adding 31 carries into bit 5
 * unless c is 0. */
DS3DI_INLINE uint32_t ds3di_widen(uint32_t rgb555)
{
    const uint32_t channels = ds3di_spread(rgb555);
    return 2 * channels + ((channels + 0x1F1F1F) >> 5 & 0x010101);
}

/* CLEAR_COLOR or FOG_COLOR. */
DS3DI_INLINE uint32_t ds3di_register_color(uint32_t word) { return ds3di_widen(word) | ds3di_bits(word, 16, 5) << 24; }

/* A halfword of a direct-colour texture or of the colour bitmap. */
DS3DI_INLINE uint32_t ds3di_direct_color(uint32_t halfword)
{
    return ds3di_widen(halfword) | (halfword & 0x8000 ? DS3DI_ALPHA : 0);
}

#endif
