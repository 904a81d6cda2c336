/* The last pixel stage: takes a run of spans to the loop of their writer. It alone must keep the drawing order. */

DS3DI_INLINE void ds3di_simd(write_span)(const ds3d_renderer *renderer, const ds3di_vector_band *band,
                                         const ds3di_simd(canvas) * canvas, size_t row, int writer)
{
    const ds3di_spans *spans = &band->spans;
    const size_t first = spans->first[row], count = spans->count[row];
    ds3di_simd(stroke) stroke =
        ds3di_simd(start_stroke)(renderer, band, canvas, row, first, writer >= DS3DI_WRITER_SPECIAL);
    size_t at = 0;

    if (writer == DS3DI_WRITER_OPAQUE && canvas->two_layers) {
        const bool ramping = spans->ramp_steps[row] != 0;
        if (count <= LANES) { /* about half of all spans, and cheaper without a loop around it */
            if (ramping)
                ds3di_simd(write_opaque)(&stroke, 0, false, true, true);
            else
                ds3di_simd(write_opaque)(&stroke, 0, false, true, false);
            return;
        }
        if (spans->inner_end[row]) {
            for (const size_t end = spans->inner_first[row]; at < end; at += LANES)
                ds3di_simd(write_opaque)(&stroke, at, false, true, true);
            for (const size_t end = spans->inner_end[row]; at < end; at += LANES)
                ds3di_simd(write_opaque)(&stroke, at, true, true, true);
        }
        for (; !ramping && at < count; at += LANES)
            ds3di_simd(write_opaque)(&stroke, at, false, true, false);
    }
    for (; at < count; at += LANES) {
        if (writer == DS3DI_WRITER_OPAQUE)
            ds3di_simd(write_opaque)(&stroke, at, false, canvas->two_layers, true);
        else if (writer == DS3DI_WRITER_MASK)
            ds3di_simd(write_mask)(canvas, &stroke, at);
        else
            ds3di_simd(write_any)(canvas, &stroke, at, writer == DS3DI_WRITER_TRANSLUCENT);
    }
}

DS3DI_INLINE void ds3di_simd(write_run)(const ds3d_renderer *renderer, const ds3di_vector_band *band, size_t first,
                                        size_t end, int writer, bool two_layers, bool whole_steps)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const ds3di_simd(canvas) canvas = {VSPLAT(ds3di_alpha_threshold(registers) << 24 | 0xFFFFFF),
                                       VSPLAT(ds3di_blending(registers) ? 31 << 3 : 0),
                                       VSPLAT(ds3di_equal_margin(ds3di_w_depth(renderer)) + 1),
                                       VSPLAT(band->serial),
                                       two_layers,
                                       !whole_steps && ds3di_w_depth(renderer) && !renderer->enlarged,
                                       whole_steps};

    for (size_t row = first; row < end; row++)
        ds3di_simd(write_span)(renderer, band, &canvas, row, writer);
}

DS3DI_NOINLINE void ds3di_simd(write_spans)(const ds3d_renderer *renderer, const ds3di_vector_band *band, size_t first,
                                            size_t end)
{
    const bool two_layers = ds3di_two_layers(&renderer->frame.registers);
    const bool whole_steps = !ds3di_w_depth(renderer) && !renderer->enlarged;

    if (band->writer == DS3DI_WRITER_OPAQUE && whole_steps && two_layers)
        ds3di_simd(write_run)(renderer, band, first, end, DS3DI_WRITER_OPAQUE, true, true);
    else if (band->writer == DS3DI_WRITER_OPAQUE && whole_steps)
        ds3di_simd(write_run)(renderer, band, first, end, DS3DI_WRITER_OPAQUE, false, true);
    else if (band->writer == DS3DI_WRITER_OPAQUE && two_layers)
        ds3di_simd(write_run)(renderer, band, first, end, DS3DI_WRITER_OPAQUE, true, false);
    else if (band->writer == DS3DI_WRITER_OPAQUE)
        ds3di_simd(write_run)(renderer, band, first, end, DS3DI_WRITER_OPAQUE, false, false);
    else if (band->writer == DS3DI_WRITER_TRANSLUCENT && two_layers)
        ds3di_simd(write_run)(renderer, band, first, end, DS3DI_WRITER_TRANSLUCENT, true, false);
    else if (band->writer == DS3DI_WRITER_TRANSLUCENT)
        ds3di_simd(write_run)(renderer, band, first, end, DS3DI_WRITER_TRANSLUCENT, false, false);
    else if (band->writer == DS3DI_WRITER_MIXED && two_layers)
        ds3di_simd(write_run)(renderer, band, first, end, DS3DI_WRITER_MIXED, true, false);
    else if (band->writer == DS3DI_WRITER_MIXED)
        ds3di_simd(write_run)(renderer, band, first, end, DS3DI_WRITER_MIXED, false, false);
    else if (band->writer == DS3DI_WRITER_SPECIAL)
        ds3di_simd(write_run)(renderer, band, first, end, DS3DI_WRITER_SPECIAL, two_layers, false);
    else
        ds3di_simd(write_run)(renderer, band, first, end, DS3DI_WRITER_MASK, two_layers, false);
}
