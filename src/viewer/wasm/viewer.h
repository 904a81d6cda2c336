/* What the module's exports share. The worker and the page each have an instance of the module, and
 * page/worker.js and page/engine.js are the other side of the exports.
 *
 * The page names a polygon by an id that survives edits and the free camera: its index in the order sent or, if it
 * came with a saved state, -1 less its number in polygon RAM. */
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "camera.h"
#include "inspect/describe.h"
#include "render_target.h"

#if defined(__wasm__)
#define EXPORT(name) __attribute__((export_name(#name))) viewer_##name
#define IMPORT(name) __attribute__((import_module("page"), import_name(#name))) page_##name
#else
#define EXPORT(name) viewer_##name
#define IMPORT(name) page_##name
#endif

typedef struct viewer_state {
    timeline *timeline; /* only in the worker's instance; all the rest is only in the page's */

    frame_packet *packet;
    inspect_frame frame;
    ds3d_frame shown; /* what is drawn: that frame, or the camera's view of it; maybe in part */
    int32_t shown_ids[DS3D_MAX_POLYGONS];
    uint32_t shown_count; /* with no limit */
} viewer_state;

extern viewer_state viewer;

/* Builds the value that the page takes as an export's result. */
extern const inspect_sink *const page;

/* For bytes that JavaScript takes out of the module. */
void put_memory(const void *bytes, size_t size);

static inline int32_t drawn_id(const inspect_frame *frame, size_t index)
{
    return frame->sent[index] != INSPECT_NONE ? (int32_t)frame->sent[index] : -1 - frame->drawn.polygons[index].number;
}

#endif
