/* The vector forms of the two kernels in costs.h, find_outlines and add_costs. The second turns each edge of a batch
 * of polygons into a few constants, with a lane for each edge, and then adds up span widths with a lane for each
 * row. */
#include "../vector/kernels.h"
#include "../../simd/layer.h"
#include "costs.h"
#include "types.h"

/* The vertices have room for whole groups of four. */
DS3DI_INLINE void ds3di_simd(copy_points)(uint32_t *points, const ds3d_vertex *vertices, size_t count)
{
    DS3DI_UNROLL
    for (size_t k = 0; k < count; k += 4) {
        const QUAD first = Q(unpacklo_epi32)(QLOAD(vertices + k), QLOAD(vertices + k + 1));
        const QUAD second = Q(unpacklo_epi32)(QLOAD(vertices + k + 2), QLOAD(vertices + k + 3));
        QSTORE(points + k, Q(srli_epi16)(Q(unpacklo_epi64)(first, second), DS3D_SUBPIXEL_BITS));
    }
}

/* The outlines and ceilings of four polygons, with a lane for each. Returns false, having done nothing, unless all are
 * triangles or quads that are drawn. An outline's first word is the polygon's bytes 10 to 13. */
DS3DI_INLINE bool ds3di_simd(note_four_outlines)(ds3di_load_outline *outlines, ds3di_ceiling_steps *steps,
                                                 const uint32_t *points, const ds3d_polygon *polygons)
{
    QUAD corners[4];
    uint32_t heads[4];
    DS3DI_UNROLL
    for (size_t k = 0; k < 4; k++) {
        memcpy(&heads[k], (const char *)&polygons[k] + offsetof(ds3d_polygon, first_vertex), sizeof heads[k]);
        corners[k] = QLOAD(points + polygons[k].first_vertex);
    }
    QOP(transpose)(corners);

    const QUAD head = Q(setr_epi32)(ds3di_s32(heads[0]), ds3di_s32(heads[1]), ds3di_s32(heads[2]), ds3di_s32(heads[3]));
    const QUAD kind = Q(and_si128)(Q(srli_epi32)(head, 16), Q(set1_epi32)(0xFF | DS3D_POLYGON_HIDDEN << 8));
    const QUAD is_quad = Q(cmpeq_epi32)(kind, Q(set1_epi32)(4));

    /* A triangle's fourth point is another polygon's, so it becomes one that changes neither result. */
    const QUAD least =
        Q(min_epu16)(Q(min_epu16)(corners[0], corners[1]),
                     Q(min_epu16)(corners[2], Q(or_si128)(corners[3], Q(cmpeq_epi32)(kind, Q(set1_epi32)(3)))));
    const QUAD greatest =
        Q(max_epu16)(Q(max_epu16)(corners[0], corners[1]), Q(max_epu16)(corners[2], Q(and_si128)(corners[3], is_quad)));
    const QUAD top = Q(srli_epi32)(least, 16), bottom = Q(srli_epi32)(greatest, 16);
    const QUAD too_low = Q(cmpgt_epi32)(bottom, Q(set1_epi32)(DS3D_HEIGHT));
    if (DS3DI_UNLIKELY(!QOP(all_equal)(Q(or_si128)(Q(add_epi32)(kind, is_quad), too_low), Q(set1_epi32)(3))))
        return false;

    const QUAD rows = Q(blend_epi16)(top, greatest, 0xAA);
    QSTORE(outlines, Q(unpacklo_epi32)(head, rows));
    QSTORE(outlines + 2, Q(unpackhi_epi32)(head, rows));

    uint32_t ceilings[4], ends[4];
    const QUAD width = Q(and_si128)(Q(sub_epi32)(greatest, least), Q(set1_epi32)(0xFFFF));
    QSTORE(ceilings, Q(add_epi32)(Q(max_epi32)(width, Q(set1_epi32)(DS3DI_SHORTEST_SPAN - 2)),
                                  Q(set1_epi32)(DS3DI_POLYGON_ROW_CYCLES + 2)));
    QSTORE(ends, Q(sub_epi32)(bottom, Q(cmpeq_epi32)(top, bottom)));
    DS3DI_UNROLL
    for (size_t k = 0; k < 4; k++)
        ds3di_add_ceiling(steps, outlines[k].top, ends[k], ceilings[k]);
    return true;
}

static void ds3di_simd(find_outlines)(ds3di_load_meter *meter, ds3di_ceiling_steps *steps, const ds3d_frame *list)
{
    const ds3d_polygon *polygon = list->polygons, *const end = polygon + list->polygon_count;
    ds3di_load_outline *outline = meter->outlines;

    ds3di_simd(copy_points)(meter->points, list->vertices, list->vertex_count);
    while (polygon < end) {
        if (end - polygon >= 4 && ds3di_simd(note_four_outlines)(outline, steps, meter->points, polygon)) {
            outline += 4;
            polygon += 4;
        } else {
            outline += ds3di_note_outline(outline, steps, meter->points, polygon++);
        }
    }
    meter->outline_count = (uint32_t)(outline - meter->outlines);
}

