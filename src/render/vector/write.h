/* The last pixel stage: the depth test, and writing or merging (7, 8.2 to 8.4, 9). It alone must keep the drawing
 * order. Lanes that are not drawn have the greatest depth word, so they fail every test and rewrite what they read. */

/* What all of a batch's writes share. */
typedef struct {
    VEC threshold; /* a colour above this passes the alpha test */
    VEC blending;  /* a mask */
    VEC margin;    /* of the "equal" test */
    VEC serial;
    ds3di_layer upper, lower;
    uint32_t *stencil;
    const ds3di_material *materials;
    const uint32_t *ramp;
    bool two_layers;
} TIER(ds3di_canvas);

/* The low six bits of the depth word for a vector of a span, given which of its pixels are written. Coverage moves
 * along its ramp only with those (5.3), and the span keeps the place that the ramps have reached. */
DS3DI_INLINE VEC TIER(ds3di_details)(ds3di_span *span, VEC position, VEC written)
{
    const VEC bounds = VFIELD(span->parts, DS3DI_PART_BOUNDS);
    const VEC in_part = V(cmpgt_epi16)(bounds, VPAIR(position, V(sub_epi32)(VZERO, position)));
    const VEC steps = VAND(VAND(VFIELD(span->parts, DS3DI_PART_STEPS), in_part), written);
    const VEC after = V(add_epi32)(VFIELD(span->parts, DS3DI_PART_RAMPS), VPREFIX(steps));
    const VEC ramps = V(min_epi16)(V(srli_epi16)(V(sub_epi32)(after, steps), 5), VSPLAT(31 | 31 << 16));

    /* At most one half is in its part. Both go against the middle's bits, so that neither leaves the middle's. */
    const VEC middle = VFIELD(span->parts, DS3DI_PART_MIDDLE);
    const VEC both = VAND(VXOR(VXOR(ramps, middle), VSPLAT(DS3DI_DEPTH_EDGE | (DS3DI_DEPTH_EDGE | 31) << 16)), in_part);
    span->parts[DS3DI_PART_RAMPS] = VLAST(after);
    return TIER(ds3di_low_half)(VXOR(VXOR(both, V(srli_epi32)(both, 16)), middle));
}

/* Writes a plane: `up` and `down` are where each layer is the target, and `pushed` where the upper pixel moves down. */
DS3DI_INLINE void TIER(ds3di_write_plane)(uint32_t *upper, uint32_t *lower, VEC value, VEC up, VEC down, VEC pushed)
{
    const VEC old = VLOAD(upper);
    VSTORE(lower, VSELECT(pushed, old, VSELECT(down, value, VLOAD(lower))));
    VSTORE(upper, VSELECT(up, value, old));
}

DS3DI_INLINE VEC TIER(ds3di_is_opaque)(VEC color) { return V(cmpgt_epi32)(color, VSPLAT(DS3DI_ALPHA - 1)); }
DS3DI_INLINE VEC TIER(ds3di_untested)(VEC tested) { return VXOR(tested, VSPLAT(DS3DI_DEPTH_BACK - 1)); }

/* ---- Opaque polygons, before the strip's first merge ---- */

