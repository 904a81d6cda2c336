/* The vector layer, for every back end: the names of names.h and the functions behind them. Kernels include this. */
#ifndef DS3DI_SIMD_LAYER_H
#define DS3DI_SIMD_LAYER_H

#include "operations.h"
#include "two_registers.h"

#endif
