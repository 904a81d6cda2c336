/* Writing a vector of any polygon: translucent pixels, the "equal" test, shadows and masks (7, 8.2 to 8.4, 9). */

DS3DI_INLINE VEC ds3di_simd(passes)(const ds3di_simd(canvas) * canvas, const ds3di_simd(stroke) * stroke, VEC depth,
                                    VEC stored)
{
    if (!stroke->equal)
        return V(cmpgt_epi32)(stored, ds3di_simd(as_tested)(depth));
    const VEC distance = V(abs_epi32)(V(sub_epi32)(ds3di_simd(depth_of)(depth), ds3di_simd(depth_of)(stored)));
    return V(cmpgt_epi32)(canvas->margin, distance);
}

DS3DI_INLINE void ds3di_simd(merge)(const ds3di_simd(canvas) * canvas, const ds3di_simd(stroke) * stroke,
                                    const ds3di_layer *layer, size_t at, VEC where, VEC depth, VEC color)
{
    const VEC stored = VLOAD(layer->color + at), id = VLOAD(layer->id + at), stored_depth = VLOAD(layer->depth + at);

    where = VANDNOT(V(cmpeq_epi32)(id, stroke->id_word), where);
    if (stroke->shadow) {
        const VEC has_id = V(cmpeq_epi32)(VAND(id, VSPLAT(~63U)), canvas->serial);
        const VEC same_id = V(cmpeq_epi32)(VAND(VXOR(stored, stroke->stamp), VSPLAT(DS3DI_COLOR_ID)), VZERO);
        where = VANDNOT(VANDNOT(has_id, same_id), where);
    }
    const VEC unbacked = VANDNOT(VSPLAT(DS3DI_DEPTH_BACK), depth);
    VSTORE(layer->id + at, VSELECT(where, stroke->id_word, id));
    VSTORE(layer->depth + at, VXOR(stored_depth, VAND(VAND(VXOR(stored_depth, unbacked), stroke->depth_bits), where)));

    /* The weight is 8 (a + 1) where it blends, and 256 where it replaces. Alpha always goes the whole way. */
    const VEC old_alpha = VAND(stored, VSPLAT(DS3DI_ALPHA));
    const VEC blends = VANDNOT(V(cmpeq_epi32)(old_alpha, VZERO), canvas->blending);
    const VEC weight = V(sub_epi32)(VSPLAT(256 | 256 << 16), VANDNOT(V(srli_epi32)(color, 21), blends));
    const VEC change =
        ds3di_simd(towards)(ds3di_simd(pixel_of)(stored), V(max_epu8)(color, old_alpha), VTWICE(weight), weight);
    VSTORE(layer->color + at, VANDNOT(VAND(where, stroke->unfogs), V(add_epi8)(stored, VAND(where, change))));
}

/* Opaque pixels that may cover translucent IDs. */
DS3DI_INLINE void ds3di_simd(replace)(const ds3di_simd(canvas) * canvas, const ds3di_simd(stroke) * stroke, size_t at,
                                      VEC depth, VEC color, VEC up, VEC down)
{
    uint32_t *const uppers[3] = {stroke->upper.depth + at, stroke->upper.color + at, stroke->upper.id + at};
    uint32_t *const lowers[3] = {stroke->lower.depth + at, stroke->lower.color + at, stroke->lower.id + at};
    const VEC values[3] = {depth, color, VZERO}, below = VOR(down, VAND(up, ds3di_simd(is_edge)(depth)));

    DS3DI_UNROLL
    for (int plane = 0; plane < 3; plane++) {
        if (canvas->two_layers)
            ds3di_simd(write_plane)(uppers[plane], lowers[plane], VLOAD(uppers[plane]), VLOAD(lowers[plane]),
                                    values[plane], up, below);
        else
            ds3di_simd(store_where)(uppers[plane], up, values[plane]);
    }
}

/* Where each layer is the target, and where a merge into the upper pixel goes into the lower one too. */
typedef struct {
    VEC up, down, through;
} ds3di_simd(targets);