/* Edges of several polygons. On a row y from `top` to `bottom` - 1, an edge gives xR, or -xL on the left chain, as
 *
 *     ((((y * m + start) & kept) + offset) >> 18) ^ flip
 *
 * which is section 4.3's run with all that does not depend on y gathered into constants. */
typedef struct {
    uint32_t top[DS3DI_EDGE_ROOM], bottom[DS3DI_EDGE_ROOM], m[DS3DI_EDGE_ROOM], start[DS3DI_EDGE_ROOM];
    uint32_t kept[DS3DI_EDGE_ROOM], offset[DS3DI_EDGE_ROOM], flip[DS3DI_EDGE_ROOM];
} ds3di_simd(edge_table);

/* Lists a polygon's edges, with their points in `top` and `bottom` and its facing in `flip`. Returns how many there
 * are: a triangle gets a fourth, of no length, so that it takes the same steps as a quad. */
DS3DI_INLINE uint32_t ds3di_simd(gather_edges)(ds3di_simd(edge_table) * edges, size_t at, const uint32_t *points,
                                               const ds3di_load_outline *outline)
{
    const uint32_t count = outline->count, listed = count > 4 ? count : 4;

    if (DS3DI_LIKELY(count - 3 < 2)) {
        const QUAD from = Q(insert_epi32)(QLOAD(points), (int)points[count - 1], 3);
        QSTORE(edges->top + at, from);
        QSTORE(edges->bottom + at, Q(shuffle_epi32)(from, 0x39));
        QSTORE(edges->flip + at, Q(set1_epi32)(-(outline->flags & DS3D_POLYGON_BACK)));
        return 4;
    }
    for (uint32_t k = 0; k < listed; k++) {
        edges->top[at + k] = points[k < count ? k : 0];
        edges->bottom[at + k] = points[k + 1 < count ? k + 1 : 0];
        edges->flip[at + k] = 0U - (outline->flags & DS3D_POLYGON_BACK);
    }
    return listed;
}

/* Turns a vector of listed edges into their constants. */
DS3DI_INLINE void ds3di_simd(tabulate_edges)(ds3di_simd(edge_table) * edges, size_t at)
{
    const VEC from = VLOAD(edges->top + at), to = VLOAD(edges->bottom + at);
    const VEC a = V(min_epi32)(from, to), b = V(max_epi32)(from, to), top = V(srli_epi32)(a, 16);
    const VEC on_left = VXOR(V(cmpeq_epi32)(a, from), VLOAD(edges->flip + at));
    const ds3di_simd(slope) slope = ds3di_simd(find_slope)(a, b, top);

    /* An outward, shallow edge gives the far end of its run. A vertical one on the right gives the column before. */
    const VEC gives_d1 = VANDNOT(VXOR(slope.leftward, on_left), slope.shallow);
    const VEC xa = V(max_epi32)(V(add_epi32)(ds3di_simd(low_half)(a), VANDNOT(on_left, slope.vertical)), VZERO);

    /* x is d + xa, or leftward ~(d - xa); and -x is ~(x - 1). */
    const VEC shift = V(sub_epi32)(VXOR(V(add_epi32)(xa, on_left), slope.leftward), slope.leftward);

    VSTORE(edges->top + at, top);
    VSTORE(edges->bottom + at, V(srli_epi32)(b, 16));
    VSTORE(edges->m + at, slope.m);
    VSTORE(edges->start + at, V(sub_epi32)(VAND(slope.shallow, VSPLAT(1 << 17)), V(mullo_epi32)(top, slope.m)));
    VSTORE(edges->kept + at, VOR(VANDNOT(gives_d1, VSPLAT(511)), VSPLAT(-512)));
    VSTORE(edges->offset + at, V(add_epi32)(V(slli_epi32)(V(add_epi32)(shift, gives_d1), 18), VAND(gives_d1, slope.m)));
    VSTORE(edges->flip + at, VXOR(slope.leftward, on_left));
}

/* A lane for each row. Every row meets one edge of each chain, so the sum over all edges is xR - xL. The
 * exception for two vertical edges only lengthens a span that is under the least. */