DS3DI_INLINE void TIER(ds3di_write_opaque)(const TIER(ds3di_canvas) * canvas, ds3di_span *span, size_t position,
                                           const uint32_t *depths, const uint32_t *colors, int length, bool two_layers)
{
    const size_t pixels = length == DS3DI_LONG ? DS3DI_LONG_CHUNK : LANES, first = span->pixel + position;
    const VEC stamp = VFIELD(span->start, DS3DI_STAMP);

    DS3DI_UNROLL
    for (size_t k = 0; k < pixels; k += LANES) {
        const size_t at = first + k;
        const VEC tested = VLOAD(depths + k), shaded = VLOAD(colors + k), stored = VLOAD(canvas->upper.depth + at);
        const VEC solid = TIER(ds3di_is_opaque)(shaded), nearer = V(cmpgt_epi32)(stored, tested);
        const VEC up = VAND(nearer, solid), color = VOR(shaded, stamp);
        VEC depth = TIER(ds3di_untested)(tested);

        if (!two_layers) {
            VSTORE(canvas->upper.depth + at, VSELECT(up, depth, stored));
            TIER(ds3di_store_where)(canvas->upper.color + at, up, color);
            continue;
        }
        if (length == DS3DI_LONG && VALL(up)) {
            VSTORE(canvas->upper.depth + at, depth);
            VSTORE(canvas->upper.color + at, color);
            continue;
        }
        const VEC under = VAND(V(cmpgt_epi32)(VLOAD(canvas->lower.depth + at), tested), TIER(ds3di_is_edge)(stored));
        const VEC down = VANDNOT(nearer, VAND(under, solid));
        VEC pushed = VZERO;
        if (length == DS3DI_SHORT) {
            depth = VOR(depth, TIER(ds3di_details)(span, VLOAD(canvas->ramp + position), VOR(up, down)));
            pushed = VAND(up, TIER(ds3di_is_edge)(depth));
        }
        TIER(ds3di_write_plane)(canvas->upper.depth + at, canvas->lower.depth + at, depth, up, down, pushed);
        TIER(ds3di_write_plane)(canvas->upper.color + at, canvas->lower.color + at, color, up, down, pushed);
    }
}

/* ---- Any polygon ---- */

/* A polygon's attributes, as masks and words. */
typedef struct {
    VEC stamp, id_word;
    VEC unfogs; /* the fog bit, if a merge clears it */
    VEC writes_depth;
    bool equal, shadow;
} TIER(ds3di_pen);

DS3DI_INLINE TIER(ds3di_pen)
    TIER(ds3di_make_pen)(const TIER(ds3di_canvas) * canvas, const ds3di_span *span, bool special)
{
    const ds3di_material *material = &canvas->materials[span->material];
    const VEC stamp = VFIELD(span->start, DS3DI_STAMP);
    const TIER(ds3di_pen) pen = {stamp,
                                 VOR(canvas->serial, VSPLAT(ds3di_attr_id(material->attr))),
                                 VANDNOT(stamp, VSPLAT(DS3DI_COLOR_FOG)),
                                 VSPLAT(ds3di_attr_writes_depth(material->attr) ? UINT32_MAX << DS3DI_DEPTH_SHIFT : 0),
                                 special && ds3di_attr_depth_equal(material->attr),
                                 special && material->kind == DS3DI_KIND_SHADOW};
    return pen;
}

DS3DI_INLINE VEC TIER(ds3di_passes)(const TIER(ds3di_canvas) * canvas, const TIER(ds3di_pen) * pen, VEC tested,
                                    VEC stored)
{
    if (!pen->equal)
        return V(cmpgt_epi32)(stored, tested);
    const VEC distance = V(abs_epi32)(V(sub_epi32)(TIER(ds3di_depth_of)(tested), TIER(ds3di_depth_of)(stored)));
    return V(cmpgt_epi32)(canvas->margin, distance);
}

DS3DI_INLINE void TIER(ds3di_merge)(const TIER(ds3di_canvas) * canvas, const TIER(ds3di_pen) * pen,
                                    const ds3di_layer *layer, size_t at, VEC where, VEC tested, VEC color)
{
    const VEC stored = VLOAD(layer->color + at), id = VLOAD(layer->id + at), depth = VLOAD(layer->depth + at);

    where = VANDNOT(V(cmpeq_epi32)(id, pen->id_word), where);
    if (pen->shadow) {
        const VEC has_id = V(cmpeq_epi32)(VAND(id, VSPLAT(~63U)), canvas->serial);
        const VEC same_id = V(cmpeq_epi32)(VAND(VXOR(stored, pen->stamp), VSPLAT(DS3DI_COLOR_ID)), VZERO);
        where = VANDNOT(VANDNOT(has_id, same_id), where);
    }

    /* The weight is 8 (a + 1) where it blends, and 256 where it replaces. Alpha always goes the whole way. */
    const VEC old = TIER(ds3di_pixel_of)(stored), old_alpha = VAND(stored, VSPLAT(DS3DI_ALPHA));
    const VEC blends = VANDNOT(V(cmpeq_epi32)(old_alpha, VZERO), canvas->blending);
    const VEC weight = V(sub_epi32)(VSPLAT(256), VAND(blends, VANDNOT(V(srli_epi32)(color, 21), VSPLAT(31 << 3))));
    const VEC change = TIER(ds3di_towards)(old, V(max_epu8)(color, old_alpha), TIER(ds3di_twice)(weight),
                                           VOR(weight, VSPLAT(256 << 16)));

    VSTORE(layer->color + at, VANDNOT(VAND(where, pen->unfogs), V(add_epi8)(stored, VAND(where, change))));
    VSTORE(layer->id + at, VSELECT(where, pen->id_word, id));
    const VEC flips = VOR(VAND(VXOR(depth, tested), pen->writes_depth), VAND(depth, VSPLAT(DS3DI_DEPTH_BACK)));
    VSTORE(layer->depth + at, VXOR(depth, VAND(where, flips)));
}

