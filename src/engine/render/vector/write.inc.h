/* Stage 5: tests the pixels of a shaded chunk, and stores those that pass in the planes. In: ds3di_spans and
 * ds3di_shaded. strip.inc.h calls write_chunk, and enlarged.inc.h write_segments. This file only chooses the loop;
 * cursor.inc.h, opaque.inc.h and merge.inc.h do the work. It is the one stage that must keep the polygons' order. */
#ifndef DS3DI_VECTOR_WRITE_INC_H
#define DS3DI_VECTOR_WRITE_INC_H

#include "../common/polygon.h"
#include "cursor.inc.h"
#include "merge.inc.h"
#include "opaque.inc.h"

/* Writes the cursor's vector with a constant writer and, if that is the opaque one, a constant form. */
DS3DI_INLINE void ds3di_simd(write_vector)(const ds3di_simd(write_state) * state, ds3di_simd(span_cursor) * cursor,
                                           int writer, int form)
{
    if (writer == DS3DI_WRITER_OPAQUE)
        ds3di_simd(write_opaque)(cursor, form);
    else if (writer == DS3DI_WRITER_MASK)
        ds3di_simd(write_mask)(state, cursor);
    else
        ds3di_simd(write_any)(state, cursor, writer == DS3DI_WRITER_TRANSLUCENT);
    ds3di_simd(advance)(cursor);
}

/* Writes what is left of a span of `count` pixels. */
DS3DI_INLINE void ds3di_simd(write_rest)(const ds3di_simd(write_state) * state, ds3di_simd(span_cursor) * cursor,
                                         size_t count, int writer, int form)
{
    while (cursor->at + TAIL_LANES < count)
        ds3di_simd(write_vector)(state, cursor, writer, form);
    if (TAIL_LANES && cursor->at < count) {
        cursor->tail = true;
        ds3di_simd(write_vector)(state, cursor, writer, form);
    }
}

/* Writes the span of `row` with a constant writer. An opaque span with two layers is cut up, so that each vector
 * takes the cheapest form that suits it. */
DS3DI_INLINE void ds3di_simd(write_span)(const ds3d_renderer *renderer, const ds3di_vector_band *band,
                                         const ds3di_simd(write_state) * state, size_t row, int writer)
{
    const ds3di_spans *spans = &band->spans;
    const size_t count = spans->count[row];
    const bool ramping = spans->edge_info_steps[row] != 0;
    ds3di_simd(span_cursor) cursor =
        ds3di_simd(start_cursor)(renderer, band, state, row, writer >= DS3DI_WRITER_SPECIAL);

    if (writer != DS3DI_WRITER_OPAQUE || !state->two_layers) {
        ds3di_simd(write_rest)(state, &cursor, count, writer, DS3DI_FORM_ONE_LAYER);
    } else if (count <= LANES - TAIL_LANES) { /* about half of all spans, and cheaper without a loop around it */
        cursor.tail = true;
        if (ramping)
            ds3di_simd(write_opaque)(&cursor, DS3DI_FORM_RAMPING);
        else
            ds3di_simd(write_opaque)(&cursor, DS3DI_FORM_LEVEL);
    } else {
        if (spans->inner_end[row]) {
            for (const size_t end = spans->inner_first[row]; cursor.at < end;)
                ds3di_simd(write_vector)(state, &cursor, writer, DS3DI_FORM_RAMPING);
            for (const size_t end = spans->inner_end[row]; cursor.at < end;)
                ds3di_simd(write_vector)(state, &cursor, writer, DS3DI_FORM_INNER);
        }
        if (ramping)
            ds3di_simd(write_rest)(state, &cursor, count, writer, DS3DI_FORM_RAMPING);
        else
            ds3di_simd(write_rest)(state, &cursor, count, writer, DS3DI_FORM_LEVEL);
    }
}

