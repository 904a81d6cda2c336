/* Edge marking in an enlarged picture, in place of marking.inc.h. A lane is a pixel. ../bands.h calls find_seeds some
 * rows ahead, and finish.inc.h calls spread_seeds. The plain form is ../scalar/outlines.h.
 *
 * A seed's word in the plane has the ID bits of its colour word, and bit 0 or 1 for each axis on which it is one. */
#ifndef DS3DI_VECTOR_OUTLINES_INC_H
#define DS3DI_VECTOR_OUTLINES_INC_H

#include "marking.inc.h"

/* Where the words at `seeds` are seeds on an axis, with the ID of these colour words. */
DS3DI_INLINE VEC ds3di_simd(is_seed_for)(const uint32_t *seeds, int axis, VEC color)
{
    return V(cmpeq_epi32)(VOR(VLOAD(seeds), VSPLAT(2 >> axis)), VOR(VAND(color, VSPLAT(DS3DI_COLOR_ID)), VSPLAT(3)));
}

/* Where the depths at four indices in a line rise all the way, or leap between the middle two. */
DS3DI_INLINE VEC ds3di_simd(is_no_crease)(const uint32_t *depths, size_t behind, size_t own, size_t next, size_t beyond)
{
    const VEC here = ds3di_simd(depth_of)(VLOAD(depths + own)), there = ds3di_simd(depth_of)(VLOAD(depths + next));
    const VEC before = V(sub_epi32)(here, ds3di_simd(depth_of)(VLOAD(depths + behind)));
    const VEC after = V(sub_epi32)(ds3di_simd(depth_of)(VLOAD(depths + beyond)), there);

    return VOR(V(cmpgt_epi32)(V(min_epi32)(before, after), VSPLAT(-DS3DI_DEPTH_NOISE - 1)),
               V(cmpgt_epi32)(V(sub_epi32)(there, here),
                              V(add_epi32)(V(max_epi32)(before, after), VSPLAT(DS3DI_DEPTH_NOISE))));
}

/* The axis bits of the vector at column x. `rows` are the indices of column 0 in the five rows round it. */
DS3DI_INLINE VEC ds3di_simd(seeds_at)(const ds3di_layer *upper, const size_t *rows, size_t x)
{
    const size_t at = rows[2] + x;
    const size_t next[4] = {at - 1, at + 1, rows[1] + x, rows[3] + x},
                 beyond[4] = {at - 2, at + 2, rows[0] + x, rows[4] + x};
    const VEC depth = VLOAD(upper->depth + at), own = VOR(depth, VSPLAT((1 << DS3DI_DEPTH_SHIFT) - 1));
    VEC standing[4], seeds = VZERO;

    DS3DI_UNROLL
    for (int k = 0; k < 4; k++)
        standing[k] = ds3di_simd(stands_out)(upper, next[k], own, VLOAD(upper->color + at));
    if (!VANY(VOR(VOR(standing[0], standing[1]), VOR(standing[2], standing[3]))))
        return VZERO;
    DS3DI_UNROLL
    for (int k = 0; k < 4; k++)
        seeds = VOR(seeds, VAND(VAND(standing[k], VSPLAT(1 + k / 2)),
                                ds3di_simd(is_no_crease)(upper->depth, next[k ^ 1], at, next[k], beyond[k])));
    return VAND(seeds, ds3di_simd(is_edge)(depth));
}

static void ds3di_simd(find_seeds)(const ds3d_renderer *renderer, ds3di_band *whole_band, int32_t y)
{
    ds3di_vector_band *band = &whole_band->vector;
    const size_t width = (size_t)renderer->width;
    uint8_t *seeded = band->seeded + (size_t)y % DS3DI_RING_ROWS * DS3DI_SEED_BLOCKS;
    uint16_t vectors[DS3DI_WIDEST / LANES + 4];
    size_t rows[5];

    for (int32_t k = 0; k < 5; k++)
        rows[k] = ds3di_simd(neighbour_row)(renderer, band, y + k - 2);
    if (y < 2 || y + 2 >= renderer->height)
        ds3di_simd(clear_row)(&renderer->frame.registers, band, DS3DI_RING_ROWS);
    memset(band->seeds + rows[2] - DS3DI_MARGIN, 0, sizeof(uint32_t) * band->line);
    memset(seeded, 0, DS3DI_SEED_BLOCKS);

    for (size_t k = 0, count = ds3di_simd(list_edges)(band->upper.depth + rows[2], width, vectors); k < count; k++) {
        const size_t x = (size_t)vectors[k] * LANES;
        const VEC seeds = ds3di_simd(seeds_at)(&band->upper, rows, x);
        const uint8_t any = VANY(V(cmpgt_epi32)(seeds, VZERO));
        VSTORE(band->seeds + rows[2] + x,
               VOR(seeds, VAND(VLOAD(band->upper.color + rows[2] + x), VSPLAT(DS3DI_COLOR_ID))));
        seeded[x / DS3DI_SEED_BLOCK + 1] |= any;
    }
}

