/* The second pixel stage: depth, the depth test, and writing or merging (6.3, 7, 8.2 to 8.4, 9). A vector starts at
 * the span's first drawn pixel, unaligned. Lanes past its end rewrite what they read. */

/* What all of a batch's writes share. */
typedef struct {
    VEC threshold; /* a colour above this passes the alpha test */
    VEC blending;  /* 8 * 31 if it is on */
    VEC margin;    /* of the "equal" test */
    VEC serial;
    bool two_layers;
    bool depth_by_factor; /* depth follows f, and not a ramp */
} TIER(ds3di_canvas);

/* A span on its way. The pointers stand at its first drawn pixel, from which `at` counts in the functions below. */
typedef struct {
    ds3di_layer upper, lower;
    uint32_t *stencil;
    const uint32_t *colors, *xs, *positions, *drawn, *opacity;
    VEC z_base, z_whole, z_fraction;
    VEC bounds, ramps, ramp_steps, flips;
    VEC stamp, id_word;
    VEC unfogs;     /* the fog bit, if a merge clears it */
    VEC depth_bits; /* those of the depth word that a merge replaces */
    bool equal, shadow;
} TIER(ds3di_stroke);

DS3DI_INLINE ds3di_layer TIER(ds3di_layer_from)(ds3di_layer layer, size_t pixel)
{
    const ds3di_layer moved = {layer.depth + pixel, layer.color + pixel, layer.id + pixel};
    return moved;
}

/* Inlined, this leaves out whatever its user does not read. */
DS3DI_INLINE TIER(ds3di_stroke)
    TIER(ds3di_start_stroke)(const ds3d_renderer *renderer, const ds3di_vector_band *band,
                             const TIER(ds3di_canvas) * canvas, size_t row, size_t first, bool special)
{
    const ds3di_spans *spans = &band->spans;
    const ds3di_material *material = &renderer->plan.materials[spans->material[row]];
    const size_t pixel = spans->pixel[row], place = spans->place[row];
    TIER(ds3di_stroke) stroke;

    stroke.upper = TIER(ds3di_layer_from)(band->upper, pixel);
    stroke.lower = TIER(ds3di_layer_from)(band->lower, pixel);
    stroke.stencil = band->stencil + pixel;
    stroke.colors = band->shaded.color + place;
    stroke.xs = canvas->depth_by_factor ? band->shaded.factor + place : renderer->tables.ramps + spans->z_ramp[row];
    stroke.positions = renderer->tables.signed_ramp + first;
    stroke.drawn = renderer->tables.drawn + (DS3D_WIDTH - (size_t)spans->count[row]);
    stroke.opacity = renderer->tables.opacity + (DS3D_WIDTH - (size_t)spans->count[row]);
    stroke.z_base = VSPLAT(spans->z_base[row]);
    stroke.z_whole = VSPLAT(spans->z_whole[row]);
    stroke.z_fraction = VSPLAT(spans->z_fraction[row]);
    stroke.bounds = VSPLAT(spans->bounds[row]);
    stroke.ramps = VSPLAT(spans->ramps[row]);
    stroke.ramp_steps = VSPLAT(spans->ramp_steps[row]);
    stroke.flips = VSPLAT(spans->flips[row]);
    stroke.stamp = VSPLAT(band->lanes.stamp[row]);
    stroke.id_word = VOR(canvas->serial, VFIELD(material->words, DS3DI_MERGE_ID));
    stroke.unfogs = VANDNOT(stroke.stamp, VSPLAT(DS3DI_COLOR_FOG));
    stroke.depth_bits = VFIELD(material->words, DS3DI_MERGE_DEPTH_BITS);
    stroke.equal = special && ds3di_attr_depth_equal(material->attr);
    stroke.shadow = special && material->kind == DS3DI_KIND_SHADOW;
    return stroke;
}

/* The depth word that a pixel of the middle part would store. */
DS3DI_INLINE VEC TIER(ds3di_depth_word)(const TIER(ds3di_stroke) * stroke, size_t at)
{
    const VEC x = VLOAD(stroke->xs + at),
              carried = V(slli_epi32)(V(mulhi_epu16)(x, stroke->z_fraction), DS3DI_DEPTH_SHIFT);
    return V(add_epi32)(V(add_epi32)(V(mullo_epi32)(x, stroke->z_whole), stroke->z_base), carried);
}

