/* Stage 4 of an enlarged picture: finds the colour of every pixel of a polygon's segments. A lane is a pixel. In:
 * ds3di_segment_lanes. Out: ds3di_shaded. enlarged.inc.h calls shade_segments. The plain form is the end of
 * ../scalar/segments.h. Shaders mean what they do in shade.inc.h, but are chosen for each polygon. */
#ifndef DS3DI_VECTOR_SEGMENT_SHADING_INC_H
#define DS3DI_VECTOR_SEGMENT_SHADING_INC_H

#include "../enlarged/strokes.h"
#include "images.inc.h"
#include "shade.inc.h"

/* A segment's values, in every lane. */
typedef struct {
    VEC inverse, tints[2], tint_changes[2];
    VEC st[2], st_steps[2], st_curves[2];
} ds3di_simd(segment);

DS3DI_INLINE ds3di_simd(segment) ds3di_simd(load_segment)(const ds3di_segment_lanes *lanes, size_t row)
{
    ds3di_simd(segment) segment;

    segment.inverse = VSPLAT(lanes->inverse[row]);
    DS3DI_UNROLL
    for (int k = 0; k < 2; k++) {
        segment.tints[k] = VSPLAT(lanes->tints[k][row]);
        segment.tint_changes[k] = VSPLAT(lanes->tint_changes[k][row]);
        segment.st[k] = VSPLAT(lanes->st[k][row]);
        segment.st_steps[k] = VSPLAT(lanes->st_steps[k][row]);
        segment.st_curves[k] = VSPLAT(lanes->st_curves[k][row]);
    }
    return segment;
}

DS3DI_INLINE ds3di_simd(tint) ds3di_simd(segment_tint)(const ds3di_simd(segment) * segment, VEC along, bool one_color)
{
    const ds3di_simd(tint)
        tint = {V(srli_epi16)(one_color ? segment->tints[0]
                                        : ds3di_simd(color_after)(segment->tints[0], segment->tint_changes[0], along),
                              8),
                V(srli_epi16)(one_color ? segment->tints[1]
                                        : ds3di_simd(color_after)(segment->tints[1], segment->tint_changes[1], along),
                              8)};
    return tint;
}

DS3DI_INLINE VEC ds3di_simd(segment_coordinate)(const ds3di_simd(segment) * segment, int axis, VEC i)
{
    const VEC step = V(add_epi32)(V(mullo_epi32)(i, segment->st_curves[axis]), segment->st_steps[axis]);
    return V(add_epi32)(V(mullo_epi32)(i, step), segment->st[axis]);
}

/* ---- Any segment ---- */

/* Makes the pixels of a hollow shape transparent, unless a stroke has them. */
static void ds3di_simd(hollow_out)(const ds3di_strokes *strokes, int32_t x, uint32_t *colors, size_t count)
{
    for (size_t k = 0; k < count; k += LANES) {
        const VEC column = V(add_epi32)(VIOTA, VSPLAT(x + (int32_t)k));
        VEC shown = VZERO;
        for (uint32_t s = 0; s < strokes->count; s++)
            shown = VOR(shown, VANDNOT(V(cmpgt_epi32)(VSPLAT(strokes->first[s]), column),
                                       V(cmpgt_epi32)(VSPLAT(strokes->end[s]), column)));
        VSTORE(colors + k, VAND(shown, VLOAD(colors + k)));
    }
}

static void ds3di_simd(sample_segment)(const ds3d_renderer *renderer, const ds3di_segment_lanes *lanes, uint32_t number,
                                       size_t row, ds3di_images *images, uint32_t *texels, size_t count)
{
    const uint32_t material_number = renderer->plan.setups[number].material;
    const ds3di_material *material = &renderer->plan.materials[material_number];
    const ds3di_replacement *replacement = &renderer->enlarged->packs.replacements[material_number];
    const ds3di_simd(segment) segment = ds3di_simd(load_segment)(lanes, row);
    const uint32_t steps[2] = {lanes->st_steps[0][row], lanes->st_steps[1][row]};
    ds3di_simd(two_rows) st;

    for (size_t k = 0; k < count; k += LANES) {
        VSTORE(st[0] + k, ds3di_simd(segment_coordinate)(&segment, 0, VLOAD(renderer->tables.iota + k)));
        VSTORE(st[1] + k, ds3di_simd(segment_coordinate)(&segment, 1, VLOAD(renderer->tables.iota + k)));
    }
    ds3di_choose_images(renderer, number, steps, lanes->w[row], images);
    if (ds3di_filters(renderer))
        ds3di_simd(filter_images)(renderer, material, images, st, texels, count);
    else
        ds3di_simd(sample_image)(renderer, material, &images->levels[0], st, texels, count);
    if (replacement->picture.rgba && replacement->faded)
        ds3di_simd(fade_texels)(replacement, texels, count);
}

