/* Stage 4: finds the colour of every drawn pixel of a chunk of spans (6, 8.1). A lane is a pixel. In: ds3di_spans.
 * Out: ds3di_shaded. strip.inc.h calls shade_chunk. The plain form is ds3di_shade_position in ../scalar/strip.h.
 *
 * shade_run is inlined once for each common shader, and shade_any_span serves the rest. Nothing here tests depth,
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
DS3DI_INLINE void ds3di_simd(store_shaded)(const ds3d_renderer *renderer, uint32_t *out, ds3di_simd(tint) tint,
                                           VEC texel_indices, uint32_t shader, bool tail)
{
    if (!(shader & DS3DI_TEXTURED)) {
        VSTORE_TAIL(out,
                    shader & DS3DI_TOON ? ds3di_simd(untextured_toon)(&renderer->tables, tint)
                                        : ds3di_simd(tint_color)(tint),
                    tail);
        return;
    }
    if (shader & DS3DI_TOON)
        tint = ds3di_simd(toon_tint)(ds3di_simd(toon_entry)(renderer->tables.toon, tint), tint);
    if (!(shader & DS3DI_WHITE)) {
        VSTORE_TAIL(out + DS3DI_TINT_RB, tint.rb, tail);
        VSTORE_TAIL(out + DS3DI_TINT_GA, tint.ga, tail);
    }
    VSTORE_TAIL(out, texel_indices, tail);
}

/* The colour of a DS3DI_ONE_COLOR span. */
DS3DI_INLINE ds3di_simd(tint) ds3di_simd(first_tint)(const ds3di_simd(gradients) * span)
{
    const ds3di_simd(tint) tint = {V(srli_epi16)(span->start[DS3DI_RB], 3), V(srli_epi16)(span->start[DS3DI_GA], 3)};
    return tint;
}

/* Shades the pixels from `position` on, and leaves their f for depth in W mode. `shader` is a constant. It may lack a
 * bit of the span's that only allows a short cut. */
DS3DI_INLINE void ds3di_simd(shade_vector)(const ds3d_renderer *renderer, uint32_t *out,
                                           const ds3di_simd(gradients) * span, const ds3di_simd(sampler) * sampler,
                                           const uint32_t *position, uint32_t shader, bool w_depth, bool tail)
{
    const bool quick = !(shader & DS3DI_SLOW);
    VEC f = VZERO;

    if (quick || w_depth || !span->linear_length) {
        f = shader & DS3DI_ONE_W ? ds3di_simd(one_w_factor)(span, position)
                                 : ds3di_simd(span_factor)(span, position, quick);
        VSTORE_TAIL(out + DS3DI_FACTOR, f, tail);
    }
    const VEC multiplier = ds3di_simd(multiplier)(span, position, f, quick);
    ds3di_simd(store_shaded)(
        renderer, out,
        shader & DS3DI_ONE_COLOR ? ds3di_simd(first_tint)(span)
                                 : ds3di_simd(vertex_tint)(span, multiplier, quick, false),
        ds3di_simd(texel_indices)(sampler, ds3di_simd(attribute)(span, DS3DI_ST, multiplier, quick, false)), shader,
        tail);
}

/* Shades the span of `row` into ds3di_shaded, from `shaded_at` on. */
DS3DI_INLINE void ds3di_simd(shade_span)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row,
                                         size_t shaded_at, const ds3di_simd(sampler) * sampler, uint32_t shader,
                                         bool w_depth)
{
    const ds3di_simd(gradients) span = ds3di_simd(load_gradients)(&band->spans, row, !(shader & DS3DI_SLOW));
    const uint32_t *position = renderer->tables.iota + band->spans.first[row];
    uint32_t *out = band->shaded + shaded_at, *const end = out + band->spans.count[row];

    if (shader == DS3DI_ONE_COLOR) {
        ds3di_simd(fill_span)(out, (size_t)(end - out), ds3di_simd(tint_color)(ds3di_simd(first_tint)(&span)));
        return;
    }
    if (!TAIL_LANES || out + TAIL_LANES < end) {
        do {
            ds3di_simd(shade_vector)(renderer, out, &span, sampler, position, shader, w_depth, false);
            out += LANES;
            position += LANES;
            DS3DI_FORGET(out);
            DS3DI_FORGET(position);
        } while (out + TAIL_LANES < end);
    }
    if (TAIL_LANES && out < end)
        ds3di_simd(shade_vector)(renderer, out, &span, sampler, position, shader, w_depth, true);
}

/* The same for any span at all, all the way to its final colours. */
DS3DI_NOINLINE void ds3di_simd(shade_any_span)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row,
                                               size_t shaded_at)
{
    const ds3di_spans *spans = &band->spans;
    const ds3di_material *material = &renderer->plan.materials[spans->shading[row] >> 16];
    const bool quick = !(spans->shading[row] & DS3DI_SLOW);
    const ds3di_simd(gradients) span = ds3di_simd(load_gradients)(spans, row, quick);
    const ds3di_simd(sampler) sampler = ds3di_simd(load_sampler)(material);
    const uint32_t *first = renderer->tables.iota + spans->first[row];
    const size_t count = spans->count[row];
    uint32_t multipliers[DS3D_WIDTH], *colors = band->shaded + shaded_at;

    for (size_t k = 0; k < count; k += LANES) {
        const VEC f = ds3di_simd(span_factor)(&span, first + k, quick);
        const VEC multiplier = ds3di_simd(multiplier)(&span, first + k, f, quick);
        VSTORE(band->shaded + DS3DI_FACTOR + shaded_at + k, f);
        VSTORE(multipliers + k, multiplier);
        VSTORE(colors + k,
               ds3di_simd(texel_indices)(&sampler, ds3di_simd(attribute)(&span, DS3DI_ST, multiplier, quick, true)));
    }
    ds3di_simd(fetch_any_texels)(renderer, material, colors, count);
    for (size_t k = 0; k < count; k += LANES) {
        const ds3di_simd(tint) tint = ds3di_simd(vertex_tint)(&span, VLOAD(multipliers + k), quick, true);
        VSTORE(colors + k, ds3di_simd(any_color)(renderer, material->attr, VLOAD(colors + k), tint));
    }
}

