/* Stage 5: tests the pixels of a shaded chunk, and stores those that pass in the planes. In: ds3di_spans and
 * ds3di_shaded. strip.inc.h and segments.inc.h call write_chunk. This file only chooses the loop; cursor.inc.h,
 * opaque.inc.h and merge.inc.h do the work. It is the one stage that must keep the polygons' order. */
#ifndef DS3DI_VECTOR_WRITE_INC_H
#define DS3DI_VECTOR_WRITE_INC_H

#include "../common/polygon.h"
#include "cursor.inc.h"
#include "merge.inc.h"
#include "opaque.inc.h"

/* Writes the span of `row` with a constant writer. An opaque span with two layers is cut up, so that each vector
 * takes the cheapest form that suits it. */
DS3DI_INLINE void ds3di_simd(write_span)(const ds3d_renderer *renderer, const ds3di_vector_band *band,
                                         const ds3di_simd(write_state) * state, size_t row, int writer)
{
    const ds3di_spans *spans = &band->spans;
    const size_t first = spans->first[row], count = spans->count[row];
    ds3di_simd(span_cursor) cursor =
        ds3di_simd(start_cursor)(renderer, band, state, row, first, writer >= DS3DI_WRITER_SPECIAL);
    size_t at = 0;

    if (writer == DS3DI_WRITER_OPAQUE && state->two_layers) {
        const bool ramping = spans->edge_info_steps[row] != 0;
        if (count <= LANES) { /* about half of all spans, and cheaper without a loop around it */
            if (ramping)
                ds3di_simd(write_opaque)(&cursor, 0, false, true, true);
            else
                ds3di_simd(write_opaque)(&cursor, 0, false, true, false);
            return;
        }
        if (spans->inner_end[row]) {
            for (const size_t end = spans->inner_first[row]; at < end; at += LANES)
                ds3di_simd(write_opaque)(&cursor, at, false, true, true);
            for (const size_t end = spans->inner_end[row]; at < end; at += LANES)
                ds3di_simd(write_opaque)(&cursor, at, true, true, true);
        }
        for (; !ramping && at < count; at += LANES)
            ds3di_simd(write_opaque)(&cursor, at, false, true, false);
    }
    for (; at < count; at += LANES) {
        if (writer == DS3DI_WRITER_OPAQUE)
            ds3di_simd(write_opaque)(&cursor, at, false, state->two_layers, true);
        else if (writer == DS3DI_WRITER_MASK)
            ds3di_simd(write_mask)(state, &cursor, at);
        else
            ds3di_simd(write_any)(state, &cursor, at, writer == DS3DI_WRITER_TRANSLUCENT);
    }
}

/* Writes the spans of rows [first, end). Where the last three arguments are constants, it becomes a loop for that
 * case. */
DS3DI_INLINE void ds3di_simd(write_chunk_as)(const ds3d_renderer *renderer, const ds3di_vector_band *band, size_t first,
                                             size_t end, int writer, bool two_layers, bool whole_steps)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const ds3di_simd(write_state) state = {VSPLAT(ds3di_alpha_threshold(registers) << 24 | 0xFFFFFF),
                                           VSPLAT(ds3di_blending(registers) ? 31 << 3 : 0),
                                           VSPLAT(ds3di_equal_margin(ds3di_w_depth(renderer)) + 1),
                                           VSPLAT(band->serial),
                                           two_layers,
                                           !whole_steps && ds3di_w_depth(renderer) && !renderer->enlarged,
                                           whole_steps};

    for (size_t row = first; row < end; row++)
        ds3di_simd(write_span)(renderer, band, &state, row, writer);
}

/* Writes the spans of rows [first, end) with the batch's writer. */
DS3DI_NOINLINE void ds3di_simd(write_chunk)(const ds3d_renderer *renderer, const ds3di_vector_band *band, size_t first,
                                            size_t end)
{
    const bool two_layers = ds3di_two_layers(&renderer->frame.registers);
    const bool whole_steps = !ds3di_w_depth(renderer) && !renderer->enlarged;

    if (band->writer == DS3DI_WRITER_OPAQUE && whole_steps && two_layers)
        ds3di_simd(write_chunk_as)(renderer, band, first, end, DS3DI_WRITER_OPAQUE, true, true);
    else if (band->writer == DS3DI_WRITER_OPAQUE && whole_steps)
        ds3di_simd(write_chunk_as)(renderer, band, first, end, DS3DI_WRITER_OPAQUE, false, true);
    else if (band->writer == DS3DI_WRITER_OPAQUE && two_layers)
        ds3di_simd(write_chunk_as)(renderer, band, first, end, DS3DI_WRITER_OPAQUE, true, false);
    else if (band->writer == DS3DI_WRITER_OPAQUE)
        ds3di_simd(write_chunk_as)(renderer, band, first, end, DS3DI_WRITER_OPAQUE, false, false);
    else if (band->writer == DS3DI_WRITER_TRANSLUCENT && two_layers)
        ds3di_simd(write_chunk_as)(renderer, band, first, end, DS3DI_WRITER_TRANSLUCENT, true, false);
    else if (band->writer == DS3DI_WRITER_TRANSLUCENT)
        ds3di_simd(write_chunk_as)(renderer, band, first, end, DS3DI_WRITER_TRANSLUCENT, false, false);
    else if (band->writer == DS3DI_WRITER_MIXED && two_layers)
        ds3di_simd(write_chunk_as)(renderer, band, first, end, DS3DI_WRITER_MIXED, true, false);
    else if (band->writer == DS3DI_WRITER_MIXED)
        ds3di_simd(write_chunk_as)(renderer, band, first, end, DS3DI_WRITER_MIXED, false, false);
    else if (band->writer == DS3DI_WRITER_SPECIAL)
        ds3di_simd(write_chunk_as)(renderer, band, first, end, DS3DI_WRITER_SPECIAL, two_layers, false);
    else
        ds3di_simd(write_chunk_as)(renderer, band, first, end, DS3DI_WRITER_MASK, two_layers, false);
}

#endif
