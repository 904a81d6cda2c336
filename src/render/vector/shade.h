/* The second pixel stage: interpolation, texel fetch and shading (6, 8.1). Order does not matter here, so each class
 * of span has loops of its own. Attributes are pairs: (red, blue), (green, alpha) and (s, t). */

/* The quick interpolator takes 128 f and twice the difference. The other takes f or i, and a step of 16.16 bits. */
DS3DI_INLINE VEC TIER(ds3di_multiplier)(const ds3d_renderer *renderer, const ds3di_span *span, size_t position,
                                        const uint32_t *known_factor, bool w_depth, bool quick)
{
    if (!quick && span->fraction[DS3DI_LINEAR_LENGTH])
        return TIER(ds3di_twice)(VLOAD(renderer->tables.ramp + position));
    const VEC f = w_depth ? VLOAD(known_factor) : TIER(ds3di_span_factor)(&renderer->tables, span, position);
    return quick ? V(slli_epi16)(TIER(ds3di_twice)(f), 7) : TIER(ds3di_twice)(f);
}

DS3DI_INLINE VEC TIER(ds3di_attribute)(const ds3di_span *span, int which, VEC multiplier, bool quick)
{
    const VEC start = VFIELD(span->start, which), step = VFIELD(span->step, which);
    if (quick)
        return V(add_epi16)(start, V(mulhi_epi16)(step, multiplier));

    const VEC fraction = VFIELD(span->fraction, which);
    VEC carried = V(mulhi_epu16)(fraction, multiplier);
    if (DS3DI_UNLIKELY(span->fraction[DS3DI_LINEAR_LENGTH] > 257)) {
        /* So long a span's fraction can carry one too many (14.3). Its remainder shows that. */
        const VEC n = TIER(ds3di_twice)(VFIELD(span->fraction, DS3DI_LINEAR_LENGTH));
        const VEC left =
            V(sub_epi16)(V(mullo_epi16)(V(mulhi_epu16)(fraction, n), multiplier), V(mullo_epi16)(carried, n));
        carried = V(add_epi16)(carried, V(srai_epi16)(left, 15));
    }
    return V(add_epi16)(V(add_epi16)(start, V(mullo_epi16)(step, multiplier)), carried);
}

/* Clamps, repeats or mirrors both axes at once. The result is within the image for any coordinates. */
DS3DI_INLINE VEC TIER(ds3di_texel_numbers)(const ds3di_material *material, VEC st)
{
    const VEC limited =
        V(min_epi16)(V(max_epi16)(V(srai_epi16)(st, 4), VFIELD(material->wrap, 0)), VFIELD(material->wrap, 1));
    const VEC wrapped = VAND(limited, VFIELD(material->wrap, 2));
    return V(madd_epi16)(V(min_epi16)(wrapped, VXOR(wrapped, VFIELD(material->wrap, 3))), VSPLAT(material->pitch));
}

/* A vertex colour with 1 added to each channel, as modulation wants it. Spans start 8 higher to that end. */
typedef struct {
    VEC rb, ga;
} TIER(ds3di_tint);

DS3DI_INLINE TIER(ds3di_tint) TIER(ds3di_vertex_tint)(const ds3di_span *span, VEC multiplier, bool quick)
{
    const TIER(ds3di_tint) tint = {V(srli_epi16)(TIER(ds3di_attribute)(span, DS3DI_RB, multiplier, quick), 3),
                                   V(srli_epi16)(TIER(ds3di_attribute)(span, DS3DI_GA, multiplier, quick), 3)};
    return tint;
}

DS3DI_INLINE VEC TIER(ds3di_tint_color)(TIER(ds3di_tint) tint)
{
    return V(sub_epi8)(VOR(tint.rb, V(slli_epi16)(tint.ga, 8)), VSPLAT(0x01010101));
}

/* ((T + 1)(V + 1) - 1) / 64 is the high half of (1024 T + 1023)(V + 1), and likewise for alpha. */
DS3DI_INLINE VEC TIER(ds3di_modulate)(VEC cached, TIER(ds3di_tint) tint)
{
    const VEC low_bytes = VSPLAT(0x00FF00FF);
    const VEC rb = V(mulhi_epu16)(VOR(V(slli_epi16)(cached, 8), low_bytes), tint.rb);
    const VEC ga = V(mulhi_epu16)(VOR(cached, low_bytes), tint.ga);
    return VOR(rb, V(slli_epi16)(ga, 8));
}