DS3DI_INLINE VEC TIER(ds3di_as_tested)(VEC depth_word) { return VOR(depth_word, VSPLAT(DS3DI_DEPTH_BACK - 1)); }
DS3DI_INLINE VEC TIER(ds3di_is_opaque)(VEC color) { return V(cmpgt_epi32)(color, VSPLAT(DS3DI_ALPHA - 1)); }

/* Gives the opening and closing parts their own low bits. Coverage moves along its ramp only with the pixels that are
 * written (5.3), and the stroke keeps the place that the two ramps have reached. */
DS3DI_INLINE VEC TIER(ds3di_with_details)(TIER(ds3di_stroke) * stroke, size_t at, VEC depth_word, VEC written,
                                          bool ramping)
{
    const VEC outside = V(cmpgt_epi16)(VLOAD(stroke->positions + at), stroke->bounds);
    if (!ramping)
        return VXOR(depth_word, VADD_HALVES(VANDNOT(outside, VXOR(V(srli_epi16)(stroke->ramps, 5), stroke->flips))));

    const VEC steps = VAND(VANDNOT(outside, stroke->ramp_steps), written);
    const VEC after = V(add_epi32)(VPREFIX(steps), stroke->ramps);
    const VEC values = V(min_epi16)(V(srli_epi16)(V(sub_epi32)(after, steps), 5), VSPLAT(31 | 31 << 16));

    stroke->ramps = VLAST(after);
    return VXOR(depth_word, VADD_HALVES(VANDNOT(outside, VXOR(values, stroke->flips)))); /* none is in both parts */
}

/* Writes both layers of a plane. `up` is where the upper pixel is the target. The lower one changes at `below`: to the
 * old upper pixel where that is replaced, and elsewhere to the new value. */
DS3DI_INLINE void TIER(ds3di_write_plane)(uint32_t *upper, uint32_t *lower, VEC old, VEC old_lower, VEC value, VEC up,
                                          VEC below)
{
    const VEC exchange = VAND(VXOR(old, value), up);
    VSTORE(upper, VXOR(old, exchange));
    VSTORE(lower, VSELECT(below, VXOR(value, exchange), old_lower));
}

/* ---- Opaque polygons, before the strip's first merge ---- */

DS3DI_INLINE void TIER(ds3di_write_opaque)(TIER(ds3di_stroke) * stroke, size_t at, bool inner, bool two_layers,
                                           bool ramping)
{
    const VEC shaded = VLOAD(stroke->colors + at), stored = VLOAD(stroke->upper.depth + at);
    VEC depth = TIER(ds3di_depth_word)(stroke, at);
    const VEC tested = TIER(ds3di_as_tested)(depth), color = VOR(shaded, stroke->stamp);
    const VEC solid = V(cmpgt_epi32)(shaded, VLOAD(stroke->opacity + at));
    const VEC nearer = V(cmpgt_epi32)(stored, tested), up = VAND(nearer, solid);

    if (!two_layers) {
        VSTORE(stroke->upper.depth + at, VSELECT(up, depth, stored));
        TIER(ds3di_store_where)(stroke->upper.color + at, up, color);
        return;
    }
    if (inner && VALL(up)) {
        VSTORE(stroke->upper.depth + at, depth);
        VSTORE(stroke->upper.color + at, color);
        return;
    }

    /* Nothing looks at what lies under a pixel with no side, so it may be written at will. Coverage counts real writes.
     */
    const VEC lower = VLOAD(stroke->lower.depth + at);
    const VEC under = V(cmpgt_epi32)(inner ? lower : VAND(TIER(ds3di_is_edge)(stored), lower), tested);
    const VEC below = VAND(VOR(under, nearer), solid);
    if (!inner)
        depth = TIER(ds3di_with_details)(stroke, at, depth, below, ramping);
    TIER(ds3di_write_plane)(stroke->upper.depth + at, stroke->lower.depth + at, stored, lower, depth, up, below);
    TIER(ds3di_write_plane)
    (stroke->upper.color + at, stroke->lower.color + at, VLOAD(stroke->upper.color + at),
     VLOAD(stroke->lower.color + at), color, up, below);
}

/* ---- Any polygon ---- */

