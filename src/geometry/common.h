/* What the geometry kernels and the rest of the geometry engine both need. */
#include "codes.h"
#include "types.h"