DS3DI_INLINE VEC TIER(ds3di_decal)(VEC cached, VEC vertex)
{
    const VEC texel = TIER(ds3di_plain_texel)(cached), low_bytes = VSPLAT(0x00FF00FF);
    const VEC tau = V(srli_epi32)(texel, 24);

    /* The weights add up to 31, but to 32 when either is whole. */
    const VEC of_texel = TIER(ds3di_twice)(V(sub_epi32)(tau, V(cmpeq_epi32)(tau, VSPLAT(31))));
    const VEC of_vertex = TIER(ds3di_twice)(V(sub_epi32)(VXOR(tau, VSPLAT(31)), V(cmpeq_epi32)(tau, VZERO)));
    const VEC rb = V(add_epi16)(V(mullo_epi16)(VAND(texel, low_bytes), of_texel),
                                V(mullo_epi16)(VAND(vertex, low_bytes), of_vertex));
    const VEC g = V(add_epi16)(V(mullo_epi16)(V(srli_epi16)(texel, 8), of_texel),
                               V(mullo_epi16)(V(srli_epi16)(vertex, 8), of_vertex));
    return VOR(VOR(V(srli_epi16)(rb, 5), VAND(V(slli_epi16)(g, 3), VSPLAT(0x3F00))), VAND(vertex, VSPLAT(DS3DI_ALPHA)));
}

DS3DI_INLINE VEC TIER(ds3di_toon)(const ds3d_renderer *renderer, VEC cached, TIER(ds3di_tint) tint)
{
    const VEC red = TIER(ds3di_low_half)(tint.rb);
    const VEC shade =
        TIER(ds3di_look_up)(renderer->tables.toon, VAND(V(srli_epi32)(V(sub_epi32)(red, VSPLAT(1)), 1), VSPLAT(31)));

    if (ds3di_highlight(&renderer->frame.registers)) {
        const TIER(ds3di_tint) grey = {TIER(ds3di_twice)(red), V(blend_epi16)(red, tint.ga, 0xAA)};
        return V(min_epu8)(V(add_epi8)(TIER(ds3di_modulate)(cached, grey), shade), VSPLAT(0x3F3F3F3F));
    }
    const VEC raised = V(add_epi8)(shade, VSPLAT(0x010101));
    const TIER(ds3di_tint)
        toned = {VAND(raised, VSPLAT(0x00FF00FF)), V(blend_epi16)(V(srli_epi16)(raised, 8), tint.ga, 0xAA)};
    return TIER(ds3di_modulate)(cached, toned);
}

/* `texels` holds their numbers if the image is cached, and otherwise the texels themselves. */
DS3DI_INLINE VEC TIER(ds3di_shade_anything)(const ds3d_renderer *renderer, const ds3di_material *material,
                                            const uint32_t *texels, TIER(ds3di_tint) tint)
{
    const uint32_t mode = ds3di_attr_mode(material->attr);
    const VEC cached = !material->texture ? VSPLAT(-1) /* white changes nothing */
                       : material->texels ? VGATHER(material->texels, texels, 4)
                                          : VLOAD(texels);
    const VEC color = mode == DS3DI_MODE_TOON       ? TIER(ds3di_toon)(renderer, cached, tint)
                      : mode == DS3DI_MODE_MODULATE ? TIER(ds3di_modulate)(cached, tint)
                                                    : TIER(ds3di_decal)(cached, TIER(ds3di_tint_color)(tint));
    return ds3di_wireframe(material->attr) ? VOR(color, VSPLAT(DS3DI_ALPHA)) : color;
}

/* The first loop: up to the texel's number, or for a plain span to its colour. Fetching in a loop of its own keeps
 * each loop's chain of dependent steps short enough for the processor to overlap several chunks. */
