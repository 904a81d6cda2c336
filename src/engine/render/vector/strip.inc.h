/* Drawing a strip of rows, polygon by polygon. Their rows are gathered into batches, so that the later stages run
 * over full vectors however small the polygons are. */

/* Gives each row the words of its polygon, and the addresses of its edges' vertices. */
static void ds3di_simd(spread_rows)(ds3di_vector_band *band)
{
    const ds3di_rows *rows = &band->rows;
    ds3di_row_lanes *lanes = &band->lanes;

    for (size_t row = 0, count = rows->count; row < count; row += LANES) {
        uint32_t offsets[LANES];
        VEC shape[4];
        const VEC polygon = VBYTES(rows->polygon + row);
        VSTORE(offsets, V(slli_epi32)(polygon, 4));
        VLOAD_RECORDS(shape, rows->shapes, offsets);
        VSTORE(lanes->y + row, VBYTES(rows->y + row));
        VSTORE(lanes->top_bottom + row, shape[1]);
        VSTORE(lanes->material_traits + row, shape[2]);
        VSTORE(lanes->stamp + row, shape[3]);

        const VEC first_vertex = V(slli_epi32)(ds3di_simd(low_half)(shape[0]), 4), nibble = VSPLAT(0xF0);
        DS3DI_UNROLL
        for (int chain = 0; chain < 2; chain++) {
            const VEC edge = VBYTES(rows->edges[chain] + row);
            VSTORE(lanes->vertices[chain][0] + row, V(add_epi32)(first_vertex, VAND(V(slli_epi32)(edge, 4), nibble)));
            VSTORE(lanes->vertices[chain][1] + row, V(add_epi32)(first_vertex, VAND(edge, nibble)));
        }
    }
}

static void ds3di_simd(draw_batch)(const ds3d_renderer *renderer, ds3di_vector_band *band)
{
    if (band->rows.count == 0)
        return;
    if (renderer->enlarged) {
        ds3di_simd(write_segments)(renderer, band);
        return;
    }
    ds3di_simd(spread_rows)(band);
    ds3di_simd(cross_rows)(renderer, band);
    ds3di_simd(set_up_spans)(renderer, band);
    for (size_t first = 0; first < band->rows.count;) {
        const size_t end = band->writer == DS3DI_WRITER_MASK && !ds3di_w_depth(renderer)
                               ? band->rows.count /* needs nothing */
                               : ds3di_simd(shade_spans)(renderer, band, first);
        ds3di_simd(write_spans)(renderer, band, first, end);
        first = end;
    }
    band->rows.count = band->rows.polygon_count = band->rows.traits = 0;
}

/* Sets as many rows as a strip has. What follows in the batch overwrites the excess. */
DS3DI_INLINE void ds3di_simd(fill_rows)(uint8_t *rows, VEC all)
{
    DS3DI_UNROLL
    for (size_t k = 0; k < DS3DI_RING_ROWS; k += sizeof all)
        VSTORE(rows + k, all);
}

/* Gives an edge every row from `reached` on, and returns the row that the chain has reached after it. */
DS3DI_INLINE int32_t ds3di_simd(list_edge)(uint8_t *rows, uint8_t edge, const ds3d_vertex *vertices, int32_t reached,
                                           int32_t first, int32_t end)
{
    ds3di_simd(fill_rows)(rows + (reached - first), V(set1_epi8)((int8_t)edge));
    return ds3di_clamp(ds3di_vertex_y(&vertices[edge >> 4]), reached, end);
}

/* Follows a chain (4.1). A segment that rises is overwritten by the next, and one that comes after the bottom lands
 * past the end. So triangles and quads can take the same three steps. `rows` starts at row `first`. */
DS3DI_INLINE void ds3di_simd(list_chain)(uint8_t *rows, const uint8_t *edges, uint32_t count,
                                         const ds3d_vertex *vertices, int32_t first, int32_t end)
{
    int32_t reached = first;

    DS3DI_UNROLL
    for (uint32_t k = 0; k < 3; k++)
        reached = ds3di_simd(list_edge)(rows, edges[k], vertices, reached, first, end);
    for (uint32_t k = 3; DS3DI_UNLIKELY(k + 1 < count); k++)
        reached = ds3di_simd(list_edge)(rows, edges[k], vertices, reached, first, end);
}