/* All the way to its final colours. */
DS3DI_NOINLINE void ds3di_simd(shade_any_segment)(const ds3d_renderer *renderer, ds3di_vector_band *band,
                                                  uint32_t number, size_t row, ds3di_images *images, uint32_t *colors)
{
    const ds3di_material *material = &renderer->plan.materials[renderer->plan.setups[number].material];
    const size_t count = band->spans.count[row];

    if (count == 0)
        return;
    if (material->texture)
        ds3di_simd(sample_segment)(renderer, band->segments, number, row, images, colors, count);
    else
        ds3di_simd(fetch_any_texels)(renderer, material, colors, count);

    const ds3di_simd(segment) segment = ds3di_simd(load_segment)(band->segments, row);
    for (size_t k = 0; k < count; k += LANES)
        VSTORE(colors + k,
               ds3di_simd(any_color)(
                   renderer, material->attr, VLOAD(colors + k),
                   ds3di_simd(segment_tint)(&segment, V(mullo_epi32)(VLOAD(renderer->tables.iota + k), segment.inverse),
                                            false)));
    if (renderer->enlarged->shapes[number].hollow) {
        ds3di_strokes strokes;
        ds3di_find_strokes(renderer, number, (int32_t)band->lanes.y[row], &strokes);
        ds3di_simd(hollow_out)(&strokes, (int32_t)band->segments->x[row], colors, count);
    }
}

/* ---- The common shaders ---- */

/* A material's sampler, which keeps to a shape's texels. To filter, it finds texel pairs, and its limits are in
 * sixteenths. */
DS3DI_INLINE ds3di_simd(sampler)
    ds3di_simd(load_shape_sampler)(const ds3di_material *material, const ds3di_shape *shape, uint32_t shader)
{
    ds3di_simd(sampler) sampler = ds3di_simd(load_sampler)(material);

    sampler.least = VSPLAT(shape->least);
    sampler.greatest = VSPLAT(shape->greatest);
    sampler.clamps = true;
    if (shader & DS3DI_FILTERED) {
        sampler.pitch = VSPLAT((material->words[DS3DI_IMAGE_PITCH] + 0x10000) * 8);
        sampler.first_texel = VSPLAT(8 * ds3di_first_pair(material->words[DS3DI_IMAGE_FIRST_TEXEL]));
        sampler.mirrors = false;
    }
    return sampler;
}

/* Stores a vector's weights, and returns the byte offsets of its texel pairs. Where a limit holds a texel back, or it
 * is the last, the next one has no weight. */
DS3DI_INLINE VEC ds3di_simd(filter_offsets)(const ds3di_simd(sampler) * sampler, VEC s, VEC t, VEC graded,
                                            uint32_t *out, bool tail)
{
    const VEC st = VHIGHS(s, t), texel = V(srai_epi16)(st, 4);
    const VEC weights = V(srli_epi16)(VHIGHS(V(slli_epi32)(s, 12), V(slli_epi32)(t, 12)), 1);
    const VEC within = VANDNOT(V(cmpgt_epi16)(sampler->least, texel), V(cmpgt_epi16)(sampler->greatest, texel));

    VSTORE_TAIL(out + ds3di_simd(weights), VOR(VAND(VAND(weights, within), VSPLAT(0x7F807F80)), graded), tail);
    return ds3di_simd(texel_indices)(sampler, st);
}

/* What is the same for all of a polygon's segments. */
typedef struct {
    ds3di_simd(sampler) sampler;
    VEC graded; /* 1 if its texture's alpha is */
} ds3di_simd(polygon_shading);

/* A segment's values at one vector of its pixels. Coordinates go on from there by differences. */
typedef struct {
    VEC along, st[2], changes[2];
} ds3di_simd(segment_walk);

DS3DI_INLINE ds3di_simd(segment_walk) ds3di_simd(start_walk)(const ds3di_simd(segment) * segment)
{
    ds3di_simd(segment_walk) walk;

    walk.along = V(mullo_epi32)(VIOTA, segment->inverse);
    DS3DI_UNROLL
    for (int axis = 0; axis < 2; axis++) {
        const VEC curved =
            V(mullo_epi32)(segment->st_curves[axis], V(add_epi32)(ds3di_simd(doubled)(VIOTA), VSPLAT(LANES)));
        walk.st[axis] = ds3di_simd(segment_coordinate)(segment, axis, VIOTA);
        walk.changes[axis] = V(mullo_epi32)(V(add_epi32)(curved, segment->st_steps[axis]), VSPLAT(LANES));
    }
    return walk;
}

