/* Starts a row of the ring with the rear plane (3): the clear colour and depth, or the two bitmaps in texture
 * memory. strip.inc.h calls these before any polygon. The plain form is ds3di_clear_scalar_row in
 * ../scalar/finish.h. */
#ifndef DS3DI_VECTOR_REAR_PLANE_INC_H
#define DS3DI_VECTOR_REAR_PLANE_INC_H

#include "../common/registers.h"
#include "../common/renderer.h"
#include "arithmetic.inc.h"

/* Fills a row of the ring, margins included, with the plain rear plane. */
static void ds3di_simd(clear_row)(const ds3d_registers *registers, const ds3di_vector_band *band, uint32_t ring_row)
{
    const size_t stride = band->stride, line = band->line;
    const VEC depth = VSPLAT(ds3di_rear_depth(registers->clear_depth) << DS3DI_DEPTH_SHIFT);
    const VEC color = VSPLAT(ds3di_register_color(registers->clear_color) |
                             ds3di_id_fog_bits(ds3di_clear_id(registers), ds3di_clear_fog(registers)));
    uint32_t *depths = band->upper.depth + ring_row * stride, *colors = band->upper.color + ring_row * stride;

    for (size_t x = 0; x < line; x += 16) {
        DS3DI_UNROLL
        for (size_t k = 0; k < 16; k += LANES)
            VSTORE(depths + x + k, depth);
        DS3DI_UNROLL
        for (size_t k = 0; k < 16; k += LANES)
            VSTORE(colors + x + k, color);
    }
}

/* Puts the plain colour, from the row's left margin, and the greatest depth on both sides of a bitmap. */
static void ds3di_simd(clear_beside_bitmap)(const ds3d_renderer *renderer, uint32_t *depths, uint32_t *colors)
{
    const size_t count = (size_t)renderer->plan.beside_bitmap, right = (size_t)renderer->width - count;
    const uint32_t depth = ds3di_rear_depth(0x7FFF) << DS3DI_DEPTH_SHIFT, color = colors[-1];

    for (size_t x = 0; x < count; x++) {
        depths[x] = depths[right + x] = depth;
        colors[x] = colors[right + x] = color;
    }
}

/* Puts row y of the scrolled bitmaps over a cleared row. The margins keep the plain rear plane. */
static void ds3di_simd(draw_rear_bitmap)(const ds3d_renderer *renderer, const ds3di_vector_band *band, int32_t y)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const size_t row = ds3di_ring_offset(band, (uint32_t)y % DS3DI_RING_ROWS);
    const uint8_t *source =
        renderer->vram.bytes + 512 * (((size_t)y / renderer->config.scale_y + ds3di_rear_scroll(registers, 1)) % 256);
    const VEC id = VSPLAT(ds3di_id_fog_bits(ds3di_clear_id(registers), false));
    const size_t beside = (size_t)renderer->plan.beside_bitmap, end = (size_t)renderer->width - beside;

    for (size_t x = beside / LANES * LANES; x < end; x += LANES) {
        uint32_t columns[LANES];
        VSTORE(columns,
               VAND(V(add_epi32)(VSPLAT(ds3di_rear_scroll(registers, 0)), VLOAD(ds3di_native_columns(renderer) + x)),
                    VSPLAT(255)));
        const VEC color = ds3di_simd(direct_color)(VGATHER(source + DS3DI_REAR_COLORS, columns, 2));
        const VEC halfword = VGATHER(source + DS3DI_REAR_DEPTHS, columns, 2);

        /* A 15-bit depth d stands for 512 d + 511. The fog bit is bit 15 both there and in a colour word. */
        const VEC depth = V(slli_epi32)(VAND(halfword, VSPLAT(0x7FFF)), 9 + DS3DI_DEPTH_SHIFT);
        VSTORE(band->upper.depth + row + x, VOR(depth, VSPLAT(511 << DS3DI_DEPTH_SHIFT)));
        VSTORE(band->upper.color + row + x, VOR(VOR(color, id), VAND(halfword, VSPLAT(DS3DI_COLOR_FOG))));
    }
    if (beside)
        ds3di_simd(clear_beside_bitmap)(renderer, band->upper.depth + row, band->upper.color + row);

    /* The last vector may have overrun into the right margin. */
    memcpy(band->upper.depth + row + renderer->width, band->upper.depth + row - DS3DI_MARGIN,
           sizeof(uint32_t) * DS3DI_MARGIN);
    memcpy(band->upper.color + row + renderer->width, band->upper.color + row - DS3DI_MARGIN,
           sizeof(uint32_t) * DS3DI_MARGIN);
}

#endif