DS3DI_INLINE void ds3di_simd(list_rows)(const ds3d_renderer *renderer, ds3di_rows *rows, const ds3di_shape *shape,
                                        int32_t first, int32_t end)
{
    static const uint8_t ramp[DS3DI_RING_ROWS] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                                  16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    const ds3d_vertex *vertices = &renderer->vertices[shape->first_vertex];
    const uint32_t at = rows->count, polygon = rows->polygon_count, count = shape->vertex_count;

    rows->count = at + (uint32_t)(end - first);
    rows->polygon_count = polygon + 1;
    rows->traits |= shape->traits;
    memcpy(rows->shapes[polygon], shape, sizeof *shape);
    ds3di_simd(fill_rows)(rows->polygon + at, V(set1_epi8)((int8_t)polygon));
    DS3DI_UNROLL
    for (size_t k = 0; k < DS3DI_RING_ROWS; k += sizeof(VEC))
        VSTORE(rows->y + at + k, V(add_epi8)(V(set1_epi8)((int8_t)first), VLOAD(ramp + k)));

    if (DS3DI_UNLIKELY(shape->top == shape->bottom)) {
        uint32_t left, right;
        ds3di_flat_ends(vertices, count, &left, &right);
        rows->edges[0][at] = (uint8_t)(17 * left);
        rows->edges[1][at] = (uint8_t)(17 * right);
        return;
    }
    const bool back = ds3di_faces_back(shape);
    const uint8_t *ascending = renderer->tables.ascending[count] + shape->lead;
    const uint8_t *descending = renderer->tables.descending[count] + (count - shape->lead);
    ds3di_simd(list_chain)(rows->edges[back] + at, ascending, count, vertices, first, end);
    ds3di_simd(list_chain)(rows->edges[!back] + at, descending, count, vertices, first, end);
}

/* A wireframe's rows have two stretches each, so its closing parts are listed as a polygon of their own. */
DS3DI_NOINLINE void ds3di_simd(list_closing_parts)(const ds3d_renderer *renderer, ds3di_vector_band *band,
                                                   const ds3di_shape *shape, int32_t first, int32_t end)
{
    ds3di_shape closing = *shape;

    closing.traits |= DS3DI_TRAIT_CLOSING;
    if (band->rows.count + (uint32_t)(end - first) > DS3DI_BATCH_ROWS)
        ds3di_simd(draw_batch)(renderer, band);
    ds3di_simd(list_rows)(renderer, &band->rows, &closing, first, end);
}

/* The batch has room for these rows of a shape. */
DS3DI_INLINE void ds3di_simd(add_rows)(const ds3d_renderer *renderer, ds3di_band *band, uint32_t number, int32_t first,
                                       int32_t end)
{
    const ds3di_shape *shape = &renderer->plan.shapes[number];

    if (DS3DI_UNLIKELY(renderer->enlarged)) {
        ds3di_simd(draw_enlarged)(renderer, band, number, first, end);
        return;
    }
    ds3di_simd(list_rows)(renderer, &band->vector.rows, shape, first, end);
    if (DS3DI_UNLIKELY(shape->traits & DS3DI_TRAIT_WIREFRAME))
        ds3di_simd(list_closing_parts)(renderer, &band->vector, shape, first, end);
}

/* The same, without the rows that run out of time before the shape. */
DS3DI_NOINLINE void ds3di_simd(add_timely_rows)(const ds3d_renderer *renderer, ds3di_band *band, uint32_t number,
                                                int32_t first, int32_t end)
{
    for (int32_t from = first, to; from < end; from = to + 1) {
        for (to = from; to < end && !ds3di_is_too_late(renderer, number, to);)
            to++;
        if (band->vector.rows.count + (uint32_t)(to - from) > DS3DI_BATCH_ROWS)
            ds3di_simd(draw_batch)(renderer, &band->vector);
        if (to > from)
            ds3di_simd(add_rows)(renderer, band, number, from, to);
    }
}

/* ---- The stencil (9.1) ---- */