DS3DI_INLINE void ds3di_simd(walk_on)(ds3di_simd(segment_walk) * walk, const ds3di_simd(segment) * segment)
{
    walk->along = V(add_epi32)(walk->along, V(mullo_epi32)(segment->inverse, VSPLAT(LANES)));
    DS3DI_UNROLL
    for (int axis = 0; axis < 2; axis++) {
        walk->st[axis] = V(add_epi32)(walk->st[axis], walk->changes[axis]);
        walk->changes[axis] =
            V(add_epi32)(walk->changes[axis], V(mullo_epi32)(segment->st_curves[axis], VSPLAT(2 * LANES * LANES)));
    }
}

DS3DI_INLINE void ds3di_simd(shade_segment_vector)(const ds3d_renderer *renderer, uint32_t *out,
                                                   const ds3di_simd(segment) * segment,
                                                   const ds3di_simd(polygon_shading) * polygon,
                                                   const ds3di_simd(segment_walk) * walk, uint32_t shader, bool tail)
{
    const VEC s = walk->st[0], t = walk->st[1];
    const VEC indices = shader & DS3DI_FILTERED
                            ? ds3di_simd(filter_offsets)(&polygon->sampler, s, t, polygon->graded, out, tail)
                            : ds3di_simd(texel_indices)(&polygon->sampler, VHIGHS(s, t));

    ds3di_simd(store_shaded)(renderer, out, ds3di_simd(segment_tint)(segment, walk->along, shader & DS3DI_ONE_COLOR),
                             indices, shader, tail);
}

DS3DI_INLINE void ds3di_simd(shade_segment)(const ds3d_renderer *renderer, const ds3di_segment_lanes *lanes, size_t row,
                                            const ds3di_simd(polygon_shading) * polygon, uint32_t *out, size_t count,
                                            uint32_t shader)
{
    ds3di_simd(segment) segment = ds3di_simd(load_segment)(lanes, row);
    const uint32_t *const end = out + count;

    if (shader & DS3DI_ONE_W)
        segment.st_curves[0] = segment.st_curves[1] = VZERO;
    if (shader & DS3DI_FILTERED) { /* from texels' corners to their centres */
        segment.st[0] = V(sub_epi32)(segment.st[0], VSPLAT(DS3DI_TEXEL / 2));
        segment.st[1] = V(sub_epi32)(segment.st[1], VSPLAT(DS3DI_TEXEL / 2));
    }

    ds3di_simd(segment_walk) walk = ds3di_simd(start_walk)(&segment);
    if (!TAIL_LANES || out + TAIL_LANES < end) {
        do {
            ds3di_simd(shade_segment_vector)(renderer, out, &segment, polygon, &walk, shader, false);
            ds3di_simd(walk_on)(&walk, &segment);
            out += LANES;
            DS3DI_FORGET(out);
        } while (out + TAIL_LANES < end);
    }
    if (TAIL_LANES && out < end)
        ds3di_simd(shade_segment_vector)(renderer, out, &segment, polygon, &walk, shader, true);
}

/* Whether a segment of one colour and without perspective has the very texels of the one before it, as rows of a sprite
 * do. */
DS3DI_INLINE bool ds3di_simd(repeats_segment)(const ds3di_vector_band *band, size_t row)
{
    const ds3di_segment_lanes *lanes = band->segments;

    return !((lanes->st[1][row] ^ lanes->st[1][row - 1]) / DS3DI_TEXEL | lanes->st_steps[1][row] |
             lanes->st_steps[1][row - 1] | (lanes->st[0][row] ^ lanes->st[0][row - 1]) |
             (lanes->st_steps[0][row] ^ lanes->st_steps[0][row - 1]) |
             (band->spans.count[row] ^ band->spans.count[row - 1]));
}

/* A polygon of one plain colour has a single span for all its segments. */
DS3DI_INLINE void ds3di_simd(fill_segments)(ds3di_vector_band *band, size_t first, size_t end, ds3di_chunk *chunk)
{
    const ds3di_simd(segment) segment = ds3di_simd(load_segment)(band->segments, first);
    int32_t longest = 0;

    for (size_t row = first; row < end; row++) {
        longest = ds3di_max(longest, (int32_t)band->spans.count[row]);
        band->spans.shaded_at[row] = (uint32_t)chunk->finished;
    }
    ds3di_simd(fill_span)(band->shaded + chunk->finished, (size_t)longest,
                          ds3di_simd(tint_color)(ds3di_simd(segment_tint)(&segment, VZERO, true)));
    chunk->finished += (size_t)longest;
}

