/* The way into the pixel stages for an enlarged picture, in place of stages 1 to 4. In: a polygon and a range of
 * rows, which ../enlarged cuts into segments. Each segment is shaded here and becomes a row of ds3di_spans, for
 * write.inc.h. strip.inc.h calls draw_enlarged, and write_segments to end a batch. The plain form is
 * ../scalar/segments.h. */
#ifndef DS3DI_VECTOR_SEGMENTS_INC_H
#define DS3DI_VECTOR_SEGMENTS_INC_H

#include "../enlarged/fill_polygons.h"
#include "../enlarged/segments.h"
#include "arithmetic.inc.h"
#include "colors.inc.h"
#include "sampling.inc.h"
#include "shade.inc.h"
#include "write.inc.h"

/* A segment's starts and steps, in every lane. They have 16 fraction bits, so a value fills a lane and is no pair. */
typedef struct {
    VEC start[DS3DI_VALUES], step[DS3DI_VALUES];
    VEC alpha;
} ds3di_simd(segment_gradients);

DS3DI_INLINE ds3di_simd(segment_gradients)
    ds3di_simd(load_segment_gradients)(const ds3di_segment *segment, uint32_t attr)
{
    ds3di_simd(segment_gradients) gradients;

    DS3DI_UNROLL
    for (int c = 0; c < DS3DI_VALUES; c++) {
        gradients.start[c] = VSPLAT(segment->start[c] + (c <= DS3DI_BLUE ? 8U << 16 : 0)); /* a tint's 1 */
        gradients.step[c] = VSPLAT(segment->step[c]);
    }
    gradients.alpha = VSPLAT((ds3di_polygon_alpha(attr) + 1) << 16);
    return gradients;
}

/* Value `which` at multiplier x. */
DS3DI_INLINE VEC ds3di_simd(segment_value)(const ds3di_simd(segment_gradients) * gradients, int which, VEC x)
{
    return V(add_epi32)(V(mullo_epi32)(x, gradients->step[which]), gradients->start[which]);
}

DS3DI_INLINE ds3di_simd(tint) ds3di_simd(segment_tint)(const ds3di_simd(segment_gradients) * gradients, VEC x)
{
    const VEC rb =
        VHIGHS(ds3di_simd(segment_value)(gradients, DS3DI_RED, x), ds3di_simd(segment_value)(gradients, DS3DI_BLUE, x));
    const ds3di_simd(tint)
        tint = {V(srli_epi16)(rb, 3),
                VOR(V(srli_epi32)(ds3di_simd(segment_value)(gradients, DS3DI_GREEN, x), 19), gradients->alpha)};
    return tint;
}

DS3DI_INLINE VEC ds3di_simd(segment_st)(const ds3di_simd(segment_gradients) * gradients, VEC x)
{
    return VHIGHS(ds3di_simd(segment_value)(gradients, DS3DI_S, x), ds3di_simd(segment_value)(gradients, DS3DI_T, x));
}

/* ---- Texture packs ---- */

/* The column (axis 0) or row of a pack's picture on which a coordinate falls. `whole` is the texture's size in the
 * coordinate's units, and `share` is how far across it lies, in 65536ths. */
DS3DI_INLINE VEC ds3di_simd(picture_positions)(uint32_t param, int axis, VEC coordinate, uint32_t picture_size)
{
    const uint32_t whole = ds3di_tex_size(param, axis) << 20;

    if (!ds3di_tex_repeats(param, axis))
        coordinate = V(min_epi32)(V(max_epi32)(coordinate, VZERO), VSPLAT(whole - 1));
    else if (ds3di_tex_mirrors(param, axis))
        coordinate = VXOR(coordinate, VHAS(coordinate, whole));
    const VEC share =
        V(srl_epi32)(VAND(coordinate, VSPLAT(whole - 1)), Q(cvtsi32_si128)((int)ds3di_tex_size_log2(param, axis) + 4));
    return V(mulhi_epu16)(share, VSPLAT(picture_size));
}

/* The picture's pixels as texels. Unless the texture's format has graded alpha, the top bit of alpha makes it 0 or 31.
 */
DS3DI_INLINE VEC ds3di_simd(picture_texels)(const ds3d_picture *picture, uint32_t param, VEC s, VEC t)
{
    const VEC row = ds3di_simd(picture_positions)(param, 1, t, picture->height);
    uint32_t numbers[LANES];

    VSTORE(numbers, V(add_epi32)(V(mullo_epi32)(row, VSPLAT(picture->width)),
                                 ds3di_simd(picture_positions)(param, 0, s, picture->width)));
    const VEC rgba = VGATHER(picture->rgba, numbers, 4);
    const VEC alpha = ds3di_graded_alpha(param) ? V(srli_epi32)(rgba, 3) : V(srai_epi32)(rgba, 31);
    return VOR(VAND(V(srli_epi32)(rgba, 2), VSPLAT(DS3DI_RGB)), VAND(alpha, VSPLAT(DS3DI_ALPHA)));
}

