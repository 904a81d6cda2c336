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
    VEC under_back;       /* the bits of a depth word below DS3DI_DEPTH_BACK */
    uint32_t *ring;       /* the first upper depth word */
    size_t line;          /* words in a line of the planes */
    bool sides;           /* anti-aliasing or edge marking is on */
    bool two_layers;      /* so there are lower pixels; but an enlarged picture has them only for anti-aliasing */
    bool enlarged;        /* a constant */
    bool depth_by_factor; /* depth goes by the perspective factor f, and not by the position i */
    bool whole_steps;     /* depth goes by one step in Z mode, whose fraction only an enlarged picture has */
} ds3di_simd(write_state);

/* One span, ready to write. Each pointer is at the vector to write next. */
typedef struct {
    /* As in ds3di_spans, in every lane. edge_info moves on as pixels are written. */
    VEC z_base, z_whole, z_fraction;
    VEC bounds, edge_info, edge_info_steps, edge_flips;

    /* With whole steps, z is the depth words at `at`. In an enlarged picture it is i * z_step, which is z_whole with
     * whole steps and otherwise z_fraction. */
    VEC z, z_step;
    VEC under_back;

    VEC id_fog;      /* the spare bits of an opaque pixel's colour word */
    VEC id_word;     /* what a merge stores in the ID plane */
    VEC fog_cleared; /* DS3DI_COLOR_FOG if a merge clears that bit, otherwise 0 */
    VEC depth_bits;  /* the bits of the depth word that a merge replaces */

    size_t at; /* the next vector's offset from the span's first drawn pixel */
    size_t line;
    ds3di_planes planes;
    const uint32_t *colors;          /* from shading */
    const uint32_t *xs;              /* f, or the offset: what depth's step is multiplied by */
    const uint32_t *positions;       /* pairs (offset, -offset) */
    const uint32_t *drawn, *opacity; /* into those of ../common/tables.h, which end where the span does */

    bool equal, shadow, whole_steps; /* the first is the "equal" depth test */
    bool enlarged;
    bool tail; /* a constant, for VSTORE_TAIL */
} ds3di_simd(span_cursor);

/* The cursor for the span of `row`. Since this is inlined, each writer pays
 * only for the fields that it reads. Only a `special` writer gets shadows and the "equal" test. */
DS3DI_INLINE ds3di_simd(span_cursor)
    ds3di_simd(start_cursor)(const ds3d_renderer *renderer, const ds3di_vector_band *band,
                             const ds3di_simd(write_state) * state, size_t row, bool special)
{
    const ds3di_spans *spans = &band->spans;
    const ds3di_material *material = &renderer->plan.materials[spans->shading[row] >> 16];
    const size_t pixel = spans->pixel[row], shaded_at = spans->shaded_at[row];
    ds3di_simd(span_cursor) cursor;

    cursor.at = 0;
    cursor.tail = false;
    cursor.line = state->line;
    cursor.under_back = state->under_back;
    cursor.planes = ds3di_planes_at(state->ring + pixel, state->line);
    cursor.colors = band->shaded + shaded_at;
    cursor.xs = state->depth_by_factor ? band->shaded + DS3DI_FACTOR + shaded_at : renderer->tables.iota;
    cursor.positions = renderer->tables.signed_iota;
    cursor.drawn = renderer->tables.drawn + (DS3D_WIDTH - (size_t)spans->count[row]);
    cursor.opacity = renderer->tables.opacity + (DS3D_WIDTH - (size_t)spans->count[row]);
    cursor.z_base = VSPLAT(spans->z_base[row]);
    cursor.z_whole = VSPLAT(spans->z_whole[row]);
    cursor.z_fraction = VSPLAT(spans->z_fraction[row]);
    cursor.z_step = state->enlarged && !state->whole_steps ? cursor.z_fraction : cursor.z_whole;
    cursor.z = V(add_epi32)(V(mullo_epi32)(VIOTA, cursor.z_step), state->enlarged ? VZERO : cursor.z_base);
    cursor.bounds = VSPLAT(spans->bounds[row]);
    cursor.edge_info = VSPLAT(spans->edge_info[row]);
    cursor.edge_info_steps = VSPLAT(spans->edge_info_steps[row]);
    cursor.edge_flips = VSPLAT(spans->edge_flips[row]);
    cursor.id_fog = VSPLAT(band->lanes.id_fog[row]);
    cursor.id_word = VOR(state->serial, VFIELD(material->words, DS3DI_MERGE_ID));
    cursor.fog_cleared = VANDNOT(cursor.id_fog, VSPLAT(DS3DI_COLOR_FOG));
    cursor.depth_bits = VFIELD(material->words, DS3DI_MERGE_DEPTH_BITS);
    cursor.whole_steps = state->whole_steps;
    cursor.enlarged = state->enlarged;
    cursor.equal = special && ds3di_attr_depth_equal(material->attr);
    cursor.shadow = special && material->kind == DS3DI_KIND_SHADOW;
    return cursor;
}

