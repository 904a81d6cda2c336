/* A list as the renderer has it, which is what melonDS and ds3d's own core save. Its polygons are clipped, with up to
 * ten corners, so no commands would give the same picture. It goes into the trace twice: exactly, in a STAT record, and
 * as shapes in clip space, in a `mesh` record (stand_in.h). */
#ifndef STATES_SHOWN_LIST_H
#define STATES_SHOWN_LIST_H

#include "state_trace.h"

typedef struct shown_list {
    ds3d_registers registers;
    bool has_w_depth;
    uint32_t polygon_count, vertex_count;
    ds3d_polygon polygons[DS3D_MAX_POLYGONS]; /* in drawing order */
    ds3d_vertex vertices[DS3D_MAX_VERTICES];
    int32_t clip[DS3D_MAX_VERTICES][4]; /* each vertex's x, y, z and w */
} shown_list;

/* Writes the STAT record of `engine`, a new and untimed one, as it would be if it showed the list. */
bool shown_list_write_state(const shown_list *list, ds3d_geometry *engine, state_trace *trace, failure *why);

/* Writes the `mesh` record, and ends the trace. */
bool shown_list_finish(const shown_list *list, state_trace *trace, const char *name, failure *why);

/* An untimed engine in its reset state, for the caller to free; null if memory is short. */
ds3d_geometry *state_new_engine(void);

#endif