/* Outlines the block at column x, whose `colors` and `own` seeds are given. `seeds` are the starts of the rows in
 * reach. */
DS3DI_INLINE void ds3di_simd(outline_block)(const ds3d_renderer *renderer, uint32_t *colors, const uint32_t *own,
                                            int32_t across, const uint32_t *const *seeds, int32_t rows, size_t x)
{
    VEC color[DS3DI_SEED_BLOCK / LANES], marked[DS3DI_SEED_BLOCK / LANES];

    DS3DI_UNROLL
    for (size_t v = 0; v < DS3DI_SEED_BLOCK / LANES; v++) {
        color[v] = VLOAD(colors + v * LANES);
        marked[v] = VZERO;
    }
    for (int32_t k = -across; k <= across; k++) {
        DS3DI_UNROLL
        for (size_t v = 0; v < DS3DI_SEED_BLOCK / LANES; v++)
            marked[v] = VOR(marked[v], ds3di_simd(is_seed_for)(own + v * LANES + k, 0, color[v]));
    }
    for (int32_t k = 0; k < rows; k++) {
        DS3DI_UNROLL
        for (size_t v = 0; v < DS3DI_SEED_BLOCK / LANES; v++)
            marked[v] = VOR(marked[v], ds3di_simd(is_seed_for)(seeds[k] + x + v * LANES, 1, color[v]));
    }
    DS3DI_UNROLL
    for (size_t v = 0; v < DS3DI_SEED_BLOCK / LANES; v++)
        VSTORE(colors + v * LANES, VMIX_BITS(VAND(marked[v], VSPLAT(DS3DI_RGB)),
                                             ds3di_simd(edge_colors)(&renderer->tables, color[v]), color[v]));
}

/* Gives the edge colour to the pixels of row y that a seed of their own ID reaches. */
static void ds3di_simd(spread_seeds)(const ds3d_renderer *renderer, const ds3di_vector_band *band, int32_t y)
{
    const int32_t across = ds3di_outline_reach(renderer, 0), down = ds3di_outline_reach(renderer, 1);
    const int32_t first = ds3di_max(y - down, 0), rows = ds3di_min(y + down, renderer->height - 1) + 1 - first;
    const size_t row = ds3di_ring_offset(band, (uint32_t)y % DS3DI_RING_ROWS);
    const size_t blocks = ((size_t)renderer->width + DS3DI_SEED_BLOCK - 1) / DS3DI_SEED_BLOCK;
    const uint8_t *own = band->seeded + (size_t)y % DS3DI_RING_ROWS * DS3DI_SEED_BLOCKS;
    const uint32_t *seeds[DS3DI_RING_ROWS];
    uint8_t reached[DS3DI_SEED_BLOCKS];
    uint16_t columns[DS3DI_SEED_BLOCKS] = {0};
    size_t count = 0;

    for (int32_t k = 0; k < rows; k++)
        seeds[k] = band->seeds + ds3di_ring_offset(band, (uint32_t)(first + k) % DS3DI_RING_ROWS);
    for (size_t block = 0; block < blocks; block += sizeof(VEC)) {
        VEC any = VOR(VLOAD(own + block), VLOAD(own + block + 2));
        for (int32_t k = 0; k < rows; k++)
            any = VOR(any, VLOAD(band->seeded + (size_t)(first + k) % DS3DI_RING_ROWS * DS3DI_SEED_BLOCKS + block + 1));
        VSTORE(reached + block, any);
    }
    for (size_t block = 0; block < blocks; block++) { /* a branch here could not be predicted */
        columns[count] = (uint16_t)(block * DS3DI_SEED_BLOCK);
        count += reached[block];
    }
    for (size_t listed = 0; listed < count; listed++)
        ds3di_simd(outline_block)(renderer, band->upper.color + row + columns[listed],
                                  band->seeds + row + columns[listed], across, seeds, rows, columns[listed]);
}

#endif
