/* Finishes the polygon that the last vertex completed: takes it from the assembly, passes it to polygons.h and
 * wide.h, and tells the observer. fifo/ calls ds3di_finish_polygon after a vertex command. Each function returns the
 * signals, unchanged, so that a bus write can end in a jump to it. */
#ifndef DS3DI_GEOMETRY_FINISH_H
#define DS3DI_GEOMETRY_FINISH_H

#include "events.h"
#include "polygons.h"
#include "specialise.h"
#include "wide.h"

#define DS3DI_KERNELS "../geometry/finish.inc.h"
#include "specialise.inc.h"

DS3DI_NOINLINE unsigned ds3di_finish_any_polygon(ds3d_geometry *gx, const ds3d_observer *observer)
{
    const ds3di_clip_vertex *vertices[4];
    const ds3di_topology *topology = ds3di_take_polygon(&gx->assembly, vertices);
    const size_t shared = gx->assembly.linked ? 2 : 0;
    const uint32_t drop_reason = ds3di_cull_and_store(gx, vertices, topology, observer != NULL, gx->backend);
    if (gx->extra_columns)
        ds3di_widen_polygon(gx, vertices, shared, drop_reason);
    if (observer)
        ds3di_report_polygon(gx, observer, vertices, drop_reason);
    gx->assembly.linked &= !drop_reason;
    return gx->signals;
}

/* For a specialised loop with no observer, which has room for a copy of its own and is spared the call. Returns whether
 * the polygon is stored. */
DS3DI_INLINE bool ds3di_finish_inline(ds3d_geometry *gx, uint32_t backend)
{
    if (DS3DI_LIKELY(!gx->extra_columns))
        return ds3di_finish_plainly(gx, backend);

    const uint32_t polygon_count = gx->ram.filling.polygon_count;
    ds3di_finish_any_polygon(gx, NULL);
    return gx->ram.filling.polygon_count != polygon_count;
}

DS3DI_INLINE unsigned ds3di_finish_polygon(ds3d_geometry *gx, const ds3d_observer *observer, uint32_t backend)
{
    if (DS3DI_UNLIKELY(observer || gx->extra_columns))
        return ds3di_finish_any_polygon(gx, observer);
    DS3DI_DISPATCH(backend, return ds3di_finish_native, gx);
}

#endif
