/* The scalar back end draws a strip as the console does: row by row, and each row's polygons in list order
 * (rendering.md, 2 and 9.1). ../bands.h calls ds3di_draw_strip_scalar. Start reading there, at the end. */
#ifndef DS3DI_RENDER_SCALAR_STRIP_H
#define DS3DI_RENDER_SCALAR_STRIP_H

#include "../enlarged/strokes.h"
#include "edges.h"
#include "finish.h"
#include "images.h"
#include "pixels.h"
#include "segments.h"

/* Finds the colour and texture coordinates of pixel i of a segment. */
DS3DI_INLINE void ds3di_shade_segment_position(const ds3di_polygon_state *state, const ds3di_segment *segment,
                                               int32_t i, ds3d_hit *pixel)
{
    uint32_t texel = 0;

    if (state->texture) {
        const ds3di_image_axis *axes = state->images->levels[0].axes;
        const int32_t s = ds3di_segment_coordinate(segment, 0, i), t = ds3di_segment_coordinate(segment, 1, i);
        pixel->s = (int16_t)ds3di_shr(ds3di_clamp(s, axes[0].lowest, axes[0].highest), 16);
        pixel->t = (int16_t)ds3di_shr(ds3di_clamp(t, axes[1].lowest, axes[1].highest), 16);
        texel = ds3di_sample_images(state, s, t);
    }
    pixel->color = ds3di_shade(state, ds3di_segment_color(segment, i), texel);
}

/* The same at position i of a span. */
DS3DI_INLINE void ds3di_shade_position(const ds3di_polygon_state *state, const ds3di_scalar_span *span, int32_t i,
                                       ds3d_hit *pixel)
{
    if (span->segment) {
        ds3di_shade_segment_position(state, span->segment, i, pixel);
        return;
    }
    const ds3di_values *from = &span->ends[0], *to = &span->ends[1];
    const ds3di_interpolator interpolator = ds3di_span_interpolator(i, span->n, from->w, to->w);
    const int32_t red = ds3di_interpolate(&interpolator, from->color[0], to->color[0]) >> 3;
    const int32_t green = ds3di_interpolate(&interpolator, from->color[1], to->color[1]) >> 3;
    const int32_t blue = ds3di_interpolate(&interpolator, from->color[2], to->color[2]) >> 3;
    uint32_t texel = 0;

    if (state->texture) {
        pixel->s = (int16_t)ds3di_interpolate(&interpolator, from->s, to->s);
        pixel->t = (int16_t)ds3di_interpolate(&interpolator, from->t, to->t);
        texel = ds3di_sample(state, pixel->s, pixel->t);
    }
    pixel->color = ds3di_shade(state, (uint32_t)(red | green << 8 | blue << 16), texel);
}

DS3DI_INLINE int32_t ds3di_span_depth(const ds3di_polygon_state *state, const ds3di_scalar_span *span, int32_t i)
{
    const ds3di_values *from = &span->ends[0], *to = &span->ends[1];
    if (span->segment)
        return ds3di_segment_depth(span->segment, i);
    if (!state->w_depth)
        return ds3di_z_mode_span_depth(i, span->n, from->z, to->z);
    const ds3di_interpolator interpolator = ds3di_span_interpolator(i, span->n, from->w, to->w);
    return ds3di_w_mode_depth(&interpolator, from->z, to->z);
}

/* Draws position i of a span. Returns a DS3D_HIT_ value, and leaves in `pixel` as much as it worked out. */
DS3DI_INLINE uint32_t ds3di_draw_pixel(const ds3di_polygon_state *state, const ds3di_scalar_span *span,
                                       ds3di_part *part, int32_t i, const ds3di_pixel_stack *at, ds3d_hit *pixel)
{
    const int32_t z = ds3di_span_depth(state, span, i);
    const unsigned allowed =
        state->kind == DS3DI_KIND_SHADOW ? *at->stencil : (unsigned)(DS3DI_STENCIL_UPPER | DS3DI_STENCIL_LOWER);

    pixel->depth = (uint32_t)z;
    if (state->kind == DS3DI_KIND_MASK)
        return ds3di_draw_mask_pixel(state, at, z);

    ds3di_pixel *target = ds3di_choose_target(state, at, z, allowed);
    if (!target)
        return allowed ? DS3D_HIT_FAILED_DEPTH : DS3D_HIT_FAILED_STENCIL;
    pixel->lower = target == at->lower;
    ds3di_shade_position(state, span, i, pixel);
    if (ds3di_alpha(pixel->color) <= state->threshold)
        return DS3D_HIT_FAILED_ALPHA;
    if (ds3di_alpha(pixel->color) == 31) {
        ds3di_write_opaque(state, at, target, part, pixel);
        part->ramp += part->step;
        return DS3D_HIT_OPAQUE;
    }

    /* What lies under an edge is merged into as well, with no depth test, even if the upper pixel refuses. */
    const bool merged = ds3di_merge(state, target, pixel);
    if (target == at->upper && allowed & DS3DI_STENCIL_LOWER && ds3di_shows_lower(at))
        ds3di_merge(state, at->lower, pixel);
    return merged ? DS3D_HIT_TRANSLUCENT : DS3D_HIT_FAILED_ID;
}

