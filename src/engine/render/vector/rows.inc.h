/* Stage 1: lists a polygon's rows in the batch, each with the edge of the left chain and of the right one that cross
 * it (4.1). In: a ds3di_polygon_setup. Out: ds3di_rows, and from those ds3di_row_lanes. strip.inc.h calls list_rows
 * for each polygon, and expand_rows for the whole batch.
 *
 * A loop over a polygon's rows would end unpredictably. So every store here sets 32 rows, whatever the polygon's
 * height, and later stores overwrite the excess. */
#ifndef DS3DI_VECTOR_ROWS_INC_H
#define DS3DI_VECTOR_ROWS_INC_H

#include "../common/polygon.h"
#include "../common/renderer.h"
#include "arithmetic.inc.h"

/* memset(rows, byte, DS3DI_RING_ROWS), given that byte in all of a vector. */
DS3DI_INLINE void ds3di_simd(fill_rows)(uint8_t *rows, VEC all)
{
    DS3DI_UNROLL
    for (size_t k = 0; k < DS3DI_RING_ROWS; k += sizeof all)
        VSTORE(rows + k, all);
}

/* Follows one chain, whose edges are in `edges`, from the top vertex. Each edge takes every row from the one that the
 * chain has reached, so one that does not descend is overwritten by the next. `rows` starts at row `first`. */
DS3DI_INLINE void ds3di_simd(list_chain)(uint8_t *rows, const uint8_t *edges, const ds3d_vertex *vertices,
                                         int32_t first, int32_t end)
{
    for (int32_t reached = first; reached < end; edges++) {
        ds3di_simd(fill_rows)(rows + (reached - first), V(set1_epi8)((int8_t)*edges));
        reached = ds3di_max(ds3di_vertex_y(&vertices[*edges >> 4]), reached);
    }
}

/* Both chains of a polygon with no height, or with other than three or four vertices. */
DS3DI_NOINLINE void ds3di_simd(list_any_edges)(const ds3d_renderer *renderer, ds3di_rows *rows, uint32_t at,
                                               const ds3di_polygon_setup *setup, int32_t first, int32_t end)
{
    const ds3d_vertex *vertices = &renderer->vertices[setup->first_vertex];
    const uint32_t count = setup->vertex_count;
    const bool back = ds3di_faces_back(setup);

    if (setup->top == setup->bottom) {
        uint32_t left, right;
        ds3di_flat_ends(vertices, count, &left, &right);
        rows->edges[0][at] = (uint8_t)(17 * left); /* an edge from a vertex to itself (4.4) */
        rows->edges[1][at] = (uint8_t)(17 * right);
        return;
    }
    ds3di_simd(list_chain)(rows->edges[back] + at, renderer->tables.ascending[count] + setup->top_vertex, vertices,
                           first, end);
    ds3di_simd(list_chain)(rows->edges[!back] + at, renderer->tables.descending[count] + (count - setup->top_vertex),
                           vertices, first, end);
}

/* Adds rows [first, end) of a polygon to the batch, without their edges. Returns the index of the first. */
DS3DI_INLINE uint32_t ds3di_simd(start_rows)(ds3di_rows *rows, const ds3di_polygon_setup *setup, int32_t first,
                                             int32_t end)
{
    static const uint8_t iota[64] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                     16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    const uint32_t at = rows->count, polygon = rows->polygon_count;

    rows->count = at + (uint32_t)(end - first);
    rows->polygon_count = polygon + 1;
    rows->traits |= setup->traits;
    memcpy(rows->setups[polygon], setup, sizeof *setup);
    ds3di_simd(fill_rows)(rows->polygon + at, V(set1_epi8)((int8_t)polygon));
    DS3DI_UNROLL
    for (size_t k = 0; k < DS3DI_RING_ROWS; k += sizeof(VEC))
        VSTORE(rows->y + at + k, V(add_epi8)(V(set1_epi8)((int8_t)first), VLOAD(iota + k)));
    return at;
}

