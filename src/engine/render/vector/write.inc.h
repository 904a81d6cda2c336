/* Stage 5: tests the pixels of a shaded chunk, and stores those that pass in the planes. In: ds3di_spans and
 * ds3di_shaded. strip.inc.h calls write_chunk. This file only chooses the loop;
 * cursor.inc.h, opaque.inc.h and merge.inc.h do the work. It is the one stage that must keep the polygons' order. */
#ifndef DS3DI_VECTOR_WRITE_INC_H
#define DS3DI_VECTOR_WRITE_INC_H

#include "../common/polygon.h"
#include "cursor.inc.h"
#include "merge.inc.h"
#include "opaque.inc.h"

/* Where the last three arguments are constants, what uses this becomes a loop for that case. `picture` is a
 * DS3DI_PICTURE_ value. */
DS3DI_INLINE ds3di_simd(write_state)
    ds3di_simd(make_write_state)(const ds3d_renderer *renderer, const ds3di_vector_band *band, bool sides,
                                 bool two_layers, int picture)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const bool enlarged = picture >= DS3DI_ENLARGED_Z;
    uint32_t under_back = DS3DI_DEPTH_BACK - 1;

    DS3DI_FORGET(under_back);
    const ds3di_simd(write_state)
        state = {VSPLAT(ds3di_alpha_threshold(registers) << 24 | 0xFFFFFF),
                 VSPLAT(ds3di_blending(registers) ? 31 << 3 : 0),
                 VSPLAT(ds3di_equal_margin(ds3di_w_depth(renderer)) + 1),
                 VSPLAT(band->serial),
                 VSPLAT(under_back),
                 band->upper.depth,
                 enlarged ? band->line : (uint32_t)DS3DI_NATIVE_LINE,
                 sides,
                 two_layers,
                 enlarged,
                 picture == DS3DI_PICTURE_ANY ? ds3di_w_depth(renderer) : picture == DS3DI_PICTURE_W,
                 picture == DS3DI_PICTURE_Z || picture == DS3DI_ENLARGED_Z};
    return state;
}

/* ---- Opaque pixels ---- */

/* Writes the cursor's vectors up to `end` with the opaque writer, in a constant form. */
DS3DI_INLINE void ds3di_simd(write_opaque_until)(ds3di_simd(span_cursor) * cursor, size_t end, int form)
{
    for (; cursor->at < end; ds3di_simd(advance)(cursor))
        ds3di_simd(write_opaque)(cursor, form);
}

/* The same for what is left of a span of `count` pixels. */
DS3DI_INLINE void ds3di_simd(write_opaque_rest)(ds3di_simd(span_cursor) * cursor, size_t count, int form)
{
    for (; cursor->at + TAIL_LANES < count; ds3di_simd(advance)(cursor))
        ds3di_simd(write_opaque)(cursor, form);
    if (TAIL_LANES && cursor->at < count) {
        cursor->tail = true;
        ds3di_simd(write_opaque)(cursor, form);
    }
}

/* Writes the opaque span of `row`. With two layers it is cut up, so that each vector takes the cheapest form that suits
 * it. */
DS3DI_INLINE void ds3di_simd(write_span)(const ds3d_renderer *renderer, const ds3di_vector_band *band,
                                         const ds3di_simd(write_state) * state, size_t row)
{
    const ds3di_spans *spans = &band->spans;
    const size_t count = spans->count[row];
    const bool ramping = spans->edge_info_steps[row] != 0;
    ds3di_simd(span_cursor) cursor = ds3di_simd(start_cursor)(renderer, band, state, row, false);

    if (!state->two_layers) {
        ds3di_simd(write_opaque_rest)(&cursor, count, DS3DI_FORM_ONE_LAYER);
    } else if (count <= LANES - TAIL_LANES) { /* about half of all spans, and cheaper without a loop around it */
        cursor.tail = true;
        if (ramping)
            ds3di_simd(write_opaque)(&cursor, DS3DI_FORM_RAMPING);
        else
            ds3di_simd(write_opaque)(&cursor, DS3DI_FORM_LEVEL);
    } else {
        if (spans->inner_end[row]) {
            ds3di_simd(write_opaque_until)(&cursor, spans->inner_first[row], DS3DI_FORM_RAMPING);
            ds3di_simd(write_opaque_until)(&cursor, spans->inner_end[row], DS3DI_FORM_INNER);
        }
        if (ramping)
            ds3di_simd(write_opaque_rest)(&cursor, count, DS3DI_FORM_RAMPING);
        else
            ds3di_simd(write_opaque_rest)(&cursor, count, DS3DI_FORM_LEVEL);
    }
}

