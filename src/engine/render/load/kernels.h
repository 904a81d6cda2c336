/* The load model's vector code, compiled for each vector back end. */
#ifndef DS3DI_RENDER_LOAD_KERNELS_H
#define DS3DI_RENDER_LOAD_KERNELS_H

#include "../vector/kernels.h"
#include "../../simd/layer.h"
#include "costs.h"
#include "types.h"

#define DS3DI_KERNELS "../render/load/kernels.inc.h"
#include "../../simd/each_backend.inc.h"

#endif
