/* The usual case of ds3di_finish_polygon, specialised for each back end: no observer and no wide list. finish.h
 * compiles it and calls it. */
#include "polygons.h"
#include "specialise.h"

DS3DI_FLATTEN unsigned ds3di_simd(finish_native)(ds3d_geometry *gx)
{
    ds3di_finish_plainly(gx, ds3di_simd(backend));
    return gx->signals;
}