DS3DI_INLINE ds3di_simd(targets)
    ds3di_simd(find_targets)(const ds3di_simd(canvas) * canvas, const ds3di_simd(stroke) * stroke, size_t at, VEC depth,
                             VEC drawn)
{
    const VEC stored = VLOAD(stroke->upper.depth + at);
    VEC upper_allowed = drawn, lower_allowed = VAND(drawn, ds3di_simd(is_edge)(stored));
    VEC lower = canvas->two_layers ? VLOAD(stroke->lower.depth + at) : VZERO;
    ds3di_simd(targets) targets = {VZERO, VZERO, VZERO};

    if (stroke->shadow) {
        /* With only its lower bit, the stencil sends a shadow under any pixel, to be tested with the upper's facing.
         * A negative word stands for no lower pixel (9.3). */
        const VEC stencil = VLOAD(stroke->stencil + at);
        const VEC only_lower =
            VAND(V(cmpeq_epi32)(stencil, VSPLAT(DS3DI_STENCIL_LOWER)), V(cmpgt_epi32)(lower, VSPLAT(-1)));
        upper_allowed = VAND(drawn, VHAS(stencil, DS3DI_STENCIL_UPPER));
        lower_allowed = VOR(VAND(lower_allowed, VHAS(stencil, DS3DI_STENCIL_LOWER)), VAND(drawn, only_lower));
        lower = VXOR(lower, VAND(VAND(VXOR(lower, stored), VSPLAT(DS3DI_DEPTH_BACK)), only_lower));
    }
    targets.up = VAND(upper_allowed, ds3di_simd(passes)(canvas, stroke, depth, stored));
    if (canvas->two_layers) {
        targets.down = VANDNOT(targets.up, VAND(lower_allowed, ds3di_simd(passes)(canvas, stroke, depth, lower)));
        targets.through = VAND(targets.up, lower_allowed);
    }
    return targets;
}

DS3DI_INLINE void ds3di_simd(write_any)(const ds3di_simd(canvas) * canvas, ds3di_simd(stroke) * stroke, size_t at,
                                        bool translucent)
{
    const VEC color = VALIGNED(stroke->colors + at), opaque = translucent ? VZERO : ds3di_simd(is_opaque)(color);
    const VEC drawn = VAND(V(cmpgt_epi32)(color, canvas->threshold), VLOAD(stroke->drawn + at));
    VEC depth = ds3di_simd(depth_word)(stroke, at);
    const ds3di_simd(targets) to = ds3di_simd(find_targets)(canvas, stroke, at, depth, drawn);
    const VEC written = VAND(opaque, VOR(to.up, to.down)), under = VANDNOT(opaque, VOR(to.down, to.through));

    ds3di_simd(merge)(canvas, stroke, &stroke->upper, at, VANDNOT(opaque, to.up), depth, color);
    if (canvas->two_layers && VANY(under))
        ds3di_simd(merge)(canvas, stroke, &stroke->lower, at, under, depth, color);
    if (!translucent && VANY(written)) {
        if (canvas->two_layers)
            depth = ds3di_simd(with_details)(stroke, at, depth, written, true);
        ds3di_simd(replace)(canvas, stroke, at, depth, VOR(color, stroke->stamp), VAND(written, to.up),
                            VAND(written, to.down));
    }
}

/* ---- Masks (9.2) ---- */

DS3DI_INLINE void ds3di_simd(write_mask)(const ds3di_simd(canvas) * canvas, const ds3di_simd(stroke) * stroke,
                                         size_t at)
{
    const VEC depth = ds3di_simd(depth_word)(stroke, at), stored = VLOAD(stroke->upper.depth + at),
              drawn = VLOAD(stroke->drawn + at);
    const VEC behind_upper = VANDNOT(ds3di_simd(passes)(canvas, stroke, depth, stored), drawn);
    const VEC behind_lower = VANDNOT(ds3di_simd(passes)(canvas, stroke, depth, VLOAD(stroke->lower.depth + at)),
                                     VAND(drawn, ds3di_simd(is_edge)(stored)));
    const VEC stencil = VSELECT(behind_upper, VSPLAT(DS3DI_STENCIL_UPPER), VLOAD(stroke->stencil + at));

    VSTORE(stroke->stencil + at, VOR(stencil, VAND(behind_lower, VSPLAT(DS3DI_STENCIL_LOWER))));
}
