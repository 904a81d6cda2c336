/* The layer's operations, compiled for each back end at the width of one register. */
#ifndef DS3DI_SIMD_OPERATIONS_H
#define DS3DI_SIMD_OPERATIONS_H

#include "names.h"

#define DS3DI_WIDE_KERNELS
#define DS3DI_KERNELS "operations.inc.h"
#include "each_backend.inc.h"

#endif
