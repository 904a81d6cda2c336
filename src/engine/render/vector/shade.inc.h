/* Stage 4: finds the colour of every drawn pixel of a chunk of spans (6, 8.1). A lane is a pixel. In: ds3di_spans.
 * Out: ds3di_shaded. strip.inc.h calls shade_chunk. The plain form is ds3di_shade_position in ../scalar/strip.h.
 *
 * shade_span is inlined once for each common shader, and shade_any_span serves the rest. Nothing here tests depth,
 * because too few vectors are wholly hidden to pay for that. */
#ifndef DS3DI_VECTOR_SHADE_INC_H
#define DS3DI_VECTOR_SHADE_INC_H

#include "colors.inc.h"
#include "interpolation.inc.h"
#include "sampling.inc.h"

/* Fills a span of one colour, sixteen pixels at a time. Most spans are shorter, and a few spare stores are cheaper
 * than a loop whose end cannot be predicted. */
DS3DI_INLINE void ds3di_simd(fill_span)(uint32_t *colors, size_t count, VEC color)
{
    size_t k = 0;
    do {
        DS3DI_UNROLL
        for (size_t j = 0; j < 16; j += LANES)
            VSTORE(colors + k + j, color);
    } while ((k += 16) < count);
}

/* Stores a vector's final colours, or if it is textured the texel indices and tints from which fetch_texels makes
 * them. */
DS3DI_INLINE void ds3di_simd(store_shaded)(const ds3d_renderer *renderer, ds3di_shaded *out, size_t shaded_at,
                                           ds3di_simd(tint) tint, VEC texel_numbers, uint32_t shader)
{
    if (!(shader & DS3DI_TEXTURED)) {
        VSTORE(out->color + shaded_at, shader & DS3DI_TOON ? ds3di_simd(untextured_toon)(&renderer->tables, tint)
                                                           : ds3di_simd(tint_color)(tint));
        return;
    }
    if (shader & DS3DI_TOON)
        tint = ds3di_simd(toon_tint)(ds3di_simd(toon_entry)(renderer->tables.toon, tint), tint);
    if (!(shader & DS3DI_WHITE)) {
        VSTORE(out->rb + shaded_at, tint.rb);
        VSTORE(out->ga + shaded_at, tint.ga);
    }
    VSTORE(out->color + shaded_at, texel_numbers);
}

/* Shades the span of `row` into ds3di_shaded from `shaded_at` on, and returns the next free index. `shader` is a
 * constant. It may lack a bit of the span's that only allows a short cut. */
DS3DI_INLINE size_t ds3di_simd(shade_span)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row,
                                           size_t shaded_at, uint32_t shader)
{
    const bool quick = !(shader & DS3DI_SLOW), one_color = shader & DS3DI_ONE_COLOR;
    const bool w_depth = ds3di_w_depth(renderer);
    const ds3di_spans *spans = &band->spans;
    const ds3di_simd(gradients) span = ds3di_simd(load_gradients)(spans, row, quick);
    const ds3di_simd(sampler) sampler = ds3di_simd(load_sampler)(&renderer->plan.materials[spans->material[row]]);
    const ds3di_simd(tint)
        first_tint = {V(srli_epi16)(span.start[DS3DI_RB], 3), V(srli_epi16)(span.start[DS3DI_GA], 3)};
    ds3di_shaded *out = &band->shaded;
    size_t position = spans->first[row];
    const size_t count = spans->count[row], end = position + count;

    band->spans.shaded_at[row] = (uint32_t)shaded_at;
    if (one_color && !(shader & DS3DI_TEXTURED)) {
        ds3di_simd(fill_span)(out->color + shaded_at, count, ds3di_simd(tint_color)(first_tint));
        return shaded_at + (count + LANES - 1) / LANES * LANES;
    }
    for (; position < end; position += LANES, shaded_at += LANES) {
        const VEC multiplier =
            shader & DS3DI_ONE_W
                ? ds3di_simd(one_w_multiplier)(&renderer->tables, &span, position, out->factor + shaded_at)
                : ds3di_simd(multiplier)(&renderer->tables, &span, position, out->factor + shaded_at, w_depth, quick);
        ds3di_simd(store_shaded)(
            renderer, out, shaded_at, one_color ? first_tint : ds3di_simd(vertex_tint)(&span, multiplier, quick, false),
            ds3di_simd(texel_numbers)(&sampler, ds3di_simd(attribute)(&span, DS3DI_ST, multiplier, quick, false)),
            shader);
    }
    return shaded_at;
}

