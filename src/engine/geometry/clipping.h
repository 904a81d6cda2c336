/* Clipping against the six planes of the view volume (geometry.md, 3. Clipping). A polygon's three or four
 * clip-space vertices go in, and up to ten come out in a ds3di_clipper. polygons.h, wide.h and BOX_TEST call it.
 *
 * A *crossing* is the new vertex where an edge meets a plane. A *shared* vertex is one that a strip's last polygon
 * has stored already. */
#ifndef DS3DI_GEOMETRY_CLIPPING_H
#define DS3DI_GEOMETRY_CLIPPING_H

#include "kernels.h"

typedef struct {
    ds3di_clip_vertex vertex; /* a new one gets its `color` when its axis is done */
    int32_t channels[4];      /* red, green and blue with 12 fraction bits, and a 0, so that compilers use a vector */
    uint32_t outcode;
} ds3di_clipper_vertex;

/* Passes reorder pointers, and vertices stay where they were made. */
typedef struct {
    ds3di_clipper_vertex pool[4 + (int)DS3DI_PLANES * DS3DI_MAX_POLYGON_VERTICES];
    ds3di_clipper_vertex *lists[2][2 * DS3DI_MAX_POLYGON_VERTICES]; /* a pass reads one and fills the other */
    ds3di_clipper_vertex **list;                                    /* the one that has the polygon */
    size_t made, count;                                             /* how many are in `pool`, and in `list` */
    size_t shared;    /* 0 or 2. No pass removes them, so they lead the list throughout. */
    uint32_t outcode; /* the union of the list's outcodes */
    bool clipped;     /* a pass has removed a vertex */
} ds3di_clipper;

/* How far along its edge a crossing is, from the outside vertex towards the inside one. */
typedef struct {
    int32_t distance, length; /* geometry.md's m and D */
    double ratio;             /* m / D * (1 + 2^-49) */
} ds3di_crossing;

/* outer + (inner - outer) * m / D, with the quotient rounded towards zero.
 *
 * 64-bit division is slow, so a `small` crossing multiplies by `ratio` instead. The ratio's excess of 2^-49
 * outweighs a double's rounding errors, so a whole quotient is reached. Any other lies at least 1 / D from the next
 * integer, which the excess cannot bridge while the product is below 2^47. */
DS3DI_INLINE int32_t ds3di_interpolate_crossing(ds3di_crossing at, bool small, int32_t outer, int32_t inner)
{
    const int32_t rise = ds3di_difference(inner, outer);
    const uint32_t step =
        small ? (uint32_t)(int32_t)(rise * at.ratio) : (uint32_t)((int64_t)rise * at.distance / at.length);
    return ds3di_s32((uint32_t)outer + step);
}

DS3DI_INLINE void ds3di_interpolate_vertex(ds3di_clipper_vertex *made, ds3di_crossing at, bool small,
                                           const ds3di_clipper_vertex *outer, const ds3di_clipper_vertex *inner)
{
    int32_t clip[4], channels[4], texcoord[2];
    for (int c = 0; c < 4; c++)
        clip[c] = ds3di_interpolate_crossing(at, small, outer->vertex.clip[c], inner->vertex.clip[c]);
    for (int c = 0; c < 4; c++)
        channels[c] = ds3di_interpolate_crossing(at, small, outer->channels[c], inner->channels[c]);
    DS3DI_UNROLL
    for (int c = 0; c < 2; c++)
        texcoord[c] = ds3di_interpolate_crossing(at, small, ds3di_half(outer->vertex.texcoord, c),
                                                 ds3di_half(inner->vertex.texcoord, c));
    memcpy(made->vertex.clip, clip, sizeof clip);
    memcpy(made->channels, channels, sizeof channels);
    made->vertex.texcoord = ds3di_halves((uint32_t)texcoord[0], (uint32_t)texcoord[1]);
}

/* Whether m / D is from 0 to 1, |m| < 2^23, and every difference is from -2^24 to 2^24 - 1. Adding 2^24 to such a
 * difference leaves bits 25 and up clear. */
DS3DI_INLINE bool ds3di_is_small_crossing(ds3di_crossing at, const ds3di_clipper_vertex *outer,
                                          const ds3di_clipper_vertex *inner)
{
    uint32_t spread = 0;
    for (int c = 0; c < 4; c++)
        spread |= ((uint32_t)inner->vertex.clip[c] - (uint32_t)outer->vertex.clip[c] + (1U << 24)) |
                  ((uint32_t)inner->channels[c] - (uint32_t)outer->channels[c] + (1U << 24));
    return spread >> 25 == 0 && at.distance <= 0 && at.distance >= at.length && at.distance > -(1 << 23);
}

