/* Clipping against the six planes of the view volume (geometry.md, 3. Clipping). */

typedef struct {
    ds3di_corner corner; /* a new one gets its `color` when its axis is done */
    int32_t channels[3]; /* with 12 extra bits */
} ds3di_clip_vertex;

/* Passes reorder pointers, and vertices stay where they were made. */
typedef struct {
    ds3di_clip_vertex pool[4 + (int)DS3DI_PLANES * DS3DI_MAX_CORNERS];
    ds3di_clip_vertex *list[DS3DI_MAX_CORNERS];
    size_t made, count;
    size_t shared;    /* 0 or 2. No pass removes them, so they lead the list throughout. */
    uint64_t outside; /* of any vertex in the list */
    bool clipped;
} ds3di_clipper;

DS3DI_INLINE int32_t ds3di_difference(int32_t a, int32_t b) { return ds3di_s32((uint32_t)a - (uint32_t)b); }

/* The place of a crossing, from the outside vertex towards the inside one. */
typedef struct {
    int32_t distance, length; /* m and D */
    double half_reciprocal;   /* 0.5 / D */
} ds3di_crossing;

/* 64-bit division is slow, and nearly always needless. Moved half a unit away from zero, the product gives a quotient
 * at least 0.5 / D from any integer, and below 2^48 the rounding errors of a double cannot bridge that. */
DS3DI_INLINE int32_t ds3di_interpolate_crossing(ds3di_crossing at, int32_t outer, int32_t inner)
{
    const int64_t product = (int64_t)ds3di_difference(inner, outer) * at.distance, limit = (int64_t)1 << 47;
    int64_t step;
    if (DS3DI_LIKELY((uint64_t)(product + limit) < (uint64_t)(2 * limit)))
        step = (int64_t)((double)(2 * product + (ds3di_shr64(product, 63) | 1)) * at.half_reciprocal);
    else
        step = product / at.length;
    return ds3di_s32((uint32_t)outer + (uint32_t)step);
}

DS3DI_INLINE int ds3di_plane_axis(int plane) { return 2 - plane / 2; }

/* The value times the plane's sign. */
DS3DI_INLINE int32_t ds3di_towards_plane(int plane, int32_t value)
{
    return plane & 1 ? ds3di_difference(0, value) : value;
}

DS3DI_INLINE int32_t ds3di_plane_distance(int plane, const int32_t *clip)
{
    return ds3di_difference(clip[3], ds3di_towards_plane(plane, clip[ds3di_plane_axis(plane)]));
}

static void ds3di_cross_plane(ds3di_clip_vertex *made, int plane, const ds3di_clip_vertex *outer,
                              const ds3di_clip_vertex *inner)
{
    const int32_t *from = outer->corner.clip, *to = inner->corner.clip;
    const int axis = ds3di_plane_axis(plane);
    int32_t *clip = made->corner.clip, texcoord[2];
    ds3di_crossing at;

    at.distance = ds3di_plane_distance(plane, from);
    at.length = ds3di_difference(at.distance, ds3di_plane_distance(plane, to));
    if (at.length == 0) { /* only through wrapping; the quotient then counts as 0 */
        at.distance = 0;
        at.length = 1;
    }
    at.half_reciprocal = 0.5 / at.length;

    const int first = axis == 0 ? 1 : 0, second = axis == 2 ? 1 : 2;
    clip[first] = ds3di_interpolate_crossing(at, from[first], to[first]);
    clip[second] = ds3di_interpolate_crossing(at, from[second], to[second]);
    clip[3] = ds3di_interpolate_crossing(at, from[3], to[3]);
    clip[axis] = ds3di_towards_plane(plane, clip[3]);
    for (int c = 0; c < 3; c++)
        made->channels[c] = ds3di_interpolate_crossing(at, outer->channels[c], inner->channels[c]);
    for (int c = 0; c < 2; c++)
        texcoord[c] = ds3di_interpolate_crossing(at, ds3di_half(outer->corner.texcoord, c),
                                                 ds3di_half(inner->corner.texcoord, c));
    made->corner.texcoord = ds3di_halves((uint32_t)texcoord[0], (uint32_t)texcoord[1]);
    made->corner.outside = ds3di_find_outside(clip);
}

DS3DI_INLINE bool ds3di_is_inside(const ds3di_clipper *clipper, size_t index, int plane)
{
    return !(clipper->list[index]->corner.outside & ds3di_plane_mask(plane));
}

DS3DI_INLINE bool ds3di_is_removed(const ds3di_clipper *clipper, size_t index, int plane)
{
    return !ds3di_is_inside(clipper, index, plane) && index >= clipper->shared;
}

