/* Span set-up, with a lane for each row of a batch (5, 6). The two chains' crossings become the words that the pixel
 * stages broadcast. Every rule is a selection, so rows of different polygons share a vector. */

/* A value of the opening edge and of the closing one. */
typedef struct {
    VEC from, to;
} TIER(ds3di_ends);

DS3DI_INLINE TIER(ds3di_ends) TIER(ds3di_in_span_order)(const uint32_t *left, const uint32_t *right, VEC swapped)
{
    const VEC a = VLOAD(left), b = VLOAD(right), exchange = VAND(VXOR(a, b), swapped);
    const TIER(ds3di_ends) ends = {VXOR(a, exchange), VXOR(b, exchange)};
    return ends;
}

/* Where a span lies, and how it divides. Positions count from x0. */
typedef struct {
    VEC x0, n, swapped;
    VEC opening_end, closing_first;
    VEC traits;
} TIER(ds3di_outline);

DS3DI_INLINE TIER(ds3di_outline) TIER(ds3di_find_outline)(const ds3di_vector_band *band, size_t row)
{
    const ds3di_crossings *left = &band->crossings[0], *right = &band->crossings[1];
    const VEC left_run = VLOAD(left->run + row), right_run = VLOAD(right->run + row), one = VSPLAT(1);
    const VEC xl = VLOAD(left->x + row), rightmost = VLOAD(right->x + row);
    const VEC stays = VOR(V(cmpeq_epi32)(rightmost, VZERO),
                          VAND(TIER(ds3di_has)(left_run, DS3DI_RUN_VERTICAL), V(cmpeq_epi32)(xl, rightmost)));
    const VEC xr = V(add_epi32)(rightmost, VANDNOT(stays, TIER(ds3di_has)(right_run, DS3DI_RUN_VERTICAL)));
    TIER(ds3di_outline) outline;

    outline.swapped = V(cmpgt_epi32)(xl, xr);
    outline.x0 = V(min_epi32)(xl, xr);
    outline.n = V(add_epi32)(V(abs_epi32)(V(sub_epi32)(xr, xl)), one);

    /* Runs are stored as their length less one, which a swapped row makes zero. */
    const VEC lengths = VANDNOT(outline.swapped, VSPLAT(DS3DI_RUN_LENGTH));
    outline.opening_end = V(min_epi32)(V(add_epi32)(VAND(left_run, lengths), one), outline.n);
    outline.closing_first =
        V(max_epi32)(outline.opening_end, V(sub_epi32)(outline.n, V(add_epi32)(VAND(right_run, lengths), one)));
    outline.traits = V(srli_epi32)(VLOAD(band->lanes.material_traits + row), 16);
    return outline;
}

/* The drawn positions, by the fill rules (5.2). */
DS3DI_INLINE TIER(ds3di_ends)
    TIER(ds3di_fill_rules)(const ds3di_vector_band *band, size_t row, const TIER(ds3di_outline) * outline, VEC last_row)
{
    const ds3di_crossings *left = &band->crossings[0], *right = &band->crossings[1];
    const TIER(ds3di_ends) runs = TIER(ds3di_in_span_order)(left->run + row, right->run + row, outline->swapped);
    const VEC b_differs = VXOR(VLOAD(left->b + row), VLOAD(right->b + row));
    const VEC base_row = VANDNOT(V(cmpeq_epi32)(TIER(ds3di_low_half)(b_differs), VZERO), last_row);
    const VEC line_row = V(cmpeq_epi32)(VOR(b_differs, VXOR(VLOAD(left->a + row), VLOAD(right->a + row))), VZERO);
    const VEC all_edges = TIER(ds3di_has)(outline->traits, DS3DI_TRAIT_ALL_EDGES);
    const VEC direction = VSPLAT(DS3DI_RUN_SHALLOW | DS3DI_RUN_LEFTWARD);

    const VEC opening_left_out = VANDNOT(VOR(VOR(base_row, line_row), all_edges),
                                         V(cmpeq_epi32)(VAND(runs.from, direction), VSPLAT(DS3DI_RUN_SHALLOW)));
    const VEC shallow_drawn = VOR(base_row, V(cmpeq_epi32)(VAND(runs.to, VSPLAT(DS3DI_RUN_LEFTWARD)), VZERO));
    const VEC closing_drawn = VSELECT(V(srai_epi32)(runs.to, 31), shallow_drawn,
                                      TIER(ds3di_has)(VLOAD(right->run + row), DS3DI_RUN_VERTICAL));
    const TIER(ds3di_ends) drawn = {VAND(opening_left_out, outline->opening_end),
                                    VSELECT(VOR(closing_drawn, all_edges), outline->n, outline->closing_first)};
    return drawn;
}

