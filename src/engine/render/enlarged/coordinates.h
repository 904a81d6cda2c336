/* Decides which texels a figure may show, so that nothing bleeds in from an atlas. The console samples each pixel at
 * its top left corner, so it reaches a polygon's first coordinate and stops a pixel short of the last. Programs choose
 * their coordinates to suit that, and an enlarged picture, which samples all the way, must undo it. shapes.h calls
 * ds3di_fit_texture. Coordinates are in sixteenths of a texel. */
#ifndef DS3DI_RENDER_ENLARGED_COORDINATES_H
#define DS3DI_RENDER_ENLARGED_COORDINATES_H

#include "figures.h"
#include "images.h"

/* How a coordinate changes along the screen's axis on which it changes most: by rise / run for each of the frame's
 * units. */
typedef struct {
    int64_t rise, run; /* `run` is positive */
    int axis;
} ds3di_gradient;

/* Twice the signed area of a figure's largest triangle. */
DS3DI_INLINE int64_t ds3di_figure_area(const ds3di_figure *figure)
{
    const ds3d_vertex *a = figure->corners, *c = a + figure->facet.apex, *b = c - 1;
    return ds3di_span_of(a->x, b->x, c->x, a->y, b->y, c->y);
}

/* `area` is the figure's, here and below. */
DS3DI_INLINE ds3di_gradient ds3di_find_gradient(const ds3di_figure *figure, int64_t area, int which)
{
    const ds3d_vertex *a = figure->corners, *c = a + figure->facet.apex, *b = c - 1;
    const int64_t across =
        ds3di_span_of(ds3di_texel_of(a, which), ds3di_texel_of(b, which), ds3di_texel_of(c, which), a->y, b->y, c->y);
    const int64_t down =
        ds3di_span_of(a->x, b->x, c->x, ds3di_texel_of(a, which), ds3di_texel_of(b, which), ds3di_texel_of(c, which));
    const int axis = ds3di_abs64(down) > ds3di_abs64(across);
    const int64_t rise = axis ? down : across;
    const ds3di_gradient gradient = {area < 0 ? -rise : rise, ds3di_abs64(area), axis};
    return gradient;
}

/* If so, the clipper may have made both its coordinates, which then tell how far it has scrolled. */
static bool ds3di_crosses_screen(const ds3d_renderer *renderer, const ds3di_figure *figure, int axis)
{
    const int32_t size = axis ? DS3D_HEIGHT : DS3D_WIDTH + 2 * (int32_t)renderer->frame.extra_columns;
    bool starts = false, ends = false;

    for (uint32_t k = 0; k < figure->count; k++) {
        starts |= ds3di_along(ds3di_position_of(&figure->corners[k]), axis) == 0;
        ends |= ds3di_along(ds3di_position_of(&figure->corners[k]), axis) >= size * DS3DI_NATIVE_PIXEL;
    }
    return starts && ends;
}

/* If the console shows a texel in each pixel from `first` towards `last`, moves the coordinates to those texels' own
 * borders, sets `texels` to the least and the greatest, and returns true. That holds wherever the figure stands. */
static bool ds3di_fit_art(ds3di_figure *figure, int which, const ds3di_gradient *gradient, int32_t first, int32_t last,
                          int32_t *texels)
{
    const int32_t size = (int32_t)(ds3di_abs(last - first) * gradient->run / ds3di_abs64(gradient->rise));
    const int32_t pixels = (size + DS3DI_NATIVE_PIXEL / 2) / DS3DI_NATIVE_PIXEL, way = last < first ? -1 : 1;

    if (pixels == 0 || ds3di_abs(size - pixels * DS3DI_NATIVE_PIXEL) > DS3DI_NATIVE_PIXEL / 8)
        return false;

    /* Rounding down, as the console's interpolator does. */
    const int32_t reached = last - (last - first + (way > 0 ? pixels - 1 : 0)) / pixels;
    const int32_t from = ds3di_shr(first, 4), to = ds3di_shr(reached, 4);
    if (way * (to - from) + 1 != pixels)
        return false;

    const int32_t start = 16 * (from + (way < 0));
    for (uint32_t k = 0; (start != first || 16 * pixels != way * (last - first)) && k < figure->count; k++) {
        int16_t *value = which ? &figure->corners[k].t : &figure->corners[k].s;
        *value = (int16_t)ds3di_clamp(
            start + (int32_t)((int64_t)(*value - first) * 16 * pixels / (way * (last - first))), INT16_MIN, INT16_MAX);
    }
    texels[0] = ds3di_min(from, to);
    texels[1] = ds3di_max(from, to);
    return true;
}

/* The same for a *card*, which is an island of one quad, at any size. Its last coordinate is taken at its word if that
 * is a multiple of eight texels. Any other may lie in the neighbour's texels, where the console never comes. */
static void ds3di_fit_card(const ds3di_gradient *gradient, int32_t last, int32_t *texels)
{
    if ((uint32_t)last % (8 * 16) == 0)
        return;

    /* Much more than a texel is no margin, but what a small picture has no room for. */
    const int64_t step = (2 * ds3di_abs64(gradient->rise) * DS3DI_NATIVE_PIXEL + gradient->run) / (2 * gradient->run);
    const int32_t margin = step <= 20 ? (int32_t)step : 16;
    if (gradient->rise > 0)
        texels[1] = ds3di_clamp(ds3di_shr(last - margin, 4), texels[0], texels[1]);
    else
        texels[0] = ds3di_clamp(ds3di_shr(last + margin, 4), texels[0], texels[1]);
}

