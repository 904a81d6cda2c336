/* The implementation's modules, each after those that it uses. */
#include "base.h"
#include "fields.h"
#include "simd/backends.h"
#include "version.h"
#include "config.h"
#include "frame.h"

#include "geometry/common.h"
#include "render/common.h"

#include "simd/tiers.h"

#include "render/scalar/edges.h"
#include "load/costs.h"
#include "load/schedule.h"
#include "load/budget.h"

#include "geometry/geometry.h"
#include "render/renderer.h"

#if defined(DS3DI_MSVC)
#pragma float_control(pop) /* see base.h */
#endif
