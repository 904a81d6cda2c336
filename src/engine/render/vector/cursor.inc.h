/* What all writers share: a cursor over one span, and the depth word that each of its pixels would store (5.3, 6.3,
 * 7). A lane is a pixel. write.inc.h starts a cursor, and hands it to opaque.inc.h or merge.inc.h once for each
 * vector.
 *
 * The first vector starts at the span's first drawn pixel, aligned or not. Lanes past the span's end write back what
 * they read, which the planes' margins allow. */
#ifndef DS3DI_VECTOR_CURSOR_INC_H
#define DS3DI_VECTOR_CURSOR_INC_H

#include "../../simd/layer.h"
#include "../common/renderer.h"

/* What is the same for all the spans of a batch. */
typedef struct {
    VEC threshold;        /* a colour greater than this passes the alpha test */
    VEC blending;         /* 8 * 31 if blending is on, otherwise 0 */
    VEC margin;           /* depths closer than this pass the "equal" test */
    VEC serial;           /* the strip's, as an ID word holds it */
    bool two_layers;      /* anti-aliasing or edge marking is on, so there are lower pixels */
    bool depth_by_factor; /* depth goes by the perspective factor f, and not by the position i */
    bool whole_steps;     /* depth's step has no fraction, as in Z mode on the console */
} ds3di_simd(write_state);

/* One span, ready to write. Each pointer is at the span's first drawn pixel, and `at` below is an offset from there. */
typedef struct {
    ds3di_layer upper, lower;
    uint32_t *stencil;
    const uint32_t *colors;          /* from shading */
    const uint32_t *xs;              /* f or i: what depth's step is multiplied by */
    const uint32_t *positions;       /* pairs (i, -i) */
    const uint32_t *drawn, *opacity; /* into the tables of those names, which end where the span does */

    /* As in ds3di_spans, in every lane. edge_info moves on as pixels are written. */
    VEC z_base, z_whole, z_fraction;
    VEC bounds, edge_info, edge_info_steps, edge_flips;

    VEC id_fog;                      /* the spare bits of an opaque pixel's colour word */
    VEC id_word;                     /* what a merge stores in the ID plane */
    VEC fog_cleared;                 /* DS3DI_COLOR_FOG if a merge clears that bit, otherwise 0 */
    VEC depth_bits;                  /* the bits of the depth word that a merge replaces */
    bool equal, shadow, whole_steps; /* the first is the "equal" depth test */
} ds3di_simd(span_cursor);

DS3DI_INLINE ds3di_layer ds3di_simd(layer_from)(ds3di_layer layer, size_t pixel)
{
    const ds3di_layer moved = {layer.depth + pixel, layer.color + pixel, layer.id + pixel};
    return moved;
}

/* The cursor for the span of `row`, whose first drawn position is `first`. Since this is inlined, each writer pays
 * only for the fields that it reads. Only a `special` writer gets shadows and the "equal" test. */
DS3DI_INLINE ds3di_simd(span_cursor)
    ds3di_simd(start_cursor)(const ds3d_renderer *renderer, const ds3di_vector_band *band,
                             const ds3di_simd(write_state) * state, size_t row, size_t first, bool special)
{
    const ds3di_spans *spans = &band->spans;
    const ds3di_material *material = &renderer->plan.materials[spans->material[row]];
    const size_t pixel = spans->pixel[row], shaded_at = spans->shaded_at[row];
    ds3di_simd(span_cursor) cursor;

    cursor.upper = ds3di_simd(layer_from)(band->upper, pixel);
    cursor.lower = ds3di_simd(layer_from)(band->lower, pixel);
    cursor.stencil = band->stencil + pixel;
    cursor.colors = band->shaded.color + shaded_at;
    cursor.xs = state->depth_by_factor ? band->shaded.factor + shaded_at : renderer->tables.iota + first;
    cursor.positions = renderer->tables.signed_iota + first;
    cursor.drawn = renderer->tables.drawn + (DS3D_WIDTH - (size_t)spans->count[row]);
    cursor.opacity = renderer->tables.opacity + (DS3D_WIDTH - (size_t)spans->count[row]);
    cursor.z_base = VSPLAT(spans->z_base[row]);
    cursor.z_whole = VSPLAT(spans->z_whole[row]);
    cursor.z_fraction = VSPLAT(spans->z_fraction[row]);
    cursor.bounds = VSPLAT(spans->bounds[row]);
    cursor.edge_info = VSPLAT(spans->edge_info[row]);
    cursor.edge_info_steps = VSPLAT(spans->edge_info_steps[row]);
    cursor.edge_flips = VSPLAT(spans->edge_flips[row]);
    cursor.id_fog = VSPLAT(band->lanes.id_fog[row]);
    cursor.id_word = VOR(state->serial, VFIELD(material->words, DS3DI_MERGE_ID));
    cursor.fog_cleared = VANDNOT(cursor.id_fog, VSPLAT(DS3DI_COLOR_FOG));
    cursor.depth_bits = VFIELD(material->words, DS3DI_MERGE_DEPTH_BITS);
    cursor.whole_steps = state->whole_steps;
    cursor.equal = special && ds3di_attr_depth_equal(material->attr);
    cursor.shadow = special && material->kind == DS3DI_KIND_SHADOW;
    return cursor;
}

