/* Takes a batch of an enlarged picture through its stages, which kernels.h lists. strip.inc.h calls list_shape for each
 * polygon, and draw_shapes for the batch.
 *
 * Most rows are one segment, so a batch is set up for the first of each. A polygon that has longer rows then gets
 * further passes of its own, before the next polygon is drawn. */
#ifndef DS3DI_VECTOR_ENLARGED_INC_H
#define DS3DI_VECTOR_ENLARGED_INC_H

#include "crossings.inc.h"
#include "rows.inc.h"
#include "segment_shading.inc.h"
#include "segment_writing.inc.h"
#include "segments.inc.h"

/* Gives rows [first, end) their edges of a chain, from `edge` on. Most chains are done within three edges,
 * which need no loop. */
DS3DI_INLINE void ds3di_simd(list_shape_chain)(uint8_t *rows, const int32_t *end_rows, uint32_t edge, int32_t first,
                                               int32_t end)
{
    const int32_t second = ds3di_clamp(end_rows[edge], first, end),
                  third = ds3di_clamp(end_rows[edge + 1], second, end);
    int32_t reached = ds3di_max(end_rows[edge + 2], third);

    ds3di_simd(fill_rows)(rows, V(set1_epi8)((int8_t)edge));
    ds3di_simd(fill_rows)(rows + (second - first), V(set1_epi8)((int8_t)(edge + 1)));
    ds3di_simd(fill_rows)(rows + (third - first), V(set1_epi8)((int8_t)(edge + 2)));
    for (edge += 3; DS3DI_UNLIKELY(reached < end); reached = ds3di_max(end_rows[edge++], reached))
        ds3di_simd(fill_rows)(rows + (reached - first), V(set1_epi8)((int8_t)edge));
}

/* Stage 1: adds rows [first, end) of a shape to the batch. Its copy of the set-up has its first edge for its first
 * vertex, its number for its top, and the batch's count of rows after it for its bottom. */
DS3DI_INLINE void ds3di_simd(list_shape)(const ds3d_renderer *renderer, ds3di_rows *rows, uint32_t number,
                                         int32_t first, int32_t end)
{
    const ds3di_shape *shape = &renderer->enlarged->shapes[number];
    const int32_t *end_rows = renderer->enlarged->end_rows + shape->first_edge;
    uint32_t *copy = rows->setups[rows->polygon_count];
    const uint32_t at = ds3di_simd(start_rows)(rows, &renderer->plan.setups[number], first, end);

    copy[DS3DI_SETUP_VERTICES] = shape->first_edge;
    copy[DS3DI_SETUP_TOP_BOTTOM] = ds3di_halves(number, rows->count);
    DS3DI_UNROLL
    for (int chain = 0; chain < 2; chain++)
        ds3di_simd(list_shape_chain)(rows->edges[chain] + at, end_rows, shape->chains[chain], first, end);
}

/* The segments [first, next) are shaded into a chunk, and not written yet. */
typedef struct {
    ds3di_chunk chunk;
    size_t first, next;
} ds3di_simd(pending);

static void ds3di_simd(write_pending)(const ds3d_renderer *renderer, ds3di_vector_band *band,
                                      ds3di_simd(pending) * pending)
{
    if (ds3di_filters(renderer))
        ds3di_simd(fetch_filtered)(renderer->enlarged->texel_pairs, band->shaded, pending->chunk.tinted);
    else
        ds3di_simd(fetch_texels)(renderer->decoded, band->shaded, pending->chunk.tinted, pending->chunk.untinted);
    ds3di_simd(write_segments)(renderer, band, pending->first, pending->next);
    pending->chunk = ds3di_empty_chunk();
    pending->first = pending->next;
}

/* Whether any of `count` segments from index `from` on has another after it. */
DS3DI_INLINE bool ds3di_simd(any_goes_on)(const ds3di_vector_band *band, size_t from, size_t count)
{
    VEC goes_on = VZERO;

    DS3DI_UNROLL
    for (size_t k = 0; k < DS3DI_RING_ROWS; k += LANES)
        goes_on = VOR(goes_on, VAND(VLOAD(band->segments->goes_on + from + k),
                                    V(cmpgt_epi32)(VSPLAT(count), V(add_epi32)(VIOTA, VSPLAT(k)))));
    return VANY(goes_on);
}

/* Shades a polygon's segments up to `end`, and writes each chunk that fills. */
DS3DI_INLINE void ds3di_simd(draw_segments)(const ds3d_renderer *renderer, ds3di_vector_band *band, uint32_t number,
                                            ds3di_simd(pending) * pending, size_t end)
{
    while (pending->next < end) {
        pending->next = ds3di_simd(shade_segments)(renderer, band, number, pending->next, end, &pending->chunk);
        if (ds3di_chunk_pixels(&pending->chunk) >= DS3DI_CHUNK_PIXELS)
            ds3di_simd(write_pending)(renderer, band, pending);
    }
}

/* Draws all but the first segments of `count` rows from index `from` on. */
DS3DI_NOINLINE void ds3di_simd(draw_further_segments)(const ds3d_renderer *renderer, ds3di_vector_band *band,
                                                      uint32_t number, size_t from, size_t count)
{
    bool goes_on = true;

    memcpy(band->lanes.y + DS3DI_FURTHER_SEGMENTS, band->lanes.y + from, count * sizeof *band->lanes.y);
    for (uint32_t pass = 1; goes_on; pass++) {
        ds3di_simd(pending) pending = {ds3di_empty_chunk(), DS3DI_FURTHER_SEGMENTS, DS3DI_FURTHER_SEGMENTS};
        ds3di_simd(set_up_segments)(renderer, band, from, DS3DI_FURTHER_SEGMENTS, count, pass);
        goes_on = ds3di_simd(any_goes_on)(band, DS3DI_FURTHER_SEGMENTS, count);
        ds3di_simd(draw_segments)(renderer, band, number, &pending, DS3DI_FURTHER_SEGMENTS + count);
        ds3di_simd(write_pending)(renderer, band, &pending);
    }
}

/* The rest of stage 1, and stages 2 to 5. */
DS3DI_NOINLINE void ds3di_simd(draw_shapes)(const ds3d_renderer *renderer, ds3di_vector_band *band)
{
    ds3di_simd(pending) pending = {ds3di_empty_chunk(), 0, 0};

    ds3di_simd(expand_rows)(band, true);
    ds3di_simd(cross_shapes)(renderer, band, band->first_row);

    const bool has_long_rows = ds3di_simd(set_up_segments)(renderer, band, 0, 0, band->rows.count, 0);
    for (uint32_t k = 0; k < band->rows.polygon_count; k++) {
        const uint32_t number_end = band->rows.setups[k][DS3DI_SETUP_TOP_BOTTOM], number = number_end & 0xFFFF;
        const size_t from = pending.next, end = number_end >> 16;
        ds3di_simd(draw_segments)(renderer, band, number, &pending, end);
        if (has_long_rows && ds3di_simd(any_goes_on)(band, from, end - from)) {
            ds3di_simd(write_pending)(renderer, band, &pending);
            ds3di_simd(draw_further_segments)(renderer, band, number, from, end - from);
        }
    }
    ds3di_simd(write_pending)(renderer, band, &pending);
}

#endif
