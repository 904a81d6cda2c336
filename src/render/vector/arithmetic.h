/* Arithmetic that several stages share. */

/* A mask of the lanes in which the one bit `bit` is set. */
DS3DI_INLINE VEC TIER(ds3di_has)(VEC word, uint32_t bit)
{
    return V(cmpeq_epi32)(VAND(word, VSPLAT(bit)), VSPLAT(bit));
}

DS3DI_INLINE VEC TIER(ds3di_low_half)(VEC pair) { return V(blend_epi16)(pair, VZERO, 0xAA); }
DS3DI_INLINE VEC TIER(ds3di_signed_low_half)(VEC pair) { return V(srai_epi32)(V(slli_epi32)(pair, 16), 16); }
DS3DI_INLINE VEC TIER(ds3di_twice)(VEC half) { return VPAIR(half, half); }

/* floor(dividend / divisor), from an estimate that is right or one too large. The dividend may have wrapped, since
 * only the remainder's sign is used (14.2). */
DS3DI_INLINE VEC TIER(ds3di_correct_quotient)(VEC estimate, VEC dividend, VEC divisor)
{
    const VEC remainder = V(sub_epi32)(dividend, V(mullo_epi32)(estimate, divisor));
    return V(add_epi32)(estimate, V(srai_epi32)(remainder, 31));
}

/* The same from a real quotient that is off by less than a half, and is not below -bias. */
DS3DI_INLINE VEC TIER(ds3di_round_quotient)(VECF quotient, int32_t bias, VEC dividend, VEC divisor)
{
    const VEC rounded = V(cvttps_epi32)(V(add_ps)(quotient, V(set1_ps)((float)bias + 0.5F)));
    return TIER(ds3di_correct_quotient)(V(sub_epi32)(rounded, VSPLAT(bias)), dividend, divisor);
}

/* A divisor of 1 to 512 that is used several times. */
typedef struct {
    VEC value;
    VECF inverse;
} TIER(ds3di_divisor);

DS3DI_INLINE TIER(ds3di_divisor) TIER(ds3di_make_divisor)(VEC value)
{
    const TIER(ds3di_divisor) divisor = {value, VDIVIDE(V(set1_ps)(1.0F), V(cvtepi32_ps)(value))};
    return divisor;
}

/* Rounds down. The quotient must lie within 2^17 of zero. */
DS3DI_INLINE VEC TIER(ds3di_divide)(VEC dividend, TIER(ds3di_divisor) by)
{
    return TIER(ds3di_round_quotient)(V(mul_ps)(V(cvtepi32_ps)(dividend), by.inverse), 1 << 17, dividend, by.value);
}

/* floor(2^22 / n). An estimate of 2^21 / n is within a half, and its remainder gives the rest. */
DS3DI_INLINE VEC TIER(ds3di_reciprocal)(TIER(ds3di_divisor) n)
{
    const VEC twice = V(slli_epi32)(V(cvttps_epi32)(V(mul_ps)(n.inverse, V(set1_ps)(2097152.0F))), 1);
    const VEC remainder = V(sub_epi32)(VSPLAT(1 << 22), V(mullo_epi32)(twice, n.value));
    const VECF rest = V(mul_ps)(V(add_ps)(V(cvtepi32_ps)(remainder), V(set1_ps)(0.5F)), n.inverse);
    return V(add_epi32)(V(sub_epi32)(twice, VSPLAT(8)), V(cvttps_epi32)(V(add_ps)(rest, V(set1_ps)(8.0F))));
}

/* ---- Colours ---- */

/* RGB555 with a byte for each channel. */
DS3DI_INLINE VEC TIER(ds3di_spread)(VEC rgb555)
{
    return VOR(VOR(VAND(rgb555, VSPLAT(0x1F)), VAND(V(slli_epi32)(rgb555, 3), VSPLAT(0x1F00))),
               VAND(V(slli_epi32)(rgb555, 6), VSPLAT(0x1F0000)));
}

