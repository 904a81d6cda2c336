/* The implementation's modules, each after those that it uses. */
#include "version.h"
#include "base/config.h"
#include "base/fields.h"
#include "base/frame.h"
#include "simd/layer.h"

#include "geometry/common.h"
#include "render/common.h"

#define DS3DI_KERNELS "../geometry/kernels.inc.h"
#include "simd/each_backend.inc.h"
#define DS3DI_KERNELS "../render/vector/kernels.inc.h"
#include "simd/each_backend.inc.h"
#define DS3DI_KERNELS "../load/kernels.inc.h"
#include "simd/each_backend.inc.h"

#include "render/scalar/edges.h"
#include "load/costs.h"
#include "load/schedule.h"
#include "load/budget.h"

#include "geometry/geometry.h"
#include "render/renderer.h"

#include "simd/restore_names.h"

#if defined(DS3DI_MSVC)
#pragma float_control(pop) /* see base/compiler.h */
#endif