static ds3di_polygon_state ds3di_make_polygon_state(const ds3d_renderer *renderer, const ds3di_polygon_setup *setup,
                                                    const ds3di_images *images)
{
    const ds3di_material *material = &renderer->plan.materials[setup->material];
    const ds3di_polygon_state state = {&renderer->frame.registers,
                                       &renderer->vram.own,
                                       images,
                                       renderer->enlarged ? &renderer->enlarged->packs.replacements[setup->material]
                                                          : NULL,
                                       material->attr,
                                       material->texture,
                                       material->palette,
                                       ds3di_alpha_threshold(&renderer->frame.registers),
                                       (uint8_t)ds3di_attr_id(material->attr),
                                       material->kind,
                                       ds3di_faces_back(setup),
                                       ds3di_w_depth(renderer),
                                       ds3di_filters(renderer)};
    return state;
}

/* Draws a pixel as usual, and tells the probe about it. */
DS3DI_NOINLINE void ds3di_probe_position(const ds3di_polygon_state *state, const ds3di_scalar_span *span,
                                         ds3di_part *part, int32_t i, const ds3di_pixel_stack *at, ds3di_probe *probe,
                                         uint32_t polygon)
{
    ds3d_hit hit;

    DS3DI_GIVEN(probe != NULL);
    memset(&hit, 0, sizeof hit);
    hit.polygon = polygon;
    hit.stored_depth = (uint32_t)at->upper->depth;
    hit.outcome = ds3di_draw_pixel(state, span, part, i, at, &hit);
    if (state->kind != DS3DI_KIND_MASK)
        ds3di_shade_position(state, span, i, &hit);
    if (probe->count < probe->limit)
        probe->hits[probe->count] = hit;
    probe->count++;
}

/* Draws a span of the polygon with this number on row y. `enlarged` is a constant, and `images` go with it. */
DS3DI_INLINE void ds3di_draw_span(const ds3d_renderer *renderer, const ds3di_scalar_band *band, uint32_t number,
                                  const ds3di_scalar_span *given, int32_t y, bool enlarged, const ds3di_images *images)
{
    /* Copies, so that the compiler need not read them again after each pixel that is written. */
    const ds3di_polygon_state state = ds3di_make_polygon_state(renderer, &renderer->plan.setups[number], images);
    ds3di_scalar_span span = *given;
    ds3di_pixel *upper = band->upper + ds3di_scalar_row(renderer, y);
    ds3di_pixel *lower = band->lower + ds3di_scalar_row(renderer, y);
    uint8_t *stencil = band->stencil + (size_t)(y % 2) * (size_t)renderer->width;
    const int32_t probed_x = band->probe && band->probe->y == (uint32_t)y ? (int32_t)band->probe->x : -1;

    span.segment = enlarged ? span.segment : NULL;
    for (int p = DS3DI_OPENING; p <= DS3DI_CLOSING; p++) {
        ds3di_part part = span.parts[p];
        const int32_t end = part.drawn ? ds3di_min(part.end, renderer->width - span.x0) : 0;
        for (int32_t i = part.first; i < end; i++) {
            const int32_t x = span.x0 + i;
            const ds3di_pixel_stack at = {&upper[x], &lower[x], &stencil[x]};
            ds3d_hit pixel = {0, 0, 0, 0, 0, 0, 0, 0};
            if (enlarged && p != DS3DI_MIDDLE)
                part.ramp = ds3di_segment_coverage(span.segment, p == DS3DI_CLOSING, i);
            if (DS3DI_UNLIKELY(x == probed_x)) {
                const ds3di_polygon_state probed_state = state;
                const ds3di_pixel_stack probed_at = at;
                ds3di_part probed_part = part;
                ds3di_probe_position(&probed_state, given, &probed_part, i, &probed_at, band->probe,
                                     renderer->plan.polygon[number]);
                part = probed_part;
            } else {
                ds3di_draw_pixel(&state, &span, &part, i, &at, &pixel);
            }
        }
    }
}