DS3DI_INLINE void ds3di_simd(advance)(ds3di_simd(span_cursor) * cursor)
{
    uint32_t *next = cursor->planes.upper.depth + LANES;

    DS3DI_FORGET(next);
    cursor->planes = ds3di_planes_at(next, cursor->line);
    cursor->at += LANES;
    cursor->colors += LANES;
    cursor->xs += LANES;
    cursor->positions += LANES;
    cursor->drawn += LANES;
    cursor->opacity += LANES;
    cursor->z = V(add_epi32)(cursor->z, V(mullo_epi32)(cursor->z_step, VSPLAT(LANES)));
}

/* Loads and stores the cursor's vector of a plane, or of another array that it points into. */
DS3DI_INLINE VEC ds3di_simd(get)(const ds3di_simd(span_cursor) * cursor, const uint32_t *words)
{
    return VLOAD_TAIL(words, cursor->tail);
}
DS3DI_INLINE void ds3di_simd(put)(const ds3di_simd(span_cursor) * cursor, uint32_t *words, VEC value)
{
    VSTORE_TAIL(words, value, cursor->tail);
}

/* The depth word that a pixel of the middle part would store. */
DS3DI_INLINE VEC ds3di_simd(depth_word)(const ds3di_simd(span_cursor) * cursor)
{
    if (cursor->whole_steps && cursor->enlarged)
        return V(add_epi32)(VAND(cursor->z, VSPLAT(UINT32_MAX << DS3DI_DEPTH_SHIFT)), cursor->z_base);
    if (cursor->whole_steps)
        return cursor->z;
    if (cursor->enlarged) {
        const VEC step = V(add_epi32)(V(srai_epi32)(cursor->z, DS3DI_CURVE_BITS), cursor->z_whole);
        return V(add_epi32)(
            VAND(V(mullo_epi32)(ds3di_simd(get)(cursor, cursor->xs), step), VSPLAT(UINT32_MAX << DS3DI_DEPTH_SHIFT)),
            cursor->z_base);
    }

    const VEC x = ds3di_simd(get)(cursor, cursor->xs),
              whole = V(add_epi32)(V(mullo_epi32)(x, cursor->z_whole), cursor->z_base);
    return V(add_epi32)(whole, V(slli_epi32)(VCARRY_LOW(x, cursor->z_fraction), DS3DI_DEPTH_SHIFT));
}

/* A new pixel's depth word as the depth test takes it: the pixel passes if the stored word is greater. */
DS3DI_INLINE VEC ds3di_simd(as_tested)(const ds3di_simd(span_cursor) * cursor, VEC depth_word)
{
    return VOR(depth_word, cursor->under_back);
}

/* Whether a colour's alpha, its top byte, is 31. */
DS3DI_INLINE VEC ds3di_simd(is_opaque)(VEC color) { return V(cmpgt_epi32)(color, VSPLAT(DS3DI_ALPHA - 1)); }

/* Gives the pixels of the opening and closing parts their own edge bit and edge info, in place of the middle's.
 * `ramping` is false if neither part's coverage has a step. Otherwise coverage is min(31, (start + k * step) / 32),
 * where k counts the part's pixels that were `written` before (5.3). A prefix sum gives k * step, and the cursor
 * keeps the total. In an enlarged picture k is simply the position, and without `ramping` coverage is full. */
DS3DI_INLINE VEC ds3di_simd(with_edge_info)(ds3di_simd(span_cursor) * cursor, VEC depth_word, VEC written, bool ramping)
{
    /* Each half of a lane serves one part. No pixel is in both, so adding the halves picks the one that applies. */
    const VEC outside = V(cmpgt_epi16)(ds3di_simd(get)(cursor, cursor->positions), cursor->bounds);
    if (cursor->enlarged) {
        const VEC full = VSPLAT(31 | 31 << 16);
        const VEC ramps = V(add_epi16)(
            V(mullo_epi16)(ds3di_simd(get)(cursor, cursor->positions), cursor->edge_info_steps), cursor->edge_info);
        const VEC values = ramping ? V(min_epi16)(V(max_epi16)(V(srai_epi16)(ramps, 5), VZERO), full) : full;
        return VXOR(depth_word, VADD_HALVES(VANDNOT(outside, VXOR(values, cursor->edge_flips))));
    }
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
DS3DI_INLINE void ds3di_simd(write_plane)(const ds3di_simd(span_cursor) * cursor, uint32_t *upper, uint32_t *lower,
                                          VEC old, VEC old_lower, VEC value, VEC up, VEC below)
{
    ds3di_simd(put)(cursor, upper, VMIX_BITS(up, value, old));
    ds3di_simd(put)(cursor, lower, VSELECT(below, VMIX_BITS(up, old, value), old_lower));
}

#endif
