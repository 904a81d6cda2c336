/* The opaque writer, which draws most pixels of most frames (7, 8.3). write.inc.h calls it for one vector of a span.
 * It serves polygons whose alphas are all 0 or 31, and only until the strip's first merge, so it can ignore the ID
 * plane. The plain form is ds3di_write_opaque in ../scalar/pixels.h. */
#ifndef DS3DI_VECTOR_OPAQUE_INC_H
#define DS3DI_VECTOR_OPAQUE_INC_H

#include "arithmetic.inc.h"
#include "cursor.inc.h"

/* Tests and stores the pixels from `at` on. The three flags are constants: `inner` says that none of these pixels
 * has a side, and `ramping` is as in with_edge_info. */
DS3DI_INLINE void ds3di_simd(write_opaque)(ds3di_simd(span_cursor) * cursor, size_t at, bool inner, bool two_layers,
                                           bool ramping)
{
    const VEC shaded = VALIGNED(cursor->colors + at), stored = VLOAD(cursor->upper.depth + at);
    VEC depth = ds3di_simd(depth_word)(cursor, at);
    const VEC tested = ds3di_simd(as_tested)(depth), color = VOR(shaded, cursor->id_fog);

    /* `solid` lanes are within the span and have alpha 31. `up` is where they replace the upper pixel. */
    const VEC solid = V(cmpgt_epi32)(shaded, VLOAD(cursor->opacity + at));
    const VEC nearer = V(cmpgt_epi32)(stored, tested), up = VAND(nearer, solid);

    if (!two_layers) {
        VSTORE(cursor->upper.depth + at, VSELECT(up, depth, stored));
        ds3di_simd(store_where)(cursor->upper.color + at, up, color);
        return;
    }
    if (inner && VALL(up)) {
        VSTORE(cursor->upper.depth + at, depth);
        VSTORE(cursor->upper.color + at, color);
        return;
    }

    /* `below` is where either layer is written, which is what coverage counts. The rules move the old upper pixel
     * down only under a new edge pixel. Nothing looks under any other, so this moves it down there too. For the same
     * reason an inner vector, which has no coverage to count, need not ask whether the stored pixel is an edge. */
    const VEC lower = VLOAD(cursor->lower.depth + at);
    const VEC under = V(cmpgt_epi32)(inner ? lower : VAND(ds3di_simd(is_edge)(stored), lower), tested);
    const VEC below = VAND(VOR(under, nearer), solid);
    if (!inner)
        depth = ds3di_simd(with_edge_info)(cursor, at, depth, below, ramping);
    ds3di_simd(write_plane)(cursor->upper.depth + at, cursor->lower.depth + at, stored, lower, depth, up, below);
    ds3di_simd(write_plane)(cursor->upper.color + at, cursor->lower.color + at, VLOAD(cursor->upper.color + at),
                            VLOAD(cursor->lower.color + at), color, up, below);
}

#endif
