/* The load model's vector code, compiled for each vector back end. */
#ifndef DS3DI_LOAD_KERNELS_H
#define DS3DI_LOAD_KERNELS_H

#include "../render/vector/kernels.h"
#include "../simd/layer.h"
#include "costs.h"
#include "types.h"

#define DS3DI_KERNELS "../load/kernels.inc.h"
#include "../simd/each_backend.inc.h"

#endif
