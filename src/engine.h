/* The implementation's modules, each after those that it uses. */
#include "base.h"
#include "fields.h"
#include "simd/backends.h"
#include "config.h"

#include "geometry/common.h"
#include "render/common.h"

#include "simd/tiers.h"

#include "geometry/geometry.h"
#include "render/renderer.h"

#if defined(DS3DI_MSVC)
#pragma float_control(pop) /* see base.h */
#endif
