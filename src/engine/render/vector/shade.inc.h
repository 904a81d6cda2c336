/* The first pixel stage: interpolation and shading (6, 8.1), for a run of spans. It does not test depth, because too
 * few vectors are wholly hidden to pay for that. Texels are fetched afterwards, in one flat loop over the run. */

/* A span's words, in every lane. */
typedef struct {
    VEC dividend, divisor, divisor_step, level_step;
    VECF float_dividend;
    VEC start[3], step[3], fraction[3];
    uint32_t linear_length;
} ds3di_simd(gradients);

DS3DI_INLINE ds3di_simd(gradients) ds3di_simd(load_gradients)(const ds3di_spans *spans, size_t row, bool quick)
{
    ds3di_simd(gradients) span;

    span.dividend = VSPLAT(spans->dividend[row]);
    span.float_dividend = VFLOAT(VSPLAT(spans->float_dividend[row]));
    span.divisor = VSPLAT(spans->divisor[row]);
    span.divisor_step = VSPLAT(spans->divisor_step[row]);
    span.level_step = VSPLAT(spans->level_step[row]);
    span.linear_length = quick ? 0 : spans->linear_length[row];
    DS3DI_UNROLL
    for (int which = DS3DI_RB; which <= DS3DI_ST; which++) {
        span.start[which] = VSPLAT(spans->start[which][row]);
        span.step[which] = VSPLAT(spans->step[which][row]);
        span.fraction[which] = VSPLAT(spans->fraction[which][row]);
    }
    return span;
}

/* The perspective factor f at the positions from `position` on (6.1). The float dividend is a little too large, so that
 * the estimate is never too small. Only a slow span's divisor can be 0 in a lane that is drawn. */
DS3DI_INLINE VEC ds3di_simd(span_factor)(const ds3di_vector_tables *tables, const ds3di_simd(gradients) * span,
                                         size_t position, bool quick)
{
    const VEC i = VLOAD(tables->ramps + position);
    const VEC sum = V(add_epi32)(V(mullo_epi32)(i, span->divisor_step), span->divisor);
    const VEC divisor = quick ? sum : V(max_epi32)(sum, VSPLAT(1));
    const VECF dividend = V(mul_ps)(V(loadu_ps)(tables->float_ramp + position), span->float_dividend);
    return ds3di_simd(correct_quotient)(V(cvttps_epi32)(VESTIMATE(dividend, V(cvtepi32_ps)(divisor))),
                                        V(mullo_epi32)(i, span->dividend), divisor);
}

/* What the steps are multiplied by, in both halves: 128 f in the quick interpolator, whose steps are twice the
 * difference, and f or i in the other. Leaves f at `factors` if the depth will need it. */
DS3DI_INLINE VEC ds3di_simd(multiplier)(const ds3di_vector_tables *tables, const ds3di_simd(gradients) * span,
                                        size_t position, uint32_t *factors, bool w_depth, bool quick)
{
    VEC f = VZERO;

    if (quick || w_depth || !span->linear_length) {
        f = ds3di_simd(span_factor)(tables, span, position, quick);
        VSTORE(factors, f);
    }
    if (quick)
        return V(slli_epi16)(VTWICE(f), 7);
    return VTWICE(span->linear_length ? VLOAD(tables->ramps + position) : f);
}

DS3DI_INLINE VEC ds3di_simd(level_multiplier)(const ds3di_vector_tables *tables, const ds3di_simd(gradients) * span,
                                              size_t position, uint32_t *factors)
{
    const VEC f = V(srli_epi32)(V(mullo_epi32)(VLOAD(tables->ramps + position), span->level_step), 16);
    VSTORE(factors, f);
    return V(slli_epi16)(VTWICE(f), 7);
}

