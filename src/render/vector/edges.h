/* Where one chain crosses each row of a batch, with a lane for each row (4, 5.3, 6). A row works everything out from
 * its edge's two vertices: polygons are so small that setting each edge up first would cost more than it saves. */

typedef struct {
    VEC g, j, m, jm;
    VEC d0, d1;
    VEC vertical, diagonal, shallow, leftward;
    TIER(ds3di_divisor) h;
    VEC r; /* 2^22 / h */
} TIER(ds3di_slope);

DS3DI_INLINE TIER(ds3di_slope) TIER(ds3di_find_slope)(VEC a, VEC b, VEC y)
{
    const VEC difference = V(sub_epi16)(b, a), dx = TIER(ds3di_signed_low_half)(difference);
    const VEC h =
        V(max_epi32)(V(srai_epi32)(difference, 16), VSPLAT(1)); /* a flat polygon's edges are single vertices */
    TIER(ds3di_slope) slope;

    slope.h = TIER(ds3di_make_divisor)(h);
    slope.r = TIER(ds3di_reciprocal)(slope.h);
    slope.g = V(abs_epi32)(dx);
    slope.j = V(sub_epi32)(y, V(srli_epi32)(a, 16));
    slope.vertical = V(cmpeq_epi32)(dx, VZERO);
    slope.diagonal = V(cmpeq_epi32)(slope.g, h);
    slope.shallow = V(cmpgt_epi32)(slope.g, h);
    slope.leftward = V(srai_epi32)(dx, 31);
    slope.m = VSELECT(slope.diagonal, VSPLAT(1 << 18), V(mullo_epi32)(slope.g, V(srli_epi32)(slope.r, 4)));
    slope.jm = V(mullo_epi32)(slope.j, slope.m);

    const VEC start = V(add_epi32)(slope.jm, VAND(slope.shallow, VSPLAT(1 << 17)));
    const VEC next = V(srli_epi32)(V(add_epi32)(VAND(start, VSPLAT(-512)), slope.m), 18);
    slope.d0 = V(srli_epi32)(start, 18);
    slope.d1 = V(max_epi32)(slope.d0, V(add_epi32)(next, VSPLAT(-1))); /* a steep edge moves on by at most one */
    return slope;
}

/* The pair (start, step) of an opening part's coverage. A closing part's is 31 minus that. */
DS3DI_INLINE VEC TIER(ds3di_coverage_ramp)(const TIER(ds3di_slope) * slope, bool right_chain)
{
    const VEC p = VAND(V(srli_epi32)(slope->jm, 9), VSPLAT(511));
    const VEC leaves_column =
        VANDNOT(slope->diagonal, V(cmpgt_epi32)(V(add_epi32)(p, V(srli_epi32)(slope->m, 9)), VSPLAT(511)));
    const VEC c = VOR(V(slli_epi32)(V(add_epi32)(p, V(srli_epi32)(slope->m, 10)), 1), leaves_column);

    /* A vertical edge covers all on a normal row and nothing on a swapped one: 31 on the left chain, 0 on the right. */
    const VEC rising = right_chain ? VOR(slope->leftward, slope->vertical) : slope->leftward;
    const VEC steep = VANDNOT(VXOR(c, rising), VSPLAT(31 << 5));

    const VEC g = V(max_epi32)(slope->g, slope->h.value);
    const VEC dividend = V(add_epi32)(V(slli_epi32)(slope->h.value, 19), V(add_epi32)(g, VSPLAT(-1)));
    const VEC u = TIER(ds3di_round_quotient)(VDIVIDE(V(cvtepi32_ps)(dividend), V(cvtepi32_ps)(g)), 0, dividend, g);
    const VEC half = V(srli_epi32)(V(sub_epi32)(u, slope->leftward), 1);
    const VEC v =
        V(srli_epi32)(V(add_epi32)(V(mullo_epi32)(VSELECT(slope->leftward, slope->d1, slope->d0), u), half), 9);
    const VEC turned = VANDNOT(V(cmpeq_epi32)(V(srli_epi32)(v, 10), slope->j), V(cmpgt_epi32)(slope->d1, slope->d0));
    const VEC shallow = VPAIR(VAND(VXOR(v, VXOR(slope->leftward, turned)), VSPLAT(1023)), V(srli_epi32)(u, 9));
    return VSELECT(slope->shallow, shallow, steep);
}

/* Without anti-aliasing the ramp stands still, and holds the opening part's side. */
DS3DI_INLINE VEC TIER(ds3di_side_ramp)(const TIER(ds3di_slope) * slope)
{
    return VAND(slope->shallow,
                VSELECT(slope->leftward, VSPLAT(DS3DI_DETAIL_TOP << 5), VSPLAT(DS3DI_DETAIL_BOTTOM << 5)));
}

/* ---- Values along the edge ---- */

