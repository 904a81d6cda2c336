/* ds3d_begin_frame and ds3d_update_vram: checks and copies the host's frame, has it planned, and says whether
 * anything differs from what is already rendered. */
#ifndef DS3DI_RENDER_SETUP_FRAMES_H
#define DS3DI_RENDER_SETUP_FRAMES_H

#include "../../base/bytes.h"
#include "../../base/frame.h"
#include "../../base/sized.h"
#include "plan.h"

/* memcpy, which returns whether it changed anything. */
static bool ds3di_copy_if_changed(void *ours, const void *theirs, size_t size)
{
    if (ds3di_same_bytes(ours, theirs, size))
        return false;
    memcpy(ours, theirs, size);
    return true;
}

/* The same for vertices, which it moves to the console's whole pixels. */
static bool ds3di_copy_whole_pixels(ds3d_vertex *ours, const ds3d_vertex *theirs, uint32_t count)
{
    bool changed = false;

    for (uint32_t k = 0; k < count; k++) {
        ds3d_vertex vertex = theirs[k];
        vertex.x &= (uint16_t)DS3DI_WHOLE_PIXEL_BITS;
        vertex.y &= (uint16_t)DS3DI_WHOLE_PIXEL_BITS;
        changed = changed || memcmp(&ours[k], &vertex, sizeof vertex) != 0;
        ours[k] = vertex;
    }
    return changed;
}

static bool ds3di_copy_frame(ds3d_renderer *renderer, const ds3d_frame *frame)
{
    ds3d_frame *ours = &renderer->frame;
    bool changed = ours->extra_columns != frame->extra_columns || ours->flags != frame->flags ||
                   ours->polygon_count != frame->polygon_count || ours->vertex_count != frame->vertex_count;

    changed |= ds3di_copy_if_changed(&ours->registers, &frame->registers, sizeof frame->registers);
    changed |= ds3di_copy_if_changed(renderer->polygons, frame->polygons, frame->polygon_count * sizeof(ds3d_polygon));
    if (renderer->enlarged && renderer->config.flags & DS3D_WHOLE_PIXELS)
        changed |= ds3di_copy_whole_pixels(renderer->vertices, frame->vertices, frame->vertex_count);
    else
        changed |=
            ds3di_copy_if_changed(renderer->vertices, frame->vertices, frame->vertex_count * sizeof(ds3d_vertex));
    ours->flags = frame->flags;
    ours->extra_columns = frame->extra_columns;
    ours->polygon_count = frame->polygon_count;
    ours->vertex_count = frame->vertex_count;
    return changed;
}

/* Plans the copied frame, and returns DS3D_FRAME_CHANGED or DS3D_FRAME_UNCHANGED. */
static unsigned ds3di_prepare(ds3d_renderer *renderer, bool frame_changed)
{
    bool all_rendered = true;

    ds3di_plan_frame(renderer);
    ds3di_restart_bands(renderer);
    if (frame_changed || renderer->pack_changed || renderer->vram.last_change == renderer->vram.now)
        memset(renderer->row_rendered, 0, (size_t)renderer->height);
    renderer->pack_changed = false;
    for (int32_t y = 0; y < renderer->height && all_rendered; y++)
        all_rendered = renderer->row_rendered[y];
    return all_rendered ? DS3D_FRAME_UNCHANGED : DS3D_FRAME_CHANGED;
}

unsigned ds3d_begin_frame(ds3d_renderer *renderer, const ds3d_frame *frame)
{
    ds3d_frame whole;

    ds3di_read_sized(&whole, sizeof whole, frame);
    if (!frame || !ds3di_frame_is_valid(&whole) || (whole.extra_columns && !renderer->enlarged))
        return DS3D_FRAME_INVALID;
    return ds3di_prepare(renderer, ds3di_copy_frame(renderer, &whole));
}

unsigned ds3d_update_vram(ds3d_renderer *renderer) { return ds3di_prepare(renderer, false); }

#endif