static void ds3di_clip_pass(ds3di_clipper *clipper, int plane)
{
    ds3di_clip_vertex *kept[2 * DS3DI_MAX_CORNERS];
    size_t count = 0;

    for (size_t i = 0; i < clipper->count; i++) {
        const size_t next = i + 1 < clipper->count ? i + 1 : 0;
        const bool removed = ds3di_is_removed(clipper, i, plane);
        const size_t outer = removed ? i : next, inner = removed ? next : i;
        clipper->clipped |= removed;
        if (!removed)
            kept[count++] = clipper->list[i];
        if (ds3di_is_removed(clipper, outer, plane) && ds3di_is_inside(clipper, inner, plane)) {
            kept[count] = &clipper->pool[clipper->made++];
            ds3di_cross_plane(kept[count++], plane, clipper->list[outer], clipper->list[inner]);
        }
    }

    clipper->count = count < DS3DI_MAX_CORNERS ? count : (size_t)DS3DI_MAX_CORNERS;
    clipper->outside = 0;
    for (size_t i = 0; i < clipper->count; i++) {
        clipper->list[i] = kept[i];
        clipper->outside |= kept[i]->corner.outside;
    }
}

/* Shared vertices enter as they were stored, with w cut to 24 bits. */
static void ds3di_fill_clipper(ds3di_clipper *clipper, const ds3di_corner *const *corners, size_t count, size_t shared)
{
    clipper->made = clipper->count = count;
    clipper->shared = shared;
    clipper->outside = 0;
    clipper->clipped = false;
    for (size_t i = 0; i < count; i++) {
        ds3di_clip_vertex *vertex = clipper->list[i] = &clipper->pool[i];
        vertex->corner = *corners[i];
        if (i < shared && vertex->corner.outside) {
            vertex->corner.clip[3] = (int32_t)((uint32_t)vertex->corner.clip[3] & DS3DI_MAX_W);
            vertex->corner.outside = ds3di_find_outside(vertex->corner.clip);
        }
        for (int c = 0; c < 3; c++)
            vertex->channels[c] = (int32_t)(ds3di_rgb555_channel(vertex->corner.color, c) << 12 | 0xFFF);
        clipper->outside |= vertex->corner.outside;
    }
}

/* Both passes of one axis. Only the colours of new vertices can need their low bits set again. */
static void ds3di_clip_axis(ds3di_clipper *clipper, int first_plane)
{
    const size_t old = clipper->made;
    for (int plane = first_plane; plane < first_plane + 2; plane++)
        if (clipper->outside & ds3di_plane_mask(plane))
            ds3di_clip_pass(clipper, plane);

    for (size_t i = old; i < clipper->made; i++) {
        ds3di_clip_vertex *vertex = &clipper->pool[i];
        uint32_t color = 0;
        for (int c = 0; c < 3; c++) {
            vertex->channels[c] = ds3di_s32((uint32_t)vertex->channels[c] | 0xFFF);
            color |= (uint32_t)ds3di_clamp(ds3di_shr(vertex->channels[c], 12), 0, 31) << 5 * c;
        }
        vertex->corner.color = (uint16_t)color;
    }
}

DS3DI_INLINE bool ds3di_drops_at_far_plane(const ds3di_corner *const *corners, size_t count, size_t shared,
                                           uint32_t attributes)
{
    if (!ds3di_attr_clips_far(attributes))
        for (size_t i = shared; i < count; i++)
            if (corners[i]->outside & ds3di_plane_mask(DS3DI_PLANE_FAR))
                return true;
    return false;
}

/* Returns a DS3D_DROP_ reason, or 0 if something is left in the clipper's list. */
static uint32_t ds3di_clip(ds3di_clipper *clipper, const ds3di_corner *const *corners, size_t count, size_t shared,
                           uint32_t attributes)
{
    if (ds3di_drops_at_far_plane(corners, count, shared, attributes))
        return DS3D_DROP_FAR_PLANE;

    ds3di_fill_clipper(clipper, corners, count, shared);
    for (int plane = 0; plane < DS3DI_PLANES; plane += 2)
        ds3di_clip_axis(clipper, plane);
    return clipper->count ? 0 : DS3D_DROP_OUTSIDE;
}

/* The planes that any, and that all, of four corners lie beyond. */
DS3DI_INLINE uint64_t ds3di_any_outside(const ds3di_corner *const *corners)
{
    return corners[0]->outside | corners[1]->outside | corners[2]->outside | corners[3]->outside;
}

DS3DI_INLINE uint64_t ds3di_all_outside(const ds3di_corner *const *corners)
{
    return corners[0]->outside & corners[1]->outside & corners[2]->outside & corners[3]->outside;
}

/* Whether the first pass that removes anything removes everything, given the planes that any and that all vertices
 * lie beyond. A later plane proves nothing, since the crossings of earlier ones may be rounded onto it. */
DS3DI_INLINE bool ds3di_plainly_outside(uint64_t any, uint64_t all)
{
    return (any & (0 - any) & all & DS3DI_PLANE_MASKS) != 0;
}