DS3DI_INLINE void ds3di_simd(add_polygon_rows)(ds3di_row_costs *costs, const ds3di_simd(edge_table) * edges,
                                               size_t first, size_t count, const ds3di_load_outline *outline)
{
    const VEC bottom = VSPLAT(outline->bottom);

    for (uint32_t row = outline->top, end = outline->bottom; row <= end; row += LANES) {
        const VEC y = V(add_epi32)(VIOTA, VSPLAT(row));
        VEC sum = VZERO;
        DS3DI_UNROLL
        for (size_t k = first; k < first + count; k++) {
            const VEC active =
                VANDNOT(V(cmpgt_epi32)(VSPLAT(edges->top[k]), y), V(cmpgt_epi32)(VSPLAT(edges->bottom[k]), y));
            const VEC run = V(add_epi32)(V(mullo_epi32)(y, VSPLAT(edges->m[k])), VSPLAT(edges->start[k]));
            const VEC x = V(srai_epi32)(V(add_epi32)(VAND(run, VSPLAT(edges->kept[k])), VSPLAT(edges->offset[k])), 18);
            sum = V(add_epi32)(sum, VAND(active, VXOR(x, VSPLAT(edges->flip[k]))));
        }

        const VEC last = V(max_epi32)(V(abs_epi32)(sum), VSPLAT(DS3DI_SHORTEST_SPAN - 1));
        const VEC cost = VOR(VAND(V(cmpgt_epi32)(bottom, y), V(add_epi32)(last, VSPLAT(DS3DI_POLYGON_ROW_CYCLES + 1))),
                             VAND(V(cmpeq_epi32)(bottom, y), VSPLAT(DS3DI_BOTTOM_ROW_CYCLES)));
        VSTORE(costs->at + row, V(add_epi32)(VLOAD(costs->at + row), cost));
    }
}

/* A chain passes over the rows that it has been through already (rendering.md, 4.1). So in an outline that goes down
 * more than once, edges lose their first rows, or all. */
DS3DI_NOINLINE void ds3di_simd(trim_edges)(ds3di_simd(edge_table) * edges, size_t first, const uint32_t *points,
                                           const ds3di_load_outline *outline)
{
    const uint32_t count = outline->count;
    uint32_t top_vertex = 0, reached[2] = {outline->top, outline->top};

    DS3DI_GIVEN(count >= 4);
    while (points[top_vertex] >> 16 != outline->top)
        top_vertex++;
    for (uint32_t step = 0; step < 2 * count; step++) {
        const bool descending = step >= count;
        const uint32_t k = (descending ? top_vertex + 2 * count - 1 - step : top_vertex + step) % count;
        if ((edges->bottom[first + k] == points[k] >> 16) != descending)
            continue; /* in this chain's direction, it rises */
        edges->top[first + k] = (uint32_t)ds3di_max((int32_t)edges->top[first + k], (int32_t)reached[descending]);
        reached[descending] = (uint32_t)ds3di_max((int32_t)edges->bottom[first + k], (int32_t)reached[descending]);
    }
}

DS3DI_INLINE void ds3di_simd(add_polygon)(ds3di_row_costs *costs, ds3di_simd(edge_table) * edges, size_t first,
                                          size_t count, const uint32_t *points, const ds3di_load_outline *outline)
{
    uint32_t travel = 0;

    DS3DI_UNROLL
    for (size_t k = first; k < first + count; k++)
        travel += edges->bottom[k] - edges->top[k];
    if (DS3DI_UNLIKELY(travel != 2U * (uint32_t)(outline->bottom - outline->top)))
        ds3di_simd(trim_edges)(edges, first, points + outline->first_point, outline);
    ds3di_simd(add_polygon_rows)(costs, edges, first, count, outline);
}

static void ds3di_simd(add_costs)(ds3di_row_costs *costs, const uint32_t *points, const ds3di_load_outline *outlines,
                                  size_t count)
{
    ds3di_simd(edge_table) edges;
    size_t end = 0;

    for (size_t k = 0; k < count; k++)
        end += ds3di_simd(gather_edges)(&edges, end, points + outlines[k].first_point, &outlines[k]);
    VSTORE(edges.top + end, VZERO);
    VSTORE(edges.bottom + end, VZERO);
    VSTORE(edges.flip + end, VZERO);
    for (size_t at = 0; at < end; at += LANES)
        ds3di_simd(tabulate_edges)(&edges, at);
    for (size_t k = 0, at = 0; k < count; k++) {
        const ds3di_load_outline *one = &outlines[k];
        if (DS3DI_UNLIKELY(one->top == one->bottom))
            ds3di_add_costs_scalar(costs, points, one, 1);
        else if (DS3DI_LIKELY(one->count <= 4))
            ds3di_simd(add_polygon)(costs, &edges, at, 4, points, one);
        else
            ds3di_simd(add_polygon)(costs, &edges, at, one->count, points, one);
        at += one->count > 4 ? one->count : 4;
    }
}
