/* The usual case of ds3di_finish_polygon, specialised for each back end: no observer and no wide list. finish.h
 * compiles it and calls it. */
#include "polygons.h"
#include "specialise.h"

DS3DI_FLATTEN unsigned ds3di_simd(finish_native)(ds3d_geometry *gx)
{
    const ds3di_clip_vertex *vertices[4];
    const ds3di_topology *topology = ds3di_take_polygon(&gx->assembly, vertices);
    if (ds3di_cull_and_store(gx, vertices, topology, false, ds3di_simd(backend)))
        gx->assembly.linked = false;
    return gx->signals;
}
