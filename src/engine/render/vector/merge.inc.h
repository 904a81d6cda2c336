/* The writers for all but plain opaque polygons: translucent pixels, the "equal" test, shadows and masks (7, 8.2 to
 * 8.4, 9). write.inc.h calls write_any or write_mask for one vector of a span. To *merge* is to blend a translucent
 * pixel into a stored one. The plain form is ../scalar/pixels.h. */
#ifndef DS3DI_VECTOR_MERGE_INC_H
#define DS3DI_VECTOR_MERGE_INC_H

#include "arithmetic.inc.h"
#include "cursor.inc.h"

/* The depth test of a new depth word against a stored one. */
DS3DI_INLINE VEC ds3di_simd(passes)(const ds3di_simd(write_state) * state, const ds3di_simd(span_cursor) * cursor,
                                    VEC depth, VEC stored)
{
    if (!cursor->equal)
        return V(cmpgt_epi32)(stored, ds3di_simd(as_tested)(cursor, depth));
    const VEC distance = V(abs_epi32)(V(sub_epi32)(ds3di_simd(depth_of)(depth), ds3di_simd(depth_of)(stored)));
    return V(cmpgt_epi32)(state->margin, distance);
}

/* Merges `color` into one layer, in the lanes of `where` that do not refuse it (8.4). */
DS3DI_INLINE void ds3di_simd(merge)(const ds3di_simd(write_state) * state, const ds3di_simd(span_cursor) * cursor,
                                    const ds3di_layer *layer, VEC where, VEC depth, VEC color)
{
    const VEC stored = ds3di_simd(get)(cursor, layer->color), id = ds3di_simd(get)(cursor, layer->id),
              stored_depth = ds3di_simd(get)(cursor, layer->depth);

    /* A pixel refuses its own translucent ID. One that has none refuses a shadow with its opaque ID. */
    where = VANDNOT(V(cmpeq_epi32)(id, cursor->id_word), where);
    if (cursor->shadow) {
        const VEC has_id = V(cmpeq_epi32)(VAND(id, VSPLAT(~63U)), state->serial);
        const VEC same_id = V(cmpeq_epi32)(VAND(VXOR(stored, cursor->id_fog), VSPLAT(DS3DI_COLOR_ID)), VZERO);
        where = VANDNOT(VANDNOT(has_id, same_id), where);
    }

    /* A merge always clears the back bit, and replaces the depth if the polygon asks for that. */
    const VEC front_depth = VANDNOT(VSPLAT(DS3DI_DEPTH_BACK), depth);
    ds3di_simd(put)(cursor, layer->id, VSELECT(where, cursor->id_word, id));
    ds3di_simd(put)(cursor, layer->depth, VMIX_BITS(VAND(cursor->depth_bits, where), front_depth, stored_depth));

    /* Colour moves towards the new one by 8 (a + 1) / 256 where it blends, and all the way elsewhere. That weight is
     * 256 - 8 (31 - a), and color >> 21 has a in bits 3-7. Alpha goes all the way, to the greater of the two. */
    const VEC old_alpha = VAND(stored, VSPLAT(DS3DI_ALPHA));
    const VEC blends = VANDNOT(V(cmpeq_epi32)(old_alpha, VZERO), state->blending);
    const VEC weight = V(sub_epi32)(VSPLAT(256 | 256 << 16), VANDNOT(V(srli_epi32)(color, 21), blends));
    const VEC change =
        ds3di_simd(lerp_offset)(ds3di_simd(pixel_of)(stored), V(max_epu8)(color, old_alpha), VTWICE(weight), weight);
    ds3di_simd(put)(cursor, layer->color,
                    VANDNOT(VAND(where, cursor->fog_cleared), V(add_epi8)(stored, VAND(where, change))));
}

/* Stores opaque pixels in all three planes, which removes any translucent ID. `up` and `down` are where the upper
 * and the lower pixel is the target. */
DS3DI_INLINE void ds3di_simd(replace)(const ds3di_simd(write_state) * state, const ds3di_simd(span_cursor) * cursor,
                                      VEC depth, VEC color, VEC up, VEC down)
{
    uint32_t *const uppers[3] = {cursor->planes.upper.depth, cursor->planes.upper.color, cursor->planes.upper.id};
    uint32_t *const lowers[3] = {cursor->planes.lower.depth, cursor->planes.lower.color, cursor->planes.lower.id};
    const VEC values[3] = {depth, color, VZERO}, below = VOR(down, VAND(up, ds3di_simd(is_edge)(depth)));

    DS3DI_UNROLL
    for (int plane = 0; plane < 3; plane++) {
        if (state->two_layers)
            ds3di_simd(write_plane)(cursor, uppers[plane], lowers[plane], ds3di_simd(get)(cursor, uppers[plane]),
                                    ds3di_simd(get)(cursor, lowers[plane]), values[plane], up, below);
        else
            ds3di_simd(put)(cursor, uppers[plane], VSELECT(up, values[plane], ds3di_simd(get)(cursor, uppers[plane])));
    }
}