DS3DI_INLINE VEC TIER(ds3di_passes)(const TIER(ds3di_canvas) * canvas, const TIER(ds3di_stroke) * stroke, VEC depth,
                                    VEC stored)
{
    if (!stroke->equal)
        return V(cmpgt_epi32)(stored, TIER(ds3di_as_tested)(depth));
    const VEC distance = V(abs_epi32)(V(sub_epi32)(TIER(ds3di_depth_of)(depth), TIER(ds3di_depth_of)(stored)));
    return V(cmpgt_epi32)(canvas->margin, distance);
}

DS3DI_INLINE void TIER(ds3di_merge)(const TIER(ds3di_canvas) * canvas, const TIER(ds3di_stroke) * stroke,
                                    const ds3di_layer *layer, size_t at, VEC where, VEC depth, VEC color)
{
    const VEC stored = VLOAD(layer->color + at), id = VLOAD(layer->id + at), stored_depth = VLOAD(layer->depth + at);

    where = VANDNOT(V(cmpeq_epi32)(id, stroke->id_word), where);
    if (stroke->shadow) {
        const VEC has_id = V(cmpeq_epi32)(VAND(id, VSPLAT(~63U)), canvas->serial);
        const VEC same_id = V(cmpeq_epi32)(VAND(VXOR(stored, stroke->stamp), VSPLAT(DS3DI_COLOR_ID)), VZERO);
        where = VANDNOT(VANDNOT(has_id, same_id), where);
    }
    const VEC unbacked = VANDNOT(VSPLAT(DS3DI_DEPTH_BACK), depth);
    VSTORE(layer->id + at, VSELECT(where, stroke->id_word, id));
    VSTORE(layer->depth + at, VXOR(stored_depth, VAND(VAND(VXOR(stored_depth, unbacked), stroke->depth_bits), where)));

    /* The weight is 8 (a + 1) where it blends, and 256 where it replaces. Alpha always goes the whole way. */
    const VEC old_alpha = VAND(stored, VSPLAT(DS3DI_ALPHA));
    const VEC blends = VANDNOT(V(cmpeq_epi32)(old_alpha, VZERO), canvas->blending);
    const VEC weight = V(sub_epi32)(VSPLAT(256 | 256 << 16), VANDNOT(V(srli_epi32)(color, 21), blends));
    const VEC change =
        TIER(ds3di_towards)(TIER(ds3di_pixel_of)(stored), V(max_epu8)(color, old_alpha), VTWICE(weight), weight);
    VSTORE(layer->color + at, VANDNOT(VAND(where, stroke->unfogs), V(add_epi8)(stored, VAND(where, change))));
}

/* Opaque pixels that may cover translucent IDs. */
DS3DI_INLINE void TIER(ds3di_replace)(const TIER(ds3di_canvas) * canvas, const TIER(ds3di_stroke) * stroke, size_t at,
                                      VEC depth, VEC color, VEC up, VEC down)
{
    uint32_t *const uppers[3] = {stroke->upper.depth + at, stroke->upper.color + at, stroke->upper.id + at};
    uint32_t *const lowers[3] = {stroke->lower.depth + at, stroke->lower.color + at, stroke->lower.id + at};
    const VEC values[3] = {depth, color, VZERO}, below = VOR(down, VAND(up, TIER(ds3di_is_edge)(depth)));

    DS3DI_UNROLL
    for (int plane = 0; plane < 3; plane++) {
        if (canvas->two_layers)
            TIER(ds3di_write_plane)
        (uppers[plane], lowers[plane], VLOAD(uppers[plane]), VLOAD(lowers[plane]), values[plane], up, below);
        else TIER(ds3di_store_where)(uppers[plane], up, values[plane]);
    }
}

/* Where each layer is the target, and where a merge into the upper pixel goes into the lower one too. */
typedef struct {
    VEC up, down, through;
} TIER(ds3di_targets);

