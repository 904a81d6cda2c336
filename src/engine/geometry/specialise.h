/* What a function needs to be *specialised*: compiled once for each back end, the scalar one too, by
 * specialise.inc.h. It passes the constant ds3di_simd(backend) to the inline functions that it calls, so that their
 * DS3DI_DISPATCH folds to one kernel, and DS3DI_FLATTEN inlines that. Only the paths that each vertex takes are
 * worth this. */
#ifndef DS3DI_GEOMETRY_SPECIALISE_H
#define DS3DI_GEOMETRY_SPECIALISE_H

#include "../simd/names.h"

#if defined(DS3DI_GNU) && defined(__OPTIMIZE__)
#define DS3DI_FLATTEN static __attribute__((noinline, flatten))
#else
#define DS3DI_FLATTEN static
#endif

enum {
    ds3di_backend_scalar = DS3D_BACKEND_SCALAR,
    ds3di_backend_simde = DS3D_BACKEND_SIMDE,
    ds3di_backend_sse41 = DS3D_BACKEND_SSE41,
    ds3di_backend_avx2 = DS3D_BACKEND_AVX2
};

#endif
