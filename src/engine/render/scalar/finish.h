/* The scalar back end's first and last steps on a row: the rear plane, and edge marking, fog and anti-aliasing. It
 * follows sections 3 and 10 of rendering.md. ../bands.h calls ds3di_finish_row_scalar, which writes the picture's
 * row. */
#ifndef DS3DI_RENDER_SCALAR_FINISH_H
#define DS3DI_RENDER_SCALAR_FINISH_H

#include "outlines.h"
#include "pixels.h"
#include "ring.h"

static void ds3di_clear_scalar_row(const ds3d_renderer *renderer, const ds3di_scalar_band *band, int32_t y)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const ds3di_pixel plain = ds3di_plain_rear_pixel(registers);
    const int32_t width = renderer->width, beside = renderer->plan.beside_bitmap;
    ds3di_pixel *upper = band->upper + ds3di_scalar_row(renderer, y);

    memset(band->lower + ds3di_scalar_row(renderer, y), 0, (size_t)width * sizeof plain);
    for (int32_t x = 0; x < width; x++)
        upper[x] = plain;
    if (!ds3di_rear_bitmap(registers))
        return;
    for (int32_t x = 0; x < beside; x++)
        upper[x].depth = upper[width - 1 - x].depth = (int32_t)ds3di_rear_depth(0x7FFF);
    for (int32_t x = beside; x < width - beside; x++) {
        const uint32_t offset =
            512 * (((uint32_t)y / renderer->config.scale_y + ds3di_rear_scroll(registers, 1)) % 256) +
            2 * ((ds3di_native_columns(renderer)[x] + ds3di_rear_scroll(registers, 0)) % 256);
        const uint32_t depth = ds3di_texture_halfword(&renderer->vram.own, DS3DI_REAR_DEPTHS + offset);
        upper[x].color = ds3di_direct_color(ds3di_texture_halfword(&renderer->vram.own, DS3DI_REAR_COLORS + offset));
        upper[x].depth = (int32_t)ds3di_rear_depth(depth);
        upper[x].fog = ds3di_bits(depth, 15, 1);
    }
}

/* ---- Edge marking (10.1) ---- */

DS3DI_INLINE void ds3di_take_edge_color(const ds3d_registers *registers, ds3di_pixel *pixel)
{
    pixel->color = ds3di_widen(registers->edge_color[pixel->opaque_id / 8]) | (pixel->color & DS3DI_ALPHA);
}

/* Changes `pixel`, which is a copy of the upper edge pixel at (x, y). */
static void ds3di_mark_edge(const ds3d_renderer *renderer, const ds3di_scalar_band *band, int32_t x, int32_t y,
                            const ds3di_pixel *off_screen, ds3di_pixel *pixel)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const ds3di_pixel *lower = &band->lower[ds3di_scalar_row(renderer, y) + (size_t)x];
    const ds3di_pixel *right = ds3di_neighbour(renderer, band, x + 1, y, off_screen);
    const ds3di_pixel *below = ds3di_neighbour(renderer, band, x, y + 1, off_screen);

    if (ds3di_stands_out(pixel, right) || ds3di_stands_out(pixel, below) ||
        ds3di_stands_out(pixel, ds3di_neighbour(renderer, band, x - 1, y, off_screen)) ||
        ds3di_stands_out(pixel, ds3di_neighbour(renderer, band, x, y - 1, off_screen))) {
        ds3di_take_edge_color(registers, pixel);
        pixel->coverage = 16;
    } else if (!ds3di_antialiasing(registers)) {
        /* An unmarked edge that the fill rules would have left out gives way to the adjoining polygon's. */
        if ((pixel->side == DS3DI_SIDE_BOTTOM && lower->side == DS3DI_SIDE_TOP && below->side != DS3DI_SIDE_TOP) ||
            (pixel->side == DS3DI_SIDE_RIGHT && lower->side == DS3DI_SIDE_LEFT && right->side != DS3DI_SIDE_LEFT))
            pixel->color = lower->color;
    }
}

/* ---- Fog (10.2) ---- */