/* Opaque pixels that may cover translucent IDs. */
DS3DI_INLINE void TIER(ds3di_replace)(const TIER(ds3di_canvas) * canvas, size_t at, VEC depth, VEC color, VEC up,
                                      VEC down)
{
    if (!canvas->two_layers) {
        TIER(ds3di_store_where)(canvas->upper.depth + at, up, depth);
        TIER(ds3di_store_where)(canvas->upper.color + at, up, color);
        VSTORE(canvas->upper.id + at, VANDNOT(up, VLOAD(canvas->upper.id + at)));
        return;
    }
    const VEC pushed = VAND(up, TIER(ds3di_is_edge)(depth));
    TIER(ds3di_write_plane)(canvas->upper.depth + at, canvas->lower.depth + at, depth, up, down, pushed);
    TIER(ds3di_write_plane)(canvas->upper.color + at, canvas->lower.color + at, color, up, down, pushed);
    TIER(ds3di_write_plane)(canvas->upper.id + at, canvas->lower.id + at, VZERO, up, down, pushed);
}

/* Where each layer is the target, and where a merge into the upper pixel goes into the lower one too. */
typedef struct {
    VEC up, down, through;
} TIER(ds3di_targets);

DS3DI_INLINE TIER(ds3di_targets) TIER(ds3di_find_targets)(const TIER(ds3di_canvas) * canvas,
                                                          const TIER(ds3di_pen) * pen, size_t at, VEC tested, VEC drawn)
{
    const VEC stored = VLOAD(canvas->upper.depth + at);
    VEC upper_allowed = drawn, lower_allowed = VAND(drawn, TIER(ds3di_is_edge)(stored)), lower = VZERO;
    TIER(ds3di_targets) targets = {VZERO, VZERO, VZERO};

    if (canvas->two_layers)
        lower = VLOAD(canvas->lower.depth + at);
    if (pen->shadow) {
        /* With only its lower bit, the stencil sends a shadow under any pixel, to be tested with the upper's facing.
         * A negative word stands for no lower pixel (9.3). */
        const VEC stencil = VLOAD(canvas->stencil + at);
        const VEC only_lower =
            VAND(V(cmpeq_epi32)(stencil, VSPLAT(DS3DI_STENCIL_LOWER)), V(cmpgt_epi32)(lower, VSPLAT(-1)));
        upper_allowed = VAND(drawn, TIER(ds3di_has)(stencil, DS3DI_STENCIL_UPPER));
        lower_allowed =
            VOR(VAND(lower_allowed, TIER(ds3di_has)(stencil, DS3DI_STENCIL_LOWER)), VAND(drawn, only_lower));
        lower = VSELECT(VAND(only_lower, TIER(ds3di_has)(VXOR(lower, stored), DS3DI_DEPTH_BACK)),
                        VXOR(lower, VSPLAT(DS3DI_DEPTH_BACK)), lower);
    }
    targets.up = VAND(upper_allowed, TIER(ds3di_passes)(canvas, pen, tested, stored));
    if (canvas->two_layers) {
        targets.down = VANDNOT(targets.up, VAND(lower_allowed, TIER(ds3di_passes)(canvas, pen, tested, lower)));
        targets.through = VAND(targets.up, lower_allowed);
    }
    return targets;
}