/* Masks of where a pixel goes (7, 9.3). */
typedef struct {
    VEC up, down; /* the upper pixel is the target; the lower one is */
    VEC through;  /* the upper is, but a merge goes into the lower one as well */
} ds3di_simd(targets);

/* Tests the lanes of `drawn` against both layers, and a shadow against the stencil too. */
DS3DI_INLINE ds3di_simd(targets) ds3di_simd(find_targets)(const ds3di_simd(write_state) * state,
                                                          const ds3di_simd(span_cursor) * cursor, VEC depth, VEC drawn)
{
    const VEC stored = ds3di_simd(get)(cursor, cursor->planes.upper.depth);
    VEC upper_allowed = drawn, lower_allowed = VAND(drawn, ds3di_simd(is_edge)(stored));
    VEC lower = state->two_layers ? ds3di_simd(get)(cursor, cursor->planes.lower.depth) : VZERO;
    ds3di_simd(targets) targets = {VZERO, VZERO, VZERO};

    if (cursor->shadow) {
        /* An entry with only its lower bit sends a shadow under any pixel that has a lower one, to be tested there
         * with the upper pixel's back bit. A negative depth word stands for no lower pixel. */
        const VEC stencil = ds3di_simd(get)(cursor, cursor->planes.stencil);
        const VEC only_lower =
            VAND(V(cmpeq_epi32)(stencil, VSPLAT(DS3DI_STENCIL_LOWER)), V(cmpgt_epi32)(lower, VSPLAT(-1)));
        upper_allowed = VAND(drawn, VHAS(stencil, DS3DI_STENCIL_UPPER));
        lower_allowed = VOR(VAND(lower_allowed, VHAS(stencil, DS3DI_STENCIL_LOWER)), VAND(drawn, only_lower));
        lower = VXOR(lower, VAND(VAND(VXOR(lower, stored), VSPLAT(DS3DI_DEPTH_BACK)), only_lower));
    }
    targets.up = VAND(upper_allowed, ds3di_simd(passes)(state, cursor, depth, stored));
    if (state->two_layers) {
        targets.down = VANDNOT(targets.up, VAND(lower_allowed, ds3di_simd(passes)(state, cursor, depth, lower)));
        targets.through = VAND(targets.up, lower_allowed);
    }
    return targets;
}

/* Tests and stores the cursor's vector. The constant `translucent` promises that none has alpha 31. */
DS3DI_INLINE void ds3di_simd(write_any)(const ds3di_simd(write_state) * state, ds3di_simd(span_cursor) * cursor,
                                        bool translucent)
{
    const VEC color = ds3di_simd(get)(cursor, cursor->colors),
              opaque = translucent ? VZERO : ds3di_simd(is_opaque)(color);
    const VEC drawn = VAND(V(cmpgt_epi32)(color, state->threshold), ds3di_simd(get)(cursor, cursor->drawn));
    VEC depth = ds3di_simd(depth_word)(cursor);
    const ds3di_simd(targets) to = ds3di_simd(find_targets)(state, cursor, depth, drawn);
    const VEC written = VAND(opaque, VOR(to.up, to.down)), under = VANDNOT(opaque, VOR(to.down, to.through));

    ds3di_simd(merge)(state, cursor, &cursor->planes.upper, VANDNOT(opaque, to.up), depth, color);
    if (state->two_layers && VANY(under))
        ds3di_simd(merge)(state, cursor, &cursor->planes.lower, under, depth, color);
    if (!translucent && VANY(written)) {
        if (state->sides)
            depth = ds3di_simd(with_edge_info)(cursor, depth, written, state->two_layers);
        ds3di_simd(replace)(state, cursor, depth, VOR(color, cursor->id_fog), VAND(written, to.up),
                            VAND(written, to.down));
    }
}

/* ---- Masks (9.2) ---- */

/* Marks the stencil where the mask fails the depth test. Failing against the upper pixel also clears the lower bit. */
DS3DI_INLINE void ds3di_simd(write_mask)(const ds3di_simd(write_state) * state, const ds3di_simd(span_cursor) * cursor)
{
    const VEC depth = ds3di_simd(depth_word)(cursor), stored = ds3di_simd(get)(cursor, cursor->planes.upper.depth),
              drawn = ds3di_simd(get)(cursor, cursor->drawn);
    const VEC behind_upper = VANDNOT(ds3di_simd(passes)(state, cursor, depth, stored), drawn);
    const VEC behind_lower =
        VANDNOT(ds3di_simd(passes)(state, cursor, depth, ds3di_simd(get)(cursor, cursor->planes.lower.depth)),
                VAND(drawn, ds3di_simd(is_edge)(stored)));
    const VEC stencil =
        VSELECT(behind_upper, VSPLAT(DS3DI_STENCIL_UPPER), ds3di_simd(get)(cursor, cursor->planes.stencil));

    ds3di_simd(put)(cursor, cursor->planes.stencil, VOR(stencil, VAND(behind_lower, VSPLAT(DS3DI_STENCIL_LOWER))));
}

#endif
