/* A VTX_16 that bypasses the queue, specialised for each back end. Its two words go in, and the signals come out.
 * bypass.h compiles it and calls it. */
#include "../geometry/finish.h"
#include "../geometry/specialise.h"
#include "../geometry/vertices.h"

/* Kept apart, so that the usual case need save no registers. */
DS3DI_NOINLINE unsigned ds3di_simd(bypass_any_vertex)(ds3d_geometry *gx, ds3di_position position)
{
    ds3di_add_any_vertex(gx, position);
    return --gx->assembly.missing ? gx->signals : ds3di_finish_polygon(gx, NULL, ds3di_simd(backend));
}

/* ds3di_submit_vertex and ds3di_finish_polygon, with every call as a last jump. */
DS3DI_FLATTEN unsigned ds3di_simd(bypass_vertex)(ds3d_geometry *gx, ds3di_position position)
{
    if (DS3DI_UNLIKELY(!gx->matrices.is_plain))
        return ds3di_simd(bypass_any_vertex)(gx, position);
    ds3di_add_vertex(gx, position, ds3di_simd(backend));
    return --gx->assembly.missing ? gx->signals : ds3di_finish_polygon(gx, NULL, ds3di_simd(backend));
}