/* Shades the run of spans that starts at `row` with the loop for the constant `shader`, into the region that they
 * belong in. It stops early if the chunk is full, and returns the first row that it did not take. */
DS3DI_INLINE size_t ds3di_simd(shade_run)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row,
                                          ds3di_chunk *chunk, uint32_t shader)
{
    const uint32_t shading = band->spans.shading[row];
    const ds3di_simd(sampler) sampler = ds3di_simd(load_sampler)(&renderer->plan.materials[shading >> 16]);
    const bool w_depth = ds3di_w_depth(renderer);
    size_t *end = !(shader & DS3DI_TEXTURED) ? &chunk->finished
                  : shader & DS3DI_WHITE     ? &chunk->untinted
                                             : &chunk->tinted;
    size_t shaded_at = *end;
    const size_t limit = shaded_at + DS3DI_CHUNK_PIXELS - ds3di_chunk_pixels(chunk);

    do {
        const size_t count = band->spans.count[row];
        band->spans.shaded_at[row] = (uint32_t)shaded_at;
        if (shader == DS3DI_GENERAL)
            ds3di_simd(shade_any_span)(renderer, band, row, shaded_at);
        else
            ds3di_simd(shade_span)(renderer, band, row, shaded_at, &sampler, shader, w_depth);
        shaded_at += count;
    } while (band->spans.shading[++row] == shading && shaded_at < limit);
    *end = shaded_at;
    return row;
}

/* Shades a run with the best loop that suits it. Only the common shaders have one of their own. */
DS3DI_INLINE size_t ds3di_simd(choose_loop)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row,
                                            ds3di_chunk *chunk)
{
    const uint32_t shader = band->spans.shading[row] & 0xFFFF;

#define DS3DI_SHADE_AS(constant) return ds3di_simd(shade_run)(renderer, band, row, chunk, constant)
    switch (shader) {
    case DS3DI_TEXTURED: DS3DI_SHADE_AS(DS3DI_TEXTURED);
    case DS3DI_TEXTURED | DS3DI_ONE_COLOR: DS3DI_SHADE_AS(DS3DI_TEXTURED | DS3DI_ONE_COLOR);
    case DS3DI_TEXTURED | DS3DI_ONE_COLOR | DS3DI_WHITE: DS3DI_SHADE_AS(DS3DI_TEXTURED | DS3DI_ONE_COLOR | DS3DI_WHITE);
    case DS3DI_TEXTURED | DS3DI_ONE_W: DS3DI_SHADE_AS(DS3DI_TEXTURED | DS3DI_ONE_W);
    case DS3DI_TEXTURED | DS3DI_ONE_W | DS3DI_ONE_COLOR: DS3DI_SHADE_AS(DS3DI_TEXTURED | DS3DI_ONE_W | DS3DI_ONE_COLOR);
    case DS3DI_TEXTURED | DS3DI_ONE_W | DS3DI_ONE_COLOR | DS3DI_WHITE:
        DS3DI_SHADE_AS(DS3DI_TEXTURED | DS3DI_ONE_W | DS3DI_ONE_COLOR | DS3DI_WHITE);
    case DS3DI_TEXTURED | DS3DI_SLOW:
    case DS3DI_TEXTURED | DS3DI_SLOW | DS3DI_ONE_COLOR: DS3DI_SHADE_AS(DS3DI_TEXTURED | DS3DI_SLOW);
    case DS3DI_TEXTURED | DS3DI_SLOW | DS3DI_ONE_COLOR | DS3DI_WHITE:
        DS3DI_SHADE_AS(DS3DI_TEXTURED | DS3DI_SLOW | DS3DI_ONE_COLOR | DS3DI_WHITE);
    default: break;
    }
    if ((shader & (DS3DI_MATERIAL_SHADER | DS3DI_ONE_COLOR)) == DS3DI_ONE_COLOR && !ds3di_w_depth(renderer))
        DS3DI_SHADE_AS(DS3DI_ONE_COLOR);
    switch (shader & (DS3DI_MATERIAL_SHADER | DS3DI_SLOW)) {
    case 0: DS3DI_SHADE_AS(0);
    case DS3DI_SLOW: DS3DI_SHADE_AS(DS3DI_SLOW);
    case DS3DI_TOON: DS3DI_SHADE_AS(DS3DI_TOON);
    case DS3DI_TEXTURED | DS3DI_TOON: DS3DI_SHADE_AS(DS3DI_TEXTURED | DS3DI_TOON);
    default: DS3DI_SHADE_AS(DS3DI_GENERAL);
    }
#undef DS3DI_SHADE_AS
}

/* Shades the batch's spans from `row` on, until a chunk is full. Returns the first row that it did not take. */
DS3DI_NOINLINE size_t ds3di_simd(shade_chunk)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row)
{
    const size_t count = band->rows.count;
    ds3di_chunk chunk = ds3di_empty_chunk();

    while (row < count && ds3di_chunk_pixels(&chunk) < DS3DI_CHUNK_PIXELS)
        row = ds3di_simd(choose_loop)(renderer, band, row, &chunk);
    ds3di_simd(fetch_texels)(renderer->decoded, band->shaded, chunk.tinted, chunk.untinted);
    return row;
}

#endif
