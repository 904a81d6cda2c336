/* Draws one strip of rows into a band's ring: the rear plane, and then each active polygon in list order. ../bands.h
 * calls draw_strip. It gathers the polygons' rows into batches, and takes each batch through the stages that
 * kernels.h lists. Unlike the console it goes polygon by polygon, which rendering.md, 14.4 shows to be exact. */
#ifndef DS3DI_VECTOR_STRIP_INC_H
#define DS3DI_VECTOR_STRIP_INC_H

#include "edges.inc.h"
#include "enlarged.inc.h"
#include "rear_plane.inc.h"
#include "rows.inc.h"
#include "shade.inc.h"
#include "spans.inc.h"
#include "write.inc.h"

/* ---- Batches ---- */

/* Stages 2 to 5 of the console's own picture. */
DS3DI_INLINE void ds3di_simd(draw_spans)(const ds3d_renderer *renderer, ds3di_vector_band *band)
{
    ds3di_simd(expand_rows)(band, false);
    ds3di_simd(cross_rows)(renderer, band);
    ds3di_simd(set_up_spans)(renderer, band);
    for (size_t first = 0; first < band->rows.count;) {
        const size_t end = band->writer == DS3DI_WRITER_MASK && !ds3di_w_depth(renderer)
                               ? band->rows.count /* a mask has no colour, and in Z mode needs no f */
                               : ds3di_simd(shade_chunk)(renderer, band, first);
        ds3di_simd(write_chunk)(renderer, band, first, end);
        first = end;
    }
}

/* Takes the rows listed so far through every stage, and empties the batch. */
static void ds3di_simd(draw_batch)(const ds3d_renderer *renderer, ds3di_vector_band *band)
{
    if (band->rows.count == 0)
        return;
    if (renderer->enlarged)
        ds3di_simd(draw_shapes)(renderer, band);
    else
        ds3di_simd(draw_spans)(renderer, band);
    band->rows.count = band->rows.polygon_count = band->rows.traits = 0;
}

/* How many rows a batch takes. */
DS3DI_INLINE uint32_t ds3di_simd(batch_room)(const ds3d_renderer *renderer)
{
    return renderer->enlarged ? (uint32_t)DS3DI_FURTHER_SEGMENTS : (uint32_t)DS3DI_BATCH_ROWS;
}

/* A wireframe's row is hollow, but a span has no gaps. So its closing parts are listed as a polygon of their own. */
DS3DI_NOINLINE void ds3di_simd(list_closing_parts)(const ds3d_renderer *renderer, ds3di_vector_band *band,
                                                   const ds3di_polygon_setup *setup, int32_t first, int32_t end)
{
    ds3di_polygon_setup closing = *setup;

    closing.traits |= DS3DI_TRAIT_CLOSING;
    if (band->rows.count + (uint32_t)(end - first) > DS3DI_BATCH_ROWS)
        ds3di_simd(draw_batch)(renderer, band);
    ds3di_simd(list_rows)(renderer, &band->rows, &closing, first, end);
}

/* Adds rows [first, end) of a polygon to the batch, which has room for them. */
DS3DI_INLINE void ds3di_simd(add_rows)(const ds3d_renderer *renderer, ds3di_band *band, uint32_t number, int32_t first,
                                       int32_t end)
{
    const ds3di_polygon_setup *setup = &renderer->plan.setups[number];

    if (DS3DI_UNLIKELY(renderer->enlarged)) {
        ds3di_simd(list_shape)(renderer, &band->vector.rows, number, first, end);
        return;
    }
    ds3di_simd(list_rows)(renderer, &band->vector.rows, setup, first, end);
    if (DS3DI_UNLIKELY(setup->traits & DS3DI_TRAIT_WIREFRAME))
        ds3di_simd(list_closing_parts)(renderer, &band->vector, setup, first, end);
}

/* The same with DS3D_DRAW_OVERLOAD: only the rows on which a console would reach the polygon. */
DS3DI_NOINLINE void ds3di_simd(add_rows_in_time)(const ds3d_renderer *renderer, ds3di_band *band, uint32_t number,
                                                 int32_t first, int32_t end)
{
    for (int32_t from = first, to; from < end; from = to + 1) {
        for (to = from; to < end && !ds3di_is_too_late(renderer, number, to);)
            to++;
        if (band->vector.rows.count + (uint32_t)(to - from) > ds3di_simd(batch_room)(renderer))
            ds3di_simd(draw_batch)(renderer, &band->vector);
        if (to > from)
            ds3di_simd(add_rows)(renderer, band, number, from, to);
    }
}

/* ---- The stencil (9.1) ---- */

/* Here each row has a stencil of its own, which starts as that of the row two above where that matters. Returns a
 * bit for each row of the strip, from `first` up: the *in-mask* flag with which it starts. */
