/* Stage 6: turns a drawn row of the ring into a row of the picture, by edge marking, fog and anti-aliasing in that
 * order (10). A lane is a pixel. ../bands.h calls finish_row once the rows around it are drawn too. The plain form
 * is ../scalar/finish.h.
 *
 * Edge marking and anti-aliasing visit only the vectors that hold an edge pixel, which list_edges finds first. */
#ifndef DS3DI_VECTOR_FINISH_INC_H
#define DS3DI_VECTOR_FINISH_INC_H

#include "arithmetic.inc.h"
#include "fog.inc.h"
#include "marking.inc.h"
#include "outlines.inc.h"

/* ---- Anti-aliasing (10.3) ---- */

/* (upper (c + 1) + lower (31 - c)) / 32 for coverage c. But coverage 0 leaves the lower pixel, and over a lower
 * pixel of alpha 0 the upper one keeps its colour. */
DS3DI_INLINE VEC ds3di_simd(antialias)(VEC upper, VEC lower, VEC depth_word)
{
    /* A pixel that is not an edge counts as having coverage 31. */
    const VEC coverage = VAND(VOR(depth_word, V(cmpeq_epi32)(VAND(depth_word, VSPLAT(DS3DI_DEPTH_EDGE)), VZERO)),
                              VSPLAT(DS3DI_DEPTH_EDGE_INFO));
    const VEC bare = V(cmpeq_epi32)(coverage, VZERO);
    const VEC weight = VANDNOT(bare, V(slli_epi32)(V(add_epi32)(coverage, VSPLAT(1)), 3));
    const VEC over_nothing = VANDNOT(bare, V(cmpgt_epi32)(VSPLAT(1 << 24), lower));
    const VEC rgb_weight = V(max_epi32)(weight, VAND(over_nothing, VSPLAT(256)));
    return V(add_epi8)(lower, ds3di_simd(lerp_offset)(lower, upper, VTWICE(rgb_weight), VPAIR(rgb_weight, weight)));
}

/* Mixes the lower pixels, fogged like the upper ones, into the listed vectors of `out`. `row` is an index in the
 * planes. */
static void ds3di_simd(antialias_row)(const ds3d_renderer *renderer, const ds3di_vector_band *band, size_t row,
                                      const uint16_t *vectors, size_t count, uint32_t *out)
{
    const uint32_t *depths = band->upper.depth + row;
    const uint32_t *lower_depths = band->lower.depth + row, *lower_colors = band->lower.color + row;
    const ds3di_simd(fog) fog = ds3di_simd(make_fog)(renderer);
    const bool fogging = ds3di_fogging(&renderer->frame.registers);

    for (size_t k = 0; k < count; k++) {
        const size_t x = (size_t)vectors[k] * LANES;
        const VEC color = VALIGNED(lower_colors + x);
        const VEC lower =
            fogging
                ? ds3di_simd(fogged)(
                      &fog, ds3di_simd(fog_weights)(&fog, ds3di_simd(fog_distance)(&fog, VALIGNED(lower_depths + x))),
                      color)
                : ds3di_simd(pixel_of)(color);
        VSTORE(out + x, ds3di_simd(antialias)(VLOAD(out + x), lower, VALIGNED(depths + x)));
    }
}

/* ---- A row ---- */

static void ds3di_simd(finish_row)(ds3d_renderer *renderer, ds3di_band *whole_band, int32_t y)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const ds3di_vector_band *band = &whole_band->vector;
    const size_t width = (size_t)renderer->width, row = ds3di_ring_offset(band, (uint32_t)y % DS3DI_RING_ROWS);
    const uint32_t *depths = band->upper.depth + row, *colors = band->upper.color + row;
    uint32_t *finished = renderer->picture + (size_t)y * renderer->pitch,
             *out = whole_band->spare_row ? whole_band->spare_row : finished;
    uint16_t vectors[DS3DI_WIDEST / LANES + 4];
    const bool lists = renderer->enlarged ? ds3di_antialiasing(registers) : ds3di_two_layers(registers);
    const size_t count = lists ? ds3di_simd(list_edges)(depths, width, vectors) : 0;

    if (ds3di_edge_marking(registers) && renderer->enlarged)
        ds3di_simd(spread_seeds)(renderer, band, y);
    else if (ds3di_edge_marking(registers))
        ds3di_simd(mark_edges)(renderer, band, y, vectors, count);
    if (ds3di_fogging(registers)) {
        ds3di_simd(output_fogged)(renderer, depths, colors, out);
    } else {
        for (size_t x = 0; x < width; x += 16)
            ds3di_simd(output_sixteen)(colors + x, out + x);
    }
    if (ds3di_antialiasing(registers))
        ds3di_simd(antialias_row)(renderer, band, row, vectors, count, out);
    if (out != finished)
        memcpy(finished, out, sizeof *out * width);
}

/* With DS3D_KEEP_PLANES: copies a row's depths and IDs out of the ring, for ds3d_copy_plane. */
static void ds3di_simd(keep_planes)(ds3d_renderer *renderer, const ds3di_band *whole_band, int32_t y)
{
    const ds3di_vector_band *band = &whole_band->vector;
    const size_t width = (size_t)renderer->width, row = ds3di_ring_offset(band, (uint32_t)y % DS3DI_RING_ROWS);
    const uint32_t serial = band->row_serial[y % DS3DI_RING_ROWS];

    for (size_t x = 0; x < width; x++) {
        const uint32_t id = band->upper.id[row + x] - serial;
        renderer->kept_depths[(size_t)y * width + x] = band->upper.depth[row + x] >> DS3DI_DEPTH_SHIFT;
        renderer->kept_ids[(size_t)y * width + x] =
            (uint16_t)(ds3di_opaque_id_of(band->upper.color[row + x]) | (id < 64 ? id : DS3D_NO_ID) << 8);
    }
}

#endif