DS3DI_INLINE void TIER(ds3di_set_up_parts)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row,
                                           const TIER(ds3di_outline) * outline, VEC top_row, VEC last_row)
{
    const TIER(ds3di_ends) ramps =
        TIER(ds3di_in_span_order)(band->crossings[0].ramp + row, band->crossings[1].ramp + row, outline->swapped);
    const VEC side = ds3di_antialiasing(&renderer->frame.registers)
                         ? VSPLAT(DS3DI_DEPTH_EDGE | 31)
                         : VSELECT(top_row, VSPLAT(DS3DI_DEPTH_EDGE | DS3DI_DETAIL_TOP),
                                   VSPLAT(DS3DI_DEPTH_EDGE | DS3DI_DETAIL_BOTTOM));

    /* A pixel is in a part if its half of the bounds is greater than the pair (i, -i). */
    VSTORE_RECORDS(band->spans[row].parts, sizeof(ds3di_span),
                   VPAIR(outline->opening_end, V(sub_epi32)(VSPLAT(1), outline->closing_first)),
                   VPAIR(ramps.from, ramps.to), V(blend_epi16)(V(srli_epi32)(ramps.from, 16), ramps.to, 0xAA),
                   TIER(ds3di_twice)(VAND(VOR(top_row, last_row), side)));
}

/* Divides the drawn pixels between short and long chunks, and returns their end. */
DS3DI_INLINE VEC TIER(ds3di_set_up_extents)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row,
                                            const TIER(ds3di_outline) * outline)
{
    const VEC y = VLOAD(band->lanes.y + row), top_bottom = VLOAD(band->lanes.top_bottom + row);
    const VEC top_row = V(cmpeq_epi32)(y, TIER(ds3di_low_half)(top_bottom));
    const VEC last_row = V(cmpeq_epi32)(V(add_epi32)(y, VSPLAT(1)), V(srli_epi32)(top_bottom, 16));
    const VEC sided = VOR(top_row, last_row),
              on_screen = V(max_epi32)(V(sub_epi32)(VSPLAT(renderer->width), outline->x0), VZERO);
    const VEC wireframe = TIER(ds3di_has)(outline->traits, DS3DI_TRAIT_WIREFRAME);
    VEC first = VZERO, end = V(min_epi32)(outline->n, on_screen), plain_first, plain_end, no_long = wireframe;

    if (ds3di_two_layers(&renderer->frame.registers)) {
        TIER(ds3di_set_up_parts)(renderer, band, row, outline, top_row, last_row);
        plain_first = VAND(V(add_epi32)(outline->opening_end, VSPLAT(LANES - 1)), VSPLAT(-LANES));
        plain_end = V(min_epi32)(outline->closing_first, end);
        no_long = VOR(no_long, sided);
    } else {
        const TIER(ds3di_ends) drawn = TIER(ds3di_fill_rules)(band, row, outline, last_row);
        plain_end = end = V(min_epi32)(drawn.to, on_screen);
        plain_first = first = V(min_epi32)(drawn.from, end);
    }

    const VEC in_long =
        VANDNOT(no_long, VAND(V(max_epi32)(V(sub_epi32)(plain_end, plain_first), VZERO), VSPLAT(-DS3DI_LONG_CHUNK)));
    VEC gap = plain_first, resume = V(add_epi32)(plain_first, in_long);
    if (DS3DI_UNLIKELY(VANY(wireframe))) {
        const VEC hollow = VANDNOT(sided, wireframe);
        gap = VSELECT(hollow, V(min_epi32)(outline->opening_end, end), gap);
        resume = VSELECT(hollow, V(min_epi32)(outline->closing_first, end), resume);
    }
    VSTORE(band->extents.first + row, first);
    VSTORE(band->extents.gap + row, gap);
    VSTORE(band->extents.resume + row, resume);
    VSTORE(band->extents.end + row, end);
    return end;
}