/* 0 for x, 1 for y, 2 for z. */
DS3DI_INLINE int ds3di_plane_axis(int plane) { return 2 - plane / 2; }

/* The value times the plane's sign. */
DS3DI_INLINE int32_t ds3di_towards_plane(int plane, int32_t value)
{
    return plane & 1 ? ds3di_difference(0, value) : value;
}

/* How far a vertex is inside a plane: negative if it is outside. */
DS3DI_INLINE int32_t ds3di_plane_distance(int plane, const int32_t *clip)
{
    return ds3di_difference(clip[3], ds3di_towards_plane(plane, clip[ds3di_plane_axis(plane)]));
}

static void ds3di_cross_plane(ds3di_clipper_vertex *made, int plane, const ds3di_clipper_vertex *outer,
                              const ds3di_clipper_vertex *inner)
{
    const int32_t *from = outer->vertex.clip, *to = inner->vertex.clip;
    int32_t *clip = made->vertex.clip;
    ds3di_crossing at;

    at.distance = ds3di_plane_distance(plane, from);
    at.length = ds3di_difference(at.distance, ds3di_plane_distance(plane, to));
    if (at.length == 0) { /* only through wrapping; the quotient then counts as 0 */
        at.distance = 0;
        at.length = 1;
    }
    const double excess = 1 / (double)((int64_t)1 << 49); /* -fsingle-precision-constant would make 1.0 a float */
    at.ratio = ds3di_divide_doubles(at.distance * (1 + excess), at.length);
    if (DS3DI_TRUE_DOUBLES && DS3DI_LIKELY(ds3di_is_small_crossing(at, outer, inner)))
        ds3di_interpolate_vertex(made, at, true, outer, inner);
    else
        ds3di_interpolate_vertex(made, at, false, outer, inner);
    clip[ds3di_plane_axis(plane)] = ds3di_towards_plane(plane, clip[3]);
    made->outcode = ds3di_find_outcode(clip);
}

/* One pass of Sutherland and Hodgman's algorithm, in the console's order. */
static void ds3di_clip_pass(ds3di_clipper *clipper, int plane)
{
    const uint32_t mask = ds3di_plane_mask(plane);
    const size_t old_count = clipper->count, shared = clipper->shared;
    ds3di_clipper_vertex **const list = clipper->list, **const kept = clipper->lists[list == clipper->lists[0]];
    size_t count = 0;

    for (size_t i = 0; i < old_count; i++) {
        const size_t next = i + 1 < old_count ? i + 1 : 0;
        const bool outside = list[i]->outcode & mask;
        if (!outside || i < shared)
            kept[count++] = list[i];
        else
            clipper->clipped = true;
        if (outside == ((list[next]->outcode & mask) != 0))
            continue;

        const size_t outer = outside ? i : next, inner = outside ? next : i;
        if (outer >= shared) {
            kept[count] = &clipper->pool[clipper->made++];
            ds3di_cross_plane(kept[count++], plane, list[outer], list[inner]);
        }
    }

    clipper->count = count < DS3DI_MAX_POLYGON_VERTICES ? count : (size_t)DS3DI_MAX_POLYGON_VERTICES;
    clipper->outcode = 0;
    for (size_t i = 0; i < clipper->count; i++)
        clipper->outcode |= kept[i]->outcode;
    clipper->list = kept;
}

/* Shared vertices enter as they were stored, with w cut to 24 bits. */
static void ds3di_fill_clipper(ds3di_clipper *clipper, const ds3di_clip_vertex *const *vertices, uint32_t outcodes,
                               size_t count, size_t shared)
{
    clipper->made = clipper->count = count;
    clipper->shared = shared;
    clipper->list = clipper->lists[0];
    clipper->outcode = 0;
    clipper->clipped = false;
    for (size_t i = 0; i < count; i++) {
        ds3di_clipper_vertex *item = clipper->list[i] = &clipper->pool[i];
        item->vertex = *vertices[i];
        item->outcode = outcodes >> i & DS3DI_OUTCODE_BITS;
        if (i < shared && item->outcode) {
            item->vertex.clip[3] = (int32_t)((uint32_t)item->vertex.clip[3] & DS3DI_MAX_W);
            item->outcode = ds3di_find_outcode(item->vertex.clip);
        }
        item->channels[3] = 0;
        DS3DI_UNROLL
        for (int c = 0; c < 3; c++)
            item->channels[c] = (int32_t)(ds3di_rgb555_channel(item->vertex.color, c) << 12 | 0xFFF);
        clipper->outcode |= item->outcode;
    }
}

