/* The scalar back end's way with an enlarged picture: a segment becomes a span, whose pixels take their colour and
 * depth from the segment. strip.h calls these. */
#ifndef DS3DI_RENDER_SCALAR_SEGMENTS_H
#define DS3DI_RENDER_SCALAR_SEGMENTS_H

#include "edges.h"
#include "pixels.h"

/* The column (axis 0) or row of a pack's picture on which a coordinate with 16 fraction bits falls. */
static uint32_t ds3di_picture_position(uint32_t param, int axis, uint32_t coordinate, uint32_t picture_size)
{
    const uint32_t whole = ds3di_tex_size(param, axis) << 20;
    uint32_t within = coordinate & (whole - 1);

    if (!ds3di_tex_repeats(param, axis))
        within = (uint32_t)ds3di_clamp(ds3di_s32(coordinate), 0, (int32_t)whole - 1);
    else if (ds3di_tex_mirrors(param, axis) && coordinate & whole)
        within = whole - 1 - within;
    return within / (whole >> 16) * picture_size >> 16;
}

/* Only the formats that the console sorts as translucent keep a graded alpha. */
static uint32_t ds3di_picture_texel(const ds3d_picture *picture, uint32_t param, uint32_t s, uint32_t t)
{
    const size_t row = ds3di_picture_position(param, 1, t, picture->height);
    const uint8_t *rgba =
        picture->rgba + 4 * (row * picture->width + ds3di_picture_position(param, 0, s, picture->width));
    const uint32_t alpha = ds3di_graded_alpha(param) ? rgba[3] / 8U : rgba[3] >= 128 ? 31U : 0U;
    return rgba[0] / 4U | rgba[1] / 4U << 8 | rgba[2] / 4U << 16 | alpha << 24;
}

DS3DI_INLINE void ds3di_shade_segment_position(const ds3di_polygon_state *state, const ds3di_segment *segment,
                                               int32_t i, ds3d_hit *pixel)
{
    const uint32_t x = state->xs[segment->first_x + (uint32_t)i];
    uint32_t values[DS3DI_VALUES], texel = 0;

    for (int c = 0; c < DS3DI_VALUES; c++)
        values[c] = segment->start[c] + segment->step[c] * x;
    if (state->texture) {
        pixel->s = (int16_t)ds3di_signed(values[DS3DI_S] >> 16, 16);
        pixel->t = (int16_t)ds3di_signed(values[DS3DI_T] >> 16, 16);
        texel = state->replacement->picture.rgba ? ds3di_picture_texel(&state->replacement->picture, state->texture,
                                                                       values[DS3DI_S], values[DS3DI_T])
                                                 : ds3di_sample(state, pixel->s, pixel->t);
        if (state->replacement->picture.rgba && state->replacement->faded)
            texel = ds3di_fade_texel(state->replacement, texel);
    }
    pixel->color = ds3di_shade(state, ds3di_values_color(values), texel);
}

DS3DI_INLINE int32_t ds3di_segment_depth(const ds3di_segment *segment, int32_t i)
{
    return segment->z + (int32_t)ds3di_shr64(segment->z_step * i, 16);
}

/* Every edge pixel gets the side `top`. Enlarged polygons do not overlap, and a pixel with that side never gives way
 * to another's (rendering.md, 10.1). */
static void ds3di_segment_as_span(ds3di_scalar_span *span, const ds3di_segment *segment)
{
    const ds3di_part opening = {0,    segment->opening_end, segment->ramp[0], segment->ramp_step[0], false,
                                true, DS3DI_SIDE_TOP};
    const ds3di_part middle = {segment->opening_end,
                               segment->closing_first,
                               0,
                               0,
                               true,
                               true,
                               (uint8_t)(segment->has_side ? DS3DI_SIDE_TOP : DS3DI_SIDE_NONE)};
    const ds3di_part closing = {
        segment->closing_first, segment->count, segment->ramp[1], segment->ramp_step[1], true, true, DS3DI_SIDE_TOP};

    memset(span, 0, sizeof *span);
    span->x0 = segment->x;
    span->n = segment->count;
    span->parts[DS3DI_OPENING] = opening;
    span->parts[DS3DI_MIDDLE] = middle;
    span->parts[DS3DI_CLOSING] = closing;
    span->segment = segment;
}

#endif