DS3DI_INLINE uint32_t ds3di_fog_density(const ds3d_registers *registers, uint32_t depth)
{
    /* v wraps at 32 bits, so with a shift of 11 or more the ramp starts again at great depths. */
    const uint32_t start = ds3di_fog_start(registers);
    const uint32_t v = depth < start ? 0 : (depth - start) / 4 << ds3di_fog_shift(registers);
    const uint32_t k = v >> 17, phi = ds3di_bits(v, 0, 17);
    const uint32_t before = ds3di_fog_entry(registers, k == 0 ? 0 : k > 31 ? 31 : k - 1);
    const uint32_t after = ds3di_fog_entry(registers, k > 31 ? 31 : k);
    const uint32_t density = (before * ((1 << 17) - phi) + after * phi) >> 17;

    /* Weights are in 128ths but the table has seven bits. Without this, full fog would let the scene show through. */
    return density == 127 ? 128 : density;
}

DS3DI_INLINE uint32_t ds3di_fogged_color(const ds3d_registers *registers, uint32_t fog_color, const ds3di_pixel *pixel)
{
    if (!ds3di_fogging(registers) || !pixel->fog)
        return pixel->color;
    const uint32_t density = ds3di_fog_density(registers, (uint32_t)pixel->depth);
    const uint32_t mixed = ds3di_mix(fog_color, density, pixel->color, 128 - density, 7);
    return ds3di_fog_alpha_only(registers) ? ds3di_with_alpha(pixel->color, ds3di_alpha(mixed)) : mixed;
}

/* ---- Anti-aliasing (10.3) ---- */

DS3DI_INLINE uint32_t ds3di_antialias(uint32_t upper, uint32_t lower, uint32_t coverage)
{
    if (coverage == 0)
        return lower;
    const uint32_t mixed = ds3di_mix(upper, coverage + 1, lower, 31 - coverage, 5);
    return ds3di_alpha(lower) == 0 ? ds3di_with_alpha(upper, ds3di_alpha(mixed)) : mixed;
}

static void ds3di_keep_planes_scalar(ds3d_renderer *renderer, const ds3di_band *band, int32_t y)
{
    const ds3di_pixel *upper = band->scalar.upper + ds3di_scalar_row(renderer, y);
    const size_t first = (size_t)y * (size_t)renderer->width;

    for (size_t x = 0; x < (size_t)renderer->width; x++) {
        renderer->kept_depths[first + x] = (uint32_t)upper[x].depth;
        renderer->kept_ids[first + x] = (uint16_t)(upper[x].opaque_id | upper[x].translucent_id << 8);
    }
}

static void ds3di_finish_row_scalar(ds3d_renderer *renderer, ds3di_band *band, int32_t y)
{
    const ds3d_registers registers = renderer->frame.registers;
    const ds3di_pixel off_screen = ds3di_plain_rear_pixel(&registers);
    const uint32_t fog_color = ds3di_register_color(registers.fog_color);
    ds3di_pixel *upper = band->scalar.upper + ds3di_scalar_row(renderer, y);
    const ds3di_pixel *lower = band->scalar.lower + ds3di_scalar_row(renderer, y);
    const int32_t width = renderer->width;
    uint32_t *out = renderer->picture + (size_t)y * renderer->pitch;

    if (renderer->enlarged && ds3di_edge_marking(&registers)) {
        const int32_t reach[2] = {ds3di_outline_reach(renderer, 0), ds3di_outline_reach(renderer, 1)};
        for (int32_t x = 0; x < width; x++)
            if (ds3di_is_outlined(renderer, &band->scalar, x, y, reach))
                ds3di_take_edge_color(&registers, &upper[x]);
    }
    for (int32_t x = 0; x < width; x++) {
        if (upper[x].side == DS3DI_SIDE_NONE) {
            out[x] = ds3di_fogged_color(&registers, fog_color, &upper[x]);
            continue;
        }
        ds3di_pixel edge = upper[x];
        if (ds3di_edge_marking(&registers) && !renderer->enlarged)
            ds3di_mark_edge(renderer, &band->scalar, x, y, &off_screen, &edge);
        out[x] = ds3di_fogged_color(&registers, fog_color, &edge);
        if (ds3di_antialiasing(&registers))
            out[x] = ds3di_antialias(out[x], ds3di_fogged_color(&registers, fog_color, &lower[x]), edge.coverage);
    }
}

#endif
