/* The load model's vector code. costs.h states what each kernel computes. */

/* The vertices have room for whole groups of four. */
static void TIER(ds3di_outline_list)(ds3di_load_meter *meter, uint32_t *steps, const ds3d_frame *list)
{
    const ds3d_vertex *vertices = list->vertices;
    ds3di_contour *contour = meter->contours;

    for (size_t k = 0, count = list->vertex_count; k < count; k += 4) {
        const QUAD first = Q(unpacklo_epi32)(QLOAD(vertices + k), QLOAD(vertices + k + 1));
        const QUAD second = Q(unpacklo_epi32)(QLOAD(vertices + k + 2), QLOAD(vertices + k + 3));
        QSTORE(meter->points + k, Q(srli_epi16)(Q(unpacklo_epi64)(first, second), DS3D_SUBPIXEL_BITS));
    }
    for (const ds3d_polygon *polygon = list->polygons, *end = polygon + list->polygon_count; polygon < end; polygon++) {
        const uint32_t *points = meter->points + polygon->first_vertex, count = polygon->vertex_count;
        ds3di_box box;
        if (DS3DI_UNLIKELY(count > 4)) {
            box = ds3di_find_box(points, count);
        } else { /* the first two points against the last two */
            const QUAD first = QLOAD(points), last = QLOAD(points + count - 2);
            const QUAD pairs = Q(unpacklo_epi32)(Q(min_epi16)(first, last), Q(max_epi16)(first, last));
            const QUAD others = Q(shuffle_epi32)(pairs, 0xEE);
            box.least = (uint32_t)Q(cvtsi128_si32)(Q(min_epi16)(pairs, others));
            box.greatest = (uint32_t)Q(extract_epi32)(Q(max_epi16)(pairs, others), 1);
        }
        if (DS3DI_LIKELY(ds3di_is_drawn(polygon, box)))
            ds3di_note_contour(contour++, steps, polygon, box);
    }
    meter->contour_count = (uint32_t)(contour - meter->contours);
}

/* A polygon's edges. On a row y from `top` to `bottom` - 1, an edge gives xR, or -xL on the left chain, as
 *
 *     ((((y * m + start) & kept) + offset) >> 18) ^ flip
 *
 * which is section 4.3's run with all that does not depend on y gathered into constants. */
typedef struct {
    uint32_t top[16], bottom[16], m[16], start[16], kept[16], offset[16], flip[16];
} TIER(ds3di_edge_table);

/* Fills in a vector of edges, from the one that leaves point `first`. */
DS3DI_INLINE void TIER(ds3di_tabulate_edges)(TIER(ds3di_edge_table) * edges, const uint32_t *points, uint32_t first,
                                             ds3di_contour contour)
{
    const VEC closes = V(cmpeq_epi32)(VRAMP, VSPLAT(contour.count - 1U - first));
    const VEC from = VLOAD(points + first), to = VSELECT(closes, VSPLAT(points[0]), VLOAD(points + first + 1));
    const VEC a = V(min_epi32)(from, to), b = V(max_epi32)(from, to), top = V(srli_epi32)(a, 16);
    const VEC on_left = VXOR(V(cmpeq_epi32)(a, from), VSPLAT(0U - contour.back));
    const TIER(ds3di_slope) slope = TIER(ds3di_find_slope)(a, b, top);

    /* An outward, shallow edge gives the far end of its run. A vertical one on the right gives the column before. */
    const VEC gives_d1 = VANDNOT(VXOR(slope.leftward, on_left), slope.shallow);
    const VEC xa = V(max_epi32)(V(add_epi32)(TIER(ds3di_low_half)(a), VANDNOT(on_left, slope.vertical)), VZERO);

    /* x is d + xa, or leftward ~(d - xa); and -x is ~(x - 1). */
    const VEC shift = V(sub_epi32)(VXOR(V(add_epi32)(xa, on_left), slope.leftward), slope.leftward);

    VSTORE(edges->top + first, top);
    VSTORE(edges->bottom + first, V(srli_epi32)(b, 16));
    VSTORE(edges->m + first, slope.m);
    VSTORE(edges->start + first, V(sub_epi32)(VAND(slope.shallow, VSPLAT(1 << 17)), V(mullo_epi32)(top, slope.m)));
    VSTORE(edges->kept + first, VOR(VANDNOT(gives_d1, VSPLAT(511)), VSPLAT(-512)));
    VSTORE(edges->offset + first,
           V(add_epi32)(V(slli_epi32)(V(add_epi32)(shift, gives_d1), 18), VAND(gives_d1, slope.m)));
    VSTORE(edges->flip + first, VXOR(slope.leftward, on_left));
}

/* A lane for each row. Where the outline goes down once and up once, every row meets one edge of each chain, so the
 * sum over all edges is xR - xL. The exception for two vertical edges only lengthens a span that is under the least. */
static void TIER(ds3di_add_spans)(ds3di_row_costs *costs, const uint32_t *points, ds3di_contour contour)
{
    TIER(ds3di_edge_table) edges;
    uint32_t travel = 0;

    for (uint32_t first = 0; first < contour.count; first += LANES)
        TIER(ds3di_tabulate_edges)(&edges, points, first, contour);
    for (uint32_t k = 0; k < contour.count; k++)
        travel += edges.bottom[k] - edges.top[k];
    if (DS3DI_UNLIKELY(travel == 0 || travel != 2U * (uint32_t)(contour.bottom - contour.top))) {
        ds3di_add_spans_scalar(costs, points, contour);
        return;
    }
    for (uint32_t row = contour.top / LANES * LANES; row < contour.bottom; row += LANES) {
        const VEC y = V(add_epi32)(VRAMP, VSPLAT(row));
        VEC sum = VZERO, any = VZERO;
        for (uint32_t k = 0; k < contour.count; k++) {
            const VEC active =
                VANDNOT(V(cmpgt_epi32)(VSPLAT(edges.top[k]), y), V(cmpgt_epi32)(VSPLAT(edges.bottom[k]), y));
            const VEC run = V(add_epi32)(V(mullo_epi32)(y, VSPLAT(edges.m[k])), VSPLAT(edges.start[k]));
            const VEC x = V(srai_epi32)(V(add_epi32)(VAND(run, VSPLAT(edges.kept[k])), VSPLAT(edges.offset[k])), 18);
            sum = V(add_epi32)(sum, VAND(active, VXOR(x, VSPLAT(edges.flip[k]))));
            any = VOR(any, active);
        }

        const VEC last = V(max_epi32)(V(abs_epi32)(sum), VSPLAT(DS3DI_SHORTEST_SPAN - 1));
        const VEC cost = VAND(any, V(add_epi32)(last, VSPLAT(DS3DI_POLYGON_ROW_CYCLES + 1)));
        VSTORE(costs->at + row, V(add_epi32)(VLOAD(costs->at + row), cost));
    }
}