/* The same for any span at all, all the way to its final colours. */
DS3DI_NOINLINE size_t ds3di_simd(shade_any_span)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row,
                                                 size_t shaded_at)
{
    const ds3di_spans *spans = &band->spans;
    const ds3di_material *material = &renderer->plan.materials[spans->material[row]];
    const bool quick = !(spans->shader[row] & DS3DI_SLOW), w_depth = ds3di_w_depth(renderer);
    const ds3di_simd(gradients) span = ds3di_simd(load_gradients)(spans, row, quick);
    const ds3di_simd(sampler) sampler = ds3di_simd(load_sampler)(material);
    const size_t first = spans->first[row], count = (spans->count[row] + LANES - 1) / LANES * LANES;
    uint32_t multipliers[DS3D_WIDTH], *colors = band->shaded.color + shaded_at;

    band->spans.shaded_at[row] = (uint32_t)shaded_at;
    for (size_t k = 0; k < count; k += LANES) {
        const VEC multiplier = ds3di_simd(multiplier)(&renderer->tables, &span, first + k,
                                                      band->shaded.factor + shaded_at + k, w_depth, quick);
        VSTORE(multipliers + k, multiplier);
        VSTORE(colors + k,
               ds3di_simd(texel_numbers)(&sampler, ds3di_simd(attribute)(&span, DS3DI_ST, multiplier, quick, true)));
    }
    ds3di_simd(fetch_any_texels)(renderer, material, colors, count);
    for (size_t k = 0; k < count; k += LANES) {
        const ds3di_simd(tint) tint = ds3di_simd(vertex_tint)(&span, VLOAD(multipliers + k), quick, true);
        VSTORE(colors + k, ds3di_simd(any_color)(renderer, material->attr, VALIGNED(colors + k), tint));
    }
    return shaded_at + count;
}

/* Shades a span with the loop for the constant `shader`, into the region that it belongs in. */
DS3DI_INLINE void ds3di_simd(shade_as)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row,
                                       ds3di_chunk *ends, uint32_t shader)
{
    size_t *end = !(shader & DS3DI_TEXTURED) ? &ends->finished : shader & DS3DI_WHITE ? &ends->untinted : &ends->tinted;
    *end = ds3di_simd(shade_span)(renderer, band, row, *end, shader);
}

/* Shades a span with the best loop that suits it. Only the common shaders have one of their own. */
DS3DI_INLINE void ds3di_simd(choose_loop)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row,
                                          ds3di_chunk *ends)
{
    const uint32_t shader = band->spans.shader[row];

    switch (shader) {
    case DS3DI_TEXTURED: ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TEXTURED); return;
    case DS3DI_TEXTURED | DS3DI_ONE_COLOR:
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TEXTURED | DS3DI_ONE_COLOR);
        return;
    case DS3DI_TEXTURED | DS3DI_ONE_COLOR | DS3DI_WHITE:
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TEXTURED | DS3DI_ONE_COLOR | DS3DI_WHITE);
        return;
    case DS3DI_TEXTURED | DS3DI_ONE_W:
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TEXTURED | DS3DI_ONE_W);
        return;
    case DS3DI_TEXTURED | DS3DI_ONE_W | DS3DI_ONE_COLOR:
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TEXTURED | DS3DI_ONE_W | DS3DI_ONE_COLOR);
        return;
    case DS3DI_TEXTURED | DS3DI_ONE_W | DS3DI_ONE_COLOR | DS3DI_WHITE:
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TEXTURED | DS3DI_ONE_W | DS3DI_ONE_COLOR | DS3DI_WHITE);
        return;
    case DS3DI_TEXTURED | DS3DI_SLOW:
    case DS3DI_TEXTURED | DS3DI_SLOW | DS3DI_ONE_COLOR:
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TEXTURED | DS3DI_SLOW);
        return;
    case DS3DI_TEXTURED | DS3DI_SLOW | DS3DI_ONE_COLOR | DS3DI_WHITE:
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TEXTURED | DS3DI_SLOW | DS3DI_ONE_COLOR | DS3DI_WHITE);
        return;
    default: break;
    }
    if ((shader & (DS3DI_MATERIAL_SHADER | DS3DI_ONE_COLOR)) == DS3DI_ONE_COLOR && !ds3di_w_depth(renderer))
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_ONE_COLOR);
    else if ((shader & (DS3DI_MATERIAL_SHADER | DS3DI_SLOW)) == 0)
        ds3di_simd(shade_as)(renderer, band, row, ends, 0);
    else if ((shader & (DS3DI_MATERIAL_SHADER | DS3DI_SLOW)) == (DS3DI_TEXTURED | DS3DI_TOON))
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TEXTURED | DS3DI_TOON);
    else if ((shader & (DS3DI_MATERIAL_SHADER | DS3DI_SLOW)) == DS3DI_TOON)
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TOON);
    else if ((shader & (DS3DI_MATERIAL_SHADER | DS3DI_SLOW)) == DS3DI_SLOW)
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_SLOW);
    else
        ends->finished = ds3di_simd(shade_any_span)(renderer, band, row, ends->finished);
}

/* Shades the batch's spans from `row` on, until a chunk is full. Returns the first row that it did not take. */
DS3DI_NOINLINE size_t ds3di_simd(shade_chunk)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row)
{
    const size_t count = band->rows.count;
    ds3di_chunk ends = ds3di_empty_chunk();

    for (; row < count && !ds3di_chunk_is_full(&ends); row++)
        ds3di_simd(choose_loop)(renderer, band, row, &ends);
    ds3di_simd(fetch_texels)(renderer->decoded, &band->shaded, ends.tinted, ends.untinted);
    return row;
}

#endif