DS3DI_INLINE TIER(ds3di_targets)
    TIER(ds3di_find_targets)(const TIER(ds3di_canvas) * canvas, const TIER(ds3di_stroke) * stroke, size_t at, VEC depth,
                             VEC drawn)
{
    const VEC stored = VLOAD(stroke->upper.depth + at);
    VEC upper_allowed = drawn, lower_allowed = VAND(drawn, TIER(ds3di_is_edge)(stored));
    VEC lower = canvas->two_layers ? VLOAD(stroke->lower.depth + at) : VZERO;
    TIER(ds3di_targets) targets = {VZERO, VZERO, VZERO};

    if (stroke->shadow) {
        /* With only its lower bit, the stencil sends a shadow under any pixel, to be tested with the upper's facing.
         * A negative word stands for no lower pixel (9.3). */
        const VEC stencil = VLOAD(stroke->stencil + at);
        const VEC only_lower =
            VAND(V(cmpeq_epi32)(stencil, VSPLAT(DS3DI_STENCIL_LOWER)), V(cmpgt_epi32)(lower, VSPLAT(-1)));
        upper_allowed = VAND(drawn, VHAS(stencil, DS3DI_STENCIL_UPPER));
        lower_allowed = VOR(VAND(lower_allowed, VHAS(stencil, DS3DI_STENCIL_LOWER)), VAND(drawn, only_lower));
        lower = VXOR(lower, VAND(VAND(VXOR(lower, stored), VSPLAT(DS3DI_DEPTH_BACK)), only_lower));
    }
    targets.up = VAND(upper_allowed, TIER(ds3di_passes)(canvas, stroke, depth, stored));
    if (canvas->two_layers) {
        targets.down = VANDNOT(targets.up, VAND(lower_allowed, TIER(ds3di_passes)(canvas, stroke, depth, lower)));
        targets.through = VAND(targets.up, lower_allowed);
    }
    return targets;
}

DS3DI_INLINE void TIER(ds3di_write_any)(const TIER(ds3di_canvas) * canvas, TIER(ds3di_stroke) * stroke, size_t at,
                                        bool translucent)
{
    const VEC color = VLOAD(stroke->colors + at), opaque = translucent ? VZERO : TIER(ds3di_is_opaque)(color);
    const VEC drawn = VAND(V(cmpgt_epi32)(color, canvas->threshold), VLOAD(stroke->drawn + at));
    VEC depth = TIER(ds3di_depth_word)(stroke, at);
    const TIER(ds3di_targets) to = TIER(ds3di_find_targets)(canvas, stroke, at, depth, drawn);
    const VEC written = VAND(opaque, VOR(to.up, to.down)), under = VANDNOT(opaque, VOR(to.down, to.through));

    TIER(ds3di_merge)(canvas, stroke, &stroke->upper, at, VANDNOT(opaque, to.up), depth, color);
    if (canvas->two_layers && VANY(under))
        TIER(ds3di_merge)(canvas, stroke, &stroke->lower, at, under, depth, color);
    if (!translucent && VANY(written)) {
        if (canvas->two_layers)
            depth = TIER(ds3di_with_details)(stroke, at, depth, written, true);
        TIER(ds3di_replace)
        (canvas, stroke, at, depth, VOR(color, stroke->stamp), VAND(written, to.up), VAND(written, to.down));
    }
}

/* ---- Masks (9.2) ---- */

DS3DI_INLINE void TIER(ds3di_write_mask)(const TIER(ds3di_canvas) * canvas, const TIER(ds3di_stroke) * stroke,
                                         size_t at)
{
    const VEC depth = TIER(ds3di_depth_word)(stroke, at), stored = VLOAD(stroke->upper.depth + at),
              drawn = VLOAD(stroke->drawn + at);
    const VEC behind_upper = VANDNOT(TIER(ds3di_passes)(canvas, stroke, depth, stored), drawn);
    const VEC behind_lower = VANDNOT(TIER(ds3di_passes)(canvas, stroke, depth, VLOAD(stroke->lower.depth + at)),
                                     VAND(drawn, TIER(ds3di_is_edge)(stored)));
    const VEC stencil = VSELECT(behind_upper, VSPLAT(DS3DI_STENCIL_UPPER), VLOAD(stroke->stencil + at));

    VSTORE(stroke->stencil + at, VOR(stencil, VAND(behind_lower, VSPLAT(DS3DI_STENCIL_LOWER))));
}

/* ---- A run of spans ---- */

