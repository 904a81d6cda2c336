/* The opaque writer, which draws most pixels of most frames (7, 8.3). write.inc.h calls it for one vector of a span.
 * It serves polygons whose alphas are all 0 or 31, and only until the strip's first merge, so it can ignore the ID
 * plane. The plain form is ds3di_write_opaque in ../scalar/pixels.h. */
#ifndef DS3DI_VECTOR_OPAQUE_INC_H
#define DS3DI_VECTOR_OPAQUE_INC_H

#include "arithmetic.inc.h"
#include "cursor.inc.h"

/* Tests and stores the cursor's vector, where the constant `form` is a DS3DI_FORM_ value. */
DS3DI_INLINE void ds3di_simd(write_opaque)(ds3di_simd(span_cursor) * cursor, int form)
{
    const bool inner = form == DS3DI_FORM_INNER || form == DS3DI_FORM_PLAIN;
    const VEC shaded = ds3di_simd(get)(cursor, cursor->colors),
              stored = ds3di_simd(get)(cursor, cursor->planes.upper.depth);
    VEC depth = ds3di_simd(depth_word)(cursor);
    const VEC tested = ds3di_simd(as_tested)(cursor, depth), color = VOR(shaded, cursor->id_fog);

    /* `solid` lanes are within the span and have alpha 31. `up` is where they replace the upper pixel. */
    const VEC solid = V(cmpgt_epi32)(shaded, ds3di_simd(get)(cursor, cursor->opacity));
    const VEC nearer = V(cmpgt_epi32)(stored, tested), up = VAND(nearer, solid);

    if (form == DS3DI_FORM_MARKED)
        depth = ds3di_simd(with_edge_info)(cursor, depth, up, false);
    if (form == DS3DI_FORM_ONE_LAYER || form == DS3DI_FORM_MARKED ||
        (form == DS3DI_FORM_PLAIN && DS3DI_LIKELY(!VANY(VAND(VANDNOT(nearer, solid), ds3di_simd(is_edge)(stored)))))) {
        ds3di_simd(put)(cursor, cursor->planes.upper.depth, VSELECT(up, depth, stored));
        ds3di_simd(put)(cursor, cursor->planes.upper.color,
                        VSELECT(up, color, ds3di_simd(get)(cursor, cursor->planes.upper.color)));
        return;
    }
    if (form == DS3DI_FORM_INNER && DS3DI_LIKELY(VALL(up))) {
        ds3di_simd(put)(cursor, cursor->planes.upper.depth, depth);
        ds3di_simd(put)(cursor, cursor->planes.upper.color, color);
        return;
    }

    /* `below` is where either layer is written, which is what coverage counts. The rules move the old upper pixel
     * down only under a new edge pixel. Nothing looks under any other, so this moves it down there too. For the same
     * reason a vector with no coverage to count need not ask whether the stored pixel is an edge. */
    const VEC lower = ds3di_simd(get)(cursor, cursor->planes.lower.depth);
    const VEC under = V(cmpgt_epi32)(
        form != DS3DI_FORM_RAMPING || cursor->enlarged ? lower : VAND(ds3di_simd(is_edge)(stored), lower), tested);
    const VEC below = VAND(VOR(under, nearer), solid);
    if (!inner)
        depth = ds3di_simd(with_edge_info)(cursor, depth, below, form == DS3DI_FORM_RAMPING);
    ds3di_simd(write_plane)(cursor, cursor->planes.upper.depth, cursor->planes.lower.depth, stored, lower, depth, up,
                            below);
    ds3di_simd(write_plane)(cursor, cursor->planes.upper.color, cursor->planes.lower.color,
                            ds3di_simd(get)(cursor, cursor->planes.upper.color),
                            ds3di_simd(get)(cursor, cursor->planes.lower.color), color, up, below);
}

#endif