/* `exact` allows for linear spans of more than 256 pixels, which only the general shader is given. */
DS3DI_INLINE VEC ds3di_simd(attribute)(const ds3di_simd(gradients) * span, int which, VEC multiplier, bool quick,
                                       bool exact)
{
    if (quick)
        return V(add_epi16)(V(mulhi_epi16)(multiplier, span->step[which]), span->start[which]);

    VEC carried = V(mulhi_epu16)(multiplier, span->fraction[which]);
    if (exact && span->linear_length > 256) {
        /* So long a span's fraction can carry one too many (14.3). Its remainder shows that. */
        const VEC n = VSPLAT(span->linear_length * 0x10001), remainder = V(mulhi_epu16)(span->fraction[which], n);
        const VEC left = V(sub_epi16)(V(mullo_epi16)(remainder, multiplier), V(mullo_epi16)(carried, n));
        carried = V(add_epi16)(carried, V(srai_epi16)(left, 15));
    }
    return V(add_epi16)(V(add_epi16)(V(mullo_epi16)(multiplier, span->step[which]), span->start[which]), carried);
}

/* Colours start 8 higher, which gives a tint its 1. */
DS3DI_INLINE ds3di_simd(tint)
    ds3di_simd(vertex_tint)(const ds3di_simd(gradients) * span, VEC multiplier, bool quick, bool exact)
{
    const ds3di_simd(tint) tint = {V(srli_epi16)(ds3di_simd(attribute)(span, DS3DI_RB, multiplier, quick, exact), 3),
                                   V(srli_epi16)(ds3di_simd(attribute)(span, DS3DI_GA, multiplier, quick, exact), 3)};
    return tint;
}

typedef struct {
    VEC least, greatest, mask, mirror, pitch, first_texel;
} ds3di_simd(sampler);

DS3DI_INLINE ds3di_simd(sampler) ds3di_simd(load_sampler)(const ds3di_material *material)
{
    const ds3di_simd(sampler) sampler = {VFIELD(material->wrap, 0),
                                         VFIELD(material->wrap, 1),
                                         VFIELD(material->wrap, 2),
                                         VFIELD(material->wrap, 3),
                                         VFIELD(material->words, DS3DI_IMAGE_PITCH),
                                         VFIELD(material->words, DS3DI_IMAGE_FIRST_TEXEL)};
    return sampler;
}

/* Clamps, repeats or mirrors both axes at once. The result is within the image for any coordinates. */
DS3DI_INLINE VEC ds3di_simd(texel_numbers)(const ds3di_simd(sampler) * sampler, VEC st)
{
    const VEC limited = V(min_epi16)(V(max_epi16)(V(srai_epi16)(st, 4), sampler->least), sampler->greatest);
    const VEC wrapped = VAND(limited, sampler->mask), mirrored = V(min_epi16)(VXOR(wrapped, sampler->mirror), wrapped);
    return V(add_epi32)(V(madd_epi16)(mirrored, sampler->pitch), sampler->first_texel);
}

/* A span of one colour. Most are short, and four stores are cheaper than a loop whose end cannot be predicted. */
DS3DI_INLINE void ds3di_simd(fill_span)(uint32_t *colors, size_t count, VEC color)
{
    size_t k = 0;
    do {
        DS3DI_UNROLL
        for (size_t j = 0; j < 16; j += LANES)
            VSTORE(colors + k + j, color);
    } while ((k += 16) < count);
}

/* Stores a vector's final colours, or what the fetch will make them from. */
DS3DI_INLINE void ds3di_simd(leave_shaded)(const ds3d_renderer *renderer, ds3di_shaded *out, size_t place,
                                           ds3di_simd(tint) tint, VEC texel_numbers, uint32_t shader)
{
    if (!(shader & DS3DI_TEXTURED)) {
        VSTORE(out->color + place,
               shader & DS3DI_TOON ? ds3di_simd(bare_toon)(&renderer->tables, tint) : ds3di_simd(tint_color)(tint));
        return;
    }
    if (shader & DS3DI_TOON)
        tint = ds3di_simd(toon_tint)(ds3di_simd(toon_entry)(renderer->tables.toon, tint), tint);
    if (!(shader & DS3DI_WHITE)) {
        VSTORE(out->rb + place, tint.rb);
        VSTORE(out->ga + place, tint.ga);
    }
    VSTORE(out->color + place, texel_numbers);
}

/* Shades a span from `place` on, and returns the next free place. A textured one is left waiting for its texels.
 * `shader` is a constant, and need not have every bit that the span has. */