/* The "equal" test and masks cannot tell a lane that is not drawn by its depth. */
DS3DI_INLINE VEC TIER(ds3di_within_span)(const TIER(ds3di_canvas) * canvas, const ds3di_span *span, size_t position)
{
    return TIER(ds3di_drawn_lanes)(span, VLOAD(canvas->ramp + position));
}

DS3DI_INLINE void TIER(ds3di_write_any)(const TIER(ds3di_canvas) * canvas, ds3di_span *span, size_t position,
                                        const uint32_t *depths, const uint32_t *colors, int length, bool special)
{
    const size_t pixels = length == DS3DI_LONG ? DS3DI_LONG_CHUNK : LANES, first = span->pixel + position;
    const TIER(ds3di_pen) pen = TIER(ds3di_make_pen)(canvas, span, special);

    for (size_t k = 0; k < pixels; k += LANES) {
        const size_t at = first + k;
        const VEC tested = VLOAD(depths + k), color = VLOAD(colors + k), opaque = TIER(ds3di_is_opaque)(color);
        VEC drawn = V(cmpgt_epi32)(color, canvas->threshold);
        if (special && length == DS3DI_SHORT)
            drawn = VAND(drawn, TIER(ds3di_within_span)(canvas, span, position));
        const TIER(ds3di_targets) to = TIER(ds3di_find_targets)(canvas, &pen, at, tested, drawn);
        const VEC written = VAND(opaque, VOR(to.up, to.down)), under = VANDNOT(opaque, VOR(to.down, to.through));

        TIER(ds3di_merge)(canvas, &pen, &canvas->upper, at, VANDNOT(opaque, to.up), tested, color);
        if (canvas->two_layers && VANY(under))
            TIER(ds3di_merge)(canvas, &pen, &canvas->lower, at, under, tested, color);
        if (VANY(written)) {
            VEC depth = TIER(ds3di_untested)(tested);
            if (length == DS3DI_SHORT && canvas->two_layers)
                depth = VOR(depth, TIER(ds3di_details)(span, VLOAD(canvas->ramp + position), written));
            TIER(ds3di_replace)(canvas, at, depth, VOR(color, pen.stamp), VAND(written, to.up), VAND(written, to.down));
        }
    }
}

/* ---- Masks (9.2) ---- */

DS3DI_INLINE void TIER(ds3di_write_mask)(const TIER(ds3di_canvas) * canvas, const ds3di_span *span, size_t position,
                                         const uint32_t *depths, int length)
{
    const size_t pixels = length == DS3DI_LONG ? DS3DI_LONG_CHUNK : LANES, first = span->pixel + position;
    const TIER(ds3di_pen) pen = TIER(ds3di_make_pen)(canvas, span, true);
    const VEC drawn = length == DS3DI_LONG ? VSPLAT(-1) : TIER(ds3di_within_span)(canvas, span, position);

    for (size_t k = 0; k < pixels; k += LANES) {
        const size_t at = first + k;
        const VEC tested = VLOAD(depths + k), stored = VLOAD(canvas->upper.depth + at);
        const VEC behind_upper = VANDNOT(TIER(ds3di_passes)(canvas, &pen, tested, stored), drawn);
        const VEC behind_lower = VANDNOT(TIER(ds3di_passes)(canvas, &pen, tested, VLOAD(canvas->lower.depth + at)),
                                         VAND(drawn, TIER(ds3di_is_edge)(stored)));
        const VEC stencil = VSELECT(behind_upper, VSPLAT(DS3DI_STENCIL_UPPER), VLOAD(canvas->stencil + at));
        VSTORE(canvas->stencil + at, VOR(stencil, VAND(behind_lower, VSPLAT(DS3DI_STENCIL_LOWER))));
    }
}

/* ---- The queues ---- */