DS3DI_INLINE void TIER(ds3di_write_span)(const ds3d_renderer *renderer, const ds3di_vector_band *band,
                                         const TIER(ds3di_canvas) * canvas, size_t row, int writer)
{
    const ds3di_spans *spans = &band->spans;
    const size_t first = spans->first[row], count = spans->count[row];
    TIER(ds3di_stroke)
    stroke = TIER(ds3di_start_stroke)(renderer, band, canvas, row, first, writer >= DS3DI_WRITER_SPECIAL);
    size_t at = 0;

    if (writer == DS3DI_WRITER_OPAQUE && canvas->two_layers) {
        const bool ramping = spans->ramp_steps[row] != 0;
        if (count <= LANES) { /* about half of all spans, and cheaper without a loop around it */
            if (ramping)
                TIER(ds3di_write_opaque)(&stroke, 0, false, true, true);
            else
                TIER(ds3di_write_opaque)(&stroke, 0, false, true, false);
            return;
        }
        if (spans->inner_end[row]) {
            for (const size_t end = spans->inner_first[row]; at < end; at += LANES)
                TIER(ds3di_write_opaque)(&stroke, at, false, true, true);
            for (const size_t end = spans->inner_end[row]; at < end; at += LANES)
                TIER(ds3di_write_opaque)(&stroke, at, true, true, true);
        }
        for (; !ramping && at < count; at += LANES)
            TIER(ds3di_write_opaque)(&stroke, at, false, true, false);
    }
    for (; at < count; at += LANES) {
        if (writer == DS3DI_WRITER_OPAQUE)
            TIER(ds3di_write_opaque)(&stroke, at, false, canvas->two_layers, true);
        else if (writer == DS3DI_WRITER_MASK)
            TIER(ds3di_write_mask)(canvas, &stroke, at);
        else
            TIER(ds3di_write_any)(canvas, &stroke, at, writer == DS3DI_WRITER_TRANSLUCENT);
    }
}

DS3DI_INLINE void TIER(ds3di_write_run)(const ds3d_renderer *renderer, const ds3di_vector_band *band, size_t first,
                                        size_t end, int writer, bool two_layers)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const TIER(ds3di_canvas) canvas = {VSPLAT(ds3di_alpha_threshold(registers) << 24 | 0xFFFFFF),
                                       VSPLAT(ds3di_blending(registers) ? 31 << 3 : 0),
                                       VSPLAT(ds3di_w_depth(renderer) ? 256 : 513),
                                       VSPLAT(band->serial),
                                       two_layers,
                                       ds3di_w_depth(renderer) && !renderer->enlarged};

    for (size_t row = first; row < end; row++)
        TIER(ds3di_write_span)(renderer, band, &canvas, row, writer);
}

DS3DI_NOINLINE void TIER(ds3di_write_spans)(const ds3d_renderer *renderer, const ds3di_vector_band *band, size_t first,
                                            size_t end)
{
    const bool two_layers = ds3di_two_layers(&renderer->frame.registers);

    if (band->writer == DS3DI_WRITER_OPAQUE && two_layers)
        TIER(ds3di_write_run)(renderer, band, first, end, DS3DI_WRITER_OPAQUE, true);
    else if (band->writer == DS3DI_WRITER_OPAQUE)
        TIER(ds3di_write_run)(renderer, band, first, end, DS3DI_WRITER_OPAQUE, false);
    else if (band->writer == DS3DI_WRITER_TRANSLUCENT && two_layers)
        TIER(ds3di_write_run)(renderer, band, first, end, DS3DI_WRITER_TRANSLUCENT, true);
    else if (band->writer == DS3DI_WRITER_TRANSLUCENT)
        TIER(ds3di_write_run)(renderer, band, first, end, DS3DI_WRITER_TRANSLUCENT, false);
    else if (band->writer == DS3DI_WRITER_MIXED && two_layers)
        TIER(ds3di_write_run)(renderer, band, first, end, DS3DI_WRITER_MIXED, true);
    else if (band->writer == DS3DI_WRITER_MIXED)
        TIER(ds3di_write_run)(renderer, band, first, end, DS3DI_WRITER_MIXED, false);
    else if (band->writer == DS3DI_WRITER_SPECIAL)
        TIER(ds3di_write_run)(renderer, band, first, end, DS3DI_WRITER_SPECIAL, two_layers);
    else
        TIER(ds3di_write_run)(renderer, band, first, end, DS3DI_WRITER_MASK, two_layers);
}