DS3DI_INLINE VEC TIER(ds3di_widen)(VEC rgb555)
{
    const VEC channels = TIER(ds3di_spread)(rgb555);
    return VOR(V(add_epi8)(channels, channels), V(min_epu8)(channels, VSPLAT(0x010101)));
}

DS3DI_INLINE VEC TIER(ds3di_direct_color)(VEC halfword)
{
    return VOR(TIER(ds3di_widen)(halfword), VAND(TIER(ds3di_has)(halfword, 0x8000), VSPLAT(DS3DI_ALPHA)));
}

DS3DI_INLINE VEC TIER(ds3di_pixel_of)(VEC color_word) { return VAND(color_word, VSPLAT(DS3DI_RGB | DS3DI_ALPHA)); }

/* floor((to - from) * weight / 256) in each channel, as signed bytes. The weights, 0 to 256, are pairs: (red, blue) and
 * (green, alpha). Added to a colour word by bytes, the result cannot carry into the spare bits. */
DS3DI_INLINE VEC TIER(ds3di_towards)(VEC from, VEC to, VEC rb_weights, VEC ga_weights)
{
    const VEC difference = V(sub_epi8)(to, from);
    const VEC rb = V(mulhi_epi16)(V(slli_epi16)(difference, 8), rb_weights);
    const VEC ga = V(mullo_epi16)(V(srai_epi16)(difference, 8), ga_weights);
    return VOR(VAND(rb, VSPLAT(0x00FF00FF)), VAND(ga, VSPLAT(0xFF00FF00)));
}

DS3DI_INLINE VEC TIER(ds3di_is_edge)(VEC depth_word) { return TIER(ds3di_has)(depth_word, DS3DI_DEPTH_EDGE); }
DS3DI_INLINE VEC TIER(ds3di_depth_of)(VEC depth_word) { return V(srli_epi32)(depth_word, DS3DI_DEPTH_SHIFT); }

DS3DI_INLINE void TIER(ds3di_store_where)(uint32_t *to, VEC mask, VEC value)
{
    VSTORE(to, VSELECT(mask, value, VLOAD(to)));
}

/* table[index] in each lane. */
DS3DI_INLINE VEC TIER(ds3di_look_up)(const uint32_t *table, VEC index)
{
    uint32_t indices[LANES];
    VSTORE(indices, index);
    return VGATHER(table, indices, 4);
}

/* ---- Spans ---- */

/* The lanes of a short chunk that are drawn. A wireframe's chunks are cut so that this holds for them too. */
DS3DI_INLINE VEC TIER(ds3di_drawn_lanes)(const ds3di_span *span, VEC position)
{
    return V(cmpgt_epi32)(VFIELD(span->step, DS3DI_END), position);
}

/* The perspective factor f at the positions from `position` on (6.1). The span's float dividend is a little too large,
 * so that the estimate is never too small. */
DS3DI_INLINE VEC TIER(ds3di_span_factor)(const ds3di_vector_tables *tables, const ds3di_span *span, size_t position)
{
    const VEC i = VLOAD(tables->ramp + position);
    const VEC sum = V(add_epi32)(VFIELD(span->factor, DS3DI_F_DIVISOR),
                                 V(mullo_epi32)(i, VFIELD(span->factor, DS3DI_F_DIVISOR_STEP)));
    const VEC divisor = V(max_epi32)(sum, VSPLAT(1));
    const VECF dividend =
        V(mul_ps)(V(loadu_ps)(tables->float_ramp + position), VFLOAT(VFIELD(span->factor, DS3DI_F_DIVIDEND_FLOAT)));
    return TIER(ds3di_correct_quotient)(V(cvttps_epi32)(VDIVIDE(dividend, V(cvtepi32_ps)(divisor))),
                                        V(mullo_epi32)(i, VFIELD(span->factor, DS3DI_F_DIVIDEND)), divisor);
}