/* The same for a segment of an enlarged picture. Most have no sides at all. */
DS3DI_INLINE void ds3di_simd(write_segment)(const ds3d_renderer *renderer, const ds3di_vector_band *band,
                                            const ds3di_simd(write_state) * state, size_t row, int writer)
{
    const ds3di_spans *spans = &band->spans;
    const size_t count = spans->count[row];
    const int inner = state->two_layers ? DS3DI_FORM_PLAIN : DS3DI_FORM_ONE_LAYER;
    const int outer = state->two_layers ? DS3DI_FORM_RAMPING : DS3DI_FORM_MARKED;

    if (writer != DS3DI_WRITER_OPAQUE || !state->sides || spans->inner_end[row] - spans->inner_first[row] == count) {
        ds3di_simd(span_cursor) cursor =
            ds3di_simd(start_cursor)(renderer, band, state, row, writer >= DS3DI_WRITER_SPECIAL);
        ds3di_simd(write_rest)(state, &cursor, count, writer, inner);
        return;
    }

    ds3di_simd(span_cursor) cursor = ds3di_simd(start_cursor)(renderer, band, state, row, false);
    if (spans->inner_end[row]) {
        for (const size_t end = spans->inner_first[row]; cursor.at < end;)
            ds3di_simd(write_vector)(state, &cursor, writer, outer);
        for (const size_t end = spans->inner_end[row]; cursor.at < end;)
            ds3di_simd(write_vector)(state, &cursor, writer, inner);
    }
    ds3di_simd(write_rest)(state, &cursor, count, writer, outer);
}

/* Writes the spans of rows [first, end). Where the last four arguments are constants, it becomes a loop for that
 * case. `picture` is a DS3DI_PICTURE_ value. */
DS3DI_INLINE void ds3di_simd(write_chunk_as)(const ds3d_renderer *renderer, const ds3di_vector_band *band, size_t first,
                                             size_t end, int writer, bool sides, bool two_layers, int picture)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const bool enlarged = picture >= DS3DI_ENLARGED_Z;
    const bool w_depth = picture == DS3DI_PICTURE_ANY || picture == DS3DI_ENLARGED_ANY
                             ? ds3di_w_depth(renderer)
                             : picture == DS3DI_PICTURE_W || picture == DS3DI_ENLARGED_W;
    uint32_t under_back = DS3DI_DEPTH_BACK - 1;

    DS3DI_FORGET(under_back);
    const ds3di_simd(write_state) state = {VSPLAT(ds3di_alpha_threshold(registers) << 24 | 0xFFFFFF),
                                           VSPLAT(ds3di_blending(registers) ? 31 << 3 : 0),
                                           VSPLAT(ds3di_equal_margin(ds3di_w_depth(renderer)) + 1),
                                           VSPLAT(band->serial),
                                           VSPLAT(under_back),
                                           band->upper.depth,
                                           enlarged ? band->line : (uint32_t)DS3DI_NATIVE_LINE,
                                           sides,
                                           two_layers,
                                           enlarged,
                                           w_depth && !enlarged,
                                           picture == DS3DI_PICTURE_Z || picture == DS3DI_ENLARGED_Z};

    for (size_t row = first; row < end; row++) {
        if (enlarged)
            ds3di_simd(write_segment)(renderer, band, &state, row, writer);
        else
            ds3di_simd(write_span)(renderer, band, &state, row, writer);
    }
}

/* The same with a loop for one layer and one for two. */
DS3DI_INLINE void ds3di_simd(write_layers_as)(const ds3d_renderer *renderer, const ds3di_vector_band *band,
                                              size_t first, size_t end, int writer, int picture)
{
    if (ds3di_two_layers(&renderer->frame.registers))
        ds3di_simd(write_chunk_as)(renderer, band, first, end, writer, true, true, picture);
    else
        ds3di_simd(write_chunk_as)(renderer, band, first, end, writer, false, false, picture);
}

