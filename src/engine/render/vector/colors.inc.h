/* From a vertex colour and a texel to a pixel's colour (8.1). */

/* A vertex colour as pairs, with 1 added to each channel as modulation wants it. */
typedef struct {
    VEC rb, ga;
} ds3di_simd(tint);

DS3DI_INLINE VEC ds3di_simd(tint_color)(ds3di_simd(tint) tint)
{
    return V(sub_epi8)(VOR(tint.rb, V(slli_epi16)(tint.ga, 8)), VSPLAT(0x01010101));
}

/* ((T + 1)(V + 1) - 1) / 64 is the high half of (1024 T + 1023)(V + 1), and likewise for alpha. */
DS3DI_INLINE VEC ds3di_simd(modulate)(VEC cached, ds3di_simd(tint) tint)
{
    const VEC low_bytes = VSPLAT(0x00FF00FF);
    const VEC rb = V(mulhi_epu16)(VOR(V(slli_epi16)(cached, 8), low_bytes), tint.rb);
    const VEC ga = V(mulhi_epu16)(VOR(cached, low_bytes), tint.ga);
    return VOR(rb, V(slli_epi16)(ga, 8));
}

DS3DI_INLINE VEC ds3di_simd(decal)(VEC cached, VEC vertex)
{
    const VEC texel = ds3di_simd(plain_texel)(cached), low_bytes = VSPLAT(0x00FF00FF);
    const VEC tau = V(srli_epi32)(texel, 24);

    /* The weights add up to 31, but to 32 when either is whole. */
    const VEC of_texel = VTWICE(V(sub_epi32)(tau, V(cmpeq_epi32)(tau, VSPLAT(31))));
    const VEC of_vertex = VTWICE(V(sub_epi32)(VXOR(tau, VSPLAT(31)), V(cmpeq_epi32)(tau, VZERO)));
    const VEC rb = V(add_epi16)(V(mullo_epi16)(VAND(texel, low_bytes), of_texel),
                                V(mullo_epi16)(VAND(vertex, low_bytes), of_vertex));
    const VEC g = V(add_epi16)(V(mullo_epi16)(V(srli_epi16)(texel, 8), of_texel),
                               V(mullo_epi16)(V(srli_epi16)(vertex, 8), of_vertex));
    return VOR(VOR(V(srli_epi16)(rb, 5), VAND(V(slli_epi16)(g, 3), VSPLAT(0x3F00))), VAND(vertex, VSPLAT(DS3DI_ALPHA)));
}

/* The toon table's entry for a tint's red. Idle lanes can hold anything. */
DS3DI_INLINE VEC ds3di_simd(toon_entry)(const uint32_t *table, ds3di_simd(tint) tint)
{
    return ds3di_simd(look_up)(table, VAND(V(srli_epi32)(V(add_epi32)(tint.rb, VSPLAT(-1)), 1), VSPLAT(31)));
}

DS3DI_INLINE ds3di_simd(tint) ds3di_simd(toon_tint)(VEC entry, ds3di_simd(tint) tint)
{
    const VEC raised = V(add_epi8)(entry, VSPLAT(0x010101));
    const ds3di_simd(tint)
        toned = {VAND(raised, VSPLAT(0x00FF00FF)), V(blend_epi16)(V(srli_epi16)(raised, 8), tint.ga, 0xAA)};
    return toned;
}

/* Toon or highlight shading with no texture. */
DS3DI_INLINE VEC ds3di_simd(bare_toon)(const ds3di_vector_tables *tables, ds3di_simd(tint) tint)
{
    const VEC color = ds3di_simd(look_up)(tables->toon_colors, VAND(V(add_epi32)(tint.rb, VSPLAT(-1)), VSPLAT(63)));
    return VOR(color, VAND(ds3di_simd(tint_color)(tint), VSPLAT(DS3DI_ALPHA)));
}

DS3DI_INLINE VEC ds3di_simd(highlight)(VEC entry, VEC cached, ds3di_simd(tint) tint)
{
    const ds3di_simd(tint) grey = {VTWICE(tint.rb), V(blend_epi16)(tint.rb, tint.ga, 0xAA)};
    return V(min_epu8)(V(add_epi8)(ds3di_simd(modulate)(cached, grey), entry), VSPLAT(0x3F3F3F3F));
}

DS3DI_INLINE VEC ds3di_simd(any_color)(const ds3d_renderer *renderer, uint32_t attr, VEC cached, ds3di_simd(tint) tint)
{
    VEC color;

    if (ds3di_attr_mode(attr) == DS3DI_MODE_TOON) {
        const VEC entry = ds3di_simd(toon_entry)(renderer->tables.toon, tint);
        color = ds3di_highlight(&renderer->frame.registers)
                    ? ds3di_simd(highlight)(entry, cached, tint)
                    : ds3di_simd(modulate)(cached, ds3di_simd(toon_tint)(entry, tint));
    } else if (ds3di_attr_mode(attr) == DS3DI_MODE_MODULATE) {
        color = ds3di_simd(modulate)(cached, tint);
    } else {
        color = ds3di_simd(decal)(cached, ds3di_simd(tint_color)(tint));
    }
    return ds3di_wireframe(attr) ? VOR(color, VSPLAT(DS3DI_ALPHA)) : color;
}