/* The same with their edges. */
DS3DI_INLINE void ds3di_simd(list_rows)(const ds3d_renderer *renderer, ds3di_rows *rows,
                                        const ds3di_polygon_setup *setup, int32_t first, int32_t end)
{
    const ds3d_vertex *vertices = &renderer->vertices[setup->first_vertex];
    const uint32_t count = setup->vertex_count, at = ds3di_simd(start_rows)(rows, setup, first, end);

    if (DS3DI_UNLIKELY(setup->top == setup->bottom || count - 3 > 1)) {
        ds3di_simd(list_any_edges)(renderer, rows, at, setup, first, end);
        return;
    }

    /* A lane is a byte here. A triangle's last vertex stands for a fourth too, whose bit its table ignores. */
    const ds3di_vector_tables *tables = &renderer->tables;
    const bool back = ds3di_faces_back(setup);
    const VEC left = VTABLE(tables->crossed[count - 3][setup->top_vertex][back]);
    const VEC right = VTABLE(tables->crossed[count - 3][setup->top_vertex][!back]);
    const uint8_t *passed[4];
    DS3DI_UNROLL
    for (uint32_t k = 0; k < 4; k++)
        passed[k] =
            tables->passed[k] + (size_t)(DS3D_HEIGHT + first - ds3di_vertex_y(&vertices[k < 3 ? k : count - 1]));
    DS3DI_UNROLL
    for (size_t k = 0; k < DS3DI_RING_ROWS; k += sizeof(VEC)) {
        const VEC code =
            VOR(VOR(VLOAD(passed[0] + k), VLOAD(passed[1] + k)), VOR(VLOAD(passed[2] + k), VLOAD(passed[3] + k)));
        VSTORE(rows->edges[0] + at + k, V(shuffle_epi8)(left, code));
        VSTORE(rows->edges[1] + at + k, V(shuffle_epi8)(right, code));
    }
}

/* Gives each row of the batch the words of its polygon, and the byte offsets of its edges' vertices. If the constant
 * `enlarged` is set, an edge is one record, which stands for its first vertex. */
DS3DI_INLINE void ds3di_simd(expand_rows)(ds3di_vector_band *band, bool enlarged)
{
    const ds3di_rows *rows = &band->rows;
    ds3di_row_lanes *lanes = &band->lanes;

    for (size_t row = 0, count = rows->count; row < count; row += LANES) {
        uint32_t offsets[LANES];
        VEC setup[4];
        const VEC polygon = VBYTES(rows->polygon + row);
        VSTORE(offsets, V(slli_epi32)(polygon, 4));
        VLOAD_RECORDS(setup, rows->setups, offsets);
        VSTORE(lanes->y + row, VBYTES(rows->y + row));
        if (!enlarged)
            VSTORE(lanes->top_bottom + row, setup[DS3DI_SETUP_TOP_BOTTOM]);
        VSTORE(lanes->material_traits + row, setup[DS3DI_SETUP_MATERIAL_TRAITS]);
        VSTORE(lanes->id_fog + row, setup[DS3DI_SETUP_ID_FOG]);

        /* A vertex is 16 bytes, so each of an edge's two nibbles is an offset once it stands in bits 4-7. */
        const VEC first_vertex = V(slli_epi32)(ds3di_simd(low_half)(setup[DS3DI_SETUP_VERTICES]), 4),
                  nibble = VSPLAT(0xF0);
        DS3DI_UNROLL
        for (int chain = 0; chain < 2; chain++) {
            const VEC edge = VBYTES(rows->edges[chain] + row);
            VSTORE(lanes->vertices[chain][0] + row, V(add_epi32)(first_vertex, VAND(V(slli_epi32)(edge, 4), nibble)));
            if (!enlarged)
                VSTORE(lanes->vertices[chain][1] + row, V(add_epi32)(first_vertex, VAND(edge, nibble)));
        }
    }
}

#endif