DS3DI_INLINE size_t ds3di_simd(shade_span)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row,
                                           size_t place, uint32_t shader)
{
    const bool quick = !(shader & DS3DI_SLOW), flat = shader & DS3DI_FLAT;
    const bool w_depth = ds3di_w_depth(renderer);
    const ds3di_spans *spans = &band->spans;
    const ds3di_simd(gradients) span = ds3di_simd(load_gradients)(spans, row, quick);
    const ds3di_simd(sampler) sampler = ds3di_simd(load_sampler)(&renderer->plan.materials[spans->material[row]]);
    const ds3di_simd(tint)
        first_tint = {V(srli_epi16)(span.start[DS3DI_RB], 3), V(srli_epi16)(span.start[DS3DI_GA], 3)};
    ds3di_shaded *out = &band->shaded;
    size_t position = spans->first[row];
    const size_t count = spans->count[row], end = position + count;

    band->spans.place[row] = (uint32_t)place;
    if (flat && !(shader & DS3DI_TEXTURED)) {
        ds3di_simd(fill_span)(out->color + place, count, ds3di_simd(tint_color)(first_tint));
        return place + (count + LANES - 1) / LANES * LANES;
    }
    for (; position < end; position += LANES, place += LANES) {
        const VEC multiplier =
            shader & DS3DI_LEVEL
                ? ds3di_simd(level_multiplier)(&renderer->tables, &span, position, out->factor + place)
                : ds3di_simd(multiplier)(&renderer->tables, &span, position, out->factor + place, w_depth, quick);
        ds3di_simd(leave_shaded)(
            renderer, out, place, flat ? first_tint : ds3di_simd(vertex_tint)(&span, multiplier, quick, false),
            ds3di_simd(texel_numbers)(&sampler, ds3di_simd(attribute)(&span, DS3DI_ST, multiplier, quick, false)),
            shader);
    }
    return place;
}

/* Replaces texel numbers by texels, for any material. With no texture, white leaves modulation without effect, and a
 * transparent texel a decal. */
static void ds3di_simd(fetch_any_texels)(const ds3d_renderer *renderer, const ds3di_material *material,
                                         uint32_t *texels, size_t count)
{
    const uint32_t mode = ds3di_attr_mode(material->attr);
    const VEC none = VSPLAT(mode == DS3DI_MODE_MODULATE || mode == DS3DI_MODE_TOON ? UINT32_MAX : 0);

    if (material->texture && !material->cached)
        ds3di_simd(decode_texels)(renderer->vram.bytes, material->texture, material->palette, texels, count);
    else
        for (size_t k = 0; k < count; k += LANES)
            VSTORE(texels + k, material->cached ? VGATHER(renderer->decoded, texels + k, 4) : none);
}

/* Any span at all, to its final colours. */
DS3DI_NOINLINE size_t ds3di_simd(shade_any_span)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row,
                                                 size_t place)
{
    const ds3di_spans *spans = &band->spans;
    const ds3di_material *material = &renderer->plan.materials[spans->material[row]];
    const bool quick = !(spans->shader[row] & DS3DI_SLOW), w_depth = ds3di_w_depth(renderer);
    const ds3di_simd(gradients) span = ds3di_simd(load_gradients)(spans, row, quick);
    const ds3di_simd(sampler) sampler = ds3di_simd(load_sampler)(material);
    const size_t first = spans->first[row], count = (spans->count[row] + LANES - 1) / LANES * LANES;
    uint32_t multipliers[DS3D_WIDTH], *colors = band->shaded.color + place;

    band->spans.place[row] = (uint32_t)place;
    for (size_t k = 0; k < count; k += LANES) {
        const VEC multiplier = ds3di_simd(multiplier)(&renderer->tables, &span, first + k,
                                                      band->shaded.factor + place + k, w_depth, quick);
        VSTORE(multipliers + k, multiplier);
        VSTORE(colors + k,
               ds3di_simd(texel_numbers)(&sampler, ds3di_simd(attribute)(&span, DS3DI_ST, multiplier, quick, true)));
    }
    ds3di_simd(fetch_any_texels)(renderer, material, colors, count);
    for (size_t k = 0; k < count; k += LANES) {
        const ds3di_simd(tint) tint = ds3di_simd(vertex_tint)(&span, VLOAD(multipliers + k), quick, true);
        VSTORE(colors + k, ds3di_simd(any_color)(renderer, material->attr, VALIGNED(colors + k), tint));
    }
    return place + count;
}

