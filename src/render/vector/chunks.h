/* Cutting spans into chunks, and running the pixel stages over them. The stages are flat loops, so no branch in them
 * depends on a span's length or on where a polygon ends. A long chunk lies wholly in a middle part with no side. */

static void TIER(ds3di_run_queues)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t shorts, size_t longs)
{
    band->queues[DS3DI_SHORT].count = (uint32_t)shorts;
    band->queues[DS3DI_LONG].count = (uint32_t)longs;
    TIER(ds3di_cull_queues)(renderer, band);
    if (band->writer != DS3DI_WRITER_MASK) {
        TIER(ds3di_shade_short)(renderer, band);
        if (band->queues[DS3DI_LONG].count)
            TIER(ds3di_shade_long)(renderer, band);
    }
    TIER(ds3di_write_queues)(renderer, band);
}

/* Adds chunks for the positions [first, end) of a span, and returns how many. It writes a few more than that. */
DS3DI_INLINE size_t TIER(ds3di_cut)(ds3di_chunk *chunks, uint32_t span, uint32_t first, uint32_t end, uint32_t pixels)
{
    const size_t count = (end - first + pixels - 1) / pixels;
    const VEC step = VSPLAT(LANES * pixels);
    VEC next = V(add_epi32)(VSPLAT(span << 16 | first), V(mullo_epi16)(VRAMP, VSPLAT(pixels)));
    size_t k = 0;

    do {
        VSTORE(chunks + k, next);
        next = V(add_epi32)(next, step);
        k += LANES;
    } while (k < count);
    return count;
}

static void TIER(ds3di_draw_spans)(const ds3d_renderer *renderer, ds3di_vector_band *band)
{
    const ds3di_extents *extents = &band->extents;
    ds3di_chunk *short_chunks = band->queues[DS3DI_SHORT].chunks, *long_chunks = band->queues[DS3DI_LONG].chunks;
    size_t shorts = 0, longs = 0;

    for (uint32_t row = 0, count = band->rows.count; row < count; row++) {
        const uint32_t first = extents->first[row], gap = extents->gap[row], resume = extents->resume[row];
        const uint32_t span = row * (uint32_t)sizeof(ds3di_span), end = extents->end[row];

        if (gap == resume) {
            shorts += TIER(ds3di_cut)(short_chunks + shorts, span, first, end, LANES);
        } else if (DS3DI_UNLIKELY(band->lanes.material_traits[row] >> 16 & DS3DI_TRAIT_WIREFRAME)) {
            /* A row with no middle has two stretches. A twin of the span, which ends early, serves the first. */
            const uint32_t twin = DS3DI_BATCH_ROWS + 1 + row;
            band->spans[twin] = band->spans[row];
            band->spans[twin].step[DS3DI_END] = gap;
            shorts += TIER(ds3di_cut)(short_chunks + shorts, twin * (uint32_t)sizeof(ds3di_span), first, gap, LANES);
            shorts += TIER(ds3di_cut)(short_chunks + shorts, span, resume, end, LANES);
        } else {
            shorts += TIER(ds3di_cut)(short_chunks + shorts, span, first, gap, LANES);
            longs += TIER(ds3di_cut)(long_chunks + longs, span, gap, resume, DS3DI_LONG_CHUNK);
            shorts += TIER(ds3di_cut)(short_chunks + shorts, span, resume, end, LANES);
        }
        if (DS3DI_UNLIKELY(shorts >= DS3DI_QUEUE_PIXELS / LANES || longs >= DS3DI_QUEUE_PIXELS / DS3DI_LONG_CHUNK)) {
            TIER(ds3di_run_queues)(renderer, band, shorts, longs);
            shorts = longs = 0;
        }
    }
    if (shorts + longs)
        TIER(ds3di_run_queues)(renderer, band, shorts, longs);
}
