/* Reads an edge of a shape, and finds its *overhang*: the console rounds corners up and to the left, and so covers more
 * there. ../scalar/fringes.h moves a fringe by it, and strokes.h a wireframe's stroke. */
#ifndef DS3DI_RENDER_ENLARGED_OVERHANG_H
#define DS3DI_RENDER_ENLARGED_OVERHANG_H

#include "../common/renderer.h"

/* Each array is by axis. */
typedef struct {
    const ds3d_vertex *a, *b;
    uint32_t reach, look;
    int32_t normal[2];   /* outwards, and as long as the edge; in the frame's units, like the next two */
    int32_t furthest[2]; /* the greater of its corners' coordinates */
    int32_t slant;       /* the shorter side of its box */
} ds3di_shape_edge;

static ds3di_shape_edge ds3di_load_shape_edge(const ds3di_enlargement *enlarged, size_t at)
{
    const ds3d_vertex *a = &enlarged->corners[enlarged->edge_corners[at] & 0xFFFF],
                      *b = &enlarged->corners[enlarged->edge_corners[at] >> 16];
    const uint32_t look = enlarged->edge_traits[DS3DI_EDGE_LOOK][at];
    const int32_t way = look & DS3DI_LOOK_RIGHT ? 1 : -1;
    const ds3di_shape_edge edge = {a,
                                   b,
                                   enlarged->edge_traits[DS3DI_EDGE_REACH][at],
                                   look,
                                   {way * (b->y - a->y), way * (a->x - b->x)},
                                   {ds3di_max(a->x, b->x), ds3di_max(a->y, b->y)},
                                   ds3di_min(ds3di_abs(b->x - a->x), ds3di_abs(b->y - a->y))};
    return edge;
}

/* How far an open edge moves up or to the left, in fine units, to hold the centres of every pixel that the console
 * covers together with all its neighbours. This is the worst case, since its own case would wobble as it moves. An edge
 * along an axis needs none. That spares sprites, but would notch a model's silhouette. */
static int32_t ds3di_overhang(const ds3d_renderer *renderer, const ds3di_shape_edge *edge, int axis)
{
    const int32_t full =
        edge->reach & DS3DI_REACH_IN_MODEL ? DS3DI_NATIVE_PIXEL : ds3di_min(edge->slant, DS3DI_NATIVE_PIXEL);
    const int32_t own = full * (int32_t)ds3di_bits(edge->reach, DS3DI_REACH_SHARE, 9) / 256;

    if (!(edge->reach & DS3DI_REACH_OPEN) || edge->normal[axis] >= 0)
        return 0;
    return ds3di_max(own * ds3di_fine_per_unit(renderer, axis) - DS3DI_FINE / 2, 0);
}

#endif
