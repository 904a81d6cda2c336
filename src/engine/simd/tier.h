/* One tier: the layer at its width, and the kernels on top of it. */
#include "layer.h"
#include "../kernels.h"

#undef TIER
#undef LANES
#undef QUAD
#undef QUADF
#undef Q
#undef VEC
#undef VECF
#undef V
#undef VWHOLE
#undef VFLOAT
#undef VBITS
#undef VFIELD
#undef DS3DI_TIER_NEON
#undef DS3DI_TIER_X86