DS3DI_NOINLINE void ds3di_simd(fetch_texels)(const uint32_t *decoded, ds3di_shaded *shaded, size_t tinted_end,
                                             size_t untinted_end)
{
    for (size_t place = DS3DI_TINTED; place < tinted_end; place += LANES) {
        const ds3di_simd(tint) tint = {VALIGNED(shaded->rb + place), VALIGNED(shaded->ga + place)};
        VSTORE(shaded->color + place, ds3di_simd(modulate)(VGATHER(decoded, shaded->color + place, 4), tint));
    }
    for (size_t place = DS3DI_UNTINTED; place < untinted_end; place += LANES)
        VSTORE(shaded->color + place, ds3di_simd(plain_texel)(VGATHER(decoded, shaded->color + place, 4)));
}

/* Shades a span with the loop for `shader`, a constant, into the stretch that it belongs in. */
DS3DI_INLINE void ds3di_simd(shade_as)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row,
                                       ds3di_run *ends, uint32_t shader)
{
    size_t *end = !(shader & DS3DI_TEXTURED) ? &ends->finished : shader & DS3DI_WHITE ? &ends->untinted : &ends->tinted;
    *end = ds3di_simd(shade_span)(renderer, band, row, *end, shader);
}

/* Only the kinds of span that are common have a loop of their own. */
DS3DI_INLINE void ds3di_simd(choose_loop)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row,
                                          ds3di_run *ends)
{
    const uint32_t shader = band->spans.shader[row];

    switch (shader) {
    case DS3DI_TEXTURED: ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TEXTURED); return;
    case DS3DI_TEXTURED | DS3DI_FLAT:
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TEXTURED | DS3DI_FLAT);
        return;
    case DS3DI_TEXTURED | DS3DI_FLAT | DS3DI_WHITE:
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TEXTURED | DS3DI_FLAT | DS3DI_WHITE);
        return;
    case DS3DI_TEXTURED | DS3DI_LEVEL:
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TEXTURED | DS3DI_LEVEL);
        return;
    case DS3DI_TEXTURED | DS3DI_LEVEL | DS3DI_FLAT:
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TEXTURED | DS3DI_LEVEL | DS3DI_FLAT);
        return;
    case DS3DI_TEXTURED | DS3DI_LEVEL | DS3DI_FLAT | DS3DI_WHITE:
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TEXTURED | DS3DI_LEVEL | DS3DI_FLAT | DS3DI_WHITE);
        return;
    case DS3DI_TEXTURED | DS3DI_SLOW:
    case DS3DI_TEXTURED | DS3DI_SLOW | DS3DI_FLAT:
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TEXTURED | DS3DI_SLOW);
        return;
    case DS3DI_TEXTURED | DS3DI_SLOW | DS3DI_FLAT | DS3DI_WHITE:
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_TEXTURED | DS3DI_SLOW | DS3DI_FLAT | DS3DI_WHITE);
        return;
    default: break;
    }
    if ((shader & (DS3DI_MATERIAL_SHADER | DS3DI_FLAT)) == DS3DI_FLAT && !ds3di_w_depth(renderer))
        ds3di_simd(shade_as)(renderer, band, row, ends, DS3DI_FLAT);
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

/* Shades the batch's spans from `row` on, until a run is full. Returns where it stopped. */
DS3DI_NOINLINE size_t ds3di_simd(shade_spans)(const ds3d_renderer *renderer, ds3di_vector_band *band, size_t row)
{
    const size_t count = band->rows.count;
    ds3di_run ends = ds3di_empty_run();

    for (; row < count && !ds3di_run_is_full(&ends); row++)
        ds3di_simd(choose_loop)(renderer, band, row, &ends);
    ds3di_simd(fetch_texels)(renderer->decoded, &band->shaded, ends.tinted, ends.untinted);
    return row;
}