/* Shades the segments [row, end) of the polygon with this number into the chunk, with the loop for the constant
 * `shader`. It stops early if the chunk is full, and returns the first that it did not take. */
DS3DI_INLINE size_t ds3di_simd(shade_segments_as)(const ds3d_renderer *renderer, ds3di_vector_band *band,
                                                  uint32_t number, size_t row, size_t end, ds3di_chunk *chunk,
                                                  uint32_t shader)
{
    const ds3di_material *material = &renderer->plan.materials[renderer->plan.setups[number].material];
    const ds3di_simd(polygon_shading)
        polygon = {ds3di_simd(load_shape_sampler)(material, &renderer->enlarged->shapes[number], shader),
                   VSPLAT(ds3di_graded_alpha(material->texture))};
    const ds3di_segment_lanes *lanes = band->segments;
    size_t *region = !(shader & DS3DI_TEXTURED) ? &chunk->finished
                     : shader & DS3DI_WHITE     ? &chunk->untinted
                                                : &chunk->tinted;
    size_t shaded_at = *region;
    const size_t first = row, limit = shaded_at + DS3DI_CHUNK_PIXELS - ds3di_chunk_pixels(chunk);
    ds3di_images images;

    images.made = false;
    images.level = 0;
    do {
        if ((shader & ~(uint32_t)DS3DI_WHITE) == (DS3DI_TEXTURED | DS3DI_ONE_COLOR | DS3DI_ONE_W) && row > first &&
            ds3di_simd(repeats_segment)(band, row)) {
            band->spans.shaded_at[row] = band->spans.shaded_at[row - 1];
            continue;
        }

        const size_t count = band->spans.count[row];
        uint32_t *out = band->shaded + shaded_at;
        band->spans.shaded_at[row] = (uint32_t)shaded_at;
        if (shader == DS3DI_GENERAL)
            ds3di_simd(shade_any_segment)(renderer, band, number, row, &images, out);
        else if (shader != DS3DI_NO_COLOR)
            ds3di_simd(shade_segment)(renderer, lanes, row, &polygon, out, count, shader);
        shaded_at += count;
    } while (++row < end && shaded_at < limit);
    *region = shaded_at;
    return row;
}

/* The same with the shape's own shader. */
DS3DI_NOINLINE size_t ds3di_simd(shade_segments)(const ds3d_renderer *renderer, ds3di_vector_band *band,
                                                 uint32_t number, size_t row, size_t end, ds3di_chunk *chunk)
{
#define DS3DI_SHADE_AS(constant)                                                                                       \
    case constant:                                                                                                     \
        return ds3di_simd(shade_segments_as)(renderer, band, number, row, end, chunk, constant)
#define DS3DI_SHADE_BOTH_WAYS(constant)                                                                                \
    DS3DI_SHADE_AS(constant);                                                                                          \
    DS3DI_SHADE_AS((constant) | DS3DI_ONE_W)
    switch (renderer->enlarged->shapes[number].shader) {
        DS3DI_SHADE_AS(0);
        DS3DI_SHADE_AS(DS3DI_NO_COLOR);
        DS3DI_SHADE_AS(DS3DI_TOON);
        DS3DI_SHADE_AS(DS3DI_TEXTURED | DS3DI_TOON);
        DS3DI_SHADE_AS(DS3DI_TEXTURED | DS3DI_TOON | DS3DI_FILTERED);
        DS3DI_SHADE_BOTH_WAYS(DS3DI_TEXTURED);
        DS3DI_SHADE_BOTH_WAYS(DS3DI_TEXTURED | DS3DI_ONE_COLOR);
        DS3DI_SHADE_BOTH_WAYS(DS3DI_TEXTURED | DS3DI_ONE_COLOR | DS3DI_WHITE);
        DS3DI_SHADE_BOTH_WAYS(DS3DI_TEXTURED | DS3DI_FILTERED);
        DS3DI_SHADE_BOTH_WAYS(DS3DI_TEXTURED | DS3DI_FILTERED | DS3DI_ONE_COLOR);
    case DS3DI_ONE_COLOR: ds3di_simd(fill_segments)(band, row, end, chunk); return end;
    default: return ds3di_simd(shade_segments_as)(renderer, band, number, row, end, chunk, DS3DI_GENERAL);
    }
#undef DS3DI_SHADE_BOTH_WAYS
#undef DS3DI_SHADE_AS
}

#endif