/* Writes the spans of rows [first, end) with the batch's writer. The commoner that is, the more loops it has. */
DS3DI_NOINLINE void ds3di_simd(write_chunk)(const ds3d_renderer *renderer, const ds3di_vector_band *band, size_t first,
                                            size_t end)
{
    const bool two_layers = ds3di_two_layers(&renderer->frame.registers);
    const bool z_mode = !ds3di_w_depth(renderer);

    if (band->writer == DS3DI_WRITER_OPAQUE && z_mode)
        ds3di_simd(write_layers_as)(renderer, band, first, end, DS3DI_WRITER_OPAQUE, DS3DI_PICTURE_Z);
    else if (band->writer == DS3DI_WRITER_OPAQUE)
        ds3di_simd(write_layers_as)(renderer, band, first, end, DS3DI_WRITER_OPAQUE, DS3DI_PICTURE_W);
    else if (band->writer == DS3DI_WRITER_TRANSLUCENT && z_mode)
        ds3di_simd(write_layers_as)(renderer, band, first, end, DS3DI_WRITER_TRANSLUCENT, DS3DI_PICTURE_Z);
    else if (band->writer == DS3DI_WRITER_TRANSLUCENT)
        ds3di_simd(write_layers_as)(renderer, band, first, end, DS3DI_WRITER_TRANSLUCENT, DS3DI_PICTURE_ANY);
    else if (band->writer == DS3DI_WRITER_MIXED)
        ds3di_simd(write_layers_as)(renderer, band, first, end, DS3DI_WRITER_MIXED, DS3DI_PICTURE_ANY);
    else if (band->writer == DS3DI_WRITER_SPECIAL)
        ds3di_simd(write_chunk_as)(renderer, band, first, end, DS3DI_WRITER_SPECIAL, two_layers, two_layers,
                                   DS3DI_PICTURE_ANY);
    else
        ds3di_simd(write_chunk_as)(renderer, band, first, end, DS3DI_WRITER_MASK, two_layers, two_layers,
                                   DS3DI_PICTURE_ANY);
}

/* ---- An enlarged picture ---- */

/* A loop for each use of sides. Translucent pixels have none of their own. */
DS3DI_INLINE void ds3di_simd(write_sides_as)(const ds3d_renderer *renderer, const ds3di_vector_band *band, size_t first,
                                             size_t end, int writer, int picture)
{
    const bool marking = ds3di_edge_marking(&renderer->frame.registers);

    if (ds3di_antialiasing(&renderer->frame.registers))
        ds3di_simd(write_chunk_as)(renderer, band, first, end, writer, true, true, picture);
    else if (writer == DS3DI_WRITER_OPAQUE && marking)
        ds3di_simd(write_chunk_as)(renderer, band, first, end, writer, true, false, picture);
    else
        ds3di_simd(write_chunk_as)(renderer, band, first, end, writer, writer != DS3DI_WRITER_OPAQUE && marking, false,
                                   picture);
}

/* As write_chunk, for the segments [first, end). */
DS3DI_NOINLINE void ds3di_simd(write_segments)(const ds3d_renderer *renderer, const ds3di_vector_band *band,
                                               size_t first, size_t end)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const bool sides = ds3di_two_layers(registers), two_layers = ds3di_antialiasing(registers);

    if (band->writer == DS3DI_WRITER_OPAQUE && !ds3di_w_depth(renderer))
        ds3di_simd(write_sides_as)(renderer, band, first, end, DS3DI_WRITER_OPAQUE, DS3DI_ENLARGED_Z);
    else if (band->writer == DS3DI_WRITER_OPAQUE)
        ds3di_simd(write_sides_as)(renderer, band, first, end, DS3DI_WRITER_OPAQUE, DS3DI_ENLARGED_W);
    else if (band->writer == DS3DI_WRITER_TRANSLUCENT && !ds3di_w_depth(renderer))
        ds3di_simd(write_sides_as)(renderer, band, first, end, DS3DI_WRITER_TRANSLUCENT, DS3DI_ENLARGED_Z);
    else if (band->writer == DS3DI_WRITER_TRANSLUCENT)
        ds3di_simd(write_sides_as)(renderer, band, first, end, DS3DI_WRITER_TRANSLUCENT, DS3DI_ENLARGED_W);
    else if (band->writer == DS3DI_WRITER_MIXED)
        ds3di_simd(write_sides_as)(renderer, band, first, end, DS3DI_WRITER_MIXED, DS3DI_ENLARGED_ANY);
    else if (band->writer == DS3DI_WRITER_SPECIAL)
        ds3di_simd(write_chunk_as)(renderer, band, first, end, DS3DI_WRITER_SPECIAL, sides, two_layers,
                                   DS3DI_ENLARGED_ANY);
    else
        ds3di_simd(write_chunk_as)(renderer, band, first, end, DS3DI_WRITER_MASK, sides, two_layers,
                                   DS3DI_ENLARGED_ANY);
}

#endif
