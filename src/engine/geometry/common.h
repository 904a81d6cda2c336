/* What the geometry kernels and the rest of the geometry engine both need. */
#include "codes.h"
#include "../load/types.h"
#include "types.h"

/* The facing kernel leaves large polygons to this. */
DS3DI_NOINLINE int64_t ds3di_facing_scalar(const int32_t *p0, const int32_t *p1, const int32_t *p2);

/* ---- What loops.h compiles for each back end ---- */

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

DS3DI_INLINE unsigned ds3di_finish_unobserved(ds3d_geometry *gx, uint32_t backend);
DS3DI_INLINE unsigned ds3di_run_vertex(ds3d_geometry *gx, uint32_t xy, uint32_t z, uint32_t backend);
DS3DI_INLINE const uint32_t *ds3di_run_burst(ds3d_geometry *gx, const uint32_t *words, const uint32_t *end,
                                             uint32_t backend);
DS3DI_INLINE void ds3di_take_common_entries(ds3d_geometry *gx, uint32_t backend);
DS3DI_INLINE unsigned ds3di_wake_unobserved(ds3d_geometry *gx, uint32_t backend);
