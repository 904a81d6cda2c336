/* Rules about one polygon or vertex that the plan and both kinds of back end share. */
#ifndef DS3DI_RENDER_COMMON_POLYGON_H
#define DS3DI_RENDER_COMMON_POLYGON_H

#include "plan.h"
#include "registers.h"

/* How far apart two depths may be and still pass the "equal" test (rendering.md, 7). */
DS3DI_INLINE int32_t ds3di_equal_margin(bool w_depth) { return w_depth ? 255 : 511; }

/* A vertex's position in whole pixels, which is all that the console has. */
DS3DI_INLINE int32_t ds3di_vertex_x(const ds3d_vertex *vertex) { return vertex->x >> DS3D_SUBPIXEL_BITS; }
DS3DI_INLINE int32_t ds3di_vertex_y(const ds3d_vertex *vertex) { return vertex->y >> DS3D_SUBPIXEL_BITS; }

DS3DI_INLINE bool ds3di_faces_back(const ds3di_polygon_setup *setup) { return setup->traits & DS3DI_TRAIT_BACK; }
DS3DI_INLINE bool ds3di_wireframe(uint32_t attr) { return ds3di_attr_alpha(attr) == 0; }
DS3DI_INLINE uint32_t ds3di_polygon_alpha(uint32_t attr) { return ds3di_wireframe(attr) ? 31 : ds3di_attr_alpha(attr); }

/* A vertex colour's channel, widened to nine bits for interpolation. */
DS3DI_INLINE int32_t ds3di_vertex_channel(const ds3d_vertex *vertex, int channel)
{
    const int32_t c = (int32_t)ds3di_rgb555_channel(vertex->color, channel);
    return c ? 16 * c + 15 : 0;
}

/* Whether the fill rules are set aside, so that both ends of every span are drawn (rendering.md, 5.2). */
DS3DI_INLINE bool ds3di_draws_all_edges(const ds3d_registers *registers, uint32_t attr)
{
    return ds3di_two_layers(registers) || ds3di_wireframe(attr) ||
           (ds3di_attr_alpha(attr) < 31 && ds3di_blending(registers));
}

/* The vertices that a flat polygon's left and right edges stand on (rendering.md, 4.4). */
static void ds3di_flat_ends(const ds3d_vertex *vertices, uint32_t count, uint32_t *left, uint32_t *right)
{
    const uint32_t candidates[2] = {1, count - 1};
    *left = *right = 0;
    for (int k = 0; k < 2; k++) {
        const int32_t x = ds3di_vertex_x(&vertices[candidates[k]]);
        if (x < ds3di_vertex_x(&vertices[*left]))
            *left = candidates[k];
        if (x > ds3di_vertex_x(&vertices[*right]))
            *right = candidates[k];
    }
}

#endif
