/* Converts finished pixels to the host's format, a vector at a time. ds3d_copy_row calls convert_pixels. The plain
 * form, which also does the pixels that are left over, is ../common/formats.h. */
#ifndef DS3DI_VECTOR_FORMATS_INC_H
#define DS3DI_VECTOR_FORMATS_INC_H

#include "../../simd/layer.h"
#include "../common/formats.h"

DS3DI_INLINE VEC ds3di_simd(to_rgba8888)(VEC pixels)
{
    const VEC rgb = VAND(pixels, VSPLAT(DS3DI_RGB)), alpha = VAND(pixels, VSPLAT(DS3DI_ALPHA));
    const VEC high_bits = VOR(V(slli_epi32)(rgb, 2), V(slli_epi32)(alpha, 3));
    return VOR(high_bits, VAND(VOR(V(srli_epi32)(rgb, 4), V(srli_epi32)(alpha, 2)), VSPLAT(0x07030303)));
}

/* In the low half of each lane. Alpha is at most 31, so adding 31 carries into bit 29 unless it is 0. */
DS3DI_INLINE VEC ds3di_simd(to_rgb555)(VEC pixels)
{
    const VEC red = VAND(V(srli_epi32)(pixels, 1), VSPLAT(0x1F)), green = VAND(V(srli_epi32)(pixels, 4), VSPLAT(0x3E0));
    const VEC blue = VAND(V(srli_epi32)(pixels, 7), VSPLAT(0x7C00));
    const VEC shown = VAND(V(srli_epi32)(V(add_epi32)(pixels, VSPLAT(DS3DI_ALPHA)), 14), VSPLAT(0x8000));
    return VOR(VOR(red, green), VOR(blue, shown));
}

static void ds3di_simd(convert_pixels)(const uint32_t *pixels, size_t count, unsigned format, uint8_t *out)
{
    size_t x = 0;

    if (format == DS3D_FORMAT_RGBA8888)
        for (; x + LANES <= count; x += LANES)
            VSTORE(out + 4 * x, ds3di_simd(to_rgba8888)(VLOAD(pixels + x)));
    else if (format == DS3D_FORMAT_RGB555)
        for (; x + 2 * LANES <= count; x += 2 * LANES)
            VSTORE(out + 2 * x,
                   VNARROW(ds3di_simd(to_rgb555)(VLOAD(pixels + x)), ds3di_simd(to_rgb555)(VLOAD(pixels + x + LANES))));
    ds3di_convert_pixels_scalar(pixels + x, count - x, format, out + x * ds3di_format_bytes(format));
}

#endif
