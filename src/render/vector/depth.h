/* The first pixel stage: each pixel's depth (6.3), and a first depth test that drops the chunks which are wholly
 * hidden. Earlier chunks of the queue are not written yet, but an ordinary write can only hide more. */

/* Both modes come to base + whole * x + (fraction * x >> 16), with x = f in W mode and x = k in Z mode (14.3). */
DS3DI_INLINE VEC TIER(ds3di_tested_depth)(const ds3di_span *span, VEC x)
{
    const VEC whole = V(mullo_epi32)(x, VFIELD(span->depth, DS3DI_Z_WHOLE));
    const VEC carried = V(slli_epi32)(V(mulhi_epu16)(x, VFIELD(span->depth, DS3DI_Z_FRACTION)), DS3DI_DEPTH_SHIFT);
    return V(add_epi32)(V(add_epi32)(VFIELD(span->depth, DS3DI_Z_BASE), whole), carried);
}

DS3DI_INLINE void TIER(ds3di_cull)(const ds3d_renderer *renderer, ds3di_vector_band *band, int length, bool w_depth,
                                   bool two_layers)
{
    ds3di_chunk_queue *queue = &band->queues[length];
    const size_t pixels = length == DS3DI_LONG ? DS3DI_LONG_CHUNK : LANES, count = queue->count;
    const uint32_t *upper = band->upper.depth, *lower = band->lower.depth;
    const bool keeps_all = band->writer >= DS3DI_WRITER_SPECIAL;
    size_t kept = 0;

    memset(queue->class_count, 0, sizeof queue->class_count);
    for (size_t next = 0; next < count; next++) {
        const ds3di_chunk chunk = queue->chunks[next];
        const ds3di_span *span = ds3di_span_of(band, chunk);
        const size_t first = (size_t)span->pixel + chunk.position, span_class = span->span_class;
        VEC xs[DS3DI_LONG_CHUNK / LANES], depths[DS3DI_LONG_CHUNK / LANES], visible = VZERO;

        DS3DI_UNROLL
        for (size_t k = 0; k < pixels / LANES; k++) {
            const size_t position = chunk.position + k * LANES;
            const VEC i = VLOAD(renderer->tables.ramp + position), stored = VLOAD(upper + first + k * LANES);
            xs[k] = w_depth ? TIER(ds3di_span_factor)(&renderer->tables, span, position)
                            : V(abs_epi32)(V(sub_epi32)(i, VFIELD(span->depth, DS3DI_Z_ORIGIN)));
            depths[k] = TIER(ds3di_tested_depth)(span, xs[k]);
            if (length == DS3DI_SHORT)
                depths[k] = VSELECT(TIER(ds3di_drawn_lanes)(span, i), depths[k], VSPLAT(INT32_MAX));
            const VEC farthest =
                two_layers ? V(max_epi32)(stored, VAND(VLOAD(lower + first + k * LANES), TIER(ds3di_is_edge)(stored)))
                           : stored;
            visible = VOR(visible, V(cmpgt_epi32)(farthest, depths[k]));
        }
        DS3DI_UNROLL
        for (size_t k = 0; k < pixels / LANES; k++) {
            VSTORE(queue->depth + kept * pixels + k * LANES, depths[k]);
            if (w_depth)
                VSTORE(queue->factor + kept * pixels + k * LANES, xs[k]);
        }

        const uint32_t keep = (uint32_t)VANY(visible) | keeps_all;
        queue->chunks[kept] = chunk;
        queue->by_class[span_class][queue->class_count[span_class]] = (uint16_t)kept;
        queue->class_count[span_class] += keep;
        kept += keep;
    }
    queue->count = (uint32_t)kept;
}

DS3DI_INLINE void TIER(ds3di_cull_both)(const ds3d_renderer *renderer, ds3di_vector_band *band, bool w_depth,
                                        bool two_layers)
{
    TIER(ds3di_cull)(renderer, band, DS3DI_SHORT, w_depth, two_layers);
    TIER(ds3di_cull)(renderer, band, DS3DI_LONG, w_depth, two_layers);
}

DS3DI_NOINLINE void TIER(ds3di_cull_queues)(const ds3d_renderer *renderer, ds3di_vector_band *band)
{
    const bool two_layers = ds3di_two_layers(&renderer->frame.registers);

    if (ds3di_w_depth(renderer))
        TIER(ds3di_cull_both)(renderer, band, true, true);
    else if (two_layers)
        TIER(ds3di_cull_both)(renderer, band, false, true);
    else
        TIER(ds3di_cull_both)(renderer, band, false, false);
}