/* Writes a queue's chunks from `next` on, as far as those of polygon `last`. Returns where it stopped. */
DS3DI_INLINE size_t TIER(ds3di_write_run)(const TIER(ds3di_canvas) * canvas, ds3di_vector_band *band, int length,
                                          size_t next, uint32_t last, int writer, bool two_layers)
{
    const ds3di_chunk_queue *queue = &band->queues[length];
    const size_t pixels = length == DS3DI_LONG ? DS3DI_LONG_CHUNK : LANES;

    for (;; next++) {
        ds3di_span *span = ds3di_span_of(band, queue->chunks[next]);
        const size_t position = queue->chunks[next].position;
        const uint32_t *depths = queue->depth + next * pixels, *colors = queue->color + next * pixels;
        if (span->polygon > last)
            return next;
        if (writer == DS3DI_WRITER_OPAQUE)
            TIER(ds3di_write_opaque)(canvas, span, position, depths, colors, length, two_layers);
        else if (writer == DS3DI_WRITER_MASK)
            TIER(ds3di_write_mask)(canvas, span, position, depths, length);
        else
            TIER(ds3di_write_any)(canvas, span, position, depths, colors, length, writer == DS3DI_WRITER_SPECIAL);
    }
}

/* A polygon's chunks never overlap, so its short ones can all go before its long ones. */
DS3DI_INLINE void TIER(ds3di_write_in_order)(const ds3d_renderer *renderer, ds3di_vector_band *band, int writer,
                                             bool two_layers)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const TIER(ds3di_canvas) canvas = {VSPLAT(ds3di_alpha_threshold(registers) << 24 | 0xFFFFFF),
                                       VSPLAT(ds3di_blending(registers) ? UINT32_MAX : 0),
                                       VSPLAT(ds3di_w_depth(renderer) ? 256 : 513),
                                       VSPLAT(band->serial),
                                       band->upper,
                                       band->lower,
                                       band->stencil,
                                       renderer->plan.materials,
                                       renderer->tables.ramp,
                                       two_layers};
    size_t next_short = 0, next_long = 0;

    for (;;) {
        const uint32_t long_polygon = ds3di_span_of(band, band->queues[DS3DI_LONG].chunks[next_long])->polygon;
        const uint32_t last = long_polygon < DS3DI_BATCH_ROWS ? long_polygon : DS3DI_BATCH_ROWS - 1;
        next_short = TIER(ds3di_write_run)(&canvas, band, DS3DI_SHORT, next_short, last, writer, two_layers);
        if (long_polygon != last)
            return;
        next_long = TIER(ds3di_write_run)(&canvas, band, DS3DI_LONG, next_long, last, writer, two_layers);
    }
}

DS3DI_NOINLINE void TIER(ds3di_write_opaque_queues)(const ds3d_renderer *renderer, ds3di_vector_band *band)
{
    if (ds3di_two_layers(&renderer->frame.registers))
        TIER(ds3di_write_in_order)(renderer, band, DS3DI_WRITER_OPAQUE, true);
    else
        TIER(ds3di_write_in_order)(renderer, band, DS3DI_WRITER_OPAQUE, false);
}

DS3DI_NOINLINE void TIER(ds3di_write_other_queues)(const ds3d_renderer *renderer, ds3di_vector_band *band)
{
    const bool two_layers = ds3di_two_layers(&renderer->frame.registers);

    if (band->writer == DS3DI_WRITER_MIXED)
        TIER(ds3di_write_in_order)(renderer, band, DS3DI_WRITER_MIXED, two_layers);
    else if (band->writer == DS3DI_WRITER_SPECIAL)
        TIER(ds3di_write_in_order)(renderer, band, DS3DI_WRITER_SPECIAL, two_layers);
    else
        TIER(ds3di_write_in_order)(renderer, band, DS3DI_WRITER_MASK, two_layers);
}

static void TIER(ds3di_write_queues)(const ds3d_renderer *renderer, ds3di_vector_band *band)
{
    /* Each queue ends with a chunk of a span whose polygon comes after all others. */
    const ds3di_chunk stop = {0, DS3DI_BATCH_ROWS * sizeof(ds3di_span)};
    band->spans[DS3DI_BATCH_ROWS].polygon = DS3DI_BATCH_ROWS;
    band->queues[DS3DI_SHORT].chunks[band->queues[DS3DI_SHORT].count] = stop;
    band->queues[DS3DI_LONG].chunks[band->queues[DS3DI_LONG].count] = stop;

    if (band->writer == DS3DI_WRITER_OPAQUE)
        TIER(ds3di_write_opaque_queues)(renderer, band);
    else
        TIER(ds3di_write_other_queues)(renderer, band);
}
