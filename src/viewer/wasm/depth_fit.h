/* Fits what the free camera sees into the depth buffer, however far off it is.
 *
 * A *depth* is 0 at a projection's near plane and 1 at its far plane. A *fit* scales and shifts all depths alike, so
 * their order holds, also between polygons of different projections. */
#ifndef VIEWER_DEPTH_FIT_H
#define VIEWER_DEPTH_FIT_H

#include <math.h>
#include <stdbool.h>
#include <string.h>

#define DEPTH_MARGIN 0.002 /* for the rounding of the engine's matrices */

enum { CLIP_X, CLIP_Y, CLIP_Z, CLIP_W };

/* In the engine's units, with no limit on its range. */
typedef struct clip_point {
    double at[4];
} clip_point;

typedef struct depth_range {
    double nearest, farthest;
} depth_range;

typedef struct clip_extent {
    depth_range depths;
    double greatest_w;
    clip_point bounds; /* on the sizes of x, y, z - w and w, before clipping */
} clip_extent;

typedef struct depth_fit {
    double scale, shift;
    double shrink; /* of all four coordinates, which changes nothing in the picture */
} depth_fit;

static inline double depth_of(const clip_point *point) { return (point->at[CLIP_Z] / point->at[CLIP_W] + 1) / 2; }
static inline clip_extent empty_extent(void) { return (clip_extent){{HUGE_VAL, -HUGE_VAL}, 0, {{0}}}; }

/* ---- Measuring ---- */

enum { MOST_CLIP_POINTS = 16 };

/* Keeps the part of a polygon where sign * coordinate <= limit * w. Returns how many corners that has. */
static inline size_t cut_polygon(clip_point *points, size_t count, int axis, double sign, double limit)
{
    clip_point old[MOST_CLIP_POINTS];
    double inside[MOST_CLIP_POINTS];
    size_t kept = 0;

    for (size_t i = 0; i < count; i++) {
        inside[i] = limit * points[i].at[CLIP_W] - sign * points[i].at[axis];
        kept += inside[i] >= 0;
    }
    if (kept == 0 || kept == count)
        return kept;
    memcpy(old, points, count * sizeof *old);
    kept = 0;
    for (size_t i = 0; i < count && kept + 2 <= MOST_CLIP_POINTS; i++) {
        const size_t next = (i + 1) % count;
        if (inside[i] >= 0)
            points[kept++] = old[i];
        if ((inside[i] >= 0) == (inside[next] >= 0))
            continue;
        for (int c = 0; c < 4; c++)
            points[kept].at[c] =
                old[i].at[c] + (old[next].at[c] - old[i].at[c]) * inside[i] / (inside[i] - inside[next]);
        kept++;
    }
    return kept;
}

/* Takes in the part of a polygon that is in view and no deeper than `deepest`. A view with no eye has no near plane.
 * Returns that part's least depth, which is infinite if there is none. */
static inline double extend_by_polygon(clip_extent *extent, const clip_point *corners, size_t corner_count,
                                       bool has_eye, double deepest)
{
    const double side = 1.01; /* the engine's rounding can bring in what is just outside */
    clip_point points[MOST_CLIP_POINTS];
    size_t count = corner_count;
    double nearest = HUGE_VAL;

    memcpy(points, corners, count * sizeof *points);
    for (int plane = 0; plane < 4; plane++)
        count = cut_polygon(points, count, plane / 2, plane % 2 ? 1 : -1, side);
    if (has_eye || deepest < HUGE_VAL)
        count = cut_polygon(points, count, CLIP_Z, -1, 1);
    if (deepest < HUGE_VAL)
        count = cut_polygon(points, count, CLIP_Z, 1, 2 * deepest - 1);
    for (const clip_point *point = points; point < points + count; point++) {
        if (point->at[CLIP_W] < 1)
            continue;
        nearest = fmin(nearest, depth_of(point));
        extent->depths.farthest = fmax(extent->depths.farthest, depth_of(point));
        extent->greatest_w = fmax(extent->greatest_w, point->at[CLIP_W]);
    }
    extent->depths.nearest = fmin(extent->depths.nearest, nearest);
    for (const clip_point *corner = corners; nearest < HUGE_VAL && corner < corners + corner_count; corner++)
        for (int c = 0; c < 4; c++)
            extent->bounds.at[c] =
                fmax(extent->bounds.at[c], fabs(corner->at[c] - (c == CLIP_Z ? corner->at[CLIP_W] : 0)));
    return nearest;
}

/* ---- Fitting ---- */

/* `home` is the extent that the program's own view has. Depths change as little as they can, since the program's
 * decals rely on its rounding. But a step of depth grows with the square of the distance, so they are spread by as much
 * if there is room. */
static inline depth_fit fit_depths(const clip_extent *seen, const clip_extent *home, depth_range room)
{
    const double most_w = 0xF00000, most_coordinate = 1 << 29; /* the engine wraps at 24 and at 32 bits */
    const depth_range depths = seen->depths;
    depth_fit fit = {1, 0, 1};

    if (depths.nearest > depths.farthest)
        return fit;
    room.nearest = fmin(room.nearest + DEPTH_MARGIN, home->depths.nearest);
    room.farthest = fmax(room.farthest - DEPTH_MARGIN, home->depths.farthest);

    const double farther = home->greatest_w > 0 ? fmax(1, seen->greatest_w / home->greatest_w) : 1;
    fit.scale = farther * farther;
    if (fit.scale * (depths.farthest - depths.nearest) > room.farthest - room.nearest)
        fit.scale = (room.farthest - room.nearest) / (depths.farthest - depths.nearest);
    fit.shift = fmax(fmin(0, room.farthest - fit.scale * depths.farthest), room.nearest - fit.scale * depths.nearest);

    const double *bounds = seen->bounds.at;
    const double z = fit.scale * bounds[CLIP_Z] + fabs(2 * (fit.scale + fit.shift) - 1) * bounds[CLIP_W];
    const double greatest = fmax(fmax(bounds[CLIP_X], bounds[CLIP_Y]), fmax(z, bounds[CLIP_W]));
    fit.shrink = fmin(1, fmin(most_w / seen->greatest_w, most_coordinate / greatest));
    return fit;
}

static inline void apply_fit(double projection[16], const depth_fit *fit)
{
    for (double *row = projection; row < projection + 16; row += 4) {
        row[CLIP_Z] = fit->scale * (row[CLIP_Z] + row[CLIP_W]) + (2 * fit->shift - 1) * row[CLIP_W];
        for (int c = 0; c < 4; c++)
            row[c] *= fit->shrink;
    }
}

#endif