DS3DI_INLINE void ds3di_simd(write_spans_as)(const ds3d_renderer *renderer, const ds3di_vector_band *band, size_t first,
                                             size_t end, bool two_layers, int picture)
{
    const ds3di_simd(write_state) state = ds3di_simd(make_write_state)(renderer, band, two_layers, two_layers, picture);

    for (size_t row = first; row < end; row++)
        ds3di_simd(write_span)(renderer, band, &state, row);
}

/* ---- The other writers ---- */

/* Writes the cursor's vector with a constant writer. */
DS3DI_INLINE void ds3di_simd(write_vector)(const ds3di_simd(write_state) * state, ds3di_simd(span_cursor) * cursor,
                                           int writer)
{
    if (writer == DS3DI_WRITER_MASK)
        ds3di_simd(write_mask)(state, cursor);
    else
        ds3di_simd(write_any)(state, cursor, writer == DS3DI_WRITER_TRANSLUCENT);
}

/* Writes the spans of rows [first, end) with such a writer. */
DS3DI_INLINE void ds3di_simd(merge_rows)(const ds3d_renderer *renderer, const ds3di_vector_band *band, size_t first,
                                         size_t end, int writer, bool two_layers, int picture)
{
    const bool sides = two_layers || (picture >= DS3DI_ENLARGED_Z && ds3di_edge_marking(&renderer->frame.registers));
    const ds3di_simd(write_state) state = ds3di_simd(make_write_state)(renderer, band, sides, two_layers, picture);

    for (size_t row = first; row < end; row++) {
        const size_t count = band->spans.count[row];
        ds3di_simd(span_cursor) cursor =
            ds3di_simd(start_cursor)(renderer, band, &state, row, writer >= DS3DI_WRITER_SPECIAL);

        for (; cursor.at + TAIL_LANES < count; ds3di_simd(advance)(&cursor))
            ds3di_simd(write_vector)(&state, &cursor, writer);
        if (TAIL_LANES && cursor.at < count) {
            cursor.tail = true;
            ds3di_simd(write_vector)(&state, &cursor, writer);
        }
    }
}

/* The same with a loop for one layer and one for two. */
DS3DI_INLINE void ds3di_simd(merge_layers)(const ds3d_renderer *renderer, const ds3di_vector_band *band, size_t first,
                                           size_t end, int writer, int picture)
{
    const ds3d_registers *registers = &renderer->frame.registers;

    if (picture >= DS3DI_ENLARGED_Z ? ds3di_antialiasing(registers) : ds3di_two_layers(registers))
        ds3di_simd(merge_rows)(renderer, band, first, end, writer, true, picture);
    else
        ds3di_simd(merge_rows)(renderer, band, first, end, writer, false, picture);
}

/* ---- A chunk ---- */

/* Writes the spans of rows [first, end) with the batch's writer. The commoner that is, the more loops it has. */
DS3DI_NOINLINE void ds3di_simd(write_chunk)(const ds3d_renderer *renderer, const ds3di_vector_band *band, size_t first,
                                            size_t end)
{
    const bool two_layers = ds3di_two_layers(&renderer->frame.registers), z_mode = !ds3di_w_depth(renderer);
    const uint32_t writer = band->writer;

    if (writer == DS3DI_WRITER_OPAQUE && z_mode && two_layers)
        ds3di_simd(write_spans_as)(renderer, band, first, end, true, DS3DI_PICTURE_Z);
    else if (writer == DS3DI_WRITER_OPAQUE && z_mode)
        ds3di_simd(write_spans_as)(renderer, band, first, end, false, DS3DI_PICTURE_Z);
    else if (writer == DS3DI_WRITER_OPAQUE && two_layers)
        ds3di_simd(write_spans_as)(renderer, band, first, end, true, DS3DI_PICTURE_W);
    else if (writer == DS3DI_WRITER_OPAQUE)
        ds3di_simd(write_spans_as)(renderer, band, first, end, false, DS3DI_PICTURE_W);
    else if (writer == DS3DI_WRITER_TRANSLUCENT && z_mode)
        ds3di_simd(merge_layers)(renderer, band, first, end, DS3DI_WRITER_TRANSLUCENT, DS3DI_PICTURE_Z);
    else if (writer == DS3DI_WRITER_TRANSLUCENT)
        ds3di_simd(merge_layers)(renderer, band, first, end, DS3DI_WRITER_TRANSLUCENT, DS3DI_PICTURE_ANY);
    else if (writer == DS3DI_WRITER_MIXED)
        ds3di_simd(merge_layers)(renderer, band, first, end, DS3DI_WRITER_MIXED, DS3DI_PICTURE_ANY);
    else if (writer == DS3DI_WRITER_SPECIAL)
        ds3di_simd(merge_rows)(renderer, band, first, end, DS3DI_WRITER_SPECIAL, two_layers, DS3DI_PICTURE_ANY);
    else
        ds3di_simd(merge_rows)(renderer, band, first, end, DS3DI_WRITER_MASK, two_layers, DS3DI_PICTURE_ANY);
}

#endif
