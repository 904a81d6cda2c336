/* A span on its way into the planes: its depths and coverage, and opaque writes (5.3, 6.3, 7, 8.3). A vector starts
 * at the span's first drawn pixel, unaligned. Lanes past its end rewrite what they read. */

/* What all of a batch's writes share. */
typedef struct {
    VEC threshold; /* a colour above this passes the alpha test */
    VEC blending;  /* 8 * 31 if it is on */
    VEC margin;    /* of the "equal" test */
    VEC serial;
    bool two_layers;
    bool depth_by_factor; /* depth follows f, and not a ramp */
    bool whole_steps;     /* it has no fraction, as in Z mode on the console */
} ds3di_simd(canvas);

/* A span on its way. The pointers stand at its first drawn pixel, from which `at` counts in the functions below. */
typedef struct {
    ds3di_layer upper, lower;
    uint32_t *stencil;
    const uint32_t *colors, *xs, *positions, *drawn, *opacity;
    VEC z_base, z_whole, z_fraction;
    VEC bounds, ramps, ramp_steps, flips;
    VEC stamp, id_word;
    VEC unfogs;     /* the fog bit, if a merge clears it */
    VEC depth_bits; /* those of the depth word that a merge replaces */
    bool equal, shadow, whole_steps;
} ds3di_simd(stroke);

DS3DI_INLINE ds3di_layer ds3di_simd(layer_from)(ds3di_layer layer, size_t pixel)
{
    const ds3di_layer moved = {layer.depth + pixel, layer.color + pixel, layer.id + pixel};
    return moved;
}

/* Inlined, this leaves out whatever its user does not read. */
DS3DI_INLINE ds3di_simd(stroke)
    ds3di_simd(start_stroke)(const ds3d_renderer *renderer, const ds3di_vector_band *band,
                             const ds3di_simd(canvas) * canvas, size_t row, size_t first, bool special)
{
    const ds3di_spans *spans = &band->spans;
    const ds3di_material *material = &renderer->plan.materials[spans->material[row]];
    const size_t pixel = spans->pixel[row], place = spans->place[row];
    ds3di_simd(stroke) stroke;

    stroke.upper = ds3di_simd(layer_from)(band->upper, pixel);
    stroke.lower = ds3di_simd(layer_from)(band->lower, pixel);
    stroke.stencil = band->stencil + pixel;
    stroke.colors = band->shaded.color + place;
    stroke.xs = canvas->depth_by_factor ? band->shaded.factor + place : renderer->tables.ramps + first;
    stroke.positions = renderer->tables.signed_ramp + first;
    stroke.drawn = renderer->tables.drawn + (DS3D_WIDTH - (size_t)spans->count[row]);
    stroke.opacity = renderer->tables.opacity + (DS3D_WIDTH - (size_t)spans->count[row]);
    stroke.z_base = VSPLAT(spans->z_base[row]);
    stroke.z_whole = VSPLAT(spans->z_whole[row]);
    stroke.z_fraction = VSPLAT(spans->z_fraction[row]);
    stroke.bounds = VSPLAT(spans->bounds[row]);
    stroke.ramps = VSPLAT(spans->ramps[row]);
    stroke.ramp_steps = VSPLAT(spans->ramp_steps[row]);
    stroke.flips = VSPLAT(spans->flips[row]);
    stroke.stamp = VSPLAT(band->lanes.stamp[row]);
    stroke.id_word = VOR(canvas->serial, VFIELD(material->words, DS3DI_MERGE_ID));
    stroke.unfogs = VANDNOT(stroke.stamp, VSPLAT(DS3DI_COLOR_FOG));
    stroke.depth_bits = VFIELD(material->words, DS3DI_MERGE_DEPTH_BITS);
    stroke.whole_steps = canvas->whole_steps;
    stroke.equal = special && ds3di_attr_depth_equal(material->attr);
    stroke.shadow = special && material->kind == DS3DI_KIND_SHADOW;
    return stroke;
}

/* The depth word that a pixel of the middle part would store. */
DS3DI_INLINE VEC ds3di_simd(depth_word)(const ds3di_simd(stroke) * stroke, size_t at)
{
    const VEC x = VLOAD(stroke->xs + at), whole = V(add_epi32)(V(mullo_epi32)(x, stroke->z_whole), stroke->z_base);

    if (stroke->whole_steps)
        return whole;
    return V(add_epi32)(whole, V(slli_epi32)(V(mulhi_epu16)(x, stroke->z_fraction), DS3DI_DEPTH_SHIFT));
}