/* Both passes of one axis. Only the colours of new vertices can need their low bits set again. */
static void ds3di_clip_axis(ds3di_clipper *clipper, int first_plane)
{
    const size_t old = clipper->made;
    for (int plane = first_plane; plane < first_plane + 2; plane++)
        if (clipper->outcode & ds3di_plane_mask(plane))
            ds3di_clip_pass(clipper, plane);

    for (size_t i = old; i < clipper->made; i++) {
        ds3di_clipper_vertex *item = &clipper->pool[i];
        uint32_t color = 0;
        DS3DI_UNROLL
        for (int c = 0; c < 3; c++) {
            item->channels[c] = ds3di_s32((uint32_t)item->channels[c] | 0xFFF);
            color |= (uint32_t)ds3di_clamp(ds3di_shr(item->channels[c], 12), 0, 31) << 5 * c;
        }
        item->vertex.color = color;
    }
}

/* `vertices` has four, here and below, with a triangle's last repeated. */
DS3DI_INLINE uint32_t ds3di_find_outcodes(const ds3di_clip_vertex *const *vertices, uint32_t backend)
{
    DS3DI_DISPATCH(backend, return ds3di_classify, vertices);
}

/* The planes that any, and that all, of four vertices lie beyond, as an outcode. */
DS3DI_INLINE uint32_t ds3di_beyond_any(uint32_t outcodes)
{
    const uint32_t pairs = outcodes | outcodes >> 2;
    return (pairs | pairs >> 1) & DS3DI_PLANE_MASKS;
}

DS3DI_INLINE uint32_t ds3di_beyond_all(uint32_t outcodes)
{
    const uint32_t pairs = outcodes & outcodes >> 2;
    return pairs & pairs >> 1 & DS3DI_PLANE_MASKS;
}

DS3DI_INLINE bool ds3di_drops_at_far_plane(uint32_t outcodes, size_t shared, uint32_t attributes)
{
    return !ds3di_attr_clips_far(attributes) && ds3di_bits(outcodes, 4 * DS3DI_PLANE_FAR, 4) >> shared;
}

/* Whether the first pass that removes anything removes everything. outcodes & -outcodes is the lowest set bit, which is
 * then vertex 0's for that pass's plane. A later plane proves nothing, since the crossings of earlier ones may be
 * rounded onto it. */
DS3DI_INLINE bool ds3di_is_trivially_outside(uint32_t outcodes)
{
    return (outcodes & (0 - outcodes) & ds3di_beyond_all(outcodes)) != 0;
}

/* Whether the vertices lie so far beyond one of the planes of `all` that no rounding of crossings can bring one inside
 * it. Each pass moves a distance by less than 2, provided that nothing wraps. */
static bool ds3di_is_far_outside(const ds3di_clip_vertex *const *vertices, uint32_t all)
{
    int plane = 0;
    while (!(all & ds3di_plane_mask(plane)))
        plane++;
    for (size_t i = 0; i < 4; i++) {
        uint32_t spread = 0;
        for (int c = 0; c < 4; c++)
            spread |= (uint32_t)vertices[i]->clip[c] + (1U << 24);
        if (spread >> 25 || ds3di_plane_distance(plane, vertices[i]->clip) > -16)
            return false;
    }
    return true;
}

/* The DS3D_DROP_ reason of a polygon whose fate is clear without clipping; otherwise 0. */
DS3DI_INLINE uint32_t ds3di_drop_unclipped(const ds3di_clip_vertex *const *vertices, uint32_t outcodes, size_t shared,
                                           uint32_t attributes)
{
    if (ds3di_drops_at_far_plane(outcodes, shared, attributes))
        return DS3D_DROP_FAR_PLANE;
    if (shared || !ds3di_beyond_all(outcodes))
        return 0;
    return ds3di_is_trivially_outside(outcodes) || ds3di_is_far_outside(vertices, ds3di_beyond_all(outcodes))
               ? DS3D_DROP_OUTSIDE
               : 0;
}

/* Returns whether something is left in the clipper's list. */
static bool ds3di_clip(ds3di_clipper *clipper, const ds3di_clip_vertex *const *vertices, uint32_t outcodes,
                       size_t count, size_t shared)
{
    ds3di_fill_clipper(clipper, vertices, outcodes, count, shared);
    for (int plane = 0; plane < DS3DI_PLANES; plane += 2)
        if (clipper->outcode & (ds3di_plane_mask(plane) | ds3di_plane_mask(plane + 1)))
            ds3di_clip_axis(clipper, plane);
    return clipper->count != 0;
}

#endif