/* ---- Shading ---- */

/* Any segment at all, to its final colours. */
DS3DI_NOINLINE void ds3di_simd(shade_any_segment)(const ds3d_renderer *renderer, const ds3di_segment *segment,
                                                  uint32_t material_number, uint32_t *colors, size_t count)
{
    const ds3di_material *material = &renderer->plan.materials[material_number];
    const ds3di_replacement *replacement = &renderer->enlarged->packs.replacements[material_number];
    const ds3d_picture *picture = &replacement->picture;
    const ds3di_simd(segment_gradients) gradients = ds3di_simd(load_segment_gradients)(segment, material->attr);
    const ds3di_simd(sampler) sampler = ds3di_simd(load_sampler)(material);
    const uint32_t *xs = renderer->enlarged->xs + segment->first_x;

    for (size_t k = 0; k < count; k += LANES) {
        const VEC x = VLOAD(xs + k);
        VSTORE(colors + k, picture->rgba ? ds3di_simd(picture_texels)(picture, material->texture,
                                                                      ds3di_simd(segment_value)(&gradients, DS3DI_S, x),
                                                                      ds3di_simd(segment_value)(&gradients, DS3DI_T, x))
                                         : ds3di_simd(texel_indices)(&sampler, ds3di_simd(segment_st)(&gradients, x)));
    }
    if (!picture->rgba)
        ds3di_simd(fetch_any_texels)(renderer, material, colors, count);
    for (size_t k = 0; picture->rgba && replacement->faded && k < count; k++)
        colors[k] = ds3di_fade_texel(replacement, colors[k]);
    for (size_t k = 0; k < count; k += LANES)
        VSTORE(colors + k, ds3di_simd(any_color)(renderer, material->attr, VLOAD(colors + k),
                                                 ds3di_simd(segment_tint)(&gradients, VLOAD(xs + k))));
}

/* As shade_span does for a native span. `shader` is a constant. */
DS3DI_INLINE void ds3di_simd(shade_segment_as)(const ds3d_renderer *renderer, uint32_t *out,
                                               const ds3di_segment *segment, const ds3di_material *material,
                                               uint32_t shader)
{
    const ds3di_simd(segment_gradients) gradients = ds3di_simd(load_segment_gradients)(segment, material->attr);
    const ds3di_simd(sampler) sampler = ds3di_simd(load_sampler)(material);
    const ds3di_simd(tint) first_tint = ds3di_simd(segment_tint)(&gradients, VZERO);
    const uint32_t *xs = renderer->enlarged->xs + segment->first_x;

    for (size_t k = 0, count = (size_t)segment->count; k < count; k += LANES) {
        const VEC x = VLOAD(xs + k);
        ds3di_simd(store_shaded)(
            renderer, out + k, shader & DS3DI_ONE_COLOR ? first_tint : ds3di_simd(segment_tint)(&gradients, x),
            ds3di_simd(texel_indices)(&sampler, ds3di_simd(segment_st)(&gradients, x)), shader, false);
    }
}

DS3DI_INLINE uint32_t ds3di_simd(one_color)(const ds3di_segment *segment, uint32_t attr)
{
    return ds3di_values_color(segment->start) | ds3di_polygon_alpha(attr) << 24;
}

/* Shades a segment into the band's chunk, and returns the index of its first pixel there. */
DS3DI_INLINE size_t ds3di_simd(shade_segment)(const ds3d_renderer *renderer, ds3di_vector_band *band,
                                              const ds3di_segment *segment, uint32_t material_number)
{
    const ds3di_material *material = &renderer->plan.materials[material_number];
    const uint32_t shader = material->traits & DS3DI_TRAIT_SHADER;
    const bool one_color = (segment->step[DS3DI_RED] | segment->step[DS3DI_GREEN] | segment->step[DS3DI_BLUE]) == 0;
    const size_t count = (size_t)segment->count;
    size_t *end = shader & DS3DI_TEXTURED ? &band->chunk.tinted : &band->chunk.finished;
    const size_t shaded_at = *end;

    *end += count;
    if (shader == DS3DI_TEXTURED && one_color)
        ds3di_simd(shade_segment_as)(renderer, band->shaded + shaded_at, segment, material,
                                     DS3DI_TEXTURED | DS3DI_ONE_COLOR);
    else if (shader == DS3DI_TEXTURED)
        ds3di_simd(shade_segment_as)(renderer, band->shaded + shaded_at, segment, material, DS3DI_TEXTURED);
    else if (shader == (DS3DI_TEXTURED | DS3DI_TOON))
        ds3di_simd(shade_segment_as)(renderer, band->shaded + shaded_at, segment, material,
                                     DS3DI_TEXTURED | DS3DI_TOON);
    else if (shader == 0 && one_color)
        ds3di_simd(fill_span)(band->shaded + shaded_at, count, VSPLAT(ds3di_simd(one_color)(segment, material->attr)));
    else if (shader == 0)
        ds3di_simd(shade_segment_as)(renderer, band->shaded + shaded_at, segment, material, 0);
    else if (shader == DS3DI_TOON)
        ds3di_simd(shade_segment_as)(renderer, band->shaded + shaded_at, segment, material, DS3DI_TOON);
    else
        ds3di_simd(shade_any_segment)(renderer, segment, material_number, band->shaded + shaded_at, count);
    return shaded_at;
}

