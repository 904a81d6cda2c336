#include "layer.h"
#include "../kernels.h"
#undef TIER
#undef LANES
#undef QUAD
#undef QUADF
#undef Q