DS3DI_INLINE void TIER(ds3di_locate)(const ds3d_renderer *renderer, ds3di_vector_band *band, int length, int span_class,
                                     bool quick, bool plain)
{
    ds3di_chunk_queue *queue = &band->queues[length];
    const size_t pixels = length == DS3DI_LONG ? DS3DI_LONG_CHUNK : LANES;
    const bool w_depth = ds3di_w_depth(renderer);
    const uint16_t *list = queue->by_class[span_class];

    for (const uint16_t *end = list + queue->class_count[span_class]; list < end; list++) {
        const ds3di_chunk chunk = queue->chunks[*list];
        const ds3di_span *span = ds3di_span_of(band, chunk);
        const ds3di_material *material = &renderer->plan.materials[span->material];
        uint32_t *factors = queue->factor + *list * pixels, *colors = queue->color + *list * pixels;
        VEC multipliers[DS3DI_LONG_CHUNK / LANES], results[DS3DI_LONG_CHUNK / LANES];

        DS3DI_UNROLL
        for (size_t k = 0; k < pixels / LANES; k++) {
            multipliers[k] =
                TIER(ds3di_multiplier)(renderer, span, chunk.position + k * LANES, factors + k * LANES, w_depth, quick);
            results[k] =
                plain
                    ? TIER(ds3di_tint_color)(TIER(ds3di_vertex_tint)(span, multipliers[k], quick))
                    : TIER(ds3di_texel_numbers)(material, TIER(ds3di_attribute)(span, DS3DI_ST, multipliers[k], quick));
        }
        DS3DI_UNROLL
        for (size_t k = 0; k < pixels / LANES; k++) {
            if (!plain)
                VSTORE(factors + k * LANES, multipliers[k]);
            VSTORE(colors + k * LANES, results[k]);
        }
    }
}

DS3DI_INLINE void TIER(ds3di_fetch)(const ds3d_renderer *renderer, ds3di_vector_band *band, int length, int span_class,
                                    bool quick, bool general)
{
    ds3di_chunk_queue *queue = &band->queues[length];
    const size_t pixels = length == DS3DI_LONG ? DS3DI_LONG_CHUNK : LANES;
    const uint16_t *list = queue->by_class[span_class];

    for (const uint16_t *end = list + queue->class_count[span_class]; list < end; list++) {
        const ds3di_span *span = ds3di_span_of(band, queue->chunks[*list]);
        const ds3di_material *material = &renderer->plan.materials[span->material];
        uint32_t *factors = queue->factor + *list * pixels, *colors = queue->color + *list * pixels;
        VEC results[DS3DI_LONG_CHUNK / LANES];

        if (general) {
            if (material->texture && !material->texels)
                TIER(ds3di_decode_texels)(renderer->vram.bytes, material->texture, material->palette, colors, pixels);
            for (size_t k = 0; k < pixels; k += LANES)
                VSTORE(colors + k,
                       TIER(ds3di_shade_anything)(renderer, material, colors + k,
                                                  TIER(ds3di_vertex_tint)(span, VLOAD(factors + k), quick)));
            continue;
        }
        DS3DI_UNROLL
        for (size_t k = 0; k < pixels / LANES; k++)
            results[k] = TIER(ds3di_modulate)(VGATHER(material->texels, colors + k * LANES, 4),
                                              TIER(ds3di_vertex_tint)(span, VLOAD(factors + k * LANES), quick));
        DS3DI_UNROLL
        for (size_t k = 0; k < pixels / LANES; k++)
            VSTORE(colors + k * LANES, results[k]);
    }
}

DS3DI_INLINE void TIER(ds3di_shade_classes)(const ds3d_renderer *renderer, ds3di_vector_band *band, int length,
                                            bool quick)
{
    const int base = quick ? 0 : DS3DI_SHADERS;

    TIER(ds3di_locate)(renderer, band, length, base + DS3DI_SHADER_PLAIN, quick, true);
    for (int shader = DS3DI_SHADER_MODULATE; shader <= DS3DI_SHADER_GENERAL; shader++)
        TIER(ds3di_locate)(renderer, band, length, base + shader, quick, false);
    TIER(ds3di_fetch)(renderer, band, length, base + DS3DI_SHADER_MODULATE, quick, false);
    TIER(ds3di_fetch)(renderer, band, length, base + DS3DI_SHADER_GENERAL, quick, true);
}

DS3DI_NOINLINE void TIER(ds3di_shade_short)(const ds3d_renderer *renderer, ds3di_vector_band *band)
{
    TIER(ds3di_shade_classes)(renderer, band, DS3DI_SHORT, true);
    TIER(ds3di_shade_classes)(renderer, band, DS3DI_SHORT, false);
}

DS3DI_NOINLINE void TIER(ds3di_shade_long)(const ds3d_renderer *renderer, ds3di_vector_band *band)
{
    TIER(ds3di_shade_classes)(renderer, band, DS3DI_LONG, true);
    TIER(ds3di_shade_classes)(renderer, band, DS3DI_LONG, false);
}
