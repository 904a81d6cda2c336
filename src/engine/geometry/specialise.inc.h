/* Compiles the file that DS3DI_KERNELS names as simd/each_backend.inc.h does, and for the scalar back end too. That
 * file must be plain C: see specialise.h. */
#include "specialise.h"

#if defined(DS3DI_KERNELS)
#pragma push_macro("ds3di_simd")
#undef ds3di_simd
#define ds3di_simd(name) ds3di_##name##_scalar
#include DS3DI_KERNELS
#pragma pop_macro("ds3di_simd")
#endif

#include "../simd/each_backend.inc.h"