DS3DI_INLINE void TIER(ds3di_set_up_depth)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row,
                                           const TIER(ds3di_outline) * outline, TIER(ds3di_divisor) n)
{
    const TIER(ds3di_ends) z =
        TIER(ds3di_in_span_order)(band->crossings[0].z + row, band->crossings[1].z + row, outline->swapped);
    const VEC tie = VOR(VAND(outline->traits, VSPLAT(DS3DI_TRAIT_BACK)), VSPLAT(DS3DI_DEPTH_BACK - 1));
    const VEC rise = V(sub_epi32)(z.to, z.from);
    VEC base = z.from, whole, fraction, origin = VZERO;

    if (ds3di_w_depth(renderer)) {
        whole = V(srai_epi32)(rise, 8);
        fraction = V(slli_epi32)(rise, 8);
    } else {
        /* delta / 512 * r needs 37 bits, so r is split at bit 13. */
        const VEC coarse = V(srli_epi32)(V(abs_epi32)(rise), 9), r = TIER(ds3di_reciprocal)(n);
        const VEC low = V(mullo_epi32)(coarse, VAND(r, VSPLAT(0x1FFF)));
        whole = V(add_epi32)(V(mullo_epi32)(coarse, V(srli_epi32)(r, 13)), V(srli_epi32)(low, 13));
        fraction = V(slli_epi32)(low, 3);
        base = V(min_epi32)(z.from, z.to);
        origin = VAND(V(srai_epi32)(rise, 31), outline->n);
    }
    VSTORE_RECORDS(band->spans[row].depth, sizeof(ds3di_span), VOR(V(slli_epi32)(base, DS3DI_DEPTH_SHIFT), tie),
                   V(slli_epi32)(whole, DS3DI_DEPTH_SHIFT), TIER(ds3di_low_half)(fraction), origin);
}

/* A step of 16.16 bits for the interpolator that suits any span: difference / 256 for f, or over n for i (14.3). */
DS3DI_INLINE VEC TIER(ds3di_wide_step)(VEC difference, VEC linear, TIER(ds3di_divisor) n)
{
    const VEC whole = TIER(ds3di_divide)(difference, n);
    const VEC remainder = V(sub_epi32)(difference, V(mullo_epi32)(whole, n.value));
    const VEC fraction =
        TIER(ds3di_divide)(V(add_epi32)(V(slli_epi32)(remainder, 16), V(sub_epi32)(n.value, VSPLAT(1))), n);
    return VSELECT(linear, VPAIR(fraction, whole), V(slli_epi32)(difference, 8));
}

/* Replaces a pair of quick steps by the high halves of the wide ones where `slow`, and returns the low halves. */
DS3DI_INLINE VEC TIER(ds3di_widen_steps)(VEC *steps, TIER(ds3di_ends) pair, VEC slow, VEC linear, TIER(ds3di_divisor) n)
{
    if (VALL(V(cmpeq_epi32)(pair.from, pair.to)))
        return VZERO;
    const VEC low = TIER(ds3di_wide_step)(
        V(sub_epi32)(TIER(ds3di_signed_low_half)(pair.to), TIER(ds3di_signed_low_half)(pair.from)), linear, n);
    const VEC high =
        TIER(ds3di_wide_step)(V(sub_epi32)(V(srai_epi32)(pair.to, 16), V(srai_epi32)(pair.from, 16)), linear, n);
    *steps = VSELECT(slow, V(blend_epi16)(V(srli_epi32)(low, 16), high, 0xAA), *steps);
    return VPAIR(low, high);
}