DS3DI_INLINE VEC ds3di_simd(as_tested)(VEC depth_word) { return VOR(depth_word, VSPLAT(DS3DI_DEPTH_BACK - 1)); }
DS3DI_INLINE VEC ds3di_simd(is_opaque)(VEC color) { return V(cmpgt_epi32)(color, VSPLAT(DS3DI_ALPHA - 1)); }

/* Gives the opening and closing parts their own low bits. Coverage moves along its ramp only with the pixels that are
 * written (5.3), and the stroke keeps the place that the two ramps have reached. */
DS3DI_INLINE VEC ds3di_simd(with_details)(ds3di_simd(stroke) * stroke, size_t at, VEC depth_word, VEC written,
                                          bool ramping)
{
    const VEC outside = V(cmpgt_epi16)(VLOAD(stroke->positions + at), stroke->bounds);
    if (!ramping)
        return VXOR(depth_word, VADD_HALVES(VANDNOT(outside, VXOR(V(srli_epi16)(stroke->ramps, 5), stroke->flips))));

    const VEC steps = VAND(VANDNOT(outside, stroke->ramp_steps), written);
    const VEC after = V(add_epi32)(VPREFIX(steps), stroke->ramps);
    const VEC values = V(min_epi16)(V(srli_epi16)(V(sub_epi32)(after, steps), 5), VSPLAT(31 | 31 << 16));

    stroke->ramps = VLAST(after);
    return VXOR(depth_word, VADD_HALVES(VANDNOT(outside, VXOR(values, stroke->flips)))); /* none is in both parts */
}

/* Writes both layers of a plane. `up` is where the upper pixel is the target. The lower one changes at `below`: to the
 * old upper pixel where that is replaced, and elsewhere to the new value. */
DS3DI_INLINE void ds3di_simd(write_plane)(uint32_t *upper, uint32_t *lower, VEC old, VEC old_lower, VEC value, VEC up,
                                          VEC below)
{
    const VEC exchange = VAND(VXOR(old, value), up);
    VSTORE(upper, VXOR(old, exchange));
    VSTORE(lower, VSELECT(below, VXOR(value, exchange), old_lower));
}

/* ---- Opaque polygons, before the strip's first merge ---- */

DS3DI_INLINE void ds3di_simd(write_opaque)(ds3di_simd(stroke) * stroke, size_t at, bool inner, bool two_layers,
                                           bool ramping)
{
    const VEC shaded = VALIGNED(stroke->colors + at), stored = VLOAD(stroke->upper.depth + at);
    VEC depth = ds3di_simd(depth_word)(stroke, at);
    const VEC tested = ds3di_simd(as_tested)(depth), color = VOR(shaded, stroke->stamp);
    const VEC solid = V(cmpgt_epi32)(shaded, VLOAD(stroke->opacity + at));
    const VEC nearer = V(cmpgt_epi32)(stored, tested), up = VAND(nearer, solid);

    if (!two_layers) {
        VSTORE(stroke->upper.depth + at, VSELECT(up, depth, stored));
        ds3di_simd(store_where)(stroke->upper.color + at, up, color);
        return;
    }
    if (inner && VALL(up)) {
        VSTORE(stroke->upper.depth + at, depth);
        VSTORE(stroke->upper.color + at, color);
        return;
    }

    /* Nothing looks at what lies under a pixel with no side, so it may be written at will. Coverage counts real writes.
     */
    const VEC lower = VLOAD(stroke->lower.depth + at);
    const VEC under = V(cmpgt_epi32)(inner ? lower : VAND(ds3di_simd(is_edge)(stored), lower), tested);
    const VEC below = VAND(VOR(under, nearer), solid);
    if (!inner)
        depth = ds3di_simd(with_details)(stroke, at, depth, below, ramping);
    ds3di_simd(write_plane)(stroke->upper.depth + at, stroke->lower.depth + at, stored, lower, depth, up, below);
    ds3di_simd(write_plane)(stroke->upper.color + at, stroke->lower.color + at, VLOAD(stroke->upper.color + at),
                            VLOAD(stroke->lower.color + at), color, up, below);
}