DS3DI_INLINE VEC TIER(ds3di_edge_factor)(VEC i, VEC h, VEC w0, VEC w1)
{
    const VEC e = TIER(ds3di_has)(VANDNOT(w1, w0), 1);
    const VEC near_part = V(mullo_epi32)(i, V(srli_epi32)(w0, 1));
    const VEC far_part = V(mullo_epi32)(V(sub_epi32)(h, i), V(srli_epi32)(w1, 1));
    const VEC divisor = V(max_epi32)(V(add_epi32)(V(add_epi32)(near_part, VAND(e, i)), far_part), VSPLAT(1));
    const VECF dividend = V(mul_ps)(V(cvtepi32_ps)(near_part), V(set1_ps)(512.125F)); /* never too small */
    return TIER(ds3di_correct_quotient)(V(cvttps_epi32)(VDIVIDE(dividend, V(cvtepi32_ps)(divisor))),
                                        V(slli_epi32)(near_part, 9), divisor);
}

/* The difference keeps its top ten bits. A float's exponent finds them, and scaling by it is exact. */
DS3DI_INLINE VEC TIER(ds3di_z_mode_edge_depth)(VEC i, const TIER(ds3di_slope) * slope, VEC z0, VEC z1)
{
    const VEC rise = V(sub_epi32)(z1, z0);
    const VEC k = V(abs_epi32)(V(sub_epi32)(i, VAND(V(srai_epi32)(rise, 31), slope->h.value)));
    const VEC delta = VBITS(V(cvtepi32_ps)(V(abs_epi32)(rise)));
    const VEC sigma = V(subs_epu16)(VAND(delta, VSPLAT(0x7F800000)), VSPLAT((127 + 9) << 23));
    const VEC kept = V(cvttps_epi32)(VFLOAT(V(sub_epi32)(delta, sigma)));
    const VEC part = V(srli_epi32)(V(mullo_epi32)(kept, V(mullo_epi32)(k, slope->r)), 22);

    /* Raising the exponent of 0.0 leaves it far below 1, so it is still truncated to 0. */
    return V(add_epi32)(V(min_epi32)(z0, z1),
                        V(cvttps_epi32)(VFLOAT(V(add_epi32)(VBITS(V(cvtepi32_ps)(part)), sigma))));
}

DS3DI_INLINE VEC TIER(ds3di_w_mode_edge_depth)(VEC f, VEC z0, VEC z1)
{
    const VEC rise = V(sub_epi32)(z1, z0);
    const VEC carried = V(srli_epi32)(V(mullo_epi32)(VAND(rise, VSPLAT(511)), f), 9);
    return V(add_epi32)(V(add_epi32)(z0, V(mullo_epi32)(V(srai_epi32)(rise, 9), f)), carried);
}

/* The weights of a pair (v0, v1), and what their sum is divided by. */
typedef struct {
    VEC weights;
    TIER(ds3di_divisor) total;
} TIER(ds3di_blend);

DS3DI_INLINE VEC TIER(ds3di_between)(VEC ends, const TIER(ds3di_blend) * blend, bool any_linear)
{
    const VEC sum = V(madd_epi16)(ends, blend->weights);
    return any_linear ? TIER(ds3di_divide)(sum, blend->total) : V(srai_epi32)(sum, 9);
}

/* `times16` has a 5-bit channel in bits 4 to 8 of each half. */
DS3DI_INLINE VEC TIER(ds3di_nine_bits)(VEC times16)
{
    const VEC channel = VAND(times16, VSPLAT(0x01F001F0));
    return VOR(channel, V(min_epi16)(channel, VSPLAT(0x000F000F)));
}

DS3DI_INLINE void TIER(ds3di_cross_attributes)(ds3di_crossings *out, size_t row, const VEC *a, const VEC *b,
                                               const TIER(ds3di_blend) * blend, bool any_linear)
{
    const VEC colors = V(blend_epi16)(V(srli_epi32)(a[DS3DI_VERTEX_W_COLOR], 16), b[DS3DI_VERTEX_W_COLOR], 0xAA);
    const VEC red = TIER(ds3di_between)(TIER(ds3di_nine_bits)(V(slli_epi16)(colors, 4)), blend, any_linear);
    const VEC green = TIER(ds3di_between)(TIER(ds3di_nine_bits)(V(srli_epi16)(colors, 1)), blend, any_linear);
    const VEC blue = TIER(ds3di_between)(TIER(ds3di_nine_bits)(V(srli_epi16)(colors, 6)), blend, any_linear);
    const VEC s = TIER(ds3di_between)(VPAIR(a[DS3DI_VERTEX_S_T], b[DS3DI_VERTEX_S_T]), blend, any_linear);
    const VEC t = TIER(ds3di_between)(V(blend_epi16)(V(srli_epi32)(a[DS3DI_VERTEX_S_T], 16), b[DS3DI_VERTEX_S_T], 0xAA),
                                      blend, any_linear);

    VSTORE(out->rb + row, VPAIR(red, blue));
    VSTORE(out->g + row, green);
    VSTORE(out->st + row, VPAIR(s, t));
}

