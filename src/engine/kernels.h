/* All vector code. simd/tiers.h compiles this text once for each vector back end. */
#include "geometry/kernels.h"
#include "render/vector/kernels.h"
#include "load/kernels.h"
