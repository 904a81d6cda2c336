/* Stage 5 of an enlarged picture: chooses among the loops of write.inc.h for a chunk of segments. enlarged.inc.h calls
 * write_segments. There are two layers only with anti-aliasing, and edge marking alone keeps its sides in one. */
#ifndef DS3DI_VECTOR_SEGMENT_WRITING_INC_H
#define DS3DI_VECTOR_SEGMENT_WRITING_INC_H

#include "write.inc.h"

/* Writes the opaque segments [first, end). The last three arguments are constants. Most segments have no sides at all.
 */
DS3DI_INLINE void ds3di_simd(write_segments_as)(const ds3d_renderer *renderer, const ds3di_vector_band *band,
                                                size_t first, size_t end, bool sides, bool two_layers, int picture)
{
    const ds3di_simd(write_state) state = ds3di_simd(make_write_state)(renderer, band, sides, two_layers, picture);
    const ds3di_spans *spans = &band->spans;
    const int inner = two_layers ? DS3DI_FORM_PLAIN : DS3DI_FORM_ONE_LAYER,
              outer = two_layers ? DS3DI_FORM_RAMPING : DS3DI_FORM_MARKED;

    for (size_t row = first; row < end; row++) {
        const size_t count = spans->count[row];

        /* Each way starts its own cursor, and so loads only what it needs. */
        if (!sides || spans->inner_end[row] - spans->inner_first[row] == count) {
            ds3di_simd(span_cursor) cursor = ds3di_simd(start_cursor)(renderer, band, &state, row, false);
            ds3di_simd(write_opaque_rest)(&cursor, count, inner);
        } else {
            ds3di_simd(span_cursor) cursor = ds3di_simd(start_cursor)(renderer, band, &state, row, false);
            if (spans->inner_end[row]) {
                ds3di_simd(write_opaque_until)(&cursor, spans->inner_first[row], outer);
                ds3di_simd(write_opaque_until)(&cursor, spans->inner_end[row], inner);
            }
            ds3di_simd(write_opaque_rest)(&cursor, count, outer);
        }
    }
}

/* The same with a loop for each use of sides. */
DS3DI_INLINE void ds3di_simd(write_sides_as)(const ds3d_renderer *renderer, const ds3di_vector_band *band, size_t first,
                                             size_t end, int picture)
{
    if (ds3di_antialiasing(&renderer->frame.registers))
        ds3di_simd(write_segments_as)(renderer, band, first, end, true, true, picture);
    else if (ds3di_edge_marking(&renderer->frame.registers))
        ds3di_simd(write_segments_as)(renderer, band, first, end, true, false, picture);
    else
        ds3di_simd(write_segments_as)(renderer, band, first, end, false, false, picture);
}

/* As write_chunk, for the segments [first, end). */
DS3DI_NOINLINE void ds3di_simd(write_segments)(const ds3d_renderer *renderer, const ds3di_vector_band *band,
                                               size_t first, size_t end)
{
    const bool two_layers = ds3di_antialiasing(&renderer->frame.registers), z_mode = !ds3di_w_depth(renderer);
    const uint32_t writer = band->writer;

    if (writer == DS3DI_WRITER_OPAQUE && z_mode)
        ds3di_simd(write_sides_as)(renderer, band, first, end, DS3DI_ENLARGED_Z);
    else if (writer == DS3DI_WRITER_OPAQUE)
        ds3di_simd(write_sides_as)(renderer, band, first, end, DS3DI_ENLARGED_ANY);
    else if (writer == DS3DI_WRITER_TRANSLUCENT && z_mode)
        ds3di_simd(merge_layers)(renderer, band, first, end, DS3DI_WRITER_TRANSLUCENT, DS3DI_ENLARGED_Z);
    else if (writer == DS3DI_WRITER_TRANSLUCENT)
        ds3di_simd(merge_layers)(renderer, band, first, end, DS3DI_WRITER_TRANSLUCENT, DS3DI_ENLARGED_ANY);
    else if (writer == DS3DI_WRITER_MIXED)
        ds3di_simd(merge_layers)(renderer, band, first, end, DS3DI_WRITER_MIXED, DS3DI_ENLARGED_ANY);
    else if (writer == DS3DI_WRITER_SPECIAL)
        ds3di_simd(merge_rows)(renderer, band, first, end, DS3DI_WRITER_SPECIAL, two_layers, DS3DI_ENLARGED_ANY);
    else
        ds3di_simd(merge_rows)(renderer, band, first, end, DS3DI_WRITER_MASK, two_layers, DS3DI_ENLARGED_ANY);
}

#endif