/* Draws the pixels [first, end) of a segment. An enlarged picture asks only whether a pixel has a side, and not which.
 */
static void ds3di_draw_segment(const ds3d_renderer *renderer, const ds3di_scalar_band *band, uint32_t number,
                               const ds3di_segment *segment, int32_t y, int32_t first, int32_t end)
{
    const int32_t limits[4] = {0, segment->opening_end, segment->closing_first, segment->count};
    ds3di_scalar_span span;
    ds3di_images images;

    memset(&span, 0, sizeof span);
    span.x0 = segment->x;
    span.segment = segment;
    for (int p = DS3DI_OPENING; p <= DS3DI_CLOSING; p++) {
        const uint8_t side = p != DS3DI_MIDDLE || segment->middle_has_side ? DS3DI_SIDE_TOP : DS3DI_SIDE_NONE;
        const ds3di_part part = {
            ds3di_max(limits[p], first), ds3di_min(limits[p + 1], end), 1023, 0, false, true, side};
        span.parts[p] = part;
    }
    images.made = false;
    ds3di_choose_images(renderer, number, segment->st_steps, (uint32_t)segment->w, &images);
    ds3di_draw_span(renderer, band, number, &span, y, true, &images);
}

/* Whether a stroke has the pixel in column x. */
static bool ds3di_is_stroked(const ds3di_strokes *strokes, int32_t x)
{
    bool stroked = false;

    for (uint32_t k = 0; k < strokes->count; k++)
        stroked |= strokes->first[k] <= x && x < strokes->end[k];
    return stroked;
}

static void ds3di_draw_enlarged_row(const ds3d_renderer *renderer, const ds3di_scalar_band *band, uint32_t number,
                                    int32_t y)
{
    const bool hollow = renderer->enlarged->shapes[number].hollow;
    ds3di_shape_row row;
    ds3di_segment segment;
    ds3di_strokes strokes;

    ds3di_cross_shape(renderer, number, y, &row);
    strokes.count = 0;
    if (hollow)
        ds3di_find_strokes(renderer, number, y, &strokes);
    for (int32_t x = ds3di_max(row.first, 0); ds3di_make_segment(renderer, &row, x, &segment); x += segment.count) {
        if (!hollow)
            ds3di_draw_segment(renderer, band, number, &segment, y, 0, segment.count);
        for (int32_t i = 0; hollow && i < segment.count; i++)
            if (ds3di_is_stroked(&strokes, x + i))
                ds3di_draw_segment(renderer, band, number, &segment, y, i, i + 1);
    }
}

static void ds3di_draw_polygon_row(const ds3d_renderer *renderer, ds3di_scalar_band *band, uint32_t number, int32_t y)
{
    const ds3di_polygon_setup *setup = &renderer->plan.setups[number];
    const bool mask = renderer->plan.materials[setup->material].kind == DS3DI_KIND_MASK;
    ds3di_scalar_span span;

    /* Only the first of a series of masks clears the stencil, and nothing else ever does. */
    if (mask && !band->in_mask)
        memset(band->stencil + (size_t)(y % 2) * (size_t)renderer->width, 0, (size_t)renderer->width);
    band->in_mask = mask;
    if (ds3di_is_too_late(renderer, number, y))
        return;
    if (renderer->enlarged) {
        ds3di_draw_enlarged_row(renderer, band, number, y);
        return;
    }
    ds3di_find_span(&span, renderer, setup, y);
    ds3di_draw_span(renderer, band, number, &span, y, false, NULL);
}

/* Makes ready to draw from a row that inherits no stencil. */
static void ds3di_restart_scalar_band(const ds3d_renderer *renderer, ds3di_scalar_band *band, int32_t y)
{
    memset(band->stencil, 0, 2 * (size_t)renderer->width);
    band->in_mask = renderer->plan.rows[y] & DS3DI_ROW_IN_MASK;
}

static void ds3di_draw_strip_scalar(const ds3d_renderer *renderer, ds3di_band *band, int32_t first, int32_t end)
{
    const ds3di_plan *plan = &renderer->plan;

    for (int32_t y = first; y < end; y++) {
        ds3di_clear_scalar_row(renderer, &band->scalar, y);
        for (uint32_t k = 0; k < band->active_count; k++) {
            const uint32_t number = band->active[k];
            if (plan->first_row[number] <= y && y < plan->end_row[number])
                ds3di_draw_polygon_row(renderer, &band->scalar, number, y);
        }
    }
}

#endif
