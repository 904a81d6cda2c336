/* Edge marking (10.1), the first finishing pass. It reads a row of the ring and its neighbours, and changes the
 * row's colours and coverage in place. A lane is a pixel. finish.inc.h calls mark_edges. The plain form is
 * ds3di_mark_edge in ../scalar/finish.h. */
#ifndef DS3DI_VECTOR_MARKING_INC_H
#define DS3DI_VECTOR_MARKING_INC_H

#include "arithmetic.inc.h"
#include "rear_plane.inc.h"

/* Writes the numbers of a row's vectors that hold an edge pixel to `vectors`, and returns how many there are. It
 * takes four vectors at a time, without branches, which would be unpredictable. */
static size_t ds3di_simd(list_edges)(const uint32_t *depths, size_t width, uint16_t *vectors)
{
    /* For each value of four bits: the numbers of those that are set, as halfwords, and how many they are. */
    static const uint64_t members[16] = {0x0,     0x0,         0x1,         0x10000,        0x2,     0x20000,
                                         0x20001, 0x200010000, 0x3,         0x30000,        0x30001, 0x300010000,
                                         0x30002, 0x300020000, 0x300020001, 0x3000200010000};
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    size_t count = 0;

    for (size_t first = 0; first * LANES < width; first += 4) {
        const uint32_t *from = depths + first * LANES;
        const VEC edge = VSPLAT(DS3DI_DEPTH_EDGE);
        const uint32_t set = VNONZERO(VAND(VALIGNED(from), edge), VAND(VALIGNED(from + LANES), edge),
                                      VAND(VALIGNED(from + 2 * LANES), edge), VAND(VALIGNED(from + 3 * LANES), edge));
        const uint64_t listed = members[set] + first * UINT64_C(0x0001000100010001);
        memcpy(vectors + count, &listed, sizeof listed);
        count += counts[set];
    }
    return count;
}

/* The index of column 0 of row y. Beyond the screen that is in the planes' spare row, which the caller clears. */
DS3DI_INLINE size_t ds3di_simd(neighbour_row)(const ds3d_renderer *renderer, const ds3di_vector_band *band, int32_t y)
{
    return ds3di_ring_offset(band, y >= 0 && y < renderer->height ? (uint32_t)y % DS3DI_RING_ROWS
                                                                  : (uint32_t)DS3DI_RING_ROWS);
}

/* Where the upper pixel at index `neighbour` has another opaque ID, and lies deeper. `own_depth` is a depth word
 * with its low seven bits set, so that only a greater depth exceeds it. */
DS3DI_INLINE VEC ds3di_simd(stands_out)(const ds3di_layer *upper, size_t neighbour, VEC own_depth, VEC own_color)
{
    const VEC same_id =
        V(cmpeq_epi32)(VAND(VXOR(VLOAD(upper->color + neighbour), own_color), VSPLAT(DS3DI_COLOR_ID)), VZERO);
    return VANDNOT(same_id, V(cmpgt_epi32)(VLOAD(upper->depth + neighbour), own_depth));
}

/* Where the depth words hold an edge pixel with this DS3DI_INFO_ side. */
DS3DI_INLINE VEC ds3di_simd(side_is)(const uint32_t *depth_words, uint32_t side)
{
    const VEC low_bits = VAND(VLOAD(depth_words), VSPLAT(DS3DI_DEPTH_EDGE | DS3DI_DEPTH_EDGE_INFO));
    return V(cmpeq_epi32)(low_bits, VSPLAT(DS3DI_DEPTH_EDGE | side));
}

/* Where an upper pixel with the side `own` lies on a lower one with the side `other`, and the pixel at `next` has
 * not that side. If it is not marked, it then shows the lower one's colour. */
DS3DI_INLINE VEC ds3di_simd(gives_way)(const ds3di_vector_band *band, size_t at, size_t next, uint32_t own,
                                       uint32_t other)
{
    const VEC adjoins =
        VAND(ds3di_simd(side_is)(band->upper.depth + at, own), ds3di_simd(side_is)(band->lower.depth + at, other));
    return VANDNOT(ds3di_simd(side_is)(band->upper.depth + next, other), adjoins);
}

/* EDGE_COLOR[ID / 8] for each colour word. A byte shuffle looks up sixteen bytes, so one finds the entry's low half
 * and another its high half. Entry e is at bytes 2 e and 2 e + 1. */
DS3DI_INLINE VEC ds3di_simd(edge_colors)(const ds3di_vector_tables *tables, VEC color_word)
{
    const VEC entry = VTWICE(V(srli_epi32)(color_word, 29));
    const VEC bytes = V(add_epi16)(V(mullo_epi16)(entry, VSPLAT(0x02020202)), VSPLAT(0x01000100));
    return V(blend_epi16)(V(shuffle_epi8)(VTABLE(tables->edge_colors[0]), bytes),
                          V(shuffle_epi8)(VTABLE(tables->edge_colors[1]), bytes), 0xAA);
}

/* Marks the listed vectors of row y. It leaves depths, IDs and sides alone, which other rows still look at. */
static void ds3di_simd(mark_edges)(const ds3d_renderer *renderer, const ds3di_vector_band *band, int32_t y,
                                   const uint16_t *vectors, size_t count)
{
    const size_t row = ds3di_simd(neighbour_row)(renderer, band, y);
    const size_t above = ds3di_simd(neighbour_row)(renderer, band, y - 1),
                 below = ds3di_simd(neighbour_row)(renderer, band, y + 1);
    const bool antialiasing = ds3di_antialiasing(&renderer->frame.registers);
    const ds3di_layer upper = band->upper;

    if (y == 0 || y + 1 == renderer->height)
        ds3di_simd(clear_row)(&renderer->frame.registers, band, DS3DI_RING_ROWS);
    for (size_t k = 0; k < count; k++) {
        const size_t x = (size_t)vectors[k] * LANES, at = row + x;
        const VEC depth = VLOAD(upper.depth + at), own = VOR(depth, VSPLAT((1 << DS3DI_DEPTH_SHIFT) - 1));
        VEC color = VLOAD(upper.color + at);
        const VEC across =
            VOR(ds3di_simd(stands_out)(&upper, at - 1, own, color), ds3di_simd(stands_out)(&upper, at + 1, own, color));
        const VEC down = VOR(ds3di_simd(stands_out)(&upper, above + x, own, color),
                             ds3di_simd(stands_out)(&upper, below + x, own, color));
        const VEC marked = VAND(VOR(across, down), ds3di_simd(is_edge)(depth));

        if (!antialiasing) {
            const VEC shared = VOR(ds3di_simd(gives_way)(band, at, below + x, DS3DI_INFO_BOTTOM, DS3DI_INFO_TOP),
                                   ds3di_simd(gives_way)(band, at, at + 1, DS3DI_INFO_RIGHT, DS3DI_INFO_LEFT));
            const VEC change = ds3di_simd(pixel_of)(VXOR(color, VLOAD(band->lower.color + at)));
            color = VXOR(color, VAND(VANDNOT(marked, shared), change));
            VSTORE(upper.color + at, color);
        }

        /* Marked pixels take the edge colour, and coverage 16. */
        const VEC outline = ds3di_simd(edge_colors)(&renderer->tables, color);
        VSTORE(upper.color + at, VMIX_BITS(VAND(marked, VSPLAT(DS3DI_RGB)), outline, color));
        if (antialiasing)
            VSTORE(upper.depth + at, VMIX_BITS(VAND(marked, VSPLAT(DS3DI_DEPTH_EDGE_INFO)), VSPLAT(16), depth));
    }
}

#endif