/* Returns the lanes that need the slower interpolator. */
DS3DI_INLINE VEC TIER(ds3di_set_up_attributes)(ds3di_vector_band *band, size_t row, const TIER(ds3di_outline) * outline,
                                               TIER(ds3di_divisor) n, VEC end)
{
    const ds3di_crossings *left = &band->crossings[0], *right = &band->crossings[1];
    const TIER(ds3di_ends) w = TIER(ds3di_in_span_order)(left->w + row, right->w + row, outline->swapped);
    const TIER(ds3di_ends) rb = TIER(ds3di_in_span_order)(left->rb + row, right->rb + row, outline->swapped);
    const TIER(ds3di_ends) g = TIER(ds3di_in_span_order)(left->g + row, right->g + row, outline->swapped);
    const TIER(ds3di_ends) st = TIER(ds3di_in_span_order)(left->st + row, right->st + row, outline->swapped);
    ds3di_span *span = &band->spans[row];

    VSTORE_RECORDS(span->factor, sizeof *span, V(slli_epi32)(w.from, 8),
                   VBITS(V(mul_ps)(V(cvtepi32_ps)(w.from), V(set1_ps)(256.0625F))), V(mullo_epi32)(outline->n, w.to),
                   V(sub_epi32)(w.from, w.to));

    /* The quick interpolator needs f < 256, and differences that can be doubled within 16 bits. */
    const VEC st_difference = V(subs_epi16)(st.to, st.from);
    VEC rb_step = V(slli_epi16)(V(sub_epi16)(rb.to, rb.from), 1), g_step = V(slli_epi16)(V(sub_epi16)(g.to, g.from), 1);
    VEC st_step = V(add_epi16)(st_difference, st_difference);
    const VEC linear = V(cmpeq_epi32)(VOR(VXOR(w.from, w.to), VAND(w.from, VSPLAT(0x7F))), VZERO);
    const VEC fits = V(cmpeq_epi32)(V(srai_epi16)(st_step, 1), st_difference);
    const VEC slow = VOR(VOR(linear, V(cmpeq_epi32)(w.to, VZERO)), V(cmpeq_epi32)(fits, VZERO));

    if (VANY(slow)) {
        const VEC rb_fraction = TIER(ds3di_widen_steps)(&rb_step, rb, slow, linear, n);
        const VEC g_fraction = TIER(ds3di_widen_steps)(&g_step, g, slow, linear, n);
        const VEC st_fraction = TIER(ds3di_widen_steps)(&st_step, st, slow, linear, n);
        VSTORE_RECORDS(span->fraction, sizeof *span, rb_fraction, g_fraction, st_fraction, VAND(linear, outline->n));
    }

    const VEC alpha = V(slli_epi32)(V(srli_epi32)(outline->traits, DS3DI_TRAIT_ALPHA_SHIFT), 16 + 3),
              raise = VSPLAT(8 | 8 << 16);
    VSTORE_RECORDS(span->start, sizeof *span, V(add_epi32)(rb.from, raise), V(add_epi32)(VOR(g.from, alpha), raise),
                   st.from, VLOAD(band->lanes.stamp + row));
    VSTORE_RECORDS(span->step, sizeof *span, rb_step, g_step, st_step, end);
    return slow;
}

DS3DI_NOINLINE void TIER(ds3di_set_up_spans)(const ds3d_renderer *renderer, ds3di_vector_band *band)
{
    for (size_t row = 0, count = band->rows.count; row < count; row += LANES) {
        const TIER(ds3di_outline) outline = TIER(ds3di_find_outline)(band, row);
        const TIER(ds3di_divisor) n = TIER(ds3di_make_divisor)(outline.n);
        const VEC end = TIER(ds3di_set_up_extents)(renderer, band, row, &outline);
        const VEC slow = TIER(ds3di_set_up_attributes)(band, row, &outline, n, end);
        const VEC ring_row = VAND(VLOAD(band->lanes.y + row), VSPLAT(DS3DI_RING_ROWS - 1));
        const VEC pixel = V(add_epi32)(V(mullo_epi32)(ring_row, VSPLAT(band->stride)),
                                       V(add_epi32)(outline.x0, VSPLAT(DS3DI_MARGIN)));
        const VEC span_class =
            V(add_epi32)(VAND(outline.traits, VSPLAT(DS3DI_TRAIT_SHADER)), VAND(slow, VSPLAT(DS3DI_SHADERS)));

        TIER(ds3di_set_up_depth)(renderer, band, row, &outline, n);
        VSTORE_RECORDS(&band->spans[row].pixel, sizeof(ds3di_span), pixel,
                       TIER(ds3di_low_half)(VLOAD(band->lanes.material_traits + row)), span_class,
                       VLOAD(band->lanes.polygon + row));
    }
}