/* ---- Segments as spans ---- */

/* Stores what set_up_parts stores for a native span, and returns the low six bits of the middle's depth word. */
DS3DI_INLINE uint32_t ds3di_simd(set_segment_parts)(ds3di_spans *spans, size_t row, const ds3di_segment *segment,
                                                    bool antialiasing)
{
    const uint32_t middle =
        segment->has_side ? (uint32_t)DS3DI_DEPTH_EDGE | (antialiasing ? 31U : (uint32_t)DS3DI_INFO_TOP) : 0;
    const uint32_t inner_first = ((uint32_t)segment->opening_end + LANES - 1) / LANES * LANES;
    const uint32_t inner_end = (uint32_t)segment->closing_first / LANES * LANES;

    spans->bounds[row] = ds3di_halves((uint32_t)(segment->opening_end - 1), (uint32_t)-segment->closing_first);
    spans->edge_info[row] = ds3di_halves((uint32_t)segment->ramp[0], (uint32_t)segment->ramp[1]);
    spans->edge_info_steps[row] = ds3di_halves((uint32_t)segment->ramp_step[0], (uint32_t)segment->ramp_step[1]);
    spans->edge_flips[row] = middle * 0x10001 ^ DS3DI_PART_FLIPS;
    spans->inner_first[row] = inner_first;
    spans->inner_end[row] = !segment->has_side && inner_end >= inner_first + 2 * LANES ? inner_end : 0;
    return middle;
}

/* Fetches the chunk's texels, writes it, and empties the batch. */
static void ds3di_simd(write_segments)(const ds3d_renderer *renderer, ds3di_vector_band *band)
{
    ds3di_simd(fetch_texels)(renderer->decoded, band->shaded, band->chunk.tinted, band->chunk.untinted);
    ds3di_simd(write_chunk)(renderer, band, 0, band->rows.count);
    band->rows.count = 0;
    band->chunk = ds3di_empty_chunk();
}

/* Adds a segment of row y to the batch as a span, and shades it. */
DS3DI_INLINE void ds3di_simd(add_segment)(const ds3d_renderer *renderer, ds3di_vector_band *band,
                                          const ds3di_polygon_setup *setup, const ds3di_segment *segment, int32_t y)
{
    const ds3d_registers *registers = &renderer->frame.registers;
    const size_t row = band->rows.count++;
    ds3di_spans *spans = &band->spans;
    uint32_t low_bits = setup->traits & DS3DI_TRAIT_BACK;

    if (ds3di_two_layers(registers))
        low_bits |= ds3di_simd(set_segment_parts)(spans, row, segment, ds3di_antialiasing(registers));
    spans->count[row] = (uint32_t)segment->count;
    spans->pixel[row] = (uint32_t)ds3di_ring_offset(band, (uint32_t)y % DS3DI_RING_ROWS) + (uint32_t)segment->x;
    spans->shading[row] = ds3di_halves(0, setup->material);
    spans->z_base[row] = (uint32_t)segment->z << DS3DI_DEPTH_SHIFT | low_bits;
    spans->z_whole[row] = (uint32_t)ds3di_shr64(segment->z_step, 16) << DS3DI_DEPTH_SHIFT;
    spans->z_fraction[row] = (uint32_t)segment->z_step;
    band->lanes.id_fog[row] = setup->id_fog;
    if (band->writer != DS3DI_WRITER_MASK)
        spans->shaded_at[row] = (uint32_t)ds3di_simd(shade_segment)(renderer, band, segment, setup->material);
    if (band->rows.count == DS3DI_BATCH_ROWS || ds3di_chunk_pixels(&band->chunk) >= DS3DI_CHUNK_PIXELS)
        ds3di_simd(write_segments)(renderer, band);
}

/* Adds rows [first, end) of the polygon with this number. */
DS3DI_NOINLINE void ds3di_simd(draw_enlarged)(const ds3d_renderer *renderer, ds3di_band *band, uint32_t number,
                                              int32_t first, int32_t end)
{
    for (uint32_t which = 0; which < ds3di_fill_polygon_count(renderer, number); which++) {
        ds3di_fill_polygon fill;
        ds3di_make_fill_polygon(renderer, number, which, &fill);
        for (int32_t y = first; y < end; y++)
            for (uint32_t k = 0, count = ds3di_cut_row(renderer, &fill, y, band->segments); k < count; k++)
                ds3di_simd(add_segment)(renderer, &band->vector, &renderer->plan.setups[number], &band->segments[k], y);
    }
}

#endif
