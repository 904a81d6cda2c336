/* The renderer itself. ds3d_begin_frame and ds3d_update_vram write all of it but the bands and the picture. While
 * rows render, each thread writes only its own band and its own rows. */
#ifndef DS3DI_RENDER_COMMON_RENDERER_H
#define DS3DI_RENDER_COMMON_RENDERER_H

#include "band.h"
#include "plan.h"
#include "registers.h"
#include "tables.h"

struct ds3d_renderer {
    uint32_t decoded[DS3DI_CACHE_TEXELS]; /* the cache's images */
    ds3di_vector_tables tables;
    ds3d_vertex *vertices; /* the frame's; idle lanes read a few past a polygon's own */
    ds3d_polygon *polygons;
    ds3di_plan plan;
    ds3d_frame frame; /* without its pointers */
    ds3di_cache cache;
    ds3di_vram_copy vram;
    ds3d_config config;
    int32_t width, height; /* of the picture */
    ds3di_band *bands[DS3D_MAX_BANDS];
    ds3di_enlargement *enlarged;     /* null for the console's own picture */
    bool pack_changed;               /* since the last frame was planned */
    uint32_t *picture, *own_picture; /* where rows go, which is the second unless the host gave a buffer */
    size_t pitch;                    /* of `picture`, in pixels */
    uint32_t *kept_depths;           /* with DS3D_KEEP_PLANES, a depth for each pixel; otherwise null */
    uint16_t *kept_ids;              /* likewise, the opaque ID + 256 * the translucent one */
    uint8_t *row_rendered;           /* whether each row of `picture` shows the present inputs */
};

/* A vertex is loaded as one QUAD. */
DS3DI_STATIC_ASSERT(vertex_is_four_words, sizeof(ds3d_vertex) == 16);

DS3DI_INLINE bool ds3di_w_depth(const ds3d_renderer *renderer) { return renderer->frame.flags & DS3D_FRAME_W_DEPTH; }

/* Whether, with DS3D_DRAW_OVERLOAD, row y runs out of time before the polygon of this number. A mask that is too late
 * still clears the stencil (rendering.md, 9.1). */
DS3DI_INLINE bool ds3di_is_too_late(const ds3d_renderer *renderer, uint32_t number, int32_t y)
{
    const ds3di_plan *plan = &renderer->plan;
    return plan->has_late_rows && plan->polygon[number] >= plan->reached[(uint32_t)y / renderer->config.scale_y];
}

/* Fine units in one of the frame's. */
DS3DI_INLINE int32_t ds3di_fine_per_unit(const ds3d_renderer *renderer, int axis)
{
    return (int32_t)(axis ? renderer->config.scale_y : renderer->config.scale) *
           ((int32_t)DS3DI_FINE / DS3DI_NATIVE_PIXEL);
}

/* A frame's coordinate, in fine units. A frame that is narrower than the picture is centred. */
DS3DI_INLINE int32_t ds3di_fine(const ds3d_renderer *renderer, int axis, int32_t coordinate)
{
    const int32_t columns = (int32_t)renderer->config.extra_columns - (int32_t)renderer->frame.extra_columns;
    return (coordinate + (axis ? 0 : columns * DS3DI_NATIVE_PIXEL)) * ds3di_fine_per_unit(renderer, axis);
}

/* How far along an axis an enlarged outline goes from its seed. With anti-aliasing the console shows half of an
 * outline's colour, and here it is half as thick. The seed itself is then mostly outside the object. */
DS3DI_INLINE int32_t ds3di_outline_reach(const ds3d_renderer *renderer, int axis)
{
    const uint32_t native = axis ? renderer->config.scale_y : renderer->config.scale, wanted = renderer->config.outline;

    if (ds3di_antialiasing(&renderer->frame.registers))
        return (int32_t)(wanted ? wanted : native / 2);
    return (int32_t)(wanted ? wanted : native) - 1;
}

/* Makes every band forget the rows that it has drawn ahead, after the inputs have changed. */
static void ds3di_restart_bands(ds3d_renderer *renderer)
{
    for (uint32_t number = 0; number < renderer->config.bands; number++)
        renderer->bands[number]->next_row = -1;
}

/* The console's column, mod 256, for each of the picture's. */
DS3DI_INLINE const uint32_t *ds3di_native_columns(const ds3d_renderer *renderer)
{
    return renderer->enlarged ? renderer->enlarged->columns : renderer->tables.iota;
}

/* A word with bits `first` to `end` - 1 set, as far as those lie within it, for a set of rows. Some of them must. */
DS3DI_INLINE uint32_t ds3di_row_bits(int32_t first, int32_t end)
{
    return UINT32_MAX << ds3di_max(first, 0) & UINT32_MAX >> (32 - ds3di_min(end, 32));
}

#endif