static uint32_t ds3di_simd(start_stencils)(const ds3d_renderer *renderer, const ds3di_vector_band *band, int32_t first,
                                           int32_t end)
{
    const size_t bytes = sizeof(uint32_t) * band->line;
    uint32_t in_mask = 0;

    for (int32_t y = first; y < end; y++) {
        const uint32_t row = renderer->plan.rows[y];
        const size_t at = (size_t)(y % DS3DI_RING_ROWS) * band->stride;
        if (row & DS3DI_ROW_INHERITS)
            memcpy(band->stencil + at, band->stencil + (size_t)((y - 2) % DS3DI_RING_ROWS) * band->stride, bytes);
        else if (row & DS3DI_ROW_ZERO_STENCIL)
            memset(band->stencil + at, 0, bytes);

        /* Only an opaque shadow can tell whether a pixel with no side has a lower one. A negative depth word says
         * not. */
        if (renderer->plan.has_opaque_shadows)
            memset(band->lower.depth + at, 0xFF, bytes);
        in_mask |= (row & DS3DI_ROW_IN_MASK) << (y - first);
    }
    return in_mask;
}

/* Clears the stencil of row `first` + k for each bit k of `rows`. */
static void ds3di_simd(clear_stencils)(const ds3di_vector_band *band, int32_t first, uint32_t rows)
{
    for (int32_t y = first; rows; rows >>= 1, y++)
        if (rows & 1)
            memset(band->stencil + (size_t)(y % DS3DI_RING_ROWS) * band->stride, 0, sizeof(uint32_t) * band->line);
}

/* ---- A strip ---- */

static void ds3di_simd(start_strip)(const ds3d_renderer *renderer, ds3di_vector_band *band, int32_t first, int32_t end)
{
    band->first_row = first;
    band->serial += 64;                               /* the next: an ID word holds it in bits 6-31 */
    band->merged = renderer->plan.has_opaque_shadows; /* these would see what the opaque writer leaves under a pixel */
    for (int32_t y = first; y < end; y++) {
        band->row_serial[y % DS3DI_RING_ROWS] = band->serial;
        ds3di_simd(clear_row)(&renderer->frame.registers, band, (uint32_t)y % DS3DI_RING_ROWS);
        if (ds3di_rear_bitmap(&renderer->frame.registers))
            ds3di_simd(draw_rear_bitmap)(renderer, band, y);
    }
}

/* The writer to use for a material that wants `wanted`. The opaque one ignores translucent IDs, so after a merge the
 * mixed one must take its place. That can also stand in for the translucent one, which saves ending the batch. */
DS3DI_INLINE uint32_t ds3di_simd(writer_for)(const ds3di_vector_band *band, uint32_t wanted)
{
    const bool after_merge = wanted == DS3DI_WRITER_OPAQUE && band->merged;
    const bool among_mixed =
        wanted == DS3DI_WRITER_TRANSLUCENT && band->writer == DS3DI_WRITER_MIXED && band->rows.count;
    return after_merge || among_mixed ? (uint32_t)DS3DI_WRITER_MIXED : wanted;
}

/* Draws rows [first, end), at most DS3DI_RING_ROWS. The band lists the polygons that are active on them. */
static void ds3di_simd(draw_strip)(const ds3d_renderer *renderer, ds3di_band *whole_band, int32_t first, int32_t end)
{
    const ds3di_plan *plan = &renderer->plan;
    const uint32_t threshold = ds3di_alpha_threshold(&renderer->frame.registers),
                   room = ds3di_simd(batch_room)(renderer);
    ds3di_vector_band *band = &whole_band->vector;
    uint32_t in_mask = plan->has_shadows ? ds3di_simd(start_stencils)(renderer, band, first, end) : 0;

    ds3di_simd(start_strip)(renderer, band, first, end);
    if (threshold == 31) /* drops every pixel */
        return;
    for (uint32_t k = 0; k < whole_band->active_count; k++) {
        const uint32_t number = whole_band->active[k];
        const ds3di_material *material = &plan->materials[plan->setups[number].material];
        const int32_t from = ds3di_max(plan->first_row[number], first), to = ds3di_min(plan->end_row[number], end);
        const uint32_t writer = ds3di_simd(writer_for)(band, material->writer);

        if (writer != band->writer || band->rows.count + (uint32_t)(to - from) > room)
            ds3di_simd(draw_batch)(renderer, band);
        band->writer = writer;
        band->merged |= writer != DS3DI_WRITER_OPAQUE;

        /* `in_mask` has a bit for each row whose last polygon was a mask. Only the first mask of a series clears. */
        if (DS3DI_UNLIKELY(writer == DS3DI_WRITER_MASK)) {
            const uint32_t rows = ds3di_row_bits(from - first, to - first);
            if (!plan->has_shadows)
                continue;
            ds3di_simd(clear_stencils)(band, first, rows & ~in_mask);
            in_mask |= rows;
            if (ds3di_polygon_alpha(material->attr) <= threshold)
                continue;
        } else if (DS3DI_UNLIKELY(in_mask)) {
            in_mask &= ~ds3di_row_bits(from - first, to - first);
        }
        if (DS3DI_UNLIKELY(plan->has_late_rows))
            ds3di_simd(add_rows_in_time)(renderer, whole_band, number, from, to);
        else
            ds3di_simd(add_rows)(renderer, whole_band, number, from, to);
    }
    ds3di_simd(draw_batch)(renderer, band);
}

#endif
