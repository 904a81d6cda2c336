/* The vector layer, for every back end: the names of names.h and the functions behind them. Kernels include this. */
#ifndef DS3DI_SIMD_LAYER_H
#define DS3DI_SIMD_LAYER_H

#include "names.h"

#define DS3DI_KERNELS "operations.inc.h"
#include "each_backend.inc.h"

#endif
