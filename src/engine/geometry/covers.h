/* Recognises a *cover*: a polygon that is meant to reach from one side of the screen to the other, and has no picture
 * on it. Fades, flashes, flat backdrops and letterbox bars are made of those. wide.h passes in clip-space vertices,
 * and stretches a cover over the extra columns.
 *
 * A rectangle may come as two triangles, which would part if only one were stretched. So each rule gives both halves
 * the same answer. */
#ifndef DS3DI_GEOMETRY_COVERS_H
#define DS3DI_GEOMETRY_COVERS_H

#include "../base/fields.h"
#include "types.h"

enum {
    DS3DI_COVER_SLACK = 50,     /* a vertex is at a border if it is within w / this: 2.6 columns, or 1.9 rows */
    DS3DI_COVER_MARGIN = 4,     /* in pixels: that, and the column that a viewport may lack */
    DS3DI_COVER_TILT = 64,      /* a cover faces the viewer: its w differ by at most w / this */
    DS3DI_COVER_TEXELS = 9 * 16 /* the smallest texture, and one texel more, is a shade and not a picture */
};

/* How far a vertex lies past the nearer of the view's two borders on an axis; negative if it is inside. */
DS3DI_INLINE int64_t ds3di_past_border(const ds3di_clip_vertex *vertex, int axis)
{
    return ds3di_abs64(vertex->clip[axis]) - vertex->clip[3];
}

DS3DI_INLINE bool ds3di_is_within_slack(const ds3di_clip_vertex *vertex, int64_t distance)
{
    return distance * DS3DI_COVER_SLACK <= vertex->clip[3];
}

DS3DI_INLINE bool ds3di_is_on_right(const ds3di_clip_vertex *vertex) { return vertex->clip[0] > 0; }

DS3DI_INLINE int64_t ds3di_rise_between(const ds3di_clip_vertex *a, const ds3di_clip_vertex *b)
{
    return ds3di_abs64((int64_t)a->clip[1] - b->clip[1]);
}

/* Whether the polygon faces the viewer, and has every vertex at or past a side, and some at each. `vertices` has four,
 * here and below, with a triangle's last repeated. */
DS3DI_INLINE bool ds3di_spans_view(const ds3di_clip_vertex *const *vertices)
{
    const int64_t w = vertices[0]->clip[3];
    int on_right = 0;

    for (int i = 0; i < 4; i++) {
        if (!ds3di_is_within_slack(vertices[i], -ds3di_past_border(vertices[i], 0)) ||
            ds3di_abs64(vertices[i]->clip[3] - w) * DS3DI_COVER_TILT >= w)
            return false;
        on_right += ds3di_is_on_right(vertices[i]);
    }
    return on_right % 4 != 0;
}

/* A *bar* ends at both sides, and has any height. A slanting line does not count: it is level, or thick at an end. */
static bool ds3di_is_bar(const ds3di_clip_vertex *const *vertices)
{
    bool level = true, thick = false;

    for (int i = 0; i < 4; i++) {
        if (!ds3di_is_within_slack(vertices[i], ds3di_past_border(vertices[i], 0)))
            return false;
        for (int k = 0; k < i; k++) {
            const int64_t rise = ds3di_rise_between(vertices[i], vertices[k]);
            level &= ds3di_is_within_slack(vertices[i], rise);
            thick |= rise && ds3di_is_on_right(vertices[i]) == ds3di_is_on_right(vertices[k]);
        }
    }
    return level || thick;
}

/* A *sheet* has every vertex at or past a corner, and may be oversized. One that fills the wide view as it stands does
 * not count. That goes by the vertices in opposite corners, which two triangles share. */
static bool ds3di_is_short_sheet(const ds3di_clip_vertex *const *vertices, uint32_t extra_columns)
{
    uint32_t corners = 0, opposites = 0, short_ones = 0; /* sets of corners */

    for (int i = 0; i < 4; i++) {
        const ds3di_clip_vertex *vertex = vertices[i];
        const int corner = 2 * (vertex->clip[1] > 0) + ds3di_is_on_right(vertex);
        if (!ds3di_is_within_slack(vertex, -ds3di_past_border(vertex, 1)))
            return false;
        corners |= 1U << corner;
        opposites |= 8U >> corner;

        /* Two columns to spare allow for a viewport that is short of the full width. */
        if (ds3di_past_border(vertex, 0) * (DS3D_WIDTH / 2) < (int64_t)vertex->clip[3] * (extra_columns + 2))
            short_ones |= 1U << corner;
    }
    return (corners | opposites) == 15 && short_ones & opposites;
}

/* Whether a texture has too few texels along the most level way from side to side for a stretch to show. */
static bool ds3di_is_plain_across(const ds3di_clip_vertex *const *vertices)
{
    int64_t least_rise = INT64_MAX;
    int32_t texels = 0;

    for (int pair = 0; pair < 16; pair++) {
        const ds3di_clip_vertex *left = vertices[pair / 4], *right = vertices[pair % 4];
        if (ds3di_is_on_right(left) || !ds3di_is_on_right(right) || ds3di_rise_between(left, right) >= least_rise)
            continue;
        least_rise = ds3di_rise_between(left, right);
        texels = ds3di_max(ds3di_abs(ds3di_half(left->texcoord, 0) - ds3di_half(right->texcoord, 0)),
                           ds3di_abs(ds3di_half(left->texcoord, 1) - ds3di_half(right->texcoord, 1)));
    }
    return texels <= DS3DI_COVER_TEXELS;
}

DS3DI_INLINE bool ds3di_is_cover(const ds3d_geometry *gx, const ds3di_clip_vertex *const *vertices)
{
    return ds3di_spans_view(vertices) &&
           (ds3di_is_bar(vertices) || ds3di_is_short_sheet(vertices, gx->extra_columns)) &&
           (ds3di_tex_format(gx->teximage_param) == DS3DI_TEXTURE_NONE || ds3di_is_plain_across(vertices));
}

/* Where a cover's vertex goes in the wide view. The margin at each side of the screen ends up on the wide side. */
static uint16_t ds3di_stretched_x(int32_t native_x, uint32_t extra_columns)
{
    const int32_t margin = DS3DI_COVER_MARGIN, inner = DS3D_WIDTH - 2 * margin, one = 1 << DS3D_SUBPIXEL_BITS;
    return (uint16_t)(ds3di_clamp(native_x - margin * one, 0, inner * one) * (DS3D_WIDTH + 2 * (int32_t)extra_columns) /
                      inner);
}

#endif