/* The depth word that a pixel of the middle part would store. */
DS3DI_INLINE VEC ds3di_simd(depth_word)(const ds3di_simd(span_cursor) * cursor, size_t at)
{
    const VEC x = VLOAD(cursor->xs + at), whole = V(add_epi32)(V(mullo_epi32)(x, cursor->z_whole), cursor->z_base);

    if (cursor->whole_steps)
        return whole;
    return V(add_epi32)(whole, V(slli_epi32)(VCARRY_LOW(x, cursor->z_fraction), DS3DI_DEPTH_SHIFT));
}

/* A new pixel's depth word as the depth test takes it: the pixel passes if the stored word is greater. */
DS3DI_INLINE VEC ds3di_simd(as_tested)(VEC depth_word) { return VOR(depth_word, VSPLAT(DS3DI_DEPTH_BACK - 1)); }

/* Whether a colour's alpha, its top byte, is 31. */
DS3DI_INLINE VEC ds3di_simd(is_opaque)(VEC color) { return V(cmpgt_epi32)(color, VSPLAT(DS3DI_ALPHA - 1)); }

/* Gives the pixels of the opening and closing parts their own edge bit and edge info, in place of the middle's.
 * `ramping` is false if neither part's coverage has a step. Otherwise coverage is min(31, (start + k * step) / 32),
 * where k counts the part's pixels that were `written` before (5.3). A prefix sum gives k * step, and the cursor
 * keeps the total. */
DS3DI_INLINE VEC ds3di_simd(with_edge_info)(ds3di_simd(span_cursor) * cursor, size_t at, VEC depth_word, VEC written,
                                            bool ramping)
{
    /* Each half of a lane serves one part. No pixel is in both, so adding the halves picks the one that applies. */
    const VEC outside = V(cmpgt_epi16)(VLOAD(cursor->positions + at), cursor->bounds);
    if (!ramping)
        return VXOR(depth_word,
                    VADD_HALVES(VANDNOT(outside, VXOR(V(srli_epi16)(cursor->edge_info, 5), cursor->edge_flips))));

    const VEC steps = VAND(VANDNOT(outside, cursor->edge_info_steps), written);
    const VEC after = V(add_epi32)(VPREFIX(steps), cursor->edge_info);
    const VEC values = V(min_epi16)(V(srli_epi16)(V(sub_epi32)(after, steps), 5), VSPLAT(31 | 31 << 16));

    cursor->edge_info = VLAST(after);
    return VXOR(depth_word, VADD_HALVES(VANDNOT(outside, VXOR(values, cursor->edge_flips))));
}

/* Writes one plane of both layers, given what they held:
 *
 *     upper = up ? value : old
 *     lower = below ? (up ? old : value) : old_lower */
DS3DI_INLINE void ds3di_simd(write_plane)(uint32_t *upper, uint32_t *lower, VEC old, VEC old_lower, VEC value, VEC up,
                                          VEC below)
{
    const VEC exchange = VAND(VXOR(old, value), up);
    VSTORE(upper, VXOR(old, exchange));
    VSTORE(lower, VSELECT(below, VXOR(value, exchange), old_lower));
}

#endif