DS3DI_INLINE void TIER(ds3di_cross_values)(ds3di_crossings *out, size_t row, const VEC *a, const VEC *b, VEC i,
                                           const TIER(ds3di_slope) * slope, bool w_depth)
{
    const VEC w0 = TIER(ds3di_low_half)(a[DS3DI_VERTEX_W_COLOR]), w1 = TIER(ds3di_low_half)(b[DS3DI_VERTEX_W_COLOR]);
    const VEC f = TIER(ds3di_edge_factor)(i, slope->h.value, w0, w1);
    const VEC linear = V(cmpeq_epi32)(VOR(VXOR(w0, w1), VAND(w0, VSPLAT(0x7E))), VZERO);
    TIER(ds3di_blend) blend = {VPAIR(V(sub_epi32)(VSPLAT(512), f), f), slope->h};

    VSTORE(out->w + row, V(add_epi32)(w0, V(srai_epi32)(V(mullo_epi32)(V(sub_epi32)(w1, w0), f), 9)));
    VSTORE(out->z + row, w_depth
                             ? TIER(ds3di_w_mode_edge_depth)(f, a[DS3DI_VERTEX_DEPTH], b[DS3DI_VERTEX_DEPTH])
                             : TIER(ds3di_z_mode_edge_depth)(i, slope, a[DS3DI_VERTEX_DEPTH], b[DS3DI_VERTEX_DEPTH]));
    if (!VANY(linear)) {
        TIER(ds3di_cross_attributes)(out, row, a, b, &blend, false);
        return;
    }
    blend.weights = VSELECT(linear, VPAIR(V(sub_epi32)(slope->h.value, i), i), blend.weights);
    blend.total.value = VSELECT(linear, slope->h.value, VSPLAT(512));
    blend.total.inverse = VFLOAT(VSELECT(linear, VBITS(slope->h.inverse), VBITS(V(set1_ps)(1.0F / 512))));
    TIER(ds3di_cross_attributes)(out, row, a, b, &blend, true);
}

DS3DI_INLINE void TIER(ds3di_cross_chain)(const ds3d_renderer *renderer, ds3di_vector_band *band, bool right_chain)
{
    const bool antialiasing = ds3di_antialiasing(&renderer->frame.registers), w_depth = ds3di_w_depth(renderer);
    ds3di_crossings *out = &band->crossings[right_chain];

    for (size_t row = 0, count = band->rows.count; row < count; row += LANES) {
        VEC a[4], b[4];
        VLOAD_RECORDS(a, renderer->vertices, band->lanes.vertices[right_chain][0] + row);
        VLOAD_RECORDS(b, renderer->vertices, band->lanes.vertices[right_chain][1] + row);
        const VEC from = V(srli_epi16)(a[DS3DI_VERTEX_XY], DS3D_SUBPIXEL_BITS),
                  to = V(srli_epi16)(b[DS3DI_VERTEX_XY], DS3D_SUBPIXEL_BITS);
        const TIER(ds3di_slope) slope = TIER(ds3di_find_slope)(from, to, VLOAD(band->lanes.y + row));

        /* Outward edges lead with the far end of their run, and take their values a row ahead. */
        const VEC outward = right_chain ? V(cmpeq_epi32)(slope.leftward, VZERO) : slope.leftward;
        const VEC distance = VXOR(VSELECT(outward, slope.d1, slope.d0), slope.leftward);
        const VEC flags =
            VOR(VOR(VAND(slope.vertical, VSPLAT(DS3DI_RUN_VERTICAL)), VAND(slope.leftward, VSPLAT(DS3DI_RUN_LEFTWARD))),
                V(slli_epi32)(slope.shallow, 31));

        VSTORE(out->x + row, V(add_epi32)(TIER(ds3di_low_half)(from), distance));
        VSTORE(out->run + row, VOR(V(sub_epi32)(slope.d1, slope.d0), flags));
        VSTORE(out->ramp + row,
               antialiasing ? TIER(ds3di_coverage_ramp)(&slope, right_chain) : TIER(ds3di_side_ramp)(&slope));
        VSTORE(out->a + row, from);
        VSTORE(out->b + row, to);
        TIER(ds3di_cross_values)
        (out, row, a, b, V(sub_epi32)(slope.j, VAND(outward, VOR(slope.shallow, slope.diagonal))), &slope, w_depth);
    }
}

DS3DI_NOINLINE void TIER(ds3di_cross_rows)(const ds3d_renderer *renderer, ds3di_vector_band *band)
{
    TIER(ds3di_cross_chain)(renderer, band, false);
    TIER(ds3di_cross_chain)(renderer, band, true);
}