/* Narrows `texels` for the coordinate `which`, if the figure is a card or 2D art. */
DS3DI_INLINE void ds3di_follow_console(const ds3d_renderer *renderer, ds3di_figure *figure, const ds3di_group *island,
                                       int64_t area, int which, int32_t *texels)
{
    const ds3di_gradient gradient = ds3di_find_gradient(figure, area, which);
    const int32_t first = gradient.rise > 0 ? island->least[which] : island->greatest[which];
    const int32_t last = gradient.rise > 0 ? island->greatest[which] : island->least[which];

    if (gradient.rise == 0 || gradient.run == 0)
        return;

    const int64_t pace = ds3di_abs64(gradient.rise) * (DS3DI_NATIVE_PIXEL / 16); /* texels a pixel, times `run` */
    const bool near_one = 2 * pace >= gradient.run && pace <= 2 * gradient.run;
    if (near_one && !ds3di_crosses_screen(renderer, figure, gradient.axis) &&
        ds3di_fit_art(figure, which, &gradient, first, last, texels))
        return;
    if (island->amount <= 2)
        ds3di_fit_card(&gradient, last, texels);
}

/* ds3di_shape.density. Over a flat triangle, the texels in a pixel go with the cube of w. */
static int32_t ds3di_find_density(const ds3d_renderer *renderer, const ds3di_figure *figure, bool perspective)
{
    const ds3d_vertex *a = figure->corners, *c = a + figure->facet.apex, *b = c - 1;
    const int64_t texels = ds3di_abs64(ds3di_span_of(a->s, b->s, c->s, a->t, b->t, c->t));
    const int64_t pixels = ds3di_abs64(ds3di_figure_area(figure));

    return ds3di_log2((uint64_t)texels * (DS3DI_NATIVE_PIXEL / 16) * (DS3DI_NATIVE_PIXEL / 16)) -
           ds3di_log2((uint64_t)pixels * renderer->config.scale * renderer->config.scale_y) -
           (perspective ? ds3di_log2((uint64_t)a->w * b->w * c->w) : 3 * ds3di_log2(DS3DI_FLAT_W));
}

/* Past an open edge, a coordinate runs on into what the figure's island does not show, or shows elsewhere. So it is
 * kept to the figure's own texels, and those that filtering needs to join it to its neighbours. */
static void ds3di_keep_to_own_texels(const ds3di_figure *figure, int which, int32_t margin, int32_t *texels)
{
    int32_t least = INT32_MAX, greatest = INT32_MIN;

    for (uint32_t k = 0; k < figure->count; k++) {
        least = ds3di_min(least, ds3di_texel_of(&figure->corners[k], which));
        greatest = ds3di_max(greatest, ds3di_texel_of(&figure->corners[k], which));
    }
    texels[0] = ds3di_clamp(ds3di_shr(least, 4) - margin, texels[0], texels[1]);
    texels[1] = ds3di_clamp(ds3di_shr(greatest - 1, 4) + margin, texels[0], texels[1]);
}

/* Sets the shape's texels and density, and may move the figure's coordinates. */
static void ds3di_fit_texture(const ds3d_renderer *renderer, uint32_t index, ds3di_figure *figure, ds3di_shape *shape)
{
    const ds3di_group *island = ds3di_root(renderer->enlarged->mesh.islands, index);
    const uint32_t param = renderer->polygons[index].texture;
    const bool at_rim = island->amount > 2 && !figure->on_grid &&
                        ds3di_edges_that_are(&figure->facet, DS3DI_SHARED) != (1U << figure->count) - 1;
    const bool follows_console = !figure->dot && (island->amount <= 2 || figure->on_grid);
    const int64_t area = follows_console ? ds3di_figure_area(figure) : 0;
    int32_t texels[2][2]; /* by coordinate: the least and the greatest */

    DS3DI_UNROLL
    for (int which = 0; which < 2; which++) {
        int32_t *range = texels[which];
        range[0] = ds3di_shr(island->least[which], 4);
        range[1] = ds3di_max(ds3di_shr(island->greatest[which] - 1, 4), range[0]);
        if (figure->dot)
            range[0] = range[1] = ds3di_shr(ds3di_texel_of(figure->corners, which), 4);
        else if (follows_console && ds3di_group_size(island, which) < 0xFFFF)
            ds3di_follow_console(renderer, figure, island, area, which, range);
        if (at_rim)
            ds3di_keep_to_own_texels(figure, which, ds3di_filters(renderer), range);
        for (int k = 0; k < 2 && !ds3di_tex_repeats(param, which); k++)
            range[k] = ds3di_clamp(range[k], 0, (int32_t)ds3di_tex_size(param, which) - 1);
    }
    shape->least = ds3di_halves((uint32_t)texels[0][0], (uint32_t)texels[1][0]);
    shape->greatest = ds3di_halves((uint32_t)texels[0][1], (uint32_t)texels[1][1]);
    shape->density = ds3di_uses_levels(renderer) && !figure->dot
                         ? ds3di_find_density(renderer, figure, shape->perspective)
                         : INT16_MIN;
}

#endif