/* Each row has a stencil of its own, which starts as that of the row two above where that matters. */
static uint32_t ds3di_simd(start_stencils)(const ds3d_renderer *renderer, const ds3di_vector_band *band, int32_t first,
                                           int32_t end)
{
    const size_t bytes = sizeof(uint32_t) * band->stride;
    uint32_t in_mask = 0;

    for (int32_t y = first; y < end; y++) {
        const uint32_t row = renderer->plan.rows[y];
        const size_t at = (size_t)(y % DS3DI_RING_ROWS) * band->stride;
        if (row & DS3DI_ROW_INHERITS)
            memcpy(band->stencil + at, band->stencil + (size_t)((y - 2) % DS3DI_RING_ROWS) * band->stride, bytes);
        else if (row & DS3DI_ROW_ZERO_STENCIL)
            memset(band->stencil + at, 0, bytes);
        if (renderer->plan.has_opaque_shadows) /* only these can tell whether a pixel with no side has a lower one */
            memset(band->lower.depth + at, 0xFF, bytes);
        in_mask |= (row & DS3DI_ROW_IN_MASK) << (y - first);
    }
    return in_mask;
}

static void ds3di_simd(clear_stencils)(const ds3di_vector_band *band, int32_t first, uint32_t rows)
{
    for (int32_t y = first; rows; rows >>= 1, y++)
        if (rows & 1)
            memset(band->stencil + (size_t)(y % DS3DI_RING_ROWS) * band->stride, 0, sizeof(uint32_t) * band->stride);
}

/* ---- A strip ---- */

static void ds3di_simd(start_strip)(const ds3d_renderer *renderer, ds3di_vector_band *band, int32_t first, int32_t end)
{
    band->serial += 64;
    band->merged = renderer->plan.has_opaque_shadows; /* they see the lower pixels that the opaque writer spoils */
    for (int32_t y = first; y < end; y++) {
        band->row_serial[y % DS3DI_RING_ROWS] = band->serial;
        ds3di_simd(clear_row)(&renderer->frame.registers, band, (uint32_t)y % DS3DI_RING_ROWS);
        if (ds3di_rear_bitmap(&renderer->frame.registers))
            ds3di_simd(draw_rear_bitmap)(renderer, band, y);
    }
}

/* The mixed writer can stand in for the two simpler ones: after a merge it must, and it saves starting a new batch. */
DS3DI_INLINE uint32_t ds3di_simd(writer_for)(const ds3di_vector_band *band, uint32_t wanted)
{
    const bool after_merge = wanted == DS3DI_WRITER_OPAQUE && band->merged;
    const bool among_mixed =
        wanted == DS3DI_WRITER_TRANSLUCENT && band->writer == DS3DI_WRITER_MIXED && band->rows.count;
    return after_merge || among_mixed ? (uint32_t)DS3DI_WRITER_MIXED : wanted;
}

static void ds3di_simd(draw_strip)(const ds3d_renderer *renderer, ds3di_band *whole_band, int32_t first, int32_t end)
{
    const ds3di_plan *plan = &renderer->plan;
    const uint32_t threshold = ds3di_alpha_threshold(&renderer->frame.registers);
    ds3di_vector_band *band = &whole_band->vector;
    uint32_t in_mask = plan->has_shadows ? ds3di_simd(start_stencils)(renderer, band, first, end) : 0;

    ds3di_simd(start_strip)(renderer, band, first, end);
    if (threshold == 31) /* drops every pixel */
        return;
    for (uint32_t k = 0; k < whole_band->active_count; k++) {
        const uint32_t number = whole_band->active[k];
        const ds3di_material *material = &plan->materials[plan->shapes[number].material];
        const int32_t from = ds3di_max(plan->first_row[number], first), to = ds3di_min(plan->end_row[number], end);
        const uint32_t writer = ds3di_simd(writer_for)(band, material->writer);

        if (writer != band->writer || band->rows.count + (uint32_t)(to - from) > DS3DI_BATCH_ROWS)
            ds3di_simd(draw_batch)(renderer, band);
        band->writer = writer;
        band->merged |= writer != DS3DI_WRITER_OPAQUE;
        if (DS3DI_UNLIKELY(writer == DS3DI_WRITER_MASK)) {
            const uint32_t rows = ds3di_row_bits(from - first, to - first);
            if (!plan->has_shadows)
                continue;
            ds3di_simd(clear_stencils)(band, first, rows & ~in_mask);
            in_mask |= rows;
            if (ds3di_polygon_alpha(material->attr) <= threshold)
                continue;
        } else if (DS3DI_UNLIKELY(in_mask)) {
            in_mask &= ~ds3di_row_bits(from - first, to - first);
        }
        if (DS3DI_UNLIKELY(plan->has_late_rows))
            ds3di_simd(add_timely_rows)(renderer, whole_band, number, from, to);
        else
            ds3di_simd(add_rows)(renderer, whole_band, number, from, to);
    }
    ds3di_simd(draw_batch)(renderer, band);
}
